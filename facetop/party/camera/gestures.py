"""A wide mouth as a button: it joins, answers to a name, and votes. Nobody holds one by chance."""

from collections.abc import Sequence

from facetop.judge import Hold, Seen

ANSWER_S, GO_ON_S = 0.5, 1.5
# The gap between the lips, in face widths, from which a mouth is wide open: if it is read as open, as one
# that talks is too, and whatever it is read as.
_OPEN_GAP, _WIDE_GAP = 0.12, 0.2


def is_gaping(seen: Seen) -> bool:
    """Whether the mouth is wide open."""
    return seen.geometry.lip_gap >= (
        _OPEN_GAP if seen.verdict.parts["mouth"] in ("open", "oh") else _WIDE_GAP
    )


class WideMouths:
    """A gesture detector, which finds the faces that have held their mouth wide open for long enough.

    Args:
        hold_s: For how long a mouth must stay wide.
        fresh: Whether one that is already wide must first close.

    Attributes:
        leader: The face that has held it the longest, if any is holding it.
        progress: Its hold's progress, from 0 to 1.
    """

    def __init__(self, hold_s: float, fresh: bool = False) -> None:
        self._hold_s, self._fresh = hold_s, fresh
        self._holds: dict[int, Hold] = {}
        self.leader: Seen | None = None
        self.progress = 0.0

    def progress_of(self, seen: Seen) -> float:
        """How much of that face's hold is done, from 0 to 1."""
        return hold.progress if (hold := self._holds.get(seen.face.id)) else 0.0

    def update(self, faces: Sequence[Seen], time_s: float) -> list[Seen]:
        """Process one frame, and return the faces whose mouths have now been wide open for long enough."""
        before, self._holds = self._holds, {}
        for seen in faces:
            hold = before.get(seen.face.id) or Hold(hold_s=self._hold_s, fresh=self._fresh)
            if hold.done and not is_gaping(seen):
                hold.restart()
            hold.update(seen, time_s, shows=is_gaping(seen))
            self._holds[seen.face.id] = hold
        holding = [seen for seen in faces if self._holds[seen.face.id].progress]
        self.leader = max(holding, key=lambda seen: self._holds[seen.face.id].held_s, default=None)
        self.progress = self._holds[self.leader.face.id].progress if self.leader else 0.0
        return [seen for seen in holding if self._holds[seen.face.id].done]


class GoOnVote(WideMouths):
    """A vote to leave the podium, which passes when more than half of the players open their mouths wide."""

    def __init__(self) -> None:
        super().__init__(GO_ON_S, fresh=True)

    def is_carried(self, players: Sequence[Seen], time_s: float) -> bool:
        """Process one frame, and return whether most of these players now ask to go on."""
        return len(self.update(players, time_s)) > len(players) / 2
