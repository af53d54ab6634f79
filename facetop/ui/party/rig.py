"""The camera of a party game: the feed, joined to the game's controller. Importing this loads the judge."""

from functools import cache
from typing import Any, Generic, TypeVar

from PySide6.QtCore import QObject, Signal

from facetop.deck import Deck
from facetop.judge import Scene
from facetop.party import FACES_SLOT, AnyTable, Regular
from facetop.party.camera import Lineup, RematchVote, RoundController
from facetop.tracking import ROOM_FACES
from facetop.ui.camera import DEMO, CameraView
from facetop.ui.context import AppContext
from facetop.ui.party.live import LivePicture
from facetop.ui.party.regulars import regulars
from facetop.ui.party_service import party_service

E = TypeVar("E", bound=RoundController[Any])


class CameraRig(QObject, Generic[E]):
    """The link between the app's camera feed and one party game's round controller.

    It holds the camera only while it is `on`.

    Args:
        context: The app's shared state.
        table: The game.
        deck: The deck to judge faces against.
        controller: The class of the round controller to make.
        parent: The owning QObject.

    Attributes:
        live: Paints the camera's picture on the stage.
        chooser: The camera's own view, with its problems and its other sources.
        rematch_vote: Watches for the players to ask for a rematch; None until that is offered.
    """

    watched = Signal()
    # The players have asked for a rematch.
    rematch_requested = Signal()
    # `problem` is new.
    problem_changed = Signal()

    def __init__(
        self, context: AppContext, table: AnyTable, deck: Deck, controller: type[E], parent: QObject
    ) -> None:
        super().__init__(parent)
        self._party, self._table, self._deck, self._feed = (
            party_service(context).party,
            table,
            deck,
            context.camera,
        )

        @cache
        def regular(name: str) -> Regular:
            return next(iter(regulars(context, deck, [name]).values()), Regular())

        self.lineup = Lineup(
            table,
            self._feed.players,
            self._party.highlights,
            lambda name: regular(name).personal,
            lambda name: regular(name).may_store_face,
        )
        self.controller = controller(table, deck, self.lineup, self._party.highlights)
        self.live, self.chooser = LivePicture(), CameraView(self._feed)
        self.rematch_vote: RematchVote | None = None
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
        return self.lineup.scene if self.on else None

    def switch(self, on: bool) -> None:
        """Acquire the camera, or release it."""
        was_on, self.on = self.on, on
        if on and not was_on:
            self._feed.acquire(ROOM_FACES, self._deck)
            self._forget()  # the face ids went when the camera was let go
        elif was_on and not on:
            self._feed.release()

    def offer_rematch(self, offered: bool) -> None:
        """Start or stop watching for the open mouths that ask for a rematch."""
        self.rematch_vote = RematchVote() if offered else None

    def _forget(self) -> None:
        if self.on:
            self.lineup.tracker.camera_restarted()

    def _watch(self, scene: Scene) -> None:
        if not self.on:
            return
        self.lineup.one_face = self._feed.source == DEMO
        with self._party.catching_up(FACES_SLOT):
            self.controller.watch(scene)
        if self.on:
            self._feed.suggest(self.controller.wanted)
            self.watched.emit()
        if (
            self.on
            and self.rematch_vote
            and self.rematch_vote.is_carried(list(self.lineup.faces.values()), scene.time_s)
        ):
            self.rematch_requested.emit()
