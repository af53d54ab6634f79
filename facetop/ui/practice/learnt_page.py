"""What I learnt of you: each move as the judge saw it, to redo or to forget."""

from functools import partial

import numpy as np
from PySide6.QtWidgets import QGridLayout, QWidget

from facetop.deck.pose import Pose
from facetop.i18n import tr
from facetop.personal.lesson import recipe_for
from facetop.personal.moves import as_seen
from facetop.practice.avatar import pose_of
from facetop.practice.reading import value_name
from facetop.practice.warmup import ALL_MOVES
from facetop.privacy import Person
from facetop.profiles import Profile
from facetop.ui import erasing
from facetop.ui.context import AppContext
from facetop.ui.practice.characters import COACH, CharacterPicture, avatar_with_hat
from facetop.ui.practice.page import Page, clear
from facetop.ui.sizing import scaled
from facetop.ui.widgets import ElidedLabel, button, column, label, panel, row, scrolling

_COLUMNS, _PICTURE_PX = 4, 84


class LearntPage(Page):
    """The page that shows the player's own version of each move, on their avatar."""

    def __init__(self, context: AppContext) -> None:
        super().__init__(context)
        self._grid = QGridLayout()
        for number in range(_COLUMNS):
            self._grid.setColumnStretch(number, 1)
        self._start = button(
            tr("Teach me every move"), partial(self.guide.warm_up, ALL_MOVES), "primary", "start"
        )
        self._forget = button(
            tr("Forget everything"), lambda: ask_to_forget(self, self.profile), "danger", "forget"
        )
        self.note = label("", "muted")
        heading = row(
            (column(label(tr("What I learnt of you"), "title"), self.note, spacing=0), 1),
            self._forget,
            self._start,
        )
        self.fill(column(heading, (scrolling(panel(self._grid, "", 2)), 1), spacing=6))
        self.guide.studied.connect(self._show_moves)

    def enter(self) -> None:
        """Show the current player's moves."""
        self._show_moves()
        self.focus(self._start)

    def _show_moves(self) -> None:
        if self.guide.page != "teach":
            return
        player = self.guide.player_session
        profile = player.profile
        seen = as_seen(player.services.model(), player.personal) if player.personal else {}
        if profile.is_guest or not (profile.may_store_face or profile.has_measurements):
            self.note.setText(tr("I keep measurements, never a picture, and only until you leave."))
        elif profile.may_store_face:
            self.note.setText(tr("I keep measurements, never a picture."))
        else:
            self.note.setText(tr("I store nothing new. Earlier measurements stay until you erase them."))
        self._forget.setVisible(bool(seen) or profile.knows_face or profile.may_store_face)
        clear(self._grid)
        for number, move in enumerate(ALL_MOVES):
            self._grid.addWidget(self._tile(profile, move, seen.get(move)), *divmod(number, _COLUMNS))

    def _tile(self, profile: Profile, move: str, part_probs: np.ndarray | None) -> QWidget:
        part, value = move.split(".")
        skipped, learnt = (part, value) in profile.skipped, part_probs is not None
        if part_probs is None:
            picture = CharacterPicture(COACH, Pose.of(recipe_for(move)))
            picture.opacity = 0.3
        else:
            picture = CharacterPicture(avatar_with_hat(profile.preferences.hat), pose_of(part_probs), "blue")
        scaled(picture.setFixedSize, round(0.8 * _PICTURE_PX), _PICTURE_PX)
        state = label(
            tr("Skipped") if skipped else tr("Learnt") if learnt else tr("Not yet"),
            "good" if learnt else "muted",
        )
        redo = button(
            tr("Redo") if learnt else tr("Show me"),
            partial(self.guide.warm_up, [move]),
            "quiet",
            f"redo-{move}",
        )
        forget = button(tr("Forget"), partial(self._forget_move, move), "quiet", f"forget-{move}")
        name = ElidedLabel(value_name(part, value))
        for one in (redo, forget):
            one.setAccessibleName(f"{one.text()}: {value_name(part, value)}")
        buttons = row(redo, *([forget] if learnt or skipped else []), None, spacing=4)
        return panel(row(picture, (column(name, state, buttons, spacing=2), 1), spacing=6), margin=6)

    def _forget_move(self, move: str) -> None:
        self.focus(self._start)
        self.guide.player_session.forget_move(move)
        self._show_moves()


def ask_to_forget(page: Page, profile: Profile) -> None:
    """Ask for confirmation, then delete what facetop has learnt of a player's face."""

    def forget() -> None:
        page.guide.forget_player_session()
        erasing.forget_face(page.context, profile)
        page.enter()
        page.context.notify(tr("The face is forgotten."))

    question = tr("Forget what facetop has learnt of {name}’s face? The results stay.", name=profile.name)
    erasing.ask_to_erase(page, Person.of(page.household, profile), question, tr("Forget everything"), forget)
