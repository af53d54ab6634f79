"""Motion over a page of ordinary widgets."""

from collections.abc import Callable

from PySide6.QtCore import QEvent, QObject, QPoint, QRect, QRectF, Qt
from PySide6.QtWidgets import QWidget

from facetop.deck import Card
from facetop.ui import theme
from facetop.ui.show.animation_painter import CONFETTI_S, EVEN, FLIP_S, GLIDE, AnimationPainter, Spot, between
from facetop.ui.show.canvas import Canvas
from facetop.ui.show.show import Show

SHOUT_S, FLIGHT_S = 1.4, 0.9
# A widget, or a rectangle in the pixels of the page.
Place = QWidget | QRectF


class Effects(Canvas):
    """A transparent overlay on `page` for one-off animations. It takes no clicks, and hides when idle.

    Each method starts one effect and returns at once. With reduced motion only `shout` shows anything.
    """

    def __init__(self, show: Show, page: QWidget) -> None:
        super().__init__(show, self._draw)
        self._page = page
        # When each ends, and how it is drawn.
        self._playing: list[tuple[float, Callable[[AnimationPainter], object]]] = []
        self.setParent(page)
        self.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
        self.hide()
        page.installEventFilter(self)

    @property
    def playing(self) -> int:
        """How many effects have not ended yet."""
        return sum(self.time_s < end_s for end_s, _ in self._playing)

    def flip(self, card: Card, place: Place, frame: str = "white") -> None:
        """Animate a card turning face up, over the place where the page already shows it."""
        rect, start_s = self._rect(place), self.time_s

        def draw(animation: AnimationPainter) -> None:
            animation.painter.fillRect(rect.adjusted(-2, -2, 2, 2), self._page.palette().window())
            turned = animation.ease(start_s, FLIP_S, GLIDE)
            animation.card(card, Spot(rect.center().x(), rect.center().y()), rect.height(), frame, turned)

        self._start(FLIP_S, draw)

    def fly(self, what: str | Card, start: Place, end: Place) -> None:
        """Animate a text, such as "+3", or a card flying from `start` to `end`."""
        source, target, start_s = self._rect(start), self._rect(end).center(), self.time_s

        def draw(animation: AnimationPainter) -> None:
            if isinstance(what, str):
                animation.fly(what, source.center(), target, start_s, FLIGHT_S)
            else:
                gone = animation.ease(start_s, FLIGHT_S, GLIDE)
                at = source.center() + (target - source.center()) * gone
                animation.card(what, Spot(at.x(), at.y(), between(1, 0.1, gone), 25 * gone), source.height())

        self._start(FLIGHT_S, draw)

    def celebrate(self) -> None:
        """Throw a burst of confetti."""
        start_s = self.time_s
        self._start(CONFETTI_S, lambda animation: animation.confetti(QRectF(self.rect()), start_s))

    def shout(self, text: str, colour: str = theme.YELLOW, place: Place | None = None) -> None:
        """Show large text that pops up over `place`, or the whole page, and fades."""
        rect, start_s = self._rect(place or self._page), self.time_s

        def draw(animation: AnimationPainter) -> None:
            opacity = (
                1 if animation.reduced_motion else 1 - animation.ease(start_s + SHOUT_S - 0.25, 0.25, EVEN)
            )
            spot = Spot(rect.center().x(), rect.center().y(), animation.ease(start_s), -5, opacity)
            animation.words(text, spot, min(rect.height() / 3, theme.px(150)), 0.9 * rect.width(), colour)

        self._start(SHOUT_S, draw, even_if_reduced=True)

    def clear(self) -> None:
        """Stop every effect."""
        self._playing = []
        self.hide()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        """Resize this overlay whenever the page that it covers is resized."""
        if event.type() == QEvent.Type.Resize:
            self.resize(self._page.size())
        return False

    def _rect(self, place: Place) -> QRectF:
        if isinstance(place, QRectF):
            return place
        corner = self._page.mapFromGlobal(place.mapToGlobal(QPoint()))
        return QRectF(QRect(corner, place.size()))

    def _start(
        self, length_s: float, draw: Callable[[AnimationPainter], object], even_if_reduced: bool = False
    ) -> None:
        if even_if_reduced or not self._show.reduced_motion:
            self._playing.append((self.time_s + length_s, draw))
            self.resize(self._page.size())
            self.raise_()
            self.show()
            self.refresh()

    def _next_frame(self) -> None:
        if self.playing:
            self.update()
        else:
            self.clear()

    def _draw(self, animation: AnimationPainter) -> None:
        self._playing = [(end_s, draw) for end_s, draw in self._playing if not animation.after(end_s)]
        for _, draw in self._playing:
            draw(animation)
