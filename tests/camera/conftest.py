"""Pretend cameras, listed as cv2-enumerate-cameras 1.4 lists them and opened as OpenCV 4 opens them.

What each back end does follows its source in OpenCV's modules/videoio/src, and Linux's videodev2.h.
"""

import struct
import sys
import time
from dataclasses import dataclass, field
from functools import partial
from types import SimpleNamespace

import cv2
import numpy as np
import pytest

from facetop.vision import cameras, sources

_CLASSES = {
    cv2.CAP_MSMF: "e5323777-f976-4f5b-9b55-b94699c46e44",
    cv2.CAP_DSHOW: "65e8773d-8f56-11d0-a3b9-00a0c9223196",
}


@dataclass
class FakeCamera:
    """A fake camera: its picture, its number on each back end, and the ways in which it fails."""

    name: str
    picture: object  # None: it opens, and gives no frame
    numbers: dict  # by back end
    socket: str = ""  # none for a virtual camera
    formats: tuple = (b"MJPG", b"YUYV")
    node: int = 0
    mute: tuple = ()  # back ends on which it gives no frame
    shut: tuple = ()  # and those on which it does not open
    busy: bool = False  # another program is filming
    denied: bool = False  # the user has no right to it
    media_controlled: bool = False  # a laptop's bare sensor
    glitches: list = field(default_factory=list)  # V4L2's next MJPEG frames: "empty" or "garbled"
    encoding: int = 0  # the last that was asked for and kept
    height: int = 0  # likewise
    fps: dict = field(default_factory=dict)  # by height, where it is not 25; 0 gives no frame

    def opens(self, backend):
        """Whether OpenCV can open it on that back end."""
        # These two claim the stream as they open. The others only find out at the first frame, or share it.
        taken = self.busy and backend in (cv2.CAP_V4L2, cv2.CAP_DSHOW)
        return not (taken or self.denied or backend in self.shut)

    def films(self, backend):
        """Whether it gives frames on that back end."""
        return not (self.picture is None or backend in self.mute or (self.busy and backend == cv2.CAP_MSMF))

    def answer(self, request, question):
        """The kernel's reply to VIDIOC_QUERYCAP or VIDIOC_ENUM_FMT; empty where it would give an error."""
        if self.denied:
            return b""
        if (request, len(question)) == (2 << 30 | 104 << 16 | ord("V") << 8, 104):
            return bytes(88) + struct.pack("I", 1 | self.media_controlled << 29) + bytes(12)
        index, kind = struct.unpack_from("II", question)
        assert (request, len(question), kind) == (3 << 30 | 64 << 16 | ord("V") << 8 | 2, 64, 1)
        return question[:44] + self.formats[index] + question[48:] if index < len(self.formats) else b""

    def path(self, backend):
        """Its device path, as that back end lists it."""
        if backend == cv2.CAP_V4L2:
            return f"/dev/video{self.numbers[backend]}"
        if backend in _CLASSES and self.socket:
            path = rf"\\?\usb#vid_046d&pid_0825&mi_00#{self.socket}#{{{_CLASSES[backend]}}}\global"
            return path.upper() if backend == cv2.CAP_MSMF else path  # Windows keeps to no one case
        return self.socket


class FakeMachine:
    """A fake computer, with the fake cameras that are plugged into it."""

    def __init__(self, sysfs):
        self.plugged, self.lit, self.system, self._sysfs = [], [], "linux", sysfs
        self.sleep = time.sleep

    def plug(self, name, picture, numbers, socket="", **more):
        """Add a fake camera, with its entries in sysfs, and return it."""
        numbers = numbers if isinstance(numbers, dict) else {cameras._backends()[0]: numbers}
        device = FakeCamera(name, picture, numbers, socket, **more)
        if cv2.CAP_V4L2 in numbers:
            (folder := self._sysfs / f"video{numbers[cv2.CAP_V4L2]}").mkdir(exist_ok=True)
            (folder / "index").write_text(f"{device.node}\n")
            if socket:
                if sys.platform == "win32":
                    pytest.skip("Linux's device links cannot be made here")
                (self._sysfs / socket).mkdir(exist_ok=True)
                (folder / "device").unlink(missing_ok=True)
                (folder / "device").symlink_to(self._sysfs / socket)
        self.plugged.append(device)  # last, as Linux does: another thread may be listing cameras
        return device

    def unplug(self, device):
        """Remove a fake camera."""
        self.plugged = [one for one in self.plugged if one is not device]

    def listed(self, backend):
        """The cameras as cv2-enumerate-cameras lists them for that back end."""
        # The library leaves out a metadata device, unless it may not open it to find out.
        return [
            SimpleNamespace(index=one.numbers[backend], name=one.name, path=one.path(backend))
            for one in self.plugged
            if backend in one.numbers and (one.formats or one.denied)
        ]

    def ask(self, path, request, question):
        """The reply of the device at `path` to an ioctl."""
        found = (one for one in self.plugged if one.path(cv2.CAP_V4L2) == path)
        return next((one.answer(request, question) for one in found), b"")


class FakeCapture:
    """A stand-in for `cv2.VideoCapture`, which reads a fake computer's cameras."""

    def __init__(self, machine, number, backend):
        found = (one for one in machine.plugged if one.numbers.get(backend) == number)
        self.device = next((one for one in found if one.opens(backend)), None)
        self.machine, self.backend, self.told_of_loss = machine, backend, False
        machine.lit += [self.device.name] if self.device else []

    def isOpened(self):
        return self.device is not None

    def _there(self):
        return any(one is self.device for one in self.machine.plugged)

    def grab(self):
        fps = self.device.fps.get(self.device.height, 25)
        self.machine.sleep(1 / (fps or 25))
        if not fps:
            return False
        if self.backend != cv2.CAP_DSHOW:
            return self._there() and self.device.films(self.backend)
        # DirectShow only looks for news of a lost device, which comes once.
        news, self.told_of_loss = not (self._there() or self.told_of_loss), not self._there()
        return not news

    def retrieve(self):
        if self.backend == cv2.CAP_DSHOW and not (self._there() and self.device.films(self.backend)):
            return False, np.zeros((480, 640, 3), np.uint8)  # made before it waits for a frame
        if self.backend == cv2.CAP_V4L2 and self.device.glitches:
            data = b"" if self.device.glitches.pop() == "empty" else b"garbled"
            return True, cv2.imdecode(np.frombuffer(data, np.uint8), cv2.IMREAD_COLOR)
        return True, self.device.picture

    def read(self):
        picture = self.retrieve()[1] if self.grab() else None
        return picture is not None, picture

    def set(self, name, value):
        if name == cv2.CAP_PROP_FRAME_HEIGHT:
            self.device.height = value
        # To Media Foundation the code names the output's format. DirectShow starts anew at each setting.
        if name == cv2.CAP_PROP_FOURCC and self.backend in (cv2.CAP_V4L2, cv2.CAP_DSHOW):
            self.device.encoding = value
        elif self.backend == cv2.CAP_DSHOW:
            self.device.encoding = 0

    def release(self):
        pass


@pytest.fixture
def machine(monkeypatch, tmp_path):
    """A computer to `plug` cameras into. `lit` names each camera that was turned on."""
    (sysfs := tmp_path / "sysfs").mkdir()
    machine = FakeMachine(sysfs)

    class System:
        platform = property(lambda _: machine.system)

    monkeypatch.setattr(cv2, "VideoCapture", partial(FakeCapture, machine))
    monkeypatch.setitem(
        sys.modules, "cv2_enumerate_cameras", SimpleNamespace(enumerate_cameras=machine.listed)
    )
    monkeypatch.setattr(cameras, "_ask", machine.ask)
    monkeypatch.setattr(cameras, "_SYSFS", sysfs)
    for module in (cameras, sources):
        monkeypatch.setattr(module, "sys", System())
    monkeypatch.setattr(sources, "_CAMERA_PATIENCE_S", 0.3)
    return machine
