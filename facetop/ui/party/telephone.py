"""Telephone on stage."""

from functools import partial

from PySide6.QtCore import QPointF, QRectF

from facetop.deck import Deck
from facetop.games.telephone import STARS, Chain
from facetop.i18n import tr, trn
from facetop.party import Beat, TelephoneTable
from facetop.party.camera import TelephoneController
from facetop.party.camera.hands_free_controller import COUNT_S, LOOK_S
from facetop.party.camera.telephone_controller import CARD_S, LINK_S
from facetop.ui import theme
from facetop.ui.party.finale import Standing
from facetop.ui.party.hands_free import HandsFreePage
from facetop.ui.party.roll_call import draw_room, split_floor
from facetop.ui.party.stage import MIDDLE, WIDTH, draw_countdown, draw_face
from facetop.ui.party.words import drift_texts
from facetop.ui.screen import Screen
from facetop.ui.show import AnimationPainter
from facetop.ui.show.animation_painter import FLIP_S, GLIDE, Spot, between
from facetop.ui.show.script import Step

FLIGHT_S = 1.0
_SCORE = Spot(WIDTH - 62, 38)


def _points_at_s(chain: Chain) -> float:
    return CARD_S + LINK_S * len(chain.links)


class TelephonePage(HandsFreePage[TelephoneTable, TelephoneController]):
    """The page of a game of Telephone, in which a grimace is passed from face to face."""

    COLOUR = theme.BLUE

    def __init__(self, screen: Screen, table: TelephoneTable, deck: Deck) -> None:
        super().__init__(screen, table, deck, TelephoneController)

    def _reveal_steps(self) -> list[Step]:
        game = self.table.view().game
        chain, faces = game.last, self._last_round_snapshots()
        assert chain
        steps: list[Step] = [
            (0, partial(self.announce, tr("Everybody, look!"), self.deck[chain.card].name, "whoosh"))
        ]
        for place, link in enumerate(chain.links):
            words, drifted = drift_texts(chain, place)
            remark = words[0] if link.seat in faces else tr("Gone missing!")
            line = tr("{name}: {remark}", name=self.names[link.seat], remark=remark)
            steps.append(
                (CARD_S + place * LINK_S, partial(self.announce, line, "", "wrong" if drifted else "pop"))
            )
        if chain.points == len(chain.parts):
            line, sound = tr("It got through!"), "win"
        else:
            line, sound = (
                (tr("Some of it got through!"), "right")
                if chain.points
                else (tr("Nothing like it!"), "trombone")
            )
        detail = trn(
            "{n} point of {most} for the team.",
            "{n} points of {most} for the team.",
            chain.points,
            most=len(chain.parts),
        )
        return [
            *steps,
            (_points_at_s(chain), partial(self.announce, line, detail, sound, f"{line} {detail}")),
        ]

    def _update_chips(self) -> None:
        game, controller = self.table.view().game, self.controller
        order = game.order
        if controller.beat == Beat.REVEAL and game.last:
            order = (
                *(link.seat for link in game.last.links),
                *(n for n in order if n not in [link.seat for link in game.last.links]),
            )
        playing = controller.beat in (Beat.GATHER, Beat.COUNTDOWN, Beat.POSE)
        statuses = [tr("done")] * game.passed + [tr("now")] + [tr("eyes shut")] * len(order)
        self._set_chips(
            [
                self._chip(
                    seat,
                    status=status if playing else "",
                    lit=seat in controller.seats,
                    faded=seat in self.rig.lineup.unknown and seat not in controller.seats,
                )
                for seat, status in zip(order, statuses, strict=False)
            ]
        )

    def _standings(self) -> tuple[str, list[Standing]]:
        game = self.table.view().game
        stars = "★" * (game.stars or 0) + "☆" * (STARS - (game.stars or 0))
        line = trn(
            "{n} point of {most} for the team.",
            "{n} points of {most} for the team.",
            game.score,
            most=game.possible,
        )
        return line, [Standing(seat, name, 1, stars, team=True) for seat, name in enumerate(self.names)]

    def _draw_round(self, animation: AnimationPainter, beat: Beat) -> None:
        spot, height, room = split_floor(self.stage.floor)
        controller, game = self.controller, self.table.view().game
        seen = self.rig.lineup.faces.get(controller.seats[0])
        draw_room(animation, self.rig, room, seen)
        animation.tag(f"★ {game.score}", _SCORE, 26, 110, theme.YELLOW)
        turned = animation.ease(0, FLIP_S, GLIDE)
        shown = {Beat.COUNTDOWN: turned, Beat.POSE: 1 - turned}.get(beat, 0) if self.table.in_round else 0
        if shown < 0.5 or self.table.paused:
            animation.card(None, spot, height, flip=0 if self.table.paused else shown)
        elif before := controller.to_copy:
            seat = self.table.seat_of(before.name) or 0
            draw_face(
                animation, before.picture, before.name, seat, spot._replace(scale=2 * shown - 1), height
            )
        else:
            animation.card(controller.card, spot, height, flip=shown)
        if beat == Beat.COUNTDOWN:
            draw_countdown(animation, room.left() + 50, room.top() + 80, LOOK_S, COUNT_S)
        elif beat == Beat.POSE:
            animation.ring(
                self.rig.live.rect.right() - 64, self.rig.live.rect.top() + 64, 76, controller.pose.progress
            )

    def _draw_reveal(self, animation: AnimationPainter) -> None:
        game, floor = self.table.view().game, self.stage.floor
        chain = game.last
        if not chain:
            return
        faces = self._last_round_snapshots()
        step = min(floor.width() / (len(chain.links) + 1), 310)
        height, large = min((step - 24) / 0.8, floor.height() - 130), floor.height() - 40
        y, left = floor.center().y() - 44, MIDDLE - step * len(chain.links) / 2
        foot = y + height / 2
        animation.card(self.deck[chain.card], Spot(left, y), height, flip=animation.ease(0.2, FLIP_S, GLIDE))
        animation.tag(self.deck[chain.card].name, Spot(left, foot + 4, animation.ease(0.6)), 22, step - 8)
        for place, link in enumerate(chain.links):
            x, start_s, name = left + step * (place + 1), CARD_S + place * LINK_S, self.names[link.seat]
            settled = animation.ease(start_s + 0.62 * LINK_S, 0.25 * LINK_S, GLIDE)
            if settled < 1:
                animation.card(None, Spot(x, y, opacity=0.45), height)
            if not animation.after(start_s):
                continue
            face = faces[link.seat].picture if link.seat in faces else None
            words, drifted = drift_texts(chain, place)
            if settled >= 1:
                draw_face(animation, face, name, link.seat, Spot(x, y), height)
                animation.tag(name, Spot(x, foot + 4), 22, step - 8, theme.SEATS[link.seat])
                for line, text in enumerate(words[:3]):
                    animation.tag(
                        text,
                        Spot(x, foot + 44 + 33 * line),
                        19,
                        step - 6,
                        theme.RED if drifted else theme.GREEN,
                    )
                animation.badge("→", Spot(x - step / 2, y), 50, theme.RED if drifted else theme.GREEN)
        # The newest face is large for a moment, over the others.
        place = int((animation.time_s - CARD_S) // LINK_S)
        if 0 <= place < len(chain.links):
            start_s, link = CARD_S + place * LINK_S, chain.links[place]
            if (settled := animation.ease(start_s + 0.62 * LINK_S, 0.25 * LINK_S, GLIDE)) < 1:
                x = left + step * (place + 1)
                shown_x = min(x + 0.4 * (large - height), floor.right() - 0.4 * large)
                scale = between(0.4 + 0.6 * animation.ease(start_s), height / large, settled)
                spot = Spot(between(shown_x, x, settled), between(floor.center().y(), y, settled), scale)
                face = faces[link.seat].picture if link.seat in faces else None
                draw_face(animation, face, self.names[link.seat], link.seat, spot, large)
        end_s = _points_at_s(chain)
        start = QPointF(left + step * len(chain.links), y)
        landed = not chain.points or animation.fly(
            f"+{chain.points}", start, QPointF(*_SCORE[:2]), end_s + 0.3, FLIGHT_S
        )
        score = game.score if landed else game.score - chain.points
        animation.tag(f"★ {score}", _SCORE, 26, 110, theme.YELLOW)
        if chain.points == len(chain.parts):
            animation.confetti(QRectF(0, 0, WIDTH, self.stage.height_units), end_s)
