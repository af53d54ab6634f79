"""The Linux download's program and spare libraries."""

import json
import shutil
import subprocess
import sysconfig
from pathlib import Path

from facetop.checks import fallback_libraries
from facetop.lab.downloads.shell import ROOT
from tests.kit import python

# Pillow's copies have names of their own, so no system has them. The second needs the first.
LIBRARIES = Path(sysconfig.get_path("platlib"), "pillow.libs")
XAU, XCB = (next(LIBRARIES.glob(f"{name}-*")).name for name in ("libXau", "libxcb"))


def program(path, script):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(f"#!/bin/sh\n{script}\n")
    path.chmod(0o755)
    return path


def test_a_spare_is_loaded_only_where_the_system_has_none(tmp_path):
    for name, source in ((XAU, XAU), (XCB, XCB), ("libz.so.1", XAU)):
        shutil.copy(LIBRARIES / source, tmp_path / name)
    needs = {fallback_libraries.QT: ["libz.so.1", XCB], XCB: [XAU], XAU: [], "libz.so.1": []}
    (tmp_path / fallback_libraries.NEEDS).write_text(json.dumps(needs))
    script = f"""
from pathlib import Path
from facetop.checks import fallback_libraries
print(fallback_libraries.present(), fallback_libraries.loads("{XCB}"))
fallback_libraries.FOLDER = Path("{tmp_path}")
fallback_libraries.provide(fallback_libraries.QT)
print(fallback_libraries.loads("{XCB}"), Path("/proc/self/maps").read_text())
"""
    before, after = python("-c", script).out.split("\n", 1)
    assert (before, after.split()[0]) == ("False False", "True")
    assert f"{tmp_path}/{XAU}" in after and f"{tmp_path}/libz" not in after


def test_the_two_keyboard_libraries_are_never_mixed(tmp_path, monkeypatch):
    keys, keys_x11, loaded = "libxkbcommon.so.0", "libxkbcommon-x11.so.0", []
    needs = {fallback_libraries.X11: [keys, keys_x11], keys_x11: [keys], keys: []}
    (tmp_path / fallback_libraries.NEEDS).write_text(json.dumps(needs))
    monkeypatch.setattr(fallback_libraries, "FOLDER", tmp_path)
    monkeypatch.setattr(
        fallback_libraries, "loads", lambda name: name != keys_x11 and not loaded.append(name)
    )
    monkeypatch.setattr(fallback_libraries.os, "environ", {})
    fallback_libraries.provide(fallback_libraries.X11)
    assert loaded[:2] == [str(tmp_path / keys), str(tmp_path / keys_x11)]
    assert fallback_libraries.os.environ["XLOCALEDIR"] == "/usr/share/X11/locale"


def test_the_program_finds_its_python_through_a_link(tmp_path):
    folder = tmp_path / "Zoé's $games"
    program(folder / "runtime" / "python", 'printf "%s\\n" "$@"')
    program(folder / "facetop", (ROOT / "facetop/lab/downloads/facetop.sh").read_text())
    (link := tmp_path / "link").symlink_to(folder / "facetop")
    printed = subprocess.check_output([link, "judge", "a b*.jpg"], text=True)
    assert printed.splitlines() == ["-m", "facetop", "judge", "a b*.jpg"]
