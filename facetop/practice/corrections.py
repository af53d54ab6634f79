"""Corrective hints: what the coach sees on a part of the face, and the smallest change that mends it."""

import math
from typing import NamedTuple

import numpy as np

from facetop.deck import PARTS
from facetop.i18n import gettext_noop, tr
from facetop.judge import Seen, hint_for
from facetop.judge.model import PART_SLICES
from facetop.practice.alternative_hints import HINT_S, rotating_hint
from facetop.practice.coaching import sentences
from facetop.practice.measures import PLAIN_TRAVEL, displacement

# A move has begun from this probability, or once its part has gone this share of a plain grimace's way.
_BEGUN_PROBABILITY, _BEGUN_TRAVEL = 0.1, 0.6
# Another move is named from this probability.
_NAMED_PROBABILITY = 0.3
# The time constant of what the coach sees, and how long it must stand before the coach says it.
_SMOOTHING_S, _STEADY_S = 0.3, 0.6

SEEN = {
    "brows.up": gettext_noop("Your brows are up"),
    "brows.down": gettext_noop("That’s a frown"),
    "eyes.wide": gettext_noop("Your eyes are wide open"),
    "eyes.squint": gettext_noop("Your eyes are narrowed"),
    "eyes.shut": gettext_noop("Both your eyes are shut"),
    "eyes.wink": gettext_noop("That’s a wink"),
    "eyes.aside": gettext_noop("You are looking sideways"),
    "mouth.smile": gettext_noop("That’s a smile"),
    "mouth.grin": gettext_noop("That’s a grin"),
    "mouth.open": gettext_noop("Your mouth is open"),
    "mouth.oh": gettext_noop("That’s an O"),
    "mouth.kiss": gettext_noop("That’s a kiss"),
    "mouth.sad": gettext_noop("That’s a sad mouth"),
    "mouth.aside": gettext_noop("Your mouth is sideways"),
    "mouth.tight": gettext_noop("Your lips are pressed in"),
    "mouth.snarl": gettext_noop("That’s a snarl"),
    "mouth.tongue": gettext_noop("I see your tongue"),
    "mouth.puff": gettext_noop("Your cheeks are puffed"),
    "head.tilt": gettext_noop("Your head is tilted"),
}
# For a move that is right, and too faint.
_MORE = {
    "brows.up": gettext_noop("Nearly: a bit higher"),
    "brows.down": gettext_noop("Nearly: frown harder"),
    "eyes.wide": gettext_noop("Nearly: a bit wider"),
    "eyes.squint": gettext_noop("Nearly: a bit narrower"),
    "eyes.shut": gettext_noop("Nearly: close them all the way"),
    "eyes.wink": gettext_noop("Nearly: shut that eye tight"),
    "eyes.aside": gettext_noop("Nearly: look farther to the side"),
    "mouth.smile": gettext_noop("Nearly: a bit wider"),
    "mouth.grin": gettext_noop("Nearly: show more teeth"),
    "mouth.open": gettext_noop("Nearly: a bit wider"),
    "mouth.oh": gettext_noop("Nearly: a bigger O"),
    "mouth.kiss": gettext_noop("Nearly: push your lips out farther"),
    "mouth.sad": gettext_noop("Nearly: pull the corners lower"),
    "mouth.aside": gettext_noop("Nearly: farther to the side"),
    "mouth.tight": gettext_noop("Nearly: hide your lips completely"),
    "mouth.snarl": gettext_noop("Nearly: wrinkle your nose more"),
    "mouth.tongue": gettext_noop("Nearly: stick it out farther"),
    "mouth.puff": gettext_noop("Nearly: more air in those cheeks"),
    "head.tilt": gettext_noop("Nearly: lean a bit more"),
}
# The change from (shown, asked) that is smaller than starting again. Other pairs get the plain hint.
_CHANGES = {
    ("brows.up", "down"): gettext_noop("Pull them down instead"),
    ("brows.down", "up"): gettext_noop("Lift your brows instead"),
    ("eyes.squint", "shut"): gettext_noop("Close them all the way"),
    ("eyes.wink", "shut"): gettext_noop("Close the other eye too"),
    ("eyes.shut", "wink"): gettext_noop("Open one of them"),
    ("eyes.shut", "squint"): gettext_noop("Open them just a crack"),
    ("mouth.smile", "grin"): gettext_noop("Now show your teeth"),
    ("mouth.grin", "smile"): gettext_noop("Keep it, and close your lips"),
    ("mouth.grin", "open"): gettext_noop("Drop your jaw"),
    ("mouth.grin", "snarl"): gettext_noop("Stop smiling, and wrinkle your nose"),
    ("mouth.open", "grin"): gettext_noop("Close your teeth, and smile"),
    ("mouth.open", "oh"): gettext_noop("Make it smaller and rounder"),
    ("mouth.open", "tongue"): gettext_noop("Now push your tongue out over your lip"),
    ("mouth.oh", "open"): gettext_noop("Stretch it wide"),
    ("mouth.oh", "kiss"): gettext_noop("Close it, and push your lips out"),
    ("mouth.kiss", "oh"): gettext_noop("Drop your jaw"),
    ("mouth.kiss", "puff"): gettext_noop("Now fill your cheeks with air"),
    ("mouth.sad", "tight"): gettext_noop("Roll your lips in"),
    ("mouth.tight", "sad"): gettext_noop("Let your lower lip out, and pull the corners down"),
    ("mouth.tight", "puff"): gettext_noop("Now fill your cheeks with air"),
    ("mouth.snarl", "grin"): gettext_noop("Relax your nose, and smile"),
    ("mouth.tongue", "open"): gettext_noop("Keep your tongue inside"),
    ("mouth.tongue", "oh"): gettext_noop("Keep your tongue inside"),
    ("mouth.puff", "kiss"): gettext_noop("Let the air out, and pucker up"),
    ("mouth.puff", "tight"): gettext_noop("Let the air out, and roll your lips in"),
}


class Correction(NamedTuple):
    """How one part of a face differs from what is asked of it.

    Attributes:
        shown: The other move that it shows, if any.
        faint: Whether it has begun the right move, too weakly.
    """

    part: str
    asked: str
    shown: str | None = None
    faint: bool = False

    def words(self, tried_s: float = 0.0) -> str:
        """The hint. Other wordings take turns with it as `tried_s`, the time spent on this part, grows."""
        part, asked, shown, faint = self
        in_other_words = rotating_hint(part, asked, tried_s)
        plain = in_other_words == hint_for(part, asked)
        if shown:
            change = _CHANGES.get((f"{part}.{shown}", asked)) if plain else None
            return sentences(tr(SEEN[f"{part}.{shown}"]), tr(change) if change else in_other_words)
        return tr(_MORE[f"{part}.{asked}"]) if faint and tried_s // HINT_S % 2 == 0 else in_other_words


def correction_for(part_probs: np.ndarray, part: str, asked: str, travel: float = 0.0) -> Correction:
    """Compare one part of a face with the value that is asked of it.

    Args:
        part_probs: The face's.
        part, asked: Such as "mouth" and "oh".
        travel: How far the part has moved from rest, as `measures.displacement` gives it.
    """
    chances = dict(zip(PARTS[part], part_probs[PART_SLICES[part]].tolist(), strict=True))
    at_rest, *moves = PARTS[part]
    # Cards take wide and narrowed eyes for open ones.
    others = [
        move for move in moves if move != asked and not (asked == "open" and move in ("wide", "squint"))
    ]
    shown = max(others, key=chances.__getitem__, default=None)
    if (
        shown
        and chances[shown] >= _NAMED_PROBABILITY
        and (asked == at_rest or chances[shown] > chances[asked])
    ):
        return Correction(part, asked, shown)
    begun = chances[asked] >= _BEGUN_PROBABILITY or travel >= _BEGUN_TRAVEL
    return Correction(part, asked, faint=asked != at_rest and begun)


class Corrector:
    """Follows a face, and keeps one correction that is steady enough to read.

    Attributes:
        correction: The present one; None before the first frame.
    """

    def __init__(self) -> None:
        self.correction: Correction | None = None
        self._part_probs: np.ndarray | None = None
        self._next: Correction | None = None
        self._next_for_s = 0.0
        self._shown_s: dict[Correction, float] = {}

    @property
    def usual(self) -> Correction | None:
        """The correction that has stood longest, of those that say something of the face if there are any."""
        telling = {one: time_s for one, time_s in self._shown_s.items() if one.shown or one.faint}
        times_s = telling if sum(telling.values()) > 2 * _STEADY_S else self._shown_s
        return max(times_s, key=times_s.__getitem__, default=None)

    def update(self, seen: Seen, part: str, asked: str, rest_points: np.ndarray, step_s: float) -> None:
        """Take a frame in which `part` should show `asked`. `rest_points` are the resting landmarks."""
        probs, kept = seen.verdict.part_probs, math.exp(-step_s / _SMOOTHING_S)
        self._part_probs = probs if self._part_probs is None else probs + kept * (self._part_probs - probs)
        travel = displacement(seen.geometry.points, rest_points, part) if part in PLAIN_TRAVEL else 0.0
        now = correction_for(self._part_probs, part, asked, travel)
        self._next, self._next_for_s = now, self._next_for_s + step_s if now == self._next else 0.0
        if self._next_for_s >= _STEADY_S:
            self.correction = now
        elif self.correction is None or self.correction.part != part:
            self.correction = Correction(part, asked)
        self._shown_s[self.correction] = self._shown_s.get(self.correction, 0.0) + step_s
