"""Under pythonw.exe there is no stdout and no stderr."""

import ctypes
import errno
import sys
from types import SimpleNamespace

import pytest

from facetop.checks import fallback_libraries
from facetop.cli import main
from facetop.errors import FacetopError
from tests.kit import film, photos


@pytest.fixture
def unheard(monkeypatch, tmp_path):
    """Runs a command with no streams. Returns its status, and the texts of its message boxes."""
    monkeypatch.setenv("LC_ALL", "C.UTF-8")
    monkeypatch.chdir(tmp_path)

    def run(*arguments, platform="win32"):
        boxes = []
        user32 = SimpleNamespace(MessageBoxW=lambda owner, text, title, style: boxes.append(text))
        with monkeypatch.context() as patch:
            patch.setattr(ctypes, "windll", SimpleNamespace(user32=user32), raising=False)
            patch.setattr(sys, "platform", platform)
            for stream in ("stdin", "stdout", "stderr"):
                patch.setattr(sys, stream, None)
            try:
                return main(list(map(str, arguments))), boxes
            except SystemExit as stop:
                return stop.code, boxes

    return run


@pytest.mark.parametrize(
    ("error", "status", "words"),
    [
        (FacetopError("No luck"), 2, "No luck"),
        (OSError(errno.EACCES, "Access is denied", "here"), 2, "here: Access is denied"),
        (ImportError("DLL load failed while importing cv2"), 2, "importing cv2"),
        (ZeroDivisionError("oops"), 1, "last-error.txt"),
    ],
)
def test_a_failure_before_the_window_gets_a_box(unheard, monkeypatch, error, status, words):
    def app(_):
        raise error

    monkeypatch.setattr("facetop.cli.machine.app", app)
    ended, (box,) = unheard()
    assert ended == status and words in box


@pytest.mark.parametrize(
    ("edition", "words"), [("N", "Media Feature Pack"), ("Home", "Install facetop again")]
)
def test_a_missing_media_foundation_is_named(unheard, monkeypatch, edition, words):
    def load(name):
        if edition == "N":
            raise FileNotFoundError(name)

    monkeypatch.setattr(fallback_libraries, "ctypes", SimpleNamespace(CDLL=load))
    monkeypatch.setitem(sys.modules, "facetop.cli.deck", None)
    assert words in unheard("deck", "list")[1][0]


def test_a_broken_installation_gets_a_box(unheard, monkeypatch):
    for module in ("facetop.cli.dispatch", "facetop.ui.error_reporting"):
        monkeypatch.setitem(sys.modules, module, None)
    status, (box,) = unheard()
    assert status == 1 and box.startswith("ModuleNotFoundError")


def test_a_wrong_flag_gets_a_box_and_success_gets_none(unheard):
    status, (box,) = unheard("--sauce")
    assert status == 2 and "--sauce" in box
    assert unheard("--version")[1][0].startswith("facetop ")
    assert unheard("deck", "list") == (0, [])


def test_progress_bars_and_prompts_do_without_streams(unheard, tmp_path):
    video = film(tmp_path / "v.avi", ("rest", 1.5), ("kiss", 1.5))
    record = ("record", "--source", video, "--cards", "kiss", "--ready", 0.7, "--take", 0.5)
    for command in (("deck", "import", photos(tmp_path / "family")), record):
        assert unheard(*command, platform=sys.platform) == (0, [])
