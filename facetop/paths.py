"""Where shipped files and the user's files live."""

import itertools
import os
import re
import secrets
import shutil
import stat
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

import platformdirs

from facetop.errors import FacetopError
from facetop.i18n import tr

_PACKAGE = Path(__file__).resolve().parent
# A wheel carries these folders inside the package; a checkout has them beside it.
_SHIPPED = _PACKAGE / "_data" if (_PACKAGE / "_data").is_dir() else _PACKAGE.parent
MODELS = _SHIPPED / "models"
CARD_IMAGES = _SHIPPED / "card_images"
# A file that is being written, until it is whole and takes its real name.
SCRATCH_PATTERN = ".facetop-*.part"


def home() -> Path:
    """The user's data folder, made if need be, and private to their account. FACETOP_HOME overrides it."""
    folder = Path(os.environ.get("FACETOP_HOME") or platformdirs.user_data_dir("facetop", appauthor=False))
    with _in_data_folder(folder):
        folder.mkdir(0o700, parents=True, exist_ok=True)
    make_private(folder)
    return folder


def subfolder(name: str) -> Path:
    """A folder in the data folder, made if need be."""
    folder = home() / name
    with _in_data_folder(folder.parent):
        folder.mkdir(0o700, exist_ok=True)
    make_private(folder)
    return folder


def make_private(path: Path) -> None:
    """Remove other accounts' permissions from a file or folder of the user's.

    A shared folder such as /tmp is left as it is.
    """
    if sys.platform == "win32":  # there, the user's own folders are private from the start
        return
    with suppress(OSError):  # a memory stick has no permissions
        found = path.stat()
        if found.st_mode & 0o077 and found.st_uid == os.getuid() and not found.st_mode & stat.S_ISVTX:
            path.chmod(stat.S_IMODE(found.st_mode) & ~0o077)


def check_home() -> None:
    """Raise FacetopError unless a small file can be written to the data folder."""
    with _in_data_folder(home()), _scratch_beside(home() / "check") as scratch:
        scratch.write_bytes(bytes(2**16))


@contextmanager
def _in_data_folder(folder: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise FacetopError(
            tr(
                "Cannot use the data folder {path}: {reason}. Set FACETOP_HOME to a folder you can write to.",
                path=folder,
                reason=error.strerror,
            )
        ) from error


@contextmanager
def _scratch_beside(path: Path) -> Iterator[Path]:
    # On Windows, tempfile takes a refusal for a clash of names, and tries the next one almost for ever.
    scratch = path.parent / SCRATCH_PATTERN.replace("*", f"{os.getpid()}-{secrets.token_hex(8)}")
    try:
        scratch.touch(exist_ok=False)
        yield scratch
    finally:
        with suppress(OSError):
            scratch.unlink()


def sweep_scratch(folder: Path) -> None:
    """Delete the temporary files that a killed facetop process left in a folder."""
    for scratch in folder.glob(SCRATCH_PATTERN):
        with suppress(OSError):
            if not _is_being_written(scratch):
                scratch.unlink()


def sweep_home() -> None:
    """Delete the temporary files that a killed facetop process left anywhere in the data folder."""
    for folder in (home(), *home().glob("*/")):
        sweep_scratch(folder)


def _is_being_written(scratch: Path) -> bool:
    import psutil  # the first screen does without it

    if not (writer := re.match(r"\.facetop-(\d{1,9})-", scratch.name)):
        return False
    try:
        # A process that began later has only been given the same number. File times may be 2 s coarse.
        return psutil.Process(int(writer[1])).create_time() <= scratch.stat().st_mtime + 2
    except psutil.Error as error:
        return not isinstance(error, psutil.NoSuchProcess)


@contextmanager
def replacing(path: Path) -> Iterator[Path]:
    """Write a file atomically: yield a temporary path, which replaces `path` when the block succeeds.

    A link is followed, and a file that was private stays so.
    """
    target = Path(os.path.realpath(path))
    try:
        if target.exists() and not target.is_file():
            raise FacetopError(tr("{path} is a folder or a device. Give a file's name.", path=path))
        sweep_scratch(target.parent)
        with _scratch_beside(target) as scratch:
            yield scratch
            with scratch.open("rb+") as written:
                os.fsync(written.fileno())
            if os.name == "posix":
                with suppress(OSError):  # no old file, or a memory stick that has no permissions
                    shutil.copymode(target, scratch)
            scratch.replace(target)
    except OSError as error:
        # Windows refuses to replace a file that another program has open.
        raise FacetopError(
            tr(
                "Cannot write {path}: {reason}. Close it elsewhere, free some room, or choose another place.",
                path=path,
                reason=error.strerror or error,
            )
        ) from error


def write_bytes(path: Path, data: bytes) -> None:
    """Write a file whole, or not at all. Raises FacetopError if the system refuses."""
    with replacing(path) as scratch:
        scratch.write_bytes(data)


def numbered(name: str) -> Iterator[str]:
    """A name, then "name-2", "name-3" and so on without end."""
    yield name
    yield from (f"{name}-{number}" for number in itertools.count(2))


def unused(path: Path) -> Path:
    """A path at which no file exists: `path` itself, or else the first free one of its `numbered` names."""
    return next(free for free in map(path.with_stem, numbered(path.stem)) if not free.exists())
