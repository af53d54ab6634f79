"""Finding the right camera, on each system's pretend devices."""

import errno
import struct
import sys
from contextlib import closing
from itertools import islice
from types import SimpleNamespace

import numpy as np
import pytest
from cv2 import CAP_DSHOW as DSHOW
from cv2 import CAP_MSMF as MSMF
from cv2 import VideoWriter

from facetop.errors import FacetopError
from facetop.settings import Settings
from facetop.vision import cameras
from facetop.vision.cameras import BEST, CameraKind, CameraRequest, list_cameras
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
    assert webcam.encoding == VideoWriter.fourcc(*"MJPG")


def test_directshows_unfilled_buffer_is_no_picture(machine, webcam):
    webcam.shut = (MSMF,)
    frames = camera_frames(BEST)
    assert next(frames).frame_bgr is ROOM
    machine.unplug(webcam)
    with pytest.raises(FacetopError, match="has stopped"):
        next(frames)


def test_a_bad_mjpeg_frame_is_passed_over(machine):
    machine.plug("C270", ROOM, 0, "usb", glitches=["empty", "garbled"])
    assert [frame.frame_bgr is ROOM for frame in islice(camera_frames(BEST), 2)] == [True, True]


@pytest.mark.parametrize(
    ("system", "fault", "words"),
    [
        ("linux", "busy", "Close other programs"),
        ("linux", "denied", '"video" group'),
        ("win32", "denied", "allow desktop apps"),
        ("darwin", "denied", "Privacy & Security"),
    ],
)
def test_a_camera_that_is_taken_or_forbidden_is_named(machine, system, fault, words):
    machine.system = system
    machine.plug("C270", ROOM, 0, "usb", **{fault: True})
    with pytest.raises(FacetopError, match=f'"C270" does not open.*{words}'):
        seen(BEST)


@pytest.mark.parametrize(
    ("system", "words"),
    [("linux", "Plug one in"), ("win32", "desktop apps"), ("darwin", "Privacy & Security")],
)
def test_a_laptop_with_no_camera_is_not_told_of_a_camera_0(machine, system, words):
    machine.system = system
    with pytest.raises(FacetopError, match=f"^No camera was found.*{words}"):
        seen(BEST)


def test_a_busy_webcam_is_named_and_no_logo_takes_its_place(machine, webcam):
    webcam.busy = True
    with pytest.raises(FacetopError, match='"HD Webcam" is busy'):
        seen(BEST)
    assert machine.lit == ["HD Webcam"]


def test_windows_lists_each_camera_once_and_the_real_one_first(machine, webcam):
    machine.plug("Integrated IR Camera", GLOW, {MSMF: 1}, "6&1b2&0&0002")
    machine.plug("Funny Hats", LOGO[..., 0], {DSHOW: 2})
    assert [(one.name, one.kind) for one in list_cameras()] == [
        ("HD Webcam", CameraKind.COLOUR),
        ("OBS Virtual Camera", CameraKind.VIRTUAL),
        ("Funny Hats", CameraKind.VIRTUAL),
        ("Integrated IR Camera", CameraKind.INFRARED),
    ]
    assert not machine.lit
    assert seen(list_cameras()[1].source) is LOGO and seen(1) is GLOW
    assert seen(2).shape == (24, 32, 3)  # DirectShow may give grey


def test_linux_ranks_infrared_last_by_its_formats_and_hides_metadata(machine):
    machine.plug("Laptop: Laptop", GLOW, 0, "1-5:1.2", formats=(b"GREY",))
    machine.plug("Laptop: Laptop", None, 1, "1-5:1.2", formats=(), node=1, denied=True)
    machine.plug("Relay", LOGO, 2)
    machine.plug("Laptop: Laptop", ROOM, 4, "1-5:1.0")
    assert [one.addresses[0].number for one in list_cameras()] == [4, 2, 0]
    assert seen(BEST) is ROOM and seen(0) is GLOW


def test_linux_passes_over_bare_sensors_to_a_webcam_of_any_number(machine):
    machine.plug("ISYS Capture 0", None, 0, "pci", media_controlled=True)
    machine.plug("C270", ROOM, 100, "usb")
    assert [one.name for one in list_cameras()] == ["C270"] and seen(BEST) is ROOM


def test_a_macs_camcorder_does_not_shift_the_numbers(machine, monkeypatch):
    machine.system = "darwin"
    machine.plug("Camcorder", LOGO, 0, "a")
    machine.plug("FaceTime", ROOM, 1, "b")
    listed = [SimpleNamespace(index=0, name="FaceTime", path="b")]
    monkeypatch.setattr("cv2_enumerate_cameras.enumerate_cameras", lambda backend: listed)
    devices = SimpleNamespace(devicesWithMediaType_=lambda id: [SimpleNamespace(uniqueID=lambda: id)])
    system = SimpleNamespace(AVMediaTypeVideo="b", AVMediaTypeMuxed="a", AVCaptureDevice=devices)
    monkeypatch.setitem(sys.modules, "AVFoundation", system)
    assert seen(BEST) is ROOM


def test_a_mac_prefers_its_own_camera_to_an_iphone_nearby_and_does_not_miss_it(machine, monkeypatch):
    machine.system = "darwin"
    # Both OpenCV and the library number the cameras in the order of their ids.
    phone = machine.plug("Caméra de Zoé", LOGO, 0, "1A2B")
    built_in = machine.plug("FaceTime HD Camera", ROOM, 1, "47B4")

    def devices():
        return {
            one.socket: SimpleNamespace(
                uniqueID=lambda one=one: one.socket, isContinuityCamera=lambda one=one: one is phone
            )
            for one in machine.plugged
        }

    api = SimpleNamespace(
        devicesWithMediaType_=lambda kind: devices().values() if kind == "vide" else [],
        deviceWithUniqueID_=lambda id: devices().get(id),
    )
    system = SimpleNamespace(AVMediaTypeVideo="vide", AVMediaTypeMuxed="muxx", AVCaptureDevice=api)
    monkeypatch.setitem(sys.modules, "AVFoundation", system)
    assert [one.kind for one in list_cameras()] == [CameraKind.COLOUR, CameraKind.PHONE]
    wanted, chosen = CameraRequest(BEST), list_cameras()[1].source
    assert seen(wanted) is ROOM and machine.lit == ["FaceTime HD Camera"]
    assert seen(chosen) is LOGO
    machine.unplug(phone)
    built_in.numbers = dict(phone.numbers)
    assert seen(wanted) is ROOM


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
    wanted = CameraRequest(BEST)
    assert seen(wanted) is ROOM
    machine.unplug(webcam)
    with pytest.raises(FacetopError, match="HD Webcam"):
        seen(wanted)


def test_a_number_opens_a_camera_that_is_not_listed(machine, webcam, monkeypatch):
    monkeypatch.setattr(cameras, "_enumerate", lambda backend: [])
    assert seen(0) is ROOM and seen(BEST) is ROOM


def test_what_is_remembered():
    with closing(Settings()) as settings:
        assert cameras.remembered_camera(settings) == BEST
        for source in (f"{BEST}C270\nb", "0"):
            cameras.remember_camera(settings, source)
            assert cameras.remembered_camera(settings) == source


@pytest.mark.skipif(sys.platform != "linux", reason="Linux only")
def test_the_kernel_is_asked_until_it_refuses(monkeypatch, tmp_path):
    def ioctl(device, request, asked):
        (index,) = struct.unpack_from("I", asked)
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


@pytest.mark.parametrize(
    ("sharp", "fps", "height"),
    [
        (False, {}, 720),
        (True, {1080: 90}, 1080),
        (True, {1080: 5, 720: 90}, 720),
        (True, {1080: 0}, 720),
        (True, {1080: 5, 720: 5}, 1080),
    ],
    ids=["not asked", "keeps up", "slows", "has none", "is slow at any size"],
)
def test_a_party_gets_1080p_unless_that_slows_the_camera(machine, monkeypatch, sharp, fps, height):
    slept_s = []
    machine.sleep = slept_s.append
    clock = SimpleNamespace(sleep=machine.sleep, perf_counter=lambda: sum(slept_s))
    monkeypatch.setattr("facetop.vision.sources.time", clock)
    device = machine.plug("HD Webcam", ROOM, 0, fps=fps)
    with closing(camera_frames(BEST, sharp)) as frames:
        first_s = next(frames).time_s
        next(frame for frame in frames if frame.time_s > first_s + 4)
    assert device.height == height
