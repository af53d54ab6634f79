"""One card of a draft: its name, what was read on it, and its takes."""

from functools import partial

from PySide6.QtCore import QSize, Signal
from PySide6.QtGui import QIcon, QPixmap
from PySide6.QtWidgets import QGridLayout, QLineEdit, QWidget

from facetop.deck import PARTS, Card
from facetop.deck.archive import LONGEST_NAME, MOST_EXAMPLES
from facetop.i18n import tr
from facetop.judge import hint_for
from facetop.ui import theme
from facetop.ui.widgets import button, column, combo_box, label, row, set_tip


class CardEditor(QWidget):
    """The form that edits one card of an unsaved deck: its name, its facial movements and its examples."""

    renamed = Signal(str)
    corrected = Signal(str, str)  # part and value
    take_wanted = Signal()
    take_removed = Signal(int)
    removed = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.name = QLineEdit(maxLength=LONGEST_NAME)
        self.name.setObjectName("card_name")
        self.name.setAccessibleName(tr("The card's name"))
        self.name.textEdited.connect(self.renamed)
        self._parts = {
            part: combo_box([(hint_for(part, value), value) for value in values], name=f"read_{part}")
            for part, values in PARTS.items()
        }
        read = QGridLayout()
        for place, (part, box) in enumerate(self._parts.items()):
            box.activated.connect(lambda _, part=part, box=box: self.corrected.emit(part, box.currentData()))
            read.addWidget(box, *divmod(place, 2))
        self._takes = [
            button("", partial(self.take_removed.emit, n), "quiet", f"take_{n}") for n in range(MOST_EXAMPLES)
        ]
        for take in self._takes:
            take.setStyleSheet("padding: 0; min-width: 0")
            take.setAccessibleName(tr("Remove this take"))
            set_tip(take, tr("Remove this take"))
        self._advice = label(role="muted")
        self._more = button(tr("Add a take"), self.take_wanted.emit, name="more")
        self.setLayout(
            column(
                row((self.name, 1), self._more, button(tr("Remove"), self.removed.emit, "danger", "remove")),
                label(tr("What the camera read. Correct it if it is wrong:"), "muted"),
                read,
                row(*self._takes, (self._advice, 1), spacing=3),
                spacing=6,
            )
        )

    def show_card(self, card: Card | None) -> None:
        """Fill the form from a card, or hide it for None. A standard card cannot be edited."""
        self.setVisible(card is not None)
        if card is None:
            return
        if not self.name.hasFocus() or not self.name.isModified():
            self.name.setText(card.name)
        own = not card.is_standard
        for part, box in self._parts.items():
            box.setCurrentIndex(box.findData(card.recipe.parts()[part]))
        for widget in (self.name, self._more, *self._parts.values()):
            widget.setEnabled(own)
        side_px = theme.px(52 if len(card.examples) <= MOST_EXAMPLES // 2 else 32)
        for place, take in enumerate(self._takes):
            take.setVisible(place < len(card.examples))
            if place < len(card.examples):
                (picture := QPixmap()).loadFromData(card.examples[place].thumbnail)
                take.setText(str(place + 1) if picture.isNull() else "")
                take.setIcon(QIcon(picture))
                take.setIconSize(QSize(side_px * 4 // 5, side_px))
        advice = {
            0: tr("This card is matched by what was read on it. A take would teach it better."),
            1: tr("A second take, or somebody else's, makes it surer."),
        }
        self._advice.setText(advice.get(len(card.examples), tr("Click a take to remove it.")) if own else "")
