"""What goes into a download, and what stops a build. The `try-download` command tries whole ones."""

import ast
import re
import shutil
import sysconfig
import zipfile
from importlib import resources
from pathlib import Path

import pytest
from PIL import Image

from facetop import paths
from facetop.lab.downloads import binaries, build, conda, licences, linux, runtime, wheels, windows
from facetop.lab.downloads.licences import Part
from facetop.lab.downloads.shell import ROOT, BuildError, run
from tests.kit import need, python

SITE = Path(sysconfig.get_path("platlib"))
XAU, XCB = (next(SITE.glob(f"pillow.libs/{name}-*")) for name in ("libXau", "libxcb"))


def versions(text):
    return dict(re.findall(r"^([\w.-]+)==([\w.]+)", text, re.MULTILINE))


def test_a_download_takes_the_locked_versions_and_the_same_opencv():
    locked = versions((ROOT / "requirements.lock").read_text())
    swaps = versions(wheels.SWAPS.read_text())
    assert swaps == versions(wheels.SWAPS.with_suffix(".in").read_text())
    assert swaps["opencv-python-headless"] == locked["opencv-contrib-python"]
    for_linux, for_windows = (versions(wheels.requirements(system)) for system in ("linux", "windows"))
    assert for_linux["mediapipe"] == for_windows["mediapipe"] == locked["mediapipe"]
    assert "opencv-contrib-python" in set(for_windows) - set(for_linux) and "matplotlib" not in for_linux


def test_the_conda_lock_has_each_wanted_package_and_names_no_host():
    rows = [line.split() for line in conda.LOCK.read_text().splitlines()]
    for platform, wanted in conda.WANTED.items():
        locked = {Path(file).name.rsplit("-", 2)[0] for system, file, _ in rows if system == platform}
        assert locked == set(wanted.split())
    assert "://" not in conda.LOCK.read_text() + wheels.SWAPS.read_text()


def test_the_product_imports_nothing_that_a_download_leaves_out():
    imported = set()
    for file in set(ROOT.glob("facetop/**/*.py")) - set(ROOT.glob("facetop/lab/**/*.py")):
        for node in ast.walk(ast.parse(file.read_text(encoding="utf-8"))):
            if isinstance(node, ast.Import | ast.ImportFrom):
                inside = f"{node.module}." if isinstance(node, ast.ImportFrom) else ""
                imported |= {tuple(f"{inside}{name.name}".split(".")[:2]) for name in node.names}
    qt = {name[1] for name in imported if name[0] == "PySide6"}
    assert {"QtWidgets"} <= qt <= set(wheels.QT_MODULES)
    assert not {name[0] for name in imported} & {*wheels.NEVER_LOADED, "dateutil", "tkinter", "readline"}


@pytest.mark.parametrize(
    ("offered", "taken"),
    [
        ("MIT", "MIT"),
        ("GPL-2.0-only OR FTL", "FTL"),
        ("MPL-2.0 AND MIT", "MPL-2.0 AND MIT"),
        ("GPL-3.0-only", None),
        ("MIT AND GPL-2.0-or-later", None),
        ("CC-BY-NC-4.0", None),
        ("", None),
    ],
)
def test_a_licence_suits_ours_or_stops_the_build(offered, taken):
    part = Part("thing", "1", offered, "")
    if taken:
        assert licences.chosen(part) == taken
    else:
        with pytest.raises(BuildError, match="thing is under"):
            licences.chosen(part)


def test_every_locked_wheel_suits_ours_and_the_list_holds_their_texts(tmp_path):
    wanted = versions(wheels.requirements("linux"))
    parts = [one for one in licences.of_wheels(SITE) if one.name.lower().replace("_", "-") in wanted]
    licences.write([*parts, *licences.inside_wheels(binaries.under(SITE / "pi_heif_decoder.libs"))], tmp_path)
    listed = (tmp_path / "LICENCES.txt").read_text(encoding="utf-8")
    assert len(parts) > 30 and "mediapipe 0.10.21 | Apache-2.0 | https://" in listed
    assert "libde265 | LGPL-3.0-or-later" in listed and "Face Research Lab London Set" in listed
    assert "Apache License" in (tmp_path / "licences/mediapipe/LICENSE").read_text()
    assert "LESSER" in (tmp_path / "licences/LGPL-3").read_text()


def test_the_sound_library_is_listed_with_its_codecs():
    parts = licences.inside_wheels(binaries.under(SITE / "_soundfile_data"))
    listed = {part.name.split()[0]: licences.chosen(part) for part in parts}
    assert listed["libsndfile"] == "LGPL-2.1-or-later" and {"LAME", "mpg123"} < set(listed)


def test_the_gpl_encoder_that_the_tests_borrow_would_stop_a_build():
    with pytest.raises(BuildError, match="No licence is known for libx265"):
        licences.inside_wheels(binaries.under(SITE / "pillow_heif.libs"))


def test_a_gpl_build_of_ffmpeg_would_stop_it_too(tmp_path):
    real = next(SITE.glob("opencv*.libs/libavutil*"))
    assert [part.name for part in licences.inside_wheels([real])] == ["FFmpeg"]
    (other := tmp_path / real.name).write_bytes(real.read_bytes().replace(b"license: LGPL", b"license: GPL"))
    with pytest.raises(BuildError, match="not an LGPL build"):
        licences.inside_wheels([other])


def test_a_library_that_nothing_provides_is_named(tmp_path):
    shutil.copy(XCB, tmp_path)
    system = {"libc.so.6", "libpthread.so.0"}
    with pytest.raises(BuildError, match=f"{XCB.name} needs {XAU.name}"):
        runtime.check_libraries(tmp_path, system)
    shutil.copy(XAU, tmp_path)
    runtime.check_libraries(tmp_path, system)
    shutil.copy(resources.files("distlib") / "t64.exe", tmp_path)
    with pytest.raises(BuildError, match=r"t64\.exe needs kernel32\.dll"):
        runtime.check_libraries(tmp_path, system)


@pytest.fixture
def toy(monkeypatch):
    """Both systems' real packing, round a folder with one file of each kind."""

    def stage(folder):
        for name in ("runtime/python.exe", "licences/MIT", "LICENCES.txt", "facetop"):
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            (folder / name).write_text(name)
        (folder / "facetop").chmod(0o700)
        (folder / "facetop.exe").write_bytes(windows.launcher())
        Image.open(paths.CARD_IMAGES / "icon.png").save(folder / "facetop.ico")

    for system in (linux, windows):
        monkeypatch.setattr(system, "stage", stage)


def test_the_installer_compiles_with_no_warning_and_asks_for_no_administrator(toy, tmp_path):
    need("makensis")
    installer = build.build("windows", tmp_path / "Noël out")
    assert b'requestedExecutionLevel level="asInvoker"' in installer.read_bytes()


def test_the_windows_command_starts_the_python_beside_it(tmp_path):
    (command := tmp_path / "facetop.exe").write_bytes(windows.launcher())
    assert zipfile.is_zipfile(command) and b"#!<launcher_dir>\\runtime\\python.exe" in command.read_bytes()
    assert python(command, "--version").out.startswith("facetop ")


def test_the_archive_unpacks_to_one_folder_that_anybody_can_run(toy, tmp_path):
    listing = run("tar", "--list", "--verbose", "--file", build.build("linux", tmp_path)).splitlines()
    assert all(" 0/0 " in line and " facetop/" in line for line in listing)
    assert any(line.startswith("-rwxr-xr-x") and line.endswith(" facetop/facetop") for line in listing)


def test_a_download_that_is_too_large_leaves_the_last_one_in_place(toy, tmp_path, monkeypatch):
    last = (download := build.build("linux", tmp_path)).read_bytes()
    monkeypatch.setattr(runtime, "LIMIT_BYTES", 1000)
    with pytest.raises(BuildError, match="has grown"):
        build.build("linux", tmp_path)
    assert (list(tmp_path.iterdir()), download.read_bytes()) == ([download], last)


def test_a_missing_program_is_named_with_its_package(tmp_path):
    ran = python("-m", "facetop.lab", "package", "windows", "--out", tmp_path, env={"PATH": ""})
    assert (ran.status, ran.err) == (1, "makensis is missing. Run: sudo apt install nsis\n")
