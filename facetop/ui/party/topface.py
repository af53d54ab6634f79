"""A game of Top Face on the shared screen."""

from typing import TYPE_CHECKING

from PySide6.QtWidgets import QSizePolicy, QWidget

from facetop.deck import Deck
from facetop.games import CONTEST
from facetop.i18n import tr, trn
from facetop.party import TableView, TopFaceTable
from facetop.party.guesser import ranking_of_drawing
from facetop.ui import theme
from facetop.ui.cards import CardGrid, NamedCard
from facetop.ui.decoding import decode_ahead, forget_decoded
from facetop.ui.party.calls import race_text, rating_text, result_text, seat_text
from facetop.ui.party.page import GamePage
from facetop.ui.party.pictures import CloseUp, Photo, face_of
from facetop.ui.photos import image_of
from facetop.ui.screen import Screen
from facetop.ui.widgets import button, column, label, panel, rearranging, row, set_role, tool

if TYPE_CHECKING:
    from facetop.ui.party.booth import RefereeBooth

# No lower than a card in the grid, unless a colour was announced or the deck is small.
GRID_CARD_PX = 170


class TopFacePage(GamePage):
    table: TopFaceTable

    def __init__(self, screen: Screen, table: TopFaceTable, deck: Deck) -> None:
        super().__init__(screen, table, deck)
        # The moment at which somebody here asked to see the secret card. At any other it is face down.
        self._peeked_at: int | None = None
        self._shown_at: int | None = None
        self.booth: RefereeBooth | None = None
        if table.setup.camera:
            from facetop.ui.party import booth

            self.booth = booth.RefereeBooth(self.context, table, deck, self.party.gallery)
            self.booth.called.connect(self.refresh)
            self.booth.lost.connect(self._camera_lost)
            self.booth.dismissed.connect(self._dismiss_camera)

        self.photo, self.card = Photo(), NamedCard()
        self.close_up = CloseUp()
        self.grid = CardGrid()
        self.grid.picked.connect(self._pick)
        self.grid.current_changed.connect(self._enlarge)
        self.rating = label("", "heading", centre=True)
        self.call = label("", "title", centre=True)
        self.hint = label("", "heading", centre=True)
        self._go = button("", self._peek, "primary", "draw")
        self._imitate = button(tr("TOP FACE!"), lambda: self._as_active("imitate"), "primary", "imitate")
        self._announce = tool(tr("Announce the colour"), lambda: self._as_active("announce"), "announce")
        self._give_up = tool(tr("We give up"), self._pass, "pass")
        self.tools.addWidget(self._give_up)
        self.tools.addWidget(self._announce)

        # One row whose parts come and go, so that the camera's picture stays one widget.
        self._face_column = column((self.photo, 5), (self.close_up, 2), self.rating, spacing=4)
        if self.booth:
            self._face_column.insertWidget(1, self.booth, 5)
        self._faces = panel(self._face_column, "", 0)
        # The second button is not where the first was, so a double click cannot hide the card unseen.
        self._next = panel(column(None, self.call, self.hint, self._go, None, self._imitate), "", 6)
        parts = (self._faces, 3), (self.card, 3), (self._next, 3), (self.grid, 7)
        for part, _ in parts:
            part.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
        self._row = row(*parts)
        self._share_width()
        self._board = panel(self._row, "", 0)
        self.stage.addWidget(self._board)

    def enter(self) -> None:
        # Or the first race would start with a frozen window, and early picks would all seem simultaneous.
        height_px = round(theme.px(GRID_CARD_PX) * self.devicePixelRatioF())
        decode_ahead(self.context.tasks, self.deck, "purple", height_px)
        if self.booth:
            self.booth.start()
        super().enter()

    def leave(self) -> None:
        forget_decoded()
        if self.booth:
            self.booth.stop()
        super().leave()

    def refresh(self) -> None:
        with rearranging(self, self._board, self._faces, self._next):
            super().refresh()

    def _dismiss_camera(self) -> None:
        booth, self.booth = self.booth, None
        assert booth
        booth.stop()
        self._screen.focus(self._screen)
        booth.hide()
        booth.deleteLater()
        self._share_width()
        self.refresh()

    def _share_width(self) -> None:
        """With no face to show, the purple cards take the room."""
        self._row.setStretchFactor(self.grid, 7 if self.booth else 13)

    def _countdown(self) -> tuple[float | None, bool]:
        floor_s = self.table.floor_left_s()
        return super()._countdown() if floor_s is None else (floor_s, True)

    def _enlarge(self, card: str) -> None:
        self.close_up.set_card(self.deck[card] if card in self.view.game.purple else None, "purple")

    def _as_active(self, verb: str) -> bool:
        return self.play(self.view.game.active, verb)

    def _peek(self) -> None:
        if self.view.game.phase == "look" or self._as_active("draw"):
            self._peeked_at, self._drawn = self.view.moment, None
            self.refresh()

    def _on_phone(self, seat: int) -> bool:
        return not self.table.seats[seat].camera and bool(self.phones.presence(self.names[seat]))

    def _people_in_the_race(self) -> list[int]:
        return [seat for seat in self.table.guessers() if not self.table.seats[seat].camera]

    def _racing_here(self) -> list[int]:
        """Those whom the mouse speaks for. Somebody on a phone can still buzz, and then has it too."""
        return [seat for seat in self._people_in_the_race() if not self._on_phone(seat)]

    def _seat_pressed(self, seat: int) -> None:
        if seat in self._people_in_the_race() and seat not in self.view.buzzers and self.play(seat, "buzz"):
            self.context.sounds.play("buzz")
            self._screen.focus(self.grid)

    def _pick(self, card: str, distance: float) -> None:
        racing = self._racing_here()
        if self.view.buzzers or len(racing) == 1:
            self.play((self.view.buzzers or racing)[0], "pick", card, distance)
        elif self._people_in_the_race():
            self.detail.setText(tr("Who was that? Press your number first, then the card."))

    def _pass(self) -> None:
        for seat in self._racing_here():
            self.play(seat, "pass")

    def _candidates(self) -> list[int]:
        game = self.view.game
        if game.phase == "race" or (game.phase != "look" and game.last):
            active = game.active if game.phase == "race" else game.last.active
            return [seat for seat in range(len(self.names)) if seat != active]
        return []

    def _result_of(self, seat: int) -> str:
        if self.view.game.challenge == CONTEST:
            return super()._result_of(seat)
        return trn("{n} card left", "{n} cards left", self.view.game.hands[seat])

    def _draw(self, before: TableView) -> QWidget | None:
        game = self.view.game
        if self.booth:
            self.booth.follow_table()
        self._draw_scores()
        self._sound(before)
        racing, peeking = game.phase == "race", game.phase == "look" and self._peeked_at == self.view.moment
        self._give_up.setVisible(racing and not self.view.paused and bool(self._racing_here()))
        self._announce.setVisible(game.may_announce and not self.view.paused)
        if game.phase == "look":
            decode_ahead(self.context.tasks, [self.deck[self.table.view(game.active).game.card]], "purple")
        self._show_card(peeking)
        if game.phase == "over":
            self.detail.setText(tr("Last card: {result}", result=result_text(game, self.names)[1]))
            return None
        self.stage.setCurrentWidget(self._board)
        for widget, shown in (
            *((part, racing) for part in (self.grid, self.close_up)),
            *((part, not racing) for part in (self.card, self._next)),
            (self._imitate, peeking),
            (self._go, not peeking),
        ):
            widget.setVisible(shown)
        if racing:
            return self._draw_race()
        self.close_up.set_card(None)
        return self._draw_card() if peeking else self._draw_between_turns()

    def _show_card(self, peeking: bool) -> None:
        """The secret is on screen only while it is being looked at."""
        game = self.view.game
        ended = game.last if game.phase == "draw" else None
        card_id = self.table.view(game.active).game.card if peeking else ended and ended.card
        card = self.deck[card_id] if card_id else None
        self.card.set_card(card, "purple" if card and ended else "white")
        self.card.set_caption(card.name if card else tr("It stays secret") if ended else "")

    def _draw_scores(self) -> None:
        game, buzzers = self.view.game, self.view.buzzers
        contest, racing = game.challenge == CONTEST, game.phase == "race"
        for seat in range(len(self.names)):
            out = racing and seat != game.active and not game.picks_left[seat]
            status = seat_text(self.view, seat)
            if self.phones.presence(self.names[seat]) is False and seat not in buzzers:
                status = tr("phone away")
            lit = seat == (buzzers[0] if buzzers else game.active)
            self.scoreboard.show_seat(
                seat, (game.scores if contest else game.hands)[seat], status, lit=lit, out=out
            )

    def _show_faces(self, live: bool, rating: str = "", flagged: bool = False) -> None:
        if self.booth:
            self.booth.setVisible(live)
            # With the face frozen, only its buttons are left.
            self._face_column.setStretchFactor(self.booth, 0 if self.booth.referee.frozen else 5)
        self.rating.setText(rating)
        self.rating.setVisible(bool(rating))
        set_role(self.rating, "bad" if flagged else "heading")
        self._faces.setVisible(
            self.view.game.phase == "race" or self.photo.image is not None or (live and bool(self.booth))
        )

    def _draw_between_turns(self) -> QWidget:
        game = self.view.game
        name, camera = self.table.seats[game.active]
        ended = game.last if game.phase == "draw" else None
        rating = self.booth.referee.rating if self.booth and ended else None
        if ended:
            self.say(*result_text(game, self.names))
        else:
            self.say(
                tr("Your turn, {name}", name=name),
                tr("One player pulls the face on a secret card. The others race to find it."),
            )
        self.photo.show_image(image_of(rating.picture_bgr) if rating else None)
        self._show_faces(not rating and not camera, *(rating_text(rating) if rating else ()))
        self.call.setText(tr("{name} is next", name=name) if ended else "")
        on_phone = self._on_phone(game.active)
        set_role(self._go, "quiet" if on_phone else "primary")
        if on_phone:
            self.hint.setText(tr("{name}, look at your phone.", name=name))
            self._go.setText(tr("Play this turn here"))
            # Not the button: a stray Enter would show the card to the whole room.
            return self._next
        self.hint.setText(tr("Find the face that it shows.") if camera else tr("Everybody else, look away!"))
        self._go.setText(tr("Show the face") if camera else tr("Show my card"))
        return self._go

    def _draw_card(self) -> QWidget:
        self.say(
            tr("For {name}’s eyes only", name=self.names[self.view.game.active]),
            tr("Remember this face. Then call the others back, and hold it still, without a sound."),
        )
        self.photo.show_image(None)
        self._show_faces(True)
        self.call.setText(tr("Got it?"))
        self.hint.setText(tr("The card hides when you press the button."))
        return self._imitate

    def _draw_race(self) -> QWidget:
        view, game = self.view, self.view.game
        frozen = self.booth.referee.frozen if self.booth else None
        if view.face_on_show is None:
            self.photo.show_image(image_of(frozen.picture_bgr) if frozen else None)
        elif self._shown_at != view.moment:
            self._shown_at = view.moment
            self.photo.show_image(face_of(self.deck[view.face_on_show], game.active))
            self.table.show_face(ranking_of_drawing(self.deck[view.face_on_show], self.deck))
        moved = bool(self.booth and self.booth.referee.moved and not view.face_on_show)
        self._show_faces(not view.face_on_show, tr("That face moved!") if moved else "", moved)
        rules = self.table.setup.rules
        cards = [
            card
            for card, colour in rules["cards"].items()
            if colour != rules.get("without") and game.announced in (None, colour)
        ]
        if cards != [card.id for card in self.grid.cards]:
            self.grid.set_cards(self.deck[card] for card in cards)
        wrong = {card: f"✕ {self.names[seat]}" for seat, card in game.wrong}
        self.grid.mark(gone=set(cards) - set(game.purple), dimmed=wrong, badges=wrong)

        self.say(*race_text(view, self._racing_here(), bool(self._people_in_the_race()), bool(frozen)))
        return self.grid

    def _sound(self, before: TableView) -> None:
        was, now = before.game, self.view.game
        if now.turn > was.turn:
            self.context.sounds.play("wrong" if now.last.guesser is None else "right")
        elif len(now.wrong) > len(was.wrong):
            self.context.sounds.play("wrong")
        elif now.phase == "race" != was.phase:
            self.context.sounds.play("go")
