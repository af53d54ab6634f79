"""Faces as buttons: a wide mouth answers to a name, and a held grin asks for a rematch."""

from collections.abc import Sequence

from facetop.judge import Scene, Seen, Stillness

# Short, since nobody gapes by chance.
ANSWER_S = 0.5
# Long, since everybody grins at a podium.
ENCORE_S = 3.0


class Gesture:
    """Fills while one face holds its mouth in one of `mouths`, still, for `hold_s`.

    Attributes:
        progress: From 0 to 1, for the face that is furthest.
        by: That face.
    """

    def __init__(self, mouths: Sequence[str], hold_s: float) -> None:
        self._mouths, self._hold_s = mouths, hold_s
        self._held: dict[int, Stillness] = {}
        self.progress = 0.0
        self.by: Seen | None = None

    def shown_by(self, faces: Sequence[Seen]) -> list[Seen]:
        return [seen for seen in faces if seen.verdict.parts["mouth"] in self._mouths]

    def update(self, faces: Sequence[Seen], time_s: float) -> Seen | None:
        """Returns the face that has held it long enough, if any."""
        showing = self.shown_by(faces)
        self._held = {
            seen.face.id: self._held.get(seen.face.id) or Stillness(same_reading=False) for seen in showing
        }
        held_s = {seen: self._held[seen.face.id].update(seen, time_s) for seen in showing}
        self.by = max(held_s, key=held_s.__getitem__, default=None)
        self.progress = min(1.0, held_s[self.by] / self._hold_s + 1e-9) if self.by else 0.0
        return self.by if self.progress >= 1 else None


class Encore(Gesture):
    """A grin that asks for a rematch. One that was already there when it was offered does not count."""

    def __init__(self) -> None:
        super().__init__(("grin",), ENCORE_S)
        self._fresh: set[int] = set()

    def watch(self, scene: Scene) -> bool:
        """Returns whether somebody has asked."""
        grinning = self.shown_by(scene.faces)
        self._fresh |= {seen.face.id for seen in scene.faces if seen not in grinning}
        return bool(self.update([seen for seen in grinning if seen.face.id in self._fresh], scene.time_s))
