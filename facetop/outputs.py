"""Checks on the file that a command is about to write."""

from pathlib import Path

from facetop.errors import FacetopError
from facetop.files import missing
from facetop.i18n import tr

ZIP_SIGNATURE = b"PK\x03\x04"


def check_output(path: Path, signature: bytes) -> bool:
    """Before any work, refuse a result's name that would destroy a file of another kind.

    `signature` is how the result begins. Returns whether an earlier result is there.
    """
    if not path.parent.is_dir():
        raise missing(path.parent)
    if not path.is_file():
        return False
    with path.open("rb") as file:
        start = file.read(len(signature))
    if start and start != signature:
        raise FacetopError(
            tr("{path} is another kind of file, and is kept as it is. Choose another name.", path=path)
        )
    return bool(start)
