"""A party of one: the tracker for practice and the studio, where whoever sits down is the player."""

from enum import StrEnum

from facetop.judge import PersonalModel, Players, RestingFace, Scene, Seen
from facetop.tracking.rest import RestEstimator
from facetop.tracking.tracker import PlayerTracker

# How many faces to follow: the player, and room for posters and people who pass.
SOLO_FACES = 4
_PLAYER = 0
_AWAY_S = 1.2  # a hand over the face or a lost frame is shorter than this; standing up is longer
_REST_PATIENCE_S = 6.5  # a face that will not rest for this long plays without a new resting face
_OFFER_AFTER_S = 1.0  # somebody who stays this long in the player's absence may want to play
_NEAR_ENOUGH = 0.6  # of the player's width: a smaller face is far behind, or a picture on the wall
_STEPPED_UP = 1.4  # times as wide as the face that was taken for the player's
_ON_THE_WALL = 0.2  # of the frame's height: a narrower face that never moves may be a poster


class Presence(StrEnum):
    """Whether a solo player is in the picture, away, replaced by somebody else, or not yet seen."""

    NOBODY = "nobody"  # no player has been seen yet
    HERE = "here"
    AWAY = "away"
    SOMEBODY_ELSE = "somebody_else"  # the player is away, and `newcomer` could take their place


class SoloTracker:
    """The face tracker of solo play, whose one player is the first person to sit down.

    Call `see` with every scene of a `Watcher` that follows SOLO_FACES faces and shares `known`.

    Args:
        known: Is told the player's resting face and personal model.
        stored: The player's resting face from another day. It serves only if they will not relax.
        personal: The player's personal model.

    Attributes:
        seen: The player's face in the last scene, if it was there.
        newcomer: The face of somebody who is near while the player is not.
    """

    def __init__(
        self, known: Players, stored: RestingFace | None = None, personal: PersonalModel | None = None
    ) -> None:
        self._personal = personal
        self._tracker = PlayerTracker(known, lambda _: self._personal)
        self.clock = self._tracker.clock
        self.seen: Seen | None = None
        self.newcomer: Seen | None = None
        self._width_px = 0
        self._absent_s = self._newcomer_s = 0.0
        self.relearn(stored)

    @property
    def presence(self) -> Presence:
        """Whether the player is in the picture, away, or replaced by somebody else."""
        if not self._tracker.players:
            return Presence.NOBODY
        if self._absent_s <= _AWAY_S:
            return Presence.HERE
        return Presence.SOMEBODY_ELSE if self._newcomer_s >= _OFFER_AFTER_S else Presence.AWAY

    @property
    def learning(self) -> float | None:
        """How much of the resting face is learnt, 0 to 1. None once cards may be played."""
        return None if self.learnt or self._learning_s > _REST_PATIENCE_S else self._rest.progress

    @property
    def learnt(self) -> RestingFace | None:
        """The resting face as it has been estimated so far, if it has."""
        return self._rest.estimate

    @property
    def resting(self) -> RestingFace | None:
        """The resting face that the player is judged against."""
        return self._rest.resting

    def relearn(self, stored: RestingFace | None = None) -> None:
        """Estimate the resting face afresh."""
        self._rest, self._learning_s, self._stored = RestEstimator(), 0.0, stored
        for person in self._tracker.players.values():
            person.rest = self._rest
        self._tracker.publish()

    def assume(self, resting: RestingFace) -> None:
        """Use this resting face, which the user has supplied, so that play need not wait for an estimate."""
        self._rest.assume(resting)

    def set_personal(self, personal: PersonalModel | None) -> None:
        """Judge the player with this personal model from now on."""
        self._personal = personal
        self._tracker.publish()

    def take_newcomer(self) -> None:
        """Accept the person who has taken the player's place as the player, and learn their face anew."""
        if self.newcomer:
            self._tracker.enrol(_PLAYER, self.newcomer)
            self._absent_s = 0.0
            self.relearn()

    def camera_restarted(self) -> None:
        """Start again after the camera has: the nearest face is taken for the player's, and learnt anew."""
        self._tracker.release([_PLAYER])
        self._tracker.camera_restarted()
        self.seen = None
        self.relearn()

    def see(self, scene: Scene, posing: bool = False) -> Seen | None:
        """Take the next scene. Returns the player's face in it, or None if it is not there.

        `posing` says that they are holding a face, even if the judge reads none.
        """
        tracker = self._tracker
        nearest = tracker.update(scene, posing).main
        if nearest and nearest is not tracker.faces.get(_PLAYER) and self._takes_the_seat(nearest, scene):
            if tracker.players:
                self.relearn(self._stored)
            tracker.enrol(_PLAYER, nearest)
            tracker.players[_PLAYER].rest = self._rest
        seen = self.seen = tracker.faces.get(_PLAYER)
        self._width_px = seen.face.box_xywh[2] if seen else self._width_px
        self._absent_s = 0.0 if seen else self._absent_s + self.clock.step_s
        near = nearest is not None and nearest.face.box_xywh[2] >= _NEAR_ENOUGH * self._width_px
        self.newcomer = nearest if near and not seen else None
        self._newcomer_s = self._newcomer_s + self.clock.step_s if self.newcomer else 0.0
        if seen and not seen.verdict.trouble:
            self._learning_s += self.clock.step_s
        self._rest.fallback = self._stored if self.learning is None else None
        tracker.publish()
        return seen

    def _takes_the_seat(self, nearest: Seen, scene: Scene) -> bool:
        """The first face does. Until that proves to be a person at the laptop, so does a much nearer one."""
        if not self._tracker.players:
            return True
        far = self._width_px < _ON_THE_WALL * scene.frame_bgr.shape[0]
        unproved = self.learning is not None or (far and not self._rest.lively)
        return unproved and nearest.face.box_xywh[2] > _STEPPED_UP * self._width_px
