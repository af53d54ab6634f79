"""One attempt at one card: the meters, the part to work on, the hold and the best frame."""

import math
from collections import defaultdict, deque
from dataclasses import dataclass, field, replace

import numpy as np

from facetop.deck import Card
from facetop.i18n import tr
from facetop.judge import Hold, Seen, SteadyHint
from facetop.practice.alternative_hints import HINT_S
from facetop.practice.corrections import Correction, Corrector
from facetop.practice.player_session import PlayerSession
from facetop.practice.reading import in_order
from facetop.profiles import Preferences, Strictness

# From this score a part that was asked for passes with the referee.
CLOSE_SCORE = 69
# Time constant of the meters: a held face gives a steady number, and a better one shows within a breath.
METER_S = 0.25
# The number moves only by this much or more, so that it does not tick between neighbours.
METER_STEP = 1.5
# "Hold it" outlasts a slip by this long, or the words would flicker at the edge of a match.
HOLDING_S = 0.6
# In log odds. A part passes from a probability of about 0.11, 0.29 and 0.75.
STRICTNESS_LOG_ODDS = {Strictness.GENTLE: 1.2, Strictness.NORMAL: 0.0, Strictness.STRICT: -2.0}
_RECENT_FRAMES = 8
# A face that matched for this share of a failed attempt lacked only the hold.
_MOSTLY = 0.5


@dataclass(frozen=True, eq=False)
class BestFrame:
    """The camera frame of an attempt that best matched the card. It is never written to disk."""

    seen: Seen
    frame_bgr: np.ndarray = field(repr=False)
    parts: dict[str, int]
    matched: bool
    # That frame and a few before it.
    faces: list[Seen] = field(repr=False)


class Attempt:
    """One attempt at one card: it smooths the scores, picks a hint, and keeps the best frame.

    A grimace counts only once the face has let go of this card and of the last one won.

    Args:
        card: The card to imitate.
        preferences: The player's strictness and hold time.
        last_won: A hold on the card won before, which is `waiting` until the face lets go of it.

    Attributes:
        score, parts: The meters, from 0 to 100.
        focus: The part that the player should work on, if there is one.
        made: The parts that the card moves and that the player has made, at some time.
        corrector: What the coach sees on the part in `focus`.
        stale: Whether the face has yet to let go of its last grimace.
    """

    def __init__(self, card: Card, preferences: Preferences, last_won: Hold | None = None) -> None:
        self.card, self.moves = card, in_order(card.recipe)
        self.hold = Hold(card.id, preferences.hold_s, fresh=True)
        self.elapsed_s = 0.0
        self.score = 0
        self.parts: dict[str, float] = {}
        self.focus: str | None = self.moves[0][0] if self.moves else None
        self.made: set[str] = set()
        self.corrector = Corrector()
        self.stale = False
        self.best: BestFrame | None = None
        self._bias_log_odds, self._last_won = STRICTNESS_LOG_ODDS[preferences.strictness], last_won
        self._steady = SteadyHint()
        self._tried_s: dict[str | None, float] = defaultdict(float)
        self._judges_hints: dict[str | None, str] = {}
        self._recent: deque[Seen] = deque(maxlen=_RECENT_FRAMES)
        self._smoothed_score = 0.0
        self._matched_s, self._matching_s = -math.inf, 0.0
        self._best_score = -1.0

    @property
    def matched(self) -> bool:
        """Whether the card has been held for long enough to win it."""
        return self.hold.done

    @property
    def held(self) -> list[Seen]:
        """The judged faces of the present hold that match the card at normal strictness."""
        return [seen for seen in self.hold.frames if seen.verdict.target(self.card.id).match]

    @property
    def holding(self) -> bool:
        """Whether the face matches the card, or did within the last HOLDING_S."""
        return self.elapsed_s - self._matched_s < HOLDING_S

    @property
    def final_score(self) -> int:
        """The attempt's score from 0 to 100: the mean over the hold if it was won, else the highest shown."""
        return self.hold.score if self.matched else max(0, round(self._best_score))

    @property
    def hint(self) -> str:
        """The hint for the face part in `focus`. Alternatives follow if it does not help."""
        if self.focus is None:
            return ""
        if self.card.photo and self.focus not in dict(self.moves):
            # Only the judge knows how a photo differs from the player there.
            return self._judges_hints.get(self.focus, "")
        correction = self.corrector.correction
        if correction is None or correction.part != self.focus:
            correction = Correction(self.focus, self.card.recipe.parts()[self.focus])
        return correction.words(self._tried_s[self.focus])

    @property
    def sees_something(self) -> bool:
        """Whether `hint` says something of the face: that it shows another move, or this one too faintly."""
        correction = self.corrector.correction
        return bool(correction and correction.part == self.focus and (correction.shown or correction.faint))

    @property
    def parting_hint(self) -> str:
        """What was missing for most of an attempt that has failed."""
        usual = self.corrector.usual
        if usual is None or self._matching_s > _MOSTLY * self.elapsed_s:
            return tr("Keep still") if self.hold.moved else tr("Hold it a little longer")
        if self.card.photo and usual.part not in dict(self.moves):
            return self._judges_hints.get(usual.part, "")
        return usual.words()

    @property
    def first_hint(self) -> bool:
        """Whether the face part in `focus` still gets its first hint, rather than an alternative."""
        return self._tried_s[self.focus] < HINT_S

    def see(self, player: PlayerSession, frame_bgr: np.ndarray, counts: bool = True) -> None:
        """Update the hold, the meters, the hint and the best frame from one frame.

        Args:
            player: They have just seen the frame.
            frame_bgr: The frame, which is kept if it is the best so far.
            counts: False before play begins, when the face can only let go of its last grimace.
        """
        seen, now_s, step_s = player.seen, player.now_s, player.step_s
        biased = seen
        if seen and self._bias_log_odds:
            biased = replace(seen, verdict=seen.verdict.biased_toward(self.card.id, self._bias_log_odds))
        blocked = self._last_won is not None and self._last_won.waiting
        if self.hold.waiting or (counts and not blocked):
            self.hold.update(seen, now_s, shows=bool(biased and biased.verdict.target(self.card.id).match))
        if not counts:
            return
        self.elapsed_s += step_s
        if seen is None or biased is None:
            return
        plain, target = seen.verdict.target(self.card.id), biased.verdict.target(self.card.id)
        self.stale = blocked or (self.hold.waiting and target.match)
        if target.match and not self.stale:
            self._matched_s, self._matching_s = self.elapsed_s, self._matching_s + step_s
        self._move_meters(plain.score, target.parts, step_s)
        if self.stale or seen.verdict.trouble or seen.verdict.visibility.hiding(dict(self.moves)):
            return
        self._judges_hints[target.hint_part] = target.hint
        self._choose_focus(target.parts, target.hint_part, now_s, step_s)
        if self.focus and not target.match:
            asked = self.card.recipe.parts()[self.focus]
            self.corrector.update(seen, self.focus, asked, player.rest_points, step_s)
        self._recent.append(seen)
        # The lower of the two, so that neither one lucky frame nor the meter's lag picks the picture.
        score = min(self._smoothed_score, plain.score)
        # A won card always shows a frame that matched.
        if score > self._best_score or (self.matched and not (self.best and self.best.matched)):
            self._best_score = score
            self.best = BestFrame(seen, frame_bgr, plain.parts, target.match, list(self._recent))

    def _move_meters(self, score: int, parts: dict[str, int], step_s: float) -> None:
        share = 1 - math.exp(-step_s / METER_S)
        self._smoothed_score += share * (score - self._smoothed_score)
        if abs(self._smoothed_score - self.score) >= METER_STEP:
            self.score = round(self._smoothed_score)
        for part, score in parts.items():
            level = self.parts.get(part, score)
            self.parts[part] = level + share * (score - level)

    def _choose_focus(self, scores: dict[str, int], worst: str | None, now_s: float, step_s: float) -> None:
        """The first of the card's own parts that is not made, or else whichever spoils it most."""
        missing = next((part for part, _ in self.moves if scores[part] < CLOSE_SCORE), worst)
        if missing:
            self.focus = self._steady.update(missing, now_s)
        if not self.holding:
            self._tried_s[self.focus] += step_s
        for part, _ in self.moves:
            if self.parts[part] < CLOSE_SCORE:
                break
            self.made.add(part)
