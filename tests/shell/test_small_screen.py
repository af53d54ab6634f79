"""Every screen on small laptops, in each language. FACETOP_SHOTS=DIR keeps screenshots."""

import os
from pathlib import Path

import pytest
from PySide6.QtCore import QEvent, QPoint, QRect, QSize
from PySide6.QtWidgets import (
    QAbstractButton,
    QApplication,
    QCheckBox,
    QComboBox,
    QDialog,
    QLabel,
    QLineEdit,
    QPushButton,
    QScrollArea,
    QWidget,
)

from facetop import i18n
from facetop.checks import doctor, voice
from facetop.deck import standard_deck
from facetop.games import Move
from facetop.party import WORDS_SLOT, showdown_setup, sofa_setup, telephone_setup
from facetop.phones import LOOPBACK
from facetop.ui.party_service import party_service
from facetop.ui.phones.service import ADDRESS, PORT
from facetop.ui.practice.screen import _PAGES
from facetop.ui.registry import TILES
from facetop.ui.widgets import ElidedLabel
from tests.kit import User, from_menu
from tests.practice.demo_face import judged

# A 1366 x 768 screen at 125%, between the title bar and the task bar.
SMALLEST = QSize(1093, 543)
# What a 1920 x 1080 screen at 150% leaves. It is the smallest window whose text is not scaled down.
SMALL = QSize(1280, 640)
NAMES = ["Ana", "Bo", "Cy", "Di", "Éloïse", "Farid", "Guillaume", "Hana"]


def misfits(window):
    """The visible texts and controls that lack room, or cannot be scrolled into view."""
    found = []
    for widget in window.findChildren(QWidget):
        if not widget.isVisible() or not isinstance(widget, QLabel | QAbstractButton | QComboBox | QLineEdit):
            continue
        text = widget.currentText() if isinstance(widget, QComboBox) else widget.text()
        if (
            text
            and isinstance(widget, QLabel | QPushButton | QCheckBox)
            and not isinstance(widget, ElidedLabel)
        ):
            need = widget.sizeHint()
            if isinstance(widget, QLabel) and widget.wordWrap():
                need = QSize(1, widget.heightForWidth(widget.width()))
            if need.width() > widget.width() + 2 or need.height() > widget.height() + 2:
                found.append(f"clipped: {text}")
        if (text or not isinstance(widget, QLabel)) and _sticks_out(widget):
            found.append(f"outside: {text or widget.objectName()}")
    for area in window.findChildren(QScrollArea):
        if area.isVisible() and area.horizontalScrollBar().maximum():
            found.append("scrolls sideways")
    for top in (window, *window.findChildren(QDialog)):
        if (
            top.isVisible()
            and top.size().expandedTo(top.minimumSizeHint()).boundedTo(window.size()) != top.size()
        ):
            found.append(f"too large: {type(top).__name__}")
    return found


def _sticks_out(widget):
    holder = widget
    while not holder.isWindow() and not isinstance(holder.parentWidget().parentWidget(), QScrollArea):
        holder = holder.parentWidget()
        if (
            not holder.rect()
            .adjusted(-2, -2, 2, 2)
            .contains(QRect(widget.mapTo(holder, QPoint()), widget.size()))
        ):
            return True
    return False


class Tour(User):
    """A user who looks at every screen that they come to, and notes what does not fit."""

    def __init__(self, qtbot, size, name):
        super().__init__(qtbot)
        self.name = name
        self.size, self.found, self.looks, self.practice_pages = size, {}, 0, set()
        for key, value in {"party.names": NAMES, ADDRESS: LOOPBACK, PORT: 0}.items():
            self.context.settings.set(key, value)
        self.party = party_service(self.context).party
        self.window.resize(size)
        self.no_camera()

    @property
    def dialog(self):
        """The dialog in front, if one is open."""
        return next((one for one in reversed(self.window.findChildren(QDialog)) if one.isVisible()), None)

    def no_camera(self):
        self.context.camera.problem = i18n.tr("No camera was found. Plug one in.")
        self.context.camera.changed.emit()

    def look(self, place):
        for _ in range(4):
            QApplication.processEvents()
        self.looks += 1
        place = f"{self.looks:03}-{self.window.key}-{place}"
        if self.window.key == "practice":
            self.practice_pages.add(self.screen.guide.page)
        if wrong := misfits(self.window) + ["the window has grown"] * (self.window.size() != self.size):
            self.found[place] = wrong
        if folder := os.environ.get("FACETOP_SHOTS"):
            name = f"{self.size.height()}-{i18n.language()}-{self.name}-{place}.png"
            (self.dialog or self.window).grab().save(str(Path(folder, name)))

    def visit(self, key, *clicks):
        """Open a screen, or with no `key` stay on this one, and look at it after each click."""
        if key:
            self.window.go(key)
            self.look("opened")
        for name in clicks:
            root = self.dialog or (self.window if name == "back" else self.screen)
            self.press(name, root)

    def press(self, name, root):
        button = next(one for one in root.findChildren(QAbstractButton, name) if one.isVisible())
        self.wait_for(button.isEnabled)
        button.click()
        self.look(name)


def shell(tour):
    tour.visit("home")
    tour.visit("settings", "checkup", "self-test", "skip-step", "skip-step", "not-heard", "not-heard")
    tour.visit(None, "show-code", "no-page", "close-checkup")
    tour.context.notify(i18n.tr("A deck that you have not saved yet is waiting in Decks & models."))
    tour.look("notice")


def practice(tour):
    tour.visit("practice")
    tour.screen.findChild(QLineEdit).setText("Guillaume")
    tour.visit(None, "begin-adult")
    tour.visit("home")
    tour.visit("teach", "start", "back")
    tour.visit(
        "practice", "lesson-1", "back", "tab-games", "spot", "back", "mirror", "finish", "done", "cards"
    )
    tour.visit(None, "tab-studio", "sides", "back", "tab-me", "to-album", "done", "to-preferences", "done")
    tour.visit(None, "to-teach", "tab-me", "to-grown-up", "tab-players", "tab-journey", "lesson-1")
    for card in ("rest", "smile", "grin"):
        tour.show(judged(card), 3)
        tour.look(card)
    skip_to_the_end(tour)
    tour.visit(None, "done", "tab-studio", "sides")
    skip_to_the_end(tour)
    assert tour.practice_pages == set(_PAGES)


def skip_to_the_end(tour):
    while tour.screen.guide.page in ("play", "drill"):
        tour.show(judged("rest"), 0.5)
        if skip := tour.find("skip"):
            skip.click()
    tour.look("end")


def decks(tour):
    tour.visit("decks", "webcam")
    tour.show(judged("rest"), 3)
    for button, card in (("new", "kiss"), ("more", "kiss"), ("not_this", "gape")):
        tour.click(button)
        tour.show(judged("rest"), 0.5)
        tour.show(judged(card), 3)
    tour.choose("mix", "*")
    tour.wait_for(lambda: tour.context.tasks.idle)
    tour.look("studio")
    tour.click("save")
    tour.wait_for(lambda: tour.find("edit"))
    tour.look("own-deck")
    tour.choose("deck", "standard")


def party(tour):
    tour.visit("party", "game-showdown", "shelf", "game-topface")
    tour.visit(None, *(("phones", "phones-done") if tour.window.dock.isVisible() else ("phones-on",)))
    tour.visit(None, "start", "skip-roll-call", "draw", "imitate")
    from_menu(tour.screen.page, "phones")
    tour.look("phones")
    tour.visit(None, "phones-done")
    from_menu(tour.screen.page, "finish")
    tour.look("finale")
    for setup in (showdown_setup, telephone_setup, sofa_setup):
        table = tour.party.start(setup(NAMES, standard_deck()))
        tour.look(table.setup.kind)
        tour.show(judged("rest"), 0.3)
        tour.look("roll-call")


def toutafe(tour):
    docked = tour.window.dock.isVisible()
    if docked:
        tour.party.end(WORDS_SLOT)
        tour.look("lobby")
    else:
        tour.visit("words")
    panel = tour.window.side_panel if docked else tour.screen
    panel.page.names.set_names(NAMES[2:])
    tour.look("names")
    for name in ("start", "build-0"):
        tour.press(name, panel)
    table = tour.party.tables[WORDS_SLOT]
    for seat in range(6):
        tour.party.play(WORDS_SLOT, Move(seat, "word", (table.view(seat).game.letters,)))
    tour.look("words-in")
    for name in ("uncover", "theme-4", "trust-1", "all_in", "theme-4", "next"):
        tour.press(name, panel)


# Each tour, and the home screen's tiles that it covers.
TOURS = {
    shell: ["settings"],
    practice: ["practice", "teach"],
    toutafe: ["words"],
    decks: ["decks"],
    party: ["party"],
}


def test_every_screen_is_on_a_tour():
    assert {tile.key for tile in TILES} - {key for keys in TOURS.values() for key in keys} == set()


@pytest.mark.parametrize("language", i18n.LANGUAGES)
@pytest.mark.parametrize(
    ("size", "beside_toutafe"),
    [(SMALLEST, False), (SMALLEST, True), (SMALL, True)],
    ids=["smallest", "smallest-docked", "small-docked"],
)
def test_every_screen_fits_a_small_laptop(qtbot, monkeypatch, size, beside_toutafe, language):
    monkeypatch.setattr(doctor, "_FRAMES", 2)
    # Its longest answer, and no process to wait for.
    monkeypatch.setattr(voice, "_render", lambda rank: None)
    # A change of scale restyles every widget, even those of earlier tests that wait to be deleted.
    QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)
    i18n.set_language(language)
    tour = Tour(qtbot, size, "docked" if beside_toutafe else "alone")
    if beside_toutafe:
        tour.window.go("toutafe")
        tour.window.side_panel.page.names.set_names(NAMES[:3])
        tour.press("start", tour.window.side_panel)
    for walk in TOURS:
        walk(tour)
    assert tour.found == {}
