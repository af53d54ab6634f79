"""The warm-up: a look at light and distance, then moves to copy, which are also the judge's lesson."""

from collections.abc import Sequence
from enum import Enum, auto
from functools import partial
from statistics import median

import numpy as np

from facetop.deck import PARTS, REST, Card, Recipe
from facetop.errors import FacetopError
from facetop.i18n import gettext_noop, tr, trn
from facetop.judge import Scene, Seen
from facetop.judge.prompter import FRAMES_KEPT
from facetop.personal.feedback import sample_evenly
from facetop.personal.lesson import FIRST_REST, LAST_REST, STEPS, LessonResult, recipe_for, teach
from facetop.practice.alternative_hints import HINT_S
from facetop.practice.coaching import Activity, CoachLine, Event, Mood, sentences
from facetop.practice.corrections import Correction
from facetop.practice.imitation import Imitation
from facetop.practice.player_session import PlayerSession
from facetop.practice.reading import chance, needs_ears

# About 40 s. The surest come first, and the mouth takes turns with the rest.
FIRST_MOVES = (
    *("mouth.grin", "brows.up", "mouth.open", "eyes.shut", "mouth.kiss"),
    *("brows.down", "mouth.tongue", "mouth.puff"),
)
ALL_MOVES = (*FIRST_MOVES, *(step for step in STEPS[1:-1] if step not in FIRST_MOVES))
# A narrower face is read less surely. Above this share of the picture's height, the jaw drops out of it.
_SHARP_PX, _CLOSEST = 110, 0.8
# All must be well for this long. A room that will do, though it could be better, is taken after the second.
_WELL_S, _MAKE_DO_S = 1.5, 8.0
# The cheer after a move lasts at least the first, and waits up to the second for the face to let go.
_CHEER_S, _LET_GO_S = 1.0, 5.0
_PRAISED_PROBABILITY = 0.15
_CHEERS = (
    gettext_noop("Yes!"),
    gettext_noop("Brilliant!"),
    gettext_noop("What a face!"),
    gettext_noop("That’s it!"),
    gettext_noop("Perfect!"),
)


class WarmUpPhase(Enum):
    """The step that a warm-up is at, from the checks of the room to the fitted personal model."""

    LOOK = auto()
    REST = auto()
    MOVE = auto()
    CHEER = auto()
    STUDY = auto()
    DONE = auto()


class RoomCheck(Enum):
    """One of the warm-up's checks of the room. Its value is the text that says that it has passed."""

    FACE = gettext_noop("I can see you")
    LIGHT = gettext_noop("There is enough light")
    DISTANCE = gettext_noop("You are at a good distance")


class WarmUp(Activity):
    """The warm-up: checks of the room, then facial movements to copy, which train a personal model.

    No picture is ever stored.

    Args:
        player_session: The player.
        moves: The movements to ask for, each as "part.value".

    Attributes:
        moves: Each is "part.value". `index` is the present one's place.
        passed: The checks of the room that are well just now.
        sureness: For each move that was made, the judge's probability for it before any lesson.
        skipped: The moves that the player cannot do.
        taught: What came of the lesson, once it is DONE; None if it failed.
    """

    def __init__(self, player_session: PlayerSession, moves: Sequence[str]) -> None:
        super().__init__(player_session)
        self.moves, self.index = moves, 0
        self.stage = WarmUpPhase.LOOK
        self.passed: set[RoomCheck] = set()
        self.imitation: Imitation | None = None
        self.sureness: dict[str, float] = {}
        self.skipped: list[str] = []
        self.taught: LessonResult | None = None
        self._takes: dict[str, list[np.ndarray]] = {}
        self.stage_s = self._well_s = 0.0
        self._too_close = False

    @property
    def move(self) -> str:
        """The movement that is being asked for, as "part.value"; LAST_REST after the last."""
        return self.moves[self.index] if self.index < len(self.moves) else LAST_REST

    @property
    def marks(self) -> list[bool | None]:
        """For each move, whether it was made; None if it is still to come."""
        made = dict.fromkeys(self.skipped, False) | dict.fromkeys(self._takes, True)
        return [made.get(move) for move in self.moves]

    @property
    def asked(self) -> Recipe:
        """The face that the player should be making: the present movement, or rest between two."""
        return recipe_for(self.move) if self.stage is WarmUpPhase.MOVE else REST

    @property
    def progress(self) -> float:
        """How much of the present hold, or of learning the resting face, is done, from 0 to 1."""
        if self.stage is WarmUpPhase.REST:
            return self.player_session.learning or 0.0
        return (
            self.imitation.progress
            if self.imitation and self.stage in (WarmUpPhase.MOVE, WarmUpPhase.CHEER)
            else 0.0
        )

    @property
    def tone(self) -> float | None:
        """The pitch of the feedback hum, from 0 to 1, while a movement is asked for; otherwise None."""
        if (
            self.stage is not WarmUpPhase.MOVE
            or not self.imitation
            or self.move == LAST_REST
            or not self.player_session.judged
        ):
            return None
        return 0.6 * self.imitation.likeness**0.3 + 0.4 * self.imitation.progress

    @property
    def line(self) -> CoachLine:
        """The line that the coach shows and speaks now."""
        if self.stage is WarmUpPhase.LOOK:
            return self._advice()
        if self.stage is WarmUpPhase.STUDY:
            return CoachLine(tr("Learning your face…"), Mood.NEWS)
        if self.stage is WarmUpPhase.DONE:
            return CoachLine(self._result(), Mood.GOOD, True)
        if self.stage is WarmUpPhase.CHEER:
            # A face that the judge took for another move may yet be refused, so it gets no praise.
            sure = self.sureness[self.move] >= _PRAISED_PROBABILITY
            cheer = tr(_CHEERS[self.index % len(_CHEERS)]) if sure else tr("Thank you, I’ll look at that")
            if self.stage_s > 2 * _CHEER_S:
                return CoachLine(tr("And relax"))
            shut = recipe_for(self.move).eyes == "shut"
            return CoachLine(cheer, Mood.GOOD, True, sentences(cheer, tr("Open your eyes!") if shut else ""))
        if (obstacle := self.player_session.obstacle_to(self.asked)) or not self.imitation:
            return CoachLine(obstacle or "")
        if self.move == LAST_REST:
            return CoachLine(tr("And relax"))
        if self.imitation.progress:
            return CoachLine(tr("Hold it…"), Mood.GOOD, spoken="")
        part, value = self.move.split(".")
        asked = Correction(part, value)
        correction = self.imitation.corrector.correction or asked
        hint = correction.words(self.imitation.elapsed_s)
        is_first_hint = self.index == 0 and self.imitation.elapsed_s < HINT_S and correction == asked
        return CoachLine(
            hint,
            spoken=sentences(
                tr("Copy me!") if is_first_hint else "",
                hint,
                tr("I’ll tell you when") if needs_ears(self.asked) else "",
            ),
        )

    def see(self, scene: Scene) -> None:
        """Advance the warm-up by one judged frame."""
        player_session = self.player_session
        holding = self.imitation is not None and bool(self.imitation.faces) and self.move != LAST_REST
        player_session.see(scene, posing=holding and self.stage is WarmUpPhase.MOVE)
        if player_session.judged is not None:
            self.stage_s += player_session.step_s
        if self.stage is WarmUpPhase.LOOK:
            self._look(scene)
        elif self.stage in (WarmUpPhase.MOVE, WarmUpPhase.CHEER) and not player_session.ready:
            # The camera has changed, or the player: a lesson is of one face, through one camera.
            self.index, self.skipped, self.sureness, self._takes, self.imitation = 0, [], {}, {}, None
            self._go_to(WarmUpPhase.REST)
        elif self.stage is WarmUpPhase.REST and player_session.ready:
            self._ask()
        elif self.stage is WarmUpPhase.MOVE and self.imitation:
            self.imitation.update()
            if self.imitation.done:
                self._keep(self.imitation)
        elif self.stage is WarmUpPhase.CHEER and self._has_let_go(player_session.judged):
            self.index += 1
            self._ask()

    def insist(self) -> None:
        """Accept the face that the player holds as the present movement, though the judge does not see it."""
        if self.stage is WarmUpPhase.MOVE and self.imitation:
            self.imitation.insist()

    def skip(self) -> None:
        """Skip a movement that the player cannot make. No card that needs it will be dealt to them."""
        if self.stage is WarmUpPhase.MOVE and self.move != LAST_REST:
            self.skipped.append(self.move)
            self.index += 1
            self._ask()

    def surest_card(self, cards: Sequence[Card]) -> Card:
        """The one of `cards` that this player is likeliest to win, by how the warm-up went."""

        def doubts(card: Card) -> tuple[int, float, bool]:
            moves = [f"{part}.{value}" for part, value in card.recipe.moved().items()]
            doubt = round(1 - min((self.sureness.get(move, 0) for move in moves), default=0), 1)
            return (len(moves) if doubt < 0.5 else len(PARTS) + len(moves)), doubt, needs_ears(card.recipe)

        # Of two as sure, the later in the deck is the sillier.
        return min(reversed(cards), key=doubts)

    def _go_to(self, stage: WarmUpPhase) -> None:
        self.stage, self.stage_s = stage, 0.0

    def _look(self, scene: Scene) -> None:
        seen, before = self.player_session.seen, self.passed
        self.passed = set()
        if seen:
            _, _, width, height = seen.face.box_xywh
            self._too_close = height > _CLOSEST * scene.frame_bgr.shape[0]
            well = {
                RoomCheck.FACE: seen.verdict.trouble in (None, "dark", "far"),
                RoomCheck.LIGHT: not scene.dim,
                RoomCheck.DISTANCE: width >= _SHARP_PX and not self._too_close,
            }
            self.passed = {check for check in RoomCheck if well[check]}
        all_well = len(self.passed) == len(RoomCheck)
        if all_well and len(before) < len(RoomCheck):
            self.events.append(Event.PART)
        self._well_s = self._well_s + self.player_session.step_s if all_well else 0.0
        if self._well_s >= _WELL_S or self.stage_s >= _MAKE_DO_S:
            # The player may have moved, or put a lamp on.
            self.player_session.relearn()
            self._go_to(WarmUpPhase.REST)

    def _advice(self) -> CoachLine:
        if self.player_session.somebody_else:
            return CoachLine(self.player_session.obstacle or "")
        if self.player_session.seen is None:
            return CoachLine(tr("Sit in front of me"))
        if RoomCheck.LIGHT not in self.passed:
            return CoachLine(tr("It is a bit dark. Can you turn on a lamp in front of you?"))
        if RoomCheck.DISTANCE not in self.passed:
            return CoachLine(tr("Move back a little") if self._too_close else tr("Come a little closer"))
        if RoomCheck.FACE not in self.passed:
            return CoachLine(self.player_session.obstacle or "")
        return CoachLine(tr("There you are!"), Mood.GOOD)

    def _ask(self) -> None:
        if self.player_session.timer.is_up:
            self.moves = self.moves[: self.index]
        self.imitation = Imitation(recipe_for(self.move), self.player_session)
        self._go_to(WarmUpPhase.MOVE)

    def _keep(self, imitation: Imitation) -> None:
        # The resting face may have been mended since the first move, as when hair is pushed back.
        self._takes[FIRST_REST] = [seen.features for seen in self.player_session.rest_faces]
        self._takes[self.move] = [seen.features for seen in sample_evenly(imitation.faces, FRAMES_KEPT)]
        if self.move == LAST_REST:
            self._go_to(WarmUpPhase.STUDY)
            player_session = self.player_session
            player_session.services.run(
                partial(teach, player_session.services.model(), self._takes, player_session.personal),
                self._studied,
            )
            return
        self.sureness[self.move] = median(
            chance(seen.verdict.part_probs, *self.move.split(".")) for seen in imitation.faces
        )
        self.events.append(Event.WON)
        self._go_to(WarmUpPhase.CHEER)

    def _has_let_go(self, seen: Seen | None) -> bool:
        """Whether to go on. Too soon, and the next move's frames would teach that this one is rest."""
        relaxed = seen is not None and chance(seen.verdict.part_probs, *self.move.split(".")) < 0.3
        return self.stage_s >= (_CHEER_S if relaxed else _LET_GO_S)

    def _studied(self, taught: LessonResult | None) -> None:
        self.taught, player_session = taught, self.player_session
        self._go_to(WarmUpPhase.DONE)
        if taught and taught.personal:
            player_session.adopt(taught.personal)
        pairs = [
            {(move.partition(".")[0], move.partition(".")[2]) for move in some}
            for some in (self.moves, self.skipped)
        ]
        try:
            player_session.profile.save_face(skipped=(player_session.profile.skipped - pairs[0]) | pairs[1])
        except FacetopError as error:
            player_session.services.warn(str(error))

    def _result(self) -> str:
        if self.taught is None:
            return tr("I could not learn that just now.")
        made = len(self.moves) - len(self.skipped) - len(self.taught.refused_moves)
        count = trn("You made {n} face!", "You made {n} faces!", made) if made > 0 else ""
        return sentences(count, tr("Now I know your face better.") if made else tr("We can try again later."))
