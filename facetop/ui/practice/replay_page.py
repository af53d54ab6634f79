"""The end of a drill: its figures, and the player's own moves again, slowly."""

from bisect import bisect_right
from itertools import accumulate, pairwise

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPen
from PySide6.QtWidgets import QGridLayout

from facetop.i18n import tr
from facetop.practice.drills import Drill, ReplayFrame
from facetop.ui import theme
from facetop.ui.camera import mirrored_image
from facetop.ui.context import AppContext
from facetop.ui.photos import draw_photo
from facetop.ui.practice import words
from facetop.ui.practice.page import Page, clear
from facetop.ui.show import AnimationPainter, Canvas, Show
from facetop.ui.show.animation_painter import Spot
from facetop.ui.widgets import button, column, label, panel, row, set_role

SLOWER = 3
# The cut from one exercise to the next takes no longer than this, in the film's own time.
_CUT_S = 0.2


class Replay(Canvas):
    """A widget that loops a drill's pictures in slow motion, above a curve of its gauge."""

    def __init__(self, show: Show) -> None:
        super().__init__(show, self._draw)
        self.play(None)

    def play(self, drill: Drill | None) -> None:
        """Replay this drill from its start, or nothing for None."""
        self._drill, self._film = drill, drill.film if drill else []
        gaps = (min(after.time_s - before.time_s, _CUT_S) for before, after in pairwise(self._film))
        self._times = list(accumulate(gaps, initial=0.0))
        self.restart()

    @property
    def still(self) -> ReplayFrame | None:
        """The recorded frame that the replay is showing now; None if there are none."""
        at_s = self.time_s / SLOWER % (self._times[-1] + _CUT_S)
        return self._film[bisect_right(self._times, at_s) - 1] if self._film else None

    def _draw(self, animation: AnimationPainter) -> None:
        if (still := self.still) is None or self._drill is None:
            return
        animation.moving, painter, curve_px = True, animation.painter, theme.px(90)
        picture = QRectF(0, 0, self.width(), self.height() - curve_px - theme.px(26))
        draw_photo(painter, picture, mirrored_image(still.picture_bgr))
        asked = self._drill.exercises[still.exercise].words
        animation.tag(
            asked, Spot(picture.center().x(), picture.bottom()), theme.px(18), self.width(), theme.YELLOW
        )
        plot = QRectF(8, self.height() - curve_px, self.width() - 16, curve_px - 8)
        painter.setPen(QPen(QColor(theme.LINE), 2))
        painter.setBrush(QColor(theme.WHITE))
        painter.drawRoundedRect(plot.adjusted(-6, -6, 6, 6), 8, 8)
        points = [
            QPointF(
                plot.left() + plot.width() * at_s / (self._times[-1] or 1),
                plot.bottom() - plot.height() * one.level,
            )
            for at_s, one in zip(self._times, self._film, strict=True)
        ]
        painter.setPen(QPen(QColor(theme.PURPLE), theme.px(3), j=Qt.PenJoinStyle.RoundJoin))
        painter.drawPolyline(points)
        painter.setBrush(QColor(theme.YELLOW))
        here = next(point for point, one in zip(points, self._film, strict=True) if one is still)
        painter.drawEllipse(here, theme.px(7), theme.px(7))


class ReplayPage(Page):
    """The results page of a drill: its measurements, beside a slow-motion replay."""

    def __init__(self, context: AppContext) -> None:
        super().__init__(context)
        self.replay = Replay(context.show)
        self._title, self.headline = label("", "title"), label("", "huge")
        self.detail, self._rows = label("", "heading"), QGridLayout()
        self._rows.setColumnStretch(0, 1)
        self._again = button(tr("Play again"), lambda: self.guide.again(), "primary", "again")
        done = button(tr("Done"), lambda: self.guide.go("studio"), "", "done")
        note = label(tr("Replayed three times slower. The pictures are not kept."), "muted")
        figures = column(
            self._title,
            self.headline,
            self.detail,
            panel(self._rows),
            None,
            note,
            row(None, done, self._again),
        )
        self.fill(row((self.replay, 1), (figures, 1), spacing=20))

    def enter(self) -> None:
        """Show and say the result of the drill that has just ended."""
        drill = self.guide.game
        assert isinstance(drill, Drill)
        figure, before = drill.figure, drill.best_before
        self._title.setText(tr(drill.title))
        self.headline.setText(tr("Nothing measured") if figure is None else drill.in_words(figure))
        set_role(self.headline, "huge" if figure is None or drill.stars(figure) else "urgent")
        if figure is not None and not drill.stars(figure):
            self.detail.setText(tr("Missed! Have another go."))
        elif figure is None or before is None:
            self.detail.clear()
        elif drill.best([before, figure]) != before:
            self.detail.setText(tr("Your best yet!"))
        else:
            self.detail.setText(tr("Your best: {figure}", figure=drill.in_words(before)))
        clear(self._rows)
        for line, (exercise, result) in enumerate(drill.results()):
            self._rows.addWidget(label(exercise), line, 0)
            stars = drill.stars(result)
            text = f"{words.stars(stars)}  {drill.in_words(result)}"
            self._rows.addWidget(label(text, ("bad", "", "good", "good")[stars], wrap=False), line, 1)
        self.replay.play(drill)
        self.hold_result(self._again)
        self.say(f"{self.headline.text()}. {self.detail.text()}".strip())

    def leave(self) -> None:
        """Let go of the drill's pictures, and stop the voice."""
        self.replay.play(None)
        super().leave()
