"""A widget that paints a moving picture, and rests when nothing moves."""

from collections.abc import Callable

from PySide6.QtCore import QPointF, QSizeF, Qt, QTimer
from PySide6.QtGui import QHideEvent, QImage, QPaintDevice, QPainter, QPaintEvent, QResizeEvent, QTransform
from PySide6.QtWidgets import QSizePolicy, QWidget

from facetop.ui.show.animation_painter import AnimationPainter, Mark
from facetop.ui.show.show import Show
from facetop.ui.show.sprites import Sprites

# Thirty frames a second, as many as a webcam gives.
FRAME_MS = 33


class Canvas(QWidget):
    """A widget that plays an animation, by calling `draw` for each frame while something moves.

    Args:
        show: Gives the clock, and the choice of reduced motion.
        draw: Paints with an `AnimationPainter`, whose time runs from the last `restart`.
        units: The picture's size in its own units. It is scaled to fit, and centred.
            With None, a unit is one of the widget's pixels.
        thrifty: Repaint only what has changed, which is far less on a large screen. `draw` is then called
            twice for a frame, and must `touch` whatever it draws straight with the painter.
    """

    def __init__(
        self,
        show: Show,
        draw: Callable[[AnimationPainter], object],
        units: QSizeF | None = None,
        thrifty: bool = False,
    ) -> None:
        super().__init__()
        self._show, self.draw, self.units = show, draw, units
        self.sprites = Sprites()
        self._began_s = show.clock()
        self._wanted, self._thrifty = False, thrifty
        # The frame that was last asked for: its marks, and until it is painted, its time.
        self._marks: set[Mark] = set()
        self._asked_s: float | None = None
        # What was painted otherwise than that frame has it.
        self._strays: set[Mark] = set()
        self._scrap = QImage(1, 1, QImage.Format.Format_RGB32)
        self._timer = QTimer(self, interval=FRAME_MS, timerType=Qt.TimerType.PreciseTimer)
        self._timer.timeout.connect(self._next_frame)
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Expanding)
        show.changed.connect(self.refresh)

    @property
    def time_s(self) -> float:
        """The seconds since the last `restart`."""
        return self._show.clock() - self._began_s

    def restart(self, at_s: float = 0.0) -> None:
        """Restart the animation's clock, at `at_s` seconds."""
        self._began_s = self._show.clock() - at_s
        self._timer.stop()  # a new shot does not wait for the old one's next frame
        self.refresh()

    def refresh(self) -> None:
        """Schedule a repaint, timed to the frames of any running animation."""
        self._wanted = True
        if not self._timer.isActive():
            self._timer.start(0 if self._thrifty else FRAME_MS)
            if not self._thrifty:
                self.update()

    def to_units(self, point: QPointF) -> QPointF:
        """A point of the widget, such as a click, in the picture's units."""
        return self.placement().inverted()[0].map(point)

    def placement(self) -> QTransform:
        """The transform from the picture's units to the widget's pixels."""
        if self.units is None:
            return QTransform()
        scale = max(0.01, min(self.width() / self.units.width(), self.height() / self.units.height()))
        left, top = self.width() - scale * self.units.width(), self.height() - scale * self.units.height()
        return QTransform.fromTranslate(left // 2, top // 2).scale(scale, scale)

    def _next_frame(self) -> None:
        if not self._wanted or not self.isVisible() or not self.updatesEnabled():
            self._timer.stop()
        elif not self._thrifty:
            self.update()
        else:
            if self._timer.interval() != FRAME_MS:
                self._timer.start(FRAME_MS)
            self._asked_s = self.time_s
            marks = self._paint(self._scrap, self._asked_s)
            for rect, _ in (marks ^ self._marks) | self._strays:
                self.update(*rect)
            if marks == self._marks and not self._strays:
                self._asked_s = None
            self._marks, self._strays = marks, set()

    def resizeEvent(self, event: QResizeEvent) -> None:
        """Drop the cached sprites, which were drawn for the old size."""
        self.sprites.clear()

    def hideEvent(self, event: QHideEvent) -> None:
        """Stop the animation's frame timer while the widget is hidden."""
        self._timer.stop()

    def paintEvent(self, event: QPaintEvent) -> None:
        """Paint the animation's present frame, and start the timer for the next."""
        wanted, asked_s, self._asked_s = self._wanted, self._asked_s, None
        if not self._thrifty:
            self._paint(self, self.time_s)
        else:
            whole = event.rect() == self.rect()
            self._strays |= self._marks ^ self._paint(
                self, self.time_s if whole or asked_s is None else asked_s
            )
            self._wanted |= wanted or bool(self._strays)
        if not self._timer.isActive():
            self._timer.start(FRAME_MS)

    def _paint(self, device: QPaintDevice, time_s: float) -> set[Mark]:
        with QPainter(device) as painter:
            painter.setTransform(self.placement())
            animation = AnimationPainter(
                painter, self.sprites, time_s, self._show.reduced_motion, None if device is self else self
            )
            self.draw(animation)
        self._wanted = animation.moving
        return animation.marks
