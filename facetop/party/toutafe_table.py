"""Toutafé at a table: the cover over a player's secret, and each builder's time."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from facetop.errors import FacetopError
from facetop.games import Move, Toutafe, ToutafeView
from facetop.games.toutafe import THEMES_SHOWN, Medal, Phase, Verb
from facetop.party.languages import language_data
from facetop.party.refusals import Refused
from facetop.party.registry import WORDS_SLOT, GameEntry, Options, register
from facetop.party.seats import people
from facetop.party.setup import Setup
from facetop.party.table import Stopwatch, Table, TableVerb

TOUTAFE = "toutafe"
# The saved game's note of the seconds that each has spent behind the cover, by "deal/seat".
NOTE = "built_s"


@dataclass(frozen=True)
class ToutafeOptions(Options):
    """The keyword arguments of `games.Toutafe`."""

    themes: list[str]
    language: str = "en"
    shown: int = THEMES_SHOWN
    vowels: str = ""
    consonants: str = ""


def toutafe_setup(
    names: Sequence[str], themes: Sequence[str], language: str, shown: int = THEMES_SHOWN
) -> Setup[ToutafeOptions]:
    """The set-up of a game of Toutafé.

    Args:
        names: The players.
        themes: The whole stock.
        language: The code of the language whose letters are dealt.
        shown: How many themes lie on the table at a time.

    Raises:
        FacetopError: A name is missing, too long or repeated.
    """
    data = language_data(language)
    return Setup(
        TOUTAFE, people(names), ToutafeOptions(list(themes), language, shown, data.vowels, data.consonants)
    )


class ToutafeTable(Table[Toutafe, ToutafeView, ToutafeOptions]):
    """A running game of Toutafé. A player's moves: word(text), choose, trust, bet, rule_out, pick and next.

    Players who take turns at one screen also `uncover` and `cover` their letters or their choice of theme.
    Only the time between counts toward who built a word fastest, and so is Word Master (rule T7). For the
    others it runs from the deal, through an undo or a restart.

    Attributes:
        uncovered: The seat whose secret the shared screen shows.
    """

    uncovered: int | None = None

    @property
    def shows_secret(self) -> bool:
        """Whether the shared screen shows one player's secret."""
        return self.uncovered is not None

    def hide_secret(self) -> None:
        """Hide the player's secret that the shared screen is showing."""
        if self.uncovered is not None:
            self._cover()
            self._changed()

    def evening_points(self) -> dict[int, int]:
        """What the finished game adds to each player's running score: from 1 for bronze to 4 for PERFECT."""
        medal = self._game.view().medal
        return dict.fromkeys(self.present, list(Medal).index(medal) + 1) if medal else {}

    def rematch(self) -> tuple[Setup[ToutafeOptions], dict[str, Any]]:
        """The set-up and saved notes for a rematch, with the players' word-building times cleared."""
        setup, notes = super().rematch()
        return setup, {**notes, NOTE: {}}

    @cached_property
    def _since_deal(self) -> dict[int, Stopwatch]:
        return {}

    @cached_property
    def _behind_cover(self) -> dict[str, Stopwatch]:
        stored = self.saved.notes.get(NOTE)
        kept = stored.items() if isinstance(stored, dict) else ()
        return {key: Stopwatch(self._clock, s) for key, s in kept if type(s) is float and 0 <= s < 1e8}

    @property
    def _deal(self) -> int:
        return len(self._game.results) // len(self.seats)

    def _to_move(self) -> Sequence[int]:
        """Anybody may call the next round, but only the Word Master is asked to."""
        view = self._game.view()
        return [view.results[-1].master] if view.phase == Phase.RESULT else super()._to_move()

    def _new_moment(self, paused: bool) -> None:
        self._cover()
        super()._new_moment(paused)
        if self._game.phase == Phase.BUILD and self._deal not in self._since_deal:
            # After a restart, at least as long has passed as the slowest word so far took.
            words = [move for move in self._game.log if move.verb == Verb.WORD][
                self._deal * len(self.seats) :
            ]
            passed_s = max((move.args[1] / 1000 + 0.001 for move in words), default=0.0)
            self._since_deal[self._deal] = Stopwatch(self._clock, passed_s)
            self._since_deal[self._deal].start()

    def _player(self, move: Move) -> None:
        seat, verb, args = move
        key = f"{self._deal}/{seat}"
        if verb == TableVerb.COVER:
            self._cover()
        elif verb == TableVerb.UNCOVER:
            if self._game.phase not in (Phase.BUILD, Phase.CHOOSE) or seat not in self.to_move():
                raise Refused("wrong_moment")
            if self.neighbour_needs_eyes:
                raise Refused("eyes_needed")
            self._cover()
            self.uncovered = seat
            if self._game.phase == Phase.BUILD:
                self._behind_cover.setdefault(key, Stopwatch(self._clock)).start()
        elif verb == Verb.WORD and self._game.phase == Phase.BUILD:
            took_s = self._behind_cover.get(key, self._since_deal[self._deal]).elapsed_s
            self._commit(Move(seat, verb, (*args, round(took_s * 1000, 1))))
            if seat == self.uncovered:
                self._cover()
        elif verb == Verb.WORD:
            raise Refused("wrong_moment")
        else:
            self._commit(move)

    def _cover(self) -> None:
        self.uncovered = None
        if running := [watch for watch in self._behind_cover.values() if watch.running]:
            running[0].stop()
            # The next move reports a full disk.
            with suppress(FacetopError):
                self.saved.note(NOTE, {key: float(one.elapsed_s) for key, one in self._behind_cover.items()})


register(GameEntry(TOUTAFE, WORDS_SLOT, Toutafe, ToutafeTable, ToutafeOptions))
