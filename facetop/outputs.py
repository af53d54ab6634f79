"""Saving a result: no other program's file is lost, the new one opens, and the user is told what it holds."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

from facetop.errors import FacetopError
from facetop.files import missing_error
from facetop.i18n import tr


def check_output(path: Path, is_ours: Callable[[Path], object], force: bool = False) -> bool:
    """Check an output path before any work: raise FacetopError rather than overwrite an unrelated file.

    Args:
        path: Where the result is to go.
        is_ours: Reads the file that is there. It returns a false value, or raises FacetopError, unless
            facetop wrote that file.
        force: Whether the user has asked for any file to be replaced.

    Returns:
        Whether a file is there, and will be replaced.
    """
    if not path.parent.is_dir():
        raise missing_error(path.parent)
    if not path.is_file() or not path.stat().st_size:
        return False
    try:
        if force or is_ours(path):
            return True
        reason = tr("{path} is another kind of file, or facetop did not write it.", path=path)
    except FacetopError as error:
        reason = str(error)
    raise FacetopError(reason + " " + tr("It is kept as it is. Choose another name, or add --force."))


@contextmanager
def verifying() -> Iterator[None]:
    """A context in which new data is read back before it is saved.

    A FacetopError inside it is raised again, saying that nothing was saved.
    """
    try:
        yield
    except FacetopError as error:
        raise FacetopError(
            tr("Nothing was saved, since it would not open again: {reason}", reason=error)
        ) from error


def saved_message(path: Path, holds: str) -> str:
    """The message that says where a file was saved. `holds` is a sentence on its personal data, if any."""
    return "\n".join(filter(None, (tr("Saved {path}", path=path), holds)))
