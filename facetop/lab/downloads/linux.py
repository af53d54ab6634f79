"""The Linux download: a folder that runs where it is unpacked."""

import json
import shutil
from pathlib import Path

from facetop import __version__
from facetop.checks import fallback_libraries
from facetop.lab.downloads import binaries, conda, licences, runtime, wheels
from facetop.lab.downloads.shell import program, run

NAME = f"facetop-{__version__}-linux-x86_64.tar.xz"
_HERE = Path(__file__).parent
_PYTHON = f"python{conda.PYTHON}"
_BARE_SYSTEM = {
    *("ld-linux-x86-64.so.2", "libc.so.6", "libdl.so.2", "libm.so.6", "libpthread.so.0", "libresolv.so.2"),
    *("libmvec.so.1", "librt.so.1", "libutil.so.1", "libgcc_s.so.1", "libstdc++.so.6", "libz.so.1"),
}
# Only the system's own can reach its speakers or its Wayland screen. Without them there are none.
_WITH_THE_HARDWARE = {"libasound.so.2", "libwayland-client.so.0", "libwayland-cursor.so.0"}


def tools() -> None:
    """Raise BuildError if a program that the Linux build needs is missing."""
    program("xz", "xz-utils")


def stage(folder: Path) -> None:
    """Assemble the Linux release in `folder`: Python, wheels, libraries, launcher and licences."""
    packages = conda.packages("linux-64")
    libraries = runtime.Libraries(packages, "lib/*.so*")
    python, lib = packages["python"], folder / "runtime" / "lib"
    shutil.copytree(python.folder / "lib" / _PYTHON, lib / _PYTHON)
    (programs := folder / "runtime" / "bin").mkdir()
    shutil.copy(python.folder / "bin" / _PYTHON, programs)
    runtime.trim_python(lib / _PYTHON, lib / _PYTHON / "lib-dynload")
    # sys.prefix is where the ._pth file is, and that is beside the name by which Python is started.
    (folder / "runtime" / "python").symlink_to(f"bin/{_PYTHON}")
    folders = (f"lib/{_PYTHON}{below}" for below in ("", "/lib-dynload", "/site-packages"))
    runtime.isolate(folder / "runtime" / "python._pth", *folders)
    libraries.take(binaries.reach(binaries.under(folder), libraries.find).values(), lib)
    # sounddevice asks for the first name, and the doctor for the second.
    libraries.take([libraries.find("libportaudio.so")], lib)
    (lib / "libportaudio.so.2").symlink_to("libportaudio.so")

    wheels.install("linux", site := lib / _PYTHON / "site-packages")
    font = packages["font-ttf-dejavu-sans-mono"]
    _add_fallback_libraries(
        site / "PySide6", libraries, folder / "runtime" / fallback_libraries.FOLDER.name, font
    )
    runtime.check_libraries(folder, _BARE_SYSTEM | _WITH_THE_HARDWARE)
    runtime.compile_sources(folder)

    shutil.copyfile(_HERE / "facetop.sh", folder / "facetop")
    (folder / "facetop").chmod(0o755)
    shutil.copyfile(_HERE / "linux.txt", folder / "README.txt")
    inside = [*licences.of_wheels(site), *licences.inside_wheels(binaries.under(site))]
    licences.write([python.part, font.part, *libraries.parts, *inside], folder)


def _add_fallback_libraries(
    qt: Path, libraries: runtime.Libraries, folder: Path, font: conda.Package
) -> None:
    """See `facetop.checks.fallback_libraries`."""

    def spare(name: str) -> Path | None:
        return None if name in _BARE_SYSTEM else libraries.find(name)

    def needed_by(*files: Path) -> list[str]:
        return sorted({name for file in files for name in binaries.needs(file) if spare(name)})

    files = [file for file in binaries.under(qt) if "wayland" not in str(file.relative_to(qt)).lower()]
    for_x11 = [file for file in files if "xcb" in file.name.lower()]
    taken = {name: file for name, file in binaries.reach(files, spare).items() if file}
    libraries.take(taken.values(), folder)
    needs = {
        fallback_libraries.X11: needed_by(*for_x11),
        fallback_libraries.QT: needed_by(*set(files) - set(for_x11)),
    }
    needs |= {name: needed_by(file) for name, file in taken.items()}
    (folder / fallback_libraries.NEEDS).write_text(json.dumps(needs, indent=1), encoding="utf-8")
    shutil.copytree(font.folder / "fonts", folder / "fonts")
    shutil.copy(_HERE / "fonts.conf", folder)


def pack(folder: Path, download: Path) -> None:
    """Compress the staged folder into the .tar.xz file `download`."""
    owners = ("--owner=0", "--group=0", "--numeric-owner", "--mode=u+rw,go+r,go-w,a+X", "--sort=name")
    squeeze = "--use-compress-program=xz --threads=0 --x86 --lzma2=preset=6,dict=32MiB"
    run("tar", "--create", squeeze, *owners, "--file", download, "--directory", folder.parent, folder.name)
