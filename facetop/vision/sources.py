"""Where frames come from: a file of any kind, or a camera."""

import sys
import time
from pathlib import Path

import cv2

from facetop.errors import FacetopError
from facetop.files import check_file
from facetop.i18n import later, tr
from facetop.vision.face import Frame
from facetop.vision.photos import NotAPhoto, is_animation, photo_frame
from facetop.vision.videos import Frames, video_frames

BLACK = 6  # of 255: no pixel of a covered lens is brighter
BLACK_PICTURE = later("The picture is black. Open the camera's shutter, or turn on a light.")
# Over USB 2, most webcams give 720p at 30 fps only as MJPEG.
_CAMERA_MODE = (
    (cv2.CAP_PROP_FOURCC, cv2.VideoWriter.fourcc(*"MJPG")),
    (cv2.CAP_PROP_FRAME_WIDTH, 1280),
    (cv2.CAP_PROP_FRAME_HEIGHT, 720),
    (cv2.CAP_PROP_FPS, 30),
)
_CAMERA_PATIENCE_S = 2.0  # some cameras fail their first reads while they wake
_CAMERAS_TRIED = 4
_LAST_CAMERA = 99  # OpenCV takes the hundreds of a number for the name of a driver


def read_frames(path: Path | str) -> Frames:
    """Yield one `Frame` for a photo, or every frame of a video. The content decides, not the extension.

    Raises:
        FacetopError: The file is missing, unreadable or cut off. The frames before a cut are yielded first.
    """
    path = Path(path)
    check_file(path)
    if not is_animation(path):
        try:
            yield photo_frame(path)
            return
        except NotAPhoto:
            pass
    yield from video_frames(path)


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
            "Camera {number} does not open. Plug it in, allow the program that starts facetop "
            "in System Settings > Privacy & Security > Camera, then try again.",
            number=number,
        )
    if sys.platform == "win32":
        return tr(
            "Camera {number} does not open. Plug it in, close other programs that use it, "
            "and allow desktop apps in Settings > Privacy & security > Camera.",
            number=number,
        )
    devices = _linux_devices()
    if not devices and number == 0:
        return tr("No camera was found. Plug one in.")
    if number not in devices:
        return tr("No camera {number} was found. Plug one in, or choose another.", number=number)
    return tr(
        "Camera {number} does not open. Close other programs that use it, "
        'and check that you are in the "video" group.',
        number=number,
    )


def camera_frames(number: int) -> Frames:
    """Frames from a webcam, timed by the monotonic clock, until it fails."""
    capture = _open_camera(number)
    try:
        if not capture.isOpened():
            raise FacetopError(_why_not(number))
        # DirectShow forgets the encoding whenever the size or the rate is set, so there it goes last.
        directshow = capture.get(cv2.CAP_PROP_BACKEND) == cv2.CAP_DSHOW
        for setting in reversed(_CAMERA_MODE) if directshow else _CAMERA_MODE:
            capture.set(*setting)
        worked, last_s = False, time.monotonic()
        while time.monotonic() - last_s < _CAMERA_PATIENCE_S:
            ok, frame_bgr = capture.read()
            if ok:
                worked = True
                if frame_bgr.ndim == 2:  # DirectShow hands on a monochrome camera's picture as it is
                    frame_bgr = cv2.cvtColor(frame_bgr, cv2.COLOR_GRAY2BGR)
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
