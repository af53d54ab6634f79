"""Finding the right camera, on each system's pretend devices."""

import errno
import struct
import sys
from contextlib import closing

import numpy as np
import pytest
from cv2 import CAP_DSHOW as DSHOW
from cv2 import CAP_MSMF as MSMF
from cv2 import CAP_PROP_FOURCC

from facetop.errors import FacetopError
from facetop.settings import Settings
from facetop.vision import cameras
from facetop.vision.cameras import BEST, Kind, Wanted, list_cameras
from facetop.vision.sources import camera_frames

ROOM, LOGO, GLOW = (np.full((24, 32, 3), shade, np.uint8) for shade in (100, 150, 200))


def seen(source):
    with closing(camera_frames(source)) as frames:
        return next(frames).frame_bgr


@pytest.fixture
def webcam(machine):
    """On Windows, where DirectShow's first camera is a virtual one."""
    machine.system = "win32"
    machine.plug("OBS Virtual Camera", LOGO, {DSHOW: 0})
    return machine.plug("HD Webcam", ROOM, {MSMF: 0, DSHOW: 1}, "6&1b2&0&0000")


@pytest.mark.parametrize("fault", ["mute", "shut"])
def test_directshow_is_tried_for_the_same_device(machine, webcam, fault):
    setattr(webcam, fault, (MSMF,))
    assert seen(0) is ROOM and set(machine.lit) == {"HD Webcam"}
    assert webcam.settings[-1] == CAP_PROP_FOURCC


def test_a_busy_webcam_is_named_and_no_logo_takes_its_place(machine, webcam):
    webcam.shut = (MSMF, DSHOW)
    with pytest.raises(FacetopError, match='"HD Webcam" does not open'):
        seen(BEST)
    assert not machine.lit


def test_windows_lists_each_camera_once_and_the_real_one_first(machine, webcam):
    machine.plug("Integrated IR Camera", GLOW, {MSMF: 1}, "6&1b2&0&0002")
    machine.plug("Funny Hats", LOGO[..., 0], {DSHOW: 2})
    assert [(one.name, one.kind) for one in list_cameras()] == [
        ("HD Webcam", Kind.COLOUR),
        ("OBS Virtual Camera", Kind.VIRTUAL),
        ("Funny Hats", Kind.VIRTUAL),
        ("Integrated IR Camera", Kind.INFRARED),
    ]
    assert not machine.lit
    assert seen(list_cameras()[1].source) is LOGO and seen(1) is GLOW
    assert seen(2).shape == (24, 32, 3)  # DirectShow may give grey


def test_linux_ranks_infrared_last_by_its_formats_and_hides_metadata(machine):
    machine.plug("Laptop: Laptop", GLOW, 0, "1-5:1.2", formats=(b"GREY",))
    machine.plug("Laptop: Laptop", None, 1, "1-5:1.2", formats=(), node=1)
    machine.plug("Relay", LOGO, 2)
    machine.plug("Laptop: Laptop", ROOM, 4, "1-5:1.0")
    assert [one.addresses[0].number for one in list_cameras()] == [4, 2, 0]
    assert seen(BEST) is ROOM and seen(0) is GLOW


@pytest.mark.parametrize("system", ["darwin", "win32", "linux"])
def test_an_id_outlasts_shifting_numbers_even_between_twins(machine, system):
    machine.system = system
    machine.plug("C270", ROOM, 0, "b")
    source = list_cameras()[0].source
    machine.plugged.clear()
    machine.plug("C270", LOGO, 0, "a")
    machine.plug("C270", ROOM, 1, "b")
    assert seen(source) is ROOM
    machine.plugged.clear()
    machine.plug("Phone", LOGO, 0, "a")
    with pytest.raises(FacetopError, match='No camera "C270" was found'):
        seen(source)
    machine.plug("C270", ROOM, 1, "another-socket")
    assert seen(source) is ROOM and "Phone" not in machine.lit


def test_the_best_camera_is_not_swapped_when_it_is_unplugged(machine, webcam):
    wanted = Wanted(BEST)
    assert seen(wanted) is ROOM
    machine.unplug(webcam)
    with pytest.raises(FacetopError, match="HD Webcam"):
        seen(wanted)


def test_a_number_opens_a_camera_that_is_not_listed(machine, webcam, monkeypatch):
    monkeypatch.setattr(cameras, "_enumerate", lambda backend: [])
    assert seen(0) is ROOM and seen(BEST) is ROOM


def test_what_is_remembered():
    with closing(Settings()) as settings:
        assert cameras.remembered(settings) == BEST
        settings.set("camera", 2)  # as the first release stores it
        assert cameras.remembered(settings) == "2"
        for source in (f"{BEST}C270\nb", "0"):
            cameras.remember(settings, source)
            assert cameras.remembered(settings) == source


@pytest.mark.skipif(sys.platform != "linux", reason="Linux only")
def test_formats_are_asked_for_as_the_kernel_expects(monkeypatch, tmp_path):
    def ioctl(device, request, asked):
        index, kind = struct.unpack_from("II", asked)
        assert (request, len(asked), kind) == (3 << 30 | 64 << 16 | ord("V") << 8 | 2, 64, 1)
        if index > 1:
            raise OSError(errno.EINVAL, "no more")
        return asked[:44] + (b"GREY", b"Y16 ")[index] + asked[48:]

    monkeypatch.setattr("fcntl.ioctl", ioctl)
    (tmp_path / "video0").touch()
    assert cameras._pixel_formats(str(tmp_path / "video0")) == {b"GREY", b"Y16 "}


@pytest.mark.skipif(sys.platform != "linux", reason="Linux only")
def test_the_real_library_lists_a_device(monkeypatch, tmp_path):
    (device := tmp_path / "video77").touch()
    monkeypatch.setattr("glob.glob", lambda pattern: [str(device)])
    assert [(one.name, one.addresses[0].number) for one in list_cameras()] == [("video77", 77)]
