"""Typing the players' names."""

from collections.abc import Sequence
from functools import partial

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QLineEdit, QWidget

from facetop.i18n import tr
from facetop.ui.arrows import follow_arrow
from facetop.ui.widgets import button, column, label, row, set_tip

# Well past the longest name allowed, so that a long one gets a message and is not cut in silence.
FIELD_LIMIT = 200


class NamesEditor(QWidget):
    """An editable list of players' names, with buttons to add and remove one.

    Args:
        names: The names to begin with. What is not a string is ignored.
        most: The most players.
        draft: Kept up to date with what is typed, for the editor that replaces this one when the language
            changes. If it has names, they come before `names`.
    """

    edited = Signal()

    def __init__(self, names: Sequence[object], most: int, draft: list[str]) -> None:
        super().__init__()
        self._draft = draft
        self.fields = [QLineEdit() for _ in range(most)]
        self._rows: list[QWidget] = []
        self._marks = [label(tr("phone"), "muted", wrap=False) for _ in range(most)]
        for number, field in enumerate(self.fields):
            field.setMaxLength(FIELD_LIMIT)
            field.setProperty("seat", number)
            field.setPlaceholderText(tr("Player {number}", number=number + 1))
            field.setAccessibleName(field.placeholderText())
            field.textChanged.connect(self.edited)
            field.returnPressed.connect(partial(self._next, number))
            remove = button("×", partial(self._remove, number), "quiet", f"remove-{number}")
            remove.setAccessibleName(tr("Remove this player"))
            set_tip(remove, remove.accessibleName())
            line = QWidget()
            place, mark = label(str(number + 1), "heading", wrap=False), self._marks[number]
            line.setLayout(row(place, (field, 1), mark, remove, spacing=6))
            mark.hide()
            self._rows.append(line)
        self._add = button("+ " + tr("Add a player"), self._grow, name="add-player")
        self.setLayout(column(*self._rows, self._add, spacing=6))
        self.setFocusProxy(self.fields[0])
        self.set_names([name for name in draft or names if isinstance(name, str)])
        self.edited.connect(self._keep_draft)

    def names(self) -> list[str]:
        """The text of each row, blank or not."""
        return [field.text() for field in self.fields[: self._count]]

    def set_names(self, names: Sequence[str]) -> None:
        """Show a row for each of these names, and at least one."""
        self._count = max(1, min(len(names), len(self.fields)))
        for number, field in enumerate(self.fields):
            field.setText(names[number] if number < len(names) else "")
            self._rows[number].setVisible(number < self._count)
        self._add.setVisible(self._count < len(self.fields))
        self.edited.emit()

    def mark(self, on_phone: Sequence[bool]) -> None:
        """Show the label "phone" beside each name for which `on_phone` is true."""
        for mark, shown in zip(self._marks, on_phone, strict=False):
            mark.setVisible(shown)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """Up and Down move the focus from a name's field to the nearest widget that way."""
        field = self.focusWidget()
        if not (field and event.key() in (Qt.Key.Key_Up, Qt.Key.Key_Down) and follow_arrow(field, event)):
            super().keyPressEvent(event)

    def _keep_draft(self) -> None:
        self._draft[:] = self.names()

    def _grow(self) -> None:
        self.set_names([*self.names(), ""])
        self.fields[self._count - 1].setFocus()

    def _next(self, number: int) -> None:
        if number + 1 < self._count:
            self.fields[number + 1].setFocus()
        else:
            # Past the button that removes this player.
            self.focusNextChild()
            self.focusNextChild()

    def _remove(self, number: int) -> None:
        self.set_names([name for index, name in enumerate(self.names()) if index != number])
        self.fields[min(number, self._count - 1)].setFocus()
