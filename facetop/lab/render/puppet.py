"""One made-up person: a resting photo, reshaped and dressed at random, on the 3D head."""

from collections import defaultdict
from dataclasses import dataclass
from typing import Any

import cv2
import numpy as np
from scipy.interpolate import RBFInterpolator
from scipy.spatial.transform import Rotation

from facetop.lab.render.acting import Weights
from facetop.lab.render.head import EYE, MARKED, SKIN, TEETH, Head
from facetop.lab.render.paint import TEXTURE_PX, Painter, to_px
from facetop.lab.render.stage import Rasteriser

_IRISES = (473, 468)  # Face Mesh's, for the person's left and right eye
_UPPER_LIDS = ((43, 44), (37, 38))  # of the 68 marked points
_INNER_LIPS = (62, 66)
_FOLDS = np.array(
    (0, 0.5, 0, 1, 1, 0.5, 0, 0.5, 0, 0, 0.3, 0)
)  # the creases that a hard light shows on any face
_AGEING = np.array((1, 1, 1, 1, 1, 1, 1, 1, 0, 0.5, 0.7, 0))
_LID_SHAPES = ("eyeBlink", "eyeSquint", "eyeWide", "eyeLookDown", "eyeLookUp")


@dataclass(frozen=True)
class Viewpoint:
    """Where the camera and the lamp are."""

    yaw_deg: float = 0.0
    pitch_deg: float = 0.0
    distance_cm: float = 70.0
    lamp: tuple[float, float] = (0.0, 0.2)  # right and up, for a lamp at 1 in front
    fill: float = 0.8  # light from all round, beside the lamp's 1
    sockets: float = 0.0  # how deep a shadow the brows cast on the eyes, 0 to 1
    relief: float = 1.0  # how deep the light makes the lines of the face look
    shadows: tuple[tuple[float, ...], ...] = ((0, 0, 1, 0),) * 3  # x, y, width and depth; the nose's first
    bare: bool = False  # glasses off, fringe brushed aside


class Puppet:
    """A made-up person who can be drawn in any expression: a resting photo, fitted on the 3D head.

    Only the newest puppet of a rasteriser can be drawn.

    Args:
        head: The mesh.
        stage: What draws it.
        photo_bgr: Somebody at rest.
        landmarks: Face Mesh's, in that photo.
        rng: Decides the build, age, glasses and hair.
        plain: Keep the photo's own looks.
    """

    def __init__(
        self,
        head: Head,
        stage: Rasteriser,
        photo_bgr: np.ndarray,
        landmarks: np.ndarray,
        rng: np.random.Generator,
        plain: bool = False,
    ) -> None:
        self._head, self._stage, self._rng = head, stage, rng
        self.glasses, self.beard, moustache, fringe, self.child = rng.random(5) < (
            0 if plain else (0.25, 0.08, 0.08, 0.15, 0.22)
        )
        if self.child:
            self.beard = moustache = False
            photo_bgr = cv2.bilateralFilter(photo_bgr, 9, 40, 5)
        youth = rng.uniform(0.5, 1.1)  # drawn for adults too, so that a seed gives the same later draws
        self._youth = youth if self.child else 0.0
        marked = head.vertices[head.marked, :2]
        seen = np.array([landmarks[list(group), :2].mean(axis=0) for group in MARKED], np.float32)
        to_texture = cv2.estimateAffinePartial2D(
            seen, to_px(marked).astype(np.float32), ransacReprojThreshold=1e3
        )[0]
        size = (TEXTURE_PX, TEXTURE_PX)
        photo = cv2.warpAffine(photo_bgr, to_texture, size, borderMode=cv2.BORDER_REPLICATE)[
            ..., ::-1
        ] / np.float32(255)
        origin = to_px(np.zeros(2))
        px_per_cm = to_px(np.ones(2)) - origin

        def to_cm(points: np.ndarray) -> np.ndarray:
            return (points @ to_texture[:, :2].T + to_texture[:, 2] - origin) / px_per_cm

        # The lower inner lip is left free, since it lies on the upper one; far corners keep the warp tame.
        pinned = np.array([(-15, 15), (15, 15), (-15, -15), (15, -15), (0, 13)])
        shift = RBFInterpolator(
            np.vstack([marked[:65], pinned]),
            np.vstack([(to_cm(seen) - marked)[:65], 0 * pinned]),
            smoothing=0.02,
        )

        def warp(xy: np.ndarray) -> np.ndarray:
            return xy + shift(xy)

        fitted = head.vertices.copy()
        fitted[:, :2] = warp(fitted[:, :2])
        self._shapes = dict(head.shapes)
        for name in (f"{shape}_{side}" for shape in _LID_SHAPES for side in "LR"):
            # Lids travel as far as this person's eyes are open. Eyeballs stay; the iris slides on them.
            moving = (abs(head.shapes[name]).sum(axis=1) > 0.005) & (head.kind != EYE)
            delta = head.shapes[name] * moving[:, None]
            delta[moving, :2] = warp(head.vertices[moving, :2] + delta[moving, :2]) - fitted[moving, :2]
            self._shapes[name] = delta
        self._irises = to_cm(landmarks[list(_IRISES), :2])
        self._build = np.zeros((3, 3)) if plain else rng.normal(0, 1, (3, 3))
        self._fitted, self._bite = fitted, rng.uniform(-0.35, 0.1)

        def colour_at(*places: tuple[float, float]) -> np.ndarray:
            x, y = to_px(warp(np.array(places))).astype(int).T
            return np.median(cv2.blur(photo, (3, 3))[y, x], axis=0)

        cheek = colour_at((4, 1), (-4, 1), (0, 4.5), (3, 1.8), (-3, 1.8))
        lips = colour_at((0, -3.9), (0.7, -3.9), (-0.7, -3.9))
        # Tongues run from the lips' colour to a pale pink, and are never much brighter than the face.
        pink = np.array((0.82, green := rng.uniform(0.3, 0.56), green + rng.uniform(-0.03, 0.07)))
        pink *= np.clip(0.35 + 0.85 * cheek.max(), 0.55, 1.05)
        hair = rng.uniform(0.35, 1) ** 2 * np.array((0.45, 0.36, 0.3))
        painter = Painter(warp, rng)
        if self.beard or moustache:
            photo = painter.hair_on(photo, hair, self.beard)
        if not plain and rng.random() < 0.3:
            photo = painter.brows_on(photo, rng.uniform(0.3, 0.8))
        self._colours = {
            "iris": rng.uniform(0.12, 0.45)
            * np.array((1, 0.65, 0.45) if rng.random() < 0.7 else (0.85, 1, 1.1)),
            "iris_cm": rng.uniform(0.55, 0.64),
            "sclera": (0.5 * cheek.mean() + rng.uniform(0.35, 0.55)) * np.array((1, 0.93, 0.89)),
            "teeth": rng.uniform(0.7, 0.98) * np.array((1, rng.uniform(0.9, 0.97), rng.uniform(0.72, 0.9))),
            "flesh": 0.35 * lips + 0.65 * np.array((0.8, 0.42, 0.43)) * rng.uniform(0.9, 1.1, 3),
            "tongue": pink + rng.uniform(0, 0.95) * (lips * rng.uniform(1, 1.2) - pink),
            "gloss": 0 if plain else rng.uniform(0, 0.4) ** 2,
            "mottle": rng.uniform(0, 0.07),
            "lid": cheek * rng.uniform(0.6, 0.95),
            "liner": rng.uniform(0.6 if plain else 0.25, 0.95),
            "liner_cm": rng.uniform(0.07, 0.24),
            "lashes": rng.uniform(0.03, 0.3),
        }
        self._age = rng.uniform(0, 0.6, 12) * _AGEING * (0 if plain or self.child else rng.random() ** 2)
        self._creasing = rng.uniform(0.08, 0.75, 12) * (1 - 0.4 * self._youth)
        creases = painter.creases().astype(np.float32)
        skin = (photo.clip(0, 1) * 255).astype(np.uint8)
        front = painter.in_front(hair, self.glasses, fringe)
        stage.dress(self._resting(), [skin, *np.split(creases, 3, axis=-1), self._backdrop(skin), front])

    def _resting(self) -> np.ndarray:
        head = self._head
        _, y, z = head.vertices.T
        fades = np.clip((11.3 - y) / 1.5, 0, 1) * np.clip((y + 13) / 2, 0, 1) * np.clip((z + 0.5) / 3, 0, 1)
        travel = -(head.shapes["eyeBlink_L"] + head.shapes["eyeBlink_R"])[:, 1]
        travel /= travel[head.kind == SKIN].max()
        lid = np.clip(travel / 0.25, 0, 1) * np.clip((0.98 - travel) / 0.15, 0, 1) * 0.85
        own = np.where(head.kind == TEETH, z, 0)
        groove = 1 - 0.16 * np.exp(-((head.tongue_across / 0.15) ** 2)) * (head.tongue_along < 0.85)
        own[head.tongue] = (
            groove
            * np.clip(0.25 + 2.2 * head.tongue_along, 0, 1)
            * (1 - self._rng.uniform(0.1, 0.6) * head.tongue_across**4)
            * (1 - self._rng.uniform(0, 0.4) * head.tongue_along**6)
        )
        marks = np.column_stack((head.kind, np.where(head.kind == SKIN, fades, 1), lid, own))
        return np.hstack([self._fitted, head.normals(self._fitted), marks])

    def _backdrop(self, skin: np.ndarray) -> np.ndarray:
        """The photo with its face smeared away, so that a turned head shows no second one behind it."""
        outline = to_px(self._fitted[self._head.marked[:27], :2] * 0.97).astype(np.int32)
        inside = cv2.fillConvexPoly(np.zeros(skin.shape[:2], np.float32), cv2.convexHull(outline), (1.0,))[
            ..., None
        ]
        backdrop = (skin * (1 - inside) + cv2.blur(skin, (61, 61)) * 0.75 * inside).astype(np.float32)
        if self._build.any():  # a room that is not the studio's grey
            wall = np.median(skin[:60, :60], axis=(0, 1))
            plain = cv2.blur((abs(skin - wall).max(axis=2) < 26).astype(np.float32), (5, 5))
            plain *= 1 - cv2.dilate(inside, np.ones((9, 9), np.uint8))
            room = (
                cv2.resize(self._rng.random((5, 5, 3), np.float32), skin.shape[:2]) * 255 * self._rng.random()
            )
            backdrop += plain[..., None] * (room - backdrop)
        return backdrop.astype(np.uint8)

    def draw(self, weights: Weights, viewpoint: Viewpoint) -> np.ndarray:
        """Render the person with these blendshape weights, as a BGR picture."""
        w: Weights = defaultdict(float, weights)

        def both(name: str) -> float:
            return (w[f"{name}_L"] + w[f"{name}_R"]) / 2

        down = both("lookDown")
        for side in "LR":
            w[f"eyeLookDown_{side}"], w[f"eyeLookUp_{side}"] = 0.5 * max(down, 0), 0.5 * max(-down, 0)
        w["mouthLeft"], w["mouthRight"] = max(w["mouthSide"], 0), max(-w["mouthSide"], 0)
        w["jawLeft"], w["jawRight"] = max(w["jawSide"], 0), max(-w["jawSide"], 0)
        vertices = self._fitted.copy()
        for name, delta in self._shapes.items():
            weight = w[name] if name in w else both(name)
            if abs(weight) > 0.01 and name != "seal":
                vertices += np.float32(weight) * delta
        upper, lower = self._head.marked[list(_INNER_LIPS)]
        if both("seal"):
            seal = self._shapes["seal"]
            gap = max(vertices[upper, 1] - vertices[lower, 1] + 0.04, 0)
            vertices += seal * both("seal") * gap / (seal[lower, 1] - seal[upper, 1])
        # People show more or less of their upper teeth.
        vertices[self._head.kind == TEETH, 1] += self._bite
        if both("tongue") and not both("mouthUpperUp") and self._rng.random() < 0.8:  # the lip hides them
            vertices[self._head.kind == TEETH, 2] -= 3
        vertices[self._head.tongue] = (
            self._tongue(vertices[upper], vertices[lower], both("tongue"), w["tongueSide"])
            if both("tongue")
            else self._tongue_in(vertices[upper], vertices[lower], both("tongueUp"))
        )
        lids = [vertices[self._head.marked[list(lid)], 1].mean() + 0.05 for lid in _UPPER_LIDS]
        settings: dict[str, Any] = {
            **self._colours,
            "turn": Rotation.from_euler(
                "yx", (viewpoint.yaw_deg, viewpoint.pitch_deg), degrees=True
            ).as_matrix(),
            "distance_cm": viewpoint.distance_cm,
            "lamp": np.array((*viewpoint.lamp, 1)) / np.linalg.norm((*viewpoint.lamp, 1)),
            "fill": viewpoint.fill,
            "depth_left": self._crease_depths(w, "L", viewpoint.relief),
            "depth_right": self._crease_depths(w, "R", viewpoint.relief),
            # People look at the screen, whichever way their head is turned.
            "irises": (
                self._irises + np.array((0.58 * w["gaze"] - 0.012 * viewpoint.yaw_deg, -0.2 * down))
            ).ravel(),
            "blink": np.clip((w["eyeBlink_L"], w["eyeBlink_R"]), 0, 1),
            "lid_y": lids,
            "slits": self._slits(vertices),
            "shadows": np.array(viewpoint.shadows).T,
            "under_tongue": (
                *vertices[self._head.tongue][:, :2].mean(axis=0) - (0, 0.3),
                1 + both("tongue"),
                bool(both("tongue")) * self._rng.uniform(0, 0.5),
            ),
            "sockets": viewpoint.sockets,
            "tongue_light": self._rng.uniform(0.75, 1.2) if both("tongue") else self._rng.uniform(0.3, 0.95),
            "coat": self._rng.uniform(0, 0.7),
            "mouth_light": self._rng.random(),
        }
        return self._reshape(
            self._stage.draw(vertices, self._head.normals(vertices), settings, viewpoint.bare)
        )

    def _slits(self, vertices: np.ndarray) -> np.ndarray:
        """Where shut lids meet, a column for each eye: the middle's x and y, half the width, the ends' y."""
        columns = []
        for first in (42, 36):
            eye = vertices[self._head.marked[first : first + 6], :2]
            ends = eye[[0, 3]]
            columns.append(
                (ends[:, 0].mean(), eye[[1, 2, 4, 5], 1].mean(), np.ptp(ends[:, 0]) / 2, ends[:, 1].mean())
            )
        return np.array(columns).T

    def _crease_depths(self, weights: Weights, side: str, relief: float) -> np.ndarray:
        """How deep each of the twelve creases is on one side of the face, a column for each texture."""

        def w(name: str) -> float:
            return weights[f"{name}_{side}"]

        pulled = max((weights["mouthSide"] + 0.5 * weights["jawSide"]) * (1 if side == "L" else -1), 0)
        puffed = max(w("cheekPuff") + w("balloon"), 0)
        creasing = (
            max(w("browInnerUp") + w("browOuterUp") + w("browLift"), 0) / 2,
            max(0.6 * w("browDown") + 0.6 * w("knit") + 0.3 * (w("noseSneer") + w("squeeze")), 0),
            w("noseSneer"),
            w("mouthSmile")
            + 0.3 * w("mouthStretch")
            + 0.2 * w("jawOpen")
            + 0.5 * (pulled + w("hitch"))
            - 0.3 * puffed,
            0.6 * w("lipLift") + 0.7 * w("noseSneer") + 0.5 * w("mouthUpperUp") * (1 - w("mouthSmile")),
            0.7 * w("mouthShrugLower") + 0.35 * (w("mouthFrown") + w("droop") + w("mouthPress")),
            0.6 * w("mouthPucker"),
            0.4 * w("squeeze") + 0.5 * w("eyeSquint") + 0.4 * w("cheekSquint"),
            0.55 * puffed,
            0.6 * w("mouthDimple") + 0.4 * (pulled + w("hitch")) + 0.2 * w("mouthSmile"),
            0.5 * (w("mouthFrown") + max(w("droop"), 0) + w("lowerLipOut")),
            0.5 * w("balloon"),
        )
        depths = (
            self._age * relief * max(1 - puffed, 0) + 0.1 * (relief - 1) * _FOLDS + self._creasing * creasing
        )
        return depths.reshape(3, 4).T

    def _tongue(self, upper_lip: np.ndarray, lower_lip: np.ndarray, out: float, aside: float) -> np.ndarray:
        across, along, uniform = self._head.tongue_across, self._head.tongue_along, self._rng.uniform
        top = lower_lip[1] + min(upper_lip[1] - lower_lip[1] + 0.1, uniform(1.2, 4.5))
        reach = 1 - (1 - along) ** 1.6
        width = uniform(1.4, 2.6) * (1 - reach ** uniform(3, 9) * 0.995) ** 0.5
        x = lower_lip[0] + across * width + (uniform(-0.4, 0.4) + 2 * aside) * reach
        y = top - (top - lower_lip[1] + 0.2 + 1.7 * out) * reach - 0.25 * across**2 * (1 - reach)
        z = lower_lip[2] - 1.0 + 2.9 * np.sqrt(reach) - uniform(0.3, 0.8) * across**2 - 0.6 * reach**6
        return np.column_stack((x, y + 0.35 * aside * across * reach, z))

    def _tongue_in(self, upper_lip: np.ndarray, lower_lip: np.ndarray, height: float) -> np.ndarray:
        """A tongue behind the teeth fills much of an open mouth, and must not pass for one stuck out."""
        across, along = self._head.tongue_across, self._head.tongue_along
        if height < 0.1:
            return np.zeros((len(across), 3))
        rise = (upper_lip[1] - lower_lip[1]) * 0.75 * (0.25 + height)
        x = lower_lip[0] + across * self._rng.uniform(1.6, 2.4) * (1 - 0.9 * along**5) ** 0.5
        y = lower_lip[1] + self._rng.uniform(0.05, 0.7) + rise * (1 - along) * (1 - 0.35 * across**2)
        return np.column_stack(
            (x, y, lower_lip[2] - self._rng.uniform(1.8, 2.8) + 1.1 * along - 0.6 * across**2)
        )

    def _reshape(self, picture: np.ndarray) -> np.ndarray:
        """Stretch the picture smoothly, always alike for this person, to get other builds of face."""
        if not hasattr(self, "_maps"):
            half = picture.shape[0] / 2
            y, x = (np.mgrid[: picture.shape[0], : picture.shape[1]] - half) / half
            (a, b, c), (d, e, f), _ = self._build
            map_x = x * (1 + 0.04 * a + 0.04 * b * y) + 0.01 * c * np.sin(7 * x)
            # A child has larger eyes, a higher brow, and a shorter, narrower nose and jaw.
            eyes = np.exp(-(((abs(x) - 0.23) / 0.2) ** 2) - ((y + 0.26) / 0.16) ** 2)
            lower = np.clip(y + 0.15, 0, 0.9)
            map_x += self._youth * (
                0.1 * x * lower * np.exp(-(x**2) / 0.1)
                - 0.16 * (x - 0.23 * np.sign(x)) * eyes * abs(np.tanh(9 * x))
            )
            map_y = (
                self._youth * (0.15 * lower - 0.22 * (y + 0.26) * eyes)
                + y * (1 + 0.04 * d * y)
                + 0.011 * e * np.sin(6 * y)
                + 0.04 * f * np.minimum(x * x, 0.3)
            )
            self._maps = [(axis * half + half).astype(np.float32) for axis in (map_x, map_y)]
        return cv2.remap(
            picture, self._maps[0], self._maps[1], cv2.INTER_CUBIC, borderMode=cv2.BORDER_REPLICATE
        )
