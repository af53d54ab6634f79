"""Pictures in, faces out. MediaPipe itself loads only when the first FaceFinder is made."""

import os

# FFmpeg and OpenCV print their own complaints about a bad file; we say it once, in plain words.
os.environ.setdefault("OPENCV_FFMPEG_LOGLEVEL", "-8")
# Media Foundation otherwise takes many seconds to open a camera (opencv issue 17687).
os.environ.setdefault("OPENCV_VIDEOIO_MSMF_ENABLE_HW_TRANSFORMS", "0")

_QT_SETTINGS = {name: os.environ.get(name) for name in ("QT_QPA_PLATFORM_PLUGIN_PATH", "QT_QPA_FONTDIR")}

import cv2  # noqa: E402

# On Linux, importing cv2 points Qt at OpenCV's own Qt 5 plug-ins, which stops our window (opencv-python 447).
for _name, _value in _QT_SETTINGS.items():
    if _value is None or f"{os.sep}cv2{os.sep}" in _value:
        os.environ.pop(_name, None)
    else:
        os.environ[_name] = _value
# Our pictures are small: a pool of threads costs more than it saves, and takes the window's core.
cv2.setNumThreads(1)
# The Intel Mac's OpenCV 4.12 has this function in cv2 itself.
getattr(cv2.utils, "logging", cv2).setLogLevel(0)

from facetop.vision.face import Face, Frame  # noqa: E402
from facetop.vision.finder import FaceFinder  # noqa: E402
from facetop.vision.photos import read_photo  # noqa: E402
from facetop.vision.sources import read_frames  # noqa: E402

__all__ = ["Face", "FaceFinder", "Frame", "read_frames", "read_photo"]
