"""The camera in Top Face: it freezes the active player's grimace, rates it, and shows it to its seats."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property

import numpy as np

from facetop.deck import Deck
from facetop.judge import Hold, Personal, Players, Scene, Seen
from facetop.judge.verdict import AT_REST
from facetop.party.faces import Rests, portrait
from facetop.party.gallery import Gallery, Shot
from facetop.party.topface_table import TopFaceTable

# Time to call "TOP FACE!" and let go of the mouse before the face counts.
LEAD_IN_S = 0.6
# A grimace that is no card is frozen too, once its embedding has stayed within ODD_DRIFT for this long.
ODD_HOLD_S = 2.0
# Summed over the embedding; one part that changes outright makes 2.
ODD_DRIFT = 1.0
# A hold that breaks after this share was a grimace that moved (F7), not a face on its way there.
BROKEN_AFTER = 0.5
# Somebody this many times wider than the remembered face has stepped up to play.
STEPPED_UP = 1.4


@dataclass(frozen=True, eq=False)
class Take:
    """A grimace as the camera caught it. It knows nothing of the secret card."""

    scene: Scene
    seen: Seen

    @cached_property
    def picture_bgr(self) -> np.ndarray:
        return portrait(self.scene, self.seen)


@dataclass(frozen=True, eq=False)
class Rating:
    """Advice for the host, who alone can overrule."""

    turn: int
    picture_bgr: np.ndarray = field(repr=False)
    likeness: int
    was_the_card: bool
    moved: bool


class Referee:
    """Call `watch` with every scene, and `follow_table` after every change of the table.

    `personals` holds what each seat has taught the judge.
    """

    def __init__(
        self,
        table: TopFaceTable,
        deck: Deck,
        players: Players,
        gallery: Gallery,
        personals: Sequence[Personal | None] = (),
    ) -> None:
        self._table, self._deck, self._gallery = table, deck, gallery
        self._players, self._personals = players, dict(enumerate(personals))
        self.forget_faces()
        # The face taken for the active player's.
        self.subject: Seen | None = None
        self.rating: Rating | None = None
        self._scene: Scene | None = None
        self._insisted = False
        self._moment = -1
        self._secret: str | None = None
        self._view = table.view().game
        self.retake()
        self.follow_table()

    @property
    def progress(self) -> float:
        return self._hold.progress

    def forget_faces(self) -> None:
        """The camera has started anew, and so have its face ids."""
        self.rests = Rests(self._players)
        self._faces: dict[int, int] = {}

    def retake(self) -> None:
        self.frozen: Take | None = None
        self.moved = False
        self._latest: Take | None = None
        self._hold = Hold()
        self._began_s: float | None = None
        self._odd: tuple[float, np.ndarray] | None = None
        self._table.show_face(None)

    def freeze(self) -> None:
        """Take the face as it is now."""
        if self._scene and self.subject and self._secret:
            self.frozen = Take(self._scene, self.subject)
            self._faces[self._view.active] = self.subject.face.id
            self._table.show_face([ranked.card for ranked in self.subject.verdict.ranking])

    def next_face(self) -> None:
        """The active player says that the marked face is not theirs."""
        if self._scene and self.subject:
            faces = self._scene.faces
            self.subject = faces[faces.index(self.subject) - 1]
            self._faces[self._view.active], self._insisted = self.subject.face.id, True

    def follow_table(self) -> None:
        if self._table.moment == self._moment:
            if self._table.paused and not self.frozen:
                # A face that relaxes during a pause has not moved (F7).
                self._hold, self._began_s, self._odd = Hold(), None, None
            if self._table.found and self._latest and not self.frozen:
                # Cut it out while the pick waits for ties, not when everybody waits for the result.
                _ = self._latest.picture_bgr
            return
        before, self._view, self._moment = self._view, self._table.view().game, self._table.moment
        view, take = self._view, self.frozen or self._latest
        if take and self._secret and view.turn == before.turn + 1:
            target = take.seen.verdict.target(self._secret)
            self.rating = Rating(before.turn, take.picture_bgr, target.score, target.match, self.moved)
            name = self._table.seats[before.active].name
            self._gallery.add(Shot(name, self._deck[self._secret], target.score, take.picture_bgr))
        elif self.rating and self.rating.turn != view.turn - 1:
            self.rating = None
        self._insisted = self._insisted and view.turn == before.turn
        racing = view.phase == "race" and not self._table.seats[view.active].camera
        self._secret = self._table.view(view.active).game.card if racing else None
        self.retake()

    def watch(self, scene: Scene) -> None:
        self._scene, self.subject = scene, self._active_face(scene)
        for seen in scene.faces:
            personal = self._personals.get(self._view.active) if seen is self.subject else None
            self._players.set_personal(personal, seen.face.id)
        if self._view.phase != "race":
            for seen in scene.faces:
                # Whoever has the card in front of them is already trying it out.
                if self._view.phase == "draw" or seen.verdict.card == AT_REST:
                    self.rests.learn(seen, scene.time_s)
        elif self._secret and not self.frozen and not self._table.paused and not self._table.found:
            self._watch_grimace(scene, self.subject)

    def _active_face(self, scene: Scene) -> Seen | None:
        nearest = scene.main
        if nearest is None:
            return None
        own = next((seen for seen in scene.faces if seen.face.id == self._faces.get(self._view.active)), None)
        if own and self._insisted:
            return own
        # The nearest of those who have not played yet, and no hopping between faces of one size.
        others = [seen for seen in scene.faces if seen.face.id not in self._faces.values()] or scene.faces
        same = [seen for seen in others if self.subject and seen.face.id == self.subject.face.id]
        likely = own or max(same or others, key=lambda seen: seen.face.box_xywh[2])
        return nearest if nearest.face.box_xywh[2] > STEPPED_UP * likely.face.box_xywh[2] else likely

    def _watch_grimace(self, scene: Scene, seen: Seen | None) -> None:
        if self._began_s is None or scene.time_s < self._began_s:
            self._began_s = scene.time_s
        if scene.time_s - self._began_s < LEAD_IN_S:
            return
        before = self._hold.progress
        self._hold.update(seen, scene.time_s)
        broke = seen is not None and before > BROKEN_AFTER and not self._hold.progress
        self.moved = self.moved or self._hold.moved or broke
        if seen is None or seen.verdict.trouble or seen.verdict.card == AT_REST:
            self._odd = None
            return
        # Kept for a turn that is won before the face freezes.
        self._latest = Take(scene, seen)
        embedding = seen.verdict.embedding
        if self._odd is None or np.abs(embedding - self._odd[1]).sum() > ODD_DRIFT:
            self._odd = (scene.time_s, embedding)
        if self._hold.done or (not self._hold.progress and scene.time_s - self._odd[0] >= ODD_HOLD_S):
            self.freeze()
