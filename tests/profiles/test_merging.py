"""Histories that version 2 kept apart.

Release 850cbd5 wrote the sample `split-v2`. In it, Zoé has played:

- the standard deck: grin twice and kiss once, for one star each;
- "Mixed": the standard grin and an own card with the id kiss, for three stars each, and papa;
- "Gone", since deleted: the standard puff for two stars, and papa;
- "Again": papa for three stars and mamie for two. It was then deleted and opened from its file, and she
  played papa once more.
"""

import shutil
import sqlite3
from contextlib import closing
from dataclasses import replace
from datetime import date
from pathlib import Path

import pytest

from facetop.deck import Deck, standard_deck
from facetop.deck.files import deck_path, keep_deck, open_deck, write_deck
from facetop.deckmaker.receiving import receive
from facetop.profiles import Household, Result, export_profile, progress, read_profile
from tests.kit import everything_in, own_card, own_deck

SAMPLES = Path(__file__).parents[1] / "samples"
STANDARD = standard_deck()


@pytest.fixture
def zoe(home):
    shutil.copytree(SAMPLES / "split-v2", home)
    return Household().current


def stars(player, deck):
    return {card: (record.stars, record.attempts) for card, record in player.mastery(deck).items()}


def test_a_standard_card_gets_one_history_and_an_own_card_of_its_id_keeps_its_own(zoe):
    assert stars(zoe, STANDARD) == {"grin": (3, 3), "kiss": (1, 1), "puff": (2, 1)}
    assert stars(zoe, open_deck("Mixed")) == {"grin": (3, 3), "kiss": (3, 1), "papa": (2, 1)}
    assert progress(zoe, STANDARD, date(2026, 7, 1)).attempts == 5
    assert zoe.aside(STANDARD) == zoe.aside(open_deck("Mixed")) == {"wink"}


def test_the_merged_record_is_that_of_the_same_attempts_in_one_deck(zoe):
    twin = Household().add("Twin")
    twin.add([replace(one, deck="standard", mixed_in=False) for one in zoe.history() if one.card == "grin"])
    assert zoe.mastery(STANDARD)["grin"] == twin.mastery(STANDARD)["grin"]


def test_every_attempt_is_kept_with_the_deck_that_it_was_played_in(zoe):
    decks = [result.deck for result in zoe.history()]
    assert decks == [*["standard"] * 2, *["Mixed"] * 3, "standard", *["Gone"] * 2, *["Again"] * 3]


def test_albums_are_merged_and_that_of_a_deleted_deck_is_erased(zoe, home):
    assert zoe.album(STANDARD) == {"grin": b"grin, mixed deck"}
    assert zoe.album(open_deck("Mixed")) == {"grin": b"grin, mixed deck", "kiss": b"own kiss"}
    assert b"papa, deleted deck" not in everything_in(home)


def test_no_album_is_erased_while_a_deck_cannot_be_read(home):
    shutil.copytree(SAMPLES / "split-v2", home)
    good = deck_path("Mixed").read_bytes()
    deck_path("Mixed").write_text("oops")
    Household().close()
    deck_path("Mixed").write_bytes(good)
    zoe = Household().current
    assert zoe.album(open_deck("Mixed"))["kiss"] == b"own kiss"
    assert stars(zoe, open_deck("Mixed"))["kiss"] == (3, 1) and stars(zoe, STANDARD)["kiss"] == (1, 1)


def test_a_deck_that_was_opened_again_gets_its_first_history_back(zoe):
    assert stars(zoe, open_deck("Again")) == {"papa": (3, 2), "mamie": (2, 1)}


@pytest.mark.parametrize("own", [True, False])
@pytest.mark.parametrize("deck_first", [True, False])
def test_an_export_of_version_2_is_merged_whenever_its_deck_comes(own, deck_first):
    deck = own_deck("Renamed", "0123abcd") if own else Deck(STANDARD, "Renamed", "0123abcd")
    if deck_first:
        keep_deck(deck)
    zoe = Household().add("Zoé", read_profile(SAMPLES / "profile-v2.json"))
    assert stars(zoe, deck)["kiss"] == ((2, 1) if own else (3, 2))
    assert stars(zoe, STANDARD)["kiss"] == (3, 1 if own else 2)


@pytest.mark.parametrize("route", ["double click", "command"])
def test_progress_follows_a_deck_to_another_computer(cli, tmp_path, monkeypatch, route):
    ann, deck = Household().add("Ann"), keep_deck(Deck([own_card(id) for id in "abcd"], "ours"))
    ann.add([Result(ann.label_of(deck), "b", "rush", 1.7e9, True, 95, 2.0)])
    export_profile(ann, tmp_path / "ann.json")
    write_deck(deck, sent := tmp_path / "renamed.facedeck")
    monkeypatch.setenv("FACETOP_HOME", str(tmp_path / "elsewhere"))
    ann = Household().add("Ann", read_profile(tmp_path / "ann.json"))
    receive(sent) if route == "double click" else cli("deck", "import", sent, "--with-standard")
    assert stars(ann, open_deck("renamed")) == {"b": (3, 1)}


def test_the_samples_of_version_3_open_whole(home):
    home.mkdir()
    shutil.copy(SAMPLES / "practice-v3.sqlite", home / "practice.sqlite")
    house = Household()
    for player in (house.current, house.create("Twin", read_profile(SAMPLES / "profile-v3.json"))):
        assert stars(player, STANDARD) == {"grin": (3, 3), "kiss": (1, 1), "puff": (2, 1)}
        assert len(list(player.history())) == 11


def test_the_identity_in_the_users_file_still_finds_a_rejoined_history(zoe):
    identities = zoe.store.read("SELECT identity FROM decks WHERE deck = 'Again'")
    copies = [Deck(open_deck("Again"), "Any name", identity) for (identity,) in identities]
    assert [stars(zoe, copy)["papa"] for copy in copies] == [(3, 2)] * 2


def test_a_deck_that_has_lost_a_card_since_is_still_rejoined(home):
    shutil.copytree(SAMPLES / "split-v2", home)
    with closing(sqlite3.connect(home / "practice.sqlite")) as db, db:
        columns = "profile, deck, 'removed', mode, at, matched, score, time_s, parts"
        db.execute(f"INSERT INTO attempts SELECT NULL, {columns} FROM attempts WHERE card = 'mamie'")
        db.execute("INSERT INTO album SELECT id, 'Again', 'mamie', 85, x'01' FROM profiles")
    zoe, deck = Household().current, open_deck("Again")
    assert (stars(zoe, deck)["mamie"], zoe.album(deck)) == ((2, 1), {"mamie": b"\1"})


def test_an_imported_player_gives_nothing_to_a_like_deck_until_its_file_shows_that_it_is_the_same(tmp_path):
    house, hers, theirs = Household(), own_deck("ours"), keep_deck(own_deck("ours"))
    ann = house.add("Ann")
    ann.add([Result(ann.label_of(hers), "kiss", "rush", 1.7e9, True, 95, 2.0, {"mouth:kiss": 95})])
    export_profile(ann, tmp_path / "ann.json")
    twin = house.add("Twin", read_profile(tmp_path / "ann.json"))
    assert (stars(twin, hers), stars(twin, theirs)) == ({"kiss": (3, 1)}, {})
    write_deck(hers, tmp_path / "ours.facedeck")
    assert not receive(tmp_path / "ours.facedeck", house.share_progress)[1]
    assert stars(twin, hers) == stars(twin, theirs) == {"kiss": (3, 1)}
