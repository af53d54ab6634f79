"""A turn in three pictures, for those who have never played."""

from PySide6.QtWidgets import QGridLayout, QSizePolicy, QWidget

from facetop.deck import standard_deck
from facetop.i18n import tr
from facetop.ui.cards import CardPicture
from facetop.ui.sizing import scaled
from facetop.ui.widgets import label


class Primer(QWidget):
    def __init__(self, showdown: bool = False) -> None:
        super().__init__()
        card, grid = standard_deck()["tongue"], QGridLayout(self)
        steps = (
            (
                (CardPicture(), tr("All get into the picture, and relax")),
                (CardPicture(card), tr("All pull the card’s face")),
                (CardPicture(standard_deck()["jackpot"]), tr("The closest wins a point")),
            )
            if showdown
            else (
                (CardPicture(), tr("Peek at a secret card")),
                (CardPicture(card), tr("Pull its face, and hold it")),
                (CardPicture(card, "purple"), tr("The others race to find it")),
            )
        )
        grid.setContentsMargins(0, 0, 0, 0)
        grid.setRowStretch(0, 100)
        grid.setRowStretch(2, 1)
        for step, (picture, text) in enumerate(steps):
            picture.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
            scaled(picture.setMaximumHeight, 200)
            grid.addWidget(picture, 0, step)
            grid.addWidget(label(f"{step + 1}. {text}", centre=True), 1, step)
            grid.setColumnStretch(step, 1)
