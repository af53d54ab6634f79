"""The camera hosts a Showdown. Those who do not fit in its picture together play in heats."""

import random
from collections import Counter
from collections.abc import Collection

from facetop.deck import Card, Deck
from facetop.games import HOST, Move
from facetop.games.showdown import Kind
from facetop.judge import Scene
from facetop.party.camera.hands_free_controller import GATHER_S, HandsFreeController
from facetop.party.camera.lineup import Lineup
from facetop.party.camera.replay import Replay, ReplayRecorder
from facetop.party.camera.round_controller import ASK_S
from facetop.party.camera.rounds import ROUND_KINDS, Plan, ShowdownRound
from facetop.party.cue import Beat, Phrase, verbatim
from facetop.party.highlights import Highlights
from facetop.party.remarks import Commentator
from facetop.party.results import Result
from facetop.party.showdown_table import ShowdownTable

# With somebody missing, those in the picture wait this long for them before they play as a heat.
# Once a game has needed heats, or for somebody who has only left the sofa, they wait less.
HEAT_PATIENCE_S, KNOWN_HEAT_PATIENCE_S = 5.0, 2.5
# The next heat gets this long to come. Players for whom there has been room all along get ASK_S.
CHANGEOVER_S = 20.0
# A player who missed the roll call is asked again for this long, if there is a face that could be theirs.
SECOND_CHANCE_S, SECOND_CHANCES = 5.5, 2
# A player whom the camera loses in this many heats of a round sits the round out.
TRIES = 2
# The reveal: the losers together, and then the winner. Each lasts at least this long, and until it is said.
LOSERS_S, WINNER_S = 1.6, 2.8
_SPOKEN_LETTERS_A_SECOND = 17


def _spoken_s(*phrases: Phrase) -> float:
    return sum(len(str(phrase)) for phrase in phrases) / _SPOKEN_LETTERS_A_SECOND


class ShowdownController(HandsFreeController[ShowdownTable]):
    """The round controller of Showdown: it gathers the players, runs each kind of round, and comments.

    Attributes:
        round: The present round, or in a reveal the one that has just ended.
        results: That round's, by seat.
        replay: Its funniest second.
        winner_at_s: When, in a reveal, the winner is announced.
        heat: The number of the present heat in its round, from 1.
    """

    COUNT_S = 0.55

    def __init__(self, table: ShowdownTable, deck: Deck, lineup: Lineup, highlights: Highlights) -> None:
        super().__init__(table, deck, lineup, highlights)
        self.round: ShowdownRound | None = None
        self.results: dict[int, Result] = {}
        self.replay: Replay | None = None
        self.winner_at_s, self.heat = LOSERS_S, 1
        self._commentator = Commentator(deck, table.saved.id, lineup.evening.said)
        self._loser_line, self._winner_lines = Phrase(), (Phrase(), Phrase())
        self._recorder = ReplayRecorder()
        self._missed: Counter[int] = Counter()
        self._had_heats, self._second_chances = False, 0
        self._had_no_room: frozenset[int] = frozenset()
        self._round_number = 0

    @property
    def rules(self) -> Phrase:
        """The present round, in a line."""
        return self._round.rule

    @property
    def rules_s(self) -> float:
        """How long it takes to name the round and say its line."""
        return _spoken_s(self._round.TITLE, self.rules) + 0.3

    @property
    def explaining(self) -> bool:
        """Whether the round has yet to begin, so that the game waits while its line is said."""
        return not self.table.in_round

    @property
    def look_s(self) -> float:
        """How long the countdown shows the card before its numbers."""
        return self._round.LOOK_S

    @property
    def waiting(self) -> list[int]:
        """The contestants who have yet to play this round."""
        contestants = self.table.view().game.contestants
        to_play = [seat for seat in contestants if seat not in self.results and self._missed[seat] < TRIES]
        playing = [seat for seat in to_play if seat not in self.sitting_out]
        return playing if playing or self.results else to_play

    @property
    def reveal_s(self) -> float:
        """The seconds that the last round's results take to show."""
        return self.winner_at_s + max(WINNER_S, _spoken_s(*self._winner_lines) + 0.2)

    @property
    def card(self) -> Card | None:
        """The card of the deck that everybody is to look at now."""
        if self.beat not in (Beat.COUNTDOWN, Beat.POSE):
            return None
        shown = self._round.preview if self.beat == Beat.COUNTDOWN else self._round.shown
        return shown if isinstance(shown, Card) else None

    @property
    def wanted(self) -> str:
        """The card id that a contestant in the picture should show now, or "rest"."""
        if self.beat == Beat.POSE:
            return self._round.wanted(self.seats[0]) or "rest"
        return self.card.id if self.card else super().wanted

    @property
    def _round(self) -> ShowdownRound:
        assert self.round
        return self.round

    @property
    def _abandoned(self) -> bool:
        here = self.lineup.faces.keys() & self.table.present
        return (
            self.beat == Beat.GATHER
            and self.beat_s >= ASK_S
            and not self.results
            and bool(here)
            and not here & set(self.waiting)
        )

    @property
    def _given_up(self) -> Collection[int]:
        game = self.table.view().game
        needed = game.contestants if game.kind == Kind.DUEL else (game.leader,)
        return self.sitting_out.intersection(needed)

    def _catch_up(self, first: bool) -> None:
        if self.table.just_overruled and not first:
            if self._round_number != len(self.table.played):
                self.results, self.replay, self._round_number = {}, None, len(self.table.played)
            self._reveal(ruled=True)
        else:
            super()._catch_up(first)

    def _restart_round(self) -> None:
        self.round = None
        if not self.table.over:
            self.highlights.forget_from(self.table.saved.id, self.table.view().game.round)

    def _new_round(self) -> None:
        table, game = self.table, self.table.view().game
        plan = Plan(
            self.deck[table.next_card],
            [self.deck[card] for card in table.setup.options.cards],
            [seat.name for seat in table.seats],
            game.contestants,
            game.leader,
            random.Random(f"{table.setup.seed}/{game.round}"),
        )
        self.round, self._round_number = ROUND_KINDS[game.kind](plan), game.round
        self.results, self.replay, self.heat = {}, None, 1
        self._recorder, self._missed = ReplayRecorder(), Counter()

    def _gather(self) -> None:
        if not self.round or self._round_number != self.table.view().game.round:
            self._new_round()
        self._here: list[int] = []
        self._here_since_s = 0.0
        self._begin(Beat.GATHER, self.waiting)

    def _instruction(self) -> tuple[Phrase, Phrase]:
        if self.beat != Beat.REVEAL:
            return super()._instruction()
        return self._winner_lines if self.beat_s >= self.winner_at_s else (self._loser_line, Phrase())

    def _shown_card(self) -> str | None:
        return self.card.id if self.card else None

    def _gather_words(self) -> tuple[Phrase, Phrase]:
        if self.results:
            headline = Phrase("Next heat: {names}!", names=self._names(self.seats))
        elif self.table.view().game.points > 1:
            headline = Phrase("Last round: double points!")
        else:
            headline = self._round.TITLE
        if (staying := [seat for seat in self.results if seat in self.lineup.faces]) and self.beat_s >= ASK_S:
            return headline, Phrase("{names}: make room!", names=self._names(staying))
        return headline, self._waiting_words() or self.rules

    def _countdown_words(self) -> tuple[Phrase, Phrase]:
        if not self.card:
            return self._round.TITLE, self.rules
        everybody = len(self.seats) == len(self.table.present)
        who = Phrase("Everybody") if everybody else self._names(self.seats)
        return verbatim(self.card), Phrase("{names}: pull this face!", names=who)

    def _pose_words(self) -> tuple[Phrase, Phrase]:
        return self._round.words

    def _gathered(self) -> list[int]:
        lineup, waiting = self.lineup, self.waiting
        here = [seat for seat in waiting if self._is_ready(seat)]
        self._call_the_missing(waiting if not here else [])
        # Somebody who turns away for a moment does not start the wait again.
        if not set(here) <= set(self._here):
            self._here, self._here_since_s = [*self._here, *here], self.beat_s
        if not here and self.results:
            self._wait_for_next_heat(waiting)
        elif self._abandoned and self.beat_s >= CHANGEOVER_S:
            self.sitting_out.update(waiting)
            self._close()
        on_sofa = all(lineup.is_on_sofa(seat) for seat in waiting if seat not in here)
        patience_s = KNOWN_HEAT_PATIENCE_S if self._had_heats or on_sofa else HEAT_PATIENCE_S
        waited = self.beat_s - self._here_since_s >= patience_s
        answering = lineup.called is not None and lineup.answer.progress > 0 and self.beat_s < ASK_S
        asking_again = lineup.called in lineup.unknown and self._second_chances < SECOND_CHANCES
        least_s = SECOND_CHANCE_S if asking_again and self.table.played else GATHER_S
        if not here or answering or self.beat_s < least_s or not (here == waiting or waited):
            return []
        if least_s == SECOND_CHANCE_S:
            self._second_chances += 1
        return here

    def _call_the_missing(self, awaited: list[int]) -> None:
        """Ask, in turn, each missing player who is `awaited`, or whose face one in the picture may be."""
        lineup = self.lineup
        missing = [
            seat for seat in self.table.present if seat not in lineup.faces and seat not in self.results
        ]
        perhaps_here = [seat for seat in missing if lineup.tracker.resembling(seat) or seat in awaited]
        turn = int(self.beat_s / ASK_S) + self.beats
        lineup.call(perhaps_here[turn % len(perhaps_here)] if perhaps_here else None, spare=self.results)

    def _wait_for_next_heat(self, waiting: list[int]) -> None:
        """Close the round without it, once it has had its time to come."""
        making_room = any(seat not in self.lineup.faces for seat in self.results)
        need_room = not all(self.lineup.fit_together(seat, self.results) for seat in waiting)
        if self.beat_s >= (CHANGEOVER_S if making_room or need_room else ASK_S):
            # Those who had no room cannot come back in on sight, so they are called in one more round.
            no_room = set(waiting) - self._had_no_room if need_room and not making_room else set()
            self.sitting_out.update(set(waiting) - no_room)
            self._had_no_room = frozenset(no_room)
            self._close()

    def _start_pose(self) -> None:
        # Whoever slipped in during the countdown plays too, as does whoever is back on the sofa in time.
        self._round.start(
            [
                seat
                for seat in self.waiting
                if seat in self.seats or self._is_ready(seat) or self.lineup.is_on_sofa(seat)
            ]
        )

    def _watch_pose(self, scene: Scene) -> None:
        lineup, round = self.lineup, self._round
        faces = {
            seat: seen for seat, seen in lineup.faces.items() if seat in (*round.seats, round.plan.leader)
        }
        round.watch(scene, faces, lineup.step_s)
        self._recorder.watch(scene, faces)
        for seat, card in round.costumes.items():
            self._dress(seat, card)
        if not round.done:
            return
        self.results |= round.results()
        self._missed.update(seat for seat in round.seats if seat not in self.results)
        self.sitting_out.update(seat for seat in self.waiting if lineup.is_on_sofa(seat))
        self._had_heats = self._had_heats or self.heat > 1
        if self.waiting:
            self.heat += 1
            self._gather()
        else:
            self._close()

    def _close(self) -> None:
        game = self.table.view().game
        if game.leader is not None and self.results and (result := self._round.leader_result(self.results)):
            self.results[game.leader] = result
        for seat, result in self.results.items():
            if result.snapshot and result.snapshot.card.id in self.deck:
                self.highlights.add(self.table.saved.id, game.round, seat, result.snapshot)
        self.replay = self._recorder.replay()
        with self._own_move():
            if not self.table.in_round:  # nobody came
                self.table.play(Move(HOST, self.table.OPENS))
            self.table.close_round({seat: result.rating for seat, result in self.results.items()})
        self._reveal(ruled=False)

    def _reveal(self, ruled: bool) -> None:
        played, names = self.table.played, [seat.name for seat in self.table.seats]
        winners = played[-1].winners
        if not winners:
            headline = Phrase("No winner this time!")
        elif len(winners) == 1:
            headline = Phrase("{names} takes the round!", names=self._names(winners))
        elif len(winners) == len(played[-1].rated):
            headline = Phrase("It’s a tie!")
        else:
            headline = Phrase("{names} share the round!", names=self._names(winners))
        self._winner_lines = headline, self._commentator.on_winner(played, self.results, ruled)
        teasing = Phrase() if ruled else self._commentator.on_loser(played, self.results, names)
        self._loser_line = teasing or Phrase("Let’s see!")
        self.winner_at_s = 0.0 if ruled else max(LOSERS_S, _spoken_s(teasing) + 0.2)
        self._begin(Beat.REVEAL)

    def _lead(self, scene: Scene) -> None:
        if self.beat == Beat.REVEAL and self.beat_s >= self.winner_at_s:
            last = self.table.played[-1]
            for seat in last.winners:
                own = self.results[seat].snapshot if seat in self.results else None
                self._dress(seat, own.card.id if own and own.card.id in self.deck else last.card)
        super()._lead(scene)

    def _dress(self, seat: int, card: str) -> None:
        if player := self.lineup.evening.player(self._name(seat)):
            player.costume = card
