"""Which cameras there are, by name and by a lasting id. Nothing here turns one on."""

import re
import struct
import sys
from contextlib import suppress
from enum import IntEnum
from importlib import import_module
from itertools import count, takewhile
from pathlib import Path
from typing import Any, NamedTuple

import cv2

from facetop.settings import Settings

# A source that begins so names a camera by its lasting id. Alone, it asks for the best one.
BEST = "camera:"
_SETTING = "camera.id"
_BACKENDS = {
    # Virtual cameras, such as OBS's, speak DirectShow only (opencv issue 19746).
    "win32": (cv2.CAP_MSMF, cv2.CAP_DSHOW),
    "darwin": (cv2.CAP_AVFOUNDATION,),
    "linux": (cv2.CAP_V4L2,),
}
_LAST_NUMBER = 99  # of an unlisted camera: with CAP_ANY, OpenCV takes the hundreds for a back end
_INFRARED = re.compile(r"(?<![a-z])ir(?![a-z])|infrar|depth|: Integrated I$", re.IGNORECASE)
_VIRTUAL = re.compile(
    r"virtu[ae]l|\bobs\b|loopback|dummy|manycam|xsplit|snap camera|nvidia broadcast|mmhmm|desk view",
    re.IGNORECASE,
)
_SYSFS = Path("/sys/class/video4linux")
# From videodev2.h: VIDIOC_ENUM_FMT, and its v4l2_fmtdesc as index, type and pixel format.
_ENUM_FMT, _FMTDESC, _CAPTURE = 0xC0405602, struct.Struct("II36x4s16x"), 1
# VIDIOC_QUERYCAP, its v4l2_capability as device_caps, and V4L2_CAP_IO_MC.
_QUERYCAP, _CAPABILITY, _MEDIA_CONTROLLED = 0x80685600, struct.Struct("88xI12x"), 0x20000000
# Its grey and depth formats. The top bit of the last letter marks a big-endian one.
_GREYS = set(b"GREY,Y04 ,Y06 ,Y8I ,Y10 ,Y10B,Y10P,ip3y,Y12 ,Y12I,Y14 ,Y16 ,Y16\xa0,Z16 ,INZI".split(b","))


class CameraKind(IntEnum):
    """What sort of camera a device is.

    In order of preference. A phone that a Mac offers as a camera may be in a pocket, and leaves with its
    owner. A virtual camera may relay a real one; an infrared one is never of use.
    """

    COLOUR = 0
    PHONE = 1
    VIRTUAL = 2
    INFRARED = 3


class CaptureAddress(NamedTuple):
    """What OpenCV opens. Each back end numbers the cameras in its own way."""

    number: int
    backend: int


class CameraDevice(NamedTuple):
    """One camera. Its `place` tells it from another of the same name, and outlasts a restart."""

    name: str
    place: str
    kind: CameraKind
    addresses: tuple[CaptureAddress, ...]

    @property
    def source(self) -> str:
        """The camera's lasting id, as the settings store it."""
        return f"{BEST}{self.name}\n{self.place}"


def is_camera(source: str) -> bool:
    """Whether `source` is a camera's number or id, and not a file or the demo."""
    return source.isdecimal() or source.startswith(BEST)


def remembered_camera(settings: Settings) -> str:
    """The source of the camera that was chosen last, or else BEST."""
    source: str = settings.get(_SETTING, BEST)
    return source if is_camera(source) else BEST


def remember_camera(settings: Settings, source: str) -> None:
    """Keep a camera's source for next time."""
    settings.set(_SETTING, source)


class CameraRequest:
    """The camera that a source asks for. Once found, it stays that one, however the numbers shift."""

    def __init__(self, source: str) -> None:
        self.source = source

    @property
    def name(self) -> str:
        """The camera's name.

        Empty until a camera that was asked for by number, or as BEST, has been found.
        """
        return "" if self.source.isdecimal() else self.source.removeprefix(BEST).partition("\n")[0]

    def among(self, devices: list[CameraDevice]) -> CameraDevice | None:
        """The requested camera among `devices`, which are ranked, or None if it is not plugged in."""
        if self.source.isdecimal():
            asked = [CaptureAddress(int(self.source), backend) for backend in _backends()]
            found = [one for address in asked for one in devices if address in one.addresses]
        elif self.source == BEST:
            found = devices
        else:  # in another socket, a camera keeps only its name
            found = [one for one in devices if one.source == self.source]
            found = found or [one for one in devices if one.name == self.name]
        if found:
            self.source = found[0].source
        return found[0] if found else None

    def addresses(self) -> tuple[CaptureAddress, ...]:
        """The ways to open it now, in the order to try them."""
        devices = list_cameras()
        if device := self.among(devices):
            return device.addresses
        # A camera that the system does not list may still open by its number.
        number = "0" if self.source == BEST else self.source
        if not number.isdecimal() or int(number) > _LAST_NUMBER:
            return ()
        return tuple(CaptureAddress(int(number), backend) for backend in _backends())


def list_cameras() -> list[CameraDevice]:
    """The cameras that are plugged in, best first. Windows can be slow: keep it off the window's thread."""
    devices: dict[str, CameraDevice] = {}
    for backend in _backends():
        for info in sorted(_enumerate(backend), key=lambda info: info.index):
            if not (device := _describe(info, backend)):
                continue
            if (known := devices.get(device.source)) and known.addresses[-1].backend != backend:
                device = known._replace(addresses=known.addresses + device.addresses)
            elif known:  # twins that state no place
                device = device._replace(place=f"{device.place}#{info.index}")
            devices[device.source] = device
    return sorted(devices.values(), key=lambda device: device.kind)


def _backends() -> tuple[int, ...]:
    return _BACKENDS.get(sys.platform, (cv2.CAP_ANY,))


def _enumerate(backend: int) -> list[Any]:
    if backend == cv2.CAP_ANY:  # on other systems, the library lists cameras by turning them on
        return []
    try:
        from cv2_enumerate_cameras import enumerate_cameras

        found = enumerate_cameras(backend)
    except Exception:  # whatever the system's bindings raise, cameras must still open by number
        return []
    return _renumbered(found) if backend == cv2.CAP_AVFOUNDATION else found


def _renumbered(found: list[Any]) -> list[Any]:
    """On a Mac, both sort devices by id. But OpenCV counts camcorders too, which the library leaves out."""
    with suppress(Exception):  # the library's numbers are then the best guess
        system = import_module("AVFoundation")
        kinds = (system.AVMediaTypeVideo, system.AVMediaTypeMuxed)
        ids = sorted(
            one.uniqueID() for kind in kinds for one in system.AVCaptureDevice.devicesWithMediaType_(kind)
        )
        if known := [info for info in found if info.path in ids]:
            for info in known:
                info.index = ids.index(info.path)
            return known
    return found


def _describe(info: Any, backend: int) -> CameraDevice | None:
    name, place = " ".join(str(info.name or info.index).split()), str(info.path or "")
    infrared, virtual = bool(_INFRARED.search(name)), bool(_VIRTUAL.search(name))
    if backend == cv2.CAP_V4L2:
        folder, formats = _SYSFS / f"video{info.index}", _pixel_formats(place)
        try:
            node = (folder / "index").read_text().strip()
        except OSError:
            node = "0"
        if node != "0" and not formats:  # a webcam's second device, for metadata
            return None
        if _is_bare_sensor(place):
            return None
        infrared |= bool(formats) and formats <= _GREYS
        virtual |= folder.exists() and not (folder / "device").exists()
        # /dev/video2 may be another camera tomorrow. The socket and the USB interface stay.
        place = f"{(folder / 'device').resolve().name}/{node}"
    elif backend in (cv2.CAP_MSMF, cv2.CAP_DSHOW):
        virtual |= not place
        # The two back ends give one device's path with different interface classes.
        place = re.sub(r"#\{[0-9a-f-]{36}\}(?=\\|$)", "", place.lower())
    if infrared or virtual:
        kind = CameraKind.INFRARED if infrared else CameraKind.VIRTUAL
    elif backend == cv2.CAP_AVFOUNDATION and _is_continuity_camera(place):
        kind = CameraKind.PHONE
    else:
        kind = CameraKind.COLOUR
    return CameraDevice(name, place, kind, (CaptureAddress(info.index, backend),))


def _is_continuity_camera(unique_id: str) -> bool:
    """Whether a Mac's camera is an iPhone nearby. Its name is its owner's choice, and tells nothing."""
    with suppress(Exception):  # as when the phone has just left
        device = import_module("AVFoundation").AVCaptureDevice.deviceWithUniqueID_(unique_id)
        return bool(device.isContinuityCamera())
    return False


def _is_bare_sensor(path: str) -> bool:
    """Whether a Linux device may give nothing until it is wired up. Intel's IPU6 laptops have dozens."""
    answer = _ask(path, _QUERYCAP, bytes(_CAPABILITY.size))
    return bool(answer and _CAPABILITY.unpack(answer)[0] & _MEDIA_CONTROLLED)


def _pixel_formats(path: str) -> set[bytes]:
    """What a Linux device can film in."""
    answers = (_ask(path, _ENUM_FMT, _FMTDESC.pack(index, _CAPTURE, b"")) for index in count())
    return {_FMTDESC.unpack(answer)[2] for answer in takewhile(bool, answers)}


def _ask(path: str, request: int, question: bytes) -> bytes:
    """Empty at the end of a list, or with no right to ask. It starts no stream, so the light stays off."""
    if sys.platform == "linux":
        import fcntl

        with suppress(OSError), Path(path).open("rb", buffering=0) as device:
            return fcntl.ioctl(device, request, question)
    return b""
