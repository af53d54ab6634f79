"""False awards on clips of people who talk, blink or move but hold no grimace."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from itertools import permutations
from pathlib import Path

from facetop.judge import Judge, RestingFace, Watcher
from facetop.tracking import SOLO_FACES, SoloTracker
from facetop.tracking.awards import Win, awards
from facetop.training.measure import Rate
from facetop.vision import FaceFinder, Frame, read_frames

_PATIENCE_S = 12.0


@dataclass
class FalseAwards:
    """The cards that were awarded on clips that show none, and how long those clips ran."""

    clip_s: float = 0.0  # of the clips themselves
    play_s: float = 0.0  # the same, once for each card as the target
    awards: list[tuple[str, str]] = field(default_factory=list)  # clip and card
    unlearnt: list[str] = field(default_factory=list)  # clips left out, as they gave no resting face


def _there_and_back(frames: Sequence[Frame]) -> Iterator[Frame]:
    step_s, time_s = (frames[-1].time_s or 0) / (len(frames) - 1), 0.0
    while True:
        for frame in (*frames, *frames[-2:0:-1]):
            time_s += step_s
            yield replace(frame, time_s=time_s)


def false_awards(clips: Sequence[Path], judge: Judge) -> FalseAwards:
    """Count the cards awarded on clips that show none.

    Each clip is looped until it has given the resting face, then played once against every card.
    """
    result = FalseAwards()
    with Watcher(judge, SOLO_FACES) as watcher:
        for clip in clips:
            frames = list(read_frames(clip))
            watcher.forget()
            tracker = SoloTracker(watcher.players)
            for frame in _there_and_back(frames):
                tracker.see(scene := watcher.watch(frame))
                if tracker.learning is None or scene.time_s > _PATIENCE_S:
                    break
            if tracker.resting is None:
                result.unlearnt.append(clip.name)
                continue
            events = awards(watcher, frames, judge.deck.ids, tracker.resting)
            result.awards += [(clip.name, event.card) for event in events if isinstance(event, Win)]
            result.clip_s += frames[-1].time_s or 0
    result.play_s = result.clip_s * len(judge.deck)
    return result


def cards_at_rest(clips: Sequence[Path], judge: Judge) -> Rate:
    """How often a resting face is given a card, judging each end of a clip against its other end."""
    given = []
    with FaceFinder(1) as finder:
        for clip in clips:
            frames = list(read_frames(clip))
            ends = [face for frame in (frames[0], frames[-1]) for face in finder.find(frame.frame_bgr)]
            given += [judge.judge(a, RestingFace.of(b)).card in judge.deck for a, b in permutations(ends, 2)]
    return Rate.of(given)
