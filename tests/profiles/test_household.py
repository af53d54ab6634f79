import shutil
import sqlite3
import subprocess
import sys
import time
from dataclasses import replace
from datetime import date
from itertools import pairwise
from pathlib import Path

import pytest

from facetop import storage
from facetop.deck import Deck, standard_deck
from facetop.deck.files import deck_path, open_deck
from facetop.errors import FacetopError
from facetop.profiles import Household, Result, Rush, progress
from facetop.profiles.transfer import profile_data
from tests.kit import own_card, own_deck

DECK = standard_deck()
WRITER = """
import sys, time
from facetop.profiles import Household, Result
house = Household()
for n in range(int(sys.argv[1])):
    house.record(house.current, Result("standard", "kiss", "rush", time.time(), True, 90, 2.0))
    print(n + 1, flush=True)
"""


def result(card="kiss"):
    return Result("standard", card, "practice", time.time(), True, 90, 2.0, {"mouth:kiss": 90})


def counts(profile):
    """The history and both kinds of total, which must agree."""
    shown = progress(profile, DECK, date.today())
    return {len(list(profile.history())), shown.attempts, sum(m.attempts for m in shown.mastery.values())}


def files(home):
    return {file.name: file.read_bytes() for file in home.iterdir() if not file.name.endswith("-shm")}


@pytest.fixture
def house():
    house = Household()
    yield house
    house.close()


def test_the_last_player_is_back_with_their_history(house):
    house.add("Zoé")
    ann = house.add("Ann")
    house.record(ann, result())
    house.choose(house.profiles()[1])
    again = Household()
    assert again.current.name == "Zoé"
    assert [(p.name, counts(p)) for p in again.profiles()] == [("Ann", {1}), ("Zoé", {0})]


def test_the_guest_leaves_no_trace(house, home):
    house.add("Ann")
    before = files(home)
    house.choose(house.guest)
    house.record(house.guest, result())
    house.record(house.guest, Rush("standard", time.time(), 9, 3, 3))
    house.guest.put_aside(DECK, "wink")
    house.guest.save_face(skipped=[("eyes", "wink")])
    assert counts(house.guest) == {1}
    assert files(home) == before


def test_a_guest_can_keep_their_results(house):
    house.record(house.guest, result())
    house.guest.put_aside(DECK, "wink")
    ann = house.keep_guest("Ann")
    assert (counts(ann), ann.aside(DECK), counts(house.guest)) == ({1}, {"wink"}, {0})


def test_a_deleted_profile_is_in_no_file(house, home):
    gone = house.add("Bartholomew")
    house.record(gone, result("a-card-of-his"))
    house.rename(gone, "Barthélemy")
    house.remove(gone)
    assert house.current.is_guest and house.profiles() == [] and Household().needs_sweep
    house.sweep()
    everything = b"".join(files(home).values())
    assert [word for word in (b"Barth", b"a-card-of-his", gone.id.encode()) if word in everything] == []


@pytest.mark.parametrize("name", ["", "  \n", "\0", "x" * 21, "ANN", " ann ", "guest"])
def test_a_bad_name_is_refused(house, name):
    house.add("Ann")
    bob = house.add("Bob")
    for action in (house.add, lambda name: house.rename(bob, name)):
        with pytest.raises(FacetopError, match="name"):
            action(name)
    assert [profile.name for profile in house.profiles()] == ["Ann", "Bob"]


def test_cards_put_aside_or_needing_a_skipped_part_are_left_out(house):
    ann = house.add("Ann")
    ann.save_face(skipped=[("eyes", "wink")])
    ann.put_aside(DECK, "kiss")
    left_out = set(DECK) - set(ann.playable(DECK))
    assert left_out == {card for card in DECK if card.recipe.eyes == "wink" or card.id == "kiss"}
    assert (ann.aside(own_deck("ours")), ann.aside(Deck(DECK, "mixed"))) == (set(), {"kiss"})
    ann.put_aside(DECK, "kiss", False)
    ann.forget_face()
    assert len(ann.playable(DECK)) == len(DECK)


def test_high_scores_hold_each_players_best_on_this_deck(house):
    ann, bob = house.add("Ann"), house.add("Bob")
    for who, deck, score in (
        (ann, "standard", 9),
        (ann, "standard", 21),
        (bob, "standard", 30),
        (ann, "x", 99),
    ):
        house.record(who, Rush(deck, time.time(), score, score // 3, 2))
    assert [(name, rush.score) for name, rush in house.high_scores(DECK)] == [("Bob", 30), ("Ann", 21)]


def test_a_kill_loses_no_finished_attempt(house):
    ann = house.add("Ann")
    with subprocess.Popen([sys.executable, "-c", WRITER, "1000000"], stdout=subprocess.PIPE) as writer:
        for _ in range(40):
            writer.stdout.readline()
        writer.kill()
        finished = 40 + len(writer.stdout.readlines())
    assert counts(Household().current) in ({finished}, {finished + 1})
    assert Household().current.id == ann.id


def test_a_second_copy_loses_no_attempt(house):
    ann = house.add("Ann")
    with subprocess.Popen([sys.executable, "-c", WRITER, "60"], stdout=subprocess.PIPE) as writer:
        writer.stdout.readline()
        for _ in range(60):
            house.record(ann, result())
        writer.communicate()
    assert counts(ann) == {120}


def test_a_full_disk_frees_the_reserve_and_attempts_wait(house, home):
    ann = house.add("Ann")
    assert (home / "practice.reserve").exists()
    ann.store.read("PRAGMA max_page_count = 1")
    played = 0
    with pytest.raises(FacetopError, match=r"disk is full.*wait in memory"):
        while played < 1000:
            played += 1
            house.record(ann, result())
    assert not (home / "practice.reserve").exists()
    assert counts(ann) == {played - 1}
    ann.store.read("PRAGMA max_page_count = 100000")
    house.close()
    assert counts(Household().current) == {played}


def test_an_attempt_of_a_profile_deleted_elsewhere_goes_to_the_guest(house):
    ann = house.add("Ann")
    other = Household()
    other.remove(other.current)
    with pytest.raises(FacetopError, match="Ann no longer exists"):
        house.record(ann, result())
    assert house.current.is_guest
    assert counts(house.guest) == {1}


def test_a_damaged_database_is_set_aside(house, home):
    house.add("Ann")
    house.close()
    damaged = b"broken!" + (home / "practice.sqlite").read_bytes()
    (home / "practice.sqlite").write_bytes(damaged)
    assert Household().profiles() == []
    assert (home / "practice-damaged-1.sqlite").read_bytes() == damaged
    assert "practice-damaged-1.sqlite" in storage.take_notices()[-1]


def test_a_newer_database_is_refused_untouched(house, home):
    house.close()
    db = sqlite3.connect(home / "practice.sqlite")
    db.execute("PRAGMA user_version = 99")
    db.close()
    before = files(home)
    with pytest.raises(FacetopError, match="newer facetop"):
        Household()
    assert files(home) == before


def test_a_new_deck_does_not_inherit_from_a_deleted_one_of_its_name(house):
    ann, first, second = house.add("Ann"), own_deck("ours"), own_deck("ours")
    ann.add([replace(result(), deck=ann.label_of(first)), Rush(ann.label_of(first), time.time(), 9, 3, 3)])
    ann.put_aside(first, "grin")
    again = Household()
    assert (again.current.mastery(second), again.current.aside(second), again.high_scores(second)) == (
        {},
        set(),
        [],
    )
    renamed = own_deck("theirs", first.identity)
    assert (list(again.current.mastery(renamed)), again.current.aside(renamed)) == (["kiss"], {"grin"})


def test_history_that_knows_a_deck_by_name_goes_to_the_file_that_was_there(house):
    ann = house.add("Ann")
    ann.add([replace(result("papa"), deck="ours")])
    assert ann.mastery(Deck([own_card("papa")], "ours")) == {}
    bob = house.add("Bob")
    bob.add([replace(result("papa"), deck="ours")])
    shutil.copy(Path(__file__).parents[1] / "samples" / "deck-v1.facedeck", deck_path("ours"))
    assert house.needs_sweep
    house.sweep()
    assert not house.needs_sweep
    assert bob.mastery(Deck([own_card("papa")], "ours", "v1-another")) == {}
    assert list(bob.mastery(open_deck("ours"))) == list(ann.mastery(open_deck("ours"))) == ["papa"]


def test_an_import_is_unseen_until_whole_and_play_goes_on_between_its_slices(house, monkeypatch):
    zoe, slices, write = house.add("Zoé"), [], storage.Store.write
    owns = replace(profile_data(zoe), results=[result()] * 3000)

    def watched(store):
        slices.append(([p.name for p in house.profiles()], store.read("SELECT count(*) FROM attempts")[0][0]))
        return write(store)

    monkeypatch.setattr(storage.Store, "write", watched)
    bob = house.create("Bob", owns)
    assert {tuple(names) for names, _ in slices} == {("Zoé",)}
    assert max(after - before for (_, before), (_, after) in pairwise(slices)) == 500
    assert (counts(bob), house.current.name, Household().current.name) == ({3000}, "Zoé", "Zoé")


def test_an_import_that_fails_halfway_leaves_nothing(house):
    zoe = house.add("Zoé")
    [(pages,)] = zoe.store.read("PRAGMA page_count")
    zoe.store.read(f"PRAGMA max_page_count = {pages + 30}")
    with pytest.raises(FacetopError, match="disk is full"):
        house.create("Bob", replace(profile_data(zoe), results=[result()] * 3000))
    assert zoe.store.read("SELECT count(*) FROM attempts UNION ALL SELECT count(*) FROM profiles") == [
        (0,),
        (1,),
    ]


def test_a_deleted_album_is_in_no_file(house, home):
    ann = house.add("Ann")
    for card, score, picture in (
        ("kiss", 80, b"first"),
        ("kiss", 90, b"finest"),
        ("kiss", 85, b"worse"),
        ("grin", 1, b"other"),
    ):
        ann.keep_picture(DECK, card, score, picture * 2000)
    ann.delete_pictures((DECK, "grin"))
    assert ann.album(DECK) == {"kiss": b"finest" * 2000}
    ann.delete_pictures()
    everything = b"".join(files(home).values())
    assert [word for word in (b"first", b"finest", b"worse", b"other") if word * 2 in everything] == []
