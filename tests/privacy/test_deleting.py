"""After each kind of deletion, no byte of the data folder holds what was deleted.

Each test first finds the thing, so that the search is known to see it.
"""

import itertools
import json
import re
import shutil
import sqlite3
import subprocess
import sys
from contextlib import closing
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest
from PySide6.QtWidgets import QLineEdit, QMessageBox

from facetop import paths, privacy, storage
from facetop.deck import Deck, standard_deck
from facetop.deck.files import deck_keys, keep_deck, open_deck, write_deck
from facetop.deckmaker.draft import Draft
from facetop.deckmaker.drafts import SavedDraft, new_draft_path
from facetop.deckmaker.receiving import receive
from facetop.games import HOST, Move
from facetop.judge import PersonalModel, RestingFace
from facetop.judge.encoders import FEATURE_COUNT
from facetop.judge.examples import example_of, reading_of
from facetop.judge.samples import Samples
from facetop.party import (
    FACES_SLOT,
    WORDS_SLOT,
    Party,
    Picture,
    showdown_setup,
    standard_themes,
    toutafe_setup,
)
from facetop.phones import LOOPBACK
from facetop.phones.guests import GuestList
from facetop.practice.phases import Phase
from facetop.privacy import PersonalData
from facetop.profiles import Household, Result
from facetop.ui.party.regulars import regulars
from facetop.ui.party_service import party_service
from facetop.ui.phones import phones
from tests.kit import everything_in, jpeg_of_noise, own_card
from tests.practice.child import Child

STANDARD = standard_deck()
NAME = "Barthélemy"
# As a profile stores it, as JSON does, and as it was typed at a party.
NAMES = {"name": NAME.encode(), "JSON": json.dumps(NAME)[1:-1].encode(), "typed": b"barthelemy"}
KILLED_SAVE = """
import os, sys
from pathlib import Path
from facetop import paths
with paths.replacing(Path(sys.argv[1])) as scratch:
    scratch.write_bytes(sys.stdin.buffer.read())
    os._exit(9)
"""


def pieces_of(data):
    """A short trace whole, and of a long one some bytes from past its header."""
    return [data] if len(data) < 999 else [data[at : at + 32] for at in (700, len(data) // 2)]


def found(home, traces):
    """The names of the traces of which a piece is in the folder."""
    everything = everything_in(home)
    return {name for name, data in traces.items() if any(piece in everything for piece in pieces_of(data))}


def kill_a_save(path, data):
    assert subprocess.run([sys.executable, "-c", KILLED_SAVE, path], input=data).returncode == 9


def face_numbers(seed):
    return np.random.default_rng(seed).normal(size=FEATURE_COUNT).astype(np.float32)


def family_deck():
    """Four own cards with two takes each, every picture and take unlike the others, and a standard card."""
    cards = [
        replace(
            own_card(id),
            photo=jpeg_of_noise(10 * n + 1),
            examples=tuple(
                example_of(face_numbers(10 * n + k), None, jpeg_of_noise(10 * n + k)) for k in (1, 2)
            ),
        )
        for n, id in enumerate(("papa", "mamie", "zoé", "léo"))
    ]
    return Deck([*cards, STANDARD["grin"]], "Family")


def traces_of(card, takes=(0, 1)):
    traces = {f"{card.id} photo": card.photo}
    for place in takes:
        traces |= {f"{card.id} {kind} {place}": data for kind, data in card.examples[place]._asdict().items()}
    return traces


@pytest.fixture
def lived_in(qtbot, home):
    """The window on a data folder in which Barthélemy has left every trace that he can, and so has Ann."""
    house, deck = Household(), keep_deck(family_deck())
    kept, face, pictures = {}, {}, {}
    for seed, name, his in ((100, "Ann", kept), (200, NAME, face)):
        player, rest = house.add(name), RestingFace(face_numbers(seed))
        personal = PersonalModel(Samples.of([face_numbers(seed + 1)], None, [0, 0, 1, 0]), 1)
        player.save_face(rest, personal)
        player.prefer(learn=True)
        his |= {f"{name} rest": rest.to_bytes(), f"{name} lesson": personal.to_bytes()}
        for number, card in enumerate(("papa", "grin")):
            player.add(
                [Result(player.label_of(deck), card, "rush", 1.7e9, True, 95, 2.0, {}, card == "grin")]
            )
            player.keep_picture(deck, card, 95, picture := jpeg_of_noise(seed + number))
            pictures[name, card] = picture
    house.close()
    child = Child(qtbot, deck)
    settings, party = child.context.settings, party_service(child.context).party
    settings.set("party.names", ["Ann", "barthelemy"])
    settings.set("toutafe.names", [NAME, "Ann"])
    settings.set("phones.address", LOOPBACK)
    settings.set("phones.port", 0)
    table = party.start(showdown_setup(["Ann", "Cy"], deck))
    table.play(Move(HOST, "join", ("barthelemy",)))
    table.saved.consenting = {"0", "2"}
    table.saved.note("marks", {"0": [0.123] * 64, "2": [0.987] * 64})
    kept["Ann colours"], face["colours"] = b"0.123, 0.123", b"0.987, 0.987"
    party.start(toutafe_setup([NAME, "Ann"], standard_themes("en"), "en"))
    with closing(GuestList(False)) as guests:
        for name in (NAME, "Ann"):
            guests.add(name, waiting=False)
    (home / "last-error.txt").write_text(f"KeyError: {NAME}", encoding="utf-8")
    kill_a_save(home / "decks" / "x.facedeck", NAME.encode() + face[f"{NAME} rest"])
    child.deck, child.face, child.kept, child.pictures = deck, face, kept, pictures
    return child


@pytest.mark.parametrize("phones_on", [False, True])
def test_a_deleted_player_is_nowhere_and_the_others_play_on(lived_in, home, phones_on):
    child = lived_in
    his = (
        NAMES
        | child.face
        | {card: picture for (name, card), picture in child.pictures.items() if name == NAME}
    )
    hers = child.kept | {card: picture for (name, card), picture in child.pictures.items() if name == "Ann"}
    if phones_on:
        phones(child.context).switch_on()
    highlights = party_service(child.context).party.highlights
    highlights.set_portrait(NAME, Picture(np.zeros((5, 4, 3), np.uint8)))
    child.click("party")
    child.window.go("home")
    child.click("practice", "tab-players")
    assert found(home, his) == set(his)
    child.click(f"delete-{child.profile.id}", "yes")
    child.settle()
    assert (found(home, his), found(home, hers)) == (set(), set(hers))
    assert highlights.portrait(NAME) is None
    tables = party_service(child.context).party.tables
    assert [seat.name for seat in tables[FACES_SLOT].seats] == ["Ann", "Cy", "Player 3"]
    assert [seat.name for seat in tables[WORDS_SLOT].seats] == ["Player 1", "Ann"]
    child.window.go("party")
    assert child.screen.page and child.screen.lobby.names.names() == ["Ann"]
    if phones_on:
        phones(child.context).room.lock(True)  # it stores its guests again
    child.window.close()
    assert found(home, his) == set()


def test_a_player_who_was_renamed_leaves_no_old_name(lived_in, home):
    child, key = lived_in, lived_in.profile.id
    child.click("practice", "tab-players", f"rename-{key}")
    child.window.findChild(QLineEdit, f"name-{key}").setText("Bart")
    child.click(f"rename-{key}")
    assert party_service(child.context).party.tables[FACES_SLOT].seats[2].name == "Bart"
    child.click(f"delete-{key}", "yes")
    child.settle()
    assert found(home, NAMES | child.face | {"new": b"Bart"}) == set()


def test_a_namesake_with_another_accent_keeps_their_seat(lived_in):
    house = lived_in.context.household
    house.create("Barthelemy")
    privacy.delete_player(privacy.Person.of(house, house.current))
    assert Party().tables[FACES_SLOT].seats[2].name == "barthelemy"


def test_a_forgotten_face_is_nowhere_and_play_stores_none_again(lived_in, home):
    child = lived_in
    child.context.set_deck(STANDARD)
    child.click("teach")
    assert found(home, child.face) == set(child.face)
    child.click("forget", "yes")
    assert (found(home, child.face), found(home, child.kept)) == (set(), set(child.kept))
    child.one_card("kiss")
    child.obey_until(Phase.REVIEW)
    child.page.session.correct()
    child.click("back")
    child.settle()
    assert child.profile.mastery(STANDARD)["kiss"].stars and not child.profile.knows_face


@pytest.mark.parametrize("answer", ["learn-yes", "learn-no", "back"])
def test_a_new_players_face_is_stored_only_on_a_yes(qtbot, answer):
    child = Child(qtbot)
    child.click("practice")
    child.page.name.setText("Zoé")
    child.click("begin-adult")
    child.obey(lambda: child.find("learn-yes"))
    assert not child.profile.knows_face
    child.click(answer)
    if answer != "back":
        child.obey()
    assert child.profile.knows_face == (answer == "learn-yes")


def test_a_deleted_deck_is_nowhere_and_its_file_brings_the_stars_back(lived_in, home, tmp_path):
    child, deck = lived_in, lived_in.deck
    gone = {name: data for card in list(deck)[:4] for name, data in traces_of(card).items()}
    gone |= {name: picture for (name, card), picture in child.pictures.items() if card == "papa"}
    write_deck(deck, tmp_path / "sent.facedeck")
    child.click("decks")
    SavedDraft(deck).write(new_draft_path())
    kill_a_save(home / "decks" / "Family.facedeck", (tmp_path / "sent.facedeck").read_bytes())
    assert found(home, gone) == set(gone)
    child.click("delete", "yes")
    assert (found(home, gone), deck_keys()) == (set(), [])
    assert child.profile.album(STANDARD) == {"grin": child.pictures[NAME, "grin"]}
    assert child.profile.mastery(receive(tmp_path / "sent.facedeck")[0])["papa"].stars == 3


def test_a_copy_of_the_deck_keeps_the_album(lived_in):
    copy = keep_deck(lived_in.deck)
    lived_in.click("decks", "delete", "yes")
    assert deck_keys() == [copy.key] and "papa" in lived_in.profile.album(copy)


def test_a_removed_take_and_a_removed_card_are_nowhere(lived_in, home):
    child, deck = lived_in, lived_in.deck
    gone = traces_of(deck["mamie"], [0]) | traces_of(deck["papa"]) | {"album": child.pictures[NAME, "papa"]}
    assert found(home, gone) == set(gone)
    child.click("decks", "edit")
    child.pick(child.screen.maker.card_list, "mamie")
    child.click("take_0")
    child.pick(child.screen.maker.card_list, "papa")
    child.click("remove", "save")
    child.settle()
    assert found(home, gone) == set()
    assert open_deck("Family")["mamie"].photo == deck["mamie"].examples[1].thumbnail


def test_what_was_read_on_a_removed_take_goes_too_and_a_photo_that_is_not_of_it_stays():
    card = family_deck()["papa"]
    both = np.mean([reading_of(example) for example in card.examples], axis=0) * 0.999
    draft = Draft([replace(card, photo=jpeg_of_noise(99), embedding=tuple(both))])
    draft.remove_example("papa", 0)
    assert draft.card("papa").embedding == pytest.approx(reading_of(card.examples[1]), abs=1e-4)
    assert draft.card("papa").photo == jpeg_of_noise(99)


def test_a_face_that_an_older_release_stored_is_no_leave():
    player = Household().add("Zoé")
    player.save_face(rest=(old := RestingFace(face_numbers(1))))
    player.update_face(rest=RestingFace(face_numbers(2)))
    assert (player.may_store_face, player.rest.to_bytes()) == (False, old.to_bytes())


def test_a_party_stores_the_colours_only_of_those_who_gave_leave(lived_in):
    lived_in.context.household.profiles()[0].prefer(learn=False)
    found = regulars(lived_in.context, lived_in.deck, ["Ann", "barthelemy", "Cy"])
    assert {name: one.may_store_face for name, one in found.items()} == {"Ann": False, "barthelemy": True}


def test_a_name_inside_another_word_condemns_no_damaged_copy(home):
    house = Household()
    house.add("Zoé").store.scrub()
    shutil.copy(home / "practice.sqlite", home / "practice-damaged-1.sqlite")
    assert privacy.damaged_copies_of(privacy.Person.of(house, house.add("Mary"))) == []


def test_a_card_whose_other_takes_have_no_picture_gets_a_drawing(qapp):
    card = family_deck()["papa"]
    draft = Draft([replace(card, examples=(card.examples[0], card.examples[1]._replace(thumbnail=b"")))])
    draft.remove_example("papa", 0)
    assert draft.card("papa").photo not in (card.photo, card.examples[0].thumbnail, b"")
    assert draft.card("papa").picture().startswith(b"RIFF")


def test_a_damaged_copy_goes_with_the_player_who_is_told_so(lived_in, home):
    child = lived_in
    child.profile.store.scrub()
    shutil.copy(home / "practice.sqlite", home / "practice-damaged-1.sqlite")
    (home / "party-damaged-1.sqlite").write_bytes(f"Ann, and no {NAME}s".encode("utf-16"))
    child.click("practice", "tab-players", f"delete-{child.profile.id}")
    assert child.window.findChild(QMessageBox).text().endswith(": practice-damaged-1.sqlite")
    child.click("yes")
    child.settle()
    assert found(home, NAMES | child.face) == set() and (home / "party-damaged-1.sqlite").exists()


def test_a_second_window_does_not_bring_the_colours_back(lived_in, home):
    other = Party().tables[FACES_SLOT].saved
    house = lived_in.context.household
    privacy.forget_face(privacy.Person.of(house, house.current))
    other.note("phones", True)
    assert found(home, lived_in.face) == set()


def test_the_inventory_lists_every_file_and_every_setting_with_a_name(lived_in, home):
    SavedDraft(lived_in.deck).write(new_draft_path())
    lived_in.click("decks")
    listed = {path for place in privacy.PLACES for path in place.files()}
    assert {path for path in home.rglob("*") if path.is_file()} == listed
    kinds = {
        PersonalData.NAMES: NAMES,
        PersonalData.FACE_NUMBERS: lived_in.face,
        PersonalData.PICTURES: lived_in.pictures,
    }
    for place, (kind, traces) in itertools.product(privacy.PLACES, kinds.items()):
        data = b"".join(path.read_bytes() for path in place.files())
        assert kind in place.holds or not any(
            piece in data for one in traces.values() for piece in pieces_of(one)
        )
    with closing(sqlite3.connect(home / "settings.sqlite")) as db:
        keys = {key for (key,) in db.execute("SELECT key FROM settings WHERE value LIKE '%Ann%'")}
    assert keys == {"party.names", "toutafe.names"}


def test_every_database_of_the_source_is_in_the_inventory():
    sources = Path(storage.__file__).parent.rglob("*.py")
    stores = {name for path in sources for name in re.findall(r'Store\("(\w+)"', path.read_text("utf-8"))}
    assert stores and {f"{name}.sqlite*" for name in stores} <= {place.pattern for place in privacy.PLACES}


def test_a_killed_save_is_swept_at_the_next_start_and_one_under_way_is_not(qtbot, home):
    folder = paths.subfolder("decks")
    kill_a_save(folder / "a.facedeck", b"photos")
    (folder / ".facetop-0123456789abcdef.part").write_bytes(b"as an older release named them")
    assert len(list(folder.iterdir())) == 2
    with paths.replacing(home / "b") as scratch:
        Child(qtbot)
        assert list(folder.iterdir()) == [] and scratch.exists()


@pytest.mark.skipif(sys.platform == "win32", reason="needs permissions")
@pytest.mark.parametrize("mode", [None, 0o755, 0o1777], ids=["new", "old", "shared"])
def test_the_data_is_private_to_the_account(home, mode):
    if mode:
        home.mkdir()
        home.chmod(mode)
    Household().add("Ann")
    keep_deck(family_deck())
    assert home.stat().st_mode & 0o7777 == (0o1777 if mode == 0o1777 else 0o700)
    assert [(home / name).stat().st_mode & 0o077 for name in ("practice.sqlite", "decks")] == [0, 0]
