"""A sofa of real people who play from Party's first screen on, with no key or click."""

import argparse
import json
import os
import random
import tempfile
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from typing import Any

import numpy as np
from PySide6.QtWidgets import QApplication
from threadpoolctl import threadpool_limits

from facetop.games.showdown import Kind
from facetop.lab.party.shoot import FilmSet
from facetop.lab.room.actors import Actor, load_actors
from facetop.lab.room.evening import FPS
from facetop.lab.room.guests import Guest, Manner, Room
from facetop.lab.room.measure import manners_for
from facetop.lab.room.pointing import Steering
from facetop.party import SHOWDOWN, SOFA, Beat
from facetop.party.camera import ShowdownController, SofaController, TelephoneController
from facetop.party.camera.lobby_controller import DEG_A_CHOICE, FINALE
from facetop.ui.party import PartyScreen
from facetop.ui.party.live_lobby import LiveLobby
from facetop.ui.party.page import GamePage
from facetop.ui.party.stage_page import StagePage
from facetop.ui.party_service import party_service
from facetop.vision import FaceFinder

# People take this long to read a new screen. A mouth that gets no answer closes, and opens again.
_READING_S, _GAPE_S, _PAUSE_S = 1.5, 3.0, 1.5
# In Don't laugh, each guest lasts this much longer than the one before.
_COMPOSURE_S = 3.5
_STUCK_S = 600


class Sofa:
    """The guests of a `Room` in front of the real window. They do what the screen asks of them.

    Attributes:
        choice: What they vote for in the lobby; None keeps them from voting.
        go_on: Whether they leave a podium when that is offered.
        quorum: How many must have joined before anybody votes.
    """

    def __init__(self, film_set: FilmSet, room: Room) -> None:
        self.film_set, self.room = film_set, room
        self.choice: str | None = None
        self.go_on, self.quorum = True, len(room.players)
        film_set.window.go("party")
        self.evening = party_service(film_set.context).party.evening
        self._steering: dict[Guest, Steering] = {}
        self._scene: object = None
        self._scene_at_s = 0.0

    @property
    def page(self) -> StagePage:
        """What is on screen."""
        screen = self.film_set.window.current
        assert isinstance(screen, PartyScreen)
        page = screen.page or screen.live_lobby
        assert page
        return page

    def name_of(self, guest: Guest) -> str | None:
        """The name that the screen shows under that guest's face, if any."""
        scene = self.page.rig.scene if self.page.rig else None
        for player in self.evening.players if scene and guest.seated else ():
            seen = player.person.seen if player.person else None
            here = scene and seen and any(seen.face.id == one.face.id for one in scene.faces)
            if scene and seen and here and self.room.guest_at(scene.time_s, seen.face.box_xywh) is guest:
                return player.name
        return None

    def frames(self, until: Callable[[], object]) -> Iterator[None]:
        """Play on until a condition holds, and yield after each frame."""
        give_up_s = self.film_set.time_s + _STUCK_S
        while not until():
            if self.film_set.time_s > give_up_s:
                raise TimeoutError(f"the sofa is stuck at {self.page.prompt} {self.page.detail}")
            self._step()
            yield

    def play(self, until: Callable[[], object]) -> None:
        """Play on until a condition holds."""
        for _ in self.frames(until):
            pass

    def _step(self) -> None:
        page, time_s = self.page, self.film_set.time_s + 1 / self.film_set.fps
        scene = page, page.table.moment if isinstance(page, GamePage) else self.choice, bool(page.finale)
        if scene != self._scene:
            self._scene, self._scene_at_s, self._steering = scene, time_s, {}
        for guest in self.room.guests:
            if guest not in self._steering:
                guest.turn_deg = np.zeros(2)
            if guest in self.room.players:
                self._act(guest, page, time_s)
            elif isinstance(page, GamePage) and page.table.cue and page.table.cue.beat == Beat.POSE:
                guest.want(guest.actor.nearest(page.table.cue.card) if page.table.cue.card else None, time_s)
            else:
                guest.want(None, time_s)
        self.film_set.step(self.room.frame(time_s))

    def _act(self, guest: Guest, page: StagePage, time_s: float) -> None:
        name, since_s = self.name_of(guest), time_s - self._scene_at_s - _READING_S
        gape = "gape" if since_s >= 0 and since_s % (_GAPE_S + _PAUSE_S) < _GAPE_S else None
        if page.finale:
            guest.want(gape if self.go_on and page.rig and page.rig.go_on_vote else None, time_s)
        elif isinstance(page, LiveLobby):
            self._vote(guest, page, name, time_s) if name else guest.want(gape, time_s)
        elif isinstance(page, GamePage) and page.rig:
            seat, controller = page.table.seat_of(name) if name else None, page.rig.controller
            if seat is None:
                guest.want(
                    "gape"
                    if guest.seated and controller.drop_ins.outsiders and self._is_between(page)
                    else None,
                    time_s,
                )
            elif (
                isinstance(controller, SofaController)
                and seat in controller.pointing
                and page.table.guessers()
            ):
                self._point(guest, controller, seat, time_s)
            else:
                card = self._card_for(controller, seat)
                guest.want(guest.actor.nearest(card) if card else None, time_s)

    @staticmethod
    def _is_between(page: GamePage[Any]) -> bool:
        cue = page.table.cue
        return page.table.view().game.phase in ("ready", "draw") and (
            not cue or cue.beat in (Beat.GATHER, Beat.REVEAL)
        )

    def _vote(self, guest: Guest, lobby: LiveLobby, name: str, time_s: float) -> None:
        controller, player = lobby.controller, self.evening.player(name)
        settled = time_s - self._scene_at_s >= _READING_S and len(controller.here) >= self.quorum
        joining = guest.wish and guest not in self._steering
        if (
            not player
            or self.choice not in controller.choices
            or player in controller.votes
            or joining
            or not settled
        ):
            self._steering.pop(guest, None)
            guest.want(None, time_s)
            return
        gap = controller.choices.index(self.choice or "") - controller.pointer(player)[0]
        there = abs(gap) < 0.4
        steering = self._steering.setdefault(guest, Steering(guest, (name, self.choice)))
        if guest.gaping_for_s(time_s) > _GAPE_S:
            del self._steering[guest]
            guest.want(None, time_s)
        else:
            steering.step(np.array([gap * DEG_A_CHOICE, 0]), there, time_s, 1 / self.film_set.fps)

    def _point(self, guest: Guest, controller: SofaController, seat: int, time_s: float) -> None:
        """One guesser in each turn goes for a wrong card, and the others think for longer and longer."""
        table = controller.table
        game = table.view(table.view().game.active).game
        rank = (seat - game.active - 1) % len(table.seats)
        if time_s - self._scene_at_s < 1 + 1.5 * rank or guest.gaping_for_s(time_s) > _GAPE_S:
            self._steering.pop(guest, None)
            guest.want(None, time_s)
            return
        errs = rank == 0 and len(table.guessers()) > 1 and not game.wrong
        card = (game.purple.index(game.card or "") + errs) % len(game.purple)
        steering = self._steering.setdefault(guest, Steering(guest, (seat, game.turn)))
        steering.step_toward_card(
            controller.pointers[seat], card, len(game.purple), time_s, 1 / self.film_set.fps
        )

    def _card_for(self, controller: object, seat: int) -> str | None:
        if isinstance(controller, ShowdownController) and controller.beat == Beat.POSE and controller.round:
            round, game = controller.round, controller.table.view().game
            if game.kind == Kind.DONT_LAUGH and seat in round.seats:
                return (
                    "grin" if round.elapsed_s > _COMPOSURE_S * (1 + list(round.seats).index(seat)) else None
                )
            card = round.wanted(seat) if seat in (*round.seats, game.leader) else None
            return "gape" if card and game.kind == Kind.COPY_A_PLAYER else card
        if isinstance(controller, SofaController | TelephoneController):
            if controller.beat in (Beat.EYES_SHUT, Beat.SECRET) and seat not in controller.seats:
                return "sleep"
            if controller.beat == Beat.POSE and seat in controller.seats:
                guest = next(
                    one for one in self.room.players if self.name_of(one) == controller.table.seats[seat].name
                )
                return (
                    "gape"
                    if guest.actor.nearest(controller.wanted) in ("rest", "grin")
                    else controller.wanted
                )
        return None


def whole_evening(sofa: Sofa) -> Iterator[None]:
    """Play a Showdown, a sofa Top Face and the finale, and yield after each frame.

    The last of the room's players comes in after the first round, and the first leaves after the third.
    """
    leaver, latecomer = sofa.room.players[0], sofa.room.players[-1]

    def rounds_played() -> int:
        return len(sofa.page.table.played) if isinstance(sofa.page, GamePage) else 0

    latecomer.wait_outside()
    sofa.choice, sofa.quorum = SHOWDOWN, len(sofa.room.players) - 1
    yield from sofa.frames(lambda: rounds_played() == 1)
    latecomer.place_x = latecomer.home_x
    yield from sofa.frames(lambda: rounds_played() == 3)
    leaver.leave()
    for choice in (SOFA, FINALE):
        yield from sofa.frames(lambda: isinstance(sofa.page, LiveLobby))
        sofa.choice = choice
        yield from sofa.frames(lambda: isinstance(sofa.page, GamePage) or sofa.page.finale)
    sofa.go_on = False
    yield from sofa.frames(lambda: sofa.page.rig and sofa.page.rig.go_on_vote)


def measure_showdown(actors: Sequence[Actor], manner: Manner, seed: int) -> dict[str, float]:
    """Sit four players down, with any onlookers of that manner, and time their first Showdown.

    Returns:
        The seconds until the first round's "Go!", how many then play, the share of the game's time in which
        faces are being pulled, and each player's own share of it, on average.
    """
    manners, film_set = manners_for(manner, 4), FilmSet(FPS)
    film_set.window.hide()  # painting it would take most of the time
    sofa = Sofa(film_set, Room(random.Random(seed).sample(actors, len(manners)), manners, seed))
    sofa.choice = SHOWDOWN
    sofa.play(lambda: isinstance(sofa.page, GamePage))
    page, frames, figures, rounds = sofa.page, defaultdict[str, float](float), dict[str, float](), 0
    assert isinstance(page, GamePage) and page.rig
    controller = page.rig.controller
    for _ in sofa.frames(lambda: page.finale):
        frames["all"] += 1
        if controller.beat == Beat.POSE:
            figures = figures or {"playing_after_s": film_set.time_s, "playing": len(page.table.present)}
            frames["posing"] += 1
            frames["own"] += len(controller.round.acting) / len(page.table.present)
        if len(page.table.played) > rounds:
            sofa.room.after_round(rounds := rounds + 1)
    film_set.window.close()
    return figures | {
        "acting": frames["posing"] / frames["all"],
        "each_acting": frames["own"] / frames["all"],
    }


def main(parser: argparse.ArgumentParser, argv: Sequence[str]) -> None:
    """The `measure-evening` command: how soon a sofa of real people is playing, and how much it acts."""
    parser.add_argument(
        "people", type=Path, metavar="PEOPLE", help="six folders or more, as for measure-room"
    )
    parser.add_argument("--manners", type=Manner, nargs="+", default=list(Manner), choices=list(Manner))
    arguments = parser.parse_args(argv)
    os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
    _app = QApplication(["facetop"])
    with FaceFinder() as finder, threadpool_limits(1):
        actors = load_actors(arguments.people, finder)
        for seed, manner in enumerate(arguments.manners):
            with tempfile.TemporaryDirectory() as os.environ["FACETOP_HOME"]:
                figures = measure_showdown(actors, manner, seed)
            print(
                json.dumps({"manner": manner, **{name: round(one, 2) for name, one in figures.items()}}),
                flush=True,
            )
