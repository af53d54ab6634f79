import numpy as np
import pytest
from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QImage, QPainter
from PySide6.QtWidgets import QWidget

from facetop.deck import standard_deck
from facetop.ui.context import AppContext
from facetop.ui.show import Effects
from facetop.ui.show.costume import draw_costume
from facetop.vision import FaceFinder
from tests.kit import LONG_MS, bgr, face


def pixels(image):
    image = image.convertToFormat(QImage.Format.Format_RGBA8888)
    return np.array(image.constBits()).reshape(image.height(), image.width(), 4)


@pytest.mark.parametrize("reduced", [False, True])
def test_effects_move_then_go_unless_motion_is_reduced(qtbot, reduced):
    context, now_s = AppContext(), [0.0]
    context.show.clock = lambda: now_s[0]
    context.show.set_reduced_motion(reduced)
    qtbot.addWidget(page := QWidget())
    page.resize(400, 300)
    page.show()
    blank, effects, card = pixels(page.grab().toImage()), Effects(context.show, page), standard_deck()["kiss"]
    here, there = QRectF(20, 20, 80, 100), QRectF(300, 200, 40, 40)
    for start in (
        lambda: effects.flip(card, here),
        lambda: effects.fly("+3", here, there),
        lambda: effects.fly(card, here, there),
        effects.celebrate,
        lambda: effects.shout("Bravo!"),
    ):
        start()
        frames = set()
        for _ in range(3):
            now_s[0] += 0.1
            frames.add(pixels(page.grab().toImage()).tobytes())
        assert len(frames) == (1 if reduced else 3)
        now_s[0] += 5
        assert (pixels(page.grab().toImage()) == blank).all()
    qtbot.waitUntil(effects.isHidden, timeout=LONG_MS)
    context.close()


def test_every_character_has_a_costume_that_leaves_eyes_and_mouth_clear(qapp):
    with FaceFinder(1) as finder:
        (seen,) = finder.find(bgr(face("rest")))
    features = seen.landmarks[[33, 133, 263, 362, 1, 61, 291, 17], :2].astype(int)
    for card in (*standard_deck().ids, "an own card"):
        image = QImage(320, 320, QImage.Format.Format_ARGB32_Premultiplied)
        image.fill(0)
        with QPainter(image) as painter:
            draw_costume(painter, card, seen, lambda x, y: QPointF(float(x), float(y)))
        worn = pixels(image)[..., 3] > 0
        assert worn.sum() > 500 and not worn[features[:, 1], features[:, 0]].any(), card
