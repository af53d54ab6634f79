"""Python, and the C libraries that no wheel brings, from conda-forge."""

import asyncio
import json
import shutil
import tempfile
from dataclasses import dataclass
from pathlib import Path

import platformdirs
import rattler
from rattler.package_streaming import download_and_extract

from facetop.lab.downloads.licences import Part
from facetop.lab.downloads.shell import BuildError

PYTHON = "3.11"
LOCK = Path(__file__).with_name("conda.lock")
_CHANNEL = "conda-forge"
_FOR_PYTHON = "python bzip2 libexpat libffi liblzma libsqlite libzlib openssl"
WANTED = {
    "win-64": f"{_FOR_PYTHON} vc14_runtime vcomp14",
    "linux-64": f"""{_FOR_PYTHON} libuuid portaudio font-ttf-dejavu-sans-mono
        dbus fontconfig keyutils krb5 libbrotlicommon libbrotlidec libegl libfreetype6 libgl libglib libglvnd
        libglx libiconv libpng libxcb libxkbcommon pcre2 xcb-util xcb-util-cursor xcb-util-image
        xcb-util-keysyms xcb-util-renderutil xcb-util-wm xorg-libx11 xorg-libxau xorg-libxdmcp xorg-libxext
        zstd""",
}
_OLDEST_SYSTEM = {
    "win-64": {"__win": "10"},
    "linux-64": {"__glibc": "2.28", "__linux": "5", "__unix": "0"},
}


@dataclass(frozen=True)
class Package:
    """An unpacked conda package: its folder, and its licence details."""

    folder: Path
    part: Part


def packages(platform: str) -> dict[str, Package]:
    """The conda packages that conda.lock pins for `platform`, by name, unpacked in a cache.

    Do not change their files.
    """
    rows = [line.split() for line in LOCK.read_text(encoding="utf-8").splitlines()]
    found = [_described(_unpacked(file, sha256)) for system, file, sha256 in rows if system == platform]
    return {package.part.name: package for package in found}


def _unpacked(file: str, sha256: str) -> Path:
    cache = platformdirs.user_cache_path("facetop-downloads", ensure_exists=True)
    if not (folder := cache / sha256).is_dir():
        scratch = Path(tempfile.mkdtemp(dir=cache))
        try:
            url = f"{rattler.Channel(_CHANNEL).base_url}{file}"
            found, _ = asyncio.run(download_and_extract(rattler.Client(), url, scratch))
            if found.hex() != sha256:
                raise ValueError("its hash is not the one in conda.lock")
            scratch.rename(folder)
        except Exception as error:  # rattler's errors have no common base
            shutil.rmtree(scratch, ignore_errors=True)
            raise BuildError(f"Cannot get {file}: {error}. Check the network, and try again.") from error
    return folder


def _described(folder: Path) -> Package:
    index, about = (
        json.loads((folder / "info" / name).read_bytes()) for name in ("index.json", "about.json")
    )
    texts = [*folder.glob("info/licenses/**/*"), *folder.glob("info/LICENSE*")]
    texts = sorted(filter(Path.is_file, texts))
    home = about.get("home") or f"https://github.com/conda-forge/{index['name']}-feedstock"
    return Package(folder, Part(index["name"], index["version"], index["license"], home, texts))


async def _solved(platform: str) -> list[str]:
    wanted = WANTED[platform].split()
    system = [
        rattler.GenericVirtualPackage(
            rattler.PackageName(name), rattler.Version(version), rattler.BuildString("0")
        )
        for name, version in _OLDEST_SYSTEM[platform].items()
    ]
    records = await rattler.solve(
        [_CHANNEL],
        [f"python={PYTHON}", *wanted],
        platforms=[rattler.Subdir(platform), rattler.Subdir("noarch")],
        virtual_packages=system,
    )
    return sorted(
        f"{platform} {record.subdir}/{record.file_name} {record.sha256.hex()}\n"
        for record in records
        if record.name.normalized in wanted and record.sha256
    )


def write_lock() -> None:
    """Solve each platform's packages anew, and write the newest versions to conda.lock."""
    LOCK.write_text("".join(row for name in WANTED for row in asyncio.run(_solved(name))), encoding="utf-8")
