"""The party's camera: the feed, joined to a controller. Importing this loads the judge."""

from collections.abc import Callable
from functools import cache
from typing import Any, Generic, TypeVar

from PySide6.QtCore import QObject, Signal

from facetop.deck import Deck
from facetop.judge import Scene, Seen
from facetop.party import FACES_SLOT, AnyTable, Regular
from facetop.party.camera import GoOnVote, Lineup, LobbyController, RoundController
from facetop.tracking import ROOM_FACES
from facetop.ui.camera import DEMO, CameraView
from facetop.ui.context import AppContext
from facetop.ui.party.live import LivePicture
from facetop.ui.party.regulars import regulars
from facetop.ui.party.stage import Who, draw_face
from facetop.ui.party.tiles import LiveTiles
from facetop.ui.party_service import party_service
from facetop.ui.show import AnimationPainter
from facetop.ui.show.animation_painter import Spot

E = TypeVar("E", bound=RoundController[Any])


class CameraRig(QObject):
    """The link between the app's camera feed and one of the party's pages. It holds the camera while `on`.

    Args:
        context: The app's shared state.
        deck: The deck to judge faces against.
        parent: The owning QObject.

    Attributes:
        live: Paints the whole room.
        tiles: Paints single faces.
        chooser: The camera's own view, with its problems and its other sources.
        go_on_vote: Watches for the players to leave the podium; None until that is offered.
    """

    watched = Signal()
    # The players have voted to leave the podium.
    voted_to_go_on = Signal()
    # `problem` is new.
    problem_changed = Signal()

    def __init__(self, context: AppContext, deck: Deck, parent: QObject) -> None:
        super().__init__(parent)
        self._party, self._deck, self._feed = party_service(context).party, deck, context.camera
        self.regular: Callable[[str], Regular] = cache(
            lambda name: next(iter(regulars(context, deck, [name]).values()), Regular())
        )
        self.live, self.tiles, self.chooser = LivePicture(), LiveTiles(), CameraView(self._feed)
        self.go_on_vote: GoOnVote | None = None
        self.on = False
        self._feed.seen.connect(self._watch)
        self._feed.restarted.connect(self._forget)
        self._feed.changed.connect(self.problem_changed)

    @property
    def problem(self) -> str:
        """Why the camera gives no picture; empty if it does, or is off."""
        return self._feed.problem if self.on else ""

    @property
    def scene(self) -> Scene | None:
        """The latest judged frame; None before the first, or while the camera is off."""
        tracker = self._party.evening.tracker
        return tracker.scene if self.on and tracker else None

    @property
    def is_demo(self) -> bool:
        """Whether the picture is the demo's."""
        return self._feed.source == DEMO

    def switch(self, on: bool) -> None:
        """Acquire the camera, or release it."""
        was_on, self.on = self.on, on
        if on and not was_on:
            self._feed.acquire(ROOM_FACES, self._deck, sharp=True)
            if tracker := self._party.evening.tracker:
                tracker.publish()  # the feed has dropped the resting faces
        elif was_on and not on:
            self._feed.release()

    def offer_to_go_on(self, offered: bool) -> None:
        """Start or stop watching for the open mouths that ask to leave the podium."""
        self.go_on_vote = GoOnVote() if offered else None

    def vote_of(self, name: str) -> float:
        """How much of that player's vote to go on is done, from 0 to 1."""
        player = self._party.evening.player(name)
        seen = player.person.seen if player and player.person else None
        return self.go_on_vote.progress_of(seen) if self.go_on_vote and seen else 0.0

    def draw_player(
        self, animation: AnimationPainter, seen: Seen | None, who: Who, spot: Spot, height: float
    ) -> None:
        """Paint a player's live tile, or their faded portrait while their face is not in the picture."""
        if seen and self.scene:
            self.tiles.draw(animation, self.scene, seen, who, spot, height)
        else:
            self.tiles.shown = True  # they may be back in the next frame
            face = self._party.highlights.portrait(who.name)
            draw_face(animation, face, who._replace(costume=None), spot._replace(opacity=0.4), height)

    def _forget(self) -> None:
        if self.on and (tracker := self._party.evening.tracker):
            tracker.camera_restarted()

    def _watch(self, scene: Scene) -> None:
        if not self.on:
            return
        wanted = self._advance(scene)
        if self.on:
            self._feed.suggest(wanted)
            self.watched.emit()
        if self.on and self.go_on_vote and (tracker := self._party.evening.tracker):
            # After a restart the camera knows nobody.
            voters = list(tracker.faces.values()) if tracker.players else tracker.others
            if self.go_on_vote.is_carried(voters, scene.time_s):
                self.voted_to_go_on.emit()

    def _advance(self, scene: Scene) -> str:
        """Give the controller a scene. Returns what the demo's player should show."""
        raise NotImplementedError


class GameRig(CameraRig, Generic[E]):
    """The camera of one game, whose round controller is made from the class `controller`."""

    def __init__(
        self, context: AppContext, table: AnyTable, deck: Deck, controller: type[E], parent: QObject
    ) -> None:
        super().__init__(context, deck, parent)
        regular = self.regular
        self.lineup = Lineup(
            table,
            self._feed.players,
            self._party.evening,
            lambda name: regular(name).personal,
            lambda name: regular(name).may_store_face,
        )
        self.controller = controller(table, deck, self.lineup, self._party.highlights)

    def _advance(self, scene: Scene) -> str:
        self.lineup.one_face = self.is_demo
        with self._party.catching_up(FACES_SLOT):
            self.controller.watch(scene)
        return self.controller.wanted


class LobbyRig(CameraRig):
    """The camera between games. At the evening's podium it is not `listening` for joinings and votes."""

    def __init__(self, context: AppContext, parent: QObject) -> None:
        super().__init__(context, context.deck, parent)
        regular = self.regular
        self.controller = LobbyController(
            self._party.evening, self._feed.players, lambda name: regular(name).personal
        )
        self.listening = True

    def _advance(self, scene: Scene) -> str:
        self.controller.watch(scene, self.listening)
        return self.controller.wanted
