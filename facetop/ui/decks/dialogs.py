"""File dialogs that return at once."""

from collections.abc import Callable
from pathlib import Path

from PySide6.QtCore import QStandardPaths, Qt
from PySide6.QtWidgets import QFileDialog, QWidget

Then = Callable[[Path], object]


def _open(dialog: QFileDialog, then: Then, name: str = "") -> None:
    dialog.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    dialog.setDirectory(QStandardPaths.writableLocation(QStandardPaths.StandardLocation.DocumentsLocation))
    dialog.selectFile(name)
    dialog.fileSelected.connect(lambda chosen: then(Path(chosen)))
    dialog.open()


def ask_folder(parent: QWidget, then: Then) -> None:
    _open(QFileDialog(parent, fileMode=QFileDialog.FileMode.Directory), then)


def ask_file(parent: QWidget, pattern: str, then: Then) -> None:
    dialog = QFileDialog(parent, fileMode=QFileDialog.FileMode.ExistingFile)
    dialog.setNameFilter(pattern)
    _open(dialog, then)


def ask_where(parent: QWidget, name: str, suffix: str, then: Then) -> None:
    dialog = QFileDialog(parent, acceptMode=QFileDialog.AcceptMode.AcceptSave, defaultSuffix=suffix)
    _open(dialog, then, f"{name}{suffix}")
