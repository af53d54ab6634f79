"""A Showdown on stage."""

from functools import partial

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QColor

from facetop.deck import Deck
from facetop.games.base import places
from facetop.i18n import tr, trn
from facetop.party import Beat, ShowdownTable
from facetop.party.camera import ShowdownController
from facetop.party.camera.hands_free_controller import COUNT_S, LOOK_S
from facetop.party.camera.showdown_controller import CARD_S, DRUM_ROLL_S, POSE_S, spotlight_s, winner_at_s
from facetop.party.remarks import Reason, remarks
from facetop.ui import theme
from facetop.ui.party.finale import Standing, winners_text
from facetop.ui.party.hands_free import HandsFreePage
from facetop.ui.party.reveal import Entrant, draw_reveal
from facetop.ui.party.roll_call import draw_room, split_floor
from facetop.ui.party.scoreboard import chip_rect
from facetop.ui.party.stage import draw_countdown
from facetop.ui.party.words import join_names, remark_text
from facetop.ui.screen import Screen
from facetop.ui.show import AnimationPainter
from facetop.ui.show.animation_painter import FLIP_S, GLIDE, POP
from facetop.ui.show.costume import draw_costume
from facetop.ui.show.script import Step

# From the winner's face to the points' setting off, and their flight.
POINTS_AFTER_S, FLIGHT_S = 1.0, 1.0
COSTUME_DROP_S = 0.3


class ShowdownPage(HandsFreePage[ShowdownTable, ShowdownController]):
    """The page of a Showdown, in which all imitate the same card at once.

    Attributes:
        entrants: During a reveal, the players' results, the winner first.
    """

    COLOUR = theme.PINK

    def __init__(self, screen: Screen, table: ShowdownTable, deck: Deck) -> None:
        super().__init__(screen, table, deck, ShowdownController)
        self.entrants: list[Entrant] = []
        self._points_landed = True
        self._dressed: set[int] = set()

    def _watched(self) -> None:
        super()._watched()
        poses = self.controller.poses if self.controller.beat == Beat.POSE else {}
        dressed = {seat for seat, pose in poses.items() if pose.matched_s is not None}
        if dressed - self._dressed:
            self.context.show.play("coin")
        self._dressed = dressed

    def _reveal_steps(self) -> list[Step]:
        game = self.table.view().game
        last = game.last
        assert last
        snapshots = self._last_round_snapshots()
        order = {seat: (seat not in last.winners, -last.likeness[seat]) for seat in self.table.present}
        ranked = sorted(order, key=lambda seat: (order[seat], seat not in snapshots))
        said, ranks = remarks(ranked, snapshots), places([order[seat] for seat in ranked])
        self.entrants = [
            Entrant(
                seat,
                self.names[seat],
                snapshots[seat].picture if seat in snapshots else None,
                place,
                last.likeness[seat],
                remark_text(said[seat], self.deck),
                seat in last.winners,
            )
            for seat, place in zip(ranked, ranks, strict=True)
        ]
        self._points_landed, winner_s = False, winner_at_s(len(ranked))
        steps: list[Step] = [(0, partial(self.announce, tr("Let’s see!")))]
        for number, entrant in enumerate(self.entrants[:0:-1]):
            line = tr("{name}: {remark}", name=entrant.name, remark=entrant.remark)
            sound = "wrong" if said[entrant.seat].reason in (Reason.AT_REST, Reason.MOVED) else "pop"
            steps.append(
                (CARD_S + number * spotlight_s(len(ranked)), partial(self.announce, line, "", sound))
            )
        winners = [self.names[seat] for seat in last.winners]
        if winners:
            line = trn(
                "{names} takes the round!",
                "{names} share the round!",
                len(winners),
                names=join_names(winners),
            )
        else:
            line = tr("No point this time!")
        remark = self.entrants[0].remark if winners else ""
        return [
            *steps,
            (winner_s - DRUM_ROLL_S, partial(self.announce, tr("And the closest…"), "", "drumroll")),
            (
                winner_s,
                partial(self.announce, line, remark, "win" if winners else "trombone", f"{line} {remark}"),
            ),
            (winner_s + POINTS_AFTER_S + FLIGHT_S, self._land_points),
        ]

    def _land_points(self) -> None:
        self._points_landed = True
        if self.entrants[0].won:
            self.context.show.play("coin")
        self._update_chips()
        self.stage.refresh()

    def _update_chips(self) -> None:
        game, controller = self.table.view().game, self.controller
        revealing = controller.beat == Beat.REVEAL and game.last is not None
        winners = game.last.winners if revealing and game.last else ()
        owed = game.last.points if game.last and not self._points_landed else 0
        heats = controller.beat != Beat.REVEAL and len(controller.seats) < len(self.table.present)
        self._set_chips(
            [
                self._chip(
                    seat,
                    game.scores[seat] - owed if seat in winners else game.scores[seat],
                    status=tr("done") if seat in controller.posed else "",
                    lit=(heats and seat in controller.seats) or (seat in winners and not owed),
                    faded=seat in self.rig.lineup.unknown and seat not in controller.seats,
                )
                for seat in self.table.present
            ]
        )

    def _standings(self) -> tuple[str, list[Standing]]:
        game = self.table.view().game
        standings = [
            Standing(seat, self.names[seat], place, trn("{n} point", "{n} points", game.scores[seat]))
            for seat, place in enumerate(game.places or ())
        ]
        return winners_text(standings), standings

    def _draw_round(self, animation: AnimationPainter, beat: Beat) -> None:
        spot, height, room = split_floor(self.stage.floor)
        card_id, rig = self.table.view().game.card, self.rig
        draw_room(animation, rig, room)
        if beat == Beat.GATHER or not card_id:
            animation.card(None, spot._replace(scale=0.7 + 0.3 * animation.ease(0)), height)
            return
        animation.card(
            self.deck[card_id],
            spot,
            height,
            flip=animation.ease(0, FLIP_S, GLIDE) if beat == Beat.COUNTDOWN else 1,
        )
        if beat == Beat.COUNTDOWN:
            draw_countdown(animation, room.left() - 10, room.top() + 80, LOOK_S, COUNT_S)
            return
        for seat, pose in self.controller.poses.items():
            if pose.matched_s is not None and rig.scene and (seen := rig.lineup.faces.get(seat)):
                worn = (
                    1
                    if animation.reduced_motion
                    else min(1, abs(rig.scene.time_s - pose.matched_s) / COSTUME_DROP_S)
                )
                box = rig.live.box(seen)
                animation.touch(
                    box.adjusted(*(n * box.width() for n in (-0.8, -1.6, 0.8, 0.8))), rig.scene.time_s
                )
                if animation.rehearsing:
                    continue
                draw_costume(
                    animation.painter, card_id, seen.face, rig.live.point, POP.valueForProgress(worn)
                )
        picture = rig.live.rect
        fuse = QRectF(picture.left() + 3, picture.bottom() - 19, picture.width() - 6, 16)
        animation.touch(fuse, self.controller.beat_s)
        animation.painter.fillRect(fuse, QColor(theme.INK))
        fuse.setWidth(fuse.width() * max(0, 1 - self.controller.beat_s / POSE_S))
        animation.painter.fillRect(fuse.adjusted(0, 3, 0, 0), QColor(theme.YELLOW))

    def _draw_reveal(self, animation: AnimationPainter) -> None:
        last = self.table.view().game.last
        if not last or not self.entrants:
            return
        where = draw_reveal(animation, self.stage.floor, self.deck[last.card], self.entrants)
        won_s = winner_at_s(len(self.entrants))
        for seat in last.winners:
            chip = chip_rect(self.chips, seat, self.stage.height_units)
            animation.fly(
                f"+{last.points}",
                where[seat],
                QPointF(chip.right() - 24, chip.center().y()),
                won_s + POINTS_AFTER_S,
                FLIGHT_S,
            )
        if last.winners:
            animation.confetti(QRectF(0, 0, 1280, self.stage.height_units), won_s)
