"""The 3D head (ICT-FaceKit), trimmed to what a camera sees, with a few shapes of our own. Units are cm."""

from pathlib import Path

import numpy as np
from scipy import sparse

SKIN, MOUTH, TEETH, EYE, TONGUE, SOCKET, LASH = range(7)
_MOUTH_SOCKET, _EYE_SOCKETS, _GUMS = (11248, 13294), (13294, 14062), (14062, 17039)
_TONGUE_GRID = 14

# For each of the head's 68 marked points, the Face Mesh landmarks whose middle it is.
MARKED: tuple[tuple[int, ...], ...] = (
    *((i,) for i in (127, 234, 132, 58, 172, 150, 149, 148, 152, 377, 378, 379, 397, 288, 361, 454, 356)),
    *(
        (70, 46),
        (63, 53),
        (105, 52),
        (66, 65),
        (107, 55),
        (336, 285),
        (296, 295),
        (334, 282),
        (293, 283),
        (300, 276),
    ),
    *((i,) for i in (168, 197, 5, 4, 98, 97, 2, 326, 327)),
    *((i,) for i in (33, 160, 158, 133, 153, 144, 362, 385, 387, 263, 373, 380)),
    *((i,) for i in (61, 39, 37, 0, 267, 269, 291, 321, 314, 17, 84, 91, 78, 81, 13, 311, 308, 402, 14, 178)),
)


class Head:
    """The 3D head's mesh and blendshapes, from ICT-FaceKit, with a tongue and some shapes of our own."""

    def __init__(self, npz: Path) -> None:
        with np.load(npz) as model:
            vertices, triangles, material = model["vertices"], model["triangles"], model["triangle_material"]
            deltas = dict(zip(model["expression_names"].tolist(), model["expression_deltas"], strict=True))
            marked = model["landmarks68"]
        kind = np.full(len(vertices), SKIN)
        kind[slice(*_MOUTH_SOCKET)] = kind[slice(*_GUMS)] = MOUTH
        kind[slice(*_EYE_SOCKETS)] = SOCKET
        kind[triangles[material == 3]] = TEETH
        kind[triangles[np.isin(material, (4, 6))]] = EYE
        kind[triangles[material == 11]] = LASH
        _, y, z = vertices[triangles].mean(axis=1).T
        seen = np.select(
            [material <= 1, material == 2, material == 3, np.isin(material, (4, 6)), material == 11],
            [(z > -1) & (y > -13) & (y < 11.5), z > 4, (z > 7.2) & (y > -4.9) & (y < -2.2), z > 8, y > 3.55],
            False,
        )
        used, triangles = np.unique(np.concatenate([triangles[seen].ravel(), marked]), return_inverse=True)
        self.marked, self.triangles = triangles[-68:], triangles[:-68].reshape(-1, 3)
        self.vertices, self.kind = vertices[used], kind[used]
        self.shapes = {name: delta[used].astype(np.float32) for name, delta in deltas.items()}
        self._add_shapes()
        self._add_tongue()
        corners = (self.triangles.ravel(), np.repeat(np.arange(len(self.triangles)), 3))
        self._touching = sparse.csr_matrix((np.ones(self.triangles.size, np.float32), corners))
        self._touching.resize(len(self.vertices), len(self.triangles))

    def normals(self, vertices: np.ndarray) -> np.ndarray:
        """The normal at each of these posed vertices, not scaled to unit length."""
        a, b, c = (vertices.take(corner, axis=0) for corner in self.triangles.T)
        return self._touching @ np.cross(b - a, c - a)

    def _near(self, x: float, y: float, width: float, height: float) -> np.ndarray:
        vx, vy, vz = self.vertices.T
        soft = np.isin(self.kind, (SKIN, MOUTH)) * np.clip((vz - 4) / 3, 0, 1)
        return (soft * np.exp(-(((vx - x) / width) ** 2) - ((vy - y) / height) ** 2))[:, None].astype(
            np.float32
        )

    def _add_shapes(self) -> None:
        x, y, _ = self.vertices.T
        lower = np.clip(-self.shapes["jawOpen"][:, 1:2] / 1.2 - 0.3, 0, 1)
        above_eyes = np.clip((y[:, None] - 4.0) / 1.0, 0, 1)
        for side, sign in (("L", 1), ("R", -1)):
            self.shapes[f"knit_{side}"] = (
                self._near(1.7 * sign, 5.7, 1.7, 1.6) * above_eyes * (-0.42 * sign, -0.25, 0.12)
            )
            self.shapes[f"browLift_{side}"] = self._near(3.3 * sign, 6.2, 2.8, 2.2) * above_eyes * (0, 0.5, 0)
            self.shapes[f"browDrop_{side}"] = -self.shapes[f"browLift_{side}"]
            self.shapes[f"droop_{side}"] = self._near(2.7 * sign, -3.7, 1.3, 1.5) * (0.08 * sign, -0.55, 0)
            self.shapes[f"squeeze_{side}"] = self._near(3.1 * sign, 2.9, 1.3, 0.8) * (
                -0.1 * sign,
                0.3,
                0.1,
            ) + self._near(3.3 * sign, 5.2, 1.8, 0.9) * (-0.08 * sign, -0.25, 0.1)
            self.shapes[f"lipLift_{side}"] = self._near(1.5 * sign, -1.6, 1.7, 2.6) * (0.08 * sign, 0.38, 0.1)
            self.shapes[f"bulge_{side}"] = self._near(4.6 * sign, -3, 2.1, 2.4) * (0.8 * sign, 0, 0.8)
            # One corner is pulled up and out; the cheek and the wing of the nose follow.
            self.shapes[f"hitch_{side}"] = self._near(2.6 * sign, -3, 2.4, 2.2) * (0.6 * sign, 0.8, -0.1)
            self.shapes[f"jowl_{side}"] = self._near(5.6 * sign, -3.6, 2.6, 2.6) * (0.9 * sign, -0.1, 0.3)
        # Air under the lips lifts the skin above and below them, and leaves them in a hollow.
        self.shapes["balloon"] = (
            self._near(0, -1.9, 2.8, 0.8) * (0, -0.08, 0.75)
            + self._near(0, -5.1, 2.8, 0.9) * (0, 0.05, 0.8)
            + (self._near(3.1, -2.2, 1.2, 1.5) + self._near(-3.1, -2.2, 1.2, 1.5)) * (0, 0, 0.7)
        )
        self.shapes["bulge_L"] += self._near(0, -1.9, 2.4, 0.6) * (0, 0, 0.35)
        lips = self._near(0, -3.4, 1.9, 1.2)
        self.shapes["narrow"] = self._near(0, -3.4, 3.2, 1.6) * np.column_stack((-0.4 * x, 0 * x, 0 * x))
        self.shapes["pout"] = lips * np.column_stack((-0.12 * x, 0.3 * (y + 3.35), 0.5 + 0 * x))
        self.shapes["lowerLipOut"] = self._near(0, -4.1, 1.8, 0.7) * lower * (0, -0.22, 0.5)
        self.shapes["tongueUp"] = (
            (self.kind == MOUTH)[:, None]
            * lower
            * np.exp(-((x / 1.5) ** 2) - ((self.vertices[:, 2] - 7) / 1.6) ** 2)[:, None]
        ) * (0, 0.9, 0)
        self.shapes["seal"] = lips * (2 * lower - 1) * (0, 0.5, 0)
        self.shapes["round"] = -self._near(0, -3.4, 1.3, 1.3) * (2 * lower - 1) * (0, 0.5, 0)
        self.shapes = {name: delta.astype(np.float32) for name, delta in self.shapes.items()}

    def _add_tongue(self) -> None:
        """A patch of grid that `Puppet` bends into a tongue."""
        n, first = _TONGUE_GRID, len(self.vertices)
        self.tongue = slice(first, first + n * n)
        self.tongue_across, self.tongue_along = (
            a.ravel() for a in np.meshgrid(np.linspace(-1, 1, n), np.linspace(0, 1, n))
        )
        corner = (first + np.arange(n * n).reshape(n, n))[:-1, :-1].ravel()
        quads = np.column_stack((corner, corner + n, corner + 1, corner + 1, corner + n, corner + n + 1))
        self.triangles = np.concatenate([self.triangles, quads.reshape(-1, 3)])
        self.vertices = np.concatenate([self.vertices, np.zeros((n * n, 3), np.float32)])
        self.kind = np.concatenate([self.kind, np.full(n * n, TONGUE)])
        self.shapes = {name: np.pad(delta, ((0, n * n), (0, 0))) for name, delta in self.shapes.items()}
