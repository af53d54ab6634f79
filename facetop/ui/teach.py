"""Teach it my face: a guided minute, then a personal model."""

from contextlib import suppress

import numpy as np
from PIL.ImageQt import ImageQt
from PySide6.QtWidgets import QProgressBar

from facetop.deck import standard_deck
from facetop.deck.art import stand_in
from facetop.errors import FacetopError
from facetop.i18n import tr
from facetop.judge import Personal, Scene, hint_for, library
from facetop.judge.hints import TROUBLES
from facetop.judge.model import shipped_model
from facetop.judge.prompter import Prompter
from facetop.practice.teaching import FIRST_REST, LAST_REST, STEPS, Taught, recipe_for, teach
from facetop.profiles import new_guest
from facetop.ui.camera import DEMO, CameraView
from facetop.ui.context import AppContext
from facetop.ui.practice.meters import Photo
from facetop.ui.screen import Screen
from facetop.ui.sizing import scaled
from facetop.ui.widgets import Line, button, choice, column, confirm, label, panel, row, set_role

_RESTS = (FIRST_REST, LAST_REST)


def _words(step: str) -> str:
    return tr("Relax your face and look at the camera") if step in _RESTS else hint_for(*step.split("."))


class _Example(Photo):
    """One character showing the step."""

    def __init__(self) -> None:
        super().__init__("")
        self.setMinimumSize(120, 150)

    def set_step(self, step: str) -> None:
        self.set_image(ImageQt(stand_in(recipe_for(step), "teacher").convert("RGB")).copy())


class TeachScreen(Screen):
    def __init__(self, context: AppContext) -> None:
        super().__init__(context)
        self.prompter: Prompter | None = None
        self.outcome: Taught | None = None
        self._takes: dict[str, list[np.ndarray]] = {}
        self._skipped: set[tuple[str, str]] = set()
        self._shown: str | None = None
        self._profile = context.household.current
        self._fitting = False

        self._who = Line(role="muted", centre=True)
        self._players = choice([], name="player")
        self._players.setAccessibleName(tr("Who is teaching?"))
        self._players.activated.connect(self._choose_player)
        self._title = label(role="title", centre=True)
        self._text = label(centre=True)
        self._example = _Example()
        self._bar = QProgressBar(textVisible=False, maximum=100)
        self._start = button(tr("Start"), self.start, "primary", "start")
        self._skip = button(tr("I can't do this one"), self._skip_step, name="skip")
        self._forget = button(tr("Forget my face"), self._ask_forget, "danger", "forget")
        self._practise = button(tr("Practise"), lambda: context.go("practice"), "primary", "practise")
        side = column(
            self._who, self._players, self._title, (self._example, 1), self._text, self._bar,
            self._practise, self._start, self._skip, self._forget, spacing=8,
        )  # fmt: skip
        layout = row((CameraView(context.camera, fill=True), 5), (panel(side), 4), spacing=14)
        scaled(layout.setContentsMargins, 14, 10, 14, 14)
        self.setLayout(layout)

    def enter(self) -> None:
        self.context.camera.acquire()
        self.context.camera.seen.connect(self._see)
        self.context.camera.restarted.connect(self._welcome)  # a lesson is of one face, through one camera
        self._welcome()

    def leave(self) -> None:
        self.prompter = None
        self.context.camera.seen.disconnect(self._see)
        self.context.camera.restarted.disconnect(self._welcome)
        self.context.camera.release()

    def back(self) -> bool:
        running = self.prompter is not None
        if running:
            self._welcome()
        return running

    def start(self) -> None:
        self.prompter, self.outcome = Prompter(STEPS), None
        self._takes, self._skipped, self._shown = {}, set(), None
        self._show_controls()
        self._show_step()

    def _choose_player(self) -> None:
        house = self.context.household
        house.choose(next((p for p in house.profiles() if p.id == self._players.currentData()), house.guest))
        self._welcome()

    def _welcome(self) -> None:
        if self._fitting:
            return
        house, demo = self.context.household, self.context.camera.source == DEMO
        # The demo's face is nobody's.
        self._profile, self.outcome = new_guest() if demo else house.current, None
        self._players.clear()
        for profile in () if demo else (house.guest, *house.profiles()):
            self._players.addItem(profile.name, profile.id)
        self._players.setCurrentIndex(self._players.findData(self._profile.id))
        text = tr(
            "Copy each little move and hold it until the bar is full. Skip any that you can't do. "
            "No picture is kept."
        )
        if self._profile.is_guest:
            text += " " + tr(
                "As a guest, you are forgotten when facetop closes. Add a player under Practise to keep it."
            )
        self._pause(tr("Teach it my face"), text, "mouth.smile")

    def _pause(self, title: str, text: str, step: str) -> None:
        self.prompter = None
        self.context.camera.suggest("rest")
        self._who.setText(self._profile.name)
        self._title.setText(title)
        self._text.setText(text)
        set_role(self._text, "")
        self._example.set_step(step)
        self._show_controls()

    def _show_controls(self) -> None:
        running, idle = self.prompter is not None, self.prompter is None and not self._fitting
        self._bar.setVisible(running)
        self._skip.setVisible(running)
        self._start.setVisible(idle)
        self._start.setText(tr("Teach it again") if self.outcome else tr("Start"))
        set_role(self._start, "" if self.outcome else "primary")
        self._players.setVisible(choosing := idle and not self.outcome and self._players.count() > 1)
        self._who.setVisible(not choosing)
        self._practise.setVisible(idle and self.outcome is not None)
        self._forget.setVisible(idle and not self.outcome and self._knows_face())
        self.focus(self._skip if running else self._practise if self.outcome else self._start)

    def _knows_face(self) -> bool:
        try:
            return bool(self._profile.personal or self._profile.rest or self._profile.skipped)
        except FacetopError as error:  # forgetting it, or teaching it anew, is the way out
            self.context.notify(str(error))
            return True

    def _see(self, scene: Scene) -> None:
        if not (prompter := self.prompter):
            return
        if finished := prompter.update(scene.main, scene.time_s):
            self._takes[finished[0]] = [seen.features for seen in finished[1]]
            self.context.sounds.play("snap")
        trouble = (
            tr("Sit in front of the camera")
            if not scene.main
            else tr(TROUBLES.get(scene.main.verdict.trouble or "", ""))
        )
        self._text.setText(trouble or (tr("Hold it!") if prompter.taking else tr("Get ready…")))
        set_role(self._text, "heading")
        self._bar.setValue(round(100 * prompter.progress))
        self._show_step()

    def _skip_step(self) -> None:
        if self.prompter and (step := self.prompter.step) and step not in _RESTS:
            part, value = step.split(".")
            self._skipped.add((part, value))
            self.prompter.skip()
            self._show_step()

    def _show_step(self) -> None:
        assert self.prompter
        if (step := self.prompter.step) is None:
            self._fit()
        elif step != self._shown:
            self._shown = step
            self._who.setText(f"{self.prompter.index + 1} / {len(STEPS)}")
            self._title.setText(_words(step))
            self._example.set_step(step)
            self._skip.setEnabled(step not in _RESTS)
            self.focus(self._skip)
            self.context.camera.suggest(
                next((c for c in standard_deck() if c.recipe == recipe_for(step)), "rest")
            )

    def _fit(self) -> None:
        # A file that cannot be read has been reported already, and must not cost the player's minute.
        base, takes = shipped_model(), self._takes
        former: Personal | None = None
        with suppress(FacetopError):
            base = library.load(self.context.settings.get(library.SETTING, ""))
        with suppress(FacetopError):
            former = self._profile.personal
        self._fitting = True
        self.context.tasks.run(
            lambda: teach(base, takes, former), self._taught, failed=self._failed, owner=self
        )
        self._pause(tr("Learning your face…"), "", "eyes.aside")

    def _taught(self, outcome: Taught) -> None:
        self.outcome, self._fitting = outcome, False
        if outcome.personal:
            title = tr("The camera knows you better now")
            text = tr(
                "On the frames kept back for checking, it agrees with you at {after}%, up from {before}%.",
                after=f"{100 * outcome.after:.0f}",
                before=f"{100 * outcome.before:.0f}",
            )
        else:
            title = tr("Nothing to change")
            text = tr("The new model checked out no better, so the present one stays.")
        if self._skipped:
            text += " " + tr("Cards that need a move you skipped are left out for you.")
        if outcome.unseen:
            moves = " · ".join(map(_words, outcome.unseen[:3])) + ("…" if len(outcome.unseen) > 3 else "")
            text += "\n" + tr("These did not show; try them larger: {moves}", moves=moves)
        try:
            self._profile.save_face(rest=outcome.resting, personal=outcome.personal, skipped=self._skipped)
        finally:
            self._pause(title, text, "mouth.grin")
        self.context.sounds.play("win")

    def _failed(self, reason: str) -> None:
        self._fitting = False
        self._welcome()
        self.context.notify(reason)

    def _ask_forget(self) -> None:
        def forget() -> None:
            self._profile.forget_face()
            self._welcome()

        confirm(
            self,
            tr("Forget what the camera has learnt of {name}?", name=self._profile.name),
            tr("Forget my face"),
            forget,
        )
