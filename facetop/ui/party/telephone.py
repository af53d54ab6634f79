"""Telephone on stage."""

from functools import partial

from PySide6.QtCore import QPointF, QRectF

from facetop.deck import Deck
from facetop.games.telephone import STARS, Chain
from facetop.i18n import tr, trn
from facetop.party import Beat, TelephoneTable
from facetop.party.camera import TelephoneController
from facetop.party.camera.telephone_controller import CARD_S, LINK_S
from facetop.ui import theme
from facetop.ui.party.hands_free import HandsFreePage
from facetop.ui.party.podium import Standing
from facetop.ui.party.roll_call import draw_room, split_floor
from facetop.ui.party.stage import MIDDLE, WIDTH, draw_countdown, draw_face
from facetop.ui.party.tiles import draw_meter, tile_spots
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
        playing = controller.beat in (Beat.GATHER, Beat.COUNTDOWN, Beat.POSE)
        statuses = [tr("done")] * game.passed + [tr("now")] + [tr("eyes shut")] * len(order)
        self._set_chips(
            [
                self._chip(seat, status=status if playing else "")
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
        return line, [Standing(self.who(seat), 1, stars, team=True) for seat in range(len(self.names))]

    def _draw_round(self, animation: AnimationPainter, beat: Beat) -> None:
        spot, height, area = split_floor(self.stage.whole_floor)
        controller, game = self.controller, self.table.view().game
        if beat == Beat.GATHER and self._is_looking_for_somebody:
            draw_room(animation, self, area)
        else:
            self._draw_chain(animation, area, beat)
        animation.tag(f"★ {game.score}", _SCORE, 26, 110, theme.YELLOW)
        turned = animation.ease(0, FLIP_S, GLIDE)
        shown = {Beat.COUNTDOWN: turned, Beat.POSE: 1 - turned}.get(beat, 0) if self.table.in_round else 0
        if self._draw_newcomer(animation, spot, height):
            return
        if shown < 0.5 or self.table.paused:
            animation.card(None, spot, height, flip=0 if self.table.paused else shown)
        elif before := controller.to_copy:
            who = self.who(self.table.seat_of(before.name) or 0)
            draw_face(animation, before.picture, who, spot._replace(scale=2 * shown - 1), height)
        else:
            animation.card(controller.card, spot, height, flip=shown)
        if beat == Beat.COUNTDOWN:
            at = Spot(spot.x, spot.y + height / 2 + 64)
            draw_countdown(animation, at, controller.look_s, controller.COUNT_S, 120)

    def _draw_chain(self, animation: AnimationPainter, area: QRectF, beat: Beat) -> None:
        """The player whose turn it is, large, and the others in the chain's order beside them."""
        (seat,), width = self.controller.seats, 0.44 * area.width()
        (spot,), height = tile_spots(area.adjusted(0, 0, width - area.width(), 0), 1, 460)
        self._draw_tile(animation, seat, spot, height)
        if beat == Beat.POSE:
            draw_meter(animation, spot, height, self.controller.pose.progress)
        others = [other for other in self.table.view().game.order if other != seat]
        spots, height = tile_spots(area.adjusted(width, 0, 0, 0), len(others), 240)
        for other, spot in zip(others, spots, strict=True):
            self._draw_tile(animation, other, spot, height)

    def _draw_reveal(self, animation: AnimationPainter) -> None:
        game, floor = self.table.view().game, self.stage.whole_floor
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
            x, start_s, who = left + step * (place + 1), CARD_S + place * LINK_S, self.who(link.seat)
            settled = animation.ease(start_s + 0.62 * LINK_S, 0.25 * LINK_S, GLIDE)
            if settled < 1:
                animation.card(None, Spot(x, y, opacity=0.45), height)
            if not animation.after(start_s):
                continue
            face = faces[link.seat].picture if link.seat in faces else None
            words, drifted = drift_texts(chain, place)
            if settled >= 1:
                draw_face(animation, face, who, Spot(x, y), height)
                animation.tag(who.name, Spot(x, foot + 4), 22, step - 8, who.colour)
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
                draw_face(animation, face, self.who(link.seat), spot, large)
        end_s = _points_at_s(chain)
        start = QPointF(left + step * len(chain.links), y)
        landed = not chain.points or animation.fly(
            f"+{chain.points}", start, QPointF(*_SCORE[:2]), end_s + 0.3, FLIGHT_S
        )
        score = game.score if landed else game.score - chain.points
        animation.tag(f"★ {score}", _SCORE, 26, 110, theme.YELLOW)
        if chain.points == len(chain.parts):
            animation.confetti(QRectF(0, 0, WIDTH, self.stage.height_units), end_s)
