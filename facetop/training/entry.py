"""One file of the user's training data, and how to get at its bytes."""

import shutil
import tempfile
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path

from facetop.errors import FacetopError
from facetop.files import damaged_error

TRAIN, TEST = "train", "test"
# What people call the two sides of a split, as `labels.folded` gives it.
SPLITS = dict.fromkeys(("train", "training", "entrainement", "apprentissage"), TRAIN) | dict.fromkeys(
    ("test", "tests", "testing", "val", "valid", "validation"), TEST
)


@dataclass(frozen=True)
class Entry:
    """One photo, video or recording to read, with its label and its person."""

    path: Path  # in a zip: the zip's path, then the member's
    label: str = ""
    person: str = ""  # empty when nobody is named
    tags: dict[str, str] = field(default_factory=dict)  # a list's other columns, such as glasses or skin
    split: str = ""  # TRAIN or TEST, if the user has made a split
    member: tuple[zipfile.ZipFile, zipfile.ZipInfo] | None = field(default=None, compare=False)

    @contextmanager
    def as_file(self) -> Iterator[Path]:
        """A context that gives a file to read. A zip's member is unpacked for that long, in private."""
        if self.member is None:
            yield self.path
            return
        archive, info = self.member
        with tempfile.TemporaryDirectory() as folder:
            copy = Path(folder) / "member"
            try:
                with archive.open(info) as packed, copy.open("wb") as unpacked:
                    shutil.copyfileobj(packed, unpacked)
            except (zipfile.BadZipFile, zlib.error, EOFError) as error:
                raise damaged_error(self.path) from error
            try:
                yield copy
            except FacetopError as error:
                raise FacetopError(str(error).replace(str(copy), str(self.path))) from error
