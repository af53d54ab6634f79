"""The party's first screen: the live picture, a tile for each player, and the games to vote for."""

import math
from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QRectF
from PySide6.QtWidgets import QApplication

from facetop.deck import standard_deck
from facetop.games.base import places
from facetop.games.topface import MOST
from facetop.i18n import tr, trn
from facetop.party import TOP_FACE, TOUTAFE, Beat, Cue, Player
from facetop.party.camera.lobby_controller import FEWEST, FINALE
from facetop.ui import theme
from facetop.ui.party.finale import winners_text
from facetop.ui.party.player_menu import PlayerMenu
from facetop.ui.party.rig import LobbyRig
from facetop.ui.party.roll_call import draw_picture_note
from facetop.ui.party.shelf import FINALE_TILE, GAME_TILES, draw_game_tile
from facetop.ui.party.stage import HEADING, MIDDLE, Who, draw_face
from facetop.ui.party.stage_page import StagePage, Standing
from facetop.ui.party.tiles import draw_labels, tile_spots
from facetop.ui.phones import PhonesButton
from facetop.ui.screen import Screen
from facetop.ui.show import AnimationPainter
from facetop.ui.show.animation_painter import Spot
from facetop.ui.show.sprites import centred
from facetop.ui.sizing import scaled
from facetop.ui.widgets import Button, button, column, label, panel, row, tool_button

_GAMES_HEIGHT, _POINTER = 150, 56
# An instruction is spoken once it has stood this long, so that a passer-by sets off no chatter.
_SAY_AFTER_S = 0.7


class LiveLobby(StagePage):
    """The page on which people join by opening their mouths wide, and pick the next game with their heads.

    Args:
        screen: The party screen that holds the page.
        pick: Called with a game's kind when it is clicked.
        start: Called with a game's kind and its players' names when the room has voted for it.
    """

    COLOUR = theme.LILAC
    rig: LobbyRig

    def __init__(
        self, screen: Screen, pick: Callable[[str], object], start: Callable[[str, list[str]], object]
    ) -> None:
        super().__init__(screen, screen.context.deck)
        self._start, self._evening = start, self.party.evening
        self.rig = LobbyRig(self.context, self)
        self.controller = self.rig.controller
        self._said = ""
        self._counts = len(self._evening.players), 0, 0
        self._placed: object = None
        self._choice_buttons = {
            choice: self._hotspot(
                f"game-{choice}", self._begin_finale if choice == FINALE else partial(pick, choice)
            )
            for choice in FEWEST
        }
        for choice, one in self._choice_buttons.items():
            one.setAccessibleName(tr(GAME_TILES.get(choice, FINALE_TILE).title))
        self._player_buttons = [
            self._hotspot(f"player-{n}", partial(self._open_menu, n)) for n in range(MOST)
        ]
        self.menu = PlayerMenu(self.context, self)
        self.problem = label("", "bad", centre=True)
        self.problem.hide()
        self._choose_camera = tool_button(tr("Camera…"), self.refresh, "choose-camera")
        self._choose_camera.setCheckable(True)
        self._others = panel(
            row(
                button(tr("Top Face! with all the cards"), partial(pick, TOP_FACE), name=f"game-{TOP_FACE}"),
                button(tr("Toutafé!"), partial(pick, TOUTAFE), name=f"game-{TOUTAFE}"),
                None,
                PhonesButton(self.context, switches_on=True),
                self._choose_camera,
                spacing=5,
            ),
            "",
            0,
        )
        bar = row(self.tools, (self._others, 100), None, spacing=5)
        scaled(bar.setContentsMargins, 6, 4, 6, 4)
        self.setLayout(column(self.problem, (self.stage, 1), bar, spacing=0))
        self.target = self._choice_buttons[self.controller.suggested]
        self.stage.reshaped.connect(self.refresh)
        self.rig.problem_changed.connect(self.refresh)
        self.rig.watched.connect(self._watched)
        self.rig.voted_to_go_on.connect(self._close_finale)

    @property
    def players(self) -> list[Player]:
        """Those who have a tile: the players who are here, and others of the evening while there is room."""
        here = self.controller.here
        absent = [player for player in self._evening.players if player not in here and player.person]
        shown = [*here, *absent][:MOST]
        return [player for player in self._evening.players if player in shown]

    def enter(self) -> None:
        """Switch the camera and the music on."""
        self.rig.switch(True)
        self.context.show.play_music("lobby")
        self.refresh()

    def leave(self) -> None:
        """Release the camera, and take the instruction from the phones."""
        super().leave()
        self._evening.set_cue(None)

    def refresh(self) -> None:
        """Bring the heading and the buttons up to date."""
        cue, controller = self._evening.cue, self.controller
        if not self.finale and self.rig.problem:
            self.tell(
                tr("Pick a game!"),
                tr("Without a camera, you can play Top Face! with all the cards, or Toutafé!"),
            )
        elif not self.finale:
            self.tell(*((str(cue.headline), str(cue.detail)) if cue else (tr("Sit down!"), "")))
        placed = (
            self.stage.size(),
            controller.choices,
            [one.name for one in self.players],
            bool(self.finale),
        )
        if placed != self._placed:
            self._placed = placed
            self._place_buttons()
        choosing = not self.finale and (self._choose_camera.isChecked() or bool(self.rig.problem))
        self._place_chooser(self._areas()[0] if choosing else None)
        self.stage.refresh()

    def _hotspot(self, name: str, action: Callable[[], object]) -> Button:
        """An unseen button over something that the stage paints, for the mouse and the keyboard."""
        return button("", action, "hotspot", name)

    def _areas(self) -> tuple[QRectF, QRectF, QRectF]:
        """The rectangles of the live picture, of the players' tiles, and of the games."""
        floor = self.stage.whole_floor
        games = QRectF(floor.left(), floor.bottom() - _GAMES_HEIGHT, floor.width(), _GAMES_HEIGHT)
        above = floor.adjusted(0, 0, 0, -_GAMES_HEIGHT - 24)
        width = min(above.height() * 16 / 9, 500 if self.players else 760)
        picture = centred(
            width, min(above.height(), width * 0.75), above.left() + width / 2 + 4, above.center().y()
        )
        return picture, above.adjusted(width + 20, 0, 0, 0), games

    def _game_rects(self) -> dict[str, QRectF]:
        choices, games = self.controller.choices, self._areas()[2]
        width = games.width() / len(choices)
        return {
            choice: QRectF(games.left() + number * width + 6, games.top(), width - 12, games.height())
            for number, choice in enumerate(choices)
        }

    def _tile_spots(self) -> tuple[list[Spot], float]:
        """A place for each player, and while there are few, one more for the joining face."""
        count = len(self.players)
        return tile_spots(self._areas()[1], count + (count < 4), 330)

    def _place_buttons(self) -> None:
        rects = {} if self.finale else self._game_rects()
        for choice, one in self._choice_buttons.items():
            self.stage.place_widget(one, rects.get(choice))
        players, (spots, height) = [] if self.finale else self.players, self._tile_spots()
        for number, one in enumerate(self._player_buttons):
            shown = number < len(players)
            self.stage.place_widget(one, centred(0.8 * height, height, *spots[number][:2]) if shown else None)
            one.setAccessibleName(players[number].name if shown else "")
        self._others.setVisible(not self.finale)

    def _open_menu(self, number: int) -> None:
        tile = self._player_buttons[number]
        if number < len(self.players):
            self.menu.open_for(self.players[number], tile.mapToGlobal(tile.rect().center()))

    def _watched(self) -> None:
        controller, show = self.controller, self.context.show
        # Somebody is busy at the laptop, or showing their phone the QR code.
        self.rig.listening = not self.finale and not self._is_covered()
        self.refresh()
        if self.finale:
            return
        seconds = math.ceil(controller.starting_in_s or 0)
        before, self._counts = self._counts, (len(self._evening.players), len(controller.votes), seconds)
        if self._counts[0] > before[0]:
            show.play("right")
            show.say(tr("Hello, {name}!", name=self._evening.players[-1].name))
        elif self._counts[1] > before[1]:
            show.play("pop")
        elif seconds and seconds != before[2]:
            show.play("tick")
        settled = show.clock() - self._prompt_at_s >= _SAY_AFTER_S
        if self.prompt != self._said and settled and not show.caption:
            self._said = self.prompt
            show.say(f"{self.prompt} {self.detail}".strip())
        if controller.chosen == FINALE:
            self._begin_finale()
        elif controller.chosen:
            kind, names = controller.chosen, [player.name for player in controller.here]
            controller.open()
            self._start(kind, names)

    def _is_covered(self) -> bool:
        return bool(QApplication.activeModalWidget() or QApplication.activePopupWidget())

    def _begin_finale(self) -> None:
        scored = [player for player in self._evening.players if self._evening.points(player.name)]
        players = sorted(scored, key=lambda player: -self._evening.points(player.name))[:MOST]
        points = [self._evening.points(player.name) for player in players]
        standings = [
            Standing(self._who(player), place, trn("{n} point", "{n} points", own))
            for player, own, place in zip(players, points, places([-own for own in points]), strict=True)
        ]
        self.controller.open()
        self.rig.listening = False
        self._evening.set_cue(Cue(Beat.FINALE))
        finale = self._open_finale(winners_text(standings), standings, None)
        finale.closed.connect(self._close_finale)
        finale.again.connect(self._evening.start_again)
        finale.again.connect(self._close_finale)
        self.refresh()
        self._screen.focus(finale)

    def _close_finale(self) -> None:
        if self.finale:
            self._screen.focus(self._screen)
            self._drop_finale()
            self.controller.open()
            self._evening.set_cue(None)
            self.enter()
            self._screen.focus(self._choice_buttons[self.controller.suggested])

    @property
    def _caption_spot(self) -> Spot:
        return Spot(MIDDLE, HEADING + 18)

    def _who(self, player: Player) -> Who:
        return self.who_is(player.name, player.colour)

    def _draw_page(self, animation: AnimationPainter) -> None:
        if not self.rig.problem:
            self._draw_room(animation)
        self._draw_players(animation)
        self._draw_games(animation)

    def _draw_room(self, animation: AnimationPainter) -> None:
        live, controller = self.rig.live, self.controller
        live.draw(animation, self._areas()[0], self.rig.scene)
        if not self.rig.scene:
            return
        for player, seen in controller.faces.items():
            live.label(animation, seen, player.name, theme.SEATS[player.colour], len(controller.faces))
        for seen in controller.tracker.others if len(controller.here) < MOST else ():
            box = live.box(seen)
            animation.ring(box.center().x(), box.top() - 30, 36, controller.joining.progress_of(seen))
        draw_picture_note(animation, self.rig)

    def _draw_players(self, animation: AnimationPainter) -> None:
        players, (spots, height) = self.players, self._tile_spots()
        for player, spot in zip(players, spots, strict=False):
            points = self._evening.points(player.name)
            self.rig.draw_player(
                animation, self.controller.faces.get(player), self._who(player), spot, height
            )
            draw_labels(animation, self._who(player), spot, height, str(points) if points else "")
        if len(spots) > len(players) and not self.rig.problem:
            animation.card(standard_deck()["gape"], spots[-1], height)
            call = Spot(spots[-1].x, spots[-1].y + height / 2 + 4)
            animation.tag(tr("Do this to join"), call, min(height / 11, 26), 0.8 * height + 16, theme.PURPLE)

    def _draw_games(self, animation: AnimationPainter) -> None:
        controller, rects = self.controller, self._game_rects()
        pointers = {player: controller.pointer(player) for player in controller.faces}
        pointed_at = {controller.choices[round(place)] for place, _ in pointers.values()}
        for choice, rect in rects.items():
            short = 0 < len(controller.here) < FEWEST[choice]
            note = tr("Needs {n} players", n=FEWEST[choice]) if short else ""
            draw_game_tile(animation, GAME_TILES.get(choice, FINALE_TILE), rect, choice in pointed_at, note)
            voters = [player for player, vote in controller.votes.items() if vote == choice]
            for number, player in enumerate(voters):
                spot = Spot(rect.right() - 22 - 30 * number, rect.bottom() - 6)
                animation.badge("✓", spot, 44, theme.SEATS[player.colour])
        first = next(iter(rects.values()))
        for number, (player, (place, progress)) in enumerate(pointers.items()):
            # Side by side, so that those who agree do not hide each other.
            aside = (number - (len(pointers) - 1) / 2) * min(0.9 * _POINTER, 260 / len(pointers))
            spot = Spot(first.center().x() + place * (first.width() + 12) + aside, first.top() - 2)
            face = self.party.highlights.portrait(player.name)
            draw_face(animation, face, self._who(player)._replace(costume=None), spot, _POINTER)
            if progress:
                animation.ring(spot.x, spot.y, _POINTER + 10, progress)
        if controller.starting_in_s and controller.favourite in rects:
            rect = rects[controller.favourite]
            animation.badge(
                str(math.ceil(controller.starting_in_s)), Spot(rect.left() + 60, rect.center().y()), 130
            )
