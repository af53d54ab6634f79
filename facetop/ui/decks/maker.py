"""Making a deck: from the webcam or from files, with its warnings, before it is saved."""

from dataclasses import dataclass
from pathlib import Path

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QLineEdit, QProgressBar

from facetop.deck.files import FEWEST_CARDS, LONGEST_NAME, keep_deck
from facetop.deckmaker.booth import PhotoBooth
from facetop.deckmaker.draft import Draft, draft_from
from facetop.errors import FacetopError
from facetop.i18n import tr, trn
from facetop.judge import Scene
from facetop.ui.camera import CameraView
from facetop.ui.cards import CardGrid
from facetop.ui.context import AppContext
from facetop.ui.screen import Screen
from facetop.ui.tasks import Task, counting
from facetop.ui.widgets import button, column, confirm, label, panel, row, scrolling


@dataclass
class _Unsaved:
    """Outlives the screen, so that a change of language loses no card."""

    draft: Draft | None = None
    webcam: bool = False
    name: str = ""


class Maker(Screen):
    finished = Signal()

    def __init__(self, context: AppContext) -> None:
        super().__init__(context)
        self.draft = Draft()
        self._unsaved = context.shared("unsaved-deck", lambda _: _Unsaved())
        self._booth: PhotoBooth | None = None
        self._filming = False
        self._chosen = ""
        self._reading: Task | None = None

        self._status, self._bar = label(role="heading", centre=True), QProgressBar(textVisible=False)
        self._camera = panel(column((CameraView(context.camera, fill=True), 1), self._bar), role="", margin=0)
        self._grid = CardGrid(frame="white")
        self._grid.picked.connect(self._choose)
        self._card_name = QLineEdit(maxLength=LONGEST_NAME, placeholderText=tr("Click a card to rename it"))
        self._card_name.setObjectName("card_name")
        self._card_name.textEdited.connect(self._rename)
        self._remove = button(tr("Remove"), self._remove_card, "danger", "remove")
        self._warnings = label(role="bad")
        self._warnings.setAlignment(Qt.AlignmentFlag.AlignTop)
        self._notes = scrolling(self._warnings)
        self._notes.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAsNeeded)
        self._count = label(role="muted", centre=True)
        self._name = QLineEdit(maxLength=LONGEST_NAME)
        self._name.setAccessibleName(tr("The deck's name"))
        self._name.setObjectName("deck_name")
        self._save = button(tr("Save the deck"), self._keep, "primary", "save")
        cards = column(
            self._count, (self._grid, 4), row((self._card_name, 1), self._remove), (self._notes, 1)
        )
        self.setLayout(
            column(
                self._status,
                (row((self._camera, 1), (panel(cards), 1), spacing=14), 1),
                row(
                    label(tr("The deck's name"), wrap=False),
                    (self._name, 1),
                    button(tr("Cancel"), self.give_up, name="cancel"),
                    self._save,
                ),
            )
        )

    def begin(self, source: Path | None) -> None:
        """From a folder or a file, or from the webcam for None."""
        name = tr("Our grimaces") if source is None else source.name if source.is_dir() else source.stem
        self._open(Draft(), source is None, name)
        if source:
            self._status.setText(tr("Reading the pictures…"))
            self._reading = self.context.tasks.run(
                lambda: draft_from(source, counting),
                self._read,
                failed=self._failed,
                stepped=self._stepped,
                owner=self,
            )
            self._refresh()

    def resume(self) -> bool:
        """Take up the cards that a dropped screen left unsaved, if there are any."""
        left = self._unsaved
        if left.draft is None or not left.draft.cards:
            return False
        self._open(left.draft, left.webcam, left.name)
        return True

    def _open(self, draft: Draft, webcam: bool, name: str) -> None:
        self.draft, self._chosen, self._reading = draft, "", None
        self._unsaved.draft, self._unsaved.webcam = draft, webcam
        self._booth = PhotoBooth(draft) if webcam else None
        self._name.setText(name)
        self._camera.setVisible(webcam)
        self._status.setText(
            tr("Sit in front of the camera") if webcam else tr("Check the cards, then save the deck.")
        )
        self._refresh()
        self.enter()

    def enter(self) -> None:
        if self._booth and not self._filming:
            self._filming = True
            self.context.camera.acquire()
            self.context.camera.seen.connect(self._see)
            self.context.camera.restarted.connect(self._new_source)
        self.focus(self._name)

    def leave(self) -> None:
        self._unsaved.name = self._name.text()
        if self._filming:
            self._filming = False
            self.context.camera.restarted.disconnect(self._new_source)
            self.context.camera.seen.disconnect(self._see)
            self.context.camera.release()

    def give_up(self) -> None:
        if self._booth and self.draft.cards:
            confirm(self, tr("Throw these cards away?"), tr("Throw away"), self._finish)
        else:
            self._finish()

    def _finish(self) -> None:
        if self._reading:
            self._reading.cancel()
        self._reading = self._unsaved.draft = None
        self.finished.emit()

    def _new_source(self) -> None:
        self._booth = PhotoBooth(self.draft)  # another camera sees another resting face

    def _stepped(self, done: int, total: int) -> None:
        self._status.setText(f"{tr('Reading the pictures…')} {done} / {total}")

    def _read(self, draft: Draft) -> None:
        self._open(draft, False, self._name.text())

    def _failed(self, reason: str) -> None:
        self.context.notify(reason)
        self._finish()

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
        self._grid.mark(
            badges={card.id: "▶ " * (card.id == self._chosen) + card.name for card in self.draft.cards}
        )
        count = len(self.draft.cards)
        self._count.setText(
            ""
            if self._reading
            else trn("{n} card", "{n} cards", count)
            if count >= FEWEST_CARDS
            else tr("Each grimace makes a card. A deck needs {fewest} or more.", fewest=FEWEST_CARDS)
        )
        if not self._chosen:
            self._card_name.clear()
        for widget in (self._card_name, self._remove):
            widget.setEnabled(bool(self._chosen))
        self._warnings.setText("\n".join(self.draft.warnings()))
        self._notes.setVisible(bool(self._warnings.text()))
        self._save.setEnabled(count >= FEWEST_CARDS)

    def _keep(self) -> None:
        self.context.set_deck(keep_deck(self.draft.deck(self._name.text())))
        self._finish()
