"""What a sitting would be awarded, with each card in turn as the target."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from facetop.judge.hold import Hold
from facetop.judge.rest import RestingFace
from facetop.judge.sitting import FACES, Sitting
from facetop.judge.watcher import Watcher
from facetop.vision import Frame


class Win(NamedTuple):
    time_s: float
    card: str
    score: int


class Hint(NamedTuple):
    """A trouble that has lasted long enough for a player to be told."""

    time_s: float
    trouble: str


_HINT_AFTER_S = 0.6


def awards(
    watcher: Watcher, frames: Iterable[Frame], cards: Iterable[str], stored: RestingFace | None = None
) -> Iterator[Win | Hint]:
    """Plays the frames as one practice sitting. A card is awarded again only after it was let go."""
    watcher.forget()
    watcher.finder.max_faces = FACES
    sitting, holds = Sitting(watcher.players), {card: Hold(card) for card in cards}
    if stored:
        sitting.assume(stored)
    trouble, troubled_s, told = None, 0.0, False
    for frame in frames:
        scene = watcher.watch(frame)
        seen = sitting.see(scene)
        if (now := seen.verdict.trouble if seen else None) != trouble:
            trouble, troubled_s, told = now, sitting.now_s, False
        if trouble and not told and sitting.now_s - troubled_s >= _HINT_AFTER_S:
            told = True
            yield Hint(scene.time_s, trouble)
        for card, hold in holds.items() if sitting.learning is None else ():
            if hold.update(seen, sitting.now_s) == 1:
                holds[card] = Hold(card, fresh=True)
                yield Win(scene.time_s, card, hold.score)
