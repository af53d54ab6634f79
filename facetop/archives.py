"""Reading zip archives within limits."""

import io
import zipfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from facetop.errors import FacetopError
from facetop.files import check_file, damaged
from facetop.i18n import tr


@contextmanager
def unzipped(
    source: bytes | Path, name: object, max_megabytes: int, max_members: int
) -> Iterator[dict[str, bytes]]:
    """Yield a zip's members. Whatever goes wrong in the block is reported as damage to the file."""
    too_large = FacetopError(
        tr(
            "{path} is too large: the limit is {limit} MB and {count} items. Use a smaller file.",
            path=name,
            limit=max_megabytes,
            count=max_members,
        )
    )
    if isinstance(source, Path):
        check_file(source)
        if source.stat().st_size > max_megabytes * 2**20:
            raise too_large
    try:
        data = source.read_bytes() if isinstance(source, Path) else source
        # zipfile lists every member before we could count them, so count their headers first.
        if data.count(b"PK\x01\x02") > max_members + 16:
            raise too_large
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            members = archive.infolist()
            if len(members) > max_members or sum(one.file_size for one in members) > max_megabytes * 2**20:
                raise too_large
            yield {member.filename: _read_member(archive, member) for member in members}
    except FacetopError:
        raise
    except Exception as error:  # zipfile, zlib, json and numpy each fail in their own ways
        raise damaged(name) from error


def _read_member(archive: zipfile.ZipFile, member: zipfile.ZipInfo) -> bytes:
    """Never unpacks more than the member claims to hold."""
    if member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
        raise zipfile.BadZipFile(member.filename)
    with archive.open(member) as file:
        return file.read(member.file_size)
