"""A new game is one module. This is one, with its test."""

from contextlib import closing
from dataclasses import dataclass
from typing import ClassVar

import pytest

from facetop.deck import standard_deck
from facetop.games import HOST, Game, Move
from facetop.games.base import OVER, require
from facetop.party import GAMES, GameEntry, Options, Party, Refused, Setup, Table, people, register
from facetop.phones import Room
from facetop.phones.views import phone_view


@dataclass(frozen=True)
class NimView:
    phase: str
    sticks: int


class Nim(Game[NimView]):
    PLAYER_MOVES: ClassVar = {"take": (int,)}

    def __init__(self, players, seed, sticks):
        super().__init__(players, 2, 4)
        self.phase, self.sticks = "play", sticks

    def view(self, seat=None):
        return NimView(self.phase, self.sticks)

    def _legal_moves(self, seat):
        return [
            ("take", count)
            for count in (1, 2)
            if seat == len(self.log) % self.players and count <= self.sticks
        ]

    def _take(self, seat, count):
        require(("take", count) in self._legal_moves(seat), "not_your_turn")
        self.sticks -= count
        self.phase = "play" if self.sticks else OVER


@dataclass(frozen=True)
class NimOptions(Options):
    sticks: int = 5


@pytest.fixture(autouse=True)
def nim():
    register(GameEntry("nim", "toys", Nim, Table, NimOptions))
    yield
    del GAMES["nim"]


def test_a_toy_game_plays_through_a_table_a_saved_game_and_a_phones_view():
    with closing(Party()) as party, closing(Room(party, lambda _: standard_deck(), lambda: None)):
        table = party.start(Setup("nim", people(["Ana", "Bo"]), NimOptions(sticks=4)))
        assert (table.to_move(), table.rulings()) == ((0,), ())
        with pytest.raises(Refused, match="not your turn"):
            party.play("toys", Move(1, "take", (1,)))
        for move in (Move(0, "take", (1,)), Move(HOST, "undo"), Move(0, "take", (2,))):
            party.play("toys", move)
    with closing(Party()) as party:
        table = party.tables["toys"]
        told = phone_view(table, "bo", lambda _: False)
        assert (told["your_move"], told["game"]) == (True, {"phase": "play", "sticks": 2})
        assert table.setup.options == NimOptions(4) and table.phone_may_play("take")
        party.play("toys", Move(1, "take", (2,)))
        assert table.over and party.rematch("toys").view().game.sticks == 4
