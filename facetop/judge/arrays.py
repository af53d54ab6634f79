"""Stored arrays: a zip of .npy files with a kind and a version. Never a pickle."""

import io
import math
import zipfile
from collections.abc import Mapping
from pathlib import Path

import numpy as np

from facetop import paths
from facetop.archives import MB, Limit, open_archive, read_member
from facetop.files import damaged_error, too_new_error
from facetop.i18n import tr
from facetop.outputs import verifying

LIMIT = Limit(128 * MB, 200)
_LARGEST = 65504  # half precision's: no feature or weight comes near it, and below it no sum overflows


def pack(kind: str, version: int, arrays: Mapping[str, np.ndarray], limit: Limit = LIMIT) -> bytes:
    """Serialise named arrays as the bytes of a file. The same arrays always give the same bytes.

    Args:
        kind: What the file holds, which `unpack` checks.
        version: The version of that kind's format.
        arrays: By name.
        limit: The size that the file must stay within.

    Raises:
        FacetopError: `unpack` would refuse the result.
    """
    out = io.BytesIO()
    with zipfile.ZipFile(out, "w") as archive:
        for name, array in {"kind": np.array(kind), "version": np.array(version), **arrays}.items():
            member = io.BytesIO()
            np.save(member, array, allow_pickle=False)
            archive.writestr(zipfile.ZipInfo(f"{name}.npy"), member.getvalue(), zipfile.ZIP_DEFLATED)
    packed = out.getvalue()
    with verifying():
        unpack(packed, kind, version, tr("The new file"), limit)
    return packed


def save(path: Path, kind: str, version: int, arrays: Mapping[str, np.ndarray]) -> None:
    """Write what `pack` makes to `path`, whole or not at all."""
    paths.write_bytes(path, pack(kind, version, arrays))


def unpack(
    source: bytes | Path, kind: str, version: int, name: object, limit: Limit = LIMIT
) -> dict[str, np.ndarray]:
    """Read the named arrays of a file that `pack` made.

    Args:
        source: The file's path, or its bytes.
        kind: The kind that it must be.
        version: The highest version that the caller reads.
        name: What messages call it.
        limit: The size that it must stay within.

    Raises:
        FacetopError: It is damaged, newer or too large.
    """
    with open_archive(source, name, limit) as archive:
        if _array(read_member(archive, "kind.npy")).item() != kind:
            raise damaged_error(name)
        if (found := int(_array(read_member(archive, "version.npy")).item())) > version:
            raise too_new_error(name, found, version)
        return {
            member.removesuffix(".npy"): _array(read_member(archive, member))
            for member in archive.namelist()
            if member not in ("kind.npy", "version.npy")
        }


def _array(data: bytes) -> np.ndarray:
    """Unlike np.load, this trusts no shape that the data does not fill."""
    file = io.BytesIO(data)
    np.lib.format.read_magic(file)
    shape, fortran, dtype = np.lib.format.read_array_header_1_0(file)
    if dtype.kind not in "fiubU":
        raise ValueError(dtype)
    flat = np.frombuffer(data, dtype, math.prod(shape), file.tell())
    if dtype.kind == "U":
        flat.tobytes().decode("utf-32-le")  # numpy would hand on signs that do not exist
    if dtype.kind == "f" and not float(abs(flat).max(initial=0)) <= _LARGEST:
        raise ValueError("out of range")
    return flat.reshape(shape, order="F" if fortran else "C")


def has_array(arrays: Mapping[str, np.ndarray], name: str, kinds: str, *shape: int | None) -> bool:
    """Whether `arrays[name]` exists, has one of numpy's dtype `kinds`, and has that shape.

    None is any length.
    """
    array = arrays.get(name)
    if array is None or array.dtype.kind not in kinds or array.ndim != len(shape):
        return False
    return all(wanted in (None, length) for wanted, length in zip(shape, array.shape, strict=True))
