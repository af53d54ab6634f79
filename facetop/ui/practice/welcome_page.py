"""The first run's question: who is playing?"""

from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QLineEdit

from facetop.deck import Recipe
from facetop.deck.pose import Pose
from facetop.errors import FacetopError
from facetop.i18n import tr
from facetop.profiles import MAX_NAME_LETTERS
from facetop.ui.context import AppContext
from facetop.ui.practice.characters import CharacterPicture
from facetop.ui.practice.page import Page
from facetop.ui.widgets import button, column, label, row, set_role


class WelcomePage(Page):
    """The page that asks who the first player is, and then starts the short warm-up."""

    def __init__(self, context: AppContext) -> None:
        super().__init__(context)
        self.name = QLineEdit(maxLength=MAX_NAME_LETTERS, alignment=Qt.AlignmentFlag.AlignCenter)
        self.name.setAccessibleName(tr("What’s your name?"))
        set_role(self.name, "large")
        self._child = button(tr("I’m a child"), partial(self._begin, child=True), "primary", "begin-child")
        adult = button(tr("I’m a grown-up"), partial(self._begin, child=False), "primary", "begin-adult")
        self.name.returnPressed.connect(self._ask_age)
        self.problem = label("", "bad", centre=True)
        self._ask = tr("Hello! What’s your name?")
        form = column(
            None,
            label(self._ask.replace("! ", "!\n", 1), "huge", centre=True),
            label(tr("I’ll keep your stars for you, on this computer."), "heading", centre=True),
            self.name,
            self.problem,
            row((self._child, 1), (adult, 1)),
            None,
            row(
                button(
                    tr("Just look round, as a guest"),
                    lambda: self.guide.choose(self.household.guest),
                    "quiet",
                    "guest",
                ),
                None,
                button(tr("Import…"), partial(self.guide.go, "players"), "quiet", "to-import"),
            ),
            spacing=12,
        )
        coach = CharacterPicture(
            pose=Pose.of(Recipe(brows="up", mouth="smile", head="tilt")), colour="yellow"
        )
        self.fill(row(None, (column(None, (coach, 6), None), 7), (form, 10), None, spacing=30))

    def enter(self) -> None:
        """Ask for the player's name, on screen and aloud."""
        self.problem.clear()
        self.focus(self.name)
        self.say(self._ask)

    def _ask_age(self) -> None:
        self.focus(self._child)
        self.say(tr("Are you a child, or a grown-up?"))

    def _begin(self, child: bool) -> None:
        try:
            profile = self.household.add(self.name.text())
        except FacetopError as error:
            self.problem.setText(str(error))
            self.focus(self.name)
            return
        self.name.clear()
        self.guide.welcome(profile, child)
