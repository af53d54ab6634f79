"""Reading zip archives within limits, which are checked before anything is unpacked."""

import io
import zipfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO, Any, NamedTuple

from facetop.errors import FacetopError
from facetop.files import check_file, damaged_error
from facetop.i18n import tr

MB = 2**20
# Room for one entry of an archive's directory: 46 bytes, the member's name, and what other tools add.
_ENTRY_BYTES = 256


class Limit(NamedTuple):
    """Size limits for a zip archive: its bytes, packed and unpacked, and its number of members."""

    size_bytes: int
    members: int

    def refusal(self, name: object) -> FacetopError:
        """The error to raise when the archive that messages call `name` is over this limit."""
        megabytes = f"{self.size_bytes / MB:g}"
        return FacetopError(
            tr(
                "{path} is too large: the limit is {limit} MB and {count} items. Use a smaller file.",
                path=name,
                limit=megabytes,
                count=self.members,
            )
        )


class _DirectoryReader:
    """A file that refuses a read longer than `most_bytes`.

    zipfile lists all of an archive's members before they can be counted, from one read of its directory.
    """

    def __init__(self, file: IO[bytes], most_bytes: int, refusal: FacetopError) -> None:
        self._file, self._refusal = file, refusal
        self.most_bytes = most_bytes

    def read(self, size: int = -1) -> bytes:
        if size > self.most_bytes:
            raise self._refusal
        return self._file.read(size)

    def __getattr__(self, name: str) -> Any:
        return getattr(self._file, name)


@contextmanager
def open_archive(source: bytes | Path, name: object, limit: Limit) -> Iterator[zipfile.ZipFile]:
    """Open a zip archive within the size `limit`, as a context manager.

    An error inside the block is reported as a damaged file.

    Args:
        source: The archive's bytes, or its file.
        name: What messages call it.
        limit: Its greatest size and number of members.

    Raises:
        FacetopError: The archive is missing, too large or damaged.
    """
    if isinstance(source, Path):
        check_file(source)
    try:
        with source.open("rb") if isinstance(source, Path) else io.BytesIO(source) as file:
            if file.seek(0, io.SEEK_END) > limit.size_bytes:
                raise limit.refusal(name)
            reader = _DirectoryReader(file, limit.members * _ENTRY_BYTES, limit.refusal(name))
            with zipfile.ZipFile(reader) as archive:
                reader.most_bytes = limit.size_bytes
                members = archive.infolist()
                if len(members) > limit.members or sum(one.file_size for one in members) > limit.size_bytes:
                    raise limit.refusal(name)
                yield archive
    except FacetopError:
        raise
    except Exception as error:  # zipfile, zlib, json and numpy each fail in their own ways
        raise damaged_error(name) from error


def read_member(archive: zipfile.ZipFile, name: str) -> bytes:
    """Read one file of a zip archive, unpacking no more than its declared size."""
    member = archive.getinfo(name)
    if member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
        raise zipfile.BadZipFile(name)
    with archive.open(member) as file:
        return file.read(member.file_size)
