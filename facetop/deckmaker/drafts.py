"""The studio's unsaved work, kept on disk so that it outlives the window and a crash."""

import uuid
from dataclasses import dataclass, field
from pathlib import Path

from facetop import paths
from facetop.deck import Card, archive
from facetop.deck.files import Original
from facetop.files import damaged_error

FOLDER, SUFFIX = "drafts", ".facedraft"


@dataclass(frozen=True)
class SavedDraft:
    """A draft as it is stored.

    Attributes:
        name: What the deck is to be called.
        cards: Its cards so far, however few.
        identity: The identity that the deck will have.
        original: The saved deck that it changes, if any.
    """

    name: str
    cards: list[Card] = field(repr=False)
    identity: str
    original: Original | None = None

    def write(self, path: Path) -> None:
        """Write the draft to a file, whole or not at all."""
        notes = {"name": self.name, "original": self.original}
        paths.write_bytes(path, archive.pack(self.cards, self.identity, notes))

    @classmethod
    def read(cls, path: Path) -> "SavedDraft":
        """Read what `write` wrote. Raises FacetopError if the file is damaged, or from a newer facetop."""
        cards, identity, notes = archive.unpack(path, path)
        match notes:
            case {"name": str(name), "original": None}:
                return cls(name, cards, identity)
            case {"name": str(name), "original": [str(key), str(fingerprint)]}:
                return cls(name, cards, identity, Original(key, fingerprint))
        raise damaged_error(path)


def new_draft_path() -> Path:
    """An unused path for a new draft. Each open window has its own."""
    return paths.subfolder(FOLDER) / f"{uuid.uuid4().hex}{SUFFIX}"


def draft_paths() -> list[Path]:
    """The files of all the saved drafts."""
    return sorted((paths.home() / FOLDER).glob(f"*{SUFFIX}"))
