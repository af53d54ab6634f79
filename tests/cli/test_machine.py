"""--help, the scripts, doctor, desktop and bench."""

import configparser
import runpy
import shlex
import shutil
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest

from facetop import __version__
from facetop.checks import doctor, libraries
from facetop.cli.parser import build_parser
from facetop.judge import library
from tests.kit import film, need

SCRIPTS = Path(__file__).parents[2] / "scripts"
SAMPLES = Path(__file__).parents[1] / "samples"


@pytest.mark.parametrize(
    "command",
    ["judge", "deck list", "deck print", "deck import", "record", "train", "evaluate", "bench", "doctor"],
)
def test_every_example_in_help_is_a_command(cli, command):
    ran = cli(*command.split(), "--help")
    examples = [line.strip().split("  ")[0] for line in ran.out.split("examples:\n")[1].splitlines()]
    assert ran.status == 0 and examples
    for example in examples:
        assert example.startswith(f"facetop {command}")
        assert build_parser().parse_args(shlex.split(example)[1:]).run != "machine:app"


def test_help_in_french(cli):
    assert "la même personne au repos" in cli("judge", "--help", "--lang", "fr").out


@pytest.mark.parametrize("line", ["--lang fr deck list", "deck --lang fr list", "deck list --lang fr"])
def test_the_language_may_be_given_anywhere(cli, line):
    assert "Gros bisou" in cli(*line.split()).out


def test_version(cli):
    assert cli("--version").out == f"facetop {__version__}\n"


@pytest.mark.parametrize("name", ["record", "train", "evaluate"])
def test_a_script_is_its_command(cli, capfd, monkeypatch, name):
    monkeypatch.setattr(sys, "argv", [name, "--help"])
    with pytest.raises(SystemExit):
        runpy.run_path(str(SCRIPTS / f"{name}.py"), run_name="__main__")
    assert capfd.readouterr().out == cli(name, "--help").out


def faults(ran):
    return {finding["check"]: finding["text"] for finding in ran.json if not finding["ok"]}


def test_doctor_finds_nothing_wrong_here(cli):
    # This is also the check that exactly one OpenCV wheel, and the silent MediaPipe, are installed.
    ran = cli("doctor", "--source", "demo", "--json")
    assert (ran.status, faults(ran), len(ran.json)) == (0, {}, 8)


def test_doctor_names_each_fault_and_goes_on(cli, tmp_path, monkeypatch):
    (library.folder() / "mine.npz").write_text("oops")
    monkeypatch.setattr(doctor, "_OPENCV_WHEELS", ("opencv-contrib-python", "numpy"))
    ran = cli(
        "doctor", "--source", film(tmp_path / "v.avi", (np.zeros((64, 64, 3), np.uint8), 0.2)), "--json"
    )
    found = faults(ran)
    assert (ran.status, list(found)) == (1, ["Libraries", "Models", "Light"])
    assert "overwrite each other" in found["Libraries"] and "mine.npz is damaged" in found["Models"]
    assert "shutter" in found["Light"]


def test_doctor_outlives_a_data_folder_that_is_a_file(cli, home):
    home.touch()
    assert "Set FACETOP_HOME" in faults(cli("doctor", "--source", "demo", "--json"))["Data folder"]


@pytest.mark.skipif(sys.platform != "linux", reason="Linux only")
class TestLinux:
    def test_a_missing_library_is_named_with_its_command(self, cli, monkeypatch):
        monkeypatch.setenv("QT_QPA_PLATFORM", "xcb")
        monkeypatch.setenv("DISPLAY", ":unused")
        monkeypatch.setattr(libraries.fallback_libraries, "loads", lambda name: name != "libxcb-cursor.so.0")
        ran = cli()
        assert ran.status == 2 and "sudo apt install libxcb-cursor0 (on Fedora" in ran.err

    def test_every_missing_library_is_named_at_once(self, cli, monkeypatch):
        monkeypatch.setattr(libraries.fallback_libraries, "loads", lambda name: False)
        assert "libgl1 libglib2.0-0 libegl1" in cli().err
        assert "install libgl1 libglib2.0-0 (on" in cli("judge", "a.jpg").err
        assert cli("deck", "list").status == 0

    def test_doctor_tells_why_there_is_no_sound(self, cli, monkeypatch):
        monkeypatch.setattr(libraries.fallback_libraries, "loads", lambda name: "portaudio" not in name)
        ran = cli("doctor", "--source", "demo")
        assert ran.status == 0 and "no sound" in ran.out and "install libportaudio2" in ran.out

    def test_no_screen(self, cli, monkeypatch):
        for name in ("QT_QPA_PLATFORM", "DISPLAY", "WAYLAND_DISPLAY"):
            monkeypatch.delenv(name, raising=False)
        ran = cli()
        assert ran.status == 2 and "no screen" in ran.err

    def test_desktop_entry(self, cli, tmp_path, monkeypatch):
        monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path / "share"))
        monkeypatch.setattr(sys, "executable", "/opt/my 100%/python")
        assert cli("desktop").status == 0
        entry = configparser.ConfigParser(interpolation=None)
        entry.read(tmp_path / "share/applications/facetop.desktop", encoding="utf-8")
        assert entry["Desktop Entry"]["Exec"] == '"/opt/my 100%%/python" -P -m facetop %f'
        assert Path(entry["Desktop Entry"]["Icon"]).read_bytes().startswith(b"\x89PNG")

    def test_a_double_click_on_a_deck_runs_facetop(self, cli, tmp_path, monkeypatch):
        need("update-mime-database", "update-desktop-database", "desktop-file-validate", "gio")
        for name in ("XDG_DATA_HOME", "XDG_CONFIG_HOME"):
            monkeypatch.setenv(name, str(tmp_path / "share"))
        monkeypatch.setenv("DBUS_SESSION_BUS_ADDRESS", "disabled:")
        program = tmp_path / "my $python"
        program.write_text('#!/bin/sh\nprintf "%s\\n" "$@"\n')
        program.chmod(0o755)
        monkeypatch.setattr(sys, "executable", str(program))
        deck = shutil.copy(SAMPLES / "deck-v2.facedeck", tmp_path / "Zoé [100%] *.FaceDeck")

        def said(*command):
            return subprocess.run(command, capture_output=True, encoding="utf-8", check=True).stdout

        assert "did not run" not in cli("desktop").err
        assert said("desktop-file-validate", tmp_path / "share/applications/facetop.desktop") == ""
        assert said("gio", "open", deck).splitlines() == ["-P", "-m", "facetop", str(deck)]

    def test_desktop_names_a_tool_that_is_missing(self, cli, tmp_path, monkeypatch):
        monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path / "share"))
        monkeypatch.setenv("PATH", str(tmp_path))
        ran = cli("desktop")
        assert ran.status == 0 and "Install shared-mime-info" in ran.err


def test_bench_reports_each_contender_and_the_ratio(cli, tmp_path):
    ran = cli("bench", film(tmp_path / "v.avi", ("rest", 0.3)), "--frames", 1, "--json")
    assert (ran.status, ran.err, list(ran.json["faces"])) == (0, "", ["1", "4", "8"])
    one = ran.json["faces"]["1"]
    assert one["facetop"]["faces"] == one["face_mesh"]["faces"] == 1
    assert (
        ran.json["ratios"]["one_face_over_face_mesh"]
        == one["facetop"]["mean_ms"] / one["face_mesh"]["mean_ms"]
    )
