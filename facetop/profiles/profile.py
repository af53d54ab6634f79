"""One player: their face, their choices and their history."""

import sqlite3
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import replace
from datetime import date
from itertools import count
from typing import TYPE_CHECKING, Any, TypeVar

from facetop.deck import Card, Deck
from facetop.deck.cards import STANDARD, VERSION_1_PREFIX
from facetop.errors import FacetopError
from facetop.i18n import tr
from facetop.profiles.database import ATTEMPT, MASTERY, PRESENT, MemoryStore, add_results, result_from
from facetop.profiles.merging import correct_guess
from facetop.profiles.preferences import Preferences
from facetop.profiles.results import DrillScore, Entry, Mastery, Result, Rush
from facetop.storage import Store

if TYPE_CHECKING:
    from facetop.judge import PersonalModel, RestingFace

T = TypeVar("T")
GUEST = "guest"
# History is read in slices, so that an export never holds the database against play for long.
_SLICE_ROWS = 2000
_BY_DECK = ("mastery", "aside", "rushes", "unmerged")


class ProfileGone(FacetopError):
    """Raised when a profile no longer exists: another running copy deleted it, or its file was set aside."""


class Profile:
    """One player's stored face, settings and history, read from the database on each access.

    Methods raise FacetopError when the database refuses.
    """

    def __init__(self, store: Store | MemoryStore, profile_id: str, name: str) -> None:
        self.store = store
        self.id = profile_id
        self._name = name
        # Decks' labels by identity: all that were asked for, and those that are not yet stored.
        self._labels: dict[str, str] = {}
        self._unsaved_labels: dict[str, str] = {}

    @property
    def is_guest(self) -> bool:
        """Whether this is the guest, whose data lives in memory only."""
        return self.id == GUEST

    @property
    def name(self) -> str:
        """The player's name; for the guest, "Guest" in the present language."""
        return tr("Guest") if self.is_guest else self._field("name") or self._name

    @property
    def rest(self) -> "RestingFace | None":
        """The stored resting face, if any. Raises FacetopError if it cannot be read."""
        from facetop.judge import RestingFace

        return self._decoded("rest", RestingFace.from_bytes)

    @property
    def personal(self) -> "PersonalModel | None":
        """The stored personal model, if any. Raises FacetopError if it cannot be read."""
        from facetop.judge import PersonalModel

        return self._decoded("personal", PersonalModel.from_bytes)

    @property
    def skipped(self) -> frozenset[tuple[str, str]]:
        """The (part, value) pairs that this player cannot make."""
        words = (word.partition(":") for word in (self._field("skipped") or "").split())
        return frozenset((part, value) for part, _, value in words)

    @property
    def knows_face(self) -> bool:
        """Whether any face data is stored: a resting face, a personal model, or skipped movements."""
        return bool(self._field("rest IS NOT NULL OR personal IS NOT NULL OR skipped != ''"))

    @property
    def may_store_face(self) -> bool:
        """Whether this player has consented to measurements of their face being stored."""
        chosen = self.preferences
        return chosen.remember_face or chosen.learn

    @property
    def has_measurements(self) -> bool:
        """Whether a resting face or a personal model is stored."""
        return bool(self._field("rest IS NOT NULL OR personal IS NOT NULL"))

    @property
    def preferences(self) -> Preferences:
        """The player's settings for practice."""
        return Preferences.from_json(self._field("CAST(preferences AS BLOB)"))

    def prefer(self, **changes: Any) -> None:
        """Update and store the fields of the player's `preferences` that are given as keywords."""
        with self.writing() as db:
            chosen = replace(self.preferences, **changes).to_json()
            db.execute("UPDATE profiles SET preferences = ? WHERE id = ?", (chosen, self.id))

    def save_face(
        self,
        rest: "RestingFace | None" = None,
        personal: "PersonalModel | None" = None,
        skipped: Iterable[tuple[str, str]] | None = None,
    ) -> None:
        """Store what is given of the player's face, and keep the rest. The caller checks for consent.

        Args:
            rest: Their resting face.
            personal: Their personal model.
            skipped: The (part, value) pairs that they cannot make.
        """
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

    def update_face(self, rest: "RestingFace | None" = None, personal: "PersonalModel | None" = None) -> None:
        """Store a resting face or a personal model, but only if the player has consented."""
        if self.may_store_face:
            self.save_face(rest, personal)

    def reduce_face(self, personal: "PersonalModel") -> None:
        """Replace the stored personal model, if there is one, by a part of itself. The rest is erased."""
        with self.writing() as db:
            query = "UPDATE profiles SET personal = ? WHERE id = ? AND personal IS NOT NULL"
            db.execute(query, (personal.to_bytes() if len(personal.samples) else None, self.id))
        self.store.purge()

    def forget_face(self) -> None:
        """Erase the resting face, the personal model and the skipped parts, and withdraw consent."""
        with self.writing() as db:
            db.execute(
                "UPDATE profiles SET (rest, personal, skipped, preferences) = (NULL, NULL, '', ?) "
                "WHERE id = ?",
                (replace(self.preferences, remember_face=False, learn=False).to_json(), self.id),
            )
        self.store.purge()

    def label_of(self, deck: Deck) -> str:
        """The key under which this player's history of a deck is stored: its name, numbered if already used.

        History from before decks had unique ids goes to the first deck of that age that bears its name.
        """
        if deck.identity == STANDARD:
            return STANDARD
        if deck.identity not in self._labels:
            stored = dict(self.store.read("SELECT identity, deck FROM decks WHERE profile = ?", (self.id,)))
            if deck.identity not in stored:
                taken = {STANDARD, *stored.values(), *self._labels.values()}
                if not deck.identity.startswith(VERSION_1_PREFIX):
                    used = " UNION ".join(f"SELECT deck FROM {table} WHERE profile = ?" for table in _BY_DECK)
                    taken.update(label for (label,) in self.store.read(used, [self.id] * len(_BY_DECK)))
                labels = (f"{deck.key} ({n})" if n > 1 else deck.key for n in count(1))
                free = next(label for label in labels if label not in taken)
                stored[deck.identity] = self._unsaved_labels[deck.identity] = free
                # On a full disk it goes in with the next write that works.
                with suppress(FacetopError), self.writing():
                    pass
            label = self._labels[deck.identity] = stored[deck.identity]
            if self.store.read("SELECT 1 FROM unmerged WHERE (profile, deck) = (?, ?)", (self.id, label)):
                with suppress(FacetopError), self.writing() as db:
                    correct_guess(db, self.id, label, deck)
        return self._labels[deck.identity]

    def forget_labels(self) -> None:
        """Clear the cached keys of the decks' histories, which are stale after two histories are merged."""
        self._labels = dict(self._unsaved_labels)

    def history_of(self, deck: Deck, card: Card) -> str:
        """The key under which a card's progress is stored: its deck's, or the one for standard cards."""
        own = self.label_of(deck)
        return STANDARD if card.is_standard else own

    def aside(self, deck: Deck) -> set[str]:
        """The ids of the deck's cards that this player has put aside, and so is not dealt."""
        return {card for (card,) in self._card_rows("card", "aside", deck)}

    def put_aside(self, deck: Deck, card_id: str, aside: bool = True) -> None:
        """Stop dealing a card to this player, or with `aside=False` bring it back."""
        label = self.history_of(deck, deck[card_id])
        put, take = (
            "REPLACE INTO aside VALUES (?, ?, ?)",
            "DELETE FROM aside WHERE (profile, deck, card) = (?, ?, ?)",
        )
        with self.writing() as db:
            db.execute(put if aside else take, (self.id, label, card_id))

    def playable(self, deck: Deck) -> list[Card]:
        """The cards that are not put aside and need no skipped part."""
        aside, skipped = self.aside(deck), self.skipped
        return [card for card in deck if card.id not in aside and not skipped & card.recipe.moved().items()]

    def mastery(self, deck: Deck) -> dict[str, Mastery]:
        """The player's record on each card of the deck that they have attempted, by card id."""
        return {card: Mastery(*rest) for card, *rest in self._card_rows(f"card, {MASTERY}", "mastery", deck)}

    @property
    def stars(self) -> int:
        """The total of stars that the player has earned, on all cards of all decks."""
        return int(self.store.read("SELECT total(stars) FROM mastery WHERE profile = ?", (self.id,))[0][0])

    def drills(self) -> list[DrillScore]:
        """Every finished drill, oldest first."""
        query = "SELECT drill, at, figure FROM drills WHERE profile = ? ORDER BY rowid"
        return [DrillScore(*row) for row in self.store.read(query, (self.id,))]

    def play_time_s(self) -> dict[date, float]:
        """The seconds that the player has spent at the camera, by day."""
        rows = self.store.read("SELECT day, seconds FROM play_time WHERE profile = ?", (self.id,))
        return {date.fromordinal(int(day)): seconds for day, seconds in rows}

    def add_play_time(self, day: date, seconds: float) -> None:
        """Add to the time that the player has spent at the camera on one day."""
        with self.writing() as db:
            db.execute(
                "INSERT INTO play_time VALUES (?, ?, ?) "
                "ON CONFLICT DO UPDATE SET seconds = seconds + excluded.seconds",
                (self.id, day.toordinal(), seconds),
            )

    def attempts_on(self, day: date, mode: str) -> int:
        """How many of the most recent attempts were made on that day, in that mode."""
        recent = f"SELECT at, mode FROM attempts WHERE profile = ? ORDER BY id DESC LIMIT {_SLICE_ROWS}"
        rows = self.store.read(f"SELECT at FROM ({recent}) WHERE mode = ?", (self.id, mode))
        return sum(date.fromtimestamp(at) == day for (at,) in rows)

    @property
    def has_album(self) -> bool:
        """Whether the player has kept any picture, on any deck."""
        return bool(self.store.read("SELECT 1 FROM album WHERE profile = ? LIMIT 1", (self.id,)))

    def album(self, deck: Deck) -> dict[str, bytes]:
        """The kept pictures, as JPEG, by card."""
        return dict(self._card_rows("card, jpeg", "album", deck))

    def keep_picture(self, deck: Deck, card_id: str, score: int, jpeg: bytes) -> None:
        """Put a picture in the album, unless that card has a better one."""
        row = (self.id, self.history_of(deck, deck[card_id]), card_id, score, jpeg)
        with self.writing() as db:
            db.execute(
                "INSERT INTO album VALUES (?, ?, ?, ?, ?) ON CONFLICT DO UPDATE "
                "SET score = excluded.score, jpeg = excluded.jpeg WHERE excluded.score >= score",
                row,
            )

    def delete_pictures(self, only: tuple[Deck, str] | None = None) -> None:
        """Erase the whole album, on every deck, or `only` one deck's picture of one card."""
        delete, values = "DELETE FROM album WHERE profile = ?", [self.id]
        if only:
            deck, card_id = only
            delete += " AND (deck, card) = (?, ?)"
            values += [self.history_of(deck, deck[card_id]), card_id]
        with self.writing() as db:
            db.execute(delete, values)
        self.store.purge()

    def add(self, entries: Sequence[Entry]) -> None:
        """Store results in one transaction. Play uses `Household.record`, which retries after a full disk."""
        with self.writing() as db:
            add_results(db, self.id, [entry for entry in entries if isinstance(entry, Result)])
            rushes = [(self.id, *entry) for entry in entries if isinstance(entry, Rush)]
            db.executemany("INSERT INTO rushes VALUES (?, ?, ?, ?, ?, ?)", rushes)
            drills = [(self.id, *entry) for entry in entries if isinstance(entry, DrillScore)]
            db.executemany("INSERT INTO drills VALUES (?, ?, ?, ?)", drills)

    def history(self) -> Iterator[Result]:
        """Every attempt, on every deck, oldest first."""
        query = (
            f"SELECT id, {ATTEMPT} FROM attempts WHERE profile = ? AND id > ? ORDER BY id LIMIT {_SLICE_ROWS}"
        )
        last = 0
        while rows := self.store.read(query, (self.id, last)):
            last = rows[-1][0]
            yield from (result_from(row[1:]) for row in rows)

    def rows(self, columns: str, table: str, label: str) -> list[Any]:
        """Select `columns` from this player's rows of a database table, for the deck stored as `label`."""
        return self.store.read(
            f"SELECT {columns} FROM {table} WHERE profile = ? AND deck = ?", (self.id, label)
        )

    def _card_rows(self, columns: str, table: str, deck: Deck) -> list[Any]:
        """The rows of a deck's cards, each from that card's history. The first column is the card's id."""
        histories = {card.id: self.history_of(deck, card) for card in deck}
        return [
            row
            for label in sorted(set(histories.values()))
            for row in self.rows(columns, table, label)
            if histories.get(row[0]) == label
        ]

    @contextmanager
    def writing(self) -> Iterator[sqlite3.Connection]:
        """Yield the connection for one transaction. Raises ProfileGone if the player no longer exists."""
        with self.store.write() as db:
            if self._field("state") != PRESENT:
                raise ProfileGone(
                    tr("The profile {name} no longer exists. Choose or add a player.", name=self._name)
                )
            labels = [(self.id, label, identity) for identity, label in self._unsaved_labels.items()]
            db.executemany("INSERT OR IGNORE INTO decks VALUES (?, ?, ?)", labels)
            yield db
        self._unsaved_labels.clear()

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
