import sqlite3
from contextlib import closing

import pytest
from PySide6.QtCore import QPoint, QPointF, QRect, QRectF, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QAbstractButton, QApplication, QComboBox, QLabel

from facetop import i18n
from facetop.deck import Deck, standard_deck
from facetop.games import HOST
from facetop.party import Party
from facetop.party.topface_table import BUZZ_S
from tests.kit import from_menu

NAMES = ["Ana", "Bo", "Cy", "Di"]


def test_a_whole_contest(guest):
    window = guest.open()
    guest.click(window, "party")
    page = guest.start(NAMES, first=1)
    guest.click(page, "draw")
    secret = guest.secret(page)
    wrong = next(card for card in page.game.purple if card != secret)
    guest.click(page, "imitate")
    guest.point_at(page, wrong)
    assert "Press your number first" in page.detail
    guest.press("4")
    assert page.prompt == "Di, pick the card."
    guest.point_at(page, wrong)
    assert "Not that one, Di!" in page.detail
    guest.click(page, "pass")
    assert page.prompt == "Nobody found it" and (page.game.last.card, page.game.last.wrong) == (
        secret,
        ((3, wrong),),
    )
    guest.wait(2)
    for finder in (0, 0, 2, 0):
        guest.turn(page, finder)
    assert [chip.score for chip in page.chips] == ["7", "1", "3", "1"]
    guest.turn(page, 0)
    assert page.prompt == "Ana found it!"
    guest.wait(4)
    assert page.prompt == guest.said[-1] == "Ana wins!"
    assert sorted((one.place, one.who.name) for one in page.finale.standings) == [
        (1, "Ana"),
        (2, "Cy"),
        (3, "Bo"),
        (3, "Di"),
    ]
    guest.click(page, "again")
    assert window.current.page.game.scores == (0, 0, 0, 0)


def test_a_whole_competition_by_keyboard_alone(guest):
    window = guest.open()
    window.context.settings.set("party.options", {"camera": "none", "size": 20})
    window.go("party")
    for _ in range(12):
        guest.press(*["Tab"] * (QApplication.focusWidget().objectName() != "game-topface"))
    guest.press("Return", *"Ana", "Return", *"Bo", "Return", *"Cy")
    while QApplication.focusWidget().objectName() != "start":
        guest.press("Tab")
        if QApplication.focusWidget().objectName() == "challenge":
            guest.press("Return")
            for key in (Qt.Key.Key_Down, Qt.Key.Key_Return):
                guest.qtbot.keyClick(window.findChild(QComboBox, "challenge").view(), key)
            # Offscreen there is no window manager to hand the keyboard back.
            window.activateWindow()
    guest.press("Return")
    page = window.current.page
    for finder in (1, 0, 1, 0, 1, 0, 1, 0, 2):
        guest.press("Return")
        place = page.game.purple.index(guest.secret(page))
        guest.press("Space", str(finder + 1), "Home", *["Right"] * place, "Return")
        guest.wait(1.6)
    guest.wait(3)
    assert [
        (one.who.name, one.result) for one in sorted(page.finale.standings, key=lambda one: one.place)
    ] == [
        ("Ana", "0 cards left"),
        ("Cy", "5 cards left"),
        ("Bo", "1 card left"),
    ]


def test_the_host_overrules_undoes_and_ends(guest):
    window = guest.open()
    page = guest.start(["Ana", "Bo", "R&D"])
    guest.turn(page, 1)
    from_menu(page, "Give it to R&&D")
    assert page.game.scores == (1, 0, 2)
    from_menu(page, "undo")
    assert (page.table.paused, page.grid.isVisible(), page.game.scores) == (True, False, (0, 0, 0))
    guest.click(page, "resume")
    assert page.grid.isVisible()
    from_menu(page, "finish")
    assert page.finale.heading == "It’s a tie!"
    guest.click(page, "new-game")
    assert window.current.live_lobby.isVisible() and not Party().tables


def test_the_clock_counts_down_on_screen(guest):
    guest.open()
    page = guest.start(NAMES, timer=60)
    guest.press("Return", "Return")
    guest.wait(2.4)
    assert page.clock == ("58", False)


def test_easy_options_thin_the_table(guest):
    window = guest.open()
    window.context.settings.set("party.options", {"easy": True})
    page = guest.start(NAMES, without="red")
    guest.click(page, "draw")
    colour = page.deck[guest.secret(page)].colour
    guest.click(page, "imitate")
    assert {card.colour for card in page.grid.cards} == {"green", "yellow", "blue"}
    guest.click(page, "announce")
    assert {card.colour for card in page.grid.cards} == {colour}


def test_names_typed_in_both_lobbies_outlast_a_change_of_language(guest):
    window = guest.open()
    window.go("party")
    window.go("toutafe")
    guest.click(window, "game-telephone")
    lobby = window.current.lobby
    lobby.names.set_names(["Ana", "Bo", "", "Di"])
    window.side_panel.page.names.set_names(["Zoé", "Yann"])
    guest.click(window, "switch-language")
    guest.wait_for(lambda: window.current.lobby is not lobby)
    lobby = window.current.lobby
    assert (lobby.isVisible(), lobby.kind, lobby.names.names()) == (
        True,
        "telephone",
        ["Ana", "Bo", "", "Di"],
    )
    assert window.side_panel.page.names.names() == ["Zoé", "Yann"]


def test_leaving_or_changing_language_keeps_the_game_and_covers_the_card(guest):
    window = guest.open()
    page = guest.start(NAMES)
    guest.click(page, "draw")
    card = guest.secret(page)
    from_menu(page, "switch-language")
    guest.wait_for(lambda: window.current.page is not page)
    page = window.current.page
    assert (page.prompt, guest.secret(page)) == ("À vous, Ana", None)
    guest.click(page, "draw")
    assert guest.secret(page) == card
    guest.click(page, "imitate")
    guest.press("Escape")
    assert window.key == "home" and page.table.paused


@pytest.mark.parametrize(
    ("names", "message"),
    [
        (["Ana", "", "Cy"], "Player 2 has no name"),
        (["Ana", "ana", "Cy"], "Two players are called ana"),
        (["Ana", "Bo", "x" * 5000], "too long"),
        (["Ana", "Bo"], "3 to 8 players"),
    ],
    ids=["empty", "repeated", "long", "count"],
)
def test_a_bad_set_up_gets_a_message(guest, names, message):
    window = guest.open()
    assert guest.start(names) is None
    assert message in window.current.lobby.problem.text()


@pytest.mark.parametrize("language", ["en", "fr"])
def test_eight_awkward_names_stay_text_and_fit_1280_by_720(guest, language):
    i18n.set_language(language)
    window = guest.open()
    window.go("toutafe")
    window.context.settings.set("party.options", {"easy": True})
    names = ["<img src=x>", "<h1>&amp;{0}", *(f"{'W' * 19}{n}" for n in range(6))]
    window.side_panel.page.names.set_names(names[:6])
    guest.click(window.side_panel, "start")
    page = guest.start(names)
    assert "<img src=x>" in page.prompt
    for step in ("draw", "imitate", "pass"):
        guest.click(page, step)
        QApplication.processEvents()
        assert (window.width(), window.height()) == (1280, 720)
        for button in window.findChildren(QAbstractButton):
            if button.isVisible() and button.text():
                assert button.visibleRegion().boundingRect() == button.rect(), button.text()
                assert button.width() >= button.sizeHint().width(), button.text()
    marked = [label for label in window.findChildren(QLabel) if "<" in label.text()]
    assert marked and {label.textFormat() for label in marked} == {Qt.TextFormat.PlainText}


def test_a_damaged_saved_game_is_told_and_a_new_one_starts(guest, home):
    guest.open()
    guest.start(NAMES)
    guest.window.close()
    with closing(sqlite3.connect(home / "party.sqlite")) as db, db:
        db.execute("UPDATE games SET setup = 'x'")
    window = guest.open()
    assert guest.start(NAMES).prompt == "Your turn, Ana"
    assert window.notice.isVisible() and "damaged" in window.notice.text()


def test_a_buzzer_sees_their_own_seconds_and_keeps_the_arrows_after_the_hosts_click(guest):
    guest.open()
    page = guest.start(NAMES, timer=0)
    guest.press("Return", "Return")
    assert page.clock == ("", False)
    guest.press("2")
    assert page.clock == (f"{BUZZ_S:.0f}", True)
    guest.click(page, "menu")
    page.host.menu.close()
    assert page.window().focusWidget() is page.grid
    guest.click(page, "menu")
    page.play(HOST, "time_up")
    assert not page.host.menu.isVisible()


def test_a_second_enter_shows_no_secret_a_seen_card_is_redrawn_and_a_wrong_one_is_not_picked_twice(guest):
    guest.open()
    page = guest.start(NAMES, timer=0)
    guest.press("Return")
    seen = guest.secret(page)
    guest.click(page, "redraw")
    secret = guest.secret(page)
    assert secret not in (None, seen)
    guest.press("Return", "2", "Home" if secret != page.game.purple[0] else "End", "Return", "3", "Return")
    assert (len(page.game.wrong), page.game.picks_left[2], page.detail) == (
        1,
        1,
        "That card has been tried already.",
    )
    page.play(2, "pass")
    page.grid.picked.emit(secret, 0)
    guest.wait(0.2)
    guest.press("Return")
    assert (page.prompt, guest.secret(page)) == ("Di found it!", None)
    guest.wait(1.4)
    guest.press("Return")
    assert guest.secret(page)


def test_a_competition_shows_its_misses_at_the_end(guest):
    guest.open()
    page = guest.start(NAMES, challenge="competition")
    guest.press("Return", "Return")
    guest.click(page, "pass")
    assert page.game.last.card is None
    from_menu(page, "finish")
    before = page.grab().toImage()
    guest.wait(8)
    assert len(page.finale.side_shows) == 1 and page.grab().toImage() != before


def test_full_screen_is_kept(guest):
    window = guest.open()
    window.toggle_full_screen()
    window.close()
    window = guest.open()
    window.show_in(window.size() * 2)
    assert window.isFullScreen()


def test_a_double_click_on_the_last_pick_does_not_show_the_next_secret(guest):
    window = guest.open()
    page = guest.start(NAMES, timer=0)
    page.play(0, "draw")
    page.play(0, "imitate")
    page.play(HOST, "void")
    guest.wait(2)
    show = page.findChild(QAbstractButton, "draw")
    button = QRectF(QRect(show.mapTo(window, QPoint()), show.size()))
    guest.press("Return", "Return")
    page.play(0, "pass")
    page.play(2, "pass")
    QApplication.processEvents()
    corner = page.grid.mapTo(window, QPointF())
    overlaps = (page.grid.rect_of(card.id).translated(corner) & button for card in page.grid.cards)
    spot = max(overlaps, key=lambda rect: rect.width() * rect.height()).center().toPoint()
    QTest.mouseDClick(window.windowHandle(), Qt.MouseButton.LeftButton, pos=spot)
    assert (page.game.turn, page.game.phase) == (3, "draw")


def test_a_game_whose_deck_was_deleted_waits_for_it_with_a_message(guest):
    window = guest.open()
    deck = Deck([standard_deck()[card] for card in ("gape", "kiss")], "two")
    window.context.set_deck(deck)
    guest.turn(guest.start(NAMES), 1)
    window.go("home")
    window.context.set_deck(standard_deck())
    window.go("party")
    assert (
        window.current.live_lobby.isVisible()
        and "has changed or gone" in window.current.live_lobby.problem.text()
    )
    window.go("home")
    window.context.set_deck(deck)
    window.go("party")
    guest.turn(window.current.page, 0)
    guest.wait(2)
    assert window.current.page.finale.heading == "Ana and Bo share the win!"
