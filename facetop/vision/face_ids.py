"""Numbering the faces of a video by their place alone. Who a face is, is for `facetop.tracking` to say."""

from dataclasses import replace

from facetop.vision.face import Face, overlap

# A face that is found again this soon, with this share of its last box, was only missed.
_MISSED_S, _SAME_PLACE = 0.6, 0.5


class FaceIds:
    """Gives each newly found face the id of one that was just lost in the same place, or else a new id."""

    def __init__(self) -> None:
        self._recent: dict[int, tuple[Face, float]] = {}  # each id's last face, and its time
        self._next_id = 0

    def assign(self, faces: list[Face], time_s: float) -> list[Face]:
        """The faces from left to right, each with an id. Those that had none came with -1."""
        recent = {id: last for id, last in self._recent.items() if abs(time_s - last[1]) <= _MISSED_S}
        lost = [face for id, (face, _) in recent.items() if all(id != other.id for other in faces)]
        numbered = []
        for face in sorted(faces, key=lambda face: face.box_xywh[0]):
            if face.id < 0:
                before = next(
                    (one for one in lost if overlap(one.box_xywh, face.box_xywh) > _SAME_PLACE), None
                )
                if before:
                    lost.remove(before)
                    face = replace(face, id=before.id)
                else:
                    face, self._next_id = replace(face, id=self._next_id), self._next_id + 1
            numbered.append(face)
        self._recent = recent | {face.id: (face, time_s) for face in numbered}
        return numbered
