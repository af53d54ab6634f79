"""What Top Face and Showdown share on screen: scores, prompt, clock, the host's tools and the finale."""

import math
from functools import partial
from typing import Any

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeySequence, QShortcut
from PySide6.QtWidgets import QMenu, QSizePolicy, QStackedWidget, QWidget

from facetop.deck import Deck
from facetop.games import HOST, Move
from facetop.i18n import language, tr, trn
from facetop.party import FACES, NOBODY, Refused, Table, TableView
from facetop.ui.hub import hub
from facetop.ui.party.finale import Finale, Podium
from facetop.ui.party.scoreboard import Scoreboard
from facetop.ui.party.words import listed
from facetop.ui.phones import PhonesButton, phones
from facetop.ui.screen import Screen
from facetop.ui.sizing import scaled
from facetop.ui.widgets import Line, button, column, confirm, label, panel, row, set_role, tool

# The digit keys of a French keyboard, without Shift.
AZERTY = "&É\"'(-È_"
# The last seconds of a timer are heard.
COUNTDOWN_S = 3


class GamePage(QWidget):
    """Subclasses add their pages to `stage`, and fill in `_draw`."""

    def __init__(self, screen: Screen, table: Table[Any], deck: Deck) -> None:
        super().__init__()
        self._screen, self.context, self.table, self.deck = screen, screen.context, table, deck
        self.party = hub(self.context).party
        self.phones = phones(self.context)
        self.names = [seat.name for seat in table.seats]
        self.view = table.view()
        self._drawn: object = None
        self.finale: Finale | None = None
        # What the next step is done with.
        self.target: QWidget | None = None
        self.scoreboard = Scoreboard(table.seats, keys=True)
        self.scoreboard.pressed.connect(self._seat_pressed)
        # Digits are Top Face's wherever the keyboard is; Toutafé uses none.
        for seat in range(len(self.names)):
            for key in (str(seat + 1), *(AZERTY[seat] if language() == "fr" else "")):
                shortcut = QShortcut(QKeySequence(key), self, partial(self._seat_pressed, seat))
                shortcut.setContext(Qt.ShortcutContext.ApplicationShortcut)
                shortcut.setAutoRepeat(False)
        self.prompt, self.detail = Line("", "title"), label()
        self.detail.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        self.clock = label("", "huge", wrap=False)
        self.clock.setAlignment(Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter)
        scaled(self.clock.setMinimumWidth, 72)
        self.stage = QStackedWidget()
        self.stage.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
        self._resume = button(tr("Carry on"), lambda: self.play(HOST, "resume"), "primary", "resume")
        self._paused = panel(column(None, row(None, self._resume, None), None), "")
        self.stage.addWidget(self._paused)
        self._undo = tool(tr("Undo"), lambda: self.play(HOST, "undo"), "undo")
        self._overrule = tool(tr("Overrule…"), self._offer_rulings, "overrule")
        self._pause = tool(tr("Pause"), lambda: self.play(HOST, "pause"), "pause")
        self._end = tool(tr("End the game"), self._ask_to_end, "end")
        self.rulings = QMenu(self)
        hub(self.context).ticked.connect(self.draw_clock)
        self.tools = row(spacing=6)
        host_tools = (self._pause, self._undo, self._overrule, PhonesButton(self.context), self._end)
        self.setLayout(
            column(
                self.scoreboard,
                row((column(self.prompt, self.detail, spacing=0), 1), self.clock),
                (self.stage, 1),
                row(self.tools, None, *host_tools, spacing=6),
                spacing=6,
            )
        )

    def enter(self) -> None:
        self._drawn = None
        self.refresh()

    def leave(self) -> None:
        if self.party.tables.get(FACES) is self.table:
            self.play(HOST, "pause")

    def play(self, seat: int, verb: str, *args: object) -> bool:
        try:
            self.party.play(FACES, Move(seat, verb, args), self.view.moment)
        except Refused as refusal:
            self.detail.setText(str(refusal))
            return False
        return True

    def refresh(self) -> None:
        before, self.view = self.view, self.table.view()
        view, had_keys = self.view, self._screen.has_keys()
        stage = (view.moment, view.paused)
        fresh, self._drawn = stage != self._drawn, stage
        if fresh:
            # Its rulings were about a turn that has gone.
            self.rulings.close()
        if fresh and had_keys:
            # Or Qt would pass the keyboard on, perhaps to Toutafé, when the focused button goes.
            self._screen.setFocus()
        self._undo.setEnabled(view.can_undo)
        self._overrule.setEnabled(bool(self._candidates()))
        self._pause.setVisible(view.game.phase == self.table.TIMED and not view.paused)
        self._end.setVisible(not self.table.over)
        self.scoreboard.setVisible(not self.table.over)
        target = self._draw(before)
        if self.table.over:
            target = self._draw_finale() if fresh else self.target
            if fresh and before.game.phase != "over":
                self.context.sounds.play("win")
        elif view.paused:
            self.say(tr("Paused"), tr("The clock is stopped until everybody is ready."))
            target = self._draw_pause()
        self.target = target
        self.draw_clock()
        if had_keys and target and (fresh or self._screen.window().focusWidget() is self._screen):
            target.setFocus()

    def draw_clock(self) -> None:
        left_s, urgent = self._countdown()
        set_role(self.clock, "urgent" if urgent else "huge")
        text = "" if left_s is None else str(math.ceil(left_s))
        self.clock.setVisible(bool(text))
        if text != self.clock.text():
            self.clock.setText(text)
            if left_s and left_s <= COUNTDOWN_S:
                self.context.sounds.play("tick")

    def _countdown(self) -> tuple[float | None, bool]:
        """The seconds on the clock, and whether they are one player's own."""
        return self.table.view().seconds_left, False

    def say(self, prompt: str, detail: str) -> None:
        self.prompt.setText(prompt)
        self.detail.setText(detail)

    def _draw_pause(self) -> QWidget:
        """Hide the table, so that nobody searches it while the clock stands."""
        self.stage.setCurrentWidget(self._paused)
        return self._resume

    def _camera_lost(self, problem: str) -> None:
        if self.view.game.phase == self.table.TIMED and not self.view.paused:
            self.play(HOST, "pause")
            self.context.notify(problem)

    def _draw(self, before: TableView) -> QWidget | None:
        """Show `self.view`, and return the widget that should have the keyboard."""
        raise NotImplementedError

    def _seat_pressed(self, seat: int) -> None:
        raise NotImplementedError

    def _candidates(self) -> list[int]:
        """The seats to which the host could give the turn being played, or the last."""
        raise NotImplementedError

    def _result_of(self, seat: int) -> str:
        return trn("{n} point", "{n} points", self.view.game.scores[seat])

    def _offer_rulings(self) -> None:
        self.rulings.clear()
        moment = self.view.moment
        for seat in (*self._candidates(), NOBODY):
            text = (
                tr("Give it to nobody") if seat == NOBODY else tr("Give it to {name}", name=self.names[seat])
            )
            ruling = Move(HOST, "overrule", (seat,))
            self.rulings.addAction(text.replace("&", "&&"), partial(self.party.play, FACES, ruling, moment))
        corner = self._overrule.mapToGlobal(self._overrule.rect().topLeft())
        corner.setY(corner.y() - self.rulings.sizeHint().height())
        self.rulings.popup(corner)

    def _ask_to_end(self) -> None:
        self.play(HOST, "pause")
        confirm(
            self._screen,
            tr("End this game? Its score will be lost."),
            tr("End the game"),
            lambda: self.party.end(FACES),
        )

    def _draw_finale(self) -> QWidget:
        places = self.view.game.places
        winners = [name for name, place in zip(self.names, places, strict=True) if place == 1]
        self.prompt.setText(
            trn("{names} wins!", "{names} share the win!", len(winners), names=listed(winners))
        )
        if self.finale:
            self.stage.removeWidget(self.finale)
            self.finale.deleteLater()
        podium = Podium(self.table.seats, places, [self._result_of(seat) for seat in range(len(places))])
        self.finale = Finale(podium, list(self.party.gallery.shots))
        self.finale.rematch.connect(lambda: self.party.rematch(FACES))
        self.finale.closed.connect(lambda: self.party.end(FACES))
        self.finale.told.connect(self.context.notified)
        self.stage.addWidget(self.finale)
        self.stage.setCurrentWidget(self.finale)
        return self.finale
