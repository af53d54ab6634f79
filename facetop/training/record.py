"""Prompting a person through cards, and saving each take as it ends."""

from collections import Counter
from collections.abc import Generator, Sequence
from contextlib import closing
from pathlib import Path
from typing import NamedTuple

import numpy as np

from facetop.deck import Deck, standard_deck
from facetop.errors import FacetopError
from facetop.i18n import tr
from facetop.judge import Scene, Verdict, Watcher, hint_for
from facetop.judge.hints import TROUBLES
from facetop.judge.prompter import Prompter
from facetop.judge.verdict import AT_REST
from facetop.outputs import check_output
from facetop.personal.label_check import has_moved
from facetop.training.recording import Recording
from facetop.vision.cameras import is_camera
from facetop.vision.sources import camera_frames, read_frames

_TRIES = 3  # of a card that does not show; then the next is asked for


def open_recording(path: Path, person: str | None, force: bool = False) -> Recording:
    """Load the recording at `path` to continue it, or start a new one.

    With `force`, a file there that is not a recording will be replaced.
    """
    check_output(path, Recording.load, force)
    try:
        recording = Recording.load(path)
    except FacetopError:
        return Recording(_storable(person or path.stem))
    if person and _storable(person) != recording.person:
        raise FacetopError(
            tr(
                "{path} is a recording of {person}. Choose another file for another person.",
                path=path,
                person=recording.person,
            )
        )
    return recording


def _storable(name: str) -> str:
    return name.encode(errors="replace").decode()


def still_to_do(recording: Recording, cards: Sequence[str]) -> list[str]:
    """The card ids that a recording still lacks, preceded by "rest", since the light may have changed."""
    left = [card for card in dict.fromkeys(cards) if card not in recording.cards and card != AT_REST]
    return [AT_REST, *left] if left or AT_REST not in recording.cards else []


def prompt_for(step: str, deck: Deck) -> str:
    """The instruction for one step of a recording: a card's name and hints, or to relax."""
    if step == AT_REST:
        return tr("Relax your face and look at the camera")
    if step not in deck:
        return tr("{name}: pull your own grimace", name=step)
    card = deck[step]
    hints = ". ".join(hint_for(*moved) for moved in card.recipe.moved().items() if not card.examples)
    return f"{card.name}: {hints}" if hints else card.name


class Taken(NamedTuple):
    """The outcome of recording one prompted grimace: whether it was kept, and whether it is asked again."""

    step: str
    kept: bool  # False when nothing moved
    again: bool  # whether it is then asked for once more


class Recorder:
    """Prompts for a series of grimaces, and adds each one's frames to `recording`.

    One in which nothing moves is asked for again.
    """

    def __init__(self, recording: Recording, prompter: Prompter) -> None:
        self.recording, self.prompter = recording, prompter
        self.kept = 0
        self._rest: np.ndarray | None = None
        self._tries: Counter[str] = Counter()

    def state(self, scene: Scene) -> str:
        """A short status for the person: what is wrong with the picture, or to get ready or hold."""
        if scene.main is None:
            return tr("no face")
        if trouble := self._trouble(scene.main.verdict):
            return tr(TROUBLES[trouble])
        return tr("Hold it!") if self.prompter.taking else tr("Get ready…")

    def _trouble(self, verdict: Verdict) -> str | None:
        """Why no frame may be kept now: the picture is poor, or a part is hidden."""
        step, deck = self.prompter.step, standard_deck()
        moved = deck[step].recipe.moved() if step and step in deck else ()
        return verdict.whole_face_trouble or verdict.visibility.hiding(moved)

    def see(self, scene: Scene) -> Taken | None:
        """Process one judged frame. Returns the outcome if it completes the present grimace's recording."""
        seen = scene.main if scene.main and not self._trouble(scene.main.verdict) else None
        if not (finished := self.prompter.update(seen, scene.time_s)):
            return None
        step, take = finished
        features = np.median([seen.features for seen in take], axis=0)
        if step == AT_REST:
            self._rest = features
        elif self._rest is not None and not has_moved(features, self._rest):
            self._tries[step] += 1
            if again := self._tries[step] < _TRIES:
                self.prompter.index -= 1
            return Taken(step, False, again)
        self.recording.add(step, take)
        self.kept += 1
        return Taken(step, True, False)


def scenes_of(source: str) -> Generator[Scene, None, None]:
    """Yield the judged frames of a camera or a video. Raises FacetopError for a photo."""
    frames = camera_frames(source) if is_camera(source) else read_frames(Path(source))
    with Watcher() as watcher, closing(frames):
        for frame in frames:
            if frame.time_s is None:
                raise FacetopError(
                    tr(
                        '{path} is a photo. Record from a camera or a video, or give it to "facetop train".',
                        path=source,
                    )
                )
            yield watcher.watch(frame)
