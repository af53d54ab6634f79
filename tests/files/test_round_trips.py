"""Whatever is saved opens again, unchanged; and what would not is never put in an old file's place."""

import io
import itertools
import json
import random
from dataclasses import replace
from datetime import date

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from PIL import Image

from facetop.deck import COLOURS, Deck, standard_deck
from facetop.deck.archive import LONGEST_NAME, MOST_CARDS, MOST_EXAMPLES
from facetop.deck.files import card_id, deck_path, keep_deck, open_deck, read_deck, write_deck
from facetop.deckmaker.draft import Draft
from facetop.deckmaker.receiving import receive
from facetop.errors import FacetopError
from facetop.judge import PersonalModel, RestingFace
from facetop.judge.encoders import FEATURE_COUNT
from facetop.judge.examples import example_of
from facetop.judge.samples import Samples
from facetop.names import normalise
from facetop.profiles import (
    DrillScore,
    Household,
    Result,
    Rush,
    Strictness,
    export_profile,
    progress,
    read_profile,
    transfer,
)
from facetop.profiles.preferences import HOLD_TIMES_S
from facetop.training.recording import Recording
from tests.kit import own_card, own_deck

STANDARD = standard_deck()
AWKWARD = (
    "परिवार",
    "👨‍👩‍👧 Papa",
    "🏴󠁧󠁢󠁳󠁣󠁴󠁿",
    "می‌خندم",
    "a/b: <c>",
    "CON",
    "İ" * LONGEST_NAME,
    "😀" * LONGEST_NAME,
)
names = st.sampled_from(AWKWARD) | st.text(max_size=60)
times = st.floats(1e9, 3e9)
scores = st.integers(0, 100)


def noise(rng, height_px):
    """A JPEG of a take's shape that packs worse than any photo."""
    file = io.BytesIO()
    pixels = rng.integers(0, 256, (height_px // 2, height_px * 2 // 5, 3), np.uint8)
    Image.fromarray(pixels).resize((height_px * 4 // 5, height_px)).save(file, "JPEG", quality=88)
    return file.getvalue()


def deck_of(name, own, standard_ids, seed):
    """`own` has a typed name and a number of takes for each own card."""
    rng, draft = np.random.default_rng(seed), Draft()
    photo = noise(rng, 600)
    takes = [
        example_of(*rng.normal(size=(2, FEATURE_COUNT)), noise(rng, 300))
        for _ in range(max(n for _, n in own))
    ]
    for number, (typed, count) in enumerate(own):
        card = own_card(
            card_id(typed, {card.id for card in draft.cards}), STANDARD.ids[number % len(STANDARD)]
        )
        examples = tuple(takes[n] for n in rng.permutation(len(takes))[:count])
        draft.mix_in([replace(card, photo=photo, examples=examples, colour=COLOURS[number % 4])])
        draft.rename(card.id, typed)
    draft.mix_in([STANDARD[id] for id in standard_ids])
    return draft.deck(name)


def whole(deck):
    return deck.key, deck.identity, [vars(card) for card in deck]


def check_deck(deck, folder):
    saved = open_deck(keep_deck(deck).key)
    assert whole(saved) == whole(deck)
    write_deck(saved, sent := folder / f"{saved.key}.facedeck")
    deck_path(saved.key).unlink()
    received, new = receive(sent)
    assert new and whole(open_deck(received.key)) == whole(deck)
    deck_path(received.key).unlink()


@settings(max_examples=25)
@given(
    names,
    st.lists(st.tuples(names, st.integers(0, MOST_EXAMPLES)), min_size=4, max_size=12),
    st.lists(st.sampled_from(STANDARD.ids), unique=True),
    st.integers(0, 999),
)
def test_any_deck_survives_save_export_and_import(tmp_path, name, own, standard_ids, seed):
    check_deck(deck_of(name, own, standard_ids, seed), tmp_path)


def test_the_largest_deck_survives_too(tmp_path):
    name = "😀" * LONGEST_NAME
    check_deck(deck_of(name, [(name, MOST_EXAMPLES)] * MOST_CARDS, [], 0), tmp_path)
    assert (tmp_path / f"{name}.facedeck").stat().st_size > 128 * 2**20
    (tmp_path / f"{name}.facedeck").unlink()


def test_names_stay_as_typed():
    deck = open_deck(keep_deck(deck_of("परिवार", [(name, 0) for name in AWKWARD], [], 0)).key)
    assert (deck.key, deck.ids[0], tuple(card.name for card in deck)) == ("परिवार", "परिवार", AWKWARD)


def face_of(seed, faces):
    rng = np.random.default_rng(seed)
    features, rests = rng.normal(size=(2, faces, FEATURE_COUNT)).astype(np.float16)
    samples = Samples(features, rests, rng.integers(-1, 2, (faces, 4), np.int8))
    return RestingFace(rng.normal(size=FEATURE_COUNT).astype(np.float32)), PersonalModel(samples, faces // 2)


def check_player(player, decks, folder, monkeypatch):
    def everything(one):
        return transfer.profile_data(one), [progress(one, deck, date(2030, 1, 1)) for deck in decks]

    before = everything(player)
    export_profile(player, folder / "player.json")
    with monkeypatch.context() as elsewhere:
        elsewhere.setenv("FACETOP_HOME", str(folder / player.id))
        owns, house = read_profile(folder / "player.json"), Household()
        assert everything(house.add(owns.name, owns)) == before
        house.close()


@settings(max_examples=25)
@given(st.data())
def test_any_player_survives_export_and_import(tmp_path, monkeypatch, data):
    house = Household()
    player = house.add(data.draw(names.map(lambda name: normalise(name)[:20]).filter(normalise)))
    decks = [STANDARD, Deck([*own_deck("own"), STANDARD["wink"]], data.draw(names) or "own")]
    for deck in decks:
        label = st.just(player.label_of(deck))
        moves = st.dictionaries(st.sampled_from(["mouth:kiss", "eyes:wink"]), scores)
        for card in data.draw(st.lists(st.sampled_from(list(deck)), max_size=6)):
            mixed_in = st.just(card.is_standard and deck is not STANDARD)
            fields = label, st.just(card.id), names, times, st.booleans(), scores, st.floats(0, 1e6), moves
            player.add([data.draw(st.builds(Result, *fields, mixed_in))])
            player.put_aside(deck, card.id, data.draw(st.booleans()))
        others = st.builds(Rush, label, times, scores, scores, scores) | st.builds(
            DrillScore, names, times, scores
        )
        player.add(data.draw(st.lists(others, max_size=3)))
    player.prefer(
        strictness=data.draw(st.sampled_from(Strictness)),
        hold_s=data.draw(st.sampled_from(HOLD_TIMES_S)),
        learn=data.draw(st.booleans()),
    )
    if faces := data.draw(st.integers(0, 3)):
        player.save_face(*face_of(faces, faces), [("eyes", "wink")])
    check_player(player, decks, tmp_path, monkeypatch)
    house.remove(player)
    house.close()


def test_the_largest_player_survives_too(tmp_path, monkeypatch):
    deck = Deck([own_card("क" * LONGEST_NAME)], "😀" * LONGEST_NAME)
    player = Household().add("😀" * 20)
    player.save_face(*face_of(0, 600))
    label, moves = player.label_of(deck), {"brows:up": 99, "eyes:wink": 99, "mouth:kiss": 99, "head:tilt": 99}
    results = (
        Result(label, deck.ids[0], "rush", 1.7e9 + 60 * n, True, 90, 2.5, moves) for n in itertools.count()
    )
    export_profile(player, tmp_path / "player.json")
    room_bytes = transfer.MAX_FILE_BYTES - (tmp_path / "player.json").stat().st_size
    each_bytes = len(json.dumps(transfer._attempt(next(results)))) + len(", ")
    player.add(list(itertools.islice(results, room_bytes // each_bytes)))
    check_player(player, [deck], tmp_path, monkeypatch)
    assert 0 <= transfer.MAX_FILE_BYTES - (size := (tmp_path / "player.json").stat().st_size) < each_bytes + 2
    player.add([next(results), next(results)])
    with pytest.raises(FacetopError, match=r"Nothing was saved.*larger than 100 MB"):
        export_profile(player, tmp_path / "player.json")
    assert (tmp_path / "player.json").stat().st_size == size


def test_a_flipped_bit_in_an_exported_player_is_noticed(tmp_path):
    player, path = Household().add("Zoé"), tmp_path / "zoé.json"
    player.add([Result("standard", "kiss", "rush", 1.7e9, True, 91, 2.5, {"mouth:kiss": 93})])
    export_profile(player, path)
    good, owns, refused = path.read_bytes(), read_profile(path), 0
    for place, bit in itertools.product(range(len(good)), range(8)):
        path.write_bytes(good[:place] + bytes([good[place] ^ 1 << bit]) + good[place + 1 :])
        try:
            assert read_profile(path) == owns  # as when \u00e9 becomes \u00E9
        except FacetopError:
            refused += 1
    assert refused > 8 * len(good) - 20


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_an_exported_player_may_be_saved_again_by_an_editor(tmp_path, encoding):
    export_profile(Household().add("Zoé"), path := tmp_path / "zoé.json")
    owns, content = read_profile(path), json.loads(path.read_bytes())
    shuffled = dict(random.Random(0).sample(list(content.items()), len(content)))
    path.write_text(json.dumps(shuffled, indent=2, ensure_ascii=False), encoding, newline="\r\n")
    assert read_profile(path) == owns


@pytest.mark.parametrize(
    "write",
    [
        lambda path: write_deck(Deck([*own_deck("a"), own_card("long", name="x" * 41)], "a"), path),
        lambda path: write_deck(Deck(list(own_deck("a"))[:3], "a"), path),
        lambda path: Recording("Zoé", ["rest"], [np.full(FEATURE_COUNT, np.inf)], [np.zeros((478, 3))]).save(
            path
        ),
    ],
    ids=["name", "few", "recording"],
)
def test_what_would_not_open_replaces_nothing(tmp_path, write):
    write_deck(own_deck("old"), tmp_path / "old")
    with pytest.raises(FacetopError, match=r"Nothing was saved|needs 4 cards"):
        write(tmp_path / "old")
    assert len(read_deck(tmp_path / "old")) == 4
