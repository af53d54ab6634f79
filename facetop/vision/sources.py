"""Where frames come from: a file of any kind, or a camera."""

import sys
import time
from collections.abc import Generator
from contextlib import closing, suppress
from pathlib import Path

import cv2
import numpy as np

from facetop.errors import FacetopError
from facetop.files import check_file
from facetop.i18n import gettext_noop, tr
from facetop.vision.cameras import BEST, CameraRequest, CaptureAddress, list_cameras
from facetop.vision.face import Frame
from facetop.vision.photos import NotAPhoto, is_animation, photo_frame
from facetop.vision.videos import Frames, video_frames

BLACK = 6  # of 255: no pixel of a covered lens is brighter
BLACK_PICTURE = gettext_noop("The picture is black. Open the camera's shutter, or turn on a light.")
_720P, _1080P, _FPS = (1280, 720), (1920, 1080), 30
# A size's frame rate is counted over this long. It keeps up at this share of the rate that is wanted.
_TRIAL_S, _KEEPS_UP = 1.2, 0.8
_CAMERA_PATIENCE_S = 2.0  # some cameras fail their first reads while they wake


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


def _called(wanted: CameraRequest) -> str:
    """Its name in quotes, or else its number."""
    if wanted.name:
        return tr('"{name}"', name=wanted.name)
    return "0" if wanted.source == BEST else wanted.source


def _none_found() -> str:
    if sys.platform == "win32":
        return tr(
            "No camera was found. Plug one in or switch it on, "
            "and allow desktop apps in Settings > Privacy & security > Camera."
        )
    if sys.platform == "darwin":
        return tr(
            "No camera was found. Plug one in, and allow the program that starts facetop "
            "in System Settings > Privacy & Security > Camera."
        )
    return tr("No camera was found. Plug one in.")


def _why_not(wanted: CameraRequest) -> str:
    devices, name = list_cameras(), _called(wanted)
    missing = wanted.among(devices) is None
    if missing and devices:
        return tr("No camera {name} was found. Plug one in, or choose another.", name=name)
    if missing and name == "0":
        return _none_found()
    if sys.platform == "darwin":
        return tr(
            "Camera {name} does not open. Plug it in, allow the program that starts facetop "
            "in System Settings > Privacy & Security > Camera, then try again.",
            name=name,
        )
    if sys.platform == "win32":
        return tr(
            "Camera {name} does not open. Plug it in, close other programs that use it, "
            "and allow desktop apps in Settings > Privacy & security > Camera.",
            name=name,
        )
    if missing:
        return tr("No camera {name} was found. Plug one in, or choose another.", name=name)
    return tr(
        "Camera {name} does not open. Close other programs that use it, "
        'and check that you are in the "video" group.',
        name=name,
    )


def camera_frames(camera: CameraRequest | str | int, sharp: bool = False) -> Frames:
    """Frames from a webcam, timed by `time.perf_counter`, until it fails. No other camera is opened.

    They are 720p. With `sharp`, for faces that are far away, they are 1080p unless that slows the camera.

    Raises:
        FacetopError: The camera is missing or busy, or has stopped.
    """
    wanted = camera if isinstance(camera, CameraRequest) else CameraRequest(str(camera))
    opened = worked = False
    for address in wanted.addresses():
        capture = _open_camera(address)
        try:
            if not capture.isOpened():
                continue
            opened = True
            with closing(
                _sharpest(capture, address) if sharp else _filmed(capture, address, _720P)
            ) as frames:
                for frame in frames:
                    worked = True
                    yield frame
        finally:
            capture.release()
        if worked:
            raise FacetopError(
                tr("Camera {name} has stopped. Plug it in again: the game waits.", name=_called(wanted))
            )
    if not opened:
        raise FacetopError(_why_not(wanted))
    raise FacetopError(
        tr(
            "Camera {name} is busy, or gives no picture. Close any program that uses it, or reconnect it.",
            name=_called(wanted),
        )
    )


def _open_camera(address: CaptureAddress) -> cv2.VideoCapture:
    return cv2.VideoCapture(address.number, address.backend)


def _picture(capture: cv2.VideoCapture) -> np.ndarray | None:
    """Not `read`: it passes off DirectShow's unfilled buffer as a picture, even from an unplugged camera."""
    with suppress(cv2.error):  # V4L2 raises on an empty MJPEG frame, and the next may be sound
        if capture.grab():
            filled, picture = capture.retrieve()
            return picture if filled else None
    return None


def _sharpest(capture: cv2.VideoCapture, address: CaptureAddress) -> Frames:
    """In a dim room a camera is slow at any size, so a slow 1080p is held against 720p."""
    sharp = _filmed(capture, address, _1080P)
    sharp_fps = yield from _trial(sharp)
    if sharp_fps is None:  # it gives no picture of that size
        yield from _filmed(capture, address, _720P)
    elif sharp_fps >= _KEEPS_UP * _FPS:
        yield from sharp
    else:
        plain = _filmed(capture, address, _720P)
        plain_fps = yield from _trial(plain)
        slowed = plain_fps is None or sharp_fps < _KEEPS_UP * plain_fps
        yield from plain if slowed else _filmed(capture, address, _1080P)


def _trial(frames: Frames) -> Generator[Frame, None, float | None]:
    """Pass the first of these frames on, and return their rate, or None if they end."""
    times_s = []
    for frame in frames:
        yield frame
        times_s.append(frame.time_s or 0.0)
        if times_s[-1] - times_s[0] >= _TRIAL_S:
            return (len(times_s) - 1) / (times_s[-1] - times_s[0])
    return None


def _filmed(capture: cv2.VideoCapture, address: CaptureAddress, size: tuple[int, int]) -> Frames:
    mode = (
        # Over USB 2, most webcams give these sizes at 30 fps only as MJPEG.
        (cv2.CAP_PROP_FOURCC, cv2.VideoWriter.fourcc(*"MJPG")),
        (cv2.CAP_PROP_FRAME_WIDTH, size[0]),
        (cv2.CAP_PROP_FRAME_HEIGHT, size[1]),
        (cv2.CAP_PROP_FPS, _FPS),
    )
    # DirectShow forgets the encoding whenever the size or the rate is set, so there it goes last.
    for setting in reversed(mode) if address.backend == cv2.CAP_DSHOW else mode:
        capture.set(*setting)
    last_s = time.perf_counter()
    while time.perf_counter() - last_s < _CAMERA_PATIENCE_S:
        if (frame_bgr := _picture(capture)) is not None:
            if frame_bgr.ndim == 2:  # DirectShow hands on a monochrome camera's picture as it is
                frame_bgr = cv2.cvtColor(frame_bgr, cv2.COLOR_GRAY2BGR)
            yield Frame(frame_bgr, time.perf_counter())
            last_s = time.perf_counter()
        else:
            time.sleep(0.05)
