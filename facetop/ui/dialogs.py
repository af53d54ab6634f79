"""File dialogs that return at once."""

from collections.abc import Callable
from pathlib import Path

from PySide6.QtCore import QStandardPaths, Qt
from PySide6.QtWidgets import QFileDialog, QWidget

from facetop.names import file_name

Then = Callable[[Path], object]


def _open(dialog: QFileDialog, then: Then, name: str = "") -> None:
    dialog.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    dialog.setDirectory(QStandardPaths.writableLocation(QStandardPaths.StandardLocation.DocumentsLocation))
    dialog.selectFile(name)
    dialog.fileSelected.connect(lambda chosen: then(Path(chosen)))
    dialog.open()


def ask_folder(parent: QWidget, then: Then) -> None:
    """Open a dialog to choose a folder, and return at once. `then` gets the choice."""
    _open(QFileDialog(parent, fileMode=QFileDialog.FileMode.Directory), then)


def ask_file(parent: QWidget, kinds: str, then: Then, title: str = "") -> None:
    """Open a dialog to choose an existing file, and return at once.

    Args:
        parent: The dialog's owner.
        kinds: Qt's name filter: "*.npz", or several with ";;" between.
        then: Gets the chosen path.
        title: The dialog's title.
    """
    dialog = QFileDialog(parent, title, "", kinds)
    dialog.setFileMode(QFileDialog.FileMode.ExistingFile)
    _open(dialog, then)


def ask_where(parent: QWidget, name: str, suffix: str, then: Then, title: str = "", kinds: str = "") -> None:
    """Open a "save as" dialog, and return at once.

    Args:
        parent: The dialog's owner.
        name: The suggested name, which is made safe for a file.
        suffix: With its dot.
        then: Gets the chosen path.
        title: The dialog's title.
        kinds: Qt's name filter.
    """
    dialog = QFileDialog(parent, title, "", kinds)
    dialog.setAcceptMode(QFileDialog.AcceptMode.AcceptSave)
    dialog.setDefaultSuffix(suffix)
    _open(dialog, then, file_name(name, "facetop") + suffix)
