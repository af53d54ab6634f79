"""The lock file keeps up with pyproject.toml."""

import re
import tomllib
from pathlib import Path

from packaging.requirements import Requirement
from packaging.version import Version

from facetop import __version__

ROOT = Path(__file__).parents[1]
PYPROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))
PROJECT = PYPROJECT["project"]
LOCK = (ROOT / "requirements.lock").read_text(encoding="utf-8")
PINS = re.findall(r"^([\w.-]+)==(\S+)(.*)$", LOCK, re.MULTILINE)
SYSTEMS = [
    {"sys_platform": platform, "platform_machine": machine}
    for platform, machine in (
        ("linux", "x86_64"),
        ("win32", "AMD64"),
        ("darwin", "arm64"),
        ("darwin", "x86_64"),
    )
]


def locked_for(system):
    """The version of each package that the lock installs on a system."""
    pins = (Requirement(f"{name}=={version}{marker}".rstrip(" \\")) for name, version, marker in PINS)
    return {pin.name: str(pin.specifier)[2:] for pin in pins if not pin.marker or pin.marker.evaluate(system)}


def test_each_dependency_is_locked_within_its_range():
    for needed in map(Requirement, PROJECT["dependencies"]):
        for system in SYSTEMS:
            if not needed.marker or needed.marker.evaluate(system):
                assert locked_for(system)[needed.name] in needed.specifier, needed


def test_intel_macs_keep_the_last_opencv_that_reads_videos_there():
    versions = [locked_for(system)["opencv-contrib-python"] for system in SYSTEMS]
    assert [Version(version) < Version("4.13") for version in versions] == [False, False, False, True]


def test_the_lock_installs_one_opencv_and_no_jax_from_any_index():
    installed = {name for name, _, marker in PINS if "'never'" not in marker}
    assert [name for name in installed if "opencv" in name or "jax" in name] == ["opencv-contrib-python"]
    assert "://" not in LOCK


def test_uv_installs_the_developers_tools_and_the_lock_leaves_them_out():
    tools = {Requirement(tool).name for tool in PYPROJECT["dependency-groups"]["dev"]}
    assert "pytest" in tools and "default-groups" not in PYPROJECT["tool"]["uv"]
    # matplotlib, which MediaPipe declares, needs packaging too.
    assert tools & {name for name, _, _ in PINS} == {"packaging"}


def test_there_is_one_version():
    assert PROJECT["version"] == __version__


def test_macos_gets_one_release_of_pyobjc():
    assert len({version for name, version, _ in PINS if name.startswith("pyobjc")}) == 1
