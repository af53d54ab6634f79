"""The app as a process: opening, quitting, and what it sends and writes (nothing)."""

import os
import re
import subprocess
import sys
from pathlib import Path

import pytest
from PIL import Image

from facetop.checks import libraries
from facetop.errors import FacetopError
from tests.kit import face, film, missing, need, python, save

EVENING = Path(__file__).with_name("evening.py")
pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="Linux only")


def test_the_window_opens_on_x11_after_cv2_and_quits_with_the_camera_running():
    need("xvfb-run", "xauth")
    try:
        libraries.require(libraries.X11)
    except FacetopError as error:
        missing(str(error))
    environment = {**os.environ, "QT_QPA_PLATFORM": "xcb", "CV2_FIRST": "1"}
    ran = python(EVENING, "running", "demo", before=["xvfb-run", "-a"], env=environment)
    assert (ran.status, ran.out.splitlines()[0]) == (0, "xcb before mediapipe"), ran.err


def test_quitting_while_mediapipe_loads():
    ran = python(EVENING, "loading", "demo")
    assert ran.status == 0 and "closing" in ran.out
    assert [
        line for line in ran.err.splitlines() if "propagateSizeHints" not in line and "XDG_" not in line
    ] == []


WATCHING = """
import sys, psutil
from facetop.judge import Watcher
from facetop.vision import Frame, read_photo

picture = read_photo(sys.argv[1])
for visit in range(20):
    with Watcher() as watcher:
        for count in range(300 if visit == 19 else 10):
            assert watcher.watch(Frame(picture.copy(), count / 30)).faces
        print(psutil.Process().memory_info().rss / 2**20)
"""


def test_memory_is_flat_over_frames_and_over_visits_to_the_camera(tmp_path):
    ran = python("-c", WATCHING, save(tmp_path / "a.jpg", face("rest")))
    megabytes = list(map(float, ran.out.split()))
    # Keeping one crop a frame would add 45 MB, and one graph a visit more still.
    assert len(megabytes) == 20 and megabytes[-1] - max(megabytes[:5]) < 20, ran


# Privacy. The namespace has no network at all, and strace sees what native code does too.

PICTURE_BYTES = (b"\xff\xd8\xff", b"\x89PNG", b"GIF8", b"WEBP", b"AVI ", b"ftyp", b"\x1a\x45\xdf\xa3")
_CALLS = "trace=connect,bind,sendto,sendmsg,sendmmsg,write,pwrite64,writev"


@pytest.fixture
def traced(tmp_path):
    """Runs Python under watch. Returns the run, its network calls, and the pictures and files written."""
    need("unshare", "strace")
    unshare = ["unshare", "-n" if os.geteuid() == 0 else "-rn"]
    log = tmp_path / "strace.log"
    # -yy names the file or socket behind each descriptor; -xx spells all text in hexadecimal.
    watch = [*unshare, *f"strace -f --seccomp-bpf -qq -yy -xx -s 16 -e {_CALLS} -o".split(), log]
    if (trial := subprocess.run([*watch, "true"], capture_output=True, text=True)).returncode:
        missing(f"needs a network namespace and ptrace: {trial.stderr}")

    def run(*arguments):
        ran = python(*arguments, before=watch, env={**os.environ, "PYTHONDONTWRITEBYTECODE": "1"})
        calls = log.read_text().splitlines()
        network = [call for call in calls if re.search(r"AF_INET|<(TCP|UDP|RAW|PING)", call)]
        written, pictures = set(), set()
        for call in calls:
            if write := re.search(r'write\w*\(\d+<(\\x2f[\\x0-9a-f]*)[^"]*"([\\x0-9a-f]*)"', call):
                name, start = (bytes.fromhex(text.replace("\\x", "")) for text in write.groups())
                written.add(path := Path(os.fsdecode(name)))
                # As it is written, in case it is deleted or renamed afterwards.
                if any(start.find(sign) in (0, 4, 8) for sign in PICTURE_BYTES):
                    pictures.add(path)
        return ran, network, pictures | set(filter(holds_a_picture, written)), written

    return run


def holds_a_picture(path):
    """In any format that Pillow knows, or as a JPEG or PNG inside another file, such as a database."""
    if not path.is_file():
        return False
    try:
        Image.open(path).close()
    except OSError:
        return bool(re.search(rb"\xff\xd8\xff[\xe0\xe1\xdb]\0|\x89PNG\r\n", path.read_bytes()))
    return True


def test_the_watch_sees_a_connection_and_a_picture(traced, tmp_path):
    control = (
        "import os, socket, sys; from PIL import Image\n"
        "socket.socket().connect_ex(('127.0.0.1', 9))\n"
        "for name in sys.argv[1:]: Image.new('RGB', (8, 8)).save(name)\n"
        "os.remove(sys.argv[1])"
    )
    files = tmp_path / "gone.jpg", tmp_path / "kept.bmp"
    ran, network, pictures, _ = traced("-c", control, *files)
    assert ran.status == 0
    assert len(network) == 1 and "connect(" in network[0]
    assert pictures == set(files)


def test_an_evening_touches_no_network_and_writes_no_picture(traced, tmp_path, home):
    ran, network, pictures, written = traced(
        EVENING, "party", film(tmp_path / "v.avi", ("rest", 2.6), ("gape", 2.4))
    )
    assert ran.status == 0 and ran.out.splitlines()[1:3] == ["won gape", "the camera guessed"], ran.err
    assert (network, pictures) == ([], set())
    assert {home / "practice.sqlite-wal", home / "party.sqlite-wal"} <= written


def test_nor_does_the_judge_command(traced, tmp_path):
    files = save(tmp_path / "a.heic", face("gape")), film(tmp_path / "v.avi", ("gape", 0.1))
    ran, network, pictures, _ = traced("-m", "facetop", "judge", *files, "--json")
    assert [line["faces"][0]["card"] for line in ran.lines] == ["gape", "gape"]
    assert (network, pictures) == ([], set())
