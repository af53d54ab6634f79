"""The two ways into the warm-up: a new player's name, and Teach it my face."""

from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QLineEdit

from facetop.deck import Recipe
from facetop.deck.pose import Pose
from facetop.errors import FacetopError
from facetop.i18n import tr
from facetop.privacy import Person
from facetop.profiles import MAX_NAME_LETTERS, Profile
from facetop.ui import erasing
from facetop.ui.context import AppContext
from facetop.ui.practice.characters import CharacterPicture
from facetop.ui.practice.page import Page
from facetop.ui.widgets import button, column, combo_box, label, row, set_role


class WelcomePage(Page):
    """The page that asks a first player's name, then starts the short warm-up."""

    def __init__(self, context: AppContext) -> None:
        super().__init__(context)
        self.name = QLineEdit(maxLength=MAX_NAME_LETTERS, alignment=Qt.AlignmentFlag.AlignCenter)
        self.name.setAccessibleName(tr("Your name"))
        set_role(self.name, "large")
        self.name.returnPressed.connect(self._begin)
        self.problem = label("", "bad", centre=True)
        self._ask = tr("Hello! What’s your name?")
        form = column(
            None,
            label(self._ask.replace("! ", "!\n", 1), "huge", centre=True),
            label(tr("I’ll keep your stars for you, on this computer."), "heading", centre=True),
            self.name,
            self.problem,
            button(tr("Let’s go!"), self._begin, "primary", "begin"),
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

    def _begin(self) -> None:
        try:
            self.household.add(self.name.text())
        except FacetopError as error:
            self.problem.setText(str(error))
            return
        self.name.clear()
        self.guide.warm_up(short=True)


class TeachPage(Page):
    """The page "Teach it my face": choose who teaches, then start the full warm-up."""

    def __init__(self, context: AppContext) -> None:
        super().__init__(context)
        self._players = combo_box([], name="player")
        self._players.setAccessibleName(tr("Who is teaching?"))
        self._players.activated.connect(self._choose)
        self._start = button(tr("Start"), partial(self.guide.warm_up, short=False), "primary", "start")
        self._forget = button(
            tr("Forget my face"), lambda: ask_to_forget(self, self.profile), "danger", "forget"
        )
        self._guest = label(
            tr("A guest’s progress is gone when facetop closes. Add a player to keep it."), "muted"
        )
        about = tr("Copy each of my moves, in your own time. Then I will read your face better.")
        form = column(
            None,
            label(tr("Teach it my face"), "huge"),
            label(about, "heading"),
            label(tr("Learning keeps measurements of your face, never a picture."), "muted"),
            row(label(tr("Who is teaching?"), wrap=False), (self._players, 1)),
            self._guest,
            self._start,
            None,
            row(None, self._forget),
            spacing=12,
        )
        coach = CharacterPicture(pose=Pose.of(Recipe(eyes="wink", mouth="kiss")), colour="blue")
        self.fill(row(None, (column(None, (coach, 8), None), 7), (form, 10), None, spacing=30))

    def enter(self) -> None:
        """List the players, with the current one chosen."""
        self._players.clear()
        for profile in (*self.household.profiles(), self.household.guest):
            self._players.addItem(profile.name, profile.id)
        self._players.setCurrentIndex(self._players.findData(self.profile.id))
        self._guest.setVisible(self.profile.is_guest)
        self._forget.setVisible(self.profile.knows_face or self.profile.may_store_face)
        self.focus(self._start)

    def _choose(self) -> None:
        house, wanted = self.household, self._players.currentData()
        house.choose(next((profile for profile in house.profiles() if profile.id == wanted), house.guest))
        self.player_changed.emit()
        self.enter()


def ask_to_forget(page: Page, profile: Profile) -> None:
    """Ask for confirmation, then delete what facetop has learnt of a player's face."""

    def forget() -> None:
        page.guide.forget_player_session()
        erasing.forget_face(page.context, profile)
        page.enter()
        page.context.notify(tr("The face is forgotten."))

    question = tr("Forget what facetop has learnt of {name}’s face? The results stay.", name=profile.name)
    erasing.ask_to_erase(page, Person.of(page.household, profile), question, tr("Forget my face"), forget)
