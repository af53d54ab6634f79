"""Where shipped files and the user's files live."""

import os
import secrets
import shutil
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


def home() -> Path:
    """The user's data folder, made if need be. FACETOP_HOME overrides it."""
    folder = Path(os.environ.get("FACETOP_HOME") or platformdirs.user_data_dir("facetop", appauthor=False))
    with _in_data_folder(folder):
        folder.mkdir(parents=True, exist_ok=True)
    return folder


def subfolder(name: str) -> Path:
    """A folder in the data folder, made if need be."""
    folder = home() / name
    with _in_data_folder(folder.parent):
        folder.mkdir(exist_ok=True)
    return folder


def check_home() -> None:
    """Raise unless the data folder takes a small file."""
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
    scratch = path.parent / f".facetop-{secrets.token_hex(8)}.part"
    try:
        scratch.touch(exist_ok=False)
        yield scratch
    finally:
        with suppress(OSError):
            scratch.unlink()


@contextmanager
def replacing(path: Path) -> Iterator[Path]:
    """Yield a scratch file that takes the place of `path` only once it is written whole.

    A link is followed, and a file that was private stays so.
    """
    target = Path(os.path.realpath(path))
    try:
        if target.exists() and not target.is_file():
            raise FacetopError(tr("{path} is a folder or a device. Give a file's name.", path=path))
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


def unused(path: Path) -> Path:
    """`path`, or the first of "name-2", "name-3" and so on that is free."""
    number, free = 1, path
    while free.exists():
        number += 1
        free = path.with_stem(f"{path.stem}-{number}")
    return free
