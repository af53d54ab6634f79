"""What both downloads hold: a Python that minds nothing outside its folder, with facetop in it."""

import shutil
from collections.abc import Iterable, Mapping
from pathlib import Path

from facetop.lab.downloads import binaries, conda
from facetop.lab.downloads.licences import Part
from facetop.lab.downloads.shell import BuildError, remove, run

LIMIT_BYTES = 200_000_000
# Among them are the modules that load readline, which is under the GPL.
_UNUSED_MODULES = (
    *("_crypt.*", "_curses*", "_ctypes_test*", "_msi.*", "_test*", "_tkinter.*", "_xx*", "nis.*"),
    *("readline.*", "xxlimited*", "*.ico"),
)
_UNUSED_LIBRARY = (
    *("config-*", "curses", "distutils", "ensurepip", "idlelib", "lib2to3", "msilib", "pydoc_data"),
    *("site-packages", "test", "tkinter", "turtle*", "venv", "**/__pycache__"),
)


def trim_python(library: Path, modules: Path) -> None:
    """Delete what facetop never uses from Python's standard library and its extension modules."""
    remove(library, *_UNUSED_LIBRARY)
    remove(modules, *_UNUSED_MODULES)


def isolate(path_file: Path, *folders: str) -> None:
    """Write a ._pth file, so that Python imports only from these folders.

    It then reads no PYTHONPATH, user's packages, registry or current folder.
    """
    path_file.write_text("\n".join([*folders, "import site", ""]), encoding="utf-8")


class Libraries:
    """A copier of C libraries from conda packages into a build, which records the licences that apply."""

    def __init__(self, packages: Mapping[str, conda.Package], pattern: str) -> None:
        self._owners = {
            file: package for package in packages.values() for file in package.folder.glob(pattern)
        }
        self._files = {binaries.key(file): file for file in self._owners}
        self._taken: dict[str, Part] = {}

    def take(self, files: Iterable[Path | None], folder: Path) -> None:
        """Copy these libraries into `folder`, and note their packages for the licences."""
        folder.mkdir(parents=True, exist_ok=True)
        for file in filter(None, files):
            shutil.copy(file, folder / file.name)
            part = self._owners[file].part
            self._taken[part.name] = part

    def find(self, name: str) -> Path | None:
        """The file of the library with this name, if a package has it."""
        return self._files.get(name)

    @property
    def parts(self) -> list[Part]:
        """The licence details of the packages from which libraries were copied."""
        return list(self._taken.values())


def compile_sources(folder: Path) -> None:
    """Byte-compile a folder, so that the first start is as quick as the next, even if it is read-only.

    The files are not tied to the sources' dates, which unpacking may change.
    """
    python = conda.packages("linux-64")["python"].folder / "bin" / f"python{conda.PYTHON}"
    options = ("-q", "-j", "0", "--invalidation-mode", "unchecked-hash", "-s", folder)
    run(python, "-B", "-I", "-m", "compileall", *options, folder)


def check_libraries(folder: Path, of_the_system: Iterable[str]) -> None:
    """Raise BuildError if a binary in `folder` needs a library that is neither there nor in the system."""
    files = binaries.under(folder)
    there = {*map(binaries.key, files), *of_the_system}
    lacking = {
        f"{file.name} needs {name}"
        for file in files
        for name in binaries.needs(file)
        if name not in there and not name.startswith("api-ms-win-")
    }
    if lacking:
        raise BuildError(f"{'; '.join(sorted(lacking))}. Add its package to conda.py, or leave the file out.")


def check_size(download: Path) -> None:
    """Raise BuildError if the release package `download` is larger than LIMIT_BYTES."""
    if (size := download.stat().st_size) > LIMIT_BYTES:
        raise BuildError(f"The download has grown to {size / 1e6:.0f} MB. Leave more out in wheels.py.")
