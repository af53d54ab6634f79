"""One moment of a Toutafé game: the track, the themes, and what to do now."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QPaintEvent
from PySide6.QtWidgets import QGridLayout, QSizePolicy, QWidget

from facetop.games import ALL_IN, STEP_BY_STEP, Move, ToutafeView
from facetop.games.toutafe import Medal, Phase, Verb
from facetop.i18n import gettext_noop, language, tr, trn
from facetop.party import REASONS, TableVerb, ToutafeTable, theme_names
from facetop.ui import theme
from facetop.ui.show import Show
from facetop.ui.show.animation_painter import paint_rays
from facetop.ui.show.sprites import Sprites
from facetop.ui.sizing import scaled
from facetop.ui.toutafe.theme_card import ThemeCard
from facetop.ui.toutafe.tiles import LetterTiles, WordTiles
from facetop.ui.toutafe.track import Track, Trophy
from facetop.ui.widgets import ElidedLabel, button, column, label, row

BETS = {STEP_BY_STEP: gettext_noop("STEP BY STEP"), ALL_IN: gettext_noop("ALL-IN")}
ENDINGS = {
    None: gettext_noop("No medal this time"),
    Medal.BRONZE: gettext_noop("Bronze medal!"),
    Medal.SILVER: gettext_noop("Silver medal!"),
    Medal.GOLD: gettext_noop("Gold medal!"),
    Medal.PERFECT: gettext_noop("PERFECT!"),
}
# How much larger the letters and a finished word are when the game has the whole window.
FULL_ZOOM, WORD_ZOOM = 1.15, 2.0
# Green and red are kept for the right theme and a wrong one.
_THEME_COLOURS = (theme.YELLOW, theme.PINK, theme.BLUE, theme.ORANGE, theme.LILAC)


class BoardMode(NamedTuple):
    """How the Toutafé board is shown: full window or not, who is on a phone, and if secrets must hide."""

    # Whether it has the whole window.
    full: bool
    # These seats are waited for, unless the host asks to play them here.
    on_phones: frozenset[int]
    # The other game needs everybody's eyes, so no secret may be shown.
    eyes_needed: bool


def exclamation(right: bool) -> str:
    """The exclamation shown and spoken after a pick in Toutafé: "TOUTAFÉ!" if right, else "NOOOON!"."""
    return "TOUTAFÉ!" if right else tr("NOOOON!")


def _spoken(text: str) -> str:
    return theme_names(language()).get(text, text)


class Board(QWidget):
    """The widget that shows one step of a Toutafé game: the public state, or one player's uncovered secret.

    Args:
        before: The view that was on show last, from which things move to their places.
        draft: The word so far of whoever is behind the cover.
    """

    take_over = Signal()
    # The number of themes for a new game with the same team.
    again = Signal(int)

    def __init__(
        self,
        show: Show,
        table: ToutafeTable,
        setting: BoardMode,
        play: Callable[[Move], None],
        before: ToutafeView,
        draft: list[int | None],
    ) -> None:
        super().__init__()
        self._show, self._setting, self._play, self._before, self._draft = show, setting, play, before, draft
        self._behind, self._to_move = table.uncovered, table.to_move()
        self._view = view = table.view(self._behind).game
        self._names, self._colours = [seat.name for seat in table.seats], table.colours
        self._zoom, self._sprites, full = FULL_ZOOM if setting.full else 1, Sprites(), setting.full
        self.tiles: LetterTiles | None = None
        self.prompt, self.detail, self.problem = (
            label("", role, centre=full) for role in ("heading", "", "bad")
        )
        self.prompt.setMinimumWidth(1)
        self.detail.setMinimumWidth(1)
        self._actions = column(spacing=6)
        self._themes = [self._theme_card(number, _spoken(text)) for number, text in enumerate(view.themes, 1)]
        grid, columns = QGridLayout(), (3 if len(view.themes) <= 6 else 4) if full else 2
        scaled(grid.setSpacing, 10 if full else 5)
        for index, card in enumerate(self._themes):
            grid.addWidget(card, index // columns, index % columns)
            card.setVisible(not full or view.phase != Phase.OVER)
        square = tr("Square {pawn} of {last}", pawn=view.pawn, last=view.medal_squares[-1])
        status = row(
            label(tr("Round {round} of {rounds}", round=view.round, rounds=view.rounds), "muted", wrap=False),
            None,
            label(square, "muted", wrap=False),
        )
        self.track = Track(show, view, before.pawn, self._zoom)
        if full:
            self._enlarge()
            middle, over = column(None, self._actions, None, spacing=0), view.phase == Phase.OVER
            actions = row((Trophy(show, view), 2), (middle, 5)) if over else row(None, (middle, 6), None)
            themes = (grid, 0 if over else 3)
            layout = column(
                self.prompt, self.detail, themes, (actions, 2), self.problem, self.track, status, spacing=6
            )
            scaled(layout.setContentsMargins, 24, 8, 24, 4)
        else:
            layout = column(
                status,
                self.track,
                grid,
                self.prompt,
                self.detail,
                self._actions,
                self.problem,
                None,
                spacing=6,
            )
        self.setLayout(layout)
        if view.phase in (Phase.CHOOSE, Phase.TRUST, Phase.BET) and view.master in setting.on_phones:
            name = self._names[self._master]
            self._say(
                tr("{name} is the Word Master", name=name), tr("{name}, look at your phone.", name=name)
            )
            self._offer_take_over()
        else:
            getattr(self, f"_show_{view.phase}")()

    def paintEvent(self, event: QPaintEvent) -> None:
        """Paint a background of rays."""
        paint_rays(self, self._sprites, theme.TEAL)

    def _enlarge(self) -> None:
        px = theme.px
        self.setStyleSheet(
            'QLabel[role="theme"]:enabled, QLabel[role="theme"]:disabled '
            f"{{ font-size: {px(25)}px; }}"
            f'QLabel[role="muted"], QLabel[role="good"] {{ font-size: {px(18)}px; color: {theme.INK}; }}'
        )
        self.prompt.setStyleSheet(f"font-size: {px(40)}px;")
        self.detail.setStyleSheet(f"font-size: {px(22)}px;")

    def _theme_card(self, number: int, text: str) -> ThemeCard:
        view, colour = self._view, _THEME_COLOURS[(number - 1) % len(_THEME_COLOURS)]
        if view.phase in (Phase.RESULT, Phase.OVER) and view.secret:
            wrong = view.themes[number - 1] == view.results[-1].picked and not view.results[-1].right
            colour = theme.GREEN if number == view.secret else theme.RED if wrong else theme.PAPER
        card = ThemeCard(number, text, colour, self._setting.full, number in view.ruled_out)
        card.setParent(self)
        card.setEnabled(False)
        return card

    @property
    def _master(self) -> int:
        assert self._view.master is not None
        return self._view.master

    def _say(self, prompt: str, detail: str) -> None:
        self.prompt.setText(prompt)
        self.detail.setText(detail)

    def _offer(self, widget: QWidget) -> None:
        self._actions.addWidget(widget)
        if not self.focusProxy() and widget.focusPolicy() != Qt.FocusPolicy.NoFocus:
            self.setFocusProxy(widget)

    def _offer_word(self, word: str, revealed: bool = False) -> None:
        self._offer(
            WordTiles(self._show, word, self._view.vowels, WORD_ZOOM if self._setting.full else 1, revealed)
        )

    def _offer_take_over(self) -> None:
        take_over = button(tr("Play this turn here"), self.take_over.emit, "quiet", "take-over")
        self._actions.addLayout(row(None, take_over, None) if self._setting.full else row(take_over, None))

    def _offer_people(self, seats: list[int], name: str, action: Callable[[int], object]) -> None:
        grid, columns = QGridLayout(), 3 if self._setting.full and len(seats) != 4 else 2
        scaled(grid.setSpacing, 6)
        for index, seat in enumerate(seats):
            person = button("", partial(action, seat), name=f"{name}-{seat}")
            person.setAccessibleName(self._names[seat])
            inside = row(
                ElidedLabel(self._names[seat], "title" if self._setting.full else "heading", centre=True)
            )
            scaled(inside.setContentsMargins, 8, 10, 8, 10)
            person.setLayout(inside)
            person.setProperty("seat", self._colours[seat])
            person.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
            grid.addWidget(person, index // columns, index % columns)
            if index == 0:
                self.setFocusProxy(person)
        self._actions.addLayout(grid)

    def _offer_themes(self, seat: int, verb: Verb) -> None:
        for number, card in enumerate(self._themes, 1):
            if number not in self._view.ruled_out:
                card.setEnabled(True)
                card.setCursor(Qt.CursorShape.PointingHandCursor)
                card.clicked.connect(lambda _=False, number=number: self._play(Move(seat, verb, (number,))))
                if not self.focusProxy():
                    self.setFocusProxy(card)

    def _uncover(self, seat: int) -> None:
        self._play(Move(seat, TableVerb.UNCOVER))

    def _wait_for_a_gap(self, prompt: str) -> None:
        self._say(prompt, tr("This step is secret, so it waits for a gap in the other game."))

    def _show_build(self) -> None:
        if self._behind is not None:
            self._show_letters(self._behind)
            return
        on_phones = self._setting.on_phones
        if not (here := [seat for seat in self._to_move if seat not in on_phones]):
            self._say(tr("The words are being built"), tr("The fastest builder starts."))
        elif self._setting.eyes_needed:
            self._wait_for_a_gap(tr("Whose turn to build a word?"))
        else:
            self._say(
                tr("Whose turn to build a word?"),
                tr("The others look away, then you press your name. The fastest builder starts."),
            )
            self._offer_people(here, "build", self._uncover)
        if names := [self._names[seat] for seat in self._to_move if seat in on_phones]:
            text = tr("Still building on a phone: {names}", names=", ".join(names))
            self._offer(label(text, "muted", centre=self._setting.full))
            self._offer_take_over()

    def _show_letters(self, seat: int) -> None:
        self._say(
            tr("{name}, make up a word", name=self._names[seat]),
            tr("Type or drag all 8 letters, so that it sounds like one of the themes."),
        )
        self.tiles = tiles = LetterTiles(self._view.letters, self._view.vowels, self._zoom, self._draft)

        def submit() -> None:
            self._play(Move(seat, Verb.WORD, (tiles.word,)))

        tiles.submitted.connect(submit)
        tiles.edited.connect(self.problem.clear)
        tiles.missing.connect(
            lambda letter: self.problem.setText(tr(REASONS["wrong_letters"], letters=letter))
        )
        self._offer(tiles)
        hide = button(tr("Hide"), partial(self._play, Move(seat, TableVerb.COVER)), name="cover")
        self._actions.addLayout(row((button(tr("That’s my word"), submit, "primary", "word"), 1), hide))

    def _show_choose(self) -> None:
        name = self._names[self._master]
        if self._behind is not None:
            self._say(
                tr("{name}, press your theme", name=name),
                tr("Which one does your word point to? It stays secret."),
            )
            self._offer_themes(self._master, Verb.CHOOSE)
            self._offer_word(self._view.own_word or " ")
        elif self._setting.eyes_needed:
            self._wait_for_a_gap(tr("{name} is the Word Master", name=name))
        else:
            self._say(tr("{name} is the Word Master", name=name), tr("Everybody else, look away!"))
            self._offer(
                button(tr("Choose my theme"), partial(self._uncover, self._master), "primary", "uncover")
            )

    def _show_trust(self) -> None:
        self._say(
            tr("{name}, whom do you trust?", name=self._names[self._master]),
            tr("This person will make the team’s pick.")
            if self._setting.eyes_needed
            # Nobody looks yet: the mouse pointer still lies on the secret theme.
            else tr("This person will make the team’s pick. The others still look away."),
        )
        others = [seat for seat in range(len(self._names)) if seat != self._master]
        self._offer_people(others, "trust", lambda seat: self._play(Move(self._master, Verb.TRUST, (seat,))))

    def _show_bet(self) -> None:
        self._say(
            tr("{name}, place your bet", name=self._names[self._master]), tr("Everybody may look again.")
        )
        bets = row() if self._setting.full else column(spacing=6)
        self._actions.addLayout(bets)
        for bet, meaning in (
            (STEP_BY_STEP, tr("Rule themes out one by one: 1 square each.")),
            (ALL_IN, tr("Name the theme at once: {squares} squares, or none.", squares=len(self._themes))),
        ):
            one = button(
                tr(BETS[bet]), partial(self._play, Move(self._master, Verb.BET, (bet,))), "primary", bet
            )
            bets.addLayout(column(one, label(meaning, "muted", centre=True), None, spacing=6), 1)
            self.setFocusProxy(self.focusProxy() or one)

    def _show_pick(self) -> None:
        view = self._view
        assert view.trusted is not None and view.word
        name = self._names[view.trusted]
        self._say(
            tr("{name}, press the right theme", name=name)
            if view.bet == ALL_IN
            else tr("{name}, press a WRONG theme", name=name),
            tr(
                "Read the word aloud and talk it over. {name} keeps a poker face.",
                name=self._names[self._master],
            ),
        )
        self._offer_word(view.word, revealed=self._before.phase == Phase.BET)
        if view.trusted in self._setting.on_phones:
            self._offer(label(tr("{name}, look at your phone.", name=name), centre=self._setting.full))
            self._offer_take_over()
        else:
            self._offer_themes(view.trusted, Verb.PICK if view.bet == ALL_IN else Verb.RULE_OUT)
        if view.ruled_out:
            self._offer(label(tr("TOUTAFÉ! One square more. Rule out another."), "good", centre=True))

    def _verdict(self) -> str:
        result = self._view.results[-1]
        return trn(
            "It was “{theme}”: {n} square won.",
            "It was “{theme}”: {n} squares won.",
            result.squares,
            theme=_spoken(result.theme),
        )

    def _show_result(self) -> None:
        self._say(exclamation(self._view.results[-1].right), self._verdict())
        self.prompt.setProperty("role", "huge")
        self._offer_word(self._view.results[-1].word)
        self._offer(
            button(tr("Next round"), partial(self._play, Move(self._master, Verb.NEXT)), "primary", "next")
        )

    def _show_over(self) -> None:
        view, full = self._view, self._setting.full
        self._say(
            tr(ENDINGS[view.medal]),
            f"{exclamation(view.results[-1].right)} {self._verdict()}" if view.results else "",
        )
        self.prompt.setProperty("role", "title")
        lines = column(spacing=2 if full else 0)
        for result in view.results:
            if full:
                word = WordTiles(self._show, result.word, view.vowels, 1.15, revealed=True)
                lines.addLayout(
                    row(
                        (word, 1), (ElidedLabel(f"{_spoken(result.theme)} · +{result.squares}", "heading"), 1)
                    )
                )
            else:
                lines.addWidget(
                    ElidedLabel(f"{result.word} · {_spoken(result.theme)} · +{result.squares}", "muted")
                )
        buttons = row() if full else column(spacing=6)
        for part in (lines, buttons) if full else (buttons, lines):
            self._actions.addLayout(part)
        offers = [(tr("Try {count} themes", count=view.offer), view.offer, "harder")] if view.offer else []
        for text, shown, name in (*offers, (tr("Play again"), len(view.themes), "again")):
            buttons.addWidget(
                one := button(
                    text, partial(self.again.emit, shown), "" if self.focusProxy() else "primary", name
                )
            )
            self.setFocusProxy(self.focusProxy() or one)
