"""Don't laugh: the leader pulls faces, and whoever keeps a straight face longest wins."""

from collections.abc import Mapping, Sequence

from facetop.deck.recipe import VALUES
from facetop.judge import Scene, Seen
from facetop.judge.visibility import TURNED
from facetop.party.camera.portraits import portrait
from facetop.party.camera.pose import Take
from facetop.party.camera.rounds.base import ShowdownRound, Status, count_label
from facetop.party.cue import Phrase, names_phrase
from facetop.party.highlights import Picture
from facetop.party.results import Feat, Result

ROUND_S = 12.0
# A mouth is smiling from this probability, and its owner is out once it has been for this long.
SMILING, LAUGH_S = 0.55, 0.8
# A mouth that cannot be seen for this long is out too. Turning to look at the clown is no hiding.
HIDING_S = 2.0
# The round goes on this long after the last player is out, and for at least this long in all.
_LINGER_S, _LEAST_S = 1.2, 3.0
_SMILES = [VALUES.index("mouth.smile"), VALUES.index("mouth.grin")]


class StraightFace:
    """One player's attempt not to laugh.

    Attributes:
        smile: The probability that they are smiling now.
        failed: `Feat.LAUGHED` or `Feat.HID` once they are out.
    """

    def __init__(self) -> None:
        self.smile = 0.0
        self.failed: Feat | None = None
        self._smiled_s = self._hidden_s = 0.0

    def watch(self, seen: Seen | None, step_s: float) -> None:
        """Take their face in one frame, or None if it is not in the picture."""
        if self.failed:
            return
        if (
            seen is None
            or seen.verdict.visibility.trouble not in (None, TURNED)
            or "mouth" in seen.verdict.visibility.hidden
        ):
            self._hidden_s += step_s
        else:
            self.smile = float(seen.verdict.part_probs[_SMILES].sum())
            self._hidden_s = max(self._hidden_s - step_s, 0)
            self._smiled_s = max(self._smiled_s + (step_s if self.smile >= SMILING else -step_s), 0)
        if self._smiled_s >= LAUGH_S - 1e-6:
            self.failed = Feat.LAUGHED
        elif self._hidden_s >= HIDING_S:
            self.failed = Feat.HID


class DontLaugh(ShowdownRound):
    """A round in which a smile puts a player out."""

    TITLE, EMBLEM, MUSIC = Phrase("Don’t laugh!"), "zipped", "suspense"

    @property
    def rule(self) -> Phrase:
        """The round, in one spoken line."""
        return Phrase("{name} clowns. Keep a straight face!", name=self._leader_name)

    @property
    def words(self) -> tuple[Phrase, Phrase]:
        """The call to the leader, and then the news of who is out."""
        if not self._just_out:
            return Phrase("{name}, make them laugh!", name=self._leader_name), Phrase(
                "One smile, and you’re out."
            )
        names = names_phrase(self.plan.names[seat] for seat in self._just_out)
        hid = any(self._faces[seat].failed is Feat.HID for seat in self._just_out)
        return Phrase("Out: {names}!", names=names), Phrase("No hiding!") if hid else self.rule

    @property
    def time_left(self) -> float:
        """The share of the round that is left."""
        return max(1 - self.elapsed_s / ROUND_S, 0)

    @property
    def acting(self) -> Sequence[int]:
        """The leader, and those who are not out."""
        return [self.plan.leader or 0, *(seat for seat in self.seats if seat not in self._out_at_s)]

    def wanted(self, seat: int) -> str | None:
        """For the leader, another card every two seconds."""
        cards = self.plan.cards
        return cards[int(self.elapsed_s / 2) % len(cards)].id if seat == self.plan.leader else None

    def status(self, seat: int) -> Status:
        """How straight that contestant's face is now, and whether they are out."""
        if seat not in self._faces:
            return Status()
        out = seat in self._out_at_s
        return Status(0.0 if out else 1 - self._faces[seat].smile, out=out)

    def start(self, seats: Sequence[int]) -> None:
        """Begin a heat of these contestants."""
        super().start(seats)
        self._faces = {seat: StraightFace() for seat in seats}
        self._out_at_s: dict[int, float] = {}
        self._just_out: list[int] = []
        self._pictures: dict[int, Picture] = {}
        self._latest: dict[int, Take] = {}

    def watch(self, scene: Scene, faces: Mapping[int, Seen], step_s: float) -> None:
        """Take one frame, and put out those who smile or hide."""
        self.elapsed_s += step_s
        self._latest |= {seat: Take(scene, seen) for seat, seen in faces.items()}
        for seat, face in self._faces.items():
            face.watch(faces.get(seat), step_s)
        if out := [seat for seat, face in self._faces.items() if face.failed and seat not in self._out_at_s]:
            self._out_at_s |= dict.fromkeys(out, self.elapsed_s)
            self._pictures |= {seat: portrait(*self._latest[seat]) for seat in out if seat in self._latest}
            if seen_out := [seat for seat in out if seat in self._latest]:
                self._just_out = seen_out
                self._next_step("wrong")
        all_out = len(self._out_at_s) == len(self._faces)
        last_out_s = max(self._out_at_s.values(), default=0)
        self.done = self.elapsed_s >= (
            min(max(last_out_s + _LINGER_S, _LEAST_S), ROUND_S) if all_out else ROUND_S
        )

    def results(self) -> dict[int, Result]:
        """How long each contestant lasted, with the face that put them out."""
        results = {}
        for seat in self._faces.keys() & self._latest.keys():
            picture, failed = (
                self._pictures.get(seat) or portrait(*self._latest[seat]),
                self._faces[seat].failed,
            )
            if failed:
                lasted_s = round(min(self._out_at_s[seat], ROUND_S))
                rating, label = round(100 * lasted_s / (ROUND_S + 1)), Phrase("{seconds} s", seconds=lasted_s)
            else:
                rating, label = 100, Phrase("Never smiled")
            results[seat] = Result(rating, label, picture, feat=failed or Feat.KEPT_STRAIGHT)
        return results

    def leader_result(self, results: Mapping[int, Result]) -> Result | None:
        """The leader earns by how many were put out, if the camera has seen them clown."""
        cracked = sum(one.feat is not Feat.KEPT_STRAIGHT for one in results.values())
        take = self._latest.get(self.plan.leader or 0)
        if take is None:
            return None
        return Result(100 * cracked // len(results), count_label(cracked, len(results)), portrait(*take))

    @property
    def _leader_name(self) -> str:
        return self.plan.names[self.plan.leader or 0]
