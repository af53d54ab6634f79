"""The demo's rendered player, judged by the real models. Each picture is judged once for each thing known."""

from dataclasses import replace
from functools import cache

from PIL import Image

from facetop.deck import standard_deck
from facetop.judge import Judge, RestingFace, Watcher
from facetop.judge.model import shipped_model
from facetop.vision import Frame
from tests.kit import bgr, face

_scenes = {}


@cache
def _watcher():
    return Watcher()


def judged(card, effort=1.0, rested=True, personal=None, deck=None):
    """A scene of the player making a card, or at "rest". With less `effort` they go part of the way."""
    deck = deck or standard_deck()
    if (key := (card, effort, rested, personal, deck.ids)) not in _scenes:
        resting = RestingFace(judged("rest", rested=False).main.features) if rested else None
        watcher = _watcher()
        watcher.judge = Judge(deck, personal.model(shipped_model()) if personal else None)
        watcher.players.set_rest(resting)
        scene = watcher.watch(Frame(bgr(Image.blend(face("rest"), face(card), effort))))
        _scenes[key] = replace(scene, faces=[replace(scene.main, face=replace(scene.main.face, id=0))])
    return _scenes[key]
