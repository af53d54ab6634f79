"""Mirror: the camera, and the nearest cards."""

from facetop.i18n import tr
from facetop.practice.mirror import NEAREST, Mirror
from facetop.ui.cards import CardPicture
from facetop.ui.context import AppContext
from facetop.ui.practice.camera_page import CameraPage
from facetop.ui.widgets import ElidedLabel, column, label, row, tool_button


class MirrorPage(CameraPage[Mirror]):
    """The page of Mirror: the camera, beside the cards that the player's face is most like."""

    def __init__(self, context: AppContext) -> None:
        super().__init__(context)
        self.duet.setParent(self)
        self.duet.hide()
        self.cards = [CardPicture() for _ in range(NEAREST)]
        self.names = [
            ElidedLabel("", "muted" if place else "heading", centre=True) for place in range(NEAREST)
        ]
        self._found = label("", "heading", wrap=False)
        first, *others = (
            column((card, 1), name, spacing=2) for card, name in zip(self.cards, self.names, strict=True)
        )
        nearest = column((first, 3), (row(*((other, 1) for other in others)), 2))
        finish = tool_button(tr("Finish"), self.guide.finish, "finish", role="")
        left = column((self.view, 1), self.coach_panel())
        self.fill(column((row((left, 3), (nearest, 2)), 1), row(None, self._found, finish), spacing=6))

    def refresh(self) -> None:
        """Show the nearest cards, and how many have been found."""
        mirror, nearest = self.activity, self.activity.nearest
        if mirror.player_session.timer.is_up:
            self.guide.finish()
            return
        for place, (picture, name) in enumerate(zip(self.cards, self.names, strict=True)):
            card, score = nearest[place] if place < len(nearest) else (None, 0)
            if card is not picture.card:
                picture.set_card(card)
            name.setText(f"{score} · {card.name}" if card else "")
        self.dial.set_values(
            nearest[0][1] if nearest else None, mirror.player_session.learning or mirror.hold.progress
        )
        self._found.setText(tr("{found} of {n} found", found=len(mirror.found), n=len(mirror.deck)))
