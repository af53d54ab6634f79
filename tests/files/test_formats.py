"""Each stored format: its sample opens, a newer one is refused, and no damage gets past its reader."""

import io
import json
import random
import zipfile
from collections import Counter
from pathlib import Path

import numpy as np
import pytest

from facetop.deck.files import read_deck
from facetop.errors import FacetopError
from facetop.judge import Judge, Model, PersonalModel, RestingFace
from facetop.judge.encoders import FEATURE_COUNT
from facetop.judge.model import shipped_model
from facetop.training.listing import entries
from facetop.training.recording import Recording
from tests.kit import CLEAR, photos

SAMPLES = Path(__file__).parents[1] / "samples"
TINY = SAMPLES / "model-v1.npz"
FACE = np.full(FEATURE_COUNT, 0.1, np.float32)


def test_the_deck_sample(cli, tmp_path):
    deck = read_deck(SAMPLES / "deck-v1.facedeck")
    assert [(card.name, card.colour) for card in deck] == [
        ("Papa", "yellow"),
        ("Mamie", "green"),
        ("Zoé", "red"),
        ("R&D", "blue"),
    ]
    photos(tmp_path)
    ran = cli("judge", *(f"{card}.jpg" for card in CLEAR), "--deck", SAMPLES / "deck-v1.facedeck", "--json")
    assert tuple(line["faces"][0]["card"] for line in ran.lines) == deck.ids


def test_the_deck_sample_with_a_counter_example_and_a_classifier(cli, tmp_path):
    shown = ("kiss", "duck", "tongue")
    photos(tmp_path, ("rest", *shown))
    deck = ("--deck", SAMPLES / "deck-v4.facedeck", "--neutral", "rest.jpg", "--json")
    ran = cli("judge", *(f"{card}.jpg" for card in shown), *deck)
    assert [line["faces"][0]["card"] for line in ran.lines] == ["mwah", "unsure", "bleh"]


def test_the_model_sample(cli, tmp_path):
    photos(tmp_path)
    ran = cli("judge", "gape.jpg", "sleep.jpg", "--model", TINY, "--json")
    assert [line["faces"][0]["card"] for line in ran.lines] == ["gape", "rest"]
    assert Model.load(TINY).fitted_on == {7}


def test_the_samples_that_hold_features_still_mean_the_same():
    recording = Recording.load(SAMPLES / "recording-v1.facerec")
    rest = RestingFace.from_bytes((SAMPLES / "rest-v1.npz").read_bytes())
    personal = PersonalModel.from_bytes((SAMPLES / "personal-v1.npz").read_bytes())
    assert (recording.person, recording.cards, len(personal.samples)) == ("Zoé", ["rest", "gape"], 1)
    faces = np.array([*recording.features, *personal.samples.features], np.float32)
    embeddings = personal.model(shipped_model()).predict_proba(faces, rest.features)
    assert [Judge().verdict(part_probs).card for part_probs in embeddings] == ["rest", "gape", "gape"]


def use_deck(path):
    judge = Judge(read_deck(path))
    for card in judge.deck:
        assert (
            0
            <= judge.verdict(shipped_model().predict_proba(FACE), movement=judge.movement(FACE, None))
            .target(card.id)
            .score
            <= 100
        )


def use_model(model, rest=None):
    assert np.isfinite(model.predict_proba(FACE, rest)).all()


def use_recording(path):
    recording = Recording.load(path)
    assert len(recording.cards) == len(recording.features) == len(recording.landmarks)
    recording.save(path)


READERS = {
    "deck-v1.facedeck": use_deck,
    "model-v1.npz": lambda path: use_model(Model.load(path)),
    "recording-v1.facerec": use_recording,
    "rest-v1.npz": lambda path: use_model(
        shipped_model(), RestingFace.from_bytes(path.read_bytes()).features
    ),
    "personal-v1.npz": lambda path: use_model(
        PersonalModel.from_bytes(path.read_bytes()).model(Model.load(TINY))
    ),
}
READERS |= {name.replace("-v1", "-v2"): use for name, use in READERS.items()}
READERS |= dict.fromkeys(("deck-v3.facedeck", "deck-v4.facedeck"), use_deck)


def members_of(name):
    with zipfile.ZipFile(SAMPLES / name) as archive:
        return {member: archive.read(member) for member in archive.namelist()}


def zipped(members):
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w") as archive:
        for name, data in members.items():
            archive.writestr(name, data)
    return file.getvalue()


def npy(array):
    file = io.BytesIO()
    np.save(file, array)
    return file.getvalue()


@pytest.mark.parametrize("name", [name for name in READERS if "deck" not in name])
def test_a_newer_version_and_another_kind_are_refused(tmp_path, name):
    (tmp_path / name).write_bytes(zipped(members_of(name) | {"version.npy": npy(9)}))
    with pytest.raises(FacetopError, match="format 9, from a newer facetop"):
        READERS[name](tmp_path / name)
    (tmp_path / name).write_bytes(zipped(members_of(name) | {"kind.npy": npy("facetop other")}))
    with pytest.raises(FacetopError, match="another kind of file"):
        READERS[name](tmp_path / name)


def test_a_pickle_is_never_run(tmp_path):
    class Trap:
        def __reduce__(self):
            return Path.touch, (tmp_path / "ran",)

    (tmp_path / "a.npz").write_bytes(
        zipped(members_of(TINY.name) | {"fitted_on.npy": npy(np.array([Trap()]))})
    )
    with pytest.raises(FacetopError, match="damaged"):
        Model.load(tmp_path / "a.npz")
    assert not (tmp_path / "ran").exists()


def scrambled(rng, data):
    data = bytearray(data)
    for _ in range(rng.randint(1, 3)):
        at = rng.randrange(len(data) + 1)
        data[at : at + rng.choice((0, 1, 1, 1, 4, 10**6))] = rng.randbytes(rng.choice((0, 1, 1, 1, 4)))
    return bytes(data)


def reshaped(rng, name, data):
    """Still a sound .npy or JSON text, with the wrong thing in it."""
    if name.endswith(".npy"):
        array = np.load(io.BytesIO(data))
        odd = (
            np.full(array.shape, value) for value in (np.nan, 1e30, 9e5, 6e4, -6e4, 0.0, -1, 10**6, "x", True)
        )
        return npy(
            rng.choice([*odd, array.ravel()[:0], array.ravel()[1:], array[None], array.T, array.byteswap()])
        )
    if not name.endswith(".json"):
        return b""
    index = json.loads(data)
    card = rng.choice(index["cards"])
    holder = rng.choice([index, card, card, card.get("parts", card)])
    holder[rng.choice(list(holder))] = rng.choice(
        [None, -1, 1e400, "", "\ud800", "a" * 99, [], ["a"], {}, [1] * 23]
    )
    return json.dumps(index).encode()


def outcomes(path, use, mutants):
    """Any error but ours fails the test. So does a warning of overflow."""
    seen = Counter()
    for mutant in mutants:
        path.write_bytes(mutant)
        try:
            with np.errstate(over="raise", invalid="raise"):
                use(path)
            seen["read"] += 1
        except FacetopError:
            seen["refused"] += 1
    return seen


@pytest.mark.parametrize("name", READERS)
def test_fuzz(tmp_path, name):
    rng, good = random.Random(name), members_of(name)

    def mutants():
        for _ in range(60):
            member = rng.choice(list(good))
            yield scrambled(rng, (SAMPLES / name).read_bytes())
            yield zipped(good | {member: scrambled(rng, good[member])})
            member = "deck.json" if "deck.json" in good else member
            yield zipped(good | {member: reshaped(rng, member, good[member])})
        for member in list(good)[:12]:
            yield zipped({key: data for key, data in good.items() if key != member})

    seen = outcomes(tmp_path / name, READERS[name], mutants())
    assert seen["refused"] > 90 and seen["read"] > 0


def test_fuzz_of_the_list(tmp_path):
    rng, good = (
        random.Random(0),
        'file,card,person\n"é, 1.jpg",kiss,Zoé\n#b.jpg,rest,"Bo ""B"""\nc.jpg,grin\n',
    )
    mutants = (scrambled(rng, good.encode(rng.choice(("utf-8", "utf-16", "cp1252")))) for _ in range(400))
    seen = outcomes(tmp_path / "list.csv", entries, mutants)
    assert min(seen["read"], seen["refused"]) > 40
