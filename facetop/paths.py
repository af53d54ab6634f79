"""Where shipped files and the user's files live."""

import os
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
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
    try:
        folder.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise FacetopError(
            tr(
                "Cannot use the data folder {path}: {reason}. Set FACETOP_HOME to a folder you can write to.",
                path=folder,
                reason=error.strerror,
            )
        ) from error
    return folder


@contextmanager
def replacing(path: Path) -> Iterator[Path]:
    """Yield a scratch file that takes the place of `path` only once it is written whole."""
    try:
        with tempfile.TemporaryDirectory(dir=path.parent, prefix=".facetop-") as folder:
            scratch = Path(folder) / path.name
            yield scratch
            with scratch.open("rb+") as written:
                os.fsync(written.fileno())
            scratch.replace(path)
    except OSError as error:
        raise FacetopError(
            tr(
                "Cannot write {path}: {reason}. Choose another place, or free some room.",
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
