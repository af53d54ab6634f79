"""Mirror: the camera, and the nearest cards."""

from facetop.i18n import tr, trn
from facetop.judge import Scene
from facetop.practice import Mirror
from facetop.practice.mirror import NEAREST
from facetop.ui import theme
from facetop.ui.cards import CardPicture
from facetop.ui.context import AppContext
from facetop.ui.practice.camera_page import CameraPage
from facetop.ui.practice.summary_page import Summary
from facetop.ui.widgets import Line, column, label, panel, row, tool


class MirrorPage(CameraPage):
    def __init__(self, context: AppContext) -> None:
        super().__init__(context)
        self.cards = [CardPicture() for _ in range(NEAREST)]
        self.names = [Line("", "muted" if place else "heading", centre=True) for place in range(NEAREST)]
        self._found = label("", "heading", wrap=False)
        first, *others = (
            column((card, 1), name, spacing=2) for card, name in zip(self.cards, self.names, strict=True)
        )
        nearest = column((first, 3), (row(*((other, 1) for other in others)), 2))
        coach = panel(row(self.dial, (self.say, 1)), margin=6)
        coach.setSizePolicy(coach.sizePolicy().horizontalPolicy(), self.dial.sizePolicy().verticalPolicy())
        finish = tool(tr("Finish"), self._finish, "finish", role="")
        left = column((self.view, 1), coach)
        self.fill(
            column((row((left, 3), (nearest, 2)), 1), row(self.relearn, None, self._found, finish), spacing=6)
        )

    def enter(self) -> None:
        self.restart()
        super().enter()

    def restart(self) -> None:
        self.take_seat()
        self.mirror = Mirror(self.context.deck, self.seat)

    def see(self, scene: Scene) -> None:
        before = len(self.mirror.found)
        self.mirror.see(scene)
        if len(self.mirror.found) > before:
            self.context.sounds.play("right")

    def refresh(self) -> None:
        mirror, nearest = self.mirror, self.mirror.nearest
        self.feed.suggest(None if self.seat.learning is None else "rest")
        for place, (picture, name) in enumerate(zip(self.cards, self.names, strict=True)):
            card, score = nearest[place] if place < len(nearest) else (None, 0)
            if card is not picture.card:
                picture.set_card(card)
            name.setText(f"{score} · {card.name}" if card else "")
        self.dial.set_values(nearest[0][1] if nearest else None, self.seat.learning or mirror.hold.progress)
        if (preparing := self.preparing()) is not None:
            self.say.set_text(preparing)
        elif mirror.hold.done and mirror.hold.card:
            self.say.set_text(mirror.deck[mirror.hold.card].name, theme.GOOD)
        else:
            self.say.set_text(tr("Pull any face, and hold it"))
        self._found.setText(tr("{found} of {n} found", found=len(mirror.found), n=len(mirror.deck)))

    def _finish(self) -> None:
        found = self.mirror.found
        headline = trn("{n} card", "{n} cards", len(found))
        self.finished.emit(Summary(tr("Mirror"), headline, self._found.text(), found, again="mirror"))
