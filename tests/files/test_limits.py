"""Past a limit, a file is refused before it is unpacked: here, with 200 MB to spare."""

import io
import struct
import sys
import zipfile
import zlib

import numpy as np
import pytest
from PIL import Image

from facetop.deck.files import read_deck
from facetop.errors import FacetopError
from facetop.judge import Model, arrays
from facetop.lab import oversized
from tests.kit import python

CAPPED = """
import json, resource, sys
from pathlib import Path
import psutil
from facetop.deck.files import read_deck
from facetop.errors import FacetopError
from facetop.judge import Model
from facetop.training.listing import entries
from facetop.training.recording import Recording
from facetop.vision import read_frames, read_photo

cap = psutil.Process().memory_info().vms + 200 * 2**20
resource.setrlimit(resource.RLIMIT_AS, (cap, cap))
readers = dict(png=read_photo, facedeck=read_deck, npz=Model.load, facerec=Recording.load, csv=entries)
readers |= dict.fromkeys(("gif", "y4m"), lambda path: next(read_frames(path)))
said = {}
for path in Path(sys.argv[1]).iterdir():
    try:
        readers[path.suffix[1:]](path)
    except FacetopError as error:
        said[path.name] = "out of memory" if isinstance(error.__cause__, MemoryError) else str(error)
print(json.dumps(said))
"""


def png_claiming(side):
    file = io.BytesIO()
    Image.new("RGB", (1, 1)).save(file, "PNG")
    data = file.getvalue()
    header = b"IHDR" + struct.pack(">II", side, side) + data[24:29]
    return data[:12] + header + struct.pack(">I", zlib.crc32(header)) + data[33:]


@pytest.mark.skipif(sys.platform != "linux", reason="needs RLIMIT_AS")
def test_refusals_under_a_memory_cap(tmp_path):
    for side in (8100, 60_000):
        (tmp_path / f"{side}.png").write_bytes(png_claiming(side))
    gif = io.BytesIO()
    Image.new("P", (1, 1)).save(gif, "GIF", save_all=True, append_images=[Image.new("RGB", (1, 1), "red")])
    (tmp_path / "wide.gif").write_bytes(b"GIF89a" + struct.pack("<HH", 12_000, 12_000) + gif.getvalue()[10:])
    (tmp_path / "wide.y4m").write_bytes(b"YUV4MPEG2 W9000 H9000 F25:1 C420\nFRAME\n")
    bomb = io.BytesIO()
    with (
        zipfile.ZipFile(bomb, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive,
        archive.open("deck.json", "w") as member,
    ):
        for _ in range(300):
            member.write(bytes(2**20))
    for name in ("bomb.facedeck", "bomb.npz", "bomb.facerec"):
        (tmp_path / name).write_bytes(bomb.getvalue())
    (tmp_path / "liar.facedeck").write_bytes(
        bomb.getvalue().replace(struct.pack("<I", 300 * 2**20), struct.pack("<I", 99))
    )
    with zipfile.ZipFile(tmp_path / "many.facedeck", "w") as archive:
        for number in range(8000):
            archive.writestr(f"{number}.jpg", b"")
    for name in ("huge.facedeck", "huge.csv"):
        with (tmp_path / name).open("wb") as file:
            file.truncate(2**30)
    (tmp_path / "shape.npz").write_bytes(arrays.pack("facetop model", 1, {}))
    with zipfile.ZipFile(tmp_path / "shape.npz", "a") as archive, archive.open("a.npy", "w") as member:
        np.lib.format.write_array_header_1_0(
            member, {"descr": "<f4", "fortran_order": False, "shape": (10**5, 10**5)}
        )

    ran = python("-c", CAPPED, tmp_path)
    assert ran.err == ""
    said = ran.json
    expected = {
        **dict.fromkeys(("8100.png", "wide.gif", "wide.y4m"), "larger than 64 megapixels"),
        "60000.png": "larger than 256 megapixels",
        **dict.fromkeys(
            ("bomb.facedeck", "many.facedeck", "huge.facedeck"), "the limit is 256 MB and 7601 items"
        ),
        **dict.fromkeys(("bomb.npz", "bomb.facerec"), "the limit is 128 MB"),
        **dict.fromkeys(("liar.facedeck", "shape.npz"), "is damaged"),
        "huge.csv": "larger than 16384 kB",
    }
    assert {name: said.get(name) for name, words in expected.items() if words not in said.get(name, "")} == {}


@pytest.mark.skipif(sys.platform != "linux", reason="needs RLIMIT_AS")
def test_limits_hold_inside_a_deck_and_a_player(tmp_path):
    said = [oversized.read_under_cap(path)["refusal"] for path in oversized.write_oversized(tmp_path)]
    reasons = ("takes.facedeck is too large", "7900 by 7900 pixels", "more values than a profile can")
    assert [reason in refusal for reason, refusal in zip(reasons, said, strict=True)] == [True] * 3, said


def test_a_directory_of_many_members_is_refused_before_it_is_listed(tmp_path, monkeypatch):
    with zipfile.ZipFile(tmp_path / "a.npz", "w") as archive:
        for number in range(2000):
            archive.writestr(f"{number}.npy", b"")
    monkeypatch.delattr(zipfile, "ZipInfo")  # so that listing one member would be reported as damage
    with pytest.raises(FacetopError, match="too large"):
        Model.load(tmp_path / "a.npz")


@pytest.mark.parametrize(("cards", "takes"), [(52, 12), (200, 4)])
def test_a_deck_of_version_2_with_many_takes_opens(tmp_path, cards, takes):
    path = oversized.write_version_2_deck(
        tmp_path / "a.facedeck", cards, takes, oversized.valid_example_bytes(), b""
    )
    assert [len(card.examples) for card in read_deck(path)] == [takes] * cards
