"""The mirrored camera picture, or why there is none and what to do about it."""

from collections.abc import Callable, Mapping
from functools import partial

import cv2
import numpy as np
from PySide6.QtCore import QPoint, QPointF, QRect, QRectF, QSize, Qt
from PySide6.QtGui import (
    QColor,
    QContextMenuEvent,
    QImage,
    QPainter,
    QPainterPath,
    QPaintEvent,
    QPen,
    QResizeEvent,
)
from PySide6.QtWidgets import QMenu, QPushButton, QSizePolicy, QWidget

from facetop.i18n import tr
from facetop.judge import Scene
from facetop.judge.hints import TROUBLES
from facetop.party.light import brightened
from facetop.ui import theme
from facetop.ui.camera.feed import DEMO, CameraFeed
from facetop.ui.cards import fit_rect
from facetop.ui.dialogs import ask_file
from facetop.ui.photos import image_of
from facetop.ui.sizing import scaled
from facetop.ui.widgets import button, column, label, panel, row, set_role
from facetop.vision import Face
from facetop.vision.cameras import CameraDevice, CameraKind
from facetop.vision.crop import portrait

_SHORT_TEXT = 80  # letters: in large type, a longer message would push its offers out of a small view
_ROOMY_PX = 400
_OFFER_PX, _OFFER_EDGES_PX = 420, 100  # an offer at its widest, and what its margins take of that
_WRAPPED = Qt.AlignmentFlag.AlignCenter.value | Qt.TextFlag.TextWordWrap.value


def face_image(frame_bgr: np.ndarray, face: Face) -> QImage:
    """One face, mirrored and cut to the shape of a card."""
    return mirrored_image(portrait(frame_bgr, face))


def mirrored_image(picture_bgr: np.ndarray) -> QImage:
    """A BGR picture as a QImage, mirrored and brightened as the camera's view shows it."""
    return image_of(cv2.flip(brightened(picture_bgr), 1))


def choose_video(parent: QWidget, feed: CameraFeed) -> None:
    """Ask the user for a video file, and make it the feed's source."""
    ask_file(parent, "*", lambda path: feed.set_source(str(path)), tr("Choose a video"))


def _title(device: CameraDevice) -> str:
    name = device.name
    if device.kind == CameraKind.INFRARED:
        return tr("{name} (infrared)", name=name)
    return tr("{name} (virtual)", name=name) if device.kind == CameraKind.VIRTUAL else name


class CameraView(QWidget):
    """A widget that shows the feed's mirrored picture, or why there is none and what else to try.

    Args:
        feed: The camera.
        fill: Whether the picture is cropped to fill the widget, rather than fitted inside it.

    Attributes:
        overlay: Called as `overlay(painter, view)` to draw on top. `point` and `box` map the frame to the
            widget.
    """

    def __init__(self, feed: CameraFeed, fill: bool = False) -> None:
        super().__init__()
        self.feed = feed
        self.overlay: Callable[[QPainter, CameraView], object] | None = None
        self.scene: Scene | None = None
        self._fill = fill
        self._captions: Mapping[int, tuple[str, str]] = {}
        self._why = label(centre=True)
        self._other = button("", self._next_camera, name="other_camera")
        # A screen may add a way out of its own.
        self.offers = offers = column(
            self._why,
            self._other,
            button(tr("Watch the demo"), lambda: feed.set_source(DEMO), name="demo"),
            button(tr("Use a video file…"), lambda: choose_video(self, feed), name="video"),
            spacing=6,
        )
        self._offers = panel(offers)
        scaled(self._offers.setMaximumWidth, 520)
        self._change = button(tr("Camera…"), self._open_menu, role="quiet", name="source")
        self._try = button("", self._next_camera, name="try_camera")
        self._nobody = label(centre=True)
        self._doubt = panel(column(self._nobody, self._try, spacing=6), "notice")
        scaled(self._doubt.setMaximumWidth, _OFFER_PX)
        layout = column(
            None, row(None, (self._offers, 30), None), row(None, (self._doubt, 30), None), None, spacing=0
        )
        self._change.setParent(self)
        scaled(layout.setContentsMargins, 10, 10, 10, 10)
        layout.setSizeConstraint(layout.SizeConstraint.SetNoConstraint)
        self.setLayout(layout)
        for offer in self.findChildren(QPushButton):
            offer.setFocusPolicy(Qt.FocusPolicy.TabFocus)  # a click leaves the keyboard with the game
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Expanding)
        self.setMinimumSize(160, 120)
        self.setAccessibleName(tr("Camera"))
        feed.seen.connect(self._show)
        feed.changed.connect(self._refresh)
        feed.restarted.connect(self._refresh)
        self._refresh()

    def sizeHint(self) -> QSize:
        """The preferred size: 480 by 360 at the theme's scale."""
        return QSize(theme.px(480), theme.px(360))

    def hasHeightForWidth(self) -> bool:
        """False, so that a wrapped message never decides the widget's height."""
        return False

    def set_captions(self, captions: Mapping[int, tuple[str, str]]) -> None:
        """Outline and label faces, given a (text, colour) for each face id."""
        self._captions = captions
        self.update()

    def picture_rect(self) -> QRectF:
        """The whole frame's rectangle in the widget. With `fill`, it may reach past the edges."""
        area = QRectF(self.rect())
        if self.scene is None:
            return area
        height, width = self.scene.frame_bgr.shape[:2]
        if not self._fill:
            return fit_rect(area, width / height)
        scale = max(area.width() / width, area.height() / height)
        rect = QRectF(0, 0, width * scale, height * scale)
        rect.moveCenter(area.center())
        return rect

    def point(self, x: float, y: float) -> QPointF:
        """Map a pixel of the camera's frame to the widget, mirrored."""
        rect = self.picture_rect()
        scale = rect.width() / self.scene.frame_bgr.shape[1] if self.scene else 1
        return QPointF(rect.right() - float(x) * scale, rect.top() + float(y) * scale)

    def box(self, face: Face) -> QRectF:
        """A face's bounding box in the widget, mirrored."""
        x, y, width, height = face.box_xywh
        return QRectF(self.point(x + width, y), self.point(x, y + height))

    def _shown_rect(self) -> QRectF:
        return self.picture_rect().intersected(QRectF(self.rect())).adjusted(1, 1, -1, -1)

    def _place_button(self) -> None:
        """In the picture's corner, which is not the widget's when the picture has another shape."""
        corner, size, gap = self._shown_rect().topRight().toPoint(), self._change.sizeHint(), theme.px(8)
        self._change.setGeometry(QRect(corner + QPoint(-size.width() - gap, gap), size))

    def _size_text(self) -> None:
        roomy = len(self.feed.problem) <= _SHORT_TEXT and self.width() >= theme.px(_ROOMY_PX)
        set_role(self._why, "heading" if roomy else "")

    def resizeEvent(self, event: QResizeEvent) -> None:
        """Fit the messages and the buttons to the new size."""
        if self.feed.problem:
            self._size_text()
        self._name_offers()
        self._place_button()

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        """Open the menu of cameras and other sources."""
        self._open_menu()

    def _open_menu(self) -> None:
        self.feed.find_cameras(self._show_menu, self)

    def _show_menu(self) -> None:
        feed, menu = self.feed, QMenu(self)
        menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        for device in feed.cameras:
            action = menu.addAction(
                _title(device).replace("&", "&&"), partial(feed.set_source, device.source)
            )
            action.setCheckable(True)
            action.setChecked(device == feed.present)
        menu.addAction(tr("Use a video file…"), lambda: choose_video(self, feed))
        menu.addAction(tr("Watch the demo"), lambda: feed.set_source(DEMO))
        menu.popup(self._change.mapToGlobal(QPoint(0, self._change.height())))

    def _others(self) -> list[CameraDevice]:
        """Many laptops have an infrared camera: it is not worth offering whenever the sofa is empty."""
        return [
            one for one in self.feed.others if not (self.feed.faceless and one.kind == CameraKind.INFRARED)
        ]

    def _next_camera(self) -> None:
        if others := self._others():
            self.feed.set_source(others[0].source)

    def _name_offers(self) -> None:
        if others := self._others():
            text = tr("Use {camera}", camera=_title(others[0]))
            room = min(self.width(), theme.px(_OFFER_PX)) - theme.px(_OFFER_EDGES_PX)
            for offer in (self._other, self._try):
                offer.ensurePolished()
                offer.setText(offer.fontMetrics().elidedText(text, Qt.TextElideMode.ElideMiddle, room))

    def _refresh(self) -> None:
        self.scene = self.feed.scene
        self._why.setText(self.feed.problem)
        self._size_text()
        self._offers.setVisible(bool(self.feed.problem))
        self._change.setVisible(not self.feed.problem)
        others, present = self._others(), self.feed.present
        self._other.setVisible(bool(others))
        self._doubt.setVisible(bool(self.feed.faceless and others))
        self._name_offers()
        name = _title(present) if present else tr("Camera")
        self._nobody.setText(tr("{camera} sees nobody. Is it the right camera?", camera=name))
        self._place_button()
        self.update()

    def _show(self, scene: Scene) -> None:
        before, self.scene = self.scene, scene
        if before is None or before.frame_bgr.shape != scene.frame_bgr.shape:
            self._place_button()
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        """Paint the picture in a rounded frame, with its captions and the overlay."""
        shown = self._shown_rect()
        radius = theme.px(14)
        with QPainter(self) as painter:
            if self.scene is None:
                painter.fillRect(shown, QColor(theme.INK))
                if not self.feed.problem:
                    painter.setPen(QColor(theme.WHITE))
                    painter.drawText(shown, Qt.AlignmentFlag.AlignCenter, tr("Opening the camera…"))
            else:
                self._draw_picture(painter, self.scene, shown)
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            rounded, corners = QPainterPath(), QPainterPath()
            rounded.addRoundedRect(shown, radius, radius)
            corners.addRect(shown.adjusted(-1, -1, 1, 1))
            painter.fillPath(corners.subtracted(rounded), self.palette().window())
            painter.strokePath(rounded, QPen(QColor(theme.INK), 2))
            if self.scene:
                self._draw_marks(painter, self.scene, shown)

    def _draw_picture(self, painter: QPainter, scene: Scene, shown: QRectF) -> None:
        # OpenCV scales several times faster than Qt's smooth scaling does.
        whole, ratio = self.picture_rect(), self.devicePixelRatioF()
        height, width = scene.frame_bgr.shape[:2]
        x, y = (
            round((shown.left() - whole.left()) / whole.width() * width),
            round((shown.top() - whole.top()) / whole.height() * height),
        )
        size = (max(round(shown.width() * ratio), 1), max(round(shown.height() * ratio), 1))
        part = scene.frame_bgr[y : max(height - y, y + 1), x : max(width - x, x + 1)]
        part = cv2.resize(part, size)
        pixels = cv2.flip(cv2.cvtColor(brightened(part) if scene.dim else part, cv2.COLOR_BGR2BGRA), 1)
        painter.drawImage(shown, QImage(pixels.data, *size, pixels.strides[0], QImage.Format.Format_RGB32))

    def _draw_marks(self, painter: QPainter, scene: Scene, shown: QRectF) -> None:
        demo = tr("Demo: a computer-drawn player") if self.feed.source == DEMO else ""
        # What is left for the names.
        free = QRectF(shown)
        if note := tr(TROUBLES["dark"]) if scene.dim else demo:
            free.setBottom(_draw_note(painter, note, shown))
        for seen in scene.faces:
            if caption := self._captions.get(seen.face.id):
                _draw_name(painter, *caption, self.box(seen.face).adjusted(-6, -10, 6, 4), free)
        if self.overlay:
            self.overlay(painter, self)


def _draw_note(painter: QPainter, text: str, picture: QRectF) -> float:
    """Along the bottom, on as many lines as it takes. Returns its top."""
    painter.save()
    room = picture.adjusted(12, 0, -12, -theme.px(8))
    if painter.fontMetrics().horizontalAdvance(text) > room.width():
        font = painter.font()
        font.setPixelSize(theme.px(12))
        painter.setFont(font)
    rect = painter.boundingRect(room, _WRAPPED, text)
    rect.moveBottom(room.bottom())
    _pill(painter, text, theme.YELLOW, rect.adjusted(-8, -3, 8, 3))
    painter.restore()
    return rect.top() - 3


def _draw_name(painter: QPainter, text: str, colour: str, box: QRectF, free: QRectF) -> None:
    """A frame round the face, and the name under it, or over it where there is no room."""
    painter.setPen(QPen(QColor(colour), theme.px(4)))
    painter.setBrush(Qt.BrushStyle.NoBrush)
    painter.drawRoundedRect(box, 12, 12)
    metrics = painter.fontMetrics()
    text = metrics.elidedText(text, Qt.TextElideMode.ElideRight, int(1.7 * box.width() + 24))
    rect = QRectF(0, box.bottom() + 3, metrics.horizontalAdvance(text) + 16, metrics.height() + 6)
    if rect.bottom() > free.bottom():
        rect.moveTop(max(free.top(), box.top() - 3 - rect.height()))
    rect.moveLeft(max(free.left(), min(box.center().x() - rect.width() / 2, free.right() - rect.width())))
    _pill(painter, text, colour, rect)


def _pill(painter: QPainter, text: str, colour: str, rect: QRectF) -> None:
    painter.setPen(Qt.PenStyle.NoPen)
    painter.setBrush(QColor(colour))
    painter.drawRoundedRect(rect, 8, 8)
    painter.setPen(QColor(theme.INK))
    painter.drawText(rect.adjusted(7, 0, -7, 0), _WRAPPED, text)
