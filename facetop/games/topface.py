"""Top Face!: the Contest and the Competition. docs/party.md numbers the rules."""

import random
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from typing import ClassVar, NamedTuple

from facetop.games.base import Game, places, require, shuffled

CONTEST, COMPETITION = "contest", "competition"
FEWEST, MOST = 3, 8
WHITE_POINTS, PURPLE_POINTS = 1, 2
WINNING_POINTS = 9
HAND = 5
# Right picks this close to the first count as simultaneous (FH1).
SAME_MOMENT_MS = 150


class Pick(NamedTuple):
    seat: int
    card: str
    at_ms: float
    # From the finger to the card's centre, as a share of the card's size.
    distance: float


@dataclass(frozen=True)
class Outcome:
    """How a turn ended. `why` is guessed, ruling, missed or time."""

    active: int
    guesser: int | None
    # Stays secret when it was not guessed, because it will be played again.
    card: str | None
    why: str
    tied: tuple[int, ...] = ()


@dataclass(frozen=True)
class TopFaceView:
    challenge: str
    # draw, look, race or over.
    phase: str
    turn: int
    active: int
    purple: tuple[str, ...]
    pile: int
    scores: tuple[int, ...]
    hands: tuple[int, ...]
    picks_left: tuple[int, ...]
    wrong: tuple[tuple[int, str], ...]
    may_announce: bool
    announced: str | None
    last: Outcome | None
    places: tuple[int, ...] | None
    # The rest is for this seat alone.
    card: str | None
    may_pick: bool


class TopFace(Game):
    """`cards` maps each card to its background colour. `without` removes a colour (F4), `first` starts (F5).

    `spared` lists, for each seat, the cards that it is dealt only when no other is left (FH7).

    >>> from facetop.games import HOST, Move
    >>> game = TopFace(4, {"kiss": "red", "wink": "blue"}, seed=1)
    >>> game.play(Move(0, "draw"))
    >>> game.play(Move(0, "imitate"))
    >>> game.play(Move(2, "pick", (game.view(0).card, 900, 0.1)))
    >>> game.play(Move(HOST, "settle"))
    >>> game.view().scores
    (1, 0, 2, 0)
    """

    PLAYER_MOVES: ClassVar = {
        "draw": (),
        "announce": (),
        "imitate": (),
        "pick": (str, float, float),
        "pass": (),
    }
    HOST_MOVES: ClassVar = {"settle": (), "time_up": (), "forfeit": (int,), "award": (int,), "void": ()}

    def __init__(
        self,
        players: int,
        cards: Mapping[str, str],
        seed: int = 0,
        *,
        challenge: str = CONTEST,
        first: int = 0,
        without: str | None = None,
        easy: bool = False,
        missed_to_back: bool = False,
        spared: Sequence[Collection[str]] = (),
    ) -> None:
        super().__init__(players, FEWEST, MOST)
        require(challenge in (CONTEST, COMPETITION), "bad_option")
        require(type(first) is int and 0 <= first < players, "no_such_seat")
        require(len(spared) in (0, players), "bad_option")
        self._spared = [frozenset(cards) for cards in spared or [()] * players]
        self.colours = {card: colour for card, colour in cards.items() if colour != without}
        needed = HAND * players if challenge == COMPETITION else 1
        require(len(self.colours) >= needed, "too_few_cards", needed=needed, found=len(self.colours))
        self.challenge, self.easy, self.missed_to_back = challenge, easy, missed_to_back
        self.purple = list(self.colours)
        self.pile = shuffled(self.colours, random.Random(seed))
        self.hands: list[list[str]] = [[] for _ in range(players)]
        if challenge == COMPETITION:
            # Whoever can make the fewest cards is served first.
            for seat in sorted(range(players), key=lambda seat: -len(self._spared[seat])):
                self.hands[seat] = [self._take_for(seat) for _ in range(HAND)]
        self.discards: list[str] = []
        self.whites_won: list[list[str]] = [[] for _ in range(players)]
        self.purples_won: list[list[str]] = [[] for _ in range(players)]
        self.turn = 0
        self.last: Outcome | None = None
        self._been_active: set[int] = set()
        self._announced: str | None = None
        self._begin_turn(first)

    @property
    def scores(self) -> tuple[int, ...]:
        return tuple(
            WHITE_POINTS * len(whites) + PURPLE_POINTS * len(purples)
            for whites, purples in zip(self.whites_won, self.purples_won, strict=True)
        )

    @property
    def settles_at_ms(self) -> float | None:
        """When the window opened by the first right pick closes. For the table's clock, not for players."""
        return self._right[0].at_ms + SAME_MOMENT_MS if self._right else None

    def view(self, seat: int | None = None) -> TopFaceView:
        return TopFaceView(
            challenge=self.challenge,
            phase=self.phase,
            turn=self.turn,
            active=self.active,
            purple=tuple(self.purple),
            pile=len(self.pile),
            scores=self.scores,
            hands=tuple(map(len, self.hands)),
            picks_left=tuple(self._picks_left),
            wrong=tuple(self._wrong),
            may_announce=self.easy and self.phase in ("look", "race") and not self._announced,
            announced=self._announced,
            last=self.last,
            places=self._places() if self.over else None,
            card=self._source[0] if seat == self.active and self.phase in ("look", "race") else None,
            may_pick=self.may_pick(seat),
        )

    def may_pick(self, seat: int | None) -> bool:
        return self.phase == "race" and seat in self._guessers()

    @property
    def _source(self) -> list[str]:
        """The stack whose first card is in play."""
        return self.pile if self.challenge == CONTEST else self.hands[self.active]

    def _take_for(self, seat: int) -> str:
        return self.pile.pop(
            next((n for n, card in enumerate(self.pile) if card not in self._spared[seat]), 0)
        )

    def _guessers(self) -> list[int]:
        waiting = {pick.seat for pick in self._right}
        return [seat for seat, left in enumerate(self._picks_left) if left and seat not in waiting]

    def _as_active(self, seat: int, *phases: str) -> None:
        self._during(*phases)
        require(seat == self.active, "not_your_turn")

    def _as_guesser(self, seat: int) -> None:
        self._during("race")
        require(0 <= seat < self.players, "no_such_seat")
        require(seat != self.active, "active_cannot_pick")
        require(seat in self._guessers(), "no_picks_left")

    def _draw(self, seat: int) -> None:
        self._as_active(seat, "draw")
        if self.challenge == CONTEST:
            self.pile.insert(0, self._take_for(seat))
        self.phase = "look"

    def _announce(self, seat: int) -> None:
        self._as_active(seat, "look", "race")
        require(self.easy, "not_easy_mode")
        require(not self._announced, "wrong_moment")
        self._announced = self.colours[self._source[0]]

    def _imitate(self, seat: int) -> None:
        self._as_active(seat, "look")
        self.phase = "race"

    def _pick(self, seat: int, card: str, at_ms: float, distance: float) -> None:
        self._as_guesser(seat)
        require(card in self.purple, "not_on_table")
        require((seat, card) not in self._wrong, "already_tried")
        require(self.settles_at_ms is None or at_ms <= self.settles_at_ms, "too_late")
        if card == self._source[0]:
            self._right.append(Pick(seat, card, at_ms, distance))
        else:
            self._wrong.append((seat, card))
            self._picks_left[seat] -= 1
        self._end_if_spent()

    def _pass(self, seat: int) -> None:
        self._as_guesser(seat)
        self._picks_left[seat] = 0
        self._end_if_spent()

    def _forfeit(self, seat: int) -> None:
        self._as_guesser(seat)
        self._picks_left[seat] -= 1
        self._end_if_spent()

    def _settle(self) -> None:
        require(self._right, "wrong_moment")
        self._close("missed")

    def _time_up(self) -> None:
        self._during("race")
        self._close("time")

    def _award(self, seat: int) -> None:
        self._during("race")
        require(0 <= seat < self.players, "no_such_seat")
        require(seat != self.active, "active_cannot_pick")
        self._end_turn(seat, "ruling")

    def _void(self) -> None:
        self._during("race")
        self._end_turn(None, "ruling")

    def _end_if_spent(self) -> None:
        if not self._guessers():
            self._close("missed")

    def _close(self, why_not: str) -> None:
        if not self._right:
            self._end_turn(None, why_not)
            return
        best = min(self._right, key=lambda pick: (pick.distance, pick.at_ms))
        self._end_turn(best.seat, "guessed", tuple(pick.seat for pick in self._right if pick is not best))

    def _end_turn(self, guesser: int | None, why: str, tied: tuple[int, ...] = ()) -> None:
        active, source, card = self.active, self._source, self._source[0]
        self.last = Outcome(active, guesser, None if guesser is None else card, why, tied)
        self._been_active.add(active)
        following = self.left_of(active)
        if guesser is None:
            if self.challenge == CONTEST or self.missed_to_back:
                source.append(source.pop(0))
        elif self.challenge == CONTEST:
            self.whites_won[active].append(source.pop(0))
            self.purple.remove(card)
            self.purples_won[guesser].append(card)
        else:
            self.discards.append(source.pop(0))
            following = guesser
        self._begin_turn(following)
        if not source or (len(self._been_active) == self.players and max(self.scores) >= WINNING_POINTS):
            self.phase = "over"

    def _begin_turn(self, active: int) -> None:
        self.phase, self.active = "draw", active
        self.turn += 1
        picks = 2 if self.players == FEWEST else 1
        self._picks_left = [0 if seat == active else picks for seat in range(self.players)]
        self._wrong: list[tuple[int, str]] = []
        self._right: list[Pick] = []
        self._announced = None

    def _places(self) -> tuple[int, ...]:
        if self.challenge == CONTEST:
            return places([-score for score in self.scores])
        second = self.last.guesser if self.last else None
        return places([(bool(hand), seat != second, len(hand)) for seat, hand in enumerate(self.hands)])
