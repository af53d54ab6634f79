"""Top Face!: the Contest and the Competition. docs/contributing.md numbers the rules."""

import random
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass
from enum import auto
from typing import Any, ClassVar, NamedTuple

from facetop.games.base import HOST, HostVerb, OpenGame, Term, places, require, shuffled

FEWEST, MOST = 3, 8
WHITE_POINTS, PURPLE_POINTS, BONUS_POINTS = 1, 2, 1
WINNING_POINTS = 9
HAND = 5
# Right picks this close to the first count as simultaneous (FH1).
SAME_MOMENT_MS = 150


class Challenge(Term):
    """The two ways to play Top Face: for points, or to empty one's hand."""

    CONTEST = auto()
    COMPETITION = auto()


CONTEST, COMPETITION = Challenge.CONTEST, Challenge.COMPETITION


class Phase(Term):
    """The phase of a Top Face turn: before the draw, looking at the card, the race to find it, or over."""

    DRAW = auto()
    LOOK = auto()
    RACE = auto()
    OVER = auto()


class Verb(Term):
    """The moves of Top Face: first the players', then the host's."""

    DRAW = auto()
    REDRAW = auto()
    ANNOUNCE = auto()
    IMITATE = auto()
    PICK = auto()
    PASS = auto()
    SETTLE = auto()
    TIME_UP = auto()
    FORFEIT = auto()
    BONUS = auto()
    FOUL = auto()


class Why(Term):
    """The reason that a Top Face turn ended: a right guess, a host's ruling, a miss, the time or a foul."""

    GUESSED = auto()
    RULING = auto()
    MISSED = auto()
    TIME = auto()
    # The referee saw no grimace (FH8).
    FOUL = auto()


class Pick(NamedTuple):
    """A guesser's choice of a card, with when and where the finger landed."""

    seat: int
    card: str
    at_ms: float
    # From the finger to the card's centre, as a share of the card's size.
    distance: float


@dataclass(frozen=True)
class TurnResult:
    """The outcome of one turn of Top Face: who imitated which card, and who guessed it."""

    turn: int
    active: int
    guesser: int | None
    # A card that a Competition has missed stays secret until the end, because it stays in the hand.
    card: str | None
    why: Why
    tied: tuple[int, ...]
    # Each wrong pick's seat and card.
    wrong: tuple[tuple[int, str], ...]
    bonus: bool


@dataclass(frozen=True)
class TopFaceView:
    """A snapshot of a Top Face game, as one player may see it. Tuples of numbers are indexed by seat."""

    challenge: Challenge
    phase: Phase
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
    last: TurnResult | None
    places: tuple[int, ...] | None
    # Once a Competition is over, its missed turns with their cards.
    misses: tuple[TurnResult, ...]
    away: tuple[int, ...]
    may_redraw: bool
    # The rest is for this seat alone.
    card: str | None
    may_pick: bool


class TopFace(OpenGame[TopFaceView]):
    """The rules of Top Face: one player pulls the face on a secret card, and the others race to find it.

    >>> from facetop.games import HOST, Move
    >>> game = TopFace(4, {"kiss": "red", "wink": "blue"}, seed=1)
    >>> game.play(Move(0, "draw"))
    >>> game.play(Move(0, "imitate"))
    >>> game.play(Move(2, "pick", (game.view(0).card, 900, 0.1)))
    >>> game.play(Move(HOST, "settle"))
    >>> game.view().scores
    (1, 0, 2, 0)

    Args:
        players: From 3 to 8.
        cards: Each card's id and its background colour.
        seed: Decides the shuffle.
        challenge: "contest" or "competition".
        first: The seat that starts (rule F5).
        without: A colour whose cards are left out (rule F4).
        easy: The active player may announce the colour (rule F12).
        missed_to_back: In a Competition, a missed card goes to the back of the hand (house rule FH4).
        spared: For each seat, the cards that it is dealt only when no other is left (house rule FH7).
        hand: The cards that a Competition deals each player.
        bonus: In a Contest, the host may give a close imitation a point (house rule FH9).

    Raises:
        IllegalMove: The arguments make no game.
    """

    phase: Phase
    BETWEEN = Phase.DRAW
    PLAYER_MOVES: ClassVar = {
        Verb.DRAW: (),
        Verb.REDRAW: (),
        Verb.ANNOUNCE: (),
        Verb.IMITATE: (),
        Verb.PICK: (str, float, float),
        Verb.PASS: (),
    }
    HOST_MOVES: ClassVar = {
        Verb.SETTLE: (),
        Verb.TIME_UP: (),
        Verb.FORFEIT: (int,),
        Verb.BONUS: (),
        Verb.FOUL: (),
        HostVerb.AWARD: (int,),
        HostVerb.VOID: (),
        HostVerb.FINISH: (),
        **OpenGame.SEATING_MOVES,
    }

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
        hand: int = HAND,
        bonus: bool = False,
    ) -> None:
        super().__init__(players, FEWEST, MOST)
        require(challenge in (CONTEST, COMPETITION) and type(hand) is int and hand > 0, "bad_option")
        require(type(first) is int and 0 <= first < players, "no_such_seat")
        require(len(spared) in (0, players), "bad_option")
        self._spared = [frozenset(cards) for cards in spared or [()] * players]
        self.colours = {card: colour for card, colour in cards.items() if colour != without}
        needed = hand * players if challenge == COMPETITION else 1
        require(len(self.colours) >= needed, "too_few_cards", needed=needed, found=len(self.colours))
        self.challenge, self.easy, self.missed_to_back = Challenge(challenge), easy, missed_to_back
        self.gives_bonus = bonus and challenge == CONTEST
        self.purple = list(self.colours)
        self.pile = shuffled(self.colours, random.Random(seed))
        self.hands: list[list[str]] = [[] for _ in range(players)]
        if challenge == COMPETITION:
            # Whoever can make the fewest cards is served first.
            for seat in sorted(range(players), key=lambda seat: -len(self._spared[seat])):
                self.hands[seat] = [self._take_for(seat) for _ in range(hand)]
        self.discards: list[str] = []
        self.whites_won: list[list[str]] = [[] for _ in range(players)]
        self.purples_won: list[list[str]] = [[] for _ in range(players)]
        self.turn = 0
        self.last: TurnResult | None = None
        self._announced: str | None = None
        self._redrawn = self._close_imitation = False
        self._bonuses: list[int] = []
        self._misses: list[TurnResult] = []
        self._been_active: set[int] = set()
        self._begin_turn(first)

    @property
    def scores(self) -> tuple[int, ...]:
        """Each seat's points."""
        return tuple(
            WHITE_POINTS * len(self.whites_won[seat])
            + PURPLE_POINTS * len(self.purples_won[seat])
            + BONUS_POINTS * self._bonuses.count(seat)
            for seat in range(self.players)
        )

    @property
    def settles_at_ms(self) -> float | None:
        """The time until which other right picks tie with the first one; None before any right pick.

        It is for the game's timer, and must not be shown to players.
        """
        return self._right[0].at_ms + SAME_MOMENT_MS if self._right else None

    @property
    def on_show(self) -> Sequence[str]:
        """The purple cards that the players see, and may pick."""
        return self.purple

    def view(self, seat: int | None = None) -> TopFaceView:
        """The game's state as the player `seat` may see it; None gives a spectator's view.

        Only the active player sees the secret card.
        """
        in_play = self.phase in (Phase.LOOK, Phase.RACE)
        return TopFaceView(
            challenge=self.challenge,
            phase=self.phase,
            turn=self.turn,
            active=self.active,
            purple=tuple(self.on_show),
            pile=len(self.pile),
            scores=self.scores,
            hands=tuple(map(len, self.hands)),
            picks_left=tuple(self._picks_left),
            wrong=tuple(self._wrong),
            may_announce=self._may_announce,
            announced=self._announced,
            last=self.last,
            places=self._places() if self.over else None,
            misses=tuple(self._misses) if self.over else (),
            away=self.away,
            may_redraw=self._may_redraw,
            card=self._source[0] if seat == self.active and in_play else None,
            may_pick=self.may_pick(seat),
        )

    def may_pick(self, seat: int | None) -> bool:
        """Whether that seat may pick a card now."""
        return self.phase == Phase.RACE and seat in self._guessers()

    def _legal_moves(self, seat: int) -> Iterable[tuple[Any, ...]]:
        if seat == HOST:
            if self.phase == Phase.RACE:
                if self._right:
                    yield (Verb.SETTLE,)
                if self.gives_bonus and not self._close_imitation:
                    yield (Verb.BONUS,)
                yield from ((Verb.TIME_UP,), (Verb.FOUL,), (HostVerb.VOID,))
                yield from ((Verb.FORFEIT, other) for other in self._guessers())
                yield from ((HostVerb.AWARD, other) for other in self.present if other != self.active)
            yield from self._seating_moves()
            yield (HostVerb.FINISH,)
        elif seat == self.active:
            if self.phase == Phase.DRAW:
                yield (Verb.DRAW,)
            if self.phase == Phase.LOOK:
                yield (Verb.IMITATE,)
            if self._may_redraw:
                yield (Verb.REDRAW,)
            if self._may_announce:
                yield (Verb.ANNOUNCE,)
        elif self.may_pick(seat):
            yield from ((Verb.PICK, card, 0, 0) for card in self.on_show if (seat, card) not in self._wrong)
            yield (Verb.PASS,)

    @property
    def _source(self) -> list[str]:
        """The stack whose first card is in play."""
        return self.pile if self.challenge == CONTEST else self.hands[self.active]

    @property
    def _may_announce(self) -> bool:
        return self.easy and self.phase in (Phase.LOOK, Phase.RACE) and not self._announced

    @property
    def _may_redraw(self) -> bool:
        others = len(self._source) - 1 + (len(self.pile) if self.challenge == COMPETITION else 0)
        return self.phase == Phase.LOOK and not self._redrawn and others > 0

    def _take_for(self, seat: int) -> str:
        return self.pile.pop(
            next((n for n, card in enumerate(self.pile) if card not in self._spared[seat]), 0)
        )

    def _guessers(self) -> list[int]:
        waiting = {pick.seat for pick in self._right}
        return [seat for seat, left in enumerate(self._picks_left) if left and seat not in waiting]

    def _as_active(self, seat: int, *phases: Phase) -> None:
        self._during(*phases)
        require(seat == self.active, "not_your_turn")

    def _as_finder(self, seat: int) -> None:
        self._during(Phase.RACE)
        require(seat in self.present, "no_such_seat")
        require(seat != self.active, "active_cannot_pick")

    def _as_guesser(self, seat: int) -> None:
        self._as_finder(seat)
        require(seat in self._guessers(), "no_picks_left")

    def _draw(self, seat: int) -> None:
        self._as_active(seat, Phase.DRAW)
        if self.challenge == CONTEST:
            self.pile.insert(0, self._take_for(seat))
        self.phase = Phase.LOOK

    def _redraw(self, seat: int) -> None:
        """Once a turn, a card that others have seen goes under the pile, or behind the hand (FH10)."""
        self._as_active(seat, Phase.LOOK)
        require(self._may_redraw, "no_redraw")
        source = self._source
        seen = source.pop(0)
        if self.pile:
            source.insert(0, self._take_for(seat))
            self.pile.append(seen)
        else:
            source.append(seen)
        self._redrawn, self._announced = True, None

    def _announce(self, seat: int) -> None:
        self._as_active(seat, Phase.LOOK, Phase.RACE)
        require(self.easy, "not_easy_mode")
        require(not self._announced, "wrong_moment")
        self._announced = self.colours[self._source[0]]

    def _imitate(self, seat: int) -> None:
        self._as_active(seat, Phase.LOOK)
        self.phase = Phase.RACE

    def _pick(self, seat: int, card: str, at_ms: float, distance: float) -> None:
        self._as_guesser(seat)
        require(card in self.on_show, "not_on_table")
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

    def _bonus(self) -> None:
        self._during(Phase.RACE)
        require(self.gives_bonus and not self._close_imitation, "wrong_moment")
        self._close_imitation = True

    def _foul(self) -> None:
        self._during(Phase.RACE)
        self._end_turn(None, Why.FOUL)

    def _settle(self) -> None:
        require(self._right, "wrong_moment")
        self._close(Why.MISSED)

    def _time_up(self) -> None:
        self._during(Phase.RACE)
        self._close(Why.TIME)

    def _award(self, seat: int) -> None:
        self._as_finder(seat)
        self._end_turn(seat, Why.RULING)

    def _void(self) -> None:
        self._during(Phase.RACE)
        self._end_turn(None, Why.RULING)

    def _finish(self) -> None:
        self.phase = Phase.OVER

    def _can_seat(self) -> bool:
        return len(self.pile) >= max(map(len, self.hands))

    def _seats_changed(self) -> None:
        """A newcomer starts with no points, or with as many cards as the fullest hand (FH11)."""
        if len(self.hands) < self.players:
            self._spared.append(frozenset())
            self.hands.append([self.pile.pop(0) for _ in range(max(map(len, self.hands)))])
            self.whites_won.append([])
            self.purples_won.append([])
        self._give_picks(self.left_of(self.active) if self.active in self.away else self.active)

    def _end_if_spent(self) -> None:
        if not self._guessers():
            self._close(Why.MISSED)

    def _close(self, why_not: Why) -> None:
        if not self._right:
            self._end_turn(None, why_not)
            return
        best = min(self._right, key=lambda pick: (pick.distance, pick.at_ms))
        self._end_turn(best.seat, Why.GUESSED, tuple(pick.seat for pick in self._right if pick is not best))

    def _end_turn(self, guesser: int | None, why: Why, tied: tuple[int, ...] = ()) -> None:
        active, source, card = self.active, self._source, self._source[0]

        def result(shown: str | None) -> TurnResult:
            wrong = tuple(self._wrong)
            return TurnResult(self.turn, active, guesser, shown, why, tied, wrong, self._close_imitation)

        self.last = result(card)
        if self._close_imitation:
            self._bonuses.append(active)
        self._been_active.add(active)
        following = self.left_of(active)
        if guesser is None:
            if self.challenge == COMPETITION:
                self._misses.append(self.last)
                self.last = result(None)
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
        if not source or (self._been_active >= set(self.present) and max(self.scores) >= WINNING_POINTS):
            self.phase = Phase.OVER

    def _begin_turn(self, active: int) -> None:
        self.phase = Phase.DRAW
        self.turn += 1
        self._give_picks(active)
        self._wrong: list[tuple[int, str]] = []
        self._right: list[Pick] = []
        self._announced = None
        self._redrawn = self._close_imitation = False

    def _give_picks(self, active: int) -> None:
        self.active = active
        picks = 2 if len(self.present) == FEWEST else 1
        self._picks_left = [0 if seat in (active, *self.away) else picks for seat in range(self.players)]

    def _places(self) -> tuple[int, ...]:
        if self.challenge == CONTEST:
            return places([-score for score in self.scores])
        second = self.last.guesser if self.last and not all(self.hands) else None
        return places([(bool(hand), seat != second, len(hand)) for seat, hand in enumerate(self.hands)])
