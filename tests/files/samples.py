"""Writes the samples that hold features, from the demo's rendered face: python -m tests.files.samples

Run it only when a format is new. A released format's sample must stay as that release wrote it.
"""

from pathlib import Path

import numpy as np

from facetop.deck import standard_deck
from facetop.deck.files import read_deck, write_deck
from facetop.deckmaker.draft import Draft
from facetop.deckmaker.sources import showing_of
from facetop.judge import Model, PersonalModel, RestingFace, Watcher
from facetop.judge.encoders.patches import BLOCKS
from facetop.judge.model import MODES
from facetop.judge.net import Net
from facetop.training.recording import Recording
from facetop.vision import Frame
from tests.kit import bgr, face

FOLDER = Path(__file__).parents[1] / "samples"


def tiny_model():
    """It knows one thing: parted lips are an open mouth."""

    def net(values, rising=None):
        weights, bias = np.zeros((1, values), np.float32), np.zeros(values, np.float32)
        bias[0] = 10
        if rising:
            weights[0, rising] = 200
        zero, one = np.zeros(1, np.float32), np.ones(1, np.float32)
        return Net(
            np.array([BLOCKS["mouth_shape"][1]]), zero, one, one[None], zero, weights, bias, zero[None]
        )

    nets = {"brows": net(3), "eyes": net(6), "mouth": net(12, rising=3), "head": net(2)}
    return Model({(mode, part): (nets[part],) for mode in MODES for part in nets}, frozenset({7}))


if __name__ == "__main__":
    with Watcher() as watcher:
        rest, gape = (watcher.watch(Frame(bgr(face(card)))).main for card in ("rest", "gape"))
    resting = RestingFace(rest.features)
    recording = Recording("Zoé")
    recording.add("rest", [rest])
    recording.add("gape", [gape])
    recording.save(FOLDER / "recording-v2.facerec")
    (FOLDER / "rest-v2.npz").write_bytes(resting.to_bytes())
    (FOLDER / "personal-v2.npz").write_bytes(
        PersonalModel().feedback(gape, resting, standard_deck()["gape"], True).to_bytes()
    )
    draft = Draft(list(read_deck(FOLDER / "deck-v1.facedeck"))[1:], identity="5a" * 16)
    draft.add("Aaah", showing_of(bgr(face("gape")), gape.face, [resting]))
    draft.mix_in([standard_deck()["tongue"]])
    write_deck(draft.deck("sample"), FOLDER / "deck-v2.facedeck")
    tiny_model().save(FOLDER / "model-v2.npz")
