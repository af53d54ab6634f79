"""Changes to saved games from outside play: a player or a deck was renamed, or a player's data must go.

They work on the stored JSON, so they also reach games that were set aside or come from a newer facetop.
"""

import itertools
import json
from collections.abc import Callable
from contextlib import closing
from dataclasses import dataclass
from typing import Any

from facetop.games import HostVerb
from facetop.i18n import tr
from facetop.names import name_key
from facetop.party.saved import MARKS, MIGRATIONS
from facetop.storage import Store

NameTest = Callable[[str], bool]


@dataclass
class _StoredGame:
    setup: dict[str, Any]
    notes: dict[str, Any]
    moves: dict[int, list[Any]]

    def seats(self) -> list[list[Any]]:
        """For each seat, the stored list that begins with its name. Those who joined later are in moves."""
        joined = [arguments for _, verb, arguments in self.moves.values() if verb == HostVerb.JOIN]
        return [*self.setup["seats"], *joined]

    def drop_appearance(self, is_theirs: NameTest) -> None:
        for number, seat in enumerate(self.seats()):
            if is_theirs(seat[0]):
                self.notes.get(MARKS, {}).pop(str(number), None)


def rename_player(is_theirs: NameTest, new_name: str | None) -> None:
    """Rename, in every saved game, the player whose name passes `is_theirs`.

    With no new name the seat gets a number, and the others play on.
    """

    def rename(game: _StoredGame) -> None:
        for number, seat in enumerate(game.seats(), 1):
            if is_theirs(seat[0]):
                taken = {name_key(other[0]) for other in game.seats() if other is not seat}
                numbered = (tr("Player {number}", number=n) for n in itertools.count(number))
                names = itertools.chain([new_name] if new_name else [], numbered)
                seat[0] = next(name for name in names if name_key(name) not in taken)

    _rewrite(rename, drop_unreadable=new_name is None)


def forget_appearance(is_theirs: NameTest) -> None:
    """Erase from every saved game the descriptors by which the camera re-identifies a player."""
    _rewrite(lambda game: game.drop_appearance(is_theirs), drop_unreadable=True)


def rename_deck(old_key: str, new_key: str) -> None:
    """Update the deck's name in the saved games that use it."""

    def rename(game: _StoredGame) -> None:
        if game.setup["deck"] == old_key:
            game.setup["deck"] = new_key

    _rewrite(rename, drop_unreadable=False)


def _rewrite(change: Callable[[_StoredGame], None], drop_unreadable: bool) -> None:
    """Apply `change` to every game. One that it alters gets a new revision, so open windows catch up."""
    games = "SELECT id, CAST(setup AS BLOB), CAST(notes AS BLOB) FROM games"
    moves = "SELECT number, CAST(move AS BLOB) FROM moves WHERE game = ? ORDER BY number"
    with closing(Store("party", MIGRATIONS)) as store:
        with store.write() as db:
            for id, setup, notes in db.execute(games).fetchall():
                try:
                    log = {number: json.loads(move) for number, move in db.execute(moves, (id,))}
                    game = _StoredGame(json.loads(setup), json.loads(notes), log)
                    before = repr(game)
                    change(game)
                except (ValueError, TypeError, LookupError, AttributeError, RecursionError):
                    # It can never be resumed, and nobody can tell whose data it holds.
                    if drop_unreadable:
                        db.execute("DELETE FROM games WHERE id = ?", (id,))
                    continue
                if repr(game) != before:
                    db.execute(
                        "UPDATE games SET setup = ?, notes = ?, revision = revision + 1 WHERE id = ?",
                        (json.dumps(game.setup), json.dumps(game.notes), id),
                    )
                    rows = [(id, number, json.dumps(move)) for number, move in game.moves.items()]
                    db.executemany("REPLACE INTO moves VALUES (?, ?, ?)", rows)
        store.purge()
