"""The studio's unsaved work, kept on disk so that it outlives the window and a crash."""

import uuid
from dataclasses import dataclass
from pathlib import Path

from facetop import paths
from facetop.deck import Deck, archive
from facetop.deck.files import Original
from facetop.files import damaged_error

FOLDER, SUFFIX = "drafts", ".facedraft"


@dataclass(frozen=True)
class SavedDraft:
    """A draft as it is stored.

    Attributes:
        deck: Its cards so far, however few. Its key is the name as it was typed.
        original: The saved deck that it changes, if any.
    """

    deck: Deck
    original: Original | None = None

    def write(self, path: Path) -> None:
        """Write the draft to a file, whole or not at all."""
        notes = {"name": self.deck.key, "original": self.original}
        paths.write_bytes(path, archive.pack(self.deck, notes))

    @classmethod
    def read(cls, path: Path) -> "SavedDraft":
        """Read what `write` wrote. Raises FacetopError if the file is damaged, or from a newer facetop."""
        deck, notes = archive.unpack(path, path)
        match notes:
            case {"name": str(name), "original": None}:
                return cls(deck.renamed(name))
            case {"name": str(name), "original": [str(key), str(fingerprint)]}:
                return cls(deck.renamed(name), Original(key, fingerprint))
        raise damaged_error(path)


def new_draft_path() -> Path:
    """An unused path for a new draft. Each open window has its own."""
    return paths.subfolder(FOLDER) / f"{uuid.uuid4().hex}{SUFFIX}"


def draft_paths() -> list[Path]:
    """The files of all the saved drafts."""
    return sorted((paths.home() / FOLDER).glob(f"*{SUFFIX}"))
