"""The evening's tables, driven by Qt's clock. It outlives the screens that show them."""

import math

from PySide6.QtCore import QObject, Qt, QTimer, Signal

from facetop.party import Party
from facetop.ui.awake import shared_keep_awake
from facetop.ui.context import AppContext


class PartyService(QObject):
    """The Qt wrapper of the running party games: it runs their timers, and signals their changes."""

    # The slot whose table changed.
    changed = Signal(str)
    # Time has passed, and perhaps nothing else.
    ticked = Signal()

    def __init__(self, context: AppContext) -> None:
        super().__init__()
        self.party = Party(lambda: context.show.clock())
        self._awake = shared_keep_awake(context)
        self.party.listen(self._changed)
        self._timer = QTimer(self, singleShot=True, timerType=Qt.TimerType.PreciseTimer)
        self._timer.timeout.connect(self.tick)
        if self.party.notices:
            context.notify("\n".join(self.party.notices))

    def close(self) -> None:
        """Stop the timer, and close the saved games."""
        self._timer.stop()
        self.party.close()

    def _changed(self, slot: str) -> None:
        self._schedule_tick()
        self.changed.emit(slot)
        self._awake.nudge()

    def tick(self) -> None:
        """Play the timed moves that are due in the running games, and schedule the next tick."""
        try:
            self.party.tick()
        finally:
            self._schedule_tick()
        self.ticked.emit()

    def _schedule_tick(self) -> None:
        if (wait_s := self.party.due_in_s()) is None:
            self._timer.stop()
        else:
            self._timer.start(math.ceil(wait_s * 1000))


def party_service(context: AppContext) -> PartyService:
    """Return the app's shared service that runs the party games. Its first use loads the saved games."""
    return context.shared("party", PartyService)


def reload_games(context: AppContext) -> None:
    """Reload any running games from the database, after an edit such as renaming a player or a deck."""
    if opened := context.if_shared("party"):
        opened.party.catch_up()
