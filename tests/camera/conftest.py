"""Pretend cameras, listed as cv2-enumerate-cameras lists them and opened as OpenCV opens them."""

import sys
import time
from dataclasses import dataclass, field
from types import SimpleNamespace

import cv2
import pytest

from facetop.vision import cameras, sources

_CLASSES = {
    cv2.CAP_MSMF: "e5323777-f976-4f5b-9b55-b94699c46e44",
    cv2.CAP_DSHOW: "65e8773d-8f56-11d0-a3b9-00a0c9223196",
}


@dataclass
class Pretend:
    name: str
    picture: object  # None: it opens, and gives no frame
    numbers: dict  # by back end
    socket: str = ""  # none for a virtual camera
    formats: tuple = (b"MJPG", b"YUYV")
    node: int = 0
    mute: tuple = ()  # back ends on which it gives no frame
    shut: tuple = ()  # and those on which it does not open
    settings: list = field(default_factory=list)

    def path(self, backend):
        if backend == cv2.CAP_V4L2:
            return f"/dev/video{self.numbers[backend]}"
        if backend in _CLASSES and self.socket:
            return rf"\\?\usb#vid_046d&pid_0825&mi_00#{self.socket}#{{{_CLASSES[backend]}}}\global"
        return self.socket


class Machine:
    def __init__(self, sysfs):
        self.plugged, self.lit, self.system, self._sysfs = [], [], "linux", sysfs

    def plug(self, name, picture, numbers, socket="", **more):
        numbers = numbers if isinstance(numbers, dict) else {cameras._backends()[0]: numbers}
        self.plugged.append(device := Pretend(name, picture, numbers, socket, **more))
        if cv2.CAP_V4L2 in numbers:
            (folder := self._sysfs / f"video{numbers[cv2.CAP_V4L2]}").mkdir(exist_ok=True)
            (folder / "index").write_text(f"{device.node}\n")
            if socket:
                if sys.platform == "win32":
                    pytest.skip("Linux's device links cannot be made here")
                (self._sysfs / socket).mkdir(exist_ok=True)
                (folder / "device").unlink(missing_ok=True)
                (folder / "device").symlink_to(self._sysfs / socket)
        return device

    def unplug(self, device):
        self.plugged = [one for one in self.plugged if one is not device]


@pytest.fixture
def machine(monkeypatch, tmp_path):
    """A computer to `plug` cameras into. `lit` names each camera that was turned on."""
    (sysfs := tmp_path / "sysfs").mkdir()
    machine = Machine(sysfs)

    class System:
        platform = property(lambda _: machine.system)

    class Capture:
        def __init__(self, number, backend):
            found = (one for one in machine.plugged if one.numbers.get(backend) == number)
            self.device, self.backend = next((one for one in found if backend not in one.shut), None), backend
            machine.lit += [self.device.name] if self.device else []

        def isOpened(self):
            return self.device is not None

        def read(self):
            time.sleep(0.04)
            there = any(one is self.device for one in machine.plugged)
            picture = self.device.picture if there and self.backend not in self.device.mute else None
            return picture is not None, picture

        def set(self, name, value):
            self.device.settings.append(name)

        def release(self):
            pass

    def listed(backend):
        return [
            SimpleNamespace(index=one.numbers[backend], name=one.name, path=one.path(backend))
            for one in machine.plugged
            if backend in one.numbers
        ]

    def formats(path):
        return {kind for one in machine.plugged if one.path(cv2.CAP_V4L2) == path for kind in one.formats}

    monkeypatch.setattr(cv2, "VideoCapture", Capture)
    monkeypatch.setattr(cameras, "_enumerate", listed)
    monkeypatch.setattr(cameras, "_pixel_formats", formats)
    monkeypatch.setattr(cameras, "_SYSFS", sysfs)
    for module in (cameras, sources):
        monkeypatch.setattr(module, "sys", System())
    monkeypatch.setattr(sources, "_CAMERA_PATIENCE_S", 0.3)
    return machine
