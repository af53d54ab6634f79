"""A later facetop, with one more part value and one more encoder, reads today's files with their meaning."""

import json
import shutil
from pathlib import Path

import numpy as np
import pytest

import facetop
from facetop import paths
from facetop.errors import FacetopError
from facetop.judge import Model, PersonalModel, RestingFace
from facetop.training.recording import Recording
from tests.kit import python

SAMPLES = Path(__file__).parents[1] / "samples"
# Prints what each sample means, by name and not by place, and saves each again.
MEANING = """
import json, sys
sys.path.insert(0, "")
from pathlib import Path
import numpy as np
from facetop.deck import PARTS, Recipe
from facetop.deck.files import read_deck, write_deck
from facetop.deck.recipe import VALUES
from facetop.judge import Judge, Model, PersonalModel, RestingFace
from facetop.judge.encoders import FEATURE_COUNT
from facetop.judge.model import shipped_model
from facetop.training.recording import Recording

samples, out = map(Path, sys.argv[1:])
def named(embedding):
    return {value: round(float(p), 2) for value, p in zip(VALUES, embedding, strict=True) if p > 0.005}
meaning = {}
for version in (1, 2):
    recording = Recording.load(samples / f"recording-v{version}.facerec")
    rest = RestingFace.from_bytes((samples / f"rest-v{version}.npz").read_bytes())
    personal = PersonalModel.from_bytes((samples / f"personal-v{version}.npz").read_bytes())
    deck = read_deck(samples / f"deck-v{version}.facedeck")
    faces = np.array(recording.features, np.float32)
    dense = Model.load(samples / "model-v1-dense.npz")
    models = (Model.load(samples / f"model-v{version}.npz"), dense, shipped_model())
    taught = personal.model(shipped_model()).predict_proba(faces, rest.features)
    meaning[version] = {
        "probs": [[named(row) for row in model.predict_proba(faces, rest.features)] for model in models],
        "taught": [Judge().verdict(row).card for row in taught],
        "lesson": [[PARTS[p][n] for p, n in zip(PARTS, row) if n >= 0] for row in personal.samples.labels],
        "cards": [(card.recipe, card.embedding and named(card.embedding)) for card in deck],
        "won": [
            judge.verdict(row, movement=judge.movement(face, rest.features)).card
            for judge in [Judge(deck)]
            for face, row in zip(faces, taught)
        ],
        "identity": deck.identity,
    }
dense.save(out / "model.npz")
(out / "personal.npz").write_bytes(personal.to_bytes())
write_deck(deck, out / "deck.facedeck")
(out / "rest.npz").write_bytes(RestingFace(np.ones(FEATURE_COUNT, np.float32)).to_bytes())
recording.save(out / "recording.facerec")
print(json.dumps({"size": FEATURE_COUNT, "values": len(VALUES), "meaning": meaning}))
"""


def replace_in(path, old, new):
    text = path.read_text(encoding="utf-8")
    assert text.count(old) == 1
    path.write_text(text.replace(old, new), encoding="utf-8")


@pytest.fixture(scope="module")
def later(tmp_path_factory):
    """The folder of a facetop whose new value and new encoder both come before the old ones."""
    root, today = tmp_path_factory.mktemp("later"), Path(facetop.__file__).parent
    shutil.copytree(today, root / "facetop", ignore=shutil.ignore_patterns("__pycache__"))
    shutil.copytree(paths.MODELS, root / "models")
    replace_in(root / "facetop/deck/recipe.py", '("rest", "smile", ', '("rest", "fish", "smile", ')
    toy = 'Encoder("toy", 2, lambda face, geometry: np.array([geometry.lip_gap, 1]))'
    replace_in(root / "facetop/judge/encoders/__init__.py", "ENCODERS = (", f"ENCODERS = ({toy}, ")
    return root


def read_samples(root, out):
    ran = python("-c", MEANING, SAMPLES, out, cwd=root)
    assert ran.status == 0, ran.err
    return json.loads(ran.out)


def test_old_files_keep_their_meaning_and_newer_ones_are_named(later, tmp_path):
    now, then = (read_samples(root, tmp_path) for root in (SAMPLES.parents[1], later))
    assert (then["size"], then["values"]) == (now["size"] + 2, now["values"] + 1)
    assert then["meaning"] == now["meaning"]
    assert "open" in now["meaning"]["1"]["lesson"][0][-2:]
    assert [now["meaning"][version]["won"] for version in "12"] == [["rest", "papa"], ["rest", "aaah"]]
    for read, newer in (
        (lambda: Model.load(tmp_path / "model.npz"), "toy"),
        (lambda: RestingFace.from_bytes((tmp_path / "rest.npz").read_bytes()), "toy"),
        (lambda: PersonalModel.from_bytes((tmp_path / "personal.npz").read_bytes()), "mouth.fish"),
        (lambda: Recording.load(tmp_path / "recording.facerec"), "mouth.fish"),
    ):
        with pytest.raises(FacetopError, match=f'"{newer}", from a newer facetop'):
            read()


def test_a_face_stored_again_keeps_its_numbers():
    old = RestingFace.from_bytes((SAMPLES / "rest-v1.npz").read_bytes())
    assert np.array_equal(RestingFace.from_bytes(old.to_bytes()).features, old.features)
