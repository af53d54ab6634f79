"""Top Face from the sofa on stage: the secret card, and the race of the pointers."""

import math

from PySide6.QtCore import QRectF
from PySide6.QtWidgets import QWidget

from facetop.deck import Deck
from facetop.games.topface import Phase
from facetop.i18n import tr
from facetop.party import Beat
from facetop.party.camera import SofaController
from facetop.party.camera.sofa_controller import ROWS, card_at, place_of
from facetop.party.sofa_table import SofaTable
from facetop.ui import theme
from facetop.ui.cards import ASPECT
from facetop.ui.party.roll_call import draw_newcomer, split_floor
from facetop.ui.party.stage import draw_face
from facetop.ui.party.tiles import draw_labels, tile_spots
from facetop.ui.party.topface import TopFacePage
from facetop.ui.party.topface_stage import NEXT_X, TopFacePainter, grid_area
from facetop.ui.screen import Screen
from facetop.ui.show import AnimationPainter
from facetop.ui.show.animation_painter import FLIP_S, GLIDE, Spot
from facetop.ui.show.sprites import centred

_POINTER = 74


class SofaPage(TopFacePage):
    """The page of Top Face from the sofa. It has none of the published game's keys and buttons."""

    COLOUR = theme.ORANGE

    def __init__(self, screen: Screen, table: SofaTable, deck: Deck) -> None:
        super().__init__(screen, table, deck, SofaController)
        assert isinstance(self.referee, SofaController)
        self.controller = self.referee
        self.picture = SofaPainter(self)
        self.host.call_roll = self.controller.call_roll
        self._scolded = 0

    @property
    def peeking(self) -> bool:
        """Whether the secret card is on screen."""
        return self.beat == Beat.SECRET and not self.table.paused

    def _watched(self) -> None:
        super()._watched()
        controller = self.controller
        if self.beat == Beat.EYES_SHUT and controller.scolding and self._scolded != controller.beats:
            self._scolded = controller.beats
            self.context.show.say(self.detail)

    def _seat_pressed(self, seat: int) -> None:
        """Nobody buzzes."""

    def _key_of(self, seat: int) -> str:
        return ""

    def _needs_picture(self) -> bool:
        return True

    def _spoken(self, prompt: str, detail: str) -> str:
        first_race = self.game.phase == Phase.RACE and self.game.turn == 1
        return f"{prompt} {detail}" if first_race or (self.beat is None and not self.game.last) else prompt

    def _count(self, number: int) -> None:
        """In place of the numbers, those with their eyes shut hear that they may look."""
        self.context.show.play("tick")
        if number == 3:
            self.context.show.say(self.instruction[0])

    def _heading_texts(self) -> tuple[str, str]:
        game, name = self.game, self.names[self.game.active]
        if game.phase == Phase.RACE:
            detail = tr("Turn your head to point. Open your mouth wide to pick.")
            return tr("Which face is {name} pulling?", name=name), detail
        if self.table.cue or game.last:
            return super()._heading_texts()
        return tr("Top Face from the sofa!"), tr("One pulls a secret face. The others find it.")

    def _place_widgets(self) -> QWidget | None:
        for widget in (self._skip, self._give_up, self._announce):
            widget.hide()
        return self.host.pause


class SofaPainter(TopFacePainter):
    """The painter of Top Face from the sofa."""

    def __init__(self, page: SofaPage) -> None:
        super().__init__(page)
        self._sofa = page

    def _draw_floor(self, animation: AnimationPainter, floor: QRectF) -> None:
        if self._sofa.beat in (Beat.EYES_SHUT, Beat.SECRET):
            self._draw_card(animation, floor)
        else:
            super()._draw_floor(animation, floor)

    def _draw_card(self, animation: AnimationPainter, floor: QRectF) -> None:
        """The secret card, beside the faces of those who should not be looking."""
        page, (spot, height, area) = self._sofa, split_floor(floor)
        secret = page.table.view(page.game.active).game.card if page.peeking else None
        card = page.deck[secret] if secret else None
        animation.card(card, spot, height, flip=animation.ease(0, FLIP_S, GLIDE) if card else 0)
        seats = [seat for seat in page.table.present if not page.table.seats[seat].camera]
        spots, tile_height = tile_spots(area, len(seats))
        peekers = page.controller.peekers if page.beat else []
        for seat, at in zip(seats, spots, strict=True):
            assert page.rig
            page.rig.draw_player(animation, page.rig.lineup.faces.get(seat), page.who(seat), at, tile_height)
            draw_labels(
                animation, page.who(seat), at, tile_height, status=tr("eyes open") if seat in peekers else ""
            )

    def _draw_next(self, animation: AnimationPainter, floor: QRectF) -> None:
        page, spot, height = self._sofa, Spot(NEXT_X, floor.center().y() - 20), min(floor.height() - 110, 320)
        assert page.rig
        if not draw_newcomer(animation, page.rig, page.controller.drop_ins, spot, height):
            who = page.who(page.game.active)
            page.rig.draw_player(animation, page.rig.lineup.faces.get(page.game.active), who, spot, height)
            draw_labels(animation, who, spot, height, status=tr("is next"))

    def _draw_cards(self, animation: AnimationPainter, floor: QRectF) -> None:
        page, game, area = self._sofa, self._sofa.game, grid_area(floor).adjusted(0, 8, -10, -8)
        columns = math.ceil(len(game.purple) / ROWS)
        height = min(area.height() / ROWS, area.width() / columns / ASPECT)
        step = min(area.width() / columns, 1.1 * height)
        board = centred(columns * step, ROWS * height, area.center().x(), area.center().y())
        pointers = {seat: page.controller.pointers[seat] for seat in page.controller.pointing}
        pointed_at = {card_at(place_of(one), len(game.purple))[0] for one in pointers.values()}
        tried = {card: seat for seat, card in game.wrong}
        for number, card in enumerate(game.purple):
            row, column = divmod(number, columns)
            spot = Spot(board.left() + (column + 0.5) * step, board.top() + (row + 0.5) * height)
            lit = number in pointed_at and card not in tried
            faded = spot._replace(opacity=0.35 if card in tried else 1)
            animation.card(page.deck[card], faded, height - (4 if lit else 20), "purple")
            if card in tried:
                animation.tag(f"✕ {page.names[tried[card]]}", spot, 22, ASPECT * height, theme.RED)
        for seat, pointer in pointers.items():
            across, down = place_of(pointer)
            spot, who = (
                Spot(board.left() + across * board.width(), board.top() + down * board.height()),
                page.who(seat),
            )
            draw_face(animation, page.party.highlights.portrait(who.name), who, spot, _POINTER)
            animation.ring(spot.x, spot.y, _POINTER + 14, 1 - pointer.progress, who.colour)
