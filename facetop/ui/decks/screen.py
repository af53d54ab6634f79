"""The user's decks and models, and the way to the deck maker."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtWidgets import QApplication, QComboBox, QStackedLayout, QWidget

from facetop.deck.cards import STANDARD
from facetop.deck.files import SUFFIX, deck_export_notice, deck_keys, open_deck, write_deck
from facetop.deck.printing import pdf_privacy_notice, print_deck
from facetop.deckmaker.drafts import draft_paths
from facetop.errors import FacetopError
from facetop.i18n import tr, trn
from facetop.judge import library
from facetop.outputs import saved_message
from facetop.ui import erasing
from facetop.ui.cards import CardGrid
from facetop.ui.context import AppContext
from facetop.ui.decks.maker import DeckEditor
from facetop.ui.decks.offer import DeckPreview
from facetop.ui.dialogs import ask_file, ask_folder, ask_where
from facetop.ui.screen import Screen
from facetop.ui.sizing import scaled
from facetop.ui.tasks import FILES
from facetop.ui.widgets import button, column, combo_box, label, panel, row, scrolling


def _refill(box: QComboBox, first: tuple[str, str], names: list[str], current: str) -> None:
    box.clear()
    for text, value in (first, *((name.removesuffix(".npz"), name) for name in names)):
        box.addItem(text, value)
    box.setCurrentIndex(max(box.findData(current), 0))


class DecksScreen(Screen):
    """The screen on which decks and models are chosen, printed and deleted. It also hosts the deck editor."""

    def __init__(self, context: AppContext) -> None:
        super().__init__(context)
        self.maker = DeckEditor(context)
        self.maker.finished.connect(self._refresh)
        self._offer = DeckPreview()
        self._offer.accepted.connect(self._accept_offer)
        self._offer.declined.connect(self._drop_offer)

        self._decks, self._models = combo_box([], name="deck"), combo_box([], name="model")
        self._decks.activated.connect(self._choose_deck)
        self._models.activated.connect(self._choose_model)
        self._paper = combo_box([("A4", "a4"), ("Letter", "letter")], name="paper")
        self._paper.setMinimumContentsLength(5)
        self._export = button(tr("Save as a file…"), self._ask_export, name="export")
        self._edit = button(tr("Edit"), self._edit_deck, name="edit")
        self._delete = button(tr("Delete"), self._ask_delete, "danger", "delete")
        self._count = label(role="muted", wrap=False)
        self._grid = CardGrid(frame="white")
        self._grid.only_show()
        decks = column(
            row(label(tr("Deck in play"), "heading", wrap=False), (self._decks, 1), self._count, self._edit),
            (self._grid, 1),
            row(
                button(tr("Print as PDF…"), self._ask_print, name="print"),
                self._paper,
                None,
                self._export,
                self._delete,
            ),
        )
        self._draft = button(tr("Open the unsaved deck"), self._open_draft, "primary", "draft")
        make = column(
            label(tr("Make a deck"), "heading"),
            self._draft,
            button(tr("In the studio, at the webcam"), lambda: self._make(None), name="webcam"),
            button(tr("From a folder of photos…"), lambda: ask_folder(self, self._make), name="folder"),
            button(tr("From cards on a table…"), lambda: ask_file(self, "*", self._make), name="table"),
            button(tr("From a deck file…"), lambda: ask_file(self, f"*{SUFFIX}", self._make), name="file"),
            label(
                tr(
                    "To use a boxed game, lay its cards apart on a plain table and take one photo from above."
                ),
                "muted",
            ),
        )
        models = column(
            label(tr("Model"), "heading"),
            self._models,
            button(
                tr("Add a model file…"), lambda: ask_file(self, "*.npz", self.add_model), name="add_model"
            ),
            label(tr('"facetop train" makes a model from your own photos.'), "muted"),
        )
        self._list = QWidget()
        side = scrolling(panel(column(panel(make), panel(models), None), role="", margin=0))
        self._list.setLayout(row((panel(decks), 5), (side, 3), spacing=14))
        self._pages = QStackedLayout(self)
        self._pages.addWidget(self._list)
        self._pages.addWidget(self.maker)
        self._pages.addWidget(self._offer)
        scaled(self.setContentsMargins, 14, 10, 14, 14)

    @property
    def _making(self) -> bool:
        """Whether the studio is open."""
        return self._pages.currentWidget() is self.maker

    def enter(self) -> None:
        """Show the deck editor if there is unsaved work, else a newly imported deck or the list of decks."""
        if self._making:
            self.maker.enter()
        elif self.maker.resume():
            self._pages.setCurrentWidget(self.maker)
        else:
            self._refresh()

    def leave(self) -> None:
        """Save any draft, and release the camera."""
        self.maker.leave()

    def back(self) -> bool:
        """Leave the deck editor or an imported deck's preview. Returns whether either was open."""
        if self._making:
            self.maker.give_up()
        elif self._pages.currentWidget() is self._offer:
            self._drop_offer()
        else:
            return False
        return True

    def show_offer(self) -> bool:
        """Preview the newly imported deck, `context.offered`. Returns False if the editor is open."""
        if not self._making:
            self._refresh()
        return not self._making

    def add_model(self, path: Path) -> None:
        """Add a model file to the user's models and use it, or tell the user why not."""
        try:
            self._use_model(library.add(path))
        except FacetopError as error:
            self.context.notify(str(error))

    def _refresh(self) -> None:
        """Leave the studio, for the deck on offer if there is one, or else for the list."""
        self.maker.leave()
        if self.context.offered and self.context.offered[0].key in deck_keys():
            self._offer.show_deck(*self.context.offered)
            self._pages.setCurrentWidget(self._offer)
            self.focus(self._offer.accept)
        else:
            self.context.offered = None
            self._show_list()

    def _accept_offer(self) -> None:
        assert self.context.offered
        try:
            # Read again: it may have been edited while the offer waited.
            self.context.set_deck(open_deck(self.context.offered[0].key))
        finally:
            self._drop_offer()

    def _drop_offer(self) -> None:
        self.context.offered = None
        self._show_list()

    def _show_list(self) -> None:
        deck = self.context.deck
        _refill(self._decks, (tr("Standard"), STANDARD), deck_keys(), deck.key)
        _refill(
            self._models,
            (tr("Standard"), ""),
            library.names(),
            self.context.settings.get(library.SETTING, ""),
        )
        self._grid.set_cards(deck)
        self._count.setText(trn("{n} card", "{n} cards", len(deck)))
        for widget in (self._edit, self._export, self._delete):
            widget.setVisible(deck.key != STANDARD)
        # Once the studio's last work on files has ended, which may be to delete its draft.
        self.context.tasks.run(lambda: bool(draft_paths()), self._draft.setVisible, owner=self, lane=FILES)
        self._draft.hide()
        self._pages.setCurrentWidget(self._list)
        self.focus(self._decks)

    def _make(self, source: Path | None) -> None:
        self._pages.setCurrentWidget(self.maker)
        self.maker.begin(source)

    def _open_draft(self) -> None:
        if self.maker.recover():
            self._pages.setCurrentWidget(self.maker)
        elif not QApplication.activeModalWidget():
            self.context.notify(tr("That deck is open in another window, or has been saved."))

    def _edit_deck(self) -> None:
        # Read again: another window may have changed it.
        self.context.set_deck(deck := open_deck(self.context.deck.key))
        self._pages.setCurrentWidget(self.maker)
        self.maker.edit(deck)

    def _choose_deck(self) -> None:
        try:
            self.context.set_deck(open_deck(self._decks.currentData()))
        except FacetopError as error:
            self.context.notify(str(error))
        self._refresh()

    def _choose_model(self) -> None:
        self._use_model(self._models.currentData())

    def _use_model(self, name: str) -> None:
        try:
            library.load(name)  # a damaged model is refused here, and the present one stays
            if deck_key := library.deck_of(name):
                self.context.set_deck(open_deck(deck_key))
            self.context.settings.set(library.SETTING, name)
            self.context.camera.reconfigure()
        except FacetopError as error:
            self.context.notify(str(error))
        self._refresh()
        self.focus(self._models)

    def _ask_print(self) -> None:
        deck, paper = self.context.deck, self._paper.currentData()
        self._save_as(
            f"facetop {deck.key}", ".pdf", partial(print_deck, deck, paper=paper), pdf_privacy_notice(deck)
        )

    def _ask_export(self) -> None:
        deck = self.context.deck
        self._save_as(deck.key, SUFFIX, partial(write_deck, deck), deck_export_notice())

    def _save_as(self, name: str, suffix: str, write: Callable[[Path], object], holds: str) -> None:
        context = self.context

        def start(path: Path) -> None:
            context.tasks.run(
                partial(write, path), lambda _: context.notify(saved_message(path, holds)), lane=FILES
            )

        ask_where(self, name, suffix, start)

    def _ask_delete(self) -> None:
        deck = self.context.deck

        def delete() -> None:
            try:
                erasing.delete_deck(self.context, deck)
            finally:
                self._refresh()

        question = tr(
            'Delete the deck "{name}" for good, with its photos, its takes and the album pictures of its own '
            "cards? Players' results are kept, in case its file comes back.",
            name=deck.key,
        )
        erasing.ask_to_erase(self, deck, question, tr("Delete"), delete)
