"""A turn of Top Face in three pictures, for those who have never played."""

from PySide6.QtWidgets import QGridLayout, QSizePolicy, QWidget

from facetop.deck import standard_deck
from facetop.i18n import tr
from facetop.ui.cards import CardPicture
from facetop.ui.widgets import label


class Primer(QWidget):
    def __init__(self) -> None:
        super().__init__()
        card, grid = standard_deck()["tongue"], QGridLayout(self)
        grid.setContentsMargins(0, 0, 0, 0)
        grid.setRowStretch(0, 1)
        for step, (picture, text) in enumerate(
            (
                (CardPicture(), tr("Peek at a secret card")),
                (CardPicture(card), tr("Pull its face, and hold it")),
                (CardPicture(card, "purple"), tr("The others race to find it")),
            )
        ):
            picture.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
            grid.addWidget(picture, 0, step)
            grid.addWidget(label(f"{step + 1}. {text}", centre=True), 1, step)
            grid.setColumnStretch(step, 1)
