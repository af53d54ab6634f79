"""One player's time before the camera: which face is theirs, and how it rests."""

from enum import StrEnum

import numpy as np

from facetop.judge.identity_embedding import identity_embedding_of
from facetop.judge.personal import PersonalModel
from facetop.judge.rest import RestingFace, RestLearner, neutral_probability, probs_without_baseline
from facetop.judge.scene import Scene, Seen
from facetop.judge.watcher import Players
from facetop.vision.face import overlap

FACES = 4  # to follow during a sitting: the player, and room for posters and people who pass
_AWAY_S = 1.2  # a hand over the face or a lost frame is shorter than this; standing up is longer
_LONGEST_STEP_S = 0.5  # a longer gap between frames is a stalled camera, and is not the player's time
_REST_PATIENCE_S = 10.0  # a face that will not rest for this long plays without a new resting face
_OFFER_AFTER_S = 1.0  # somebody who stays this long in the player's absence may want to play
_NEAR_ENOUGH = 0.6  # of the player's width: a smaller face is far behind, or a picture on the wall
_STEPPED_UP = 1.4  # times as wide as the face that was taken for the player's
_ON_THE_WALL = 0.2  # of the frame's height: a narrower face that never moves may be a poster
_SAME_PLACE = 0.5  # share of two boxes that overlaps
# Likeness of signatures. On real people, one person's boldest grimaces keep 0.4 of it and their calm faces
# 0.8, while 99% of pairs of two people stay under 0.6.
_OTHER, _OTHER_AT_REST, _BACK = 0.33, 0.58, 0.68
_DOUBT_S = 0.35  # for so long a followed face must look like another's; well under the time of a hold
_SIGN_S = 3.0  # time constant of the player's signature


class Presence(StrEnum):
    NOBODY = "nobody"  # no player has been seen yet
    HERE = "here"
    AWAY = "away"
    SOMEBODY_ELSE = "somebody_else"  # the player is away, and `newcomer` could take their place


class Sitting:
    """Keeps to the first person who sits down, and tells the judge their resting face, and nobody else's.

    Call `see` with every scene of a `Watcher` that follows FACES faces and shares `players`.

    Args:
        stored: The player's resting face from another day. It serves only if they will not relax.
    """

    def __init__(
        self, players: Players, stored: RestingFace | None = None, personal: PersonalModel | None = None
    ) -> None:
        self._players, self._personal = players, personal
        # A clock that only goes forward, even when a video starts again.
        self.now_s = self.step_s = 0.0
        self.seen: Seen | None = None
        self.newcomer: Seen | None = None
        self._frame_s: float | None = None
        self._last: Seen | None = None
        self._identity_embedding: np.ndarray | None = None
        self._absent_s = self._newcomer_s = self._doubt_s = 0.0
        self.relearn(stored)

    @property
    def presence(self) -> Presence:
        if self._last is None:
            return Presence.NOBODY
        if self._absent_s <= _AWAY_S:
            return Presence.HERE
        return Presence.SOMEBODY_ELSE if self._newcomer_s >= _OFFER_AFTER_S else Presence.AWAY

    @property
    def learning(self) -> float | None:
        """How much of the resting face is learnt, 0 to 1. None once cards may be played."""
        done = self.learnt or self._learning_s > _REST_PATIENCE_S
        return None if done else self._learner.progress

    @property
    def learnt(self) -> RestingFace | None:
        """The resting face of this sitting. It changes as it is mended."""
        return self._learner.resting

    @property
    def resting(self) -> RestingFace | None:
        """The resting face that the player is judged against."""
        return self.learnt or (self._stored if self.learning is None else None)

    def relearn(self, stored: RestingFace | None = None) -> None:
        self._learner, self._learning_s, self._stored = RestLearner(), 0.0, stored
        self._tell_judge()

    def assume(self, resting: RestingFace) -> None:
        """Play at once, with a resting face that the user vouches for."""
        self._learner.assume(resting)

    def set_personal(self, personal: PersonalModel | None) -> None:
        self._personal = personal
        self._tell_judge()

    def take_newcomer(self) -> None:
        """The newcomer says that they are the player. Their resting face is learnt anew, in case not."""
        if self.newcomer:
            self._last, self._identity_embedding, self._absent_s = self.newcomer, None, 0.0
            self._doubt_s = 0.0
            self.relearn()

    def camera_restarted(self) -> None:
        """Face ids have begun again, so the nearest face is taken for the player's, and learnt anew."""
        self._last = self.seen = self._frame_s = None
        self.relearn()

    def see(self, scene: Scene) -> Seen | None:
        """Returns the player's face in this scene, or None if it is not there."""
        gap_s = 0.0 if self._frame_s is None else scene.time_s - self._frame_s
        self._frame_s, self.step_s = scene.time_s, min(max(gap_s, 0), _LONGEST_STEP_S)
        self.now_s += self.step_s
        seen = self._player_in(scene)
        self._absent_s = 0.0 if seen else self._absent_s + self.step_s
        self.newcomer = None if seen else self._newcomer_in(scene)
        self._newcomer_s = self._newcomer_s + self.step_s if self.newcomer else 0.0
        self._learner.update(seen, self.now_s)
        if seen and not seen.verdict.trouble:
            self._learning_s += self.step_s
        self._tell_judge()
        self.seen = seen and self._learner.checked(seen)
        return self.seen

    def _player_in(self, scene: Scene) -> Seen | None:
        before = self._last
        if (nearest := scene.main) and self._takes_the_seat(nearest, scene):
            if before and before.face.id != nearest.face.id:
                self.relearn(self._stored)
            self._last, self._identity_embedding, self._doubt_s = nearest, None, 0.0
        if own := self._followed(scene) or self._returned(scene):
            self._last = own
            return own
        return self._covered_at(before, scene) if before else None

    def _takes_the_seat(self, nearest: Seen, scene: Scene) -> bool:
        """The first face does. Until that proves to be a person at the laptop, so does a much nearer one."""
        if (last := self._last) is None:
            return True
        far = _width(last) < _ON_THE_WALL * scene.frame_bgr.shape[0]
        unproved = self.learning is not None or (far and not self._learner.lively)
        return unproved and _width(nearest) > _STEPPED_UP * _width(last)

    def _followed(self, scene: Scene) -> Seen | None:
        """The face with the player's id, unless it has plainly become somebody else's."""
        own = next((seen for seen in scene.faces if self._last and seen.face.id == self._last.face.id), None)
        if own and not own.verdict.trouble:
            identity_embedding, calm = (
                identity_embedding_of(own.features),
                neutral_probability(probs_without_baseline(own)),
            )
            if self._identity_embedding is None:
                self._identity_embedding, self._doubt_s = identity_embedding, 0.0
            likeness = float(identity_embedding @ self._identity_embedding)
            doubted = likeness < (
                _BACK if self._doubt_s >= _DOUBT_S else _OTHER + (_OTHER_AT_REST - _OTHER) * calm
            )
            self._doubt_s = self._doubt_s + self.step_s if doubted else 0.0
            if likeness >= _BACK or self.learning is not None:
                mixed = (
                    self._identity_embedding
                    + (identity_embedding - self._identity_embedding) * calm * self.step_s / _SIGN_S
                )
                self._identity_embedding = mixed / np.linalg.norm(mixed)
        return own if self._doubt_s < _DOUBT_S else None

    def _returned(self, scene: Scene) -> Seen | None:
        """The player under another id, as after the light changed while they were away."""
        for seen in scene.faces if self._identity_embedding is not None and self._last else ():
            near = self._last and _width(seen) >= _NEAR_ENOUGH * _width(self._last)  # not their own portrait
            if (
                near
                and not seen.verdict.trouble
                and identity_embedding_of(seen.features) @ self._identity_embedding >= _BACK
            ):
                self._doubt_s = 0.0
                return seen
        return None

    def _covered_at(self, player: Seen, scene: Scene) -> Seen | None:
        """A covered face where the player just was: a hand can change its looks enough to get it a new id."""
        for seen in scene.faces if self._absent_s <= _AWAY_S else ():
            if seen.verdict.covered and overlap(seen.face.box_xywh, player.face.box_xywh) > _SAME_PLACE:
                return seen
        return None

    def _newcomer_in(self, scene: Scene) -> Seen | None:
        nearest = scene.main
        near = nearest and self._last and _width(nearest) >= _NEAR_ENOUGH * _width(self._last)
        return nearest if near else None

    def _tell_judge(self) -> None:
        if self._last and self._doubt_s < _DOUBT_S:
            self._players.keep_only(self._last.face.id, self.resting, self._personal)
        else:
            self._players.clear()


def _width(seen: Seen) -> int:
    return seen.face.box_xywh[2]
