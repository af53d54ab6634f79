"""One player: their face, their choices and their history."""

import json
import sqlite3
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from typing import Any, NamedTuple, TypeVar

from facetop.deck import Card, Deck
from facetop.errors import FacetopError
from facetop.i18n import tr
from facetop.judge import Personal, RestingFace
from facetop.practice.database import MASTERY, MemoryStore, add_results
from facetop.practice.results import Mastery, Result
from facetop.storage import Store

T = TypeVar("T")
GUEST = "guest"
# History is read in slices, so that an export never holds the database against play for long.
_SLICE_ROWS = 2000


class Rush(NamedTuple):
    deck: str
    at: float
    score: int
    cards: int
    streak: int


class ProfileGone(FacetopError):
    """Another running copy deleted the profile, or its file was set aside."""


class Profile:
    def __init__(self, store: Store | MemoryStore, profile_id: str, name: str) -> None:
        self.store = store
        self.id = profile_id
        self._name = name

    @property
    def is_guest(self) -> bool:
        return self.id == GUEST

    @property
    def name(self) -> str:
        return tr("Guest") if self.is_guest else self._field("name") or self._name

    @property
    def rest(self) -> RestingFace | None:
        return self._decoded("rest", RestingFace.from_bytes)

    @property
    def personal(self) -> Personal | None:
        return self._decoded("personal", Personal.from_bytes)

    @property
    def skipped(self) -> frozenset[tuple[str, str]]:
        """The (part, value) pairs that this player cannot make."""
        words = (word.partition(":") for word in (self._field("skipped") or "").split())
        return frozenset((part, value) for part, _, value in words)

    def save_face(
        self,
        rest: RestingFace | None = None,
        personal: Personal | None = None,
        skipped: Iterable[tuple[str, str]] | None = None,
    ) -> None:
        """Store those that are given, and keep the others."""
        values = (
            None if rest is None else rest.to_bytes(),
            None if personal is None else personal.to_bytes(),
            None if skipped is None else " ".join(sorted(f"{part}:{value}" for part, value in skipped)),
        )
        with self.writing() as db:
            db.execute(
                "UPDATE profiles SET rest = coalesce(?, rest), personal = coalesce(?, personal), "
                "skipped = coalesce(?, skipped) WHERE id = ?",
                (*values, self.id),
            )

    def forget_face(self) -> None:
        with self.writing() as db:
            db.execute(
                "UPDATE profiles SET rest = NULL, personal = NULL, skipped = '' WHERE id = ?", (self.id,)
            )
        if isinstance(self.store, Store):
            self.store.scrub()

    def aside(self, deck: Deck) -> set[str]:
        return {card for (card,) in self.rows("card", "aside", deck)}

    def put_aside(self, deck: Deck, card_id: str, aside: bool = True) -> None:
        put, take = (
            "REPLACE INTO aside VALUES (?, ?, ?)",
            "DELETE FROM aside WHERE (profile, deck, card) = (?, ?, ?)",
        )
        with self.writing() as db:
            db.execute(put if aside else take, (self.id, deck.key, card_id))

    def playable(self, deck: Deck) -> list[Card]:
        """The cards that are not put aside and need no skipped part."""
        aside, skipped = self.aside(deck), self.skipped
        return [card for card in deck if card.id not in aside and not skipped & card.recipe.moved().items()]

    def mastery(self, deck: Deck) -> dict[str, Mastery]:
        return {card: Mastery(*rest) for card, *rest in self.rows(f"card, {MASTERY}", "mastery", deck)}

    def add(self, entries: Sequence[Result | Rush]) -> None:
        """Store all or none. Play goes through `Household.record`, which keeps what a full disk refuses."""
        with self.writing() as db:
            self.add_in(db, entries)

    def add_in(self, db: sqlite3.Connection, entries: Sequence[Result | Rush]) -> None:
        add_results(db, self.id, [entry for entry in entries if isinstance(entry, Result)])
        rushes = [(self.id, *entry) for entry in entries if isinstance(entry, Rush)]
        db.executemany("INSERT INTO rushes VALUES (?, ?, ?, ?, ?, ?)", rushes)

    def history(self) -> Iterator[Result]:
        """Every attempt, on every deck, oldest first."""
        query = (
            "SELECT id, deck, card, mode, at, matched, score, time_s, parts FROM attempts "
            f"WHERE profile = ? AND id > ? ORDER BY id LIMIT {_SLICE_ROWS}"
        )
        last = 0
        while rows := self.store.read(query, (self.id, last)):
            last = rows[-1][0]
            for _, deck, card, mode, at, matched, score, time_s, parts in rows:
                yield Result(str(deck), str(card), str(mode), at, bool(matched), score, time_s, _parts(parts))

    def rows(self, columns: str, table: str, deck: Deck) -> list[Any]:
        return self.store.read(
            f"SELECT {columns} FROM {table} WHERE profile = ? AND deck = ?", (self.id, deck.key)
        )

    @contextmanager
    def writing(self) -> Iterator[sqlite3.Connection]:
        with self.store.write() as db:
            if not db.execute("SELECT 1 FROM profiles WHERE id = ?", (self.id,)).fetchone():
                raise ProfileGone(
                    tr("The profile {name} no longer exists. Choose or add a player.", name=self._name)
                )
            yield db

    def _field(self, column: str) -> Any:
        rows = self.store.read(f"SELECT {column} FROM profiles WHERE id = ?", (self.id,))
        return rows[0][0] if rows else None

    def _decoded(self, column: str, decode: Callable[[bytes], T]) -> T | None:
        data = self._field(f"CAST({column} AS BLOB)")
        return None if data is None else decode(data)


def new_guest() -> Profile:
    """An empty profile that lives in memory."""
    store = MemoryStore()
    with store.write() as db:
        db.execute("INSERT INTO profiles (id, name) VALUES (?, '')", (GUEST,))
    return Profile(store, GUEST, "")


def _parts(text: str) -> dict[str, int]:
    try:
        return {part: int(score) for part, score in json.loads(text).items()}
    except (ValueError, TypeError, AttributeError, OverflowError):
        # One damaged cell must not keep the rest of a history from being exported.
        return {}
