"""A game of Top Face on the shared screen: its keys, its buttons and its words."""

import math
from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtCore import QPointF
from PySide6.QtWidgets import QWidget

from facetop.deck import Deck
from facetop.games import CONTEST, TopFaceView
from facetop.games.topface import Phase, Verb
from facetop.i18n import tr, trn
from facetop.party import Beat, TableVerb, TopFaceTable
from facetop.ui import theme
from facetop.ui.cards import CardGrid
from facetop.ui.decoding import decode_ahead, forget_decoded
from facetop.ui.party.character import Reaction, robot_image
from facetop.ui.party.finale import winners_text
from facetop.ui.party.page import GamePage
from facetop.ui.party.podium import Standing
from facetop.ui.party.seat_keys import SeatKeys
from facetop.ui.party.topface_stage import NEXT_X, POINTS_LAND_S, TopFacePainter, grid_area
from facetop.ui.party.topface_texts import goal_text, race_text, result_text, seat_text
from facetop.ui.party_service import party_service
from facetop.ui.screen import Screen
from facetop.ui.show import AnimationPainter
from facetop.ui.show.script import Step
from facetop.ui.widgets import button, set_role, tool_button

if TYPE_CHECKING:
    from facetop.party.camera import Referee

# No lower than a card in the grid, unless a colour was announced or the deck is small.
GRID_CARD_PX = 170
# After a turn ends, no press shows the next secret for this long: it would be the second of a double press.
GUARD_S = 1.2
# The last turn's result, before the finale.
LAST_RESULT_S = 4.0
# The last seconds of a timer are heard.
LAST_SECONDS = 3


class TopFacePage(GamePage[TopFaceTable]):
    """The page of a game of Top Face: its buttons, its keys and its grid of cards.

    Attributes:
        referee: The camera's round controller; None in a game with no camera.
    """

    COLOUR = theme.YELLOW

    def __init__(
        self, screen: Screen, table: TopFaceTable, deck: Deck, referee: "type[Referee] | None" = None
    ) -> None:
        super().__init__(screen, table, deck)
        self.referee: Referee | None = None
        self.picture = TopFacePainter(self)
        self.game: TopFaceView = table.view().game
        # What the scoreboard shows until the points of the last turn have flown to it.
        self._scores_before: TopFaceView | None = None
        # The moment at which somebody here asked to see the secret card. At any other it is face down.
        self._peeked_at: int | None = None
        self._shot: object = None
        self._guard_until_s = 0.0
        self._finale_due = table.over
        self._clock_text = ""
        self.grid = CardGrid()
        self.grid.picked.connect(self._pick)
        self.grid.current_changed.connect(self.stage.refresh)
        self._draw_button = button("", self._peek, "primary", "draw")
        self._imitate = button(tr("TOP FACE!"), partial(self._as_active, Verb.IMITATE), "primary", "imitate")
        self._redraw = tool_button(tr("Somebody saw it"), partial(self._as_active, Verb.REDRAW), "redraw")
        self._announce = tool_button(
            tr("Announce the colour"), partial(self._as_active, Verb.ANNOUNCE), "announce"
        )
        self._give_up = tool_button(tr("We give up"), self._pass, "pass")
        self._skip = button(tr("Skip the roll call"), role="quiet", name="skip-roll-call")
        self._not_me = tool_button(tr("Not me"), self._next_face, "not-me")
        self._freeze = tool_button(tr("Take it as it is"), self._take_as_it_is, "freeze")
        self._retake = tool_button(tr("Retake"), self._take_again, "retake")
        self._no_camera_button = tool_button(tr("Play without the camera"), self._dismiss_camera, "no-camera")
        for one in (self._skip, self._give_up, self._announce):
            self.tools.addWidget(one)
        # Digits are Top Face's wherever the keyboard is; Toutafé uses none.
        self._seat_keys = SeatKeys(self)
        self._seat_keys.pressed.connect(self._seat_pressed)
        party_service(self.context).ticked.connect(self._tick)
        if table.setup.camera:
            from facetop.party import camera
            from facetop.ui.party.rig import GameRig

            self._use_rig(rig := GameRig(self.context, table, deck, referee or camera.Referee, self))
            self.referee, self.host.call_roll = rig.controller, None
            self._skip.clicked.connect(rig.controller.skip_roll_call)

    @property
    def peeking(self) -> bool:
        """Whether the secret card is on screen."""
        return (
            self.game.phase == Phase.LOOK and self._peeked_at == self.table.moment and not self.table.posing
        )

    @property
    def beat(self) -> Beat | None:
        """The phase of the camera's refereeing, such as countdown or pose; None if there is none."""
        return self.referee.beat if self.referee else None

    @property
    def clock(self) -> tuple[str, bool]:
        """The countdown's seconds as text, and whether it times a player who buzzed or the whole turn."""
        buzz_s = self.table.buzz_left_s()
        left_s = self.table.view().seconds_left if buzz_s is None else buzz_s
        return "" if left_s is None else str(math.ceil(left_s)), buzz_s is not None

    def enter(self) -> None:
        """Start showing the game, and prepare its pictures in the background."""
        self._seat_keys.watch(self.window())
        # Or the first race would start with a frozen window, and early picks would all seem simultaneous.
        height_px = round(theme.px(GRID_CARD_PX) * self.devicePixelRatioF())
        decode_ahead(
            self.context.tasks,
            (self.deck[card] for card in self.table.setup.options.card_ids),
            "purple",
            height_px,
        )
        for seat in (n for n, seat in enumerate(self.table.seats) if seat.camera):
            for mood in Reaction:
                self.context.tasks.run(partial(robot_image, mood.value, seat), lane="cards")
        super().enter()

    def leave(self) -> None:
        """Pause the game, and free its pictures."""
        forget_decoded()
        super().leave()
        self.table.set_refereed(False)

    def on_phone(self, seat: int) -> bool:
        """Whether that seat's player has a connected phone."""
        return not self.table.seats[seat].camera and bool(self.phones.presence(self.names[seat]))

    def _next_face(self) -> None:
        if self.referee:
            self.referee.next_face()

    def _take_as_it_is(self) -> None:
        if self.referee:
            self.referee.freeze()

    def _take_again(self) -> None:
        if self.referee:
            self.referee.retake()

    def _dismiss_camera(self) -> None:
        rig, self.rig, self.referee = self.rig, None, None
        assert rig
        self._screen.focus(self._screen)
        rig.switch(False)
        rig.chooser.hide()
        self.host.choose_camera = None
        self.table.set_cue(None)
        self.refresh()

    def _as_active(self, verb: Verb) -> bool:
        return self.play(self.game.active, verb)

    def _peek(self) -> None:
        if self.context.show.clock() < self._guard_until_s:
            return
        if self.game.phase == Phase.LOOK or self._as_active(Verb.DRAW):
            self._peeked_at = self.table.moment
            self.refresh()

    def _people_in_the_race(self) -> list[int]:
        return [seat for seat in self.table.guessers() if not self.table.seats[seat].camera]

    def _racing_here(self) -> list[int]:
        """Those whom the mouse speaks for. Somebody on a phone can still buzz, and then has it too."""
        return [seat for seat in self._people_in_the_race() if not self.on_phone(seat)]

    def _seat_pressed(self, seat: int) -> None:
        if (
            seat in self._people_in_the_race()
            and seat not in self.table.buzzers
            and self.play(seat, TableVerb.BUZZ)
        ):
            self.context.show.play("buzz")
            # Even from Toutafé: the arrows and Enter that follow are the buzzer's.
            self.window().activateWindow()
            self.grid.setFocus()

    def _pick(self, card: str, distance: float) -> None:
        racing = self._racing_here()
        if self.table.buzzers or len(racing) == 1:
            self.play((self.table.buzzers or racing)[0], Verb.PICK, card, distance)
        elif self._people_in_the_race():
            self.tell(self.prompt, tr("Who was that? Press your number first, then the card."))

    def _pass(self) -> None:
        for seat in self._racing_here():
            self.play(seat, Verb.PASS)

    def _tick(self) -> None:
        text, _ = self.clock
        if text != self._clock_text:
            self._clock_text = text
            self.stage.refresh()
            if text and 0 < int(text) <= LAST_SECONDS:
                self.context.show.play("tick")

    def _needs_picture(self) -> bool:
        return self.beat == Beat.ROLL_CALL or (self.game.phase == Phase.DRAW and not self.game.last)

    def _resume_place(self) -> QPointF:
        return self.stage.floor.center()

    def _follow(self) -> QWidget | None:
        table, before, self.game = self.table, self.game, self.table.view().game
        game, referee = self.game, self.referee
        table.set_refereed(bool(self.rig and not self.rig.problem))
        if referee:
            referee.follow_table()
        shot = (
            table.moment,
            self.peeking,
            referee.beats if referee and self.beat and game.phase != Phase.RACE else 0,
        )
        if shot != self._shot:
            self._shot = shot
            self._new_shot(before)
        elif len(game.wrong) > len(before.wrong):
            self.context.show.play("wrong")
            self.context.show.say(tr("Not that one, {name}!", name=self.names[game.wrong[-1][0]]))
        if table.over and self._finale_due:
            self._begin_finale()
        if not self.finale:
            self.tell(*self._heading_texts())
        self._update_chips()
        return self._place_widgets()

    def _new_shot(self, before: TopFaceView) -> None:
        game, table = self.game, self.table
        ended = game.turn > before.turn and game.last is not None
        self._scores_before = before if ended and before.phase == Phase.RACE else None
        self.picture.begin(
            scored=self._scores_before is not None,
            snapped=before.phase == Phase.LOOK and game.phase == Phase.RACE,
        )
        if self.finale:
            return
        self.stage.restart()
        prompt, detail = self._heading_texts()
        steps: list[Step] = []
        self._finale_due = table.over and not ended
        if ended and game.last:
            self._guard_until_s = self.context.show.clock() + GUARD_S
            sound = "trombone" if game.last.guesser is None else "right"
            steps = [(0, partial(self.announce, prompt, detail, sound))]
            steps.append((POINTS_LAND_S, self._land_points))
            if table.over:
                steps.append((LAST_RESULT_S, self._end))
        elif self.beat == Beat.COUNTDOWN and game.phase != Phase.RACE:
            from facetop.party.camera.referee import COUNT_S

            steps = [(n * COUNT_S, partial(self._count, 3 - n)) for n in range(3)]
        elif not table.paused and not table.over:
            sounds: dict[Beat | None, str] = {
                Beat.RETAKE: "whistle",
                Beat.POSE: "go",
                Beat.ROLL_CALL: "pop",
                Beat.GATHER: "",
            }
            sound = sounds.get(self.beat, "whoosh" if self.peeking else "")
            if game.phase == Phase.RACE:
                sound = "snap" if self.picture.face is not None else "go"
            steps = [(0, partial(self.announce, prompt, detail, sound, self._spoken(prompt, detail)))]
        self.script.run(steps)

    def _spoken(self, prompt: str, detail: str) -> str:
        """What the voice says of a new heading."""
        return prompt

    def _count(self, number: int) -> None:
        self.context.show.play("tick")
        self.context.show.say(str(number))

    def _key_of(self, seat: int) -> str:
        """The key with which that seat's player buzzes."""
        return "" if self.table.seats[seat].camera else str(seat + 1)

    @property
    def _music(self) -> str | None:
        return "suspense" if self.game.phase == Phase.RACE else "lobby"

    def _land_points(self) -> None:
        if self._scores_before and self._scores_before.scores != self.game.scores:
            self.context.show.play("coin")
        self._scores_before = None
        self.refresh()

    def _end(self) -> None:
        self._finale_due = True
        self.refresh()

    def _begin_finale(self) -> None:
        if not self.finale:
            super()._begin_finale()
            assert self.finale
            self.finale.side_shows += [partial(self.picture.draw_miss, miss) for miss in self.game.misses]

    def _heading_texts(self) -> tuple[str, str]:
        game, name, referee = self.game, self.names[self.game.active], self.referee
        if game.phase == Phase.RACE:
            return race_text(self.table, self._racing_here(), bool(referee and referee.frozen))
        if self.table.cue:
            return self.instruction
        if self.peeking:
            return tr("For {name}’s eyes only", name=name), tr(
                "Remember this face. Then call the others back, and hold it still, without a sound."
            )
        if game.phase != Phase.LOOK and game.last:
            return result_text(game, self.names)
        return tr("Your turn, {name}", name=name), goal_text(game)

    def _update_chips(self) -> None:
        game, buzzers = self.game, self.table.buzzers
        shown, racing = self._scores_before or game, game.phase == Phase.RACE
        counts = dict(enumerate(shown.scores if game.challenge == CONTEST else shown.hands))
        lit = (
            self.referee.seats
            if self.referee and self.beat == Beat.ROLL_CALL
            else buzzers[:1] or (game.active,)
        )
        chips = []
        for seat in self.table.present:
            away = self.phones.presence(self.names[seat]) is False and seat not in buzzers
            chips.append(
                self._chip(
                    seat,
                    counts.get(seat, 0),
                    status=tr("phone away") if away else seat_text(game, buzzers, seat),
                    key=self._key_of(seat) if racing and seat != game.active else "",
                    lit=seat in lit and not self._scores_before,
                    faded=racing and seat != game.active and not game.picks_left[seat],
                )
            )
        self._set_chips(chips)

    def _label_draw_button(self) -> None:
        """Label the button that begins a turn."""
        person = not self.table.seats[self.game.active].camera
        if self.on_phone(self.game.active):
            text = tr("Play this turn here")
        else:
            text = tr("Show my card") if person else tr("Show the face")
        if text != self._draw_button.text().replace("&&", "&"):
            self._draw_button.setText(text)
            if self._draw_button.isVisible():
                self.stage.place_widget(
                    self._draw_button, QPointF(NEXT_X, self.stage.floor.center().y() + 30)
                )

    def _place_widgets(self) -> QWidget | None:
        game, table, floor, place_widget = self.game, self.table, self.stage.floor, self.stage.place_widget
        live = not table.paused and not table.over
        racing, posing = live and game.phase == Phase.RACE, live and table.posing
        roll_call, peeking = live and self.beat == Beat.ROLL_CALL, live and self.peeking
        between = live and not (racing or posing or roll_call or peeking)
        on_phone, frozen = self.on_phone(game.active), bool(self.referee and self.referee.frozen)

        def beside(shown: bool, y: float) -> QPointF | None:
            return QPointF(NEXT_X, y) if shown else None

        self._label_draw_button()
        set_role(self._draw_button, "quiet" if on_phone else "primary")
        place_widget(self._draw_button, beside(between, floor.center().y() + 30))
        # Not where the first button was, so that a double click cannot hide the card unseen.
        place_widget(self._imitate, beside(peeking, floor.center().y() + 110))
        place_widget(self._redraw, beside(peeking and game.may_redraw, floor.top() + 24))
        place_widget(self._not_me, beside(posing, floor.center().y() - 25))
        place_widget(self._freeze, beside(posing, floor.center().y() + 25))
        failing = bool(self.rig and self.rig.problem and not any(seat.camera for seat in table.seats))
        place_widget(
            self._no_camera_button,
            beside(posing or (failing and (between or roll_call)), floor.bottom() - 24),
        )
        place_widget(self._retake, QPointF(64, floor.top() + 22) if racing and frozen else None)
        for one, shown in (
            (self._skip, roll_call),
            (self._give_up, racing and bool(self._racing_here())),
            (self._announce, game.may_announce and (racing or peeking)),
        ):
            one.setVisible(shown)
        place_widget(self.grid, grid_area(floor) if racing else None)
        if racing:
            self._mark_grid()
            return self.grid
        if roll_call or posing:
            return self._skip if roll_call else self.stage
        # For a phone's turn not the button: a stray Enter would show the card to the whole room.
        return self._imitate if peeking else self._draw_button if between and not on_phone else self.stage

    def _mark_grid(self) -> None:
        game, options = self.game, self.table.setup.options
        cards = [card for card in options.card_ids if game.announced in (None, options.cards[card])]
        if cards != [card.id for card in self.grid.cards]:
            self.grid.set_cards(self.deck[card] for card in cards)
        wrong = {card: f"✕ {self.names[seat]}" for seat, card in game.wrong}
        self.grid.mark(gone=set(cards) - set(game.purple), dimmed=wrong, badges=wrong)

    def _draw_floor(self, animation: AnimationPainter) -> None:
        self.picture.draw(animation)

    def _standings(self) -> tuple[str, list[Standing]]:
        game, standings = self.game, []
        for seat, place in enumerate(game.places or ()):
            if game.challenge == CONTEST:
                result = trn("{n} point", "{n} points", game.scores[seat])
            else:
                result = trn("{n} card left", "{n} cards left", game.hands[seat])
            mood = Reaction.DELIGHTED if place == 1 else Reaction.CRUSHED
            face = robot_image(mood.value, seat) if self.table.seats[seat].camera else None
            standings.append(Standing(self.who(seat), place, result, face=face))
        return winners_text(standings), standings
