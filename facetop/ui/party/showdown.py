"""A Showdown on the shared screen."""

from PySide6.QtWidgets import QSizePolicy, QWidget

from facetop.deck import Deck
from facetop.games import HOST
from facetop.i18n import tr, trn
from facetop.party import ShowdownTable, TableView
from facetop.ui.cards import NamedCard
from facetop.ui.party.page import GamePage
from facetop.ui.party.pictures import Photo
from facetop.ui.party.words import listed
from facetop.ui.photos import image_of
from facetop.ui.screen import Screen
from facetop.ui.widgets import button, column, panel, row, tool


class ShowdownPage(GamePage):
    table: ShowdownTable

    def __init__(self, screen: Screen, table: ShowdownTable, deck: Deck) -> None:
        from facetop.ui.party.booth import LineupBooth

        super().__init__(screen, table, deck)
        self.booth = LineupBooth(self.context, table, deck, self.party.gallery)
        self.booth.watched.connect(self._draw_lineup)
        self.booth.lost.connect(self._camera_lost)
        self.lineup = self.booth.lineup
        self.card, self.photo = NamedCard(), Photo()
        self._go = button(tr("Show the card"), self._carry_on, "primary", "reveal")
        self._again = tool(tr("Line up again"), self.lineup.line_up, "line-up")
        self._adopt = tool("", self.lineup.adopt, "adopt")
        self.tools.addWidget(self._again)
        self.tools.addWidget(self._adopt)
        side = panel(column((row((self.photo, 1), (self.card, 1), spacing=2), 1), self._go), "", 0)
        for part in (self.booth, side):
            part.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
        self._board = panel(row((self.booth, 5), (side, 3)), "", 0)
        self.stage.addWidget(self._board)

    def enter(self) -> None:
        self.booth.start()
        super().enter()

    def leave(self) -> None:
        self.booth.stop()
        super().leave()

    def _carry_on(self) -> None:
        self.play(HOST, "resume" if self.view.paused else "reveal")

    def _draw_pause(self) -> QWidget:
        """The picture stays: after a restart, the players must see which face has which name."""
        self._go.setText(tr("Carry on"))
        return self._go

    def _seat_pressed(self, seat: int) -> None:
        self.lineup.shift(seat)

    def _candidates(self) -> list[int]:
        game = self.view.game
        return list(range(len(self.names))) if game.phase == "pose" or game.last else []

    def _draw(self, before: TableView) -> QWidget | None:
        game = self.view.game
        self.booth.follow_table()
        posing = game.phase == "pose"
        card = game.card or (game.last and game.last.card)
        self.card.set_card(self.deck[card] if card else None)
        self.card.set_caption(self.deck[card].name if card else "")
        winners = game.last.winners if game.last and not posing else ()
        shot = self.lineup.shots.get(winners[0]) if winners else None
        self.photo.show_image(image_of(shot.picture_bgr) if shot else None)
        self._go.setVisible(not posing or self.view.paused)
        self._go.setText(tr("Next card") if game.last else tr("Show the card"))
        if game.phase != before.game.phase:
            self.context.sounds.play("go" if posing else "right" if winners else "wrong")
        self._draw_lineup()
        if game.phase == "over":
            self.detail.setText(tr("Last card: {result}", result=self._last_round()))
            return None
        self.stage.setCurrentWidget(self._board)
        return None if posing else self._go

    def _last_round(self) -> str:
        winners = [self.names[seat] for seat in self.view.game.last.winners]
        if not winners:
            return tr("Nobody held that one")
        return trn(
            "{names} takes the round!", "{names} share the round!", len(winners), names=listed(winners)
        )

    def _draw_lineup(self) -> None:
        game, lineup = self.view.game, self.lineup
        posing = game.phase == "pose"
        for seat in range(len(self.names)):
            likeness = (
                self.table.best.get(seat, 0) if posing else game.last.likeness[seat] if game.last else 0
            )
            status = "" if seat in lineup.present else tr("not seen")
            if likeness:
                status = tr("{score}%", score=likeness)
            won = not posing and bool(game.last) and seat in game.last.winners
            self.scoreboard.show_seat(
                seat, game.scores[seat], status, lit=won, out=seat not in lineup.present and not won
            )
        may_rename = lineup.locked and (game.phase == "ready" or self.view.paused)
        self._again.setVisible(may_rename)
        self._adopt.setVisible(may_rename and bool(lineup.strangers and lineup.missing))
        if lineup.missing:
            self._adopt.setText(tr("“?” is {name}", name=self.names[lineup.missing[0]]))
        if self.view.paused or game.phase == "over":
            return
        count = tr("Round {round} of {rounds}", round=game.round, rounds=game.rounds)
        if posing:
            self.say(tr("Everybody: pull this face, and hold it!"), count)
        elif lineup.locked and game.last:
            self.say(self._last_round(), tr("Next: {round}. Relax your faces.", round=count))
        elif lineup.missing:
            self.say(
                tr("Everybody into the picture!"),
                tr(
                    "The camera sees {seen} of {count} faces.",
                    seen=len(lineup.present),
                    count=len(self.names),
                ),
            )
        else:
            self.say(
                tr("Relax your faces…") if lineup.rested < 1 else tr("Ready when you are"),
                count
                if lineup.locked
                else tr("Under the wrong name? Swap places, or press a player’s number to move their name."),
            )
