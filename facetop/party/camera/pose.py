"""One player's go at a grimace, and the picture that is kept of it."""

from collections import Counter
from typing import NamedTuple

from facetop.deck import REST, Card
from facetop.judge import HOLD_S, Hold, Scene, Seen, Verdict
from facetop.judge.verdict import AT_REST, UNSURE
from facetop.party.camera.portraits import portrait
from facetop.party.highlights import Snapshot

# A card is made once a face has matched it for this long.
MADE_S = 0.4
# A face that reads as rest is still trying, faintly, if each of the card's parts scores this much out of 100.
_FAINT = 55
# People smile until they get round to their grimace, so a mere smile is frozen only this long into a pose.
SMILE_PATIENCE_S = 3.5


def at_rest(verdict: Verdict, card: Card | None = None) -> bool:
    """Whether the face pulls no grimace at all, nor even a faint one of `card`."""
    if verdict.card != AT_REST and (verdict.card != UNSURE or verdict.parts != REST.parts()):
        return False
    if card is None:
        return True
    scores = verdict.target(card.id).parts
    return min((scores[part] for part in card.recipe.moved()), default=0) < _FAINT


def _only_smiles(verdict: Verdict) -> bool:
    parts = verdict.parts
    return parts["mouth"] in ("smile", "grin") and parts["eyes"] in ("open", "wide", "squint")


class Take(NamedTuple):
    """One judged face, with the camera frame that it is in."""

    scene: Scene
    seen: Seen

    def snapshot(self, name: str, card: Card, score: int, held: bool = True) -> Snapshot:
        """Crop the face's photo, and bundle it with the player's `name` and their `score` against `card`."""
        verdict, target = self.seen.verdict, self.seen.verdict.target(card.id)
        return Snapshot(
            name,
            card,
            portrait(self.scene, self.seen),
            score,
            target.parts,
            target.match,
            None if verdict.card in (AT_REST, UNSURE) else verdict.card,
            target.hint_part,
            at_rest(verdict, card),
            held,
            tuple(ranked.card for ranked in verdict.ranking),
            (self.scene.time_s, self.seen.face.box_xywh),
            next((part for part in card.recipe.moved() if part in verdict.visibility.hidden), None),
        )


class FirstHold:
    """A detector of the first grimace, right or wrong, that one face holds still for long enough.

    Args:
        card: What the grimace is scored against; None for one that is being invented.

    Attributes:
        latest: The last frame that had the face in it.
        frozen: A typical frame of the hold, once there has been one. It is never of a face at rest.
        broke: Whether a grimace that was more than half held has moved.
        resting_s: For how long the face has now been at rest.
    """

    def __init__(self, card: Card | None) -> None:
        self.latest: Take | None = None
        self.frozen: Take | None = None
        self.broke = False
        self.resting_s = self._elapsed_s = 0.0
        self._card, self._hold = card, Hold(card.id if card else None)
        # The last frame of each way in which the held face was read.
        self._takes: dict[tuple[str, ...], Take] = {}

    @property
    def progress(self) -> float:
        """How much of the hold is done, from 0 to 1."""
        return self._hold.progress

    def score(self, take: Take) -> int:
        """The held grimace's score against the card, from 0 to 100; until there is one, the frame `take`'s.

        A face at rest scores nothing.
        """
        if self._hold.done or not self._card:
            return self._hold.score
        verdict = take.seen.verdict
        return 0 if verdict.trouble or at_rest(verdict, self._card) else verdict.target(self._card.id).score

    def watch(self, scene: Scene, seen: Seen | None, step_s: float) -> None:
        """Advance or reset the hold from one frame. `seen` is the player's face, or None if out of view."""
        if self.frozen:
            return
        self._elapsed_s += step_s
        if seen is None:
            self._hold.update(None, scene.time_s)
            return
        verdict, self.latest, before = seen.verdict, Take(scene, seen), self.progress
        resting = not verdict.trouble and at_rest(verdict)
        self.resting_s = self.resting_s + step_s if resting else 0.0
        early = self._elapsed_s < SMILE_PATIENCE_S - HOLD_S
        idle = early and _only_smiles(verdict) and not (self._card and verdict.target(self._card.id).match)
        self._hold.update(seen, scene.time_s, shows=not resting and not idle)
        if self.progress < before:
            self.broke = self.broke or (before > 0.5 and not verdict.trouble and not resting)
        if self._hold.frames[-1:] == [seen]:
            self._takes[_reading(seen)] = self.latest
        if self._hold.done:
            [(usual, _)] = Counter(map(_reading, self._hold.frames)).most_common(1)
            self.frozen, self._takes = self._takes[usual], {}


def _reading(seen: Seen) -> tuple[str, ...]:
    return tuple(seen.verdict.parts.values())


class BestHold:
    """A record of the best-scoring grimace that one face holds still while a card is asked for.

    Args:
        card: What is asked for.
        hold_s: For how long a grimace must be held to be scored.
        fresh: Whether a face that already shows the card must let it go before it can make it.

    Attributes:
        score: That hold's score against the card, or 0.
        likeness: The face's score in the last frame, or 0 if it was at rest.
        made_s: When the face had first matched the card for `MADE_S`, or None.
    """

    def __init__(self, card: Card, hold_s: float = HOLD_S, fresh: bool = False) -> None:
        self._card, self._hold, self._match = card, Hold(card.id, hold_s), Hold(card.id, MADE_S, fresh)
        self.score = self.likeness = 0
        self.made_s: float | None = None
        self._best: Take | None = None
        self._latest: Take | None = None

    def watch(self, scene: Scene, seen: Seen | None, elapsed_s: float) -> None:
        """Process one frame, `elapsed_s` after the card was shown. `seen` is None for a face out of view."""
        hold, pulling = self._hold, seen is not None and not at_rest(seen.verdict, self._card)
        hold.update(seen, scene.time_s, shows=pulling)
        if self._match.update(seen, scene.time_s) >= 1 and self.made_s is None:
            self.made_s = elapsed_s
        self.likeness = seen.verdict.target(self._card.id).score if seen and pulling else 0
        if seen is None:
            return
        self._latest = Take(scene, seen)
        if hold.done:
            # Any grimace ranks above none.
            if (score := max(hold.score, 1)) > self.score:
                self.score, self._best = score, self._latest
            hold.restart()

    def snapshot(self, name: str) -> Snapshot | None:
        """The photo and score of the best held grimace, or else of the last face seen, or else None."""
        take = self._best or self._latest
        if take is None:
            return None
        return take.snapshot(
            name, self._card, self.score, bool(self._best) or at_rest(take.seen.verdict, self._card)
        )
