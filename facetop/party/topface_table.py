"""Top Face at a table: the turn's timer, the same-moment window, buzzers and the camera's seats."""

import random
from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

from facetop.games import HOST, Move, TopFace
from facetop.party.guesser import STRENGTHS, guess
from facetop.party.refusals import Refused
from facetop.party.table import Table

# From a buzz to the click: time to take the mouse, not to start searching.
FLOOR_S = 6.0
# With no person left in the race, the camera keeps nobody waiting.
HURRIED_S = 1.5
# A drawing is easier for the camera than a face, so it gives people a head start.
DRAWING_HANDICAP = 2.0


class TopFaceTable(Table[TopFace]):
    """A player's moves: draw, announce, imitate, pick(card, distance), pass, and buzz at the laptop.

    The table, not the player, says when a pick was made.
    """

    TIMED = "race"

    def show_face(self, ranking: Sequence[str] | None) -> None:
        """Tell the camera's seats which cards the face looks like, best first; None takes it back."""
        self._ranking = ranking
        self._thinking_since_s = self._watch.elapsed_s

    def guessers(self) -> list[int]:
        """For the laptop alone: inside the same-moment window, a missing seat betrays a right pick."""
        return [seat for seat in range(len(self.seats)) if self._game.may_pick(seat)]

    @property
    def found(self) -> bool:
        """A right pick waits for ties. Never for a screen."""
        return self._game.settles_at_ms is not None

    def floor_left_s(self) -> float | None:
        """The time left to whoever has buzzed first."""
        if not self._buzzers:
            return None
        return max(0.0, self._floor_since_s + FLOOR_S - self._watch.elapsed_s)

    def _new_moment(self, paused: bool) -> None:
        super()._new_moment(paused)
        self._buzzers: list[int] = []
        self._floor_since_s = 0.0
        self.show_face(None)

    def _extras(self) -> dict[str, Any]:
        game = self._game
        on_show = (
            game.view(game.active).card if game.phase == "race" and self.seats[game.active].camera else None
        )
        return {"buzzers": tuple(self._buzzers), "face_on_show": on_show}

    def _player(self, move: Move) -> None:
        seat, verb, args = move
        if verb == "buzz":
            self._buzz(seat)
        elif verb == "draw" and self.seats[seat].camera:
            self._commit(move, Move(seat, "imitate"))
        elif verb == "pick":
            if len(args) != 2:
                raise Refused("malformed_move")
            self._guess(Move(seat, verb, (args[0], round(self._watch.elapsed_s * 1000, 1), args[1])), seat)
        elif verb == "pass":
            self._guess(move, seat)
        else:
            self._commit(move)

    def _buzz(self, seat: int) -> None:
        if self._game.phase != "race":
            raise Refused("wrong_moment")
        if not self._game.view(seat).may_pick:
            raise Refused("active_cannot_pick" if seat == self._game.active else "no_picks_left")
        if not self._buzzers:
            self._floor_since_s = self._watch.elapsed_s
        if seat not in self._buzzers:
            self._buzzers.append(seat)

    def _guess(self, move: Move, seat: int) -> None:
        """A move that uses up `seat`'s turn at the mouse."""
        self._commit(move)
        if self._buzzers[:1] == [seat]:
            self._floor_since_s = self._watch.elapsed_s
        self._buzzers = [other for other in self._buzzers if other != seat]

    def _agenda(self) -> list[tuple[float, Callable[[], None]]]:
        if (settles_at_ms := self._game.settles_at_ms) is not None:
            # A resumed game's clock starts again from nothing, and its window is long past.
            past = settles_at_ms / 1000 - self._watch.elapsed_s > 1
            return [(0 if past else settles_at_ms / 1000, partial(self._commit, Move(HOST, "settle")))]
        if self._buzzers:
            # The timer and the camera wait for whoever has the mouse.
            seat = self._buzzers[0]
            return [
                (self._floor_since_s + FLOOR_S, partial(self._guess, Move(HOST, "forfeit", (seat,)), seat))
            ]
        agenda: list[tuple[float, Callable[[], None]]] = []
        if self.setup.timer_s:
            agenda.append((self.setup.timer_s, partial(self._commit, Move(HOST, "time_up"))))
        if self._ranking is not None:
            racing = [seat for seat, left in enumerate(self._game.view().picks_left) if left]
            cameras = [seat for seat in racing if self.seats[seat].camera]
            for seat in cameras:
                think_s = STRENGTHS[self.seats[seat].camera].think_s
                if self.seats[self._game.active].camera:
                    think_s *= DRAWING_HANDICAP
                think_s = (HURRIED_S if cameras == racing else think_s) * self._dice(seat).uniform(0.8, 1.2)
                if self.setup.timer_s:
                    # Like anybody, it would rather guess than let the bell ring.
                    think_s = max(
                        HURRIED_S / 2, min(think_s, self.setup.timer_s - 1 - self._thinking_since_s)
                    )
                agenda.append((self._thinking_since_s + think_s, partial(self._camera_picks, seat)))
        return agenda

    def _dice(self, seat: int) -> random.Random:
        return random.Random(f"{self.setup.seed}/{len(self._game.log)}/{seat}")

    def _camera_picks(self, seat: int) -> None:
        view = self._game.view(seat)
        wrong = {card for _, card in view.wrong}
        open_cards = [
            card
            for card in view.purple
            if card not in wrong and view.announced in (None, self._game.colours[card])
        ]
        card = guess(self._ranking or (), open_cards, self.seats[seat].camera, self._dice(-seat - 1))
        # It aims at the card's edge, so that a person wins a tie.
        self._player(Move(seat, "pick", (card, 1.0)) if card else Move(seat, "pass"))
        self._thinking_since_s = self._watch.elapsed_s

    def _before_last_call(self) -> int:
        log = self._game.log
        kept = len(log) - 1
        if log[kept].verb == "imitate" and self.seats[log[kept].seat].camera:
            return kept - 1
        # A right pick left in the log would win the turn again at once.
        while self._replayed(log[:kept]).settles_at_ms is not None:
            kept -= 1
        return kept
