"""The camera of a party game: the feed, joined to the game's controller. Importing this loads the judge."""

from functools import cache
from typing import Any, Generic, TypeVar

from PySide6.QtCore import QObject, Signal

from facetop.deck import Deck
from facetop.judge import Scene
from facetop.party import FACES_SLOT, AnyTable, Regular
from facetop.party.camera import Encore, Lineup, RoundController
from facetop.ui.camera import DEMO, CameraView
from facetop.ui.context import AppContext
from facetop.ui.party.live import LivePicture
from facetop.ui.party.regulars import regulars
from facetop.ui.party_service import party_service
from facetop.vision.finder import MAX_FACES

E = TypeVar("E", bound=RoundController[Any])


class Rig(QObject, Generic[E]):
    """Holds the camera while it is `on`.

    Attributes:
        live: The picture, for the stage.
        chooser: The camera's own view, with its problems and its other sources.
        encore: Listens for a rematch; None until that is offered.
    """

    watched = Signal()
    # Somebody has held a grin at the podium.
    encored = Signal()
    # `problem` is new.
    troubled = Signal()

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
        self.encore: Encore | None = None
        self._faces = 0
        self._feed.seen.connect(self._watch)
        self._feed.restarted.connect(self._forget)
        self._feed.changed.connect(self.troubled)

    @property
    def on(self) -> bool:
        return self._faces > 0

    @property
    def problem(self) -> str:
        return self._feed.problem if self.on else ""

    @property
    def scene(self) -> Scene | None:
        return self.lineup.scene if self.on else None

    def switch(self, on: bool) -> None:
        # One more, so that an onlooker does not take a player's place.
        faces = min(MAX_FACES, sum(not seat.camera for seat in self._table.seats) + 1) if on else 0
        before, self._faces = self._faces, faces
        if faces and faces != before:
            self._feed.acquire(faces, self._deck)
        if before and faces != before:
            self._feed.release()
        if faces and not before:
            self._forget()  # the resting faces went when the camera was let go

    def offer_rematch(self, offered: bool) -> None:
        self.encore = Encore() if offered else None

    def _forget(self) -> None:
        if self.on:
            self.lineup.forget_faces()

    def _watch(self, scene: Scene) -> None:
        if not self.on:
            return
        self.lineup.one_face = self._feed.source == DEMO
        with self._party.catching_up(FACES_SLOT):
            self.controller.watch(scene)
        if self.on:
            self._feed.suggest(self.controller.wanted)
            self.watched.emit()
        if self.on and self.encore and self.encore.watch(scene):
            self.encored.emit()
