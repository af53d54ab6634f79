"""Painting on the flat picture of a face: creases, beards, glasses and fringes. Units are cm."""

from collections.abc import Callable, Sequence

import cv2
import numpy as np

TEXTURE_PX = 512
TEXTURE_CM = 30.0
Points = Sequence[tuple[float, float]]
Warp = Callable[[np.ndarray], np.ndarray]


def to_px(xy_cm: np.ndarray) -> np.ndarray:
    """Convert points on the head, in cm, to pixels of its texture."""
    return (xy_cm * (1, -1) / TEXTURE_CM + 0.5) * TEXTURE_PX


class Painter:
    """A painter of one synthetic person's face textures: wrinkles, facial hair, brows and glasses.

    `warp` maps a point on the generic 3D head to the same point on their face.
    """

    def __init__(self, warp: Warp, rng: np.random.Generator) -> None:
        self._warp, self._rng = warp, rng

    def _curve(self, points: Points, jitter_cm: float) -> np.ndarray:
        knots = np.array(points) + self._rng.normal(0, jitter_cm, (len(points), 2))
        for _ in range(2):  # cut the corners
            cuts = np.stack(
                [0.75 * knots[:-1] + 0.25 * knots[1:], 0.25 * knots[:-1] + 0.75 * knots[1:]], axis=1
            )
            knots = np.concatenate([knots[:1], cuts.reshape(-1, 2), knots[-1:]])
        return to_px(self._warp(knots)).round().astype(np.int32)

    def _noise(self, grain_px: float) -> np.ndarray:
        cells = round(TEXTURE_PX / grain_px)
        noise = self._rng.standard_normal((cells, cells), np.float32)
        return cv2.resize(noise, (TEXTURE_PX, TEXTURE_PX), interpolation=cv2.INTER_CUBIC)

    def _creases(self, lines: Sequence[Points], soft_px: float) -> np.ndarray:
        """Dark lines with a light ridge beside them, on both sides of the face. Darker is positive."""
        layer = np.zeros((TEXTURE_PX, TEXTURE_PX), np.float32)
        for line in lines:
            for sign in (1, -1):
                curve = self._curve([(sign * x, y) for x, y in line], 0.09)
                cv2.polylines(layer, [curve], False, (self._rng.uniform(0.3, 1),), 2)
        soft_px *= self._rng.uniform(0.9, 2)
        return soft_px * (
            cv2.GaussianBlur(layer, (0, 0), soft_px) - 0.6 * cv2.GaussianBlur(layer, (0, 0), 2.5 * soft_px)
        )

    def creases(self) -> np.ndarray:
        """Paint the face's wrinkle maps, as one texture with a channel for each of twelve kinds of wrinkle.

        In order: forehead, frown, nose, smile fold, snarl fold, chin, lips, crow's feet, the dents of puffed
        cheeks, dimples, the folds of a pout, and the shade under puffed lips.
        """
        uniform = self._rng.uniform
        gap, top, fold = uniform(0.3, 0.8), uniform(6.2, 7.4), uniform(-0.25, 0.25)
        rows = np.arange(uniform(7, 7.6), 10, uniform(0.6, 1))
        chin = self._creases(
            [[(0, -4.9), (1.2, -4.85), (2.2, -5.4)], [(2.6, -3.6), (3.1, -4.4), (3.2, -5.3)]], 2
        )
        dimples = cv2.GaussianBlur(
            self._area([(-1.6, -5.2), (1.6, -5.2), (1.4, -7.1), (-1.4, -7.1)]), (0, 0), 5
        )
        layers = [
            self._creases([[(0, y), (1.5, y), (3, y + 0.3), (uniform(4, 5), y - 0.1)] for y in rows], 1.3),
            self._creases(
                [[(gap, 4.7), (gap - 0.1, 5.6), (gap + 0.15, top)], [(1.1, 4.2), (1.3, 4.9), (2.4, 5.0)]], 1.6
            ),
            self._creases(
                [[(0, 4.1), (0.7, 4)], *([(0.35, y), (0.9, y - 0.3), (1.5, y - 1)] for y in (3.4, 2.7, 2))],
                1.2,
            ),
            self._creases([[(1.9, 0.1), (2.9 + fold, -1.3), (3.4 + fold, -2.9), (3.2 + fold, -4.4)]], 2.4),
            self._creases([[(1.3, 0.9), (2.2, 0), (3.1 + fold, -1.5), (3.4 + fold, -3.2)]], 2.4),
            chin + 0.13 * dimples * self._noise(5),
            self._creases([[(x, -2.2), (0.85 * x, -3.3), (x, -4.5)] for x in (0.3, 0.8, 1.3, 1.8)], 1),
            self._creases(
                [*([(4.7, 3.4), (5.9, y)] for y in (4, 3.2, 2.4)), [(2, 2.6), (3.3, 2.1), (4.7, 2.5)]], 1.2
            ),
            self._creases(
                [[(2.5, -2.5), (2.2, -3.3), (2.6, -4.2)], [(1.5, 0.3), (2.1, -0.4), (2.1, -1)]], 2.2
            ),
            self._creases([[(2.9, -2.5), (3.3, -3.2), (3, -4)], [(4, -1.8), (4.3, -3.2), (3.8, -4.8)]], 1.8),
            self._creases([[(2.3, -3.3), (2.9, -4.2), (3, -5.8)], [(0, -4.7), (1, -4.7), (1.9, -5)]], 2.4),
            self._creases([[(0, -5.9), (1.4, -5.9), (2.8, -5.3)], [(0, -3.3), (1, -3.3), (2.2, -3.4)]], 2.6),
        ]
        return np.stack(layers, axis=-1)

    def _area(self, outline: Points) -> np.ndarray:
        layer = np.zeros((TEXTURE_PX, TEXTURE_PX), np.float32)
        return cv2.fillPoly(layer, [self._curve([*outline, outline[0]], 0.05)], (1.0,))

    def _both_sides(self, half: Points) -> np.ndarray:
        return self._area([*half, *((-x, y) for x, y in reversed(half))])

    def hair_on(self, skin_rgb: np.ndarray, hair_rgb: np.ndarray, beard: bool) -> np.ndarray:
        """The skin's texture with a moustache painted on, and a beard if asked."""
        low = self._rng.uniform(-2.7, -2.3)
        mask = self._both_sides(
            [(0.1, -1.4), (1.5, -1.4), (2.8, -2.3), (3.1, -3.6), (2.2, low - 0.5), (0.1, low)]
        )
        if beard:
            wide = self._rng.choice((3.3, 7.3))
            mask += self._both_sides(
                [
                    (0.1, -4.7),
                    (2.2, -4.6),
                    (3, -3),
                    (wide, -4 + 0.6 * wide),
                    (0.9 * wide, -6),
                    (2.5, -8.6),
                    (0.1, -8.8),
                ]
            )
        density = self._rng.uniform(0.35, 0.95) + 0.2 * self._noise(2)
        cover = (cv2.GaussianBlur(mask.clip(0, 1), (0, 0), 3) * density).clip(0, 1)[..., None]
        return skin_rgb * (1 - cover) + cover * hair_rgb * (1 + 0.25 * self._noise(2))[..., None]

    def brows_on(self, skin_rgb: np.ndarray, shade: float) -> np.ndarray:
        """The skin's texture with heavier brows, for a shade under 1."""
        mask = sum(
            self._area([(s * 1.1, 5.5), (s * 1.2, 6.3), (s * 3.8, 6.8), (s * 5.8, 5.3), (s * 3.8, 5.8)])
            for s in (1, -1)
        )
        cover = cv2.GaussianBlur(np.asarray(mask), (0, 0), 2) * (1 + 0.3 * self._noise(2))
        return skin_rgb * (1 - (1 - shade) * cover.clip(0, 1))[..., None]

    def in_front(self, hair_rgb: np.ndarray, glasses: bool, fringe: bool) -> np.ndarray:
        """Paint glasses and a fringe of hair, if asked, as an RGBA overlay that expressions do not deform."""
        uniform = self._rng.uniform
        layer = np.zeros((TEXTURE_PX, TEXTURE_PX, 4), np.uint8)
        if glasses:
            colour = (*(uniform(0, 1) ** 3 * 200 + uniform(0, 40, 3)), 255)
            top, bottom, thick = uniform(4.9, 6.3), uniform(0.6, 1.8), int(self._rng.integers(1, 7))
            for s in (1, -1):
                rim = self._curve(
                    [
                        (s * 3, top),
                        (s * 6.2, top),
                        (s * 5.7, bottom),
                        (s * 1.2, bottom),
                        (s * 0.6, top),
                        (s * 3, top),
                    ],
                    0.03,
                )
                cv2.fillPoly(layer, [rim], (*[uniform(60, 255)] * 3, uniform(0, 45)))
                for _ in range(self._rng.integers(3)):  # reflections
                    glint = self._curve([(s * 3.2, 3.8)] * 2, 0.9)[0].tolist()
                    cv2.ellipse(
                        layer,
                        glint,
                        self._rng.integers(1, 8, 2).tolist(),
                        0,
                        0,
                        360,
                        (255, 255, 255, uniform(60, 220)),
                        -1,
                    )
                cv2.polylines(
                    layer, [rim, self._curve([(s, 4), (0, 4.3)], 0)], False, colour, thick, cv2.LINE_AA
                )
        if fringe:
            end, slant = uniform(6, 8.5), uniform(-0.3, 0.3)
            for x in uniform(-6, 6, 260):
                strand = self._curve(
                    [(0.8 * x, 11.5), (x, 9.5), (x + 3 * slant, end + slant * x + uniform(-0.6, 1))], 0.15
                )
                cv2.polylines(
                    layer, [strand], False, (*(255 * hair_rgb * uniform(0.5, 1.5)), 255), 2, cv2.LINE_AA
                )
        return layer
