"""Slips of the hand, and systems that refuse: a clear message, and nothing lost."""

import errno
import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from facetop.cli import deck as deck_command
from tests.kit import missing, need, python

SAMPLES = Path(__file__).parents[1] / "samples"
DECK = SAMPLES / "deck-v1.facedeck"
LIST = [sys.executable, "-m", "facetop", "deck", "list"]
linux = pytest.mark.skipif(sys.platform != "linux", reason="Linux only")


@pytest.mark.parametrize(
    ("command", "sample"),
    [
        (["deck", "print"], "deck-v1.facedeck"),
        (["deck", "import", DECK, "--out"], "profile-v1.json"),
        (["deck", "import", DECK, "--out"], "model-v1.npz"),
        (["evaluate", "photos", "--out"], "recording-v1.facerec"),
        (["train", "photos", "--out"], "recording-v1.facerec"),
    ],
)
def test_a_result_never_replaces_a_file_of_another_kind(cli, tmp_path, command, sample):
    shutil.copy(SAMPLES / sample, tmp_path)
    ran = cli(*command, sample)
    assert ran.status == 2 and "another kind of file" in ran.err
    assert (tmp_path / sample).read_bytes() == (SAMPLES / sample).read_bytes()


def test_a_result_replaces_an_empty_file_and_its_own_kind(cli, qapp, tmp_path):
    for name, command in (("a.pdf", ["print", "--deck", DECK]), ("a.facedeck", ["import", DECK, "--out"])):
        (tmp_path / name).touch()
        assert [cli("deck", *command, name).status for _ in range(2)] == [0, 0]
        assert (tmp_path / name).stat().st_size


@linux
def test_a_closed_pipe_is_no_fault_and_a_full_disk_is_named():
    reading, writing = os.pipe()
    os.close(reading)
    with os.fdopen(writing, "w") as closed, Path("/dev/full").open("w") as full:
        left, refused = (
            subprocess.run([*LIST, "--lang", "en"], stdout=out, stderr=subprocess.PIPE, text=True)
            for out in (closed, full)
        )
    assert (left.returncode, left.stderr) == (0, "")
    assert refused.returncode == 2 and refused.stderr.startswith("Cannot use the output: No space left")


@linux
def test_a_terminal_that_knows_no_accents():
    ascii_only = {**os.environ, "LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}
    ran = python(*LIST[1:], "--lang", "fr", env=ascii_only)
    assert (ran.status, ran.err) == (0, "") and "Gros bisou" in ran.out


@linux
@pytest.mark.parametrize(
    ("options", "message"), [("ro", "Set FACETOP_HOME"), ("size=4k", "No space left on device")]
)
def test_a_data_folder_that_is_read_only_or_full(home, options, message):
    need("unshare")
    home.mkdir()
    mount = f'mount -t tmpfs -o {options} none "$FACETOP_HOME" && exec "$@"'
    inside = ["unshare", "-m" if os.geteuid() == 0 else "-rm", "sh", "-c", mount, "sh"]
    if subprocess.run([*inside, "true"], capture_output=True).returncode:
        missing("needs a mount namespace")
    assert python(*LIST[1:], "--deck", DECK, before=inside).status == 0
    ran = python("-m", "facetop", "--lang", "en", "deck", "import", DECK, before=inside)
    assert ran.status == 2 and message in ran.err and "Traceback" not in ran.err


def failing(monkeypatch, error):
    def command(_):
        raise error

    monkeypatch.setattr(deck_command, "list_cards", command)


def test_a_library_that_does_not_load(cli, monkeypatch):
    failing(monkeypatch, ImportError("DLL load failed"))
    assert cli("deck", "list") == (2, "", "DLL load failed. Install facetop again.\n")


class TestAsOnWindows:
    @pytest.fixture(autouse=True)
    def windows(self, monkeypatch):
        monkeypatch.setattr(sys, "platform", "win32")

    def test_wildcards_are_expanded(self, cli, tmp_path):
        shutil.copy(DECK, tmp_path / "[new] deck.facedeck")
        assert len(cli("deck", "list", "--deck", "[new]*.facedeck", "--json").json) == 4
        assert 'no deck "*.zip"' in cli("deck", "list", "--deck", "*.zip").err

    def test_a_closed_pipe(self, cli, monkeypatch):
        failing(monkeypatch, OSError(errno.EINVAL, "Invalid argument"))
        assert cli("deck", "list") == (0, "", "")
