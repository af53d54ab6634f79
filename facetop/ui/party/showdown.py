"""A Showdown on stage: the round's card on the left, and the players' faces beside it."""

from collections.abc import Sequence
from functools import partial

from PySide6.QtCore import QRectF
from PySide6.QtGui import QColor

from facetop.deck import Card, Deck, standard_deck
from facetop.games.showdown import Round
from facetop.i18n import tr, trn
from facetop.party import Beat, Picture, ShowdownTable
from facetop.party.camera import ShowdownController
from facetop.party.camera.replay import REPLAY_S
from facetop.party.camera.rounds import ShowdownRound
from facetop.ui import theme
from facetop.ui.party.finale import winners_text
from facetop.ui.party.hands_free import HandsFreePage
from facetop.ui.party.podium import Standing
from facetop.ui.party.roll_call import draw_room, split_floor
from facetop.ui.party.stage import WIDTH, draw_countdown, draw_crown, draw_face
from facetop.ui.party.tiles import draw_labels, draw_marks, draw_meter, tile_spots
from facetop.ui.screen import Screen
from facetop.ui.show import AnimationPainter
from facetop.ui.show.animation_painter import BOUNCE, FLIP_S, GLIDE, Spot
from facetop.ui.show.script import Step
from facetop.ui.show.sprites import centred

# After the flash, before the losers' results show.
_LOSERS_AT_S = 0.4
_SLOW_MOTION = 2
# The row of small tiles for those who watch a duel.
_SIDELINE = 130


class ShowdownPage(HandsFreePage[ShowdownTable, ShowdownController]):
    """The page of a Showdown."""

    COLOUR = theme.PINK

    def __init__(self, screen: Screen, table: ShowdownTable, deck: Deck) -> None:
        super().__init__(screen, table, deck, ShowdownController)
        # What the voice said last within a beat, and when the round's present step began.
        self._spoken: object = None
        self._step_at_s = 0.0
        self._successes = 0

    @property
    def _music(self) -> str:
        return self.controller.round.MUSIC if self.controller.round else "round"

    def _watched(self) -> None:
        super()._watched()
        controller, round = self.controller, self.controller.round
        if self.table.paused:
            return
        if controller.beat == Beat.POSE and round:
            self._follow_step(round)
        elif controller.beat == Beat.REVEAL and self._winner_is_out and self._spoken != controller.beats:
            self._spoken, self._step_at_s = controller.beats, self.stage.time_s
            headline, remark = self.instruction
            sound = "win" if self.table.played[-1].winners else "trombone"
            self.announce(headline, remark, sound, f"{headline} {remark}".strip())
            self._update_chips()

    def _follow_step(self, round: ShowdownRound) -> None:
        if self._spoken != (self.controller.beats, round.step):
            self._spoken, self._step_at_s = (self.controller.beats, round.step), self.stage.time_s
            if round.step:
                self.announce(*self.instruction, round.sound)
        successes = len(round.costumes) + sum(sum(round.status(seat).marks) for seat in round.seats)
        if successes > self._successes:
            self.context.show.play("coin")
        self._successes = successes

    @property
    def _winner_is_out(self) -> bool:
        return self.controller.beat_s >= self.controller.winner_at_s

    def _reveal_steps(self) -> list[Step]:
        return [] if self._winner_is_out else [(0, partial(self.announce, *self.instruction, "drumroll"))]

    def _update_chips(self) -> None:
        game, controller = self.table.view().game, self.controller
        scores = list(game.scores)
        if controller.beat == Beat.REVEAL and game.last and not self._winner_is_out:
            for seat in game.last.winners:
                scores[seat] -= game.last.gains[seat]
        done = controller.results if controller.beat != Beat.REVEAL else ()
        self._set_chips(
            [
                self._chip(seat, scores[seat], status=tr("done") if seat in done else "")
                for seat in self.table.present
            ]
        )

    def _standings(self) -> tuple[str, list[Standing]]:
        game = self.table.view().game
        standings = [
            Standing(self.who(seat), place, trn("{n} point", "{n} points", game.scores[seat]))
            for seat, place in enumerate(game.places or ())
        ]
        return winners_text(standings), standings

    def _draw_round(self, animation: AnimationPainter, beat: Beat) -> None:
        controller, round = self.controller, self.controller.round
        if not round:
            return
        spot, height, area = split_floor(self.stage.whole_floor)
        if beat == Beat.GATHER and self._is_looking_for_somebody:
            draw_room(animation, self, area)
        else:
            for seat, at, tile_height in self._seating(area, round.plan.contestants, round.plan.leader):
                self._draw_tile(animation, seat, at, tile_height)
                if beat == Beat.POSE and seat in round.seats:
                    self._draw_status(animation, round, seat, at, tile_height)
        if not self._draw_newcomer(animation, spot, height):
            self._draw_subject(animation, round, beat, spot, height)
        if beat == Beat.COUNTDOWN:
            at = Spot(spot.x, spot.y + height / 2 + 64)
            draw_countdown(animation, at, controller.look_s, controller.COUNT_S, 120)
        elif beat == Beat.POSE:
            _draw_fuse(
                animation, centred(0.8 * height, 22, spot.x, spot.y + height / 2 + 44), round.time_left
            )

    def _seating(
        self, area: QRectF, playing: Sequence[int], leader: int | None
    ) -> list[tuple[int, Spot, float]]:
        """Each tile's seat, centre and height. Those who only watch are small, under the others."""
        watching = [seat for seat in self.table.present if seat not in (*playing, leader)]
        foot = area.adjusted(0, area.height() - _SIDELINE, 0, 0)
        seating = []
        for seats, place in (
            (playing, area.adjusted(0, 0, 0, -_SIDELINE) if watching else area),
            (watching, foot),
        ):
            spots, height = tile_spots(place, len(seats))
            seating += [(seat, spot, height) for seat, spot in zip(seats, spots, strict=True)]
        return seating

    def _draw_status(
        self, animation: AnimationPainter, round: ShowdownRound, seat: int, spot: Spot, height: float
    ) -> None:
        status = round.status(seat)
        if status.out:
            animation.badge(tr("Out!"), Spot(spot.x, spot.y + 0.28 * height, 1, -10), 0.4 * height, theme.RED)
        else:
            draw_meter(animation, spot, height, status.meter)
            draw_marks(animation, spot, height, status.marks)

    def _draw_subject(
        self, animation: AnimationPainter, round: ShowdownRound, beat: Beat, spot: Spot, height: float
    ) -> None:
        """What everybody looks at: the card, the leader, or until there is either, the round's emblem."""
        shown = round.shown if beat == Beat.POSE else self.controller.card
        leader, step_at_s = round.plan.leader, self._step_at_s if beat == Beat.POSE else 0
        if self.table.paused:
            animation.card(None, spot, height)
        elif isinstance(shown, Card):
            studied = beat == Beat.POSE and round.preview
            animation.card(
                shown, spot, height, flip=1 if studied else animation.ease(step_at_s, FLIP_S / 2, GLIDE)
            )
        elif leader is not None and isinstance(shown, Picture):
            draw_face(animation, shown, self.who(leader), spot, height)
            draw_labels(animation, self.who(leader), spot, height)
        elif leader is not None:
            self._draw_tile(animation, leader, spot, height)
            if beat == Beat.POSE and (meter := round.status(leader).meter):
                draw_meter(animation, spot, height, meter)
        elif beat == Beat.GATHER:
            emblem = spot._replace(scale=0.6 + 0.4 * animation.ease(0))
            animation.card(standard_deck()[round.EMBLEM], emblem, height, "purple")
        else:
            animation.card(None, spot, height)

    def _draw_reveal(self, animation: AnimationPainter) -> None:
        last = self.table.played[-1]
        spot, height, area = split_floor(self.stage.whole_floor)
        played = [seat for seat, gain in enumerate(last.gains) if gain or seat in last.rated]
        for seat, at, tile_height in self._seating(area, played, None):
            if seat in played:
                self._draw_result(animation, last, seat, at, tile_height)
            else:
                self._draw_tile(animation, seat, at, tile_height)
        if not self._draw_newcomer(animation, spot, height):
            self._draw_replay(animation, last, spot, height)
        if last.winners and self._winner_is_out:
            animation.confetti(QRectF(0, 0, WIDTH, self.stage.height_units), self._step_at_s)

    def _draw_result(
        self,
        animation: AnimationPainter,
        last: Round,
        seat: int,
        spot: Spot,
        height: float,
    ) -> None:
        """One player's frozen face, with their result, their points, and perhaps the crown."""
        who, result, won = self.who(seat), self.controller.results.get(seat), seat in last.winners
        known = self._winner_is_out or not won
        picture = (result and result.picture) or self.party.highlights.portrait(who.name)
        draw_face(animation, picture, who, spot, height)
        draw_labels(animation, who, spot, height, self._chip_of(seat).score)
        if not known:
            animation.badge("?", Spot(spot.x, spot.y + 0.28 * height), 0.34 * height, theme.WHITE)
            return
        at_s, right = self._step_at_s if won else _LOSERS_AT_S, spot.x + 0.27 * height
        grown, size = animation.ease(at_s), min(height / 8, 40)
        if result and not (won and self.table.just_overruled):
            label = Spot(spot.x, spot.y + height / 2 - 14 - size * 0.8, grown)
            animation.tag(str(result.label), label, size, 0.74 * height, theme.GREEN if won else theme.WHITE)
        if gain := last.gains[seat]:
            corner = Spot(right, spot.y - 0.4 * height, animation.ease(at_s + 0.3))
            animation.badge(f"+{gain}", corner, 0.3 * height, theme.GREEN if won else theme.YELLOW)
        if won:
            drop = 1 - animation.ease(at_s + 0.1, 0.6, BOUNCE)
            draw_crown(
                animation, Spot(spot.x, spot.y - 0.52 * height - 90 * drop, float(drop < 1)), 0.4 * height
            )

    def _draw_replay(self, animation: AnimationPainter, last: Round, spot: Spot, height: float) -> None:
        """The round's card while the losers are told, and then its funniest second, slowed down."""
        replay, results = self.controller.replay, self.controller.results
        cards = [one.snapshot.card for one in results.values() if one.snapshot]
        if replay and (self._winner_is_out or not cards or cards[0].id not in self.deck):
            turns = 0 if animation.reduced_motion else animation.time_s / (_SLOW_MOTION * REPLAY_S)
            animation.moving |= not animation.reduced_motion
            picture = replay.pictures[int(turns % 1 * len(replay.pictures)) - 1]
            draw_face(animation, picture, self.who(replay.seat), spot, height)
            animation.tag(tr("Replay"), Spot(spot.x, spot.y + height / 2 + 4), 28, 0.8 * height, theme.PURPLE)
        else:
            card = cards[0] if cards and cards[0].id in self.deck else None
            animation.card(card, spot, height)
            animation.tag(card.name if card else "", Spot(spot.x, spot.y + height / 2 + 4), 24, 0.8 * height)


def _draw_fuse(animation: AnimationPainter, bar: QRectF, share: float) -> None:
    """A bar that shortens as the time runs out."""
    animation.touch(bar, share)
    animation.painter.fillRect(bar, QColor(theme.INK))
    left = bar.adjusted(3, 3, -3, -3)
    left.setWidth(left.width() * share)
    animation.painter.fillRect(left, QColor(theme.YELLOW))
