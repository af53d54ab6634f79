"""Taking grimaces at the webcam, and trying them at once. It has no widgets: time comes from the frames."""

from dataclasses import dataclass, field, replace

import numpy as np

from facetop.deckmaker.draft import Showing
from facetop.deckmaker.takes import condense
from facetop.i18n import tr, trn
from facetop.judge import Hold, Judge, Players, Scene, Seen
from facetop.judge.examples import shows_grimace
from facetop.judge.hints import TROUBLES
from facetop.tracking import Presence, SoloTracker
from facetop.vision.crop import portrait

_NOTHING_S = 4.0  # for so long a face may stay at rest before it is told that nothing shows
# A burst keeps a sample this often, and so many at most.
_SAMPLE_EVERY_S, MOST_BURST_SAMPLES = 0.09, 100
_BURST_PORTRAIT_PX = 400


@dataclass
class Burst:
    """The samples of one person that were recorded while a button was held."""

    samples: list[Showing] = field(default_factory=list)
    last_s: float = -np.inf

    def take(self, mixed: bool) -> Showing:
        """Condense the samples into one take, of one grimace unless it is to be `mixed`."""
        condensed = condense([sample.features for sample in self.samples], self.samples[-1].rest, mixed)
        return self.samples[condensed.typical]._replace(features=condensed.samples)


class Studio:
    """The deck editor's webcam capture: it records held grimaces for new cards, and scores the live face.

    Anybody can take a turn: whoever takes the seat is asked to rest first.

    Attributes:
        armed: Whether the next grimace that is held is captured.
        burst: While a button is held, the samples so far.
        trial: The judge of the cards so far. `tried` is its verdict on the live face.
    """

    def __init__(self, players: Players) -> None:
        self.prompt = ""
        self.progress = 0.0
        self.armed = False
        self.burst: Burst | None = None
        self.trial: Judge | None = None
        self.tried: Seen | None = None
        self.tracker = SoloTracker(players)
        self._hold = Hold()
        self._resting_s = 0.0

    def arm(self, armed: bool = True) -> None:
        """Capture the next grimace that is held, or with False cancel that."""
        self.armed, self._resting_s = armed, 0.0
        self._hold.restart()

    def see(self, scene: Scene) -> Showing | None:
        """Update `prompt` and `progress` from one judged frame. Returns any grimace just captured."""
        tracker, self.tried, self.progress = self.tracker, None, 0.0
        # A new grimace may pass for rest, and must not be learnt as that while it is recorded.
        recording = (self.armed or self.burst is not None) and tracker.learnt is not None
        seen = tracker.see(scene, posing=recording)
        if tracker.presence is Presence.SOMEBODY_ELSE:
            tracker.take_newcomer()
            if self.burst is not None:  # a take is of one person
                self.burst = Burst()
        if seen is None:
            self.prompt = tr("Sit in front of the camera")
        elif trouble := seen.verdict.whole_face_trouble:
            self.prompt = tr(TROUBLES[trouble])
        elif tracker.learnt is None:
            self.prompt, self.progress = tr("Relax your face and look at the camera"), tracker.learning or 0.0
        elif self.burst is not None:
            self._sample(self.burst, scene, seen, tracker.learnt.features)
        elif self.armed:
            return self._take(scene, seen, tracker.learnt.features)
        elif self.trial:
            movement = self.trial.movement(seen.features, tracker.learnt.features)
            verdict = self.trial.verdict(seen.verdict.part_probs, seen.verdict.visibility, movement)
            self.tried, self.prompt = replace(seen, verdict=verdict), tr("Try your cards, or add another.")
        else:
            self.prompt = tr('Think of a grimace, name it, and press "New card".')
        self._hold.restart()
        return None

    def _sample(self, burst: Burst, scene: Scene, seen: Seen, rest: np.ndarray) -> None:
        now_s = self.tracker.clock.now_s
        due = now_s - burst.last_s >= _SAMPLE_EVERY_S and len(burst.samples) < MOST_BURST_SAMPLES
        if due and shows_grimace(seen.features, rest, seen.verdict.part_probs):
            picture = portrait(scene.frame_bgr, seen.face, _BURST_PORTRAIT_PX)
            burst.samples.append(Showing(picture, seen.features, rest, seen.verdict.part_probs))
            burst.last_s = now_s
        count = len(burst.samples)
        self.progress = count / MOST_BURST_SAMPLES
        if count == MOST_BURST_SAMPLES:
            self.prompt = tr("That is plenty. Let go of the button.")
        elif count:
            self.prompt = trn(
                "{n} sample. Keep the grimace, and turn a little.",
                "{n} samples. Keep the grimace, and turn a little.",
                count,
            )
        else:
            self.prompt = tr("Pull your face, and hold it!")

    def _take(self, scene: Scene, seen: Seen, rest: np.ndarray) -> Showing | None:
        if not shows_grimace(seen.features, rest, seen.verdict.part_probs):
            self._resting_s += self.tracker.clock.step_s
            late = self._resting_s > _NOTHING_S
            self.prompt = (
                tr("Nothing shows yet. Make it bolder!") if late else tr("Pull your face, and hold it!")
            )
            self._hold.restart()
            return None
        self.prompt, self.progress = (
            tr("Hold it!"),
            self._hold.update(seen, self.tracker.clock.now_s, shows=True),
        )
        if not self._hold.done:
            return None
        # The first half of a hold may still be on its way there.
        frames = [one.features for one in self._hold.frames[len(self._hold.frames) // 2 :]]
        self.armed = False
        return Showing(
            portrait(scene.frame_bgr, seen.face),
            np.median(frames, axis=0),
            rest,
            seen.verdict.part_probs,
        )
