"""Opening the files that users bring, and saying what is wrong with them."""

import codecs
import re
from pathlib import Path

from facetop.errors import FacetopError
from facetop.i18n import tr

_CLUTTER = ("thumbs.db", "desktop.ini", "__macosx", "ehthumbs.db", "@eadir", "icon\r")
# Notes, and what cameras and facetop itself write beside photos.
_NOT_PHOTOS = (".txt", ".md", ".csv", ".json", ".xml", ".xmp", ".aae", ".html", ".pdf", ".npz", ".facedeck")


def check_file(path: Path) -> None:
    """Raise unless `path` is a file with something in it that we may read."""
    try:
        if path.is_dir():
            raise FacetopError(tr("{path} is a folder. Name the files in it.", path=path))
        if not path.exists():
            raise missing(path)
        if not path.is_file():
            raise FacetopError(tr("{path} is a pipe or a device. Save it as a file first.", path=path))
        with path.open("rb") as file:
            if not file.read(1):
                raise FacetopError(tr("{path} is empty. Copy or save it again.", path=path))
    except OSError as error:
        raise _unreadable(path, error) from error


def missing(path: Path) -> FacetopError:
    return FacetopError(tr("{path} does not exist. Check its name and folder.", path=path))


def _unreadable(path: Path, error: OSError) -> FacetopError:
    return FacetopError(
        tr("Cannot read {path}: {reason}. Check its name and permissions.", path=path, reason=error.strerror)
    )


def read_text(path: Path, max_bytes: int) -> str:
    """A text file in whichever encoding an editor or a spreadsheet gave it."""
    check_file(path)
    with path.open("rb") as file:
        data = file.read(max_bytes + 1)
    if len(data) > max_bytes:
        raise FacetopError(
            tr("{path} is larger than {limit} kB. Use a shorter list.", path=path, limit=max_bytes // 1024)
        )
    if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        text = data.decode("utf-16", "replace")
    else:
        try:
            text = data.decode("utf-8-sig")
        except UnicodeDecodeError:
            # Older spreadsheets write their system's encoding. "é" is 0x8E on a Mac, and a rare Ž on Windows.
            text = data.decode("mac-roman" if b"\x8e" in data else "cp1252", "replace")
    if re.search(r"[\x00-\x08\ufffd]|\A(\{\\rtf|%PDF)", text):
        raise FacetopError(
            tr("{name} is not plain text. Save it as a text or CSV file, in UTF-8.", name=path.name)
        )
    return text


def listing(folder: Path) -> list[Path]:
    """A folder's photos and subfolders, with "2" before "10", less notes and file managers' clutter."""
    try:
        return sorted((path for path in folder.iterdir() if not _is_clutter(path)), key=_natural)
    except OSError as error:
        raise _unreadable(folder, error) from error


def _is_clutter(path: Path) -> bool:
    name = path.name.lower()
    return name.startswith(".") or name in _CLUTTER or (name.endswith(_NOT_PHOTOS) and not path.is_dir())


def _natural(path: Path) -> tuple[str, str]:
    return re.sub(r"\d+", lambda digits: digits[0].zfill(12), path.name.casefold()), path.name


def explain(error: OSError) -> str:
    """For a refusal by the system that no reader or writer has put into words of its own."""
    return tr(
        "Cannot use {path}: {reason}. Check that the disk has room and that you may write there.",
        path=error.filename or tr("the output"),
        reason=error.strerror or error,
    )


def damaged(name: object) -> FacetopError:
    return FacetopError(
        tr("{path} is damaged, or is another kind of file. Make it again, or use a copy.", path=name)
    )


def too_new(name: object, found: int, known: int) -> FacetopError:
    return FacetopError(
        tr(
            "{path} has format {found}, from a newer facetop; this one reads up to {known}. Update facetop.",
            path=name,
            found=found,
            known=known,
        )
    )


def unknown_to_us(name: object, what: str) -> FacetopError:
    return FacetopError(
        tr('{path} uses "{what}", from a newer facetop. Update facetop.', path=name, what=what[:40])
    )
