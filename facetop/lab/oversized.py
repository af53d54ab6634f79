"""Files that are small on disk and huge once read, and a benchmark of how soon each is refused.

The benchmark needs Linux.
"""

import argparse
import io
import json
import subprocess
import sys
import tempfile
import zipfile
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import numpy as np
from PIL import Image

from facetop.deck.recipe import PARTS, VALUES
from facetop.judge.encoders import FEATURE_COUNT
from facetop.judge.examples import example_of

CAP_BYTES = 1_500_000_000
_READER = """
import json, resource, sys, time
from pathlib import Path
resource.setrlimit(resource.RLIMIT_AS, (int(sys.argv[2]),) * 2)
from facetop.deckmaker.sources import draft_from
from facetop.errors import FacetopError
from facetop.profiles import read_profile
path, refusal, start_s = Path(sys.argv[1]), None, time.process_time()
try:
    (read_profile if path.suffix == ".json" else draft_from)(path)
except FacetopError as error:
    refusal = "out of memory" if isinstance(error.__cause__, MemoryError) else str(error)
end_s = time.process_time()
print(json.dumps({"refusal": refusal, "reading_s": end_s - start_s, "process_s": end_s}))
"""


def _jpeg(side_px: int) -> bytes:
    file = io.BytesIO()
    Image.new("L", (side_px, side_px)).save(file, "JPEG")
    return file.getvalue()


def write_version_2_deck(path: Path, cards: int, takes: int, face: bytes, thumbnail: bytes) -> Path:
    """Write a test deck in file format 2, with identical examples, without checking any size limit."""
    parts = {part: values[-1] for part, values in PARTS.items()}
    embedding = [float(value in {f"{part}.{shown}" for part, shown in parts.items()}) for value in VALUES]
    card = {"colour": "red", "parts": parts, "embedding": embedding, "examples": takes}
    entries = [{"id": f"card-{n}", "name": f"Card {n}", **card} for n in range(cards)]
    index = {"kind": "facetop deck", "version": 2, "identity": "0a" * 16, "values": VALUES, "cards": entries}
    with zipfile.ZipFile(path, "w") as archive:
        archive.writestr("deck.json", json.dumps(index, indent=1))
        for number in range(cards):
            archive.writestr(f"{number}.jpg", _jpeg(600))
            for place in range(takes):
                archive.writestr(f"{number}-{place}.npz", face)
                archive.writestr(f"{number}-{place}.jpg", thumbnail)
    return path


def valid_example_bytes() -> bytes:
    """The serialised features of one valid card example of the usual size, for test decks."""
    return example_of(*np.random.default_rng(0).normal(size=(2, FEATURE_COUNT))).face


def write_oversized(folder: Path) -> list[Path]:
    """Write three test files that are huge once parsed: two decks and an exported player."""
    swollen = io.BytesIO()
    with zipfile.ZipFile(swollen, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("features.npy", bytes(126 * 10**6))
    (folder / "lists.json").write_bytes(b"[" + b"[]," * 32_000_000 + b"[]]")
    return [
        write_version_2_deck(folder / "takes.facedeck", 60, 12, swollen.getvalue(), b""),
        write_version_2_deck(folder / "thumbnail.facedeck", 4, 1, valid_example_bytes(), _jpeg(7900)),
        folder / "lists.json",
    ]


def read_under_cap(path: Path) -> dict[str, Any]:
    """Open a file as the app does, in a new process whose memory is limited to CAP_BYTES.

    Returns:
        `refusal`, the message or None; and the processor's seconds for `reading_s` and the whole `process_s`.
    """
    command = [sys.executable, "-c", _READER, str(path), str(CAP_BYTES)]
    return dict(json.loads(subprocess.run(command, capture_output=True, check=True).stdout))


def main(parser: argparse.ArgumentParser, argv: Sequence[str]) -> None:
    """The `bench-oversized` command: time how soon small files that unpack to a huge size are refused."""
    parser.parse_args(argv)
    with tempfile.TemporaryDirectory() as scratch:
        sound = write_version_2_deck(
            Path(scratch, "sound.facedeck"), 60, 12, valid_example_bytes(), _jpeg(300)
        )
        results = {path.name: read_under_cap(path) for path in (sound, *write_oversized(Path(scratch)))}
    for name, result in results.items():
        ratio = result["reading_s"] / results[sound.name]["reading_s"]
        print(json.dumps({"file": name, "against_sound_deck": round(ratio, 3), **result}))
