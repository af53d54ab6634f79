"""The camera in Top Face: it calls a face that rests or moves, freezes one that holds, and rates it (FH8)."""

from enum import Enum, auto

from facetop.games.topface import Phase
from facetop.judge import Scene, Seen
from facetop.judge.hints import TROUBLES
from facetop.party.camera.pose import FirstHold, Take, at_rest
from facetop.party.camera.round_controller import ASK_S, RoundController
from facetop.party.cue import Beat, Phrase
from facetop.party.highlights import Snapshot
from facetop.party.topface_table import TopFaceTable

# Each of "3", "2" and "1": time for the others to look back.
COUNT_S = 0.7
# A face that is at rest for this long is called, and so is a grimace that has not kept still by the second.
REST_PATIENCE_S, MOVING_PATIENCE_S = 3.0, 6.0
# For the whistle and its words.
RETAKE_S = 2.6
# At the third call a face at rest loses the turn, and one that moves is taken as it is.
MOST_TAKES = 3
# A player with no name is asked who they are for this long. The nearest nameless face is then taken.
IDENTIFY_S = 4.5
# The likeness from which a matching grimace earns the bonus (FH9).
BONUS_LIKENESS = 85
_POSING = (Beat.GATHER, Beat.COUNTDOWN, Beat.POSE, Beat.RETAKE)


class Call(Enum):
    """Why the camera refused a grimace: the face was at rest, or it moved."""

    AT_REST = auto()
    MOVED = auto()


class Referee(RoundController[TopFaceTable]):
    """The round controller of Top Face: it runs each pose, and accepts or refuses the grimace.

    Attributes:
        subject: The face that is taken for the active player's.
        calls: This turn's, in order.
        frozen: This turn's grimace, once it has been accepted. Its rating is a secret until the turn ends.
    """

    subject: Seen | None = None
    frozen: Snapshot | None = None
    pose: FirstHold | None = None
    _unseen_s = 0.0
    _chosen_id: int | None = None
    _turn = 0
    _skipped = False
    _guessed = False

    @property
    def wanted(self) -> str:
        """The card id that a player in the picture should show now, or "rest"."""
        return (self.beat in (Beat.COUNTDOWN, Beat.POSE) and self._secret) or super().wanted

    def follow_table(self) -> None:
        """Follow the game's state: start asking the active player for a grimace if it is due, or stop."""
        super().follow_table()
        if self.moving or self.beat == Beat.ROLL_CALL:
            return
        racing = self.table.view().game.phase == Phase.RACE and self._secret and not self.frozen
        if self.table.refereed and (self.table.posing or racing):
            if self.beat not in _POSING:
                self.calls: list[Call] = []
                self._begin(Beat.GATHER, [self.table.view().game.active])
        elif self.beat in _POSING:
            self._begin(None)

    def skip_roll_call(self) -> None:
        """Skip matching faces to names. An unmatched player is asked to identify themselves on their turn."""
        self._skipped = True
        self._begin(None)

    def next_face(self) -> None:
        """Treat the next face in the picture as the active player's, and restart the pose."""
        if (scene := self.lineup.scene) and self.subject in scene.faces:
            self.subject = scene.faces[scene.faces.index(self.subject) - 1]
            self._chosen_id = self.subject.face.id
            self._start_pose()

    def freeze(self) -> None:
        """Accept the active player's face as it is now, at the host's request."""
        if self.lineup.scene and self.subject and self.beat not in (None, Beat.ROLL_CALL):
            self._accept(Take(self.lineup.scene, self.subject))

    def retake(self) -> None:
        """Ask for the grimace again, at the host's request, while the race goes on."""
        self.frozen = None
        self.table.show_face(None)
        self.follow_table()

    @property
    def _secret(self) -> str | None:
        """The card of a person who is looking at it or pulling it."""
        active = self.table.view().game.active
        return None if self.table.seats[active].camera else self.table.view(active).game.card

    def _catch_up(self, first: bool) -> None:
        game = self.table.view().game
        if game.turn != self._turn:
            self._chosen_id = None
        self._turn, self.calls, self.pose = game.turn, [], None
        if game.phase != Phase.RACE:
            self.frozen = None
            self.highlights.forget_from(self.table.saved.id, game.turn)
        else:
            self.frozen = self.highlights.of_round(self.table.saved.id, game.turn).get(game.active)
            if self._secret and self.frozen:
                self.table.show_face(self.frozen.ranking)
        if not self.table.saved.log and not self._skipped:
            self._call_next()
        else:
            self._begin(None)

    def _after_roll_call(self) -> None:
        self._begin(None)

    def _stand_by(self) -> None:
        # A face that relaxes during a pause has not moved.
        self._start_pose()

    def _start_pose(self) -> None:
        self.pose = FirstHold(self.deck[self._secret]) if self._secret else None

    def _words(self) -> tuple[Phrase, Phrase]:
        name = self._name(self.seats[0])
        problem = Phrase("{names}: into the picture!", names=name)
        if self.subject:
            problem = Phrase(TROUBLES[trouble]) if (trouble := self._trouble(self.subject)) else Phrase()
        if self.beat == Beat.GATHER:
            if self.lineup.called is not None:
                problem = Phrase("{name}, is that you? Open your mouth wide!", name=name)
            return Phrase("{name}, face the camera", name=name), problem
        if self.beat == Beat.RETAKE:
            call = (
                Phrase("That’s your everyday face!")
                if self.calls[-1] is Call.AT_REST
                else Phrase("You moved!")
            )
            return call, Phrase("Last try!") if len(self.calls) == MOST_TAKES - 1 else Phrase("Once more.")
        if self.beat == Beat.COUNTDOWN:
            return Phrase("TOP FACE!"), Phrase("Everybody, look at {name}!", name=name)
        return Phrase("Go! Hold it!"), problem or Phrase("Keep still until the flash.")

    def _trouble(self, seen: Seen) -> str | None:
        """Why the face cannot be judged. In a pose, one that seems to rest may be moving a hidden part."""
        verdict = seen.verdict
        if verdict.trouble or not (self.beat == Beat.POSE and self._secret and at_rest(verdict)):
            return verdict.trouble
        return verdict.hiding(self._secret)

    def _lead(self, scene: Scene) -> None:
        if self.beat == Beat.GATHER:
            [active] = self.seats
            doubtful = self._active_face(scene) is None and self.lineup.tracker.could_be(active)
            self.lineup.call(active if doubtful else None)
        seen = self.subject = self._active_face(scene)
        judged = seen is not None and not self._trouble(seen)
        if self.cue and not judged:
            self._unseen_s += self.lineup.step_s
        elif self.beat != Beat.POSE:  # in a pose it adds up, or every blink would start the wait again
            self._unseen_s = 0.0
        if self._unseen_s >= ASK_S and self.table.posing:
            # The race goes ahead, and the others look at the player and not at the screen.
            with self._own_move():
                self.table.accept()
            self._begin(None)
        elif self.beat == Beat.GATHER and seen and judged:
            self._guessed = seen in self.lineup.strangers
            self._name_subject()
            self._begin(Beat.COUNTDOWN, self.seats)
        elif (self.beat == Beat.COUNTDOWN and self.beat_s >= 3 * COUNT_S) or (
            self.beat == Beat.RETAKE and self.beat_s >= RETAKE_S
        ):
            self._start_pose()
            self._begin(Beat.POSE, self.seats)
        elif self.beat == Beat.POSE:
            self._watch_pose(scene, seen)

    def _active_face(self, scene: Scene) -> Seen | None:
        lineup, before = self.lineup, self.subject
        chosen = [seen for seen in scene.faces if seen.face.id == self._chosen_id]
        if own := next(iter(chosen), None) or lineup.faces.get(self.table.view().game.active):
            return own
        if self.table.view().game.active not in lineup.unknown and not lineup.one_face:
            return None
        if self.beat == Beat.GATHER and len(lineup.strangers) > 1 and self.beat_s < IDENTIFY_S:
            return None
        # The nearest of the nameless, and no hopping between faces in the middle of a pose.
        others = lineup.strangers or scene.faces
        same = [seen for seen in others if before and seen.face.id == before.face.id and self.cue]
        return max(same or others, key=lambda seen: seen.face.box_xywh[2], default=None)

    def _watch_pose(self, scene: Scene, seen: Seen | None) -> None:
        if (pose := self.pose) is None:
            return
        pose.watch(scene, seen, self.lineup.step_s)
        if pose.frozen:
            self._accept(pose.frozen)
        elif seen is None or self._trouble(seen):
            self.beat_s = 0.0
        elif not self.table.posing:  # In a race that has begun, there is nothing left to call.
            return
        elif pose.resting_s >= REST_PATIENCE_S:
            self._call(Call.AT_REST, Take(scene, seen))
        elif not pose.resting_s and (pose.broke or (self.beat_s >= MOVING_PATIENCE_S and not pose.progress)):
            self._call(Call.MOVED, Take(scene, seen))

    def _call(self, call: Call, take: Take) -> None:
        self.calls.append(call)
        if len(self.calls) < MOST_TAKES:
            self._begin(Beat.RETAKE, self.seats)
        elif call is Call.MOVED:
            self._accept(take, held=False)
        else:
            self._keep(take, held=True)
            if self._guessed:  # perhaps it was somebody else's face, so the next turn asks again
                self.lineup.tracker.release(self.seats)
            with self._own_move():
                self.table.call_foul()
            self._catch_up(first=False)

    def _keep(self, take: Take, held: bool) -> Snapshot:
        game = self.table.view().game
        card = self.deck[self._secret or ""]
        snapshot = take.snapshot(
            self._name(game.active), card, (self.pose or FirstHold(card)).score(take), held
        )
        self.highlights.add(self.table.saved.id, game.turn, game.active, snapshot)
        return snapshot

    def _name_subject(self) -> None:
        """A nameless face, or one that the player has chosen, becomes theirs."""
        if (seen := self.subject) and (seen in self.lineup.strangers or seen.face.id == self._chosen_id):
            self.lineup.name(seen, self.table.view().game.active)

    def _accept(self, take: Take, held: bool = True) -> None:
        snapshot = self._keep(take, held)
        self._name_subject()
        if self.table.posing:
            with self._own_move():
                self.table.accept(close=held and snapshot.match and snapshot.likeness >= BONUS_LIKENESS)
        self.frozen, self.pose = snapshot, None
        self.table.show_face(snapshot.ranking)
        self._begin(None)
