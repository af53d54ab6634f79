"""What Top Face paints on its stage."""

from typing import TYPE_CHECKING, Any, Protocol

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QImage

from facetop.deck import Deck
from facetop.games import CONTEST, TopFaceView
from facetop.games.topface import BONUS_POINTS, PURPLE_POINTS, WHITE_POINTS, Phase, TurnResult
from facetop.i18n import tr
from facetop.party import Beat, Party, Snapshot, TopFaceTable
from facetop.ui import theme
from facetop.ui.cards import CardGrid
from facetop.ui.party.character import Reaction, robot_image, robot_imitation
from facetop.ui.party.roll_call import draw_roll_call, draw_room
from facetop.ui.party.scoreboard import ScoreChip, chip_rect
from facetop.ui.party.stage import MIDDLE, WIDTH, Stage, Who, draw_countdown, draw_face, draw_flash
from facetop.ui.party.turn_result import draw_result
from facetop.ui.show import AnimationPainter
from facetop.ui.show.animation_painter import FLIP_S, GLIDE, Spot
from facetop.ui.show.sprites import centred

if TYPE_CHECKING:
    from facetop.party.camera import Referee
    from facetop.ui.party.rig import GameRig

# The middle of the column on the right, which says who is next and holds their button.
NEXT_X = 1080
# The column on the left of a race, for the face.
_FACE_COLUMN = 290
_POINTS_AT_S, _FLIGHT_S = 1.0, 1.0
POINTS_LAND_S = _POINTS_AT_S + _FLIGHT_S


def grid_area(floor: QRectF) -> QRectF:
    """The rectangle within the main area, `floor`, that the grid of cards takes while players guess."""
    return floor.adjusted(_FACE_COLUMN, -6, 8, 6)


class TopFaceViewModel(Protocol):
    """The state of a game of Top Face that its painter reads."""

    party: Party
    table: TopFaceTable
    game: TopFaceView
    deck: Deck
    stage: Stage
    grid: CardGrid
    chips: list[ScoreChip]
    # Both are None in a game with no camera.
    rig: "GameRig[Any] | None"
    referee: "Referee | None"

    @property
    def names(self) -> list[str]:
        """The players' names, by seat."""

    @property
    def beat(self) -> Beat | None:
        """The phase of the camera's refereeing, such as countdown or pose; None if there is none."""

    @property
    def peeking(self) -> bool:
        """Whether the secret card is on screen."""

    @property
    def clock(self) -> tuple[str, bool]:
        """The countdown's seconds as text, and whether it times a player who buzzed or the whole turn."""

    def who(self, seat: int) -> Who:
        """How that seat's player looks on stage."""

    def on_phone(self, seat: int) -> bool:
        """Whether that seat's player has a connected phone."""


class TopFacePainter:
    """The painter of a game of Top Face: the roll call, the secret card, the pose, the race or the result."""

    def __init__(self, page: TopFaceViewModel) -> None:
        self._page = page
        self._scored = self._snapped = False

    def begin(self, scored: bool, snapped: bool) -> None:
        """Start a new animation.

        Args:
            scored: Whether it opens with the last turn's points flying to the scoreboard.
            snapped: Whether it opens with the camera's flash.
        """
        self._scored, self._snapped = scored, snapped

    @property
    def face(self) -> Snapshot | QImage | None:
        """The picture of the grimace that the players are guessing, or None if there is none."""
        page = self._page
        if shown := page.table.face_on_show:
            return robot_imitation(page.deck[shown], page.game.active)
        return page.referee.frozen if page.referee else None

    def draw(self, animation: AnimationPainter) -> None:
        """Paint the present phase of the turn. Nothing is painted while the game is paused."""
        # Nobody searches the cards while the clock stands.
        if not self._page.table.paused:
            self._draw_floor(animation, self._page.stage.floor)

    def _draw_floor(self, animation: AnimationPainter, floor: QRectF) -> None:
        page = self._page
        if page.rig and page.beat == Beat.ROLL_CALL:
            draw_roll_call(animation, page, floor)
        elif page.game.phase == Phase.RACE:
            self._draw_race(animation, floor)
        elif page.table.posing:
            self._draw_pose(animation, floor)
        elif page.game.last and page.game.phase != Phase.LOOK:
            self._draw_result(animation, floor, page.game.last)
        else:
            self._draw_card(animation, floor)

    def draw_miss(self, miss: TurnResult, animation: AnimationPainter, area: QRectF, start_s: float) -> None:
        """Paint a turn whose card nobody found, in `area` from `start_s` on, for a Competition's finale."""
        animation.tag(
            tr("Nobody found it"), Spot(area.center().x(), area.top() + 16), 22, area.width(), theme.PURPLE
        )
        page = self._page
        draw_result(
            animation,
            area.adjusted(0, 36, 0, 0),
            miss,
            page.table.seats,
            page.who,
            page.deck,
            self._face_of(miss),
            start_s,
        )

    def _face_of(self, result: TurnResult) -> Snapshot | QImage | None:
        page = self._page
        if page.table.seats[result.active].camera:
            return robot_imitation(page.deck[result.card], result.active) if result.card else None
        return page.party.highlights.of_round(page.table.saved.id, result.turn).get(result.active)

    def _draw_live(self, animation: AnimationPainter, area: QRectF) -> bool:
        """The active player, close up. Returns whether there is a camera to show them."""
        page = self._page
        if not page.rig or not page.referee or page.rig.problem or page.table.seats[page.game.active].camera:
            return False
        if (seen := page.referee.subject) and page.rig.lineup.called is None:
            who, spot = page.who(page.game.active), Spot(area.center().x(), area.center().y())
            page.rig.draw_player(animation, seen, who, spot, area.height())
            animation.tag(who.name, Spot(spot.x, area.bottom()), 22, area.width(), who.colour)
        else:
            draw_room(animation, page, area)
        return True

    def _draw_next(self, animation: AnimationPainter, floor: QRectF) -> None:
        page, y = self._page, floor.center().y()
        name, camera = page.table.seats[page.game.active]
        if page.peeking:
            call, hint = tr("Got it?"), tr("The card hides when you press the button.")
        else:
            call = tr("{name} is next", name=name) if page.game.last else name
            hint = tr("Find the face that it shows.") if camera else tr("Everybody else, look away!")
            if page.on_phone(page.game.active):
                hint = tr("{name}, look at your phone.", name=name)
        animation.tag(call, Spot(NEXT_X, y - 110), 32, 350, page.who(page.game.active).colour)
        animation.words(hint, Spot(NEXT_X, y - 42), 24, 340, lines=2)

    def _draw_card(self, animation: AnimationPainter, floor: QRectF) -> None:
        page, height = self._page, min(floor.height() - 36, 480)
        y = floor.center().y() - 8
        live = self._draw_live(animation, centred(0.8 * height, height, 460 - 0.43 * height, y))
        x = 460 + 0.43 * height if live else 460
        secret = page.table.view(page.game.active).game.card if page.peeking else None
        card = page.deck[secret] if secret else None
        animation.card(card, Spot(x, y), height, flip=animation.ease(0, FLIP_S, GLIDE) if card else 0)
        if card:
            animation.tag(card.name, Spot(x, y + height / 2, animation.ease(FLIP_S)), 24, 0.8 * height)
        self._draw_next(animation, floor)

    def _draw_pose(self, animation: AnimationPainter, floor: QRectF) -> None:
        from facetop.party.camera.referee import COUNT_S

        page, height = self._page, min(floor.height() - 30, 520)
        area = centred(1.1 * height, height, MIDDLE, floor.center().y())
        self._draw_live(animation, area)
        if page.beat == Beat.COUNTDOWN:
            draw_countdown(animation, Spot(area.left() - 60, area.center().y()), 0, COUNT_S, 190)
        elif page.beat == Beat.RETAKE:
            animation.badge("!", Spot(area.left() - 60, area.center().y(), animation.ease(0)), 190, theme.RED)
        elif page.beat == Beat.POSE and page.referee and page.referee.pose:
            animation.ring(area.left() - 100, area.center().y(), 120, page.referee.pose.progress)

    def _draw_result(self, animation: AnimationPainter, floor: QRectF, result: TurnResult) -> None:
        page = self._page
        area = floor.adjusted(0, 0, -380, 0) if not page.table.over else floor
        card = draw_result(
            animation, area, result, page.table.seats, page.who, page.deck, self._face_of(result)
        )
        if not page.table.over:
            self._draw_next(animation, floor)
        if not self._scored:
            return
        found, contest = result.guesser is not None, page.game.challenge == CONTEST
        if contest:
            gain = WHITE_POINTS if found else 0
            if result.bonus:
                gain += BONUS_POINTS
        else:
            gain = -1 if found else 0  # a card leaves the hand
        gains = {result.active: gain}
        if result.guesser is not None and contest:
            gains[result.guesser] = PURPLE_POINTS
        for number, (seat, gain) in enumerate(gains.items()):
            chip = chip_rect(page.chips, seat, page.stage.height_units)
            if gain:
                start = card + QPointF(110 * number - 55, -60)
                animation.fly(
                    f"{gain:+}", start, QPointF(chip.right() - 24, chip.center().y()), _POINTS_AT_S, _FLIGHT_S
                )
        if found:
            animation.confetti(QRectF(0, 0, WIDTH, page.stage.height_units), 0.6)

    def _draw_race(self, animation: AnimationPainter, floor: QRectF) -> None:
        page, game, face = self._page, self._page.game, self.face
        x, height = (
            floor.left() + _FACE_COLUMN / 2 - 8,
            min(floor.height() - (165 if page.table.seats[-1].camera else 130), 335),
        )
        top, foot = Spot(x, floor.top() + height / 2), floor.top() + height + 12
        small = min(floor.bottom() - foot, 165)
        current = (
            page.grid.current()
            if page.grid.underMouse() or page.table.buzzers or page.grid.hasFocus()
            else None
        )
        close_up = current if current and current.id in game.purple else None
        if face is not None:
            picture = face.picture if isinstance(face, Snapshot) else face
            draw_face(animation, picture, page.who(game.active), top, height)
        elif not self._draw_live(animation, centred(0.8 * height, height, top.x, top.y)):
            animation.card(close_up, top, height, "purple")
            close_up = None
        cameras = [n for n in page.table.present if page.table.seats[n].camera and n != game.active]
        slots = [Spot(x - 70, foot + small / 2), Spot(x + 70, foot + small / 2)]
        for seat, slot in zip(cameras, slots, strict=False):
            self._draw_camera_seat(animation, seat, slot, small)
        if close_up and len(cameras) < 2:
            animation.card(close_up, slots[1] if cameras else Spot(x, slots[0].y), small, "purple")
        self._draw_cards(animation, floor)
        seconds, own = page.clock
        if seconds:
            animation.badge(seconds, Spot(WIDTH - 62, 56), 108, theme.RED if own else theme.WHITE)
        if self._snapped and isinstance(face, Snapshot):
            draw_flash(animation)

    def _draw_cards(self, animation: AnimationPainter, floor: QRectF) -> None:
        """The cards of a race, unless a widget shows them, as the page's grid does."""

    def _draw_camera_seat(self, animation: AnimationPainter, seat: int, slot: Spot, height: float) -> None:
        page = self._page
        picks = [card for who, card in page.game.wrong if who == seat]
        thinking = page.table.has_seen_face and page.game.picks_left[seat]
        mood = Reaction.THINKING if thinking else Reaction.CRUSHED if picks else Reaction.WATCHING
        draw_face(animation, robot_image(mood.value, seat), page.who(seat), slot, height)
        if picks:
            animation.card(
                page.deck[picks[-1]],
                Spot(slot.x + 0.38 * height, slot.y - 0.22 * height),
                0.55 * height,
                "purple",
            )
        words = {
            Reaction.THINKING: tr("Hmm…"),
            Reaction.CRUSHED: tr("Oh no…"),
            Reaction.WATCHING: tr("Show me!"),
        }
        animation.tag(words[mood], Spot(slot.x, slot.y + height / 2 - 6), 17, 130, page.who(seat).colour)
