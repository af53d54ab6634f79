from types import SimpleNamespace

import pytest
from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QAbstractButton, QApplication, QComboBox, QFileDialog, QLabel, QPlainTextEdit

from facetop.games import Move
from facetop.party import WORDS_SLOT, standard_themes
from facetop.ui.party import seat_keys
from facetop.ui.party_service import party_service
from facetop.ui.toutafe.lobby import OWN_THEMES
from facetop.ui.toutafe.preview import ThemesPreview
from facetop.ui.toutafe.tiles import LetterTiles, WordTiles
from tests.kit import from_menu


def deal(guest, names):
    guest.window.go("toutafe")
    panel = guest.window.side_panel
    panel.page.names.set_names(names)
    guest.click(panel, "start")
    return panel, party_service(guest.window.context).party.tables.get(WORDS_SLOT)


def secrets_on_show(panel):
    return panel.page.findChildren(LetterTiles) + panel.page.findChildren(WordTiles)


def test_a_whole_toutafe_while_top_face_is_under_way(guest):
    guest.open()
    page = guest.start(["Ana", "Bo", "Cy", "Di"], timer=0)
    panel, table = deal(guest, ["Ana", "Bo"])
    for number in range(4):
        if number % 2 == 0:
            for seat in (0, 1):
                assert not secrets_on_show(panel)
                guest.click(panel, f"build-{seat}")
                guest.press(*table.view(seat).game.letters.lower(), "Return")
        assert not secrets_on_show(panel)
        master = table.view().game.master
        guest.click(panel, "uncover")
        guest.click(panel, "theme-4")
        assert not secrets_on_show(panel)
        guest.turn(page, (number + 1) % 4)
        guest.click(panel, f"trust-{1 - master}")
        guest.click(panel, "all_in")
        assert secrets_on_show(panel)[0].word == table.view(master).game.letters
        guest.click(panel, "theme-4")
        if number < 3:
            assert panel.page.prompt.text() == "TOUTAFÉ!"
            guest.click(panel, "next")
    assert (panel.page.prompt.text(), table.view().game.pawn) == ("PERFECT!", 24)
    assert page.game.scores == (3, 3, 3, 3)
    guest.click(panel, "harder")
    assert len(page.party.tables[WORDS_SLOT].view().game.themes) == 7


def test_the_two_games_never_ask_for_opposite_things_and_a_buzz_takes_the_keys(guest):
    guest.open()
    page = guest.start(["Ana", "Bo", "Cy", "Di"], timer=0)
    panel, table = deal(guest, ["Ana", "Bo"])
    letters = table.view(0).game.letters
    guest.press("Return", *letters[:4])
    # Top Face moves on, and a word arrives from elsewhere: the typist notices neither.
    page.play(0, "draw")
    table.play(Move(1, "word", (table.view(1).game.letters,)))
    guest.press(*letters[4:])
    assert panel.page.tiles.word == letters
    page.play(0, "imitate")
    assert not secrets_on_show(panel) and "waits for a gap" in panel.page.detail.text()
    guest.press("3", "Right", "Return")
    assert (page.game.picks_left[2] == 0 or page.table.guessers() == [1, 3]) and not table.view().game.built[
        0
    ]
    page.play(-1, "time_up")
    guest.click(panel, "build-0")
    assert panel.page.tiles.word == letters


def test_alone_it_fills_the_window_opens_with_an_example_and_stages_its_cries(guest):
    window = guest.open()
    guest.press("F6")
    screen = window.current
    guest.wait_for(lambda: screen.findChild(QLabel, "example").text().endswith("“A dinosaur”."))
    assert screen.width() == window.width() and not window.dock.isVisible()
    screen.page.names.set_names(["Ana", "Bo", "Cy", "Di"])
    guest.click(screen, "start")
    table = party_service(window.context).party.tables[WORDS_SLOT]
    for seat in range(4):
        table.play(Move(seat, "word", (table.view(seat).game.letters,)))
    for name in ("uncover", "theme-2", "trust-1", "step_by_step"):
        guest.click(screen, name)
    guest.wait(2)
    assert guest.said[-1] == table.view().game.word.capitalize() + "!"
    guest.click(screen, "theme-1")
    at_the_start = screen.page.track.grab().toImage()
    guest.wait(1.4)
    assert guest.said[-1] == "Toutafé!" and screen.page.track.grab().toImage() != at_the_start
    guest.click(screen, "theme-2")
    assert guest.said[-1] == "Noooon!" and screen.effects.playing
    guest.click(screen, "finish")
    assert screen.page.prompt.text() == "No medal this time"


@pytest.mark.parametrize(
    ("system", "codes"),
    [("win32", range(0x02, 0x0A)), ("linux", range(10, 18)), ("darwin", (18, 19, 20, 21, 23, 22, 26))],
)
def test_an_azerty_keyboard_buzzes_without_shift_unless_it_is_typing_a_word(
    guest, monkeypatch, system, codes
):
    monkeypatch.setattr(seat_keys, "sys", SimpleNamespace(platform=system))
    window = guest.open()
    page = guest.start(["Ana", "Bo", "Cy", "Di", "Ed", "Flo", "Gus", "Hal"], timer=0, first=7)

    def strike(place):
        QApplication.processEvents()
        text = "&é\"'(-è_"[place]
        scan_code, virtual_key = (0, codes[place]) if system == "darwin" else (codes[place], 0)
        press = QKeyEvent(
            QKeyEvent.Type.KeyPress,
            ord(text.upper()),
            Qt.KeyboardModifier.NoModifier,
            scan_code,
            virtual_key,
            0,
            text,
        )
        QApplication.sendEvent(QApplication.focusWidget(), press)

    guest.press("Return", "Return")
    for place in (0, 2, 3, 4, 5, 6):
        strike(place)
    assert page.table.buzzers == (0, 2, 3, 4, 5, 6)
    page.play(-1, "time_up")
    deal(guest, ["Ana", "Bo"])
    guest.press("Return")
    strike(1)
    assert (window.side_panel.page.tiles.word or window.side_panel.page.problem.text()).endswith("E")


def test_a_digit_in_a_name_is_no_buzz_but_opening_the_panel_keeps_the_buzzers(guest):
    window = guest.open()
    page = guest.start(["Ana", "Bo", "Cy", "Di"], timer=0)
    guest.press("Return", "Return", "F6", "3")
    window.side_panel.page.names.setFocus()
    guest.press("End", "2")
    assert (window.side_panel.page.names.names()[0], page.table.buzzers) == ("Ana2", (2,))


def test_tiles_are_clicked_dragged_and_typed_and_wrong_letters_are_named(guest):
    guest.open()
    panel, table = deal(guest, ["Ana", "Bo"])
    guest.click(panel, "build-1")
    QApplication.processEvents()
    tiles, letters, left = panel.page.tiles, table.view(1).game.letters, Qt.MouseButton.LeftButton

    def drag(start, end):
        QTest.mousePress(tiles, left, pos=tiles.slot(*start).center().toPoint())
        QTest.mouseMove(tiles, tiles.slot(*end).center().toPoint())
        QTest.mouseRelease(tiles, left, pos=tiles.slot(*end).center().toPoint())

    for place in (0, 1):
        QTest.mouseClick(tiles, left, pos=tiles.slot(place, False).center().toPoint())
    drag((7, False), (7, True))
    guest.press(letters[2])
    assert tiles.word == letters[:3] + letters[7]
    drag((2, True), (2, False))
    drag((7, True), (7, False))
    drag((5, False), (0, True))
    assert tiles.word == letters[5] + letters[:2]
    drag((1, True), (3, False))
    guest.press("Backspace", "x")
    assert (tiles.word, panel.page.problem.text()) == (
        letters[5],
        "Not among your letters, or used too often: X",
    )
    guest.press("Return")
    assert "Use all 8 letters" in panel.page.problem.text()
    guest.press("Escape")
    assert not secrets_on_show(panel) and table.view().game.built == (False, False)


def test_a_step_by_step_round_by_keyboard(guest):
    guest.open()
    panel, table = deal(guest, ["Ana", "Bo", "Cy", "Di"])
    for seat in range(4):
        guest.press("Return", *table.view(seat).game.letters, "Return")
    guest.press("Return", "Tab", "Tab", "Return", "Return", "Return")
    assert (table.view().game.bet, panel.page.prompt.text()[-19:]) == ("step_by_step", "press a WRONG theme")
    guest.press("Return", "Return", "Return")
    assert (panel.page.prompt.text(), table.view().game.pawn) == ("NOOOON!", 2)


def import_themes(guest, path):
    guest.click(guest.window.side_panel, "own-themes")
    dialog = guest.window.findChild(QFileDialog)
    dialog.fileSelected.emit(str(path))
    dialog.close()
    return guest.window.findChild(ThemesPreview)


def previewed(preview):
    return preview.findChild(QPlainTextEdit).toPlainText().splitlines()


@pytest.mark.parametrize("answer", ["use-themes", "decline-themes"])
def test_a_list_is_shown_in_each_reading_and_used_only_if_accepted(guest, tmp_path, answer):
    window = guest.open()
    window.go("toutafe")
    window.context.settings.set(OWN_THEMES, former := list("abcdef"))
    themes = ["Anglais", "Un château", "Un chat", "La mer", "Le vent", "Un roi"]
    (tmp_path / "list.txt").write_text("\n".join(themes), encoding="mac-roman")
    preview = import_themes(guest, tmp_path / "list.txt")
    spellings = preview.findChild(QComboBox)
    assert spellings.isVisible() and window.context.settings.get(OWN_THEMES) == former
    spellings.setCurrentText("Un ch‰teau")
    assert previewed(preview)[1] == "Un ch‰teau"
    spellings.setCurrentText("Un château")
    assert previewed(preview) == themes
    guest.click(preview, answer)
    assert window.context.settings.get(OWN_THEMES) == (themes if answer == "use-themes" else former)


def test_own_themes_and_a_wrong_player_count(guest, tmp_path):
    window = guest.open()
    window.go("toutafe")
    themes = [f"<i>theme {n}" for n in range(6)]
    (tmp_path / "thèmes.txt").write_text("\n".join(themes), encoding="utf-8")
    preview = import_themes(guest, tmp_path / "thèmes.txt")
    assert previewed(preview) == themes and not preview.findChild(QComboBox).isVisible()
    guest.click(preview, "use-themes")
    assert "2 to 6 players" in deal(guest, ["Ana"])[0].page.problem.text()
    assert "needs 12 themes, and the list has 6" in deal(guest, ["Ana", "Bo"])[0].page.problem.text()
    assert sorted(deal(guest, ["Ana", "Bo", "Cy", "Di"])[1].view().game.themes) == themes


def test_the_names_come_from_top_face_and_the_themes_follow_the_language(guest):
    window = guest.open()
    window.go("toutafe")
    guest.press("F6")
    guest.start(["Ana", "Bo", "Cy"])
    assert window.side_panel.page.names.names() == ["Ana", "Bo", "Cy"]
    guest.click(window.side_panel, "start")

    def first_theme():
        return window.side_panel.findChild(QAbstractButton, "theme-1").accessibleName().removeprefix("1 ")

    row = standard_themes("en").index(first_theme())
    from_menu(window.current.page, "switch-language")
    guest.wait_for(lambda: first_theme() == standard_themes("fr")[row])
