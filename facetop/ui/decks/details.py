"""One card of a draft: its name, what was read on it, its takes, and how sure it is."""

from collections.abc import Sequence
from functools import partial

from PySide6.QtCore import QSize, Qt, Signal
from PySide6.QtGui import QIcon, QPixmap
from PySide6.QtWidgets import QGridLayout, QLineEdit, QToolButton, QWidget

from facetop.deck import PARTS, Card
from facetop.deck.archive import LONGEST_NAME, MOST_COUNTER_EXAMPLES, MOST_EXAMPLES
from facetop.deck.cards import Example
from facetop.i18n import tr
from facetop.judge import hint_for
from facetop.ui import theme
from facetop.ui.cards import ASPECT
from facetop.ui.widgets import button, column, combo_box, label, row, set_tip

_THUMBNAIL_PX, _COLUMNS = 48, 6


class _TakeStrip(QGridLayout):
    """Numbered thumbnails, one for each take. A click asks to remove that take."""

    removed = Signal(int)

    def __init__(self, title: str, name: str, most: int) -> None:
        super().__init__()
        self.setSpacing(theme.px(2))
        self._title = label(title, "muted", wrap=False)
        self.addWidget(self._title, 0, 0)
        self._takes = []
        for place in range(most):
            take = QToolButton(autoRaise=True)
            take.setText(str(place + 1))
            take.setObjectName(f"{name}_{place}")
            take.setToolButtonStyle(Qt.ToolButtonStyle.ToolButtonTextUnderIcon)
            take.setStyleSheet(f"padding: 0; margin: 0; font-size: {theme.px(11)}px")
            take.setIconSize(QSize(theme.px(ASPECT * _THUMBNAIL_PX), theme.px(_THUMBNAIL_PX)))
            take.setAccessibleName(tr("Remove this take"))
            set_tip(take, tr("Remove this take"))
            take.clicked.connect(partial(self._remove, place))
            self.addWidget(take, place // _COLUMNS, 1 + place % _COLUMNS)
            self._takes.append(take)
        self.setColumnStretch(1 + _COLUMNS, 1)

    def _remove(self, place: int, _checked: bool = False) -> None:
        self.removed.emit(place)

    def show_takes(self, takes: Sequence[Example]) -> None:
        """Show these takes' thumbnails. With none, the title goes too."""
        self._title.setVisible(bool(takes))
        for place, thumbnail in enumerate(self._takes):
            thumbnail.setVisible(place < len(takes))
            if place < len(takes):
                (picture := QPixmap()).loadFromData(takes[place].thumbnail)
                thumbnail.setIcon(QIcon(picture))


class CardEditor(QWidget):
    """The form that edits one card of an unsaved deck: its name, its facial movements and its takes.

    Attributes:
        record: The button that is held to record a take.
        not_this: The button that is held to record a counter-example.
        takes: The card's takes.
        counter_examples: Its counter-examples.
    """

    renamed = Signal(str)
    corrected = Signal(str, str)  # part and value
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
        for part, box in self._parts.items():
            box.activated.connect(lambda _, part=part, box=box: self.corrected.emit(part, box.currentData()))
        self.record = button(tr("Hold to record"), name="more")
        self.not_this = button(tr("Not this"), name="not_this")
        set_tip(
            self.record, tr("Hold it to record many samples. Click it to take one, with your hands free.")
        )
        set_tip(self.not_this, tr("Hold it while you pull a face that must not win this card."))
        self.takes = _TakeStrip(tr("Takes"), "take", MOST_EXAMPLES)
        self.counter_examples = _TakeStrip(tr("Not this"), "counter", MOST_COUNTER_EXAMPLES)
        self._advice = label()
        self._advice.setObjectName("advice")
        self.setLayout(
            column(
                row((self.name, 1), button(tr("Remove"), self.removed.emit, "danger", "remove"), spacing=6),
                row((self.record, 1), self.not_this, spacing=6),
                self._advice,
                self.takes,
                self.counter_examples,
                label(tr("What the camera read. Correct it if it is wrong:"), "muted"),
                *self._parts.values(),
                None,
                spacing=6,
            )
        )

    def show_card(self, card: Card, score: str) -> None:
        """Fill the form from a card and the words on its held-out score. A standard card is not editable."""
        if not self.name.isModified():  # while it is typed, it keeps its spaces
            self.name.setText(card.name)
        for part, box in self._parts.items():
            box.setCurrentIndex(box.findData(card.recipe.parts()[part]))
        for widget in (self.name, self.record, *self._parts.values()):
            widget.setEnabled(not card.is_standard)
        self.not_this.setEnabled(bool(card.examples))
        self.takes.show_takes(card.examples)
        self.counter_examples.show_takes(card.counter_examples)
        if card.classifier:
            score = tr(
                "This card follows a classifier from a script. With a new take, it follows its takes instead."
            )
        elif not (card.examples or card.is_standard):
            score = tr("This card is matched by what was read on it. A take would teach it better.")
        self._advice.setText(score)
