"""Saved games: a set-up and a log of moves, written move by move."""

import json
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from typing import Any

from facetop.errors import FacetopError
from facetop.games import Move
from facetop.i18n import tr
from facetop.party.setup import Setup, UnknownGame
from facetop.storage import Store

MIGRATIONS = [
    """
    CREATE TABLE games (
        id INTEGER PRIMARY KEY AUTOINCREMENT,
        slot TEXT UNIQUE,
        setup TEXT NOT NULL,
        revision INTEGER NOT NULL DEFAULT 0,
        notes TEXT NOT NULL DEFAULT '{}'
    );
    CREATE TABLE moves (
        game INTEGER NOT NULL REFERENCES games ON DELETE CASCADE,
        number INTEGER NOT NULL,
        move TEXT NOT NULL,
        PRIMARY KEY (game, number)
    ) WITHOUT ROWID;
    """,
    # The tables are as they were. A facetop of format 1 must refuse the new games and moves, which it
    # would take for damage.
    "SELECT 1",
    # Likewise, format 2 would take a mixed Showdown's options for damage.
    "SELECT 1",
]

# The note that holds, by seat, the colours by which the camera knows each player again.
MARKS = "marks"


class MovedElsewhere(FacetopError):
    """Raised when a move cannot be saved because a second running copy has played on in this game."""


@dataclass
class SavedGame:
    """One stored game: its set-up, its log of moves and its notes.

    Attributes:
        notes: JSON values that go with the game.
        consenting: The seats whose colour descriptors may be stored. The others' are only held in memory.
    """

    store: Store
    id: int
    setup: Setup[Any]
    log: list[Move]
    revision: int
    notes: dict[str, Any]
    consenting: Collection[str] = ()

    def write(self, kept: int, moves: Sequence[Move]) -> None:
        """Cut the stored log to its first `kept` moves, and append `moves`, in one transaction."""
        with self.store.write() as db:
            claim = "UPDATE games SET revision = revision + 1 WHERE id = ? AND revision = ?"
            if not db.execute(claim, (self.id, self.revision)).rowcount:
                raise MovedElsewhere(
                    tr("Another facetop window has played on in this game. This one has caught up.")
                )
            db.execute("DELETE FROM moves WHERE game = ? AND number >= ?", (self.id, kept))
            rows = [(self.id, number, json.dumps(move)) for number, move in enumerate(moves, kept)]
            db.executemany("INSERT INTO moves VALUES (?, ?, ?)", rows)
        self.log[kept:] = moves
        self.revision += 1

    def note(self, key: str, value: Any) -> None:
        """Keep a JSON value with the game, such as which phone holds which seat."""
        notes = {**self.notes, key: value}
        with self.store.write() as db:
            # A window that is behind must not bring back what was erased meanwhile.
            update = "UPDATE games SET notes = ? WHERE id = ? AND revision = ?"
            db.execute(update, (_stored(notes, self.consenting), self.id, self.revision))
        self.notes = notes

    @property
    def is_behind(self) -> bool:
        """Whether the stored game has changed, or gone, since this one last read or wrote it."""
        return self.store.read("SELECT revision FROM games WHERE id = ?", (self.id,)) != [(self.revision,)]


def _stored(notes: dict[str, Any], consenting: Collection[str]) -> str:
    if isinstance(marks := notes.get(MARKS), dict):
        notes = {**notes, MARKS: {seat: mark for seat, mark in marks.items() if seat in consenting}}
    return json.dumps(notes)


class SavedGames:
    """The database of saved games, which holds one game for each slot."""

    def __init__(self) -> None:
        self._store = Store("party", MIGRATIONS)
        # The ids of games that only a newer facetop can play.
        self._newer: set[int] = set()

    def start(self, slot: str, setup: Setup[Any], notes: dict[str, Any]) -> SavedGame:
        """Store a new game in a slot, in place of the old one.

        A game from a newer facetop gives up the slot, but stays in the file.
        """
        with self._store.write() as db:
            db.executemany(
                "UPDATE games SET slot = NULL WHERE id = ? AND slot = ?", [(n, slot) for n in self._newer]
            )
            db.execute("DELETE FROM games WHERE slot = ?", (slot,))
            number = db.execute(
                "INSERT INTO games (slot, setup, notes) VALUES (?, ?, ?)",
                (slot, setup.dumps(), _stored(notes, ())),
            ).lastrowid
        return SavedGame(self._store, number or 0, setup, [], 0, notes)

    def load(self, slot: str) -> SavedGame | None:
        """Read the game in a slot, or return None if there is none.

        Raises:
            FacetopError: It is from a newer facetop, and is left as it is; or it is damaged, and is set
                aside.
        """
        # One query, so that a second copy cannot write between the game and its moves.
        rows = self._store.read(
            "SELECT id, revision, CAST(IIF(number, '', setup) AS BLOB), CAST(notes AS BLOB), "
            "CAST(move AS BLOB) FROM games LEFT JOIN moves ON game = id WHERE slot = ? ORDER BY number",
            (slot,),
        )
        if not rows:
            return None
        number, revision, setup, notes, _ = rows[0]
        try:
            log = [
                Move(seat, verb, tuple(args)) for seat, verb, args in (json.loads(r[4]) for r in rows if r[4])
            ]
            saved = SavedGame(
                self._store, number, Setup.loads(setup), log, int(revision), dict(json.loads(notes))
            )
            if isinstance(marks := saved.notes.get(MARKS), dict):
                saved.consenting = set(marks)
            game = saved.setup.new_game()
            for move in log:
                game.play(move)
        except UnknownGame:
            self._newer.add(number)
            raise FacetopError(
                tr("A saved game is from a newer facetop, and was left as it is. Update to resume it.")
            ) from None
        except Exception as error:  # Whatever a damaged row makes the engine raise.
            with self._store.write() as db:
                db.execute("UPDATE games SET slot = NULL WHERE id = ?", (number,))
            raise FacetopError(
                tr(
                    "A saved game is damaged and cannot be resumed. It stays in {path}. Start a new game.",
                    path=self._store.path,
                )
            ) from error
        return saved

    def drop(self, saved: SavedGame) -> None:
        """Delete a game and its moves."""
        with self._store.write() as db:
            db.execute("DELETE FROM games WHERE id = ?", (saved.id,))

    def close(self) -> None:
        """Close the database."""
        self._store.close()
