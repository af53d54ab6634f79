import csv
import json
import random
import time
from contextlib import suppress
from datetime import date
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st
from PIL import Image

from facetop import storage
from facetop.deck import standard_deck
from facetop.errors import FacetopError
from facetop.judge import Watcher
from facetop.personal.stored_check import without_wrong_moves
from facetop.practice.modes import ROUTINE, deal
from facetop.profiles import (
    DrillScore,
    Household,
    Result,
    Strictness,
    export_csv,
    export_profile,
    progress,
    read_profile,
)
from facetop.vision import Frame
from tests.kit import bgr, face, own_deck

SAMPLES = Path(__file__).parents[1] / "samples"
PROFILE = SAMPLES / "profile-v1.json"
TAUGHT = SAMPLES / "profile-v1-taught.json"
DECK = standard_deck()
TODAY = date(2026, 6, 20)


def test_the_sample_database_opens(home):
    home.mkdir()
    (home / "practice.sqlite").write_bytes((SAMPLES / "practice-v1.sqlite").read_bytes())
    house = Household()
    assert (house.current.name, house.current.aside(DECK)) == ("Zoé", {"puff"})
    assert progress(house.current, DECK, TODAY).attempts == 3
    assert house.high_scores(DECK)[0].rush.score == 21


def test_the_sample_profile_is_imported_and_exported_whole(tmp_path):
    owns = read_profile(PROFILE)
    zoe = Household().add(owns.name, owns)
    assert (zoe.name, zoe.skipped, zoe.mastery(DECK)["kiss"].stars) == ("Zoé", {("eyes", "wink")}, 3)
    export_profile(zoe, tmp_path / "zoé.json")
    assert still_holds(tmp_path / "zoé.json", PROFILE)


def still_holds(exported, sample):
    new, old = (json.loads(file.read_text()) for file in (exported, sample))
    for added in ("remember_face", "child", "goal_minutes", "limit_minutes"):
        new["preferences"].pop(added)
    return all(new[key] == value for key, value in old.items() if key != "version")


def test_a_profile_with_a_resting_face_and_a_lesson_opens_whole(tmp_path):
    """The sample was exported by the first release, from the demo's player going part of the way."""
    owns = read_profile(TAUGHT)
    player = Household().add(owns.name, owns)
    assert (len(player.personal.samples), player.personal.taught) == (15, 14)
    assert (player.name, player.skipped, player.aside(DECK)) == ("Démo", {("eyes", "wink")}, {"doggy"})
    export_profile(player, tmp_path / "again.json")
    assert still_holds(tmp_path / "again.json", TAUGHT)
    with Watcher() as watcher:
        watcher.players.set_rest(player.rest)
        watcher.players.set_personal(player.personal)
        player.personal.model(watcher.judge.model)
        shy = {card: Image.blend(face("rest"), face(card), 0.6) for card in ("rest", "grin", "gape", "puff")}
        verdicts = {card: watcher.watch(Frame(bgr(picture))).main.verdict for card, picture in shy.items()}
    assert verdicts.pop("rest").card == "rest"
    assert all(one.top[0].card == card and one.target(card).match for card, one in verdicts.items())
    assert without_wrong_moves(player.personal).dropped == []


def test_preferences_drills_and_decks_travel_with_a_player_and_the_album_does_not(tmp_path):
    house, ours = Household(), own_deck("ours")
    ann = house.add("Ann")
    ann.prefer(strictness=Strictness.GENTLE, hold_s=2.0, hat="crown")
    ann.add(
        [Result(ann.label_of(ours), "kiss", "rush", time.time(), True, 91, 2.5), DrillScore("beat", 1e9, 80)]
    )
    ann.keep_picture(DECK, "kiss", 90, b"a photo")
    export_profile(ann, tmp_path / "ann.json")
    twin = house.add("Twin", read_profile(tmp_path / "ann.json"))
    assert (twin.preferences, twin.drills()) == (ann.preferences, [("beat", 1e9, 80)])
    assert (list(twin.mastery(ours)), twin.album(DECK)) == (["kiss"], {})


def test_csv_keeps_formulas_as_text(tmp_path):
    player = Household().add('=é(1,"2")')
    player.add([Result("+deck", "@card", "rush", time.time(), True, 91, 2.5)])
    export_csv(player, tmp_path / "out.csv")
    with (tmp_path / "out.csv").open(encoding="utf-8-sig", newline="") as file:
        [row] = csv.DictReader(file)
    del row["time"]
    assert list(row.values()) == ['\'=é(1,"2")', "'+deck", "'@card", "rush", "1", "91", "2.50", "2"]


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (None, "Cannot read"),
        (b"", "not a facetop profile"),
        (b"\xff\xd8\xff", "not a facetop profile"),
        (b"[" * 100_000, "not a facetop profile"),
        (b'{"format": "facetop-profile", "version": 99}', "newer facetop"),
    ],
    ids=["missing", "empty", "photo", "deep", "newer"],
)
def test_a_bad_profile_file_is_named(tmp_path, content, message):
    if content is not None:
        (tmp_path / "p.json").write_bytes(content)
    with pytest.raises(FacetopError, match=message):
        read_profile(tmp_path / "p.json")


def use(house, folder):
    player = house.current
    progress(player, DECK, TODAY)
    house.high_scores(DECK)
    deal(ROUTINE, player, DECK, 0, TODAY)
    house.record(player, Result("standard", "kiss", "rush", time.time(), True, 91, 2.5, {"mouth:kiss": 9}))
    export_csv(player, folder / "out.csv")
    export_profile(player, folder / "out.json")


@given(st.data())
def test_any_value_in_a_profile_file_is_refused_or_playable(tmp_path, data):
    content = json.loads((SAMPLES / "profile-v2.json").read_text())
    holder = data.draw(
        st.sampled_from(
            [content, content["preferences"], *(content[key][0] for key in ("attempts", "rushes", "drills"))]
        )
    )
    junk = st.none() | st.integers() | st.floats() | st.text() | st.just("\ud800") | st.lists(st.integers())
    holder[data.draw(st.sampled_from(sorted(holder)))] = data.draw(junk)
    (tmp_path / "p.json").write_text(json.dumps(content))
    house = Household()
    try:
        house.add("Ann", read_profile(tmp_path / "p.json"))
    except FacetopError:
        assert house.profiles() == []
    else:
        use(house, tmp_path)
        house.remove(house.current)
    house.close()


def test_a_database_with_changed_bytes_gives_a_message_at_worst(tmp_path, monkeypatch):
    sample = (SAMPLES / "practice-v1.sqlite").read_bytes()
    used = [index for index, byte in enumerate(sample) if byte and index > 4096]
    for seed in range(60):
        lot, data = random.Random(seed), bytearray(sample)
        for index in lot.sample(used, 2):
            data[index] = lot.randrange(256)
        folder = tmp_path / str(seed)
        folder.mkdir()
        (folder / "practice.sqlite").write_bytes(data)
        monkeypatch.setenv("FACETOP_HOME", str(folder))
        with suppress(FacetopError):
            use(Household(), folder)
    assert storage.take_notices()


def test_an_oversized_profile_is_refused_by_its_size(tmp_path):
    with (tmp_path / "big.json").open("wb") as file:
        file.truncate(100_000_001)
    with pytest.raises(FacetopError, match="larger than 100 MB"):
        read_profile(tmp_path / "big.json")


def test_the_samples_of_version_2_open_whole(home, tmp_path):
    home.mkdir()
    (home / "practice.sqlite").write_bytes((SAMPLES / "practice-v2.sqlite").read_bytes())
    house, ours = Household(), own_deck("Renamed", "0123abcd")
    assert list(house.current.album(DECK)) == ["kiss"]
    assert house.current.label_of(ours) == "Nos têtes"
    export_profile(house.current, tmp_path / "zoé.json")
    assert still_holds(tmp_path / "zoé.json", SAMPLES / "profile-v2.json")
    for player in (house.current, house.create("Twin", read_profile(SAMPLES / "profile-v2.json"))):
        assert (player.preferences.strictness, player.preferences.hat) == (Strictness.STRICT, "puff")
        assert (player.mastery(ours)["kiss"].stars, player.drills()[0].figure) == (2, 140)
