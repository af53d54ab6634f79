from itertools import product

import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QAbstractButton, QInputDialog

from facetop.deck import Deck, standard_deck
from facetop.games import HOST
from facetop.party import FACES_SLOT, Beat
from facetop.ui.party.character import Reaction, robot_image
from tests.kit import from_menu


def test_one_person_plays_the_camera_whose_robot_picks_in_view_and_takes_its_own_turn(guest):
    window = guest.open()
    page = guest.start(["Ana"], camera="sharp", timer=0, size=12)
    guest.click(page, "skip-roll-call")
    guest.wait(0.6, {0: "rest"})
    guest.press("Return")
    secret = guest.secret(page)
    guest.press("Return")
    pulled = "gape" if secret in ("kiss", "sleep") else "sleep"
    guest.act(page, lambda: page.grid.isVisible(), [[0]], lambda *_: pulled if page.referee.calls else "rest")
    assert {"3", "2", "1", "That’s your everyday face!"} <= set(guest.said)
    assert page.detail == "Ana can relax. The camera is thinking…"
    guest.act(page, lambda: page.game.turn == 2, [[0]])
    last = page.game.last
    assert (last.wrong[0][1], last.card) == (pulled, secret) and last.wrong[0][0] in (1, 2)
    guest.wait(6.4, {0: "rest"})
    assert page.prompt == "Which face is Camera pulling?" and page.picture.face is not None
    assert page.picture.face != robot_image(Reaction.WATCHING.value, 2)
    guest.point_at(page, next(card for card in page.game.purple if card != page.table.face_on_show))
    assert page.detail == "Not that one, Ana! Try another."
    guest.point_at(page, page.table.face_on_show)
    guest.wait(0.4)
    assert page.prompt == "Ana found it!"
    guest.press("Escape")
    guest.wait_for(lambda: window.context.camera.worker is None)


def test_the_host_names_a_face_adds_a_player_overrules_and_finishes_at_bedtime(guest):
    window = guest.open()
    page = guest.start(["Ana", "Bo"], "showdown")
    guest.wait(1, {0: "rest", 1: "rest"})
    page.grab()
    left = min(map(page.rig.live.box, page.rig.scene.faces), key=lambda box: box.left())
    QTest.mouseClick(
        page.stage, Qt.MouseButton.LeftButton, pos=page.stage.placement().map(left.center()).toPoint()
    )
    assert page.prompt == "Hello, Ana!"
    guest.act(page, lambda: page.prompt == "Bo, open your mouth wide!", [[0, 1]])
    guest.click(page, "name-face")
    guest.act(page, lambda: page.controller.beat == Beat.COUNTDOWN, [[0, 1]])
    from_menu(page, "Add a player…")
    dialog = page.findChild(QInputDialog)
    assert page.table.paused
    dialog.setTextValue("<b>Cy")
    dialog.accept()
    assert (page.prompt, page.table.paused) == ("<b>Cy, open your mouth wide!", False)
    from_menu(page, "<b>Cy leaves")
    guest.act(page, lambda: page.controller.beat == Beat.REVEAL, [[0, 1]], lambda *_: "rest")
    guest.wait(3, {0: "rest", 1: "rest"})
    assert page.prompt == "No winner this time!"
    assert [bool(one.picture) for one in page.controller.results.values()] == [True, True]
    from_menu(page, "Give it to Bo")
    assert (page.controller.beat, page.prompt) == (Beat.REVEAL, "Bo takes the round!")
    from_menu(page, "finish")
    page.phones.changed.emit()
    assert page.finale.heading == "Bo wins!" and page.finale.isVisible()
    guest.shoot.fps = 0.2
    guest.wait(6)
    guest.wait_for(lambda: window.context.camera.worker is None)
    from_menu(page, "undo")
    assert page.finale is None and page.table.paused and window.context.camera.worker


def test_a_game_shows_only_pause_and_one_menu(guest):
    window = guest.open()
    page = guest.start(["Ana", "Bo"], "showdown")
    guest.act(page, lambda: page.controller.beat == Beat.COUNTDOWN, [[0, 1]])
    shown = [one.text() for one in window.findChildren(QAbstractButton) if one.isVisible()]
    assert shown == ["Pause", "Menu"]
    from_menu(page, "back")
    assert window.key == "home" and window.findChild(QAbstractButton, "switch-language").isVisible()


@pytest.mark.parametrize(("stall_s", "slept"), [(6, False), (90, True)])
def test_a_showdown_goes_on_after_a_stall_and_says_why_it_paused_after_a_sleep(guest, stall_s, slept):
    guest.open()
    page = guest.start(["Ana", "Bo"], "showdown")
    guest.shoot.time_s += stall_s
    guest.wait(0.4, {0: "rest", 1: "rest"})
    assert (page.table.paused, page.table.slept) == (slept, slept)


def test_the_roll_is_called_once_an_evening(guest):
    guest.open()
    page = guest.start(["Ana", "Bo", "Cy"], "showdown")
    guest.act(page, lambda: page.controller.beat == Beat.GATHER, [[0, 1, 2]])
    from_menu(page, "finish")
    guest.click(page, "new-game")
    guest.wait(1, dict.fromkeys((0, 1, 2), "rest"))
    page = guest.start(["Cy", "Ana", "Bo"], "telephone")
    guest.wait(1, dict.fromkeys((0, 1, 2), "rest"))
    assert (page.controller.beat, sorted(page.rig.lineup.faces)) == (Beat.GATHER, [0, 1, 2])


def test_a_choice_that_the_host_cannot_make_looks_so(guest):
    guest.open()
    page = guest.start(["Ana", "Bo", "Cy"])
    guest.click(page, "menu")
    (menu,) = (one.menu() for one in page.host.menu.actions() if one.text() == "Players")
    darkest = {}
    for action in menu.actions():
        if action.text():
            image = menu.grab(menu.actionGeometry(action)).toImage()
            pixels = product(range(image.width()), range(image.height()))
            darkest[action.text()] = min(image.pixelColor(*pixel).lightness() for pixel in pixels)
    assert darkest["Add a player…"] < 80 and darkest["Bo leaves"] > 120


def test_a_hands_free_game_waits_for_a_camera_that_fails(guest, tmp_path):
    guest.open(str(tmp_path / "gone.mp4"))
    page = guest.start(["Ana", "Bo", "Cy"], "telephone")
    guest.wait_for(page.rig.chooser.isVisible)
    assert page.prompt == "The game waits for the camera"


def test_top_face_goes_on_when_the_camera_does_not(guest, tmp_path):
    window = guest.open(str(tmp_path / "missing.mp4"))
    page = guest.start(["Ana", "Bo", "Cy"], camera="referee")
    guest.wait_for(lambda: window.context.camera.problem)
    guest.click(page, "skip-roll-call")
    guest.turn(page, 2)
    assert page.game.scores == (1, 0, 2)
    guest.click(page, "no-camera")
    guest.wait_for(lambda: window.context.camera.worker is None)
    guest.turn(page, 0)
    assert (page.rig, page.game.scores) == (None, (3, 1, 2))


@pytest.mark.parametrize("game", ["showdown", "telephone"])
def test_a_player_from_practice_is_spared_what_they_cannot_make(guest, game):
    window = guest.open()
    deck, ana = window.context.deck, window.context.household.add("Anaïs")
    ana.save_face(skipped=[("eyes", "wink")])
    ana.put_aside(deck, "roar")
    cannot = [card.id for card in deck if card.recipe.eyes == "wink" or card.id == "roar"]
    page = guest.start(["Bo", " ANAIS", "Cy"])
    assert page.table.setup.options.spared == [[], cannot, []]
    page.party.end(FACES_SLOT)
    cards = guest.start(["Bo", "Anaïs", "Cy"], game).table.setup.options.card_ids
    assert len(cards) > 30 and not set(cards) & set(cannot)


def test_two_profiles_that_differ_by_an_accent_are_not_mixed_up(guest):
    context = guest.open().context
    for name, card in (("Rene", "roar"), ("René", "kiss")):
        context.household.add(name).put_aside(context.deck, card)
    for name, card in (("rene", "roar"), ("René", "kiss")):
        page = guest.start([name, "Bo", "Cy"])
        assert page.table.setup.options.spared[0] == [card]
        page.party.end(FACES_SLOT)


@pytest.mark.parametrize("saving", [False, True])
def test_no_vote_leaves_the_podium_while_a_poster_is_being_saved(guest, saving):
    guest.open()
    page = guest.start(["Ana", "Bo"], "showdown")
    guest.act(page, lambda: page.controller.beat == Beat.GATHER, [[0, 1]])
    from_menu(page, "finish")
    if saving:
        guest.click(page, "save-poster")
    guest.wait(9)
    guest.wait(0.6, {0: "rest", 1: "rest"})
    guest.wait(3.6, {0: "gape", 1: "gape"})
    assert (guest.window.current.page is page) == saving


def test_a_saved_game_is_judged_on_its_own_deck_and_leaves_the_chosen_one_alone(guest):
    window = guest.open()
    context = window.context
    guest.start(["Ana", "Bo", "Cy"], camera="referee")
    window.go("home")
    context.set_deck(Deck([standard_deck()[card] for card in ("gape", "kiss")], "two"))
    window.go("party")
    assert context.camera.worker.setup[0] is standard_deck()
    window.current.page.play(HOST, "finish")
    guest.click(window, "new-game")
    page = guest.start(["Ana", "Bo", "Cy"], camera="referee")
    assert page.game.purple == ("gape", "kiss") and context.camera.worker.setup[0] is context.deck
