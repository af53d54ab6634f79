"""Prompting a person through cards, and saving each take as it ends."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import closing
from pathlib import Path

from facetop.errors import FacetopError
from facetop.files import ZIP_SIGNATURE, check_output
from facetop.i18n import tr
from facetop.judge import Watcher
from facetop.judge.prompter import Prompter
from facetop.judge.verdict import AT_REST
from facetop.training.recording import Recording
from facetop.vision.sources import camera_frames
from facetop.vision.videos import video_frames


def open_recording(path: Path, person: str | None) -> Recording:
    """The recording to continue, or a new one."""
    if not check_output(path, ZIP_SIGNATURE):
        return Recording(_storable(person or path.stem))
    recording = Recording.load(path)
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
    """Every sitting begins at rest, since the light may have changed."""
    left = [card for card in dict.fromkeys(cards) if card not in recording.cards and card != AT_REST]
    return [AT_REST, *left] if left or AT_REST not in recording.cards else []


def record(
    recording: Recording,
    path: Path,
    source: str,
    prompter: Prompter,
    show: Callable[[Prompter, bool], object],
) -> Iterator[str]:
    """Yields each step once it is saved. On every frame, `show` is told whether a face can be judged."""
    frames = camera_frames(int(source)) if source.isdecimal() else video_frames(Path(source))
    with Watcher() as watcher, closing(frames):
        for frame in frames:
            scene = watcher.watch(frame)
            show(prompter, scene.main is not None and not scene.main.verdict.trouble)
            if finished := prompter.update(scene.main, scene.time_s):
                recording.add(*finished)
                recording.save(path)
                yield finished[0]
            if prompter.step is None:
                return
