"""Photos, videos and cameras, all as frames."""

import math
import re
import sys
import time
from collections.abc import Generator
from pathlib import Path

import cv2

from facetop.errors import FacetopError
from facetop.files import check_file
from facetop.i18n import tr
from facetop.vision.face import Frame
from facetop.vision.photos import MAX_MEGAPIXELS, NotAPhoto, is_animation, read_photo

Frames = Generator[Frame, None, None]

BLACK = 6  # of 255: no pixel of a covered lens is brighter
_USUAL_FPS = 30.0
_CAMERA_SIZE = (1280, 720)
_CAMERA_PATIENCE_S = 2.0  # some cameras fail their first reads while they wake
_CAMERAS_TRIED = 4
_LAST_CAMERA = 99  # OpenCV takes the hundreds of a number for the name of a driver
# How MP4 and MOV, Matroska and WebM, AVI, Ogg, FLV, WMV, MPEG, MPEG-TS, GIF and Y4M begin. FFmpeg gets
# nothing else: it would follow a playlist to other files, and show a text file as a film of its letters.
_CONTAINER = re.compile(
    rb"....(ftyp|moov|mdat|free|wide|skip)|\x1a\x45\xdf\xa3|RIFF....AVI |OggS\0|FLV\x01|\x30\x26\xb2\x75"
    rb"|\0\0\x01[\xba\xb3]|G.{187}G.{187}G|....G.{191}G.{191}G|GIF8[79]a|YUV4MPEG2 ",
    re.DOTALL,
)
_PLAYLISTS = (b"#EXTM3U", b"ffconcat")


class CutOff(FacetopError):
    """A video ended before its stated length. The frames up to there were good."""


def read_frames(path: Path | str) -> Frames:
    """One frame for a photo, or every frame of a video. The content decides, not the extension."""
    path = Path(path)
    check_file(path)
    if not is_animation(path):
        try:
            yield Frame(read_photo(path))
            return
        except NotAPhoto:
            pass
    yield from video_frames(path)


def video_frames(path: Path) -> Frames:
    """Upright frames whose times start at 0 and always rise."""
    check_file(path)
    unreadable = FacetopError(
        tr("{path} is not a photo or a video that I can read. Use JPEG, PNG, HEIC, MP4 or WebM.", path=path)
    )
    with path.open("rb") as file:
        head = file.read(400)
        if not _CONTAINER.match(head) or head.startswith(_PLAYLISTS):
            raise unreadable
        # A full path is never taken for a URL. FFmpeg reads it as UTF-8, on Windows too.
        name = str(path.resolve())
        if re.search("[\ud800-\udfff]", name):  # a name that is not UTF-8 crashes OpenCV
            name = f"/dev/fd/{file.fileno()}"
        capture = cv2.VideoCapture(name, cv2.CAP_FFMPEG, [cv2.CAP_PROP_N_THREADS, 1])
    try:
        pixels = capture.get(cv2.CAP_PROP_FRAME_WIDTH) * capture.get(cv2.CAP_PROP_FRAME_HEIGHT)
        if pixels > MAX_MEGAPIXELS * 1_000_000:
            raise unreadable
        capture.set(cv2.CAP_PROP_ORIENTATION_AUTO, 1)  # off by default in 4.11 (opencv issue 26795)
        fps = capture.get(cv2.CAP_PROP_FPS)
        step_s = 1 / (fps if 1 <= fps <= 240 else _USUAL_FPS)
        count, time_s = 0, -math.inf
        while (read := capture.read())[0]:
            stamp_s = max(capture.get(cv2.CAP_PROP_POS_MSEC) / 1000, 0.0)
            time_s = stamp_s if stamp_s > time_s else time_s + step_s
            count += 1
            yield Frame(read[1], time_s)
    finally:
        capture.release()
    check_file(path)  # it may have gone while it played
    if _stated_bytes(path) > path.stat().st_size:
        raise CutOff(
            tr(
                "{path} is cut off after {count} frames. Copy it again to get the rest.",
                path=path,
                count=count,
            )
        )
    if not count:
        raise unreadable


def _stated_bytes(path: Path) -> int:
    """The length that an MP4, AVI or Matroska file claims. A frame count stays high after trimming."""
    with path.open("rb") as file:
        head = file.read(128)
        if head[:4] == b"RIFF":
            return int.from_bytes(head[4:8], "little") % 0xFFFFFFFF
        if (segment := head.find(b"\x18\x53\x80\x67\x01")) > 0:
            return int.from_bytes(head[segment + 5 : segment + 12]) % (2**56 - 1)  # all ones: still recording
        end = 0
        while head[4:8] in (b"ftyp", b"moov", b"mdat", b"moof", b"free", b"wide"):
            size = int.from_bytes(head[:4])
            size = int.from_bytes(head[8:16]) if size == 1 else size
            if size < 8 or size >= 2**48:
                break
            end += size
            file.seek(min(end, path.stat().st_size))
            head = file.read(16)
        return end


def _open_camera(number: int) -> cv2.VideoCapture:
    backends = {
        # Virtual cameras, such as OBS's, speak DirectShow only (opencv issue 19746).
        "win32": (cv2.CAP_MSMF, cv2.CAP_DSHOW),
        "darwin": (cv2.CAP_AVFOUNDATION,),
        "linux": (cv2.CAP_V4L2,),
    }
    for backend in backends.get(sys.platform, (cv2.CAP_ANY,)) if number <= _LAST_CAMERA else ():
        if (capture := cv2.VideoCapture(number, backend)).isOpened():
            return capture
    return cv2.VideoCapture()


def likely_cameras() -> list[int]:
    """The numbers worth offering, found without turning any camera on."""
    if sys.platform != "linux":
        return list(range(_CAMERAS_TRIED))

    def films(number: int) -> bool:
        """A webcam has a second device, for metadata, so the next webcam is number 2."""
        try:
            return Path(f"/sys/class/video4linux/video{number}/index").read_text().strip() == "0"
        except OSError:
            return True

    return list(filter(films, _linux_devices()))


def camera_numbers(besides: int | None = None) -> list[int]:
    """The cameras that open now. This can take seconds: keep it off the window's thread."""
    numbers = []
    for number in likely_cameras():
        if number == besides:
            continue
        capture = _open_camera(number)
        if capture.isOpened():
            numbers.append(number)
        capture.release()
    return numbers


def _linux_devices() -> list[int]:
    return sorted(int(path.name[5:]) for path in Path("/dev").glob("video*") if path.name[5:].isdigit())


def _why_not(number: int) -> str:
    if sys.platform == "darwin":
        return tr(
            "Camera {number} does not open. Allow it in System Settings > Privacy & Security > Camera, "
            "for the program that starts facetop, then try again.",
            number=number,
        )
    if sys.platform == "win32":
        return tr(
            "Camera {number} does not open. Plug it in, close other programs that use it, and allow desktop "
            "apps in Settings > Privacy & security > Camera.",
            number=number,
        )
    if number not in _linux_devices():
        return tr("No camera {number} was found. Plug one in, or choose another.", number=number)
    return tr(
        "Camera {number} does not open. Close other programs that use it, and check that you are in the "
        '"video" group.',
        number=number,
    )


def camera_frames(number: int) -> Frames:
    """Frames from a webcam, timed by the monotonic clock, until it fails."""
    capture = _open_camera(number)
    try:
        if not capture.isOpened():
            raise FacetopError(_why_not(number))
        # Over USB 2, most webcams give 720p at 30 fps only as MJPEG.
        capture.set(cv2.CAP_PROP_FOURCC, cv2.VideoWriter.fourcc(*"MJPG"))
        capture.set(cv2.CAP_PROP_FRAME_WIDTH, _CAMERA_SIZE[0])
        capture.set(cv2.CAP_PROP_FRAME_HEIGHT, _CAMERA_SIZE[1])
        capture.set(cv2.CAP_PROP_FPS, _USUAL_FPS)
        worked, last_s = False, time.monotonic()
        while time.monotonic() - last_s < _CAMERA_PATIENCE_S:
            ok, frame_bgr = capture.read()
            if ok:
                worked = True
                yield Frame(frame_bgr, time.monotonic())
                last_s = time.monotonic()
            else:
                time.sleep(0.05)
    finally:
        capture.release()
    if worked:
        raise FacetopError(
            tr("Camera {number} has stopped. Plug it in again: the game waits.", number=number)
        )
    raise FacetopError(tr("Camera {number} is busy. Close the other program that uses it.", number=number))
