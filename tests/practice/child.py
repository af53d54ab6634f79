"""Somebody with the demo's face at the real window, who does as the coach asks."""

from dataclasses import replace

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QApplication

from facetop.ui.practice.camera_page import CameraPage, demo_card
from facetop.ui.practice.play_page import PlayPage
from tests.kit import User
from tests.practice.demo_face import judged


class Child(User):
    """A scripted player with the demo's face, who uses the real window and does as the coach asks.

    `heard` holds all that was spoken, `sounds` the effects, and `presses` counts keys and clicks.
    """

    def __init__(self, qtbot, deck=None, source=None):
        super().__init__(qtbot, source)
        if deck:
            self.context.set_deck(deck)
        self.heard, self.sounds, self.presses, self.effort, self.cannot = [], [], 0, 1.0, ()
        if source is None:
            self.context.show.clock = lambda: self.time_s
        self.context.show.said.connect(lambda text: text and self.heard.append(text))
        self.context.show.played.connect(self.sounds.append)

    @property
    def page(self):
        """The practice page that is on screen."""
        return self.screen.page

    @property
    def profile(self):
        """The current player's profile."""
        return self.context.household.current

    def click(self, *names):
        """Click the named buttons in turn, and count the presses."""
        self.presses += len(names)
        super().click(*names)

    def press(self, key):
        """Press one key on the focused widget, and count the press."""
        self.presses += 1
        self.qtbot.keyClick(self.window.focusWidget(), getattr(Qt.Key, f"Key_{key}"))

    def pull(self, card, seconds=0.1):
        """Show a card's face, "rest", or with None no face, judged with what the app knows of this player."""
        players = self.context.camera.players
        for _ in range(round(seconds * 10)):
            # Half of a tilt would be two faces, one over the other.
            effort = 1.0 if card in ("rest", "nap") else self.effort
            scene = judged(
                card or "rest", effort, bool(players.rest(0)), players.personal(0), self.context.deck
            )
            self.show(scene if card else replace(scene, faces=[]))

    def obey(self, until=lambda: False):
        """Make each face that is asked for, a moment after it is, for as long as the camera page shows."""
        page, limit_s, asked, since_s = self.page, self.time_s + 400, None, 0
        while self.page is page and isinstance(page, CameraPage) and not until():
            if (card := demo_card(page.activity.asked) or "rest") != asked:
                asked, since_s = card, self.time_s
            self.pull(card if self.time_s - since_s > 0.5 and card not in self.cannot else "rest")
            self.settle()
            assert self.time_s < limit_s, (asked, page.words.text)

    def obey_until(self, phase):
        """Follow the coach until the game reaches that phase."""
        assert isinstance(self.page, PlayPage)
        self.obey(lambda: self.page.session.phase is phase)

    def settle(self):
        """Wait until no background task is left."""
        if not self.context.tasks.idle:
            self.wait_for(lambda: self.context.tasks.idle)

    def one_card(self, card):
        """Open the game of a single card."""
        self.click("tab-games", "cards")
        self.page.grid.picked.emit(card, 0)
        if self.find("try"):
            self.click("try")

    def give_file(self, path):
        """Answer a file dialog with `path`, and wait for the work that follows."""
        super().give_file(path)
        self.settle()
        QApplication.processEvents()
