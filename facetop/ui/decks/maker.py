"""The studio: making or editing a deck, at the webcam or from files, and trying it before it is saved."""

from functools import partial
from pathlib import Path
from typing import NamedTuple

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QLineEdit, QMessageBox

from facetop.deck import Card, Deck, standard_deck
from facetop.deck.archive import LONGEST_NAME
from facetop.deck.files import FEWEST_CARDS, Original
from facetop.deckmaker.confusions import Confusion, Likeness, confusions, likenesses
from facetop.deckmaker.draft import Draft, Showing
from facetop.deckmaker.held_out import HeldOutScore, held_out_scores
from facetop.deckmaker.sources import draft_from
from facetop.deckmaker.studio import Studio
from facetop.deckmaker.takes import doubt_about
from facetop.errors import FacetopError
from facetop.i18n import tr, trn
from facetop.judge import Judge
from facetop.ui import theme
from facetop.ui.context import AppContext
from facetop.ui.decks.capture import Capture, Purpose
from facetop.ui.decks.card_list import CardList
from facetop.ui.decks.details import CardEditor
from facetop.ui.decks.workbench import workbench
from facetop.ui.screen import Screen
from facetop.ui.tasks import Task, with_progress
from facetop.ui.widgets import button, column, combo_box, confirm, label, panel, row, scrolling


class _Checked(NamedTuple):
    """What is worked out beside the window whenever the cards change."""

    judge: Judge | None
    alike: list[Confusion | Likeness]
    scores: dict[str, HeldOutScore]

    @classmethod
    def of(cls, cards: list[Card]) -> "_Checked":
        judge = Judge(Deck(cards, "draft")) if cards else None
        return cls(judge, [*confusions(cards), *likenesses(cards)], held_out_scores(cards))


class DeckEditor(Screen):
    """The screen on which a deck is made or edited, at the webcam or from files."""

    finished = Signal()

    def __init__(self, context: AppContext) -> None:
        super().__init__(context)
        self.draft = Draft()
        self._bench = workbench(context)
        self._bench.kept.connect(self._finish)
        self._bench.not_kept.connect(self._draw)
        self._chosen = ""  # a card's id
        self._checked = _Checked(None, [], {})
        self._work: Task | None = None  # reading pictures
        self._checking: Task | None = None

        self._status = label(role="heading", centre=True)
        self.capture, self.card_list, self._details = Capture(context), CardList(), CardEditor()
        self.capture.prompted.connect(self._status.setText)
        self.capture.taken.connect(self._taken)
        self.capture.records_with(self._details.record, partial(self._for_chosen_card, False))
        self.capture.records_with(self._details.not_this, partial(self._for_chosen_card, True))
        self.card_list.picked.connect(self._choose)
        self._details.renamed.connect(self._rename)
        self._details.corrected.connect(self._correct)
        self._details.takes.removed.connect(self._remove_take)
        self._details.counter_examples.removed.connect(self._remove_counter_example)
        self._details.removed.connect(self._remove_card)
        self._no_card = label(
            tr("Click a card to see how sure it is, and to add takes."), "muted", centre=True
        )
        self._form = scrolling(panel(column(self._details, self._no_card), role="", margin=4))
        self._warnings = label(role="bad")
        self._warnings.setObjectName("warnings")
        self._warnings.setStyleSheet(f"font-size: {theme.px(14)}px")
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
            (row((self.card_list, 2), (self._form, 4), spacing=6), 5),
            (self._notes, 1),
            label(tr("Your cards stay on this computer as a draft, until you save or cancel."), "muted"),
            spacing=6,
        )
        self.setLayout(
            column(
                self._status,
                (row((self.capture, 3), (panel(cards, margin=8), 5), spacing=10), 1),
                row(
                    label(tr("The deck's name"), wrap=False),
                    (self._name, 1),
                    button(tr("Cancel"), self.give_up, name="cancel"),
                    self._save,
                ),
            )
        )

    @property
    def studio(self) -> Studio | None:
        """The webcam's capture, while the camera is in use."""
        return self.capture.studio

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
        self._checked = _Checked(None, [], {})
        self._name.setText(self._bench.name)
        self._status.setText(tr("Click a card to see what was read on it. Then save the deck."))
        self._changed()
        self.enter()

    def enter(self) -> None:
        """Show the draft, and acquire the camera if the webcam is in use."""
        if self._bench.webcam:
            self.capture.start()
        self._draw()
        self.focus(self.capture.new_name if self.studio else self._name)

    def leave(self) -> None:
        """Save the draft, and release the camera."""
        self._autosave()
        self.capture.stop()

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

    def _stepped(self, done: int, total: int) -> None:
        self._status.setText(f"{tr('Reading the pictures…')} {done} / {total}")

    def _failed(self, reason: str) -> None:
        self.context.notify(reason)
        self._finish()

    def _for_chosen_card(self, counter_example: bool) -> Purpose:
        self._bench.webcam = True
        self.capture.start()
        self._draw()
        return Purpose(self._chosen, counter_example)

    def _taken(self, take: Showing, purpose: Purpose) -> None:
        """Add a take that was just recorded, after a question if it does not seem to belong."""
        if self._bench.draft is not self.draft or self._bench.keeping:
            return
        self.context.sounds.play("snap")
        card = next((card for card in self.draft.cards if card.id == purpose.card_id), None)
        if card and (doubt := doubt_about(take.movement(), take.part_probs, card, purpose.counter_example)):
            confirm(self, doubt, tr("Keep it"), partial(self._add, take, purpose))
        elif card or not purpose.card_id:
            self._add(take, purpose)

    def _add(self, take: Showing, purpose: Purpose) -> None:
        try:
            if purpose.counter_example:
                card = self.draft.add_counter_example(purpose.card_id, take)
            elif purpose.card_id:
                card = self.draft.add_example(purpose.card_id, take)
            else:
                card = self.draft.add(self.capture.new_name.text().strip() or self.draft.free_name(), take)
                self.capture.new_name.clear()
        except FacetopError as error:
            self.context.notify(str(error))
            return
        self._chosen = card.id
        self._details.name.setModified(False)
        self._changed()

    def _choose(self, card_id: str) -> None:
        self._chosen = card_id
        self._details.name.setModified(False)
        self._draw()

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

    def _remove_counter_example(self, place: int) -> None:
        self.draft.remove_counter_example(self._chosen, place)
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
        alike = [one for one in self._checked.alike if ids.issuperset(one.ids)]
        self._checked = self._checked._replace(alike=alike, scores={})
        if self._checking:
            self._checking.cancel()
        self._checking = self.context.tasks.run(
            partial(_Checked.of, cards), self._show_checked, owner=self, lane="studio"
        )
        self._draw()

    def _show_checked(self, checked: _Checked) -> None:
        self._checked = checked
        self._draw()

    def _draw(self) -> None:
        cards, count, scores = self.draft.cards, len(self.draft.cards), self._checked.scores
        self.capture.cards, self.capture.trial = cards, self._checked.judge
        self.card_list.show_cards(cards, {id: score.brief() for id, score in scores.items()}, self._chosen)
        self._count.setText(
            ""
            if self._work
            else trn("{n} card", "{n} cards", count)
            if count >= FEWEST_CARDS
            else tr("A deck needs {fewest} cards or more.", fewest=FEWEST_CARDS)
        )
        if chosen := next((card for card in cards if card.id == self._chosen), None):
            self._details.show_card(chosen, scores[chosen.id].text(cards) if chosen.id in scores else "")
        self._details.setVisible(chosen is not None)
        self._no_card.setVisible(chosen is None and bool(cards))
        alike = (one.text(cards) for one in self._checked.alike)
        self._warnings.setText("\n".join([*self.draft.left_out, *alike]))
        self._notes.setVisible(bool(self._warnings.text()))
        self.capture.setVisible(self._bench.webcam)
        self._film.setVisible(not self._bench.webcam and not self._work)
        self.setEnabled(not self._bench.keeping)
        self._save.setEnabled(count >= FEWEST_CARDS and not self._work)

    def _autosave(self) -> None:
        self._bench.name = self._name.text()
        self._bench.autosave()

    def _keep(self) -> None:
        if self.capture.busy:  # the take that was just recorded belongs in the deck
            self.context.tasks.run(lambda: None, lambda _: self._keep(), owner=self, lane="studio")
            return
        self._autosave()
        self._bench.keep()
        self._draw()
