import os
import subprocess
from itertools import pairwise

import pytest

from facetop.errors import FacetopError
from facetop.vision import read_frames
from facetop.vision.videos import CutOff
from tests.kit import bgr, face, film, need


@pytest.fixture
def ffmpeg(tmp_path):
    """Converts a two-second film, or the file named first, with ffmpeg."""
    need("ffmpeg")
    film(tmp_path / "in.avi", *[("rest", 0.1), ("gape", 0.1)] * 10)

    def convert(options, name, source="-i in.avi"):
        command = ["ffmpeg", "-nostdin", "-v", "error", *source.split(), *options.split(), name]
        subprocess.run(command, cwd=tmp_path, check=True)
        return tmp_path / name

    return convert


def times(path):
    return [round(frame.time_s, 3) for frame in read_frames(path)]


@pytest.mark.parametrize("name", ["été 1.MP4", "a.mov", "a.mkv", "a.webm", "a.wmv", "a.flv", "a.ts", "a.gif"])
def test_containers(ffmpeg, name):
    path = ffmpeg("-s 64x64", name)
    assert times(path.rename(path.with_suffix(".jpg"))) == pytest.approx(
        [n / 10 for n in range(20)], abs=0.11
    )


@pytest.mark.parametrize(
    ("turn", "degrees"), [("transpose=1", 90), ("transpose=2", 270), ("hflip,vflip", 180)]
)
def test_the_rotation_flag_is_followed(ffmpeg, turn, degrees):
    path = ffmpeg(f"-vf crop=240:320:0:0,{turn} -frames:v 1 -c:v mpeg4 -q:v 2", "phone.mp4")
    # The track header's matrix, as a phone writes it. ffmpeg's own option for it differs between versions.
    cos, sin = {90: (0, -1), 180: (-1, 0), 270: (0, 1)}[degrees]
    matrix = b"".join((n << 16).to_bytes(4, signed=True) for n in (cos, sin, 0, -sin, cos))
    data = path.read_bytes()
    at = data.index(b"tkhd") + 44
    path.write_bytes(data[:at] + matrix + data[at + 20 :])
    (frame,) = read_frames(path)
    assert abs(frame.frame_bgr.astype(int) - bgr(face("rest"))[:, :240]).mean() < 4


@pytest.mark.parametrize("squeeze", ["scale=iw/2:ih", "scale=iw:ih/2"])
def test_pixels_that_are_not_square_are_stretched_as_a_player_would(ffmpeg, squeeze):
    (frame,) = read_frames(ffmpeg(f"-vf setsar=1,{squeeze} -frames:v 1 -c:v mpeg4 -q:v 2", "a.mp4"))
    assert abs(frame.frame_bgr.astype(int) - bgr(face("rest"))).mean() < 4


def test_a_variable_rate_keeps_its_own_times(ffmpeg):
    path = ffmpeg("-vf select=lt(n\\,3)+gt(n\\,16) -vsync vfr -c:v mjpeg", "a.mkv")
    assert times(path) == [0, 0.1, 0.2, 1.7, 1.8, 1.9]


def test_repeated_timestamps_still_rise_and_do_not_drift(ffmpeg):
    found = times(ffmpeg("-c copy -bsf:v setts=ts=2*floor(N/2)/10/TB", "a.mkv"))
    assert len(found) == 20 and all(a < b for a, b in pairwise(found))
    assert found[-1] == pytest.approx(1.9, abs=0.1)


@pytest.mark.parametrize("name", ["a.mp4", "a.mkv", "a.avi"])
def test_a_cut_off_video_gives_its_good_frames_then_says_so(ffmpeg, name):
    path = ffmpeg("-c copy" + " -movflags faststart" * name.endswith("mp4"), name)
    assert len(times(path)) == 20
    os.truncate(path, path.stat().st_size // 2)
    frames = []
    with pytest.raises(CutOff, match=f"{name} is cut off after"):
        frames.extend(read_frames(path))
    assert 8 <= len(frames) <= 10


def test_an_mp4_that_lost_its_index_is_cut_off_too(ffmpeg, cli):
    path = ffmpeg("-c copy", "a.mp4")
    os.truncate(path, path.stat().st_size // 2)
    ran = cli("judge", "a.mp4", "--json")
    assert ran == (2, "", "a.mp4 is cut off after 0 frames. Copy it again to get the rest.\n")


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("list.mp4", "ffconcat version 1.0\nfile a.ts\n"),
        ("list.m3u8", "#EXTM3U\n#EXT-X-TARGETDURATION:2\n#EXTINF:2,\na.ts\n#EXT-X-ENDLIST\n"),
        ("notes.txt", "FFmpeg would draw these words as a film.\n" * 200),
    ],
    ids=["concat", "playlist", "text"],
)
def test_text_is_refused_not_followed(ffmpeg, tmp_path, name, text):
    ffmpeg("-s 64x64", "a.ts")
    (tmp_path / name).write_text(text)
    with pytest.raises(FacetopError, match="not a photo or a video"):
        next(read_frames(tmp_path / name))


def test_av1_is_read_or_named(ffmpeg):
    path = ffmpeg("-frames:v 2 -s 64x64 -c:v libaom-av1 -cpu-used 8", "av1.mp4")
    try:
        assert len(times(path)) == 2  # OpenCV's wheels differ
    except FacetopError as error:
        assert "is an AV1 video" in str(error) and "H.264" in str(error)
