"""The studio's loop: record many samples, see how sure a card is, and mend it."""

from functools import cache

import pytest
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QLabel, QMessageBox

from facetop.deck.files import open_deck
from facetop.judge import Watcher
from facetop.judge.examples import faces_in
from facetop.vision import Frame
from tests.kit import User, bgr, face, lopsided

PICTURES = {"cheek": lopsided("puff"), "cheek again": lopsided("puff").rotate(4, fillcolor="#e6d9ff")}


@cache
def scene(name):
    with Watcher() as watcher:
        return watcher.watch(Frame(bgr(PICTURES.get(name) or face(name))))


@pytest.fixture
def user(qtbot):
    user = User(qtbot)
    user.click("decks", "webcam")
    user.show(scene("rest"), 3)
    return user


def hold(user, button, *shown):
    user.wait_for(lambda: user.find(button))
    held = user.find(button)
    user.qtbot.mousePress(held, Qt.MouseButton.LeftButton)
    for name in ("rest", *shown):
        user.show(scene(name), 1)
    prompt = user.screen.maker.studio.prompt
    user.qtbot.mouseRelease(held, Qt.MouseButton.LeftButton)
    user.show(scene("rest"), 0.5)
    user.wait_for(lambda: user.context.tasks.idle)
    return prompt


def card(user):
    return user.screen.maker.draft.cards[0]


def advice(user):
    return user.find("advice", QLabel).text()


def wins(user, name):
    user.show(scene(name), 0.2)
    return user.screen.maker.studio.tried.verdict.target(card(user).id).match


def question(user):
    return next((box.text() for box in user.window.findChildren(QMessageBox) if box.isVisible()), "")


def test_a_held_button_records_many_samples_and_a_second_take_gives_a_score(user):
    assert hold(user, "new", "cheek", "cheek again").startswith("20 samples")
    (take,) = card(user).examples
    assert len(faces_in(take)[0]) == 2 and advice(user).startswith("Unsure: one take cannot be tested")
    hold(user, "more", "cheek again")
    assert "held out: 2/2" in advice(user) and "somebody else's would help" in advice(user)
    assert user.screen.maker.card_list.item(0).text() == "Card 1\n2/2"


def test_a_take_that_is_unlike_the_others_is_questioned_and_shows_in_the_score(user):
    for button in ("new", "more"):
        hold(user, button, "kiss")
    hold(user, "more", "gape")
    assert 'unlike the other takes of "Card 1"' in question(user) and len(card(user).examples) == 2
    user.click("yes")
    user.wait_for(lambda: user.context.tasks.idle)
    assert "2/3" in advice(user) and "like take 3" in advice(user)


def test_a_laugh_before_letting_go_is_no_part_of_the_take(user):
    hold(user, "new", "gape", "gape", "grin")
    assert wins(user, "gape") and not wins(user, "grin")


def test_not_this_keeps_another_grimace_from_winning(user):
    hold(user, "new", "cheek")
    assert wins(user, "puff")
    hold(user, "not_this", "puff")
    assert wins(user, "cheek again") and not wins(user, "puff")
    user.choose("mix", "*")
    user.click("save")
    user.wait_for(lambda: user.find("webcam"))
    assert len(open_deck("Our grimaces")["card-1"].counter_examples) == 1
    user.click("edit", "film")
    user.show(scene("rest"), 3)
    user.pick(user.screen.maker.card_list, "card-1")
    user.click("counter_0")
    assert card(user).counter_examples == ()
    hold(user, "not_this", "cheek")
    assert 'just like "Card 1" itself' in question(user)


def test_a_card_that_accepts_anothers_take_asks_for_a_counter_example(user):
    for _ in range(2):
        hold(user, "new", "kiss")
    assert 'It also accepts "Card 1": record that grimace with "Not this"' in advice(user)


def test_every_name_of_a_large_deck_shows_whole(user):
    user.window.resize(1093, 543)
    hold(user, "new", "grin")
    user.choose("mix", "*")
    user.wait_for(lambda: user.context.tasks.idle)
    assert '"Card 1" is much like the standard card' in user.find("warnings", QLabel).text()
    listed = user.screen.maker.card_list
    room = listed.viewport().width() - listed.iconSize().width()
    words = [word for row in range(listed.count()) for word in listed.item(row).text().split()]
    assert listed.count() == 63 and max(map(listed.fontMetrics().horizontalAdvance, words)) < room
