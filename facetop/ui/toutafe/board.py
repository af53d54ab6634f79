"""One moment of a Toutafé game: the track, the themes, and what to do now."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QGridLayout, QSizePolicy, QWidget

from facetop.games import ALL_IN, STEP_BY_STEP, Move, ToutafeView
from facetop.i18n import language, later, tr, trn
from facetop.party import REASONS, Seat, theme_names
from facetop.ui import theme
from facetop.ui.sizing import scaled
from facetop.ui.toutafe.tiles import LetterTiles, WordTiles
from facetop.ui.toutafe.track import Track
from facetop.ui.widgets import Button, Line, button, column, label, row

BETS = {STEP_BY_STEP: later("STEP BY STEP"), ALL_IN: later("ALL-IN")}
ENDINGS = {
    None: later("No medal this time"),
    "bronze": later("Bronze medal!"),
    "silver": later("Silver medal!"),
    "gold": later("Gold medal!"),
    "perfect": later("PERFECT!"),
}


def _spoken(text: str) -> str:
    return theme_names(language()).get(text, text)


class ThemeCard(Button):
    """A button whose text wraps. It is only pressed when a theme is to be picked."""

    def __init__(self, number: int, text: str, colour: str) -> None:
        super().__init__()
        self.setObjectName(f"theme-{number}")
        self.setAccessibleName(f"{number} {text}")
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self.setStyleSheet(f"QPushButton:!hover, QPushButton:disabled {{ background: {colour}; }}")
        words = label(text, "theme")
        words.setMinimumWidth(1)
        layout = row(label(str(number), "number", wrap=False), (words, 1), spacing=6)
        scaled(layout.setContentsMargins, 9, 2, 5, 2)
        scaled(words.setMinimumHeight, 60)
        self.setLayout(layout)


class Board(QWidget):
    """`behind` is the seat whose cover is lifted, and `view` that seat's view; None is everybody.

    The seats in `on_phones` are waited for, unless the host asks to play them here.
    """

    take_over = Signal()
    uncover = Signal(int)
    cover = Signal()
    # The number of themes for a new game with the same team.
    again = Signal(int)

    def __init__(
        self,
        view: ToutafeView,
        seats: tuple[Seat, ...],
        behind: int | None,
        play: Callable[[Move], None],
        on_phones: frozenset[int] = frozenset(),
    ) -> None:
        super().__init__()
        self._view, self._behind, self._play = view, behind, play
        self._on_phones = on_phones
        self._names = [seat.name for seat in seats]
        self.tiles: LetterTiles | None = None
        self.prompt, self.detail, self.problem = label("", "heading"), label(), label("", "bad")
        self.prompt.setMinimumWidth(1)
        self.detail.setMinimumWidth(1)
        self._actions = column(spacing=6)
        self._themes = [self._theme_card(number, _spoken(text)) for number, text in enumerate(view.themes, 1)]
        grid = QGridLayout()
        scaled(grid.setSpacing, 5)
        for index, card in enumerate(self._themes):
            grid.addWidget(card, index // 2, index % 2)
        status = row(
            label(tr("Round {round} of {rounds}", round=view.round, rounds=view.rounds), "muted", wrap=False),
            None,
            label(
                tr("Square {pawn} of {last}", pawn=view.pawn, last=view.medal_squares[-1]),
                "muted",
                wrap=False,
            ),
        )
        self.setLayout(
            column(
                status,
                Track(view),
                grid,
                self.prompt,
                self.detail,
                self._actions,
                self.problem,
                None,
                spacing=6,
            )
        )
        if view.phase in ("choose", "trust", "bet") and view.master in on_phones:
            name = self._names[self._master]
            self._say(
                tr("{name} is the Word Master", name=name), tr("{name}, look at your phone.", name=name)
            )
            self._offer_take_over()
        else:
            getattr(self, f"_show_{view.phase}")()

    def _theme_card(self, number: int, text: str) -> ThemeCard:
        view = self._view
        if number in view.ruled_out:
            card = ThemeCard(number, "✕", theme.LINE)
        else:
            revealed = view.phase in ("result", "over") and number == view.secret
            card = ThemeCard(number, text, theme.GREEN if revealed else theme.WHITE)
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

    def _offer_take_over(self) -> None:
        take_over = button(tr("Play this turn here"), self.take_over.emit, "quiet", "take-over")
        self._actions.addLayout(row(take_over, None))

    def _offer_people(self, seats: list[int], name: str, action: Callable[[int], object]) -> None:
        grid = QGridLayout()
        scaled(grid.setSpacing, 6)
        for index, seat in enumerate(seats):
            person = button("", partial(action, seat), name=f"{name}-{seat}")
            person.setAccessibleName(self._names[seat])
            inside = row(Line(self._names[seat], "heading", centre=True))
            scaled(inside.setContentsMargins, 8, 10, 8, 10)
            person.setLayout(inside)
            person.setProperty("seat", seat)
            person.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
            grid.addWidget(person, index // 2, index % 2)
            if index == 0:
                self.setFocusProxy(person)
        self._actions.addLayout(grid)

    def _offer_themes(self, seat: int, verb: str) -> None:
        for number, card in enumerate(self._themes, 1):
            if number not in self._view.ruled_out:
                card.setEnabled(True)
                card.setCursor(Qt.CursorShape.PointingHandCursor)
                card.clicked.connect(lambda _=False, number=number: self._play(Move(seat, verb, (number,))))
                if not self.focusProxy():
                    self.setFocusProxy(card)

    def _show_build(self) -> None:
        if (seat := self._behind) is None:
            building = [n for n, built in enumerate(self._view.built) if not built]
            if here := [n for n in building if n not in self._on_phones]:
                self._say(
                    tr("Whose turn to build a word?"),
                    tr("The others look away, then you press your name. The fastest builder starts."),
                )
                self._offer_people(here, "build", self.uncover.emit)
            else:
                self._say(tr("The words are being built"), tr("The fastest builder starts."))
            if names := [self._names[n] for n in building if n in self._on_phones]:
                self._offer(label(tr("Still building on a phone: {names}", names=", ".join(names)), "muted"))
                self._offer_take_over()
            return
        self._say(
            tr("{name}, make up a word", name=self._names[seat]),
            tr("Type or drag all 8 letters, so that it sounds like one of the themes."),
        )
        self.tiles = tiles = LetterTiles(self._view.letters)

        def submit() -> None:
            self._play(Move(seat, "word", (tiles.word,)))

        tiles.submitted.connect(submit)
        tiles.edited.connect(self.problem.clear)
        tiles.missing.connect(
            lambda letter: self.problem.setText(tr(REASONS["wrong_letters"], letters=letter))
        )
        self._offer(tiles)
        self._actions.addLayout(
            row(
                (button(tr("That’s my word"), submit, "primary", "word"), 1),
                button(tr("Hide"), self.cover.emit, name="cover"),
            )
        )

    def _show_choose(self) -> None:
        name = self._names[self._master]
        if self._behind is None:
            self._say(tr("{name} is the Word Master", name=name), tr("Everybody else, look away!"))
            self._offer(
                button(tr("Choose my theme"), lambda: self.uncover.emit(self._master), "primary", "uncover")
            )
            return
        self._say(
            tr("{name}, press your theme", name=name),
            tr("Which one does your word point to? It stays secret."),
        )
        self._offer_themes(self._master, "choose")
        self._offer(WordTiles(self._view.own_word or " "))

    def _show_trust(self) -> None:
        self._say(
            tr("{name}, whom do you trust?", name=self._names[self._master]),
            # Nobody looks yet: the mouse pointer still lies on the secret theme.
            tr("This person will make the team’s pick. The others still look away."),
        )
        others = [seat for seat in range(len(self._names)) if seat != self._master]
        self._offer_people(others, "trust", lambda seat: self._play(Move(self._master, "trust", (seat,))))

    def _show_bet(self) -> None:
        self._say(
            tr("{name}, place your bet", name=self._names[self._master]), tr("Everybody may look again.")
        )
        for bet, meaning in (
            (STEP_BY_STEP, tr("Rule themes out one by one: 1 square each.")),
            (ALL_IN, tr("Name the theme at once: {squares} squares, or none.", squares=len(self._themes))),
        ):
            self._offer(
                button(tr(BETS[bet]), partial(self._play, Move(self._master, "bet", (bet,))), "primary", bet)
            )
            self._offer(label(meaning, "muted", centre=True))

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
        self._offer(WordTiles(view.word))
        if view.trusted in self._on_phones:
            self._offer(label(tr("{name}, look at your phone.", name=name)))
            self._offer_take_over()
        else:
            self._offer_themes(view.trusted, "pick" if view.bet == ALL_IN else "rule_out")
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

    def _cry(self) -> str:
        return "TOUTAFÉ!" if self._view.results[-1].right else tr("NOOOON!")

    def _show_result(self) -> None:
        self._say(self._cry(), self._verdict())
        self.prompt.setProperty("role", "huge")
        self._offer(WordTiles(self._view.results[-1].word))
        self._offer(
            button(tr("Next round"), partial(self._play, Move(self._master, "next")), "primary", "next")
        )

    def _show_over(self) -> None:
        view = self._view
        self._say(tr(ENDINGS[view.medal]), f"{self._cry()} {self._verdict()}")
        self.prompt.setProperty("role", "title")
        if offer := view.offer:
            self._offer(
                button(
                    tr("Try {count} themes", count=offer),
                    partial(self.again.emit, offer),
                    "primary",
                    "harder",
                )
            )
        role = "" if offer else "primary"
        self._offer(button(tr("Play again"), partial(self.again.emit, len(view.themes)), role, "again"))
        lines = (
            Line(f"{result.word} · {_spoken(result.theme)} · +{result.squares}", "muted")
            for result in view.results
        )
        self._actions.addLayout(column(*lines, spacing=0))
