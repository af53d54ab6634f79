"""The Windows download: an installer for one user, made with NSIS."""

import io
import shutil
import zipfile
from importlib import metadata, resources
from pathlib import Path

from PIL import Image, ImageOps

from facetop import __version__, paths
from facetop.deck import frames
from facetop.lab.downloads import binaries, conda, licences, runtime, wheels
from facetop.lab.downloads.licences import Part
from facetop.lab.downloads.shell import program, remove, run

NAME = f"facetop-{__version__}-windows-setup.exe"
SCRIPT = Path(__file__).with_name("installer.nsi")
# What Windows 10 has. The N editions get Media Foundation (mf*) with the Media Feature Pack.
_SYSTEM = """
    advapi32 authz avicap32 bcrypt comdlg32 crypt32 d3d11 d3d12 d3d9 dbghelp dnsapi dwmapi dwrite dxgi gdi32
    imm32 iphlpapi kernel32 mf mfplat mfreadwrite mpr msvcrt netapi32 ntdll ole32 oleacc oleaut32 pdh
    powrprof psapi rpcrt4 secur32 setupapi shell32 shlwapi uiautomationcore urlmon user32 userenv uxtheme
    version winhttp winmm ws2_32 wsock32 wtsapi32
"""
# Windows keeps one library of a name in a process, so one copy serves all: the newest, beside Python.
_OLDER_RUNTIMES = [f"{folder}/*140*.dll" for folder in ("PySide6", "shiboken6")]
_COM = ("_win32sysloader.pyd", "win32api.pyd", "win32event.pyd")


def tools() -> None:
    """Raise BuildError if a program that the Windows build needs is missing."""
    program("makensis", "nsis")


def stage(folder: Path) -> None:
    """Assemble the Windows program in `folder`: Python, wheels, libraries, launcher and licences."""
    packages = conda.packages("win-64")
    libraries = runtime.Libraries(packages, "Library/bin/*.dll")
    python, home = packages["python"], folder / "runtime"
    for name in ("DLLs", "Lib"):
        shutil.copytree(python.folder / name, home / name)
    for file in (*python.folder.glob("python*.exe"), *python.folder.glob("python*.dll")):
        shutil.copy(file, home)
    runtime.trim_python(home / "Lib", home / "DLLs")
    runtime.isolate(home / f"python{conda.PYTHON.replace('.', '')}._pth", "DLLs", "Lib", r"Lib\site-packages")

    wheels.install("windows", site := home / "Lib" / "site-packages")
    unused = [file.name for file in binaries.under(site / "win32") if file.name not in _COM]
    remove(site, *_OLDER_RUNTIMES, *(f"win32/{name}" for name in unused))
    libraries.take(binaries.reach(binaries.under(home), libraries.find).values(), home)
    runtime.check_libraries(folder, (f"{name}.dll" for name in _SYSTEM.split()))
    runtime.compile_sources(folder)

    (folder / "facetop.exe").write_bytes(launcher())
    with Image.open(paths.CARD_IMAGES / "icon.png") as icon:
        icon.save(folder / "facetop.ico")
    inside = [*licences.of_wheels(site), *licences.inside_wheels(binaries.under(site))]
    licences.write([python.part, *libraries.parts, *inside, *_makers()], folder)


def launcher() -> bytes:
    """The bytes of facetop.exe, as pip would make it: distlib's stub, its Python's path, and a zip."""
    with zipfile.ZipFile(script := io.BytesIO(), "w") as archive:
        archive.writestr(zipfile.ZipInfo("__main__.py"), "import facetop.__main__\n")
    stub = resources.files("distlib").joinpath("t64.exe").read_bytes()
    return stub + b"#!<launcher_dir>\\runtime\\python.exe\r\n" + script.getvalue()


def _makers() -> list[Part]:
    """The code of others in facetop.exe and in the installer."""
    distlib = metadata.distribution("distlib")
    texts = [Path(str(file.locate())) for file in distlib.files or () if file.name.startswith("LICENSE")]
    nsis = "Zlib AND CPL-1.0 WITH LZMA-exception", "https://nsis.sourceforge.io/"
    return [
        Part("distlib", distlib.version, "PSF-2.0", "https://github.com/pypa/distlib", texts),
        Part(
            "NSIS",
            run("makensis", "-VERSION").strip(),
            *nsis,
            list(Path("/usr/share/doc").glob("nsis/copy*")),
        ),
    ]


def _picture(file: Path) -> Path:
    """Two cards beside the installer's first and last page, at twice the size that NSIS asks for."""
    picture = Image.new("RGBA", (328, 628), frames.FRAME_COLOURS["purple"])
    for card, tilt, corner in (("tongue", 7, (8, 4)), ("puff", -6, (76, 308))):
        with Image.open(next(paths.CARD_IMAGES.glob(f"white/{card}.*"))) as face:
            small = ImageOps.contain(face.convert("RGBA"), (220, 290))
        picture.alpha_composite(small.rotate(tilt, Image.Resampling.BICUBIC, expand=True), corner)
    picture.convert("RGB").save(file)
    return file


def pack(folder: Path, download: Path) -> None:
    """Build the installer `download` from the staged folder, with NSIS."""
    size_kb = sum(file.stat().st_size for file in folder.rglob("*") if file.is_file()) // 1024
    values = {"FOLDER": folder, "OUT": download, "VERSION": __version__, "SIZE_KB": size_kb}
    values["PICTURE"] = _picture(folder.with_name("cards.bmp"))
    run("makensis", "-WX", "-INPUTCHARSET", "UTF8", *(f"-D{k}={v}" for k, v in values.items()), SCRIPT)
