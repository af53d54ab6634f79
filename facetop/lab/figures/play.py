"""The quick half of measuring on clips: play the recorded faces as `facetop judge --holds` does.

Each public function is one section of `measure-parts`, and gives its figures by name.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import closing
from itertools import cycle

import numpy as np

from facetop.deck import Deck
from facetop.judge import Judge, RestingFace
from facetop.judge.encoders import encode
from facetop.lab.figures.footage import RecordedFrame, ReplayWatcher, recording
from facetop.lab.figures.labelled import Clip, LabelledSets, Span
from facetop.lab.figures.scores import Figure
from facetop.tracking import SoloTracker
from facetop.tracking.awards import Win, awards

_PATIENCE_S = 12.0  # how long a clip is looped for its resting face
_LATE_S = 0.5  # an award still belongs to a span this long after its end
_WINNABLE_S = 2.0  # a shorter span need not last through a hold


def _wins(watcher: ReplayWatcher, frames: Sequence[RecordedFrame], resting: RestingFace | None) -> list[Win]:
    watcher.players.clear()
    watcher.parts.clear()
    events = awards(watcher, watcher.frames(frames), watcher.judge.deck.ids, resting)
    return [event for event in events if isinstance(event, Win)]


def _during(win: Win, span: Span) -> bool:
    return span.start_s <= win.time_s <= span.end_s + _LATE_S


def _earned(win: Win, span: Span, deck: Deck) -> bool:
    """Whether a card was won during a span, and asks for its value."""
    return _during(win, span) and deck[win.card].recipe.parts()[span.part] == span.value


def _there_and_back(frames: Sequence[RecordedFrame]) -> Iterator[RecordedFrame]:
    step_s = frames[-1].time_s / (len(frames) - 1)
    for number, frame in zip(range(int(_PATIENCE_S / step_s)), cycle((*frames, *frames[-2:0:-1]))):
        yield frame._replace(time_s=number * step_s)


def _learnt_rest(watcher: ReplayWatcher, frames: Sequence[RecordedFrame]) -> RestingFace | None:
    """The resting face that a tracker learns from a clip that is looped, if it learns one."""
    watcher.forget()
    watcher.players.clear()
    tracker = SoloTracker(watcher.players)
    for frame in watcher.frames(_there_and_back(frames)):
        tracker.see(watcher.watch(frame))
        if tracker.learning is None:
            break
    return tracker.resting


def _median_face(frames: Sequence[RecordedFrame]) -> RestingFace:
    """The median of a clip's faces, for somebody who never stops talking."""
    return RestingFace(np.median([encode(one.nearest) for one in frames if one.faces], axis=0))


def _labelled_rest(clip: Clip, frames: Sequence[RecordedFrame]) -> RestingFace | None:
    if (rest_s := clip.rest_s) is None:
        return None
    frame = min((one for one in frames if one.faces), key=lambda one: abs(one.time_s - rest_s))
    return RestingFace.of(frame.nearest)


def false_awards(sets: LabelledSets, judge: Judge, third: str = "open") -> dict[str, Figure]:
    """The cards that are awarded on the clips of talk, and of hands or an object at the face.

    Each clip is played twice: from cold, where its first seconds go to learning the resting face, and with
    that face known. An award for a grimace that the clip is labelled with is not false.
    """
    wrong: dict[str, list[str]] = defaultdict(list)
    played_s: dict[str, float] = defaultdict(float)
    with closing(ReplayWatcher(judge)) as watcher:
        for clip in (clip for clip in sets.clips(third) if clip.kind != "grimace"):
            frames = recording(clip, sets.data / "cache")
            known = _labelled_rest(clip, frames) or _learnt_rest(watcher, frames) or _median_face(frames)
            for way, resting in (("from cold", None), ("resting face known", known)):
                name = f"{'talk' if clip.kind == 'talk' else 'hands'}, {way}"
                played_s[name] += frames[-1].time_s
                wrong[name] += [
                    f"{clip.name} at {win.time_s:.1f} s: {win.card}"
                    for win in _wins(watcher, frames, resting)
                    if not any(_earned(win, span, judge.deck) for span in clip.holds)
                ]
    return {
        f"false awards: {name}": Figure(len(lines), round(played_s[name]), lines, unit="in {total} s")
        for name, lines in wrong.items()
    }


def holds_read(sets: LabelledSets, judge: Judge, third: str = "open") -> dict[str, Figure]:
    """How the labelled holds fare, against a resting frame of the same clip.

    A hold is read when more than half of its frames are. It is awarded when a card with its value is won
    during it, and mistaken when a card without that value is. Those two count only holds of 2 s or more.
    """
    unread, unawarded, mistaken, count, winnable = [], [], [], 0, 0
    with closing(ReplayWatcher(judge)) as watcher:
        for clip in (clip for clip in sets.clips(third) if clip.kind == "grimace"):
            frames = recording(clip, sets.data / "cache")
            wins = _wins(watcher, frames, _labelled_rest(clip, frames))
            for span in clip.holds:
                name = f"{clip.name} {span.start_s:g} to {span.end_s:g} s, {span.part}.{span.value}"
                got = [
                    parts.get(span.part, "trouble")
                    for time_s, parts in watcher.parts
                    if span.start_s <= time_s <= span.end_s
                ]
                count += 1
                if got.count(span.value) <= len(got) / 2:
                    unread.append(f"{name}: mostly {max(got, key=got.count)}")
                if span.end_s - span.start_s < _WINNABLE_S:
                    continue
                winnable += 1
                earned = [win for win in wins if _earned(win, span, judge.deck)]
                if not earned:
                    unawarded.append(name)
                if others := [win.card for win in wins if _during(win, span) and win not in earned]:
                    mistaken.append(f"{name}: {', '.join(others)}")
    return {
        "read": Figure(count - len(unread), count, unread),
        "awarded": Figure(winnable - len(unawarded), winnable, unawarded),
        "mistaken for another card": Figure(len(mistaken), winnable, mistaken),
    }
