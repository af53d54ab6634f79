"""Making a deck: from the webcam or from files, with its warnings, before it is saved."""

from pathlib import Path

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QLineEdit, QProgressBar

from facetop.deck.files import LONGEST_NAME, keep_deck
from facetop.errors import FacetopError
from facetop.i18n import tr
from facetop.judge import Scene
from facetop.training.booth import Booth
from facetop.training.decks import Draft, draft_from
from facetop.ui.camera import CameraView
from facetop.ui.cards import CardGrid
from facetop.ui.context import AppContext
from facetop.ui.job import Job
from facetop.ui.screen import Screen
from facetop.ui.widgets import button, column, confirm, label, panel, row, scrolling


class Maker(Screen):
    finished = Signal()

    def __init__(self, context: AppContext) -> None:
        super().__init__(context)
        self.draft = Draft()
        self._booth: Booth | None = None
        self._filming = False
        self._chosen = ""
        self._job: Job | None = None

        self._status, self._bar = label(role="heading", centre=True), QProgressBar(textVisible=False)
        self._camera = panel(column((CameraView(context.camera, fill=True), 1), self._bar), role="", margin=0)
        self._grid = CardGrid(frame="white")
        self._grid.picked.connect(self._choose)
        self._card_name = QLineEdit(maxLength=LONGEST_NAME, placeholderText=tr("Click a card to rename it"))
        self._card_name.setObjectName("card_name")
        self._card_name.textEdited.connect(self._rename)
        self._remove = button(tr("Remove"), self._remove_card, "danger", "remove")
        self._warnings = label(role="bad")
        self._notes = scrolling(self._warnings)
        self._name = QLineEdit(maxLength=LONGEST_NAME, placeholderText=tr("The deck's name"))
        self._name.setObjectName("deck_name")
        self._save = button(tr("Save the deck"), self._keep, "primary", "save")
        cards = column((self._grid, 4), row((self._card_name, 1), self._remove), (self._notes, 1))
        self.setLayout(
            column(
                self._status,
                (row((self._camera, 1), (panel(cards), 1), spacing=14), 1),
                row((self._name, 1), button(tr("Cancel"), self.give_up, name="cancel"), self._save),
            )
        )

    def begin(self, source: Path | None) -> None:
        """From a folder or a file, or from the webcam for None."""
        self.draft, self._chosen, self._job = Draft(), "", None
        self._booth = None if source else Booth(self.draft)
        self._name.setText(
            tr("Our grimaces") if source is None else source.name if source.is_dir() else source.stem
        )
        self._camera.setVisible(source is None)
        self._status.setText(tr("Reading the pictures…") if source else "")
        if source:
            self._job = Job(self)
            self._job.done.connect(self._read)
            self._job.failed.connect(self._failed)
            self._job.start(lambda: draft_from(source))
        self._refresh()
        self.enter()

    def enter(self) -> None:
        if self._booth and not self._filming:
            self._filming = True
            self.context.camera.acquire()
            self.context.camera.seen.connect(self._see)
        self.focus(self._name)

    def leave(self) -> None:
        if self._filming:
            self._filming = False
            self.context.camera.seen.disconnect(self._see)
            self.context.camera.release()

    def give_up(self) -> None:
        self._job = None
        if self._booth and self.draft.cards:
            confirm(self, tr("Throw these cards away?"), tr("Throw away"), self.finished.emit)
        else:
            self.finished.emit()

    def _read(self, draft: Draft) -> None:
        if self.sender() is self._job:
            self.draft = draft
            self._status.setText(tr("Check the cards, then save the deck."))
            self._refresh()

    def _failed(self, reason: str) -> None:
        if self.sender() is self._job:
            self.context.notify(reason)
            self.finished.emit()

    def _see(self, scene: Scene) -> None:
        assert self._booth
        try:
            if self._booth.update(scene):
                self.context.sounds.play("snap")
                self._refresh()
        except FacetopError as error:
            self.context.notify(str(error))
        self.context.camera.players.set_rest(self._booth.resting)
        self._status.setText(self._booth.prompt)
        self._bar.setValue(round(100 * self._booth.progress))

    def _choose(self, card_id: str, _distance: float) -> None:
        self._chosen = card_id
        self._card_name.setText(next(card.name for card in self.draft.cards if card.id == card_id))
        self._refresh()
        self.focus(self._card_name)

    def _rename(self, name: str) -> None:
        self.draft.rename(self._chosen, name)
        self._refresh()

    def _remove_card(self) -> None:
        self.draft.cards[:] = [card for card in self.draft.cards if card.id != self._chosen]
        self._chosen = ""
        self._refresh()

    def _refresh(self) -> None:
        self._grid.set_cards(self.draft.cards)
        self._grid.mark(badges={card.id: card.name for card in self.draft.cards})
        if not self._chosen:
            self._card_name.clear()
        for widget in (self._card_name, self._remove):
            widget.setEnabled(bool(self._chosen))
        self._warnings.setText("\n".join(self.draft.warnings()))
        self._notes.setVisible(bool(self._warnings.text()))
        self._save.setEnabled(bool(self.draft.cards))

    def _keep(self) -> None:
        self.context.set_deck(keep_deck(self.draft.deck(self._name.text())))
        self.finished.emit()
