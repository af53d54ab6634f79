"""Two characters side by side: the model, who shows the face, and the avatar, who copies the player's."""

from typing import NamedTuple

from PySide6.QtCore import QRectF
from PySide6.QtGui import QImage

from facetop.deck import Card
from facetop.deck.art.actor import AVATAR
from facetop.deck.art.cast import Look
from facetop.deck.pose import Pose
from facetop.i18n import tr
from facetop.practice.avatar import AT_REST
from facetop.ui import theme
from facetop.ui.cards import ASPECT
from facetop.ui.practice.characters import COACH, Portrait, draw_stars
from facetop.ui.show import AnimationPainter, Canvas, Show
from facetop.ui.show.animation_painter import Spot

_GAP_PX, _TAG_PX = 14, 22


class Casting(NamedTuple):
    """The state of the two-face `Duet` widget: the character to imitate, the player's avatar, their poses."""

    name: str = ""
    # None is a card's back.
    model: Look | None = COACH
    pose: Pose = AT_REST
    # Gives the background; and if it is made from a photo, that takes the model's place.
    card: Card | None = None
    # The model's next face, shown small.
    coming: Pose | None = None
    avatar: Look = AVATAR
    avatar_pose: Pose = AT_REST
    # After a card: the player's own face in the avatar's place, and the stars that it won.
    photo: QImage | None = None
    stars: int | None = None


class Duet(Canvas):
    """A widget with two cartoon faces: the character to imitate, and an avatar that mirrors the player."""

    def __init__(self, show: Show) -> None:
        super().__init__(show, self._draw)
        self.casting = Casting()
        self._model, self._coming, self._avatar = Portrait(), Portrait(), Portrait()
        self.setMinimumSize(240, 150)

    def cast(self, casting: Casting) -> None:
        """Set the two characters and their poses, and repaint."""
        before, self.casting = self.casting, casting
        if (casting.stars is None) != (before.stars is None):
            self.sprites.clear()
            self.restart()
        elif casting._replace(photo=None) != before._replace(photo=None):
            self.refresh()
        if casting.name != before.name:
            self.setAccessibleName(casting.name)

    def places(self) -> tuple[QRectF, QRectF]:
        """The rectangles of the character to imitate and of the player's avatar."""
        gap, tag = theme.px(_GAP_PX), theme.px(_TAG_PX)
        height = int(min(self.height() - tag, (self.width() - gap) / 2 / ASPECT))
        width, top = int(height * ASPECT), (self.height() - tag - height) // 2
        left = QRectF((self.width() - gap) // 2 - width, top, width, height)
        return left, left.translated(width + gap, 0)

    def _draw(self, animation: AnimationPainter) -> None:
        casting, (left, right) = self.casting, self.places()
        card = casting.card
        if casting.model is None:
            animation.card(None, Spot(*left.center().toTuple()), left.height() - 8)
        elif card and card.photo:
            animation.card(card, Spot(*left.center().toTuple()), left.height() - 8)
            if card.recipe.moved():
                inset = QRectF(left.topLeft(), left.size() * 0.36)
                self._model.paint(animation.painter, inset, casting.model, casting.pose)
        else:
            self._model.paint(
                animation.painter, left, casting.model, casting.pose, card.colour if card else "blue"
            )
        if casting.model and casting.coming:
            inset = QRectF(left.topLeft(), left.size() * 0.4)
            self._coming.paint(animation.painter, inset, casting.model, casting.coming, "yellow")
            animation.tag(
                tr("Coming up"), Spot(inset.center().x(), inset.bottom()), theme.px(15), inset.width()
            )
        if (photo := casting.photo) is not None:
            frame = theme.GREEN if casting.stars else theme.WHITE
            spot = Spot(right.center().x(), right.center().y(), 0.7 + 0.3 * animation.ease(0))
            animation.photo(photo.cacheKey(), lambda: photo, spot, right.height() - 12, frame)
        else:
            self._avatar.paint(animation.painter, right, casting.avatar, casting.avatar_pose)
        size = theme.px(_TAG_PX)
        animation.tag(casting.name, Spot(left.center().x(), left.bottom()), size, left.width(), theme.YELLOW)
        if casting.stars:
            star = right.width() / 3.6
            draw_stars(
                animation, right.center().x(), right.bottom() + size - star / 2, star, casting.stars, 0.2
            )
        else:
            animation.tag(
                tr("You"), Spot(right.center().x(), right.bottom()), size, right.width(), theme.PURPLE
            )
