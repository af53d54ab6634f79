"""Five grimaces, to see whether the judge reads this face through this camera."""

from collections import Counter

from facetop.checks.advice import NO_FACE, advice_on
from facetop.checks.doctor import Finding
from facetop.deck import Card, standard_deck
from facetop.i18n import gettext_noop, tr
from facetop.judge import Hold, Players, Scene
from facetop.tracking import SoloTracker

# Easy ones, which between them move the mouth, an eye and the brows.
_INSTRUCTIONS = {
    "grin": gettext_noop("Smile and show your teeth."),
    "kiss": gettext_noop("Pucker up for a kiss."),
    "surprise": gettext_noop("Raise your brows, and open your mouth wide."),
    "angry": gettext_noop("Frown, and keep your mouth relaxed."),
    "wink": gettext_noop("Close one eye, and keep your mouth relaxed."),
}
CARDS = tuple(_INSTRUCTIONS)
_PATIENCE_S = 10.0
# Not everybody can make all five.
_LEAST_READ = 4


class GrimaceCheck:
    """Learns the resting face, then asks for each of `CARDS` until it is held or its time is up.

    Give it every scene of a camera that judges against the standard deck. Nothing is stored.

    Attributes:
        hold: The hold on the present card.
        hint: What the user should do now; empty if nothing.
        read: For each card so far, whether it was held.
    """

    def __init__(self, players: Players) -> None:
        self._tracker = SoloTracker(players)
        self.read: list[bool] = []
        self.hold, self.hint = Hold(CARDS[0]), ""
        self._asked_s = 0.0
        self._started = False
        # For the frames of the present card, and of the missed ones: why each could not be judged, or None.
        self._troubles: Counter[str | None] = Counter()
        self._troubles_in_misses: Counter[str | None] = Counter()

    @property
    def done(self) -> bool:
        """Whether every card has been asked for."""
        return len(self.read) == len(CARDS)

    @property
    def card(self) -> Card | None:
        """The card that is asked for. None while the resting face is learnt, and at the end."""
        return standard_deck()[CARDS[len(self.read)]] if self._started and not self.done else None

    def update(self, scene: Scene) -> None:
        """Take one scene."""
        seen = self._tracker.see(scene, posing=self.card is not None)
        self._started = self._started or self._tracker.learning is None
        trouble = seen.verdict.trouble if seen else NO_FACE
        if (card := self.card) is None:
            self.hint = advice_on(trouble) if trouble else ""
            return
        self._troubles[trouble] += 1
        self.hint = advice_on(trouble) if trouble else tr(_INSTRUCTIONS[card.id])
        self.hold.update(seen, scene.time_s)
        self._asked_s += self._tracker.clock.step_s
        if self.hold.done or self._asked_s > _PATIENCE_S:
            self._next_card()

    def finding(self) -> Finding:
        """How many cards were read, which were not, and what to do about it."""
        texts = [tr("Read: {count} of {total}.", count=sum(self.read), total=len(CARDS))]
        if missed := [card for card, read in zip(CARDS, self.read, strict=True) if not read]:
            ((trouble, _),) = self._troubles_in_misses.most_common(1)
            texts.append(tr("Missed: {cards}.", cards=", ".join(standard_deck()[one].name for one in missed)))
            texts.append(
                advice_on(trouble)
                if trouble
                else tr(
                    "Light your face from the front, and do the warm-up in Practise, which learns your moves."
                )
            )
        return Finding(tr("Grimaces"), sum(self.read) >= _LEAST_READ, " ".join(texts))

    def _next_card(self) -> None:
        if not self.hold.done:
            self._troubles_in_misses += self._troubles
        self.read.append(self.hold.done)
        self._asked_s, self._troubles, self.hint = 0.0, Counter(), ""
        if card := self.card:
            self.hold = Hold(card.id)
