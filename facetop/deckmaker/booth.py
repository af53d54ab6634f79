"""A photo booth for decks: each grimace that is held becomes a card, with no key to press."""

import itertools
from dataclasses import replace

from facetop.deck import PARTS, Card, Deck, Recipe
from facetop.deckmaker.draft import Draft
from facetop.i18n import tr
from facetop.judge import Hold, Judge, RestingFace, RestLearner, Scene
from facetop.judge.hints import TROUBLES
from facetop.judge.nature import asked


class PhotoBooth:
    def __init__(self, draft: Draft) -> None:
        self.prompt = ""
        self.progress = 0.0
        self._draft = draft
        # Any mix of parts may become a card, not only those of the deck in play.
        recipes = [Recipe(*values) for values in itertools.product(*PARTS.values())]
        self._any = Judge(Deck(Card("-".join(r), {}, "", r) for r in recipes if asked(r)))
        self._face_id: int | None = None
        self._learner = RestLearner()
        self._hold: Hold | None = None  # None until the face has come back to rest

    @property
    def resting(self) -> RestingFace | None:
        return self._learner.resting

    def update(self, scene: Scene) -> Card | None:
        """Returns a card when one has just been taken."""
        seen = scene.main
        if seen is None or seen.verdict.trouble:
            self.prompt = (
                tr(TROUBLES[seen.verdict.trouble])
                if seen and seen.verdict.trouble
                else tr("Sit in front of the camera")
            )
            return None
        seen = replace(seen, verdict=self._any.verdict(seen.verdict.embedding))
        if seen.face.id != self._face_id:  # somebody else has sat down
            self._face_id, self._learner, self._hold = seen.face.id, RestLearner(), None
        if self.resting is None or self._hold is None:
            self.prompt = tr("Relax your face and look at the camera")
            self.progress = 0.0 if self.resting else self._learner.update(seen, scene.time_s)
            if self.resting and seen.verdict.card == "rest":
                self._hold = Hold()
            return None
        self.prompt = tr("Pull a face and hold it. Anybody can take a turn.")
        self.progress = self._hold.update(seen, scene.time_s)
        if not self._hold.done:
            return None
        self._hold = None
        return self._draft.add(self._draft.free_name(), scene.frame_bgr, seen.face, seen.verdict.embedding)
