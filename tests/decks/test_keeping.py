"""Work in the studio is never dropped, and no save destroys another."""

import shutil
from pathlib import Path

import pytest
from PySide6.QtWidgets import QLineEdit

from facetop.deck import Deck
from facetop.deck.files import deck_keys, keep_deck, open_deck, read_deck
from facetop.deckmaker.drafts import draft_paths, new_draft_path
from facetop.party import showdown_setup
from facetop.ui.party_service import party_service
from tests.decks.test_window import save_deck, scenes, take
from tests.kit import CLEAR, User, own_card, own_deck, photos, python

SAMPLES = Path(__file__).parents[1] / "samples"
CRASH = """
import os, time
from PySide6.QtWidgets import QApplication
from facetop.ui.context import AppContext
from facetop.ui.window import MainWindow
app = QApplication([])
window = MainWindow(context := AppContext("by hand"))
window.go("decks")
window.current._edit_deck()
window.current.maker._mix.setCurrentIndex(1)
window.current.maker._mix_in()
while not context.tasks.idle:
    app.processEvents()
    time.sleep(0.01)
os._exit(9)
"""


def editing(qtbot):
    user = User(qtbot)
    user.click("decks")
    user.choose("deck", "ours")
    user.click("edit")
    return user


def name_it(user, name):
    user.find("deck_name", QLineEdit).clear()
    user.qtbot.keyClicks(user.find("deck_name", QLineEdit), name)


def test_cards_come_back_after_the_window_is_closed(qtbot):
    user = User(qtbot)
    user.click("decks", "webcam")
    user.show(scenes()["rest"], 3)
    for card in CLEAR[:3]:
        take(user, card)
    name_it(user, "Sunday")
    cards = list(map(vars, user.screen.maker.draft.cards))
    user.window.close()
    user = User(qtbot)
    user.window.resume()
    assert "not saved yet" in user.window.notice.text()
    user.click("decks")
    assert list(map(vars, user.screen.maker.draft.cards)) == cards
    user.click("film")
    user.show(scenes()["rest"], 3)
    take(user, CLEAR[3])
    save_deck(user)
    assert (len(open_deck("Sunday")), draft_paths()) == (4, [])


def test_an_edit_comes_back_after_a_crash_and_replaces_its_deck(qtbot):
    first = User(qtbot)
    first.context.set_deck(deck := keep_deck(own_deck("ours")))
    first.window.close()
    assert python("-c", CRASH).status == 9
    user = User(qtbot)
    user.click("decks")
    save_deck(user)
    assert (deck_keys(), len(open_deck("ours")), open_deck("ours").identity) == (["ours"], 62, deck.identity)


def test_a_draft_is_asked_about_before_it_goes_and_an_untouched_deck_leaves_none(qtbot):
    keep_deck(own_deck("ours"))
    editing(qtbot).window.close()
    assert draft_paths() == []
    shutil.copy(SAMPLES / "draft-v3.facedraft", new_draft_path())
    user = User(qtbot)
    user.click("decks")
    assert [card.name for card in user.screen.maker.draft.cards] == ["परिवार", "👨‍👩‍👧"]
    user.click("cancel", "yes")
    user.window.close()
    assert draft_paths() == []


def test_a_damaged_draft_is_named_and_goes_only_on_request(qtbot):
    new_draft_path().write_text("oops")
    user = User(qtbot)
    user.click("decks")
    assert len(draft_paths()) == 1
    user.click("yes")
    user.wait_for(lambda: not draft_paths())
    assert user.find("webcam")


def test_two_windows_that_edit_one_deck_each_keep_their_work(qtbot):
    keep_deck(own_deck("ours"))
    first = editing(qtbot)
    first.choose("mix", "wink")
    first.wait_for(draft_paths)
    second = editing(qtbot)
    second.choose("mix", "puff")
    for user in (first, second):
        save_deck(user)
    assert [open_deck(key).ids[4:] for key in deck_keys()] == [("wink",), ("puff",)]
    assert 'saved as "ours-2"' in second.window.notice.text()


def test_an_edit_begins_from_what_another_window_has_saved(qtbot):
    keep_deck(own_deck("ours"))
    first, second = editing(qtbot), editing(qtbot)
    second.click("cancel")
    first.choose("mix", "wink")
    save_deck(first)
    second.click("edit")
    second.choose("mix", "puff")
    save_deck(second)
    assert (deck_keys(), open_deck("ours").ids[4:]) == (["ours"], ("wink", "puff"))


@pytest.mark.parametrize(("name", "restart"), [("theirs", False), ("OURS", True)])
def test_a_saved_game_goes_on_when_its_deck_is_renamed(qtbot, name, restart):
    deck, user = keep_deck(own_deck("ours")), editing(qtbot)
    party_service(user.context).party.start(showdown_setup(["Ana", "Bo"], deck))
    name_it(user, name)
    user.click("save")
    if restart:
        user.window.close()  # before it hears that the save has ended
        user = User(qtbot)
    else:
        user.wait_for(lambda: user.find("webcam"))
    user.window.go("party")
    assert user.screen.page.deck.key == name and deck_keys() == [name]


def test_a_deck_that_is_sent_says_what_it_holds(qtbot, cli, tmp_path):
    keep_deck(own_deck("ours"))
    user = editing(qtbot)
    user.click("cancel", "export")
    user.give_file(tmp_path / "sent.facedeck")
    user.wait_for(lambda: "face measurements" in user.window.notice.text())
    assert "face measurements" in cli("deck", "import", "sent.facedeck", "--out", "again.facedeck").err


@pytest.mark.parametrize(
    ("command", "name", "content"),
    [
        ("deck print", "tax.pdf", b"%PDF-1.4\n1 0 obj\n<< /Title (Tax) >>"),
        ("evaluate faces --out", "page.html", b'<!doctype html><html lang="en"><meta charset="utf-8">Mine'),
        ("deck import faces --out", "a.facedeck", b"PK\x03\x04 a letter"),
    ],
)
def test_a_file_that_facetop_did_not_write_is_replaced_only_on_request(
    qapp, cli, tmp_path, command, name, content
):
    photos(tmp_path / "faces")
    if command.startswith("evaluate"):
        for photo in list((tmp_path / "faces").iterdir()):
            (folder := tmp_path / "faces" / photo.stem).mkdir()
            photo.rename(folder / photo.name)
    (tmp_path / name).write_bytes(content)
    ran = cli(*command.split(), name)
    assert (ran.status, (tmp_path / name).read_bytes()) == (2, content) and "--force" in ran.err
    assert cli(*command.split(), name, "--force").status == 0
    assert cli(*command.split(), name).status == 0, "facetop wrote the file that is there now"


def test_the_deck_sample_of_version_3():
    deck = read_deck(SAMPLES / "deck-v3.facedeck")
    assert (deck.identity, deck.ids[0], deck["tongue"].is_standard) == ("5a" * 16, "परिवार", True)
    assert [len(card.examples) for card in deck] == [1, 0, 0, 0, 0]


def test_a_draft_is_kept_for_later_and_a_damaged_one_does_not_hide_it(qtbot):
    new_draft_path().with_stem("0").write_text("oops")
    shutil.copy(SAMPLES / "draft-v3.facedraft", new_draft_path())
    user = User(qtbot)
    user.click("decks")
    user.choose("mix", "wink")
    user.click("back", "later", "webcam", "cancel", "back", "decks", "draft")
    assert len(user.screen.maker.draft.cards) == 3


def test_a_new_card_never_takes_the_id_of_a_removed_one(qtbot):
    keep_deck(Deck([own_card(f"card-{n}", name=f"Card {n}") for n in range(1, 6)], "ours"))
    user = editing(qtbot)
    user.pick(user.screen.maker.card_list, "card-5")
    user.click("remove")
    save_deck(user)
    user.click("edit", "film")
    user.show(scenes()["rest"], 3)
    take(user, "gape")
    card = user.screen.maker.draft.cards[-1]
    assert (card.name, card.id) == ("Card 5", "card-5-2")
