"""Top Face at a table: the turn's timer, the same-moment window, buzzers and the camera's seats."""

import random
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import partial
from typing import Any

from facetop.deck import Deck
from facetop.games import CONTEST, HOST, HostVerb, Move, TopFace, TopFaceView
from facetop.games.topface import HAND, Phase, Verb
from facetop.party.guesser import STRENGTHS, guess, rank_by_similarity
from facetop.party.levels import table_cards
from facetop.party.refusals import Refused
from facetop.party.registry import FACES_SLOT, GameEntry, Options, register
from facetop.party.regulars import Regular, seated
from facetop.party.seats import people, with_cameras
from facetop.party.setup import Setup
from facetop.party.table import NOBODY, Schedule, Table, TableVerb, points_by_place

TOP_FACE = "topface"
TURN_S = 30
# From a buzz to the click: time to take the mouse, not to start searching.
BUZZ_S = 6.0
# With no person left in the race, the camera keeps nobody waiting.
HURRIED_S = 1.5
# A drawing is easier for the camera than a face, so it gives people a head start.
DRAWING_HANDICAP = 2.0
# Time to enjoy the last turn's result before a camera's seat begins its own.
CAMERA_DRAWS_S = 6.0


@dataclass(frozen=True)
class TopFaceOptions(Options):
    """The options of a game of Top Face, which are the arguments of `games.TopFace`."""

    cards: dict[str, str]
    challenge: str = CONTEST
    first: int = 0
    without: str | None = None
    easy: bool = False
    missed_to_back: bool = False
    spared: list[list[str]] = field(default_factory=list)
    hand: int = HAND
    bonus: bool = False

    @property
    def card_ids(self) -> list[str]:
        """The cards in play: all but those of the colour that is left out."""
        return [card for card, colour in self.cards.items() if colour != self.without]


def top_face_setup(
    names: Sequence[str],
    deck: Deck,
    *,
    camera: bool = False,
    strength: str = "",
    timer_s: int = TURN_S,
    size: int = 0,
    regulars: Mapping[str, Regular] | None = None,
    **options: Any,
) -> Setup[TopFaceOptions]:
    """Build the set-up of a game of Top Face, either a Contest or a Competition.

    Args:
        names: In seating order.
        deck: Where the cards come from.
        camera: Whether the camera referees.
        strength: One of `STRENGTHS`, if the camera also takes a seat.
        timer_s: For each race; zero for none.
        size: For a children's table, its number of cards. Hands shrink to fit it.
        regulars: What practice knows of the players, by name.
        options: Fields of `TopFaceOptions`.

    Raises:
        FacetopError: A name is missing, too long or repeated.
    """
    seats = with_cameras(people(names), strength) if strength else people(names)
    chosen = table_cards(deck, size, options.get("without")) if size else deck
    cards = {card.id: card.colour for card in deck if card.id in {one.id for one in chosen}}
    if size:
        options["hand"] = max(1, min(HAND, len(cards) // max(len(seats), 1)))
    if any(spared := [list(regular.spared) for regular in seated(seats, regulars or {})]):
        options["spared"] = spared
    return Setup(
        TOP_FACE, seats, TopFaceOptions(cards, **options), timer_s, camera or bool(strength), deck.key
    )


class TopFaceTable(Table[TopFace, TopFaceView, TopFaceOptions]):
    """A running game of Top Face, with its timer, its buzzers and its computer players.

    A player's moves are draw, redraw, announce, imitate, pick(card, distance), pass, and buzz at the laptop.
    The table, not the player, says when a pick was made.

    Attributes:
        refereed: Whether a referee is watching. `imitate` then only starts the `posing`, and the race
            begins when the referee accepts the grimace (house rule FH8).
        buzzers: Who has buzzed at the laptop, in order. The first has the mouse.
    """

    refereed = False
    posing = False

    @property
    def needs_eyes(self) -> bool:
        """Whether a pose or a race is under way, so that the players must watch the screen."""
        return self.posing or (self._game.phase == Phase.RACE and not self.paused)

    @property
    def face_on_show(self) -> str | None:
        """The id of the card that a computer player is imitating, if any.

        It is the answer: never send it to a phone.
        """
        game = self._game
        return game.view(game.active).card if game.phase == Phase.RACE and self._cameras_turn else None

    @property
    def has_seen_face(self) -> bool:
        """Whether the computer players have been given a face to guess from, through `show_face`."""
        return self._ranking is not None

    def guessers(self) -> list[int]:
        """The seats that may still pick a card this turn.

        Never send it to a phone: while a tie is still possible, a missing seat betrays a right pick.
        """
        return [seat for seat in self.present if self._game.may_pick(seat)]

    def rulings(self) -> tuple[int, ...]:
        """The seats to which the host may award the present or the last turn: each guesser, and NOBODY."""
        game = self._game
        if game.phase == Phase.RACE:
            active = game.active
        elif game.phase != Phase.LOOK and game.last and self._ended_by_play:
            active = game.last.active
        else:
            return ()
        return (*(seat for seat in self.present if seat != active), NOBODY)

    def evening_points(self) -> dict[int, int]:
        """What the finished game adds to each player's running score, by seat."""
        game = self._game.view()
        places = game.places or ()
        return points_by_place(places) if any(game.scores) or len(set(places)) > 1 else {}

    def rematch(self) -> tuple[Setup[TopFaceOptions], dict[str, Any]]:
        """The set-up and saved notes for a rematch, with the options adjusted to the remaining players."""
        (setup, notes), options, present = super().rematch(), self.setup.options, self.present
        spared = [options.spared[seat] if seat < len(options.spared) else [] for seat in present]
        first = present.index(options.first) if options.first in present else 0
        hand = max(1, min(options.hand, len(options.card_ids) // len(present)))
        return replace(setup, options=replace(options, spared=spared, first=first, hand=hand)), notes

    def buzz_left_s(self) -> float | None:
        """The seconds that the first player to buzz has left to pick; None if nobody has buzzed."""
        if not self.buzzers:
            return None
        return max(0.0, self._buzzed_at_s + BUZZ_S - self._stopwatch.elapsed_s)

    def set_refereed(self, refereed: bool) -> None:
        """Turn the camera's checking of grimaces on or off.

        Turned off during a pose, the player goes back to looking at their card.
        """
        self.refereed = refereed
        if self.posing and not refereed:
            self.posing = False
            self._changed()

    def accept(self, close: bool = False) -> None:
        """Accept the posed grimace and start the race. Raises as `play` does.

        A `close` likeness earns a bonus point, in a game that gives one.
        """
        moves = [Move(self._game.active, Verb.IMITATE)]
        if close and self._game.gives_bonus:
            moves.append(Move(HOST, Verb.BONUS))
        self._commit(*moves)
        self._changed()

    def call_foul(self) -> None:
        """End the turn as lost, because the camera saw no grimace. Raises as `play` does."""
        self._commit(Move(self._game.active, Verb.IMITATE), Move(HOST, Verb.FOUL))
        self._changed()

    def show_face(self, ranking: Sequence[str] | None) -> None:
        """Give the computer players the cards that the face resembles, best first; None clears that."""
        self._ranking = ranking
        self._thinking_since_s = self._stopwatch.elapsed_s

    @property
    def _cameras_turn(self) -> bool:
        return bool(self.seats[self._game.active].camera)

    @property
    def _timed(self) -> bool:
        return self._game.phase == Phase.RACE or (self._game.phase == Phase.DRAW and self._cameras_turn)

    @property
    def _seconds_left(self) -> float | None:
        racing = self.setup.timer_s and self._game.phase == Phase.RACE
        return max(0.0, self.setup.timer_s - self._stopwatch.elapsed_s) if racing else None

    def _to_move(self) -> Sequence[int]:
        """In a race, the active player too, for as long as they must hold the face."""
        seats = self.guessers()
        if self._game.phase != Phase.RACE or not self.has_seen_face:
            seats.append(self._game.active)
        return sorted(seats)

    def _stage(self) -> object:
        return super()._stage(), self._game.turn

    def _new_moment(self, paused: bool) -> None:
        super()._new_moment(paused)
        self.buzzers: tuple[int, ...] = ()
        self.posing = False
        self._buzzed_at_s = 0.0
        shown = self.face_on_show
        self.show_face(rank_by_similarity(shown, self._game.on_show, self._rng(HOST)) if shown else None)

    def _player(self, move: Move) -> None:
        seat, verb, args = move
        game = self._game
        if verb == TableVerb.BUZZ:
            self._buzz(seat)
        elif verb == Verb.DRAW and self.seats[seat].camera:
            self._commit(move, Move(seat, Verb.IMITATE))
        elif verb == Verb.IMITATE and self.refereed and move in game.legal_moves(seat):
            self.posing = True
        elif verb == Verb.REDRAW:
            self._commit(move)
            self.posing = False
        elif verb == Verb.PICK:
            if len(args) != 2:
                raise Refused("malformed_move")
            if game.may_pick(seat) and any(args[0] == card for _, card in game.view().wrong):
                raise Refused("already_tried")
            self._guess(
                Move(seat, verb, (args[0], round(self._stopwatch.elapsed_s * 1000, 1), args[1])), seat
            )
        elif verb == Verb.PASS:
            self._guess(move, seat)
        else:
            self._commit(move)

    def _buzz(self, seat: int) -> None:
        if self._game.phase != Phase.RACE:
            raise Refused("wrong_moment")
        if not self._game.may_pick(seat):
            raise Refused("active_cannot_pick" if seat == self._game.active else "no_picks_left")
        if not self.buzzers:
            self._buzzed_at_s = self._stopwatch.elapsed_s
        if seat not in self.buzzers:
            self.buzzers += (seat,)

    def _guess(self, move: Move, seat: int) -> None:
        """A move that uses up `seat`'s turn at the mouse."""
        self._commit(move)
        if self.buzzers[:1] == (seat,):
            self._buzzed_at_s = self._stopwatch.elapsed_s
        self.buzzers = tuple(other for other in self.buzzers if other != seat)

    def _schedule(self) -> Schedule:
        game = self._game
        if game.phase == Phase.DRAW:
            draw = (CAMERA_DRAWS_S, partial(self._player, Move(game.active, Verb.DRAW)))
            return [] if self.neighbour_shows_secret else [draw]
        if (settles_at_ms := game.settles_at_ms) is not None:
            # A resumed game's clock starts again from nothing, and its window is long past.
            past = settles_at_ms / 1000 - self._stopwatch.elapsed_s > 1
            return [(0 if past else settles_at_ms / 1000, partial(self._commit, Move(HOST, Verb.SETTLE)))]
        if self.buzzers:
            # The timer and the camera wait for whoever has the mouse.
            forfeit = Move(HOST, Verb.FORFEIT, self.buzzers[:1])
            return [(self._buzzed_at_s + BUZZ_S, partial(self._guess, forfeit, self.buzzers[0]))]
        schedule: Schedule = []
        if self.setup.timer_s:
            schedule.append((self.setup.timer_s, partial(self._commit, Move(HOST, Verb.TIME_UP))))
        return schedule + self._camera_schedule()

    def _camera_schedule(self) -> Schedule:
        racing = self.guessers()
        cameras = [seat for seat in racing if self.seats[seat].camera]
        # A camera that is shown no face waits for one, or for the people, and then gives up.
        if self._ranking is None and (self.refereed or cameras != racing):
            return []
        schedule: Schedule = []
        for seat in cameras:
            think_s = STRENGTHS[self.seats[seat].camera].think_s
            if self._cameras_turn:
                think_s *= DRAWING_HANDICAP
            think_s = (HURRIED_S if cameras == racing else think_s) * self._rng(seat).uniform(0.8, 1.2)
            if self.setup.timer_s:
                # Like anybody, it would rather guess than let the bell ring.
                think_s = max(HURRIED_S / 2, min(think_s, self.setup.timer_s - 1 - self._thinking_since_s))
            schedule.append((self._thinking_since_s + think_s, partial(self._camera_picks, seat)))
        return schedule

    def _rng(self, seat: int) -> random.Random:
        return random.Random(f"{self.setup.seed}/{len(self._game.log)}/{seat}")

    def _camera_picks(self, seat: int) -> None:
        view = self._game.view(seat)
        wrong = {card for _, card in view.wrong}
        open_cards = [
            card
            for card in view.purple
            if card not in wrong and view.announced in (None, self._game.colours[card])
        ]
        card = guess(self._ranking or (), open_cards, self.seats[seat].camera, self._rng(-seat - 1))
        # It aims at the card's edge, so that a person wins a tie.
        self._player(Move(seat, Verb.PICK, (card, 1.0)) if card else Move(seat, Verb.PASS))
        self._thinking_since_s = self._stopwatch.elapsed_s

    def _overrule(self, ruling: int) -> None:
        move = Move(HOST, HostVerb.VOID) if ruling == NOBODY else Move(HOST, HostVerb.AWARD, (ruling,))
        kept = len(self._game.log)
        if self._game.phase != Phase.RACE:
            kept -= 1  # the ruling replaces the move that ended the last turn
        self._commit(move, kept=kept)

    def _before_undo(self) -> int:
        log = self._game.log
        kept = len(log) - 1
        # Moves that were made in one step are undone in one.
        if log[kept].verb in (Verb.BONUS, Verb.FOUL) or (
            log[kept].verb == Verb.IMITATE and self.seats[log[kept].seat].camera
        ):
            return kept - 1
        # A right pick left in the log would win the turn again at once.
        while self._replayed(log[:kept]).settles_at_ms is not None:
            kept -= 1
        return kept


register(GameEntry(TOP_FACE, FACES_SLOT, TopFace, TopFaceTable, TopFaceOptions))
