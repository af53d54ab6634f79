"""Reading a video file, whatever its container."""

import math
import re
from collections.abc import Generator
from pathlib import Path

import cv2

from facetop.errors import FacetopError
from facetop.files import check_file
from facetop.i18n import tr
from facetop.vision.face import Frame
from facetop.vision.photos import check_size

Frames = Generator[Frame, None, None]

_USUAL_FPS = 30.0  # for a file that states none
# How MP4 and MOV, Matroska and WebM, AVI, Ogg, FLV, WMV, MPEG, MPEG-TS, GIF and Y4M begin. FFmpeg gets
# nothing else: it would follow a playlist to other files, and show a text file as a film of its letters.
_CONTAINER = re.compile(
    rb"....(ftyp|moov|mdat|free|wide|skip)|\x1a\x45\xdf\xa3|RIFF....AVI |OggS\0|FLV\x01|\x30\x26\xb2\x75"
    rb"|\0\0\x01[\xba\xb3]|G.{187}G.{187}G|....G.{191}G.{191}G|GIF8[79]a|YUV4MPEG2 ",
    re.DOTALL,
)


class CutOff(FacetopError):
    """A video ended before its stated length. The frames up to there were good."""


def video_frames(path: Path) -> Frames:
    """Yield a video file's frames, upright and with square pixels. Times start at 0 and always rise."""
    check_file(path)
    unreadable = FacetopError(
        tr("{path} is not a photo or a video that I can read. Use JPEG, PNG, HEIC, MP4 or WebM.", path=path)
    )
    with path.open("rb") as file:
        if not _CONTAINER.match(file.read(400)):
            raise unreadable
        # A full path is never taken for a URL. FFmpeg reads it as UTF-8, on Windows too.
        name = str(path.resolve())
        if re.search("[\ud800-\udfff]", name):  # a name that is not UTF-8 crashes OpenCV
            name = f"/dev/fd/{file.fileno()}"
        capture = cv2.VideoCapture(name, cv2.CAP_FFMPEG, [cv2.CAP_PROP_N_THREADS, 1])
    try:
        capture.set(cv2.CAP_PROP_ORIENTATION_AUTO, 1)  # off by default in 4.11 (opencv issue 26795)
        wider, taller = _stretch(capture)
        width, height = capture.get(cv2.CAP_PROP_FRAME_WIDTH), capture.get(cv2.CAP_PROP_FRAME_HEIGHT)
        check_size(round(wider * width), round(taller * height), path)
        codec = (int(capture.get(cv2.CAP_PROP_FOURCC)) % 2**32).to_bytes(4, "little")
        fps = capture.get(cv2.CAP_PROP_FPS)
        step_s = 1 / (fps if 1 <= fps <= 240 else _USUAL_FPS)
        count, time_s = 0, -math.inf
        while (read := capture.read())[0]:
            stamp_s = max(capture.get(cv2.CAP_PROP_POS_MSEC) / 1000, 0.0)
            time_s = stamp_s if stamp_s > time_s else time_s + step_s
            count += 1
            yield Frame(
                read[1] if wider == taller else cv2.resize(read[1], None, fx=wider, fy=taller), time_s
            )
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
    if not count and codec.upper() == b"AV01":  # not every wheel of OpenCV has a decoder for it
        raise FacetopError(
            tr(
                "{path} is an AV1 video, which I cannot read. Save it as H.264 (MP4) or VP9 (WebM).",
                path=path,
            )
        )
    if not count:
        raise unreadable


def _stretch(capture: cv2.VideoCapture) -> tuple[float, float]:
    """How many times wider and taller an upright frame must be made, for its pixels to be square."""
    across, down = capture.get(cv2.CAP_PROP_SAR_NUM), capture.get(cv2.CAP_PROP_SAR_DEN)
    if across <= 0 or down <= 0:  # the file does not say
        return 1, 1
    if capture.get(cv2.CAP_PROP_ORIENTATION_META) % 180:
        across, down = down, across
    return max(across / down, 1), max(down / across, 1)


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
