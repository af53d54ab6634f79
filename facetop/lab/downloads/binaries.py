"""Which shared libraries a program or library loads."""

from collections.abc import Callable, Iterable
from functools import cache
from pathlib import Path

import pefile
from elftools.elf.dynamic import DynamicSegment
from elftools.elf.elffile import ELFFile

_ELF, _PE = b"\x7fELF", b"MZ"


def is_binary(path: Path) -> bool:
    """Whether the file is an ELF or Windows program or library."""
    if not path.is_file():
        return False
    with path.open("rb") as file:
        return file.read(4).startswith((_ELF, _PE))


def under(folder: Path) -> list[Path]:
    """Every program and library in a folder and its subfolders."""
    return sorted(filter(is_binary, folder.rglob("*")))


def key(path: Path) -> str:
    """A library file's name as a dependency is matched: unchanged, or in lower case for a Windows library."""
    return path.name.lower() if path.suffix.lower() in (".dll", ".pyd") else path.name


@cache
def needs(binary: Path) -> tuple[str, ...]:
    """The names of the libraries that a binary links to."""
    with binary.open("rb") as file:
        if file.read(4) == _ELF:
            segments = [one for one in ELFFile(file).iter_segments() if isinstance(one, DynamicSegment)]
            return tuple(vars(tag)["needed"] for one in segments for tag in one.iter_tags("DT_NEEDED"))
    with pefile.PE(binary, fast_load=True) as image:
        imports = pefile.DIRECTORY_ENTRY["IMAGE_DIRECTORY_ENTRY_IMPORT"]
        image.parse_data_directories([imports], import_dllnames_only=True)
        return tuple(entry.dll.decode().lower() for entry in getattr(image, "DIRECTORY_ENTRY_IMPORT", ()))


def reach(start: Iterable[Path], find: Callable[[str], Path | None]) -> dict[str, Path | None]:
    """The transitive library dependencies of the binaries `start`: each name, with its file from `find`."""
    reached: dict[str, Path | None] = {}
    waiting = list(start)
    while waiting:
        for name in needs(waiting.pop()):
            if name not in reached:
                reached[name] = file = find(name)
                waiting += [file] if file else []
    return reached
