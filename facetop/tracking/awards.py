"""The cards that the players in a video hold, with each card in turn as the target."""

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from facetop.judge import Hold, RestingFace, Scene, Seen, Verdict, Watcher
from facetop.tracking.solo import SOLO_FACES, SoloTracker
from facetop.tracking.tracker import ROOM_FACES, PlayerTracker
from facetop.vision import Frame

_HINT_AFTER_S = 0.6


class Win(NamedTuple):
    """A card that a player won in a video by holding its grimace: when, and with what score.

    Players count from 1.
    """

    time_s: float
    player: int
    card: str
    score: int


class Hint(NamedTuple):
    """A lasting problem with a player's picture, such as darkness, to tell them about."""

    time_s: float
    player: int
    trouble: str


class _Scorer:
    """One player's holds. With `fresh`, a face that they wear from the start must first be let go."""

    def __init__(self, player: int, cards: Sequence[str], fresh: bool) -> None:
        self._player = player
        self._holds = {card: Hold(card, fresh=fresh) for card in cards}
        self._trouble: str | None = None
        self._troubled_s, self._told = 0.0, False

    def _trouble_with(self, verdict: Verdict) -> str | None:
        """The verdict's trouble, or else what hides a part that every card needs."""
        if verdict.trouble or not verdict.visibility.hidden:
            return verdict.trouble
        causes = [verdict.hiding(card) for card in self._holds]
        return causes[0] if causes and all(causes) else None

    def update(self, seen: Seen | None, time_s: float, playing: bool = True) -> Iterator[Win | Hint]:
        """Count one frame. Unless `playing`, the face can only let go."""
        if (trouble := self._trouble_with(seen.verdict) if seen else None) != self._trouble:
            self._trouble, self._troubled_s, self._told = trouble, time_s, False
        if trouble and not self._told and time_s - self._troubled_s >= _HINT_AFTER_S:
            self._told = True
            yield Hint(time_s, self._player, trouble)
        for card, hold in self._holds.items():
            if (playing or hold.waiting) and hold.update(seen, time_s) == 1:
                self._holds[card] = Hold(card, fresh=True)
                yield Win(time_s, self._player, card, hold.score)


def awards(
    watcher: Watcher, frames: Iterable[Frame], cards: Iterable[str], stored: RestingFace | None = None
) -> Iterator[Win | Hint]:
    """Judge a one-player video, and yield each card that is won and each problem with the picture."""
    watcher.forget()
    watcher.finder.max_faces = SOLO_FACES
    tracker, scorer = SoloTracker(watcher.players), _Scorer(1, list(cards), fresh=stored is None)
    if stored:
        tracker.assume(stored)
    for frame in frames:
        scene = watcher.watch(frame)
        yield from scorer.update(tracker.see(scene), scene.time_s, playing=tracker.learning is None)


def party_awards(
    watcher: Watcher,
    frames: Iterable[Frame],
    cards: Iterable[str],
    count: int,
    rests: Sequence[RestingFace] = (),
) -> Iterator[Win | Hint]:
    """Judge a video of several players, and yield each card that is won and each problem with the picture.

    The first `count` faces are the players, and later ones only watch.

    Args:
        watcher: Judges the frames.
        frames: A video.
        cards: The ids of the cards that can be won.
        count: How many play. Faces that come together are numbered from left to right.
        rests: The first players' resting faces, if they are known.
    """
    watcher.forget()
    watcher.finder.max_faces = ROOM_FACES
    tracker, cards = PlayerTracker(watcher.players), list(cards)
    scorers = [_Scorer(player + 1, cards, fresh=player >= len(rests)) for player in range(count)]
    for frame in frames:
        scene = tracker.update(watcher.watch(frame), enrolling=len(tracker.players) < count)
        _enrol_newcomers(tracker, scene, count, rests)
        for player, scorer in enumerate(scorers):
            yield from scorer.update(tracker.faces.get(player), scene.time_s)


def _enrol_newcomers(tracker: PlayerTracker, scene: Scene, count: int, rests: Sequence[RestingFace]) -> None:
    """Give the free numbers to the nearest faces that are nobody's, from left to right."""
    nearest = sorted(tracker.others, key=lambda seen: -seen.face.box_xywh[2])[: count - len(tracker.players)]
    for seen in (seen for seen in scene.faces if seen in nearest):
        player = len(tracker.players)
        tracker.enrol(player, seen)
        if player < len(rests):
            tracker.players[player].rest.assume(rests[player])
