"""The studio: making or editing a deck, at the webcam or from files, and trying it before it is saved."""

from pathlib import Path

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QLineEdit, QMessageBox, QProgressBar

from facetop.deck import Deck, standard_deck
from facetop.deck.archive import LONGEST_NAME
from facetop.deck.files import FEWEST_CARDS, Original
from facetop.deckmaker.confusions import Confusion, confusions
from facetop.deckmaker.draft import Draft
from facetop.deckmaker.sources import draft_from
from facetop.deckmaker.studio import Studio
from facetop.errors import FacetopError
from facetop.i18n import tr, trn
from facetop.judge import Judge, Scene
from facetop.tracking import SOLO_FACES
from facetop.ui.camera import CameraView
from facetop.ui.cards import CardGrid
from facetop.ui.context import AppContext
from facetop.ui.decks.bars import ScoreBars
from facetop.ui.decks.details import CardEditor
from facetop.ui.decks.workbench import workbench
from facetop.ui.screen import Screen
from facetop.ui.sizing import scaled
from facetop.ui.tasks import Task, with_progress
from facetop.ui.widgets import button, column, combo_box, confirm, label, panel, row, scrolling


class DeckEditor(Screen):
    """The screen on which a deck is made or edited, at the webcam or from files."""

    finished = Signal()

    def __init__(self, context: AppContext) -> None:
        super().__init__(context)
        self.draft = Draft()
        self.studio: Studio | None = None
        self._bench = workbench(context)
        self._bench.kept.connect(self._finish)
        self._bench.not_kept.connect(self._draw)
        self._chosen = self._taking = ""  # ids; `_taking` is empty while a new card is taken
        self._confusions: list[Confusion] = []
        self._trial: Judge | None = None
        self._work: Task | None = None  # reading pictures
        self._checking: Task | None = None

        self._status, self._bar = label(role="heading", centre=True), QProgressBar(textVisible=False)
        scaled(self._bar.setFixedHeight, 10)
        self.bars, self._details = ScoreBars(), CardEditor()
        self._new_name = QLineEdit(maxLength=LONGEST_NAME, placeholderText=tr("Name a grimace"))
        self._new_name.setObjectName("new_name")
        self._new_name.returnPressed.connect(self._take_new)
        self._new = button(tr("New card"), self._take_new, "primary", "new")
        self._camera = panel(
            column(
                (CameraView(context.camera, fill=True), 3),
                self._bar,
                row((self._new_name, 1), self._new),
                (self.bars, 1),
                spacing=6,
            ),
            role="",
            margin=0,
        )
        self._grid = CardGrid(frame="white")
        self._grid.picked.connect(self._choose)
        self._details.renamed.connect(self._rename)
        self._details.corrected.connect(self._correct)
        self._details.take_wanted.connect(self._take_again)
        self._details.take_removed.connect(self._remove_take)
        self._details.removed.connect(self._remove_card)
        self._warnings = label(role="bad")
        self._warnings.setObjectName("warnings")
        self._warnings.setAlignment(Qt.AlignmentFlag.AlignTop)
        self._notes = scrolling(self._warnings)
        self._notes.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAsNeeded)
        self._count = label(role="muted")
        standard = [(card.name, card.id) for card in standard_deck()]
        self._mix = combo_box(
            [(tr("Add standard cards…"), ""), (tr("All of them"), "*"), *standard], name="mix"
        )
        self._mix.setMinimumContentsLength(19)
        self._mix.activated.connect(self._mix_in)
        self._film = button(tr("Use the webcam"), self._open_camera, name="film")
        self._name = QLineEdit(maxLength=LONGEST_NAME)
        self._name.setObjectName("deck_name")
        self._name.setAccessibleName(tr("The deck's name"))
        self._name.textEdited.connect(self._autosave)
        self._save = button(tr("Save the deck"), self._keep, "primary", "save")
        cards = column(
            row((self._count, 1), self._film, self._mix),
            (self._grid, 4),
            self._details,
            (self._notes, 1),
            label(tr("Your cards stay on this computer as a draft, until you save or cancel."), "muted"),
            spacing=6,
        )
        self.setLayout(
            column(
                self._status,
                (row((self._camera, 4), (panel(cards), 5), spacing=14), 1),
                row(
                    label(tr("The deck's name"), wrap=False),
                    (self._name, 1),
                    button(tr("Cancel"), self.give_up, name="cancel"),
                    self._save,
                ),
            )
        )

    def begin(self, source: Path | None) -> None:
        """Start a new deck from a folder or a file, or with None at the webcam."""
        name = tr("Our grimaces") if source is None else source.name if source.is_dir() else source.stem
        self._bench.begin(Draft(), name, webcam=source is None)
        self._start()
        if source:
            self._status.setText(tr("Reading the pictures…"))
            self._work = self.context.tasks.run(
                lambda: draft_from(source, with_progress),
                self._read,
                failed=self._failed,
                stepped=self._stepped,
                owner=self,
            )
            self._draw()

    def edit(self, deck: Deck) -> None:
        """Start editing a saved deck."""
        self._bench.begin(Draft.of(deck), deck.key, original=Original.of(deck))
        self._start()

    def resume(self) -> bool:
        """Reopen an unsaved deck, and return whether there is one.

        It is the one that an earlier screen left, or on the first visit, one from an earlier run.
        """
        if self._bench.draft and self._bench.draft.cards:
            self._start()
            return True
        self._bench.clear()
        return not self._bench.looked_for_draft and self.recover()

    def recover(self) -> bool:
        """Open a draft from the disk. Returns whether there is one."""
        try:
            if not self._bench.recover():
                return False
        except FacetopError as error:
            question = tr("An unsaved deck cannot be opened. {reason} Delete it?", reason=error)
            confirm(self, question, tr("Delete"), self._bench.clear).rejected.connect(self._bench.close)
            return False
        self._start()
        self._status.setText(tr("Here is the deck that you have not saved yet."))
        return True

    def _read(self, draft: Draft) -> None:
        self._bench.begin(draft, self._name.text())
        self._start()

    def _start(self) -> None:
        self.draft, self._chosen, self._work = self._bench.draft or Draft(), "", None
        self._confusions, self._trial = [], None
        self._name.setText(self._bench.name)
        self._status.setText(tr("Click a card to see what was read on it. Then save the deck."))
        self._changed()
        self.enter()

    def enter(self) -> None:
        """Show the draft, and acquire the camera if the webcam is in use."""
        camera = self.context.camera
        if self._bench.webcam and not self.studio:
            camera.acquire(SOLO_FACES)
            self._new_source()
            camera.seen.connect(self._see)
            camera.restarted.connect(self._new_source)
            self._status.setText(tr("Sit in front of the camera"))
        self._draw()
        self.focus(self._new_name if self.studio else self._name)

    def leave(self) -> None:
        """Save the draft, and release the camera."""
        self._autosave()
        if self.studio:
            self.studio = None
            self.context.camera.restarted.disconnect(self._new_source)
            self.context.camera.seen.disconnect(self._see)
            self.context.camera.release()

    def give_up(self) -> None:
        """Cancel a pending capture, or else close the editor, asking first if work would be lost."""
        if self._bench.keeping:
            return
        if self.studio and self.studio.armed:
            self.studio.arm(False)
        elif self._bench.cards_changed:
            box = confirm(self, tr("Throw these changes away?"), tr("Throw away"), self._finish)
            later = box.addButton(tr("Keep for later"), QMessageBox.ButtonRole.ActionRole)
            later.setObjectName("later")
            later.clicked.connect(lambda: self._bench.put_aside())
        else:
            self._finish()

    def _finish(self) -> None:
        for task in filter(None, (self._work, self._checking)):
            task.cancel()
        self._work = None
        self._bench.clear()
        self.finished.emit()

    def _open_camera(self) -> None:
        self._bench.webcam = True
        self.enter()

    def _new_source(self) -> None:
        self.studio = Studio(self.context.camera.players)  # another camera sees another resting face

    def _stepped(self, done: int, total: int) -> None:
        self._status.setText(f"{tr('Reading the pictures…')} {done} / {total}")

    def _failed(self, reason: str) -> None:
        self.context.notify(reason)
        self._finish()

    def _take_new(self) -> None:
        self._taking = ""
        if self.studio:
            self.studio.arm()

    def _take_again(self) -> None:
        self._open_camera()
        self._take_new()
        self._taking = self._chosen

    def _see(self, scene: Scene) -> None:
        assert self.studio
        if self._bench.keeping:
            return
        self.studio.trial = self._trial
        if showing := self.studio.see(scene):
            try:
                if any(card.id == self._taking for card in self.draft.cards):
                    card = self.draft.add_example(self._taking, showing)
                else:
                    card = self.draft.add(self._new_name.text().strip() or self.draft.free_name(), showing)
                    self._new_name.clear()
            except FacetopError as error:
                self.context.notify(str(error))
                return
            self.context.sounds.play("snap")
            self._chosen = card.id
            self._changed()
        self._status.setText(self.studio.prompt)
        self._bar.setValue(round(100 * self.studio.progress))
        self.bars.show_verdict(self.draft.cards, self.studio.tried.verdict if self.studio.tried else None)

    def _choose(self, card_id: str, _distance: float) -> None:
        self._chosen = card_id
        self._details.name.setModified(False)
        self._draw()
        self.focus(self._details.name)

    def _rename(self, name: str) -> None:
        self.draft.rename(self._chosen, name)
        self._autosave()
        self._draw()

    def _correct(self, part: str, value: str) -> None:
        try:
            self.draft.correct(self._chosen, part, value)
        finally:
            self._changed()

    def _remove_take(self, place: int) -> None:
        self.draft.remove_example(self._chosen, place)
        self._changed()

    def _remove_card(self) -> None:
        self.draft.remove(self._chosen)
        self._changed()

    def _mix_in(self) -> None:
        wanted = self._mix.currentData()
        self._mix.setCurrentIndex(0)
        self.draft.mix_in([card for card in standard_deck() if wanted in ("*", card.id)])
        self._changed()

    def _changed(self) -> None:
        """The cards' meaning has changed, so they are checked anew, beside the window."""
        self._autosave()
        cards = list(self.draft.cards)
        ids = {card.id for card in cards}
        self._confusions = [one for one in self._confusions if ids.issuperset(one.ids)]
        if self._checking:
            self._checking.cancel()
        self._checking = self.context.tasks.run(
            lambda: (Judge(Deck(cards, "draft")) if cards else None, confusions(cards)),
            self._checked,
            owner=self,
            lane="studio",
        )
        self._draw()

    def _checked(self, found: tuple[Judge | None, list[Confusion]]) -> None:
        self._trial, self._confusions = found
        self._draw()

    def _draw(self) -> None:
        cards, count = self.draft.cards, len(self.draft.cards)
        self._grid.set_cards(cards)
        badges = {card.id: f"▶ {card.name}" if card.id == self._chosen else card.name for card in cards}
        self._grid.mark(badges=badges)
        self._count.setText(
            ""
            if self._work
            else trn("{n} card", "{n} cards", count)
            if count >= FEWEST_CARDS
            else tr("A deck needs {fewest} cards or more.", fewest=FEWEST_CARDS)
        )
        self._details.show_card(next((card for card in cards if card.id == self._chosen), None))
        self._warnings.setText(
            "\n".join([*self.draft.left_out, *(one.text(cards) for one in self._confusions)])
        )
        self._notes.setVisible(bool(self._warnings.text()))
        self._camera.setVisible(self._bench.webcam)
        self._film.setVisible(not self._bench.webcam and not self._work)
        self.setEnabled(not self._bench.keeping)
        self._save.setEnabled(count >= FEWEST_CARDS and not self._work)

    def _autosave(self) -> None:
        self._bench.name = self._name.text()
        self._bench.autosave()

    def _keep(self) -> None:
        self._autosave()
        self._bench.keep()
        self._draw()
