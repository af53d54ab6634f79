"""The doctor in the window, and its report."""

from functools import partial

from PySide6.QtWidgets import QApplication, QLabel

from facetop.checks import doctor
from facetop.checks.doctor import Finding
from facetop.checks.report import report
from facetop.judge import library
from tests.kit import User, bgr, face


def test_the_window_names_a_fault_and_copies_a_report_without_names(qtbot, machine, home, monkeypatch):
    monkeypatch.setattr(doctor, "_FRAMES", 2)
    machine.plug("Zoé's phone", bgr(face("rest")), 0, "usb")
    (library.folder() / "Zoé.npz").write_text("oops")
    user = User(qtbot, "demo")
    labels = partial(user.window.findChildren, QLabel)
    user.click("settings", "checkup")
    user.wait_for(lambda: user.find("copy-report") and user.find("copy-report").isEnabled())
    # Qt shows the rows that join a visible layout on the next turn of its event loop.
    user.wait_for(lambda: any(one.isVisible() and "Models" in one.text() for one in labels()))
    shown = " ".join(one.text() for one in labels() if one.isVisible())
    assert "Zoé.npz is damaged" in shown and "Zoé's phone" in shown and str(home) in shown
    user.click("copy-report", "close-checkup")
    copied = QApplication.clipboard().text()
    assert "!!  Models" in copied and "ok  Camera" in copied and "mediapipe 0.10.21" in copied
    assert "Zoé" not in copied and home.parent.name not in copied


def test_no_path_and_no_absent_cameras_name_reaches_the_report(machine):
    findings = [
        Finding("Libraries", False, r"ImportError('C:\\Users\\Zoé Roux\\cv2.pyd'). Install again."),
        Finding("Window", False, "OSError('/home/Zoé Roux/libQt.so')"),
        Finding("Camera", False, 'No camera "Roux phone" was found.'),
    ]
    text = report(findings, "camera:Roux phone\nusb")
    assert "Roux" not in text and "ImportError" in text and "was found" in text
    assert "Roux" not in report([Finding("Camera", False, "Roux.mp4 does not exist")], "Roux.mp4")
