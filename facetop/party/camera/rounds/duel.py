"""The duel: the best two race through three cards, and the first to make each takes it."""

from statistics import mean

from facetop.party.camera.pose import MADE_S
from facetop.party.camera.rounds.base import Plan, Status, count_label
from facetop.party.camera.rounds.calls import Attempt, Call, CallsRound, easy_cards
from facetop.party.cue import Phrase, names_phrase
from facetop.party.results import Feat

CALL_S, TO_WIN = 4.5, 2
# A card that has been taken stays this long, for all to see who took it.
_LINGER_S = 1.0
# Of a rating: for each card that is taken, and the most for speed and for likeness, which part equals.
_FOR_A_CARD, _FOR_SPEED, _FOR_LIKENESS = 26, 11, 11


class Duel(CallsRound):
    """The final, over two easy cards and a hard one. A dead heat gives both the card."""

    TITLE, EMBLEM, MUSIC, HOLD_S = Phrase("The final duel!"), "shark", "suspense", MADE_S

    def __init__(self, plan: Plan) -> None:
        super().__init__(plan)
        self.calls = [Call(card, CALL_S) for card in (*easy_cards(plan, TO_WIN), plan.card)]

    @property
    def rule(self) -> Phrase:
        """The round, in one spoken line."""
        names = names_phrase(self.plan.names[seat] for seat in self.plan.contestants)
        return Phrase("{names}: first to two cards!", names=names)

    def status(self, seat: int) -> Status:
        """That duellist's likeness now, and whether they took each card so far."""
        marks = self._taken(seat)
        if len(marks) == self._number and (first_s := self._first_made_s) is not None:
            marks.append(self._holds[seat].made_s == first_s)
        return super().status(seat)._replace(marks=tuple(marks))

    @property
    def _first_made_s(self) -> float | None:
        return min((hold.made_s for hold in self._holds.values() if hold.made_s is not None), default=None)

    def _taken(self, seat: int) -> list[bool]:
        def is_first(own: Attempt, number: int) -> bool:
            return own.right and all(own.speed >= other[number].speed for other in self.attempts.values())

        return [is_first(attempt, number) for number, attempt in enumerate(self.attempts[seat])]

    def _call_is_over(self) -> bool:
        first_s = self._first_made_s
        return self.elapsed_s >= (self.call.length_s if first_s is None else first_s + _LINGER_S)

    def _is_decided(self) -> bool:
        return sum(sum(self._taken(seat)) >= TO_WIN for seat in self.seats) == 1

    def _rate(self, seat: int) -> tuple[int, Phrase, Feat | None]:
        attempts, taken = self.attempts[seat], sum(self._taken(seat))
        form = mean(_FOR_SPEED * one.speed + _FOR_LIKENESS * one.score / 100 for one in attempts)
        return round(_FOR_A_CARD * taken + form) if taken else 0, count_label(taken, len(attempts)), None
