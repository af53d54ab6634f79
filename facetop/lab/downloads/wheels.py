"""facetop's wheel and the locked ones, installed for another system, less what facetop never loads."""

import os
import re
import tempfile
from pathlib import Path

from facetop.lab.downloads import binaries
from facetop.lab.downloads.conda import PYTHON
from facetop.lab.downloads.shell import ROOT, remove, run

# The wheels that a download takes in place of the locked ones. swaps.in says why.
SWAPS = Path(__file__).with_name("swaps.lock")
SWAPPED = {"linux": {"opencv-contrib-python"}, "windows": {"pyside6-essentials", "shiboken6"}}
# MediaPipe draws with matplotlib, which needs the others. vision/mesh.py keeps it from importing them.
NEVER_LOADED = {
    *("matplotlib", "contourpy", "cycler", "fonttools", "kiwisolver", "packaging", "pyparsing"),
    *("python-dateutil", "tzdata"),
}
_UV_PLATFORMS = {"linux": "x86_64-manylinux_2_34", "windows": "x86_64-pc-windows-msvc"}
_UNUSED = (
    *(
        "bin",
        "Scripts",
        "include",
        "share",
        ".lock",
        "*.whl",
        "shiboken6/include",
        "shiboken6/lib",
        "*.dist-info/direct_url.json",
        "*.dist-info/sboms",
    ),
    *(f"**/*.{suffix}" for suffix in ("a", "lib", "h", "pxd", "pxi", "pyx", "pyi", "tp", "chm", "exe")),
    *(f"{package}/**/tests" for package in ("numpy", "scipy", "sklearn", "joblib")),
    *("numpy/distutils", "numpy/f2py", "numpy/core/include", "sklearn/datasets/*/", "cv2/data/*.xml"),
    *(
        f"mediapipe/modules/{kind}_*/*.tflite"
        for kind in ("hand", "holistic", "iris", "palm", "pose", "selfie")
    ),
    # pyttsx3 needs only pywin32's COM, and sounddevice one build of PortAudio: ASIO has terms of its own.
    *("adodbapi", "isapi", "[Pp]ythonwin", "win32comext", "win32/[Dd]emos", "win32/test", "win32/scripts"),
    *("win32com/HTML", "win32com/demos", "win32com/test", "comtypes/test"),
    *(f"_sounddevice_data/*/{name}" for name in ("*asio*", "*32bit*", "*arm64*", "*.dylib", ".github")),
)
# All of these are under the LGPL. Some of Qt's other modules, and its tools, are under the GPL alone.
# QtTest is there so that the tests can run against a download.
QT_MODULES = ("QtCore", "QtDBus", "QtGui", "QtNetwork", "QtTest", "QtWidgets")
_QT_PLUGINS = {
    "imageformats": "qjpeg qwebp",
    "platforminputcontexts": "composeplatforminputcontextplugin ibusplatforminputcontextplugin",
    "platforms": "qoffscreen qwayland qwindows qxcb",
    "platformthemes": "qxdgdesktopportal",
    "styles": "qmodernwindowsstyle",
    "wayland-decoration-client": "bradient",
    "wayland-shell-integration": "xdg-shell",
}


def pins(lock: Path) -> list[tuple[str, str]]:
    """Parse a requirements lock file into (package name, full text of its entry) pairs."""
    entries = re.finditer(r"^([\w.-]+)==(?:.*\\\n)*.*\n", lock.read_text(encoding="utf-8"), re.MULTILINE)
    return [(entry[1], entry[0]) for entry in entries]


def requirements(system: str, whole: bool = False) -> str:
    """The text of the pinned pip requirements for that system's release package.

    `whole` keeps the packages that facetop never loads.
    """
    left_out = SWAPPED[system] | (set() if whole else NEVER_LOADED)
    kept = [entry for name, entry in pins(ROOT / "requirements.lock") if name not in left_out]
    return "".join(kept + [entry for _, entry in pins(SWAPS)])


def uv() -> str:
    """The uv program: the one that runs this command, or else the one on the PATH."""
    return os.environ.get("UV", "uv")


def install_command(system: str, folder: Path) -> list[str | Path]:
    """The start of a uv command that installs wheels for `system` in `folder`.

    Run it outside the project, whose overrides would apply.
    """
    return [
        *(uv(), "pip", "install", "--target", folder, "--link-mode", "copy", "--only-binary", ":all:"),
        *("--python-platform", _UV_PLATFORMS[system], "--python-version", PYTHON),
    ]


def install(system: str, site: Path) -> None:
    """Install facetop and its locked wheels for `system` in `site`, and delete what is never used."""
    with tempfile.TemporaryDirectory() as scratch:
        Path(scratch, "wanted.txt").write_text(requirements(system), encoding="utf-8")
        run(uv(), "build", "--wheel", "--out-dir", scratch, ROOT)
        command = [*install_command(system, site), "--no-deps"]
        run(*command, "--require-hashes", "--requirement", "wanted.txt", cwd=scratch)
        run(*command, *Path(scratch).glob("*.whl"), cwd=scratch)
    remove(site, *_UNUSED)
    _trim_qt(site / "PySide6", [folder.name for folder in (site / "facetop" / "locale").iterdir()])


def _trim_qt(qt: Path, languages: list[str]) -> None:
    def wanted(file: Path) -> bool:
        if file.parent.parent.name == "plugins":
            return file.stem.removeprefix("lib") in _QT_PLUGINS.get(file.parent.name, "").split()
        if file.suffix == ".qm":
            return file.stem.removeprefix("qtbase_") in languages
        if file.suffix == ".py":
            return file.relative_to(qt).parts[0] in (file.name, "support")
        return file.parent == qt and file.name.partition(".")[0] in QT_MODULES

    files = [file for file in qt.rglob("*") if file.is_file()]
    kept = list(filter(wanted, files))
    libraries = {binaries.key(file): file for file in files}
    loaded = binaries.reach(filter(binaries.is_binary, kept), libraries.get)
    for file in set(files) - {*kept, *loaded.values()}:
        file.unlink()
    for folder in sorted(qt.rglob("*"), reverse=True):
        if folder.is_dir() and not any(folder.iterdir()):
            folder.rmdir()
