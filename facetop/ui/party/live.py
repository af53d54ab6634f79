"""The live picture on a stage: mirrored, brightened, and gliding in on the faces that matter."""

import math
from collections.abc import Sequence

import cv2
import numpy as np
from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QColor, QImage

from facetop.i18n import tr
from facetop.judge import Scene, Seen
from facetop.party.light import brightened
from facetop.ui import theme
from facetop.ui.cards import fit_rect
from facetop.ui.show import AnimationPainter
from facetop.ui.show.animation_painter import Spot

# The time constant of the glide.
_GLIDE_S = 0.35


def _edges(rect: QRectF) -> list[QRectF]:
    """A frame as four bars. Stroking it would cost as much as the picture."""
    left, top, width, height = rect.x() - 3, rect.y() - 3, rect.width() + 6, rect.height() + 6
    bars = [QRectF(left, y, width, 6) for y in (top, top + height - 6)]
    return bars + [QRectF(x, top, 6, height) for x in (left, left + width - 6)]


class LivePicture:
    """The live camera picture on a party game's canvas: mirrored, brightened, and cropped to the faces.

    Attributes:
        rect: Where it was last painted, in the stage's units.
        shown: Set by `draw`, so that the page can tell whether a frame had the picture in it.
    """

    def __init__(self) -> None:
        self.rect, self.shown = QRectF(), False
        self._scene: Scene | None = None
        # The part of the frame on show: its centre and its size.
        self._crop: np.ndarray | None = None
        # The image only borrows these pixels.
        self._pixels: np.ndarray = np.zeros(0)
        self._image = QImage()
        self._made_for: object = None

    def draw(self, animation: AnimationPainter, area: QRectF, scene: Scene | None) -> None:
        """Paint the whole width of the room.

        Args:
            animation: The stage's painter.
            area: The rectangle to fit it into, in the stage's units.
            scene: The frame. With None, a placeholder says that the camera is opening.
        """
        self.shown = True
        if scene is None:
            self.rect, self._scene = area, None
            animation.painter.fillRect(area, QColor(theme.LILAC))
            animation.words(
                tr("Opening the camera…"), Spot(area.center().x(), area.center().y()), 26, area.width() - 20
            )
        else:
            if (scene, area, animation.px_a_unit) != self._made_for:
                self._update_crop(
                    scene,
                    area.width() / area.height(),
                    animation.reduced_motion or self._made_for is None,
                )
                self._render_image(scene, area, animation.px_a_unit)
                self._made_for = scene, area, animation.px_a_unit
            animation.place(self._image, Spot(self.rect.center().x(), self.rect.center().y()))
        animation.touch(self.rect.adjusted(-4, -4, 4, 4), scene is None)
        for edge in _edges(self.rect):
            animation.painter.fillRect(edge, QColor(theme.INK))

    def point(self, x: float, y: float) -> QPointF:
        """Map a pixel of the camera's frame to the stage, as last painted."""
        assert self._crop is not None
        middle_x, middle_y, width, _ = self._crop
        return self.rect.center() + QPointF(middle_x - x, y - middle_y) * float(self.rect.width() / width)

    def box(self, seen: Seen) -> QRectF:
        """A face's bounding box on the stage, as last painted."""
        x, y, width, height = seen.face.box_xywh
        return QRectF(self.point(x + width, y), self.point(x, y + height))

    def face_at(self, point: QPointF) -> Seen | None:
        """The face at or near a point of the stage, if any."""
        faces: Sequence[Seen] = self._scene.faces if self._scene else ()
        return next(
            (seen for seen in faces if self.box(seen).adjusted(-20, -20, 20, 40).contains(point)), None
        )

    def label(
        self, animation: AnimationPainter, seen: Seen, text: str, colour: str, sharing: int = 1
    ) -> None:
        """Paint a coloured tag under a face, if it is in the picture. `sharing` tags fit side by side."""
        box = self.box(seen)
        if self.rect.contains(box.center()):
            size = 22 if self.rect.width() > 600 else 14
            width = min(8 * size, self.rect.width() / sharing)
            x = min(max(box.center().x(), self.rect.left() + width / 2), self.rect.right() - width / 2)
            spot = Spot(x, min(box.bottom() + size + 4, self.rect.bottom() - size))
            animation.tag(text, spot, size, width, colour, lines=1 if width > 6 * size else 2)

    def _update_crop(self, scene: Scene, aspect: float, at_once: bool) -> None:
        frame = np.array(scene.frame_bgr.shape[1::-1], float)
        boxes = np.array([seen.face.box_xywh for seen in scene.faces], float)
        centre, size = frame / 2, np.array([frame[0], frame[0] / aspect])
        if len(boxes):
            top, foot = (boxes[:, 1] - 0.8 * boxes[:, 3]).min(), (boxes[:, 1] + 1.45 * boxes[:, 3]).max()
            centre[1], size[1] = (top + foot) / 2, max(size[1], foot - top)
        size = np.minimum(size, frame)
        crop = np.concatenate([centre.clip(size / 2, frame - size / 2), size])
        before, self._scene = self._scene, scene
        if self._crop is not None and before and before.frame_bgr.shape == scene.frame_bgr.shape:
            if at_once:
                # With reduced motion it stands still, and cuts when it is far out.
                crop = self._crop if abs(crop - self._crop).max() < 0.15 * size[1] else crop
            else:
                crop += (self._crop - crop) * math.exp(-abs(scene.time_s - before.time_s) / _GLIDE_S)
        self._crop = crop

    def _render_image(self, scene: Scene, area: QRectF, px_a_unit: float) -> None:
        assert self._crop is not None
        x, y, width, height = self._crop
        self.rect = fit_rect(area, width / height)
        left, top = max(0, round(x - width / 2)), max(0, round(y - height / 2))
        part = scene.frame_bgr[top : top + max(1, round(height)), left : left + max(1, round(width))]
        size = (max(1, round(self.rect.width() * px_a_unit)), max(1, round(self.rect.height() * px_a_unit)))
        # OpenCV scales several times faster than Qt's smooth scaling does, and lets the judge run meanwhile.
        part = cv2.resize(part, size) if size[0] < part.shape[1] else part
        part = cv2.flip(cv2.cvtColor(brightened(part), cv2.COLOR_BGR2BGRA), 1)
        self._pixels = part if part.shape[1::-1] == size else cv2.resize(part, size)
        self._image = QImage(self._pixels.data, *size, self._pixels.strides[0], QImage.Format.Format_RGB32)
