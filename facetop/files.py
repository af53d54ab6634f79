"""Opening the files that users bring, and saying what is wrong with them."""

import math
import re
from pathlib import Path

from natsort import natsorted, ns

from facetop.errors import FacetopError
from facetop.i18n import tr

_CLUTTER = ("thumbs.db", "desktop.ini", "__macosx", "ehthumbs.db", "@eadir", "icon\r")
# Notes, and what cameras and facetop itself write beside photos.
_NOT_PHOTOS = (".txt", ".md", ".csv", ".json", ".xml", ".xmp", ".aae", ".html", ".pdf", ".npz", ".facedeck")
# What editors and spreadsheets write: Unicode, three Western code pages and two Cyrillic ones.
_ENCODINGS = ["utf_8", "utf_16", "utf_32", "cp1252", "mac_roman", "cp850", "cp1251", "cp866"]
_NOT_TEXT = re.compile(r"[\x00-\x08\ufffd]|\A(\{\\rtf|%PDF)")


def check_file(path: Path) -> None:
    """Raise FacetopError unless `path` is a readable file that is not empty."""
    try:
        if path.is_dir():
            raise FacetopError(tr("{path} is a folder. Name the files in it.", path=path))
        if not path.exists():
            raise missing_error(path)
        if not path.is_file():
            raise FacetopError(tr("{path} is a pipe or a device. Save it as a file first.", path=path))
        with path.open("rb") as file:
            if not file.read(1):
                raise FacetopError(tr("{path} is empty. Copy or save it again.", path=path))
    except OSError as error:
        raise _unreadable(path, error) from error


def missing_error(path: Path) -> FacetopError:
    """The error for a file that does not exist."""
    return FacetopError(tr("{path} does not exist. Check its name and folder.", path=path))


def _unreadable(path: Path, error: OSError) -> FacetopError:
    return FacetopError(
        tr("Cannot read {path}: {reason}. Check its name and permissions.", path=path, reason=error.strerror)
    )


def text_readings(path: Path, max_bytes: int) -> list[str]:
    """Decode a text file of unknown encoding, and return every plausible text, the most likely first.

    A file in Unicode has one reading. Any other does not say which code page it is in, and the likeliest
    reading can be wrong: show it to the user.

    Raises:
        FacetopError: The file cannot be read, is larger than `max_bytes`, or is not text.
    """
    from charset_normalizer import from_bytes  # slow to import, and most commands read no text

    check_file(path)
    with path.open("rb") as file:
        data = file.read(max_bytes + 1)
    if len(data) > max_bytes:
        raise FacetopError(
            tr("{path} is larger than {limit} kB. Use a shorter list.", path=path, limit=max_bytes // 1024)
        )
    # No threshold: a list of names and paths looks like noise to a detector that expects prose. For the same
    # reason it may rank a code page above valid UTF-8.
    matches = from_bytes(data, cp_isolation=_ENCODINGS, threshold=math.inf, preemptive_behaviour=False)
    unicode = [match for match in matches if match.encoding.startswith("utf")]
    readings = [str(match) for match in unicode or matches]
    if not readings or _NOT_TEXT.search(readings[0]):
        raise FacetopError(
            tr("{name} is not plain text. Save it as a text or CSV file, in UTF-8.", name=path.name)
        )
    return readings


def list_folder(folder: Path) -> list[Path]:
    """List a folder's photos and subfolders, with "2" before "10", leaving out notes and system files."""
    try:
        kept = sorted(path for path in folder.iterdir() if not is_clutter(path.name, path.is_dir()))
        return natsorted(kept, alg=ns.PATH | ns.IGNORECASE)
    except OSError as error:
        raise _unreadable(folder, error) from error


def is_clutter(name: str, is_folder: bool = False) -> bool:
    """Whether a file or folder of this name is a note or the system's, and so no photo."""
    name = name.lower()
    return name.startswith(".") or name in _CLUTTER or (name.endswith(_NOT_PHOTOS) and not is_folder)


def explain_os_error(error: OSError) -> str:
    """A message for the user about an OSError that no more specific code has explained."""
    return tr(
        "Cannot use {path}: {reason}. Check that the disk has room and that you may write there.",
        path=error.filename or tr("the output"),
        reason=error.strerror or error,
    )


def damaged_error(name: object) -> FacetopError:
    """The error for a file, called `name` in the message, that is corrupt or of another kind."""
    return FacetopError(
        tr("{path} is damaged, or is another kind of file. Make it again, or use a copy.", path=name)
    )


def too_new_error(name: object, found: int, known: int) -> FacetopError:
    """The error for a file whose format version, `found`, is above the highest that we read, `known`."""
    return FacetopError(
        tr(
            "{path} has format {found}, from a newer facetop; this one reads up to {known}. Update facetop.",
            path=name,
            found=found,
            known=known,
        )
    )


def unknown_id_error(name: object, what: str) -> FacetopError:
    """The error for a file that uses a feature extractor or facial movement, `what`, unknown here.

    Such a file comes from a newer facetop.
    """
    return FacetopError(
        tr('{path} uses "{what}", from a newer facetop. Update facetop.', path=name, what=what[:40])
    )
