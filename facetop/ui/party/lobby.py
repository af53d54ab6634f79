"""Setting up the game that was picked: its players and its options."""

from collections.abc import Callable
from typing import Any

from PySide6.QtGui import QPaintEvent, QResizeEvent, QShowEvent
from PySide6.QtWidgets import QComboBox, QFormLayout, QWidget

from facetop.errors import FacetopError
from facetop.games import COMPETITION, CONTEST, mixed_showdown, sofa_topface, telephone
from facetop.games.topface import FEWEST, MOST
from facetop.i18n import gettext_noop, tr, trn
from facetop.names import name_key
from facetop.party import (
    SHOWDOWN,
    SOFA,
    STRENGTHS,
    TELEPHONE,
    TOP_FACE,
    Setup,
    showdown_setup,
    sofa_setup,
    telephone_setup,
    top_face_setup,
)
from facetop.party.levels import CHILDREN_SIZES
from facetop.party.topface_table import TURN_S
from facetop.ui import theme
from facetop.ui.context import AppContext
from facetop.ui.names import NamesEditor
from facetop.ui.party import how_to
from facetop.ui.party.regulars import anybody_practises, regulars
from facetop.ui.party.shelf import GAME_TILES, how_to_canvas
from facetop.ui.party.words import COLOURS
from facetop.ui.phones import PhonesButton, PhonesPane, Roll, phones
from facetop.ui.show import AnimationPainter
from facetop.ui.show.animation_painter import paint_rays
from facetop.ui.show.sprites import Sprites
from facetop.ui.sizing import scaled
from facetop.ui.widgets import TickBox, button, column, combo_box, label, panel, row, scrolling

CHALLENGES = {CONTEST: gettext_noop("Contest"), COMPETITION: gettext_noop("Competition")}
ABOUT = {
    CONTEST: gettext_noop(
        "Take turns to pull a face. Found: 1 point for the face, 2 for the finder. Race to 9."
    ),
    COMPETITION: gettext_noop("Five cards each. A face that is found leaves your hand. Empty yours first."),
    SHOWDOWN: gettext_noop(
        "The camera runs a mix of short rounds. Those who do not fit in its picture play in heats."
    ),
    SOFA: gettext_noop(
        "A house rule: find the card among a few look-alikes. Point with your head, pick with a wide mouth."
    ),
    TELEPHONE: gettext_noop(
        "One face at a time, while the others shut their eyes. The team scores for what reaches the end."
    ),
}
CAMERAS = {
    "referee": gettext_noop("Referee"),
    "sleepy": gettext_noop("Guesses: sleepy"),
    "fair": gettext_noop("Guesses: fair"),
    "sharp": gettext_noop("Guesses: sharp"),
    "none": gettext_noop("No camera"),
}
# In less, as beside Toutafé, the phones have a button and a window of their own.
THREE_PANELS_PX = 1150


class Lobby(QWidget):
    """The form that sets up a face game: its players, its options and the phones.

    Args:
        context: The app's shared state.
        start: Called with the finished set-up.
        back: Called to return to the choice of games.

    Attributes:
        kind: The game that is being set up.
    """

    def __init__(
        self, context: AppContext, start: Callable[[Setup[Any]], object], back: Callable[[], object]
    ) -> None:
        super().__init__()
        self._context, self._start, self.kind = context, start, SHOWDOWN
        self._sprites = Sprites()
        self.names = NamesEditor(
            context.settings.get("party.names", []) or context.settings.get("toutafe.names", ["", "", ""]),
            MOST,
            context.shared("party.draft", lambda _: []),
        )
        self._title, self._about, self._about_camera = (
            label("", "title"),
            label("", "muted"),
            label("", "muted"),
        )
        self.problem = label("", "bad")
        self._make_options(context.settings.get("party.options", {}))
        self._about_names = label(
            tr("Use your name from Practise: the camera knows your face, and skips cards that you can’t do."),
            "muted",
        )
        players = panel(column(label(tr("Who is playing?"), "title"), self.names, self._about_names, None))
        self._how_to = how_to_canvas(context.show, self._draw_how_to)
        scaled(self._how_to.setMaximumHeight, how_to.HIGH)
        options = panel(column(self._title, self._form, (self._how_to, 30), None))
        self.phones = PhonesPane(context)
        self._phones_panel, self._phones_button = panel(column(self.phones)), PhonesButton(context, True)
        body = panel(row((players, 4), (options, 6), (self._phones_panel, 5), spacing=14), "", 0)
        other, begin = (
            button(tr("Another game"), back, name="shelf"),
            button(tr("Start the game"), self._begin, "primary", "start"),
        )
        area = scrolling(body)
        for part in (area.viewport(), body):
            part.setAutoFillBackground(False)
        layout = column((area, 1), row(other, self._phones_button, (self.problem, 1), begin))
        scaled(layout.setContentsMargins, 12, 8, 12, 8)
        self.setLayout(layout)
        Roll(self.names, phones(context))
        self.setFocusProxy(self.names)
        self.names.edited.connect(self._list_names)
        for name in ("challenge", "camera"):
            self._lists[name].currentIndexChanged.connect(self._show_options)
        self._list_names()
        self._show_options()

    def set_kind(self, kind: str) -> None:
        """Show the options of another game."""
        self.kind = kind
        self._how_to.restart()
        self._show_options()

    def offer_names(self, names: list[str]) -> None:
        """Fill in these names, and those of the guests who have joined by phone."""
        room = phones(self._context).room
        guests = [guest.name for guest in room.list.guests if not guest.waiting] if room else []
        self.names.set_names(list({name_key(name): name for name in (*names, *guests)}.values()))

    def paintEvent(self, event: QPaintEvent) -> None:
        """Paint a background of rays, in the game's colour."""
        paint_rays(self, self._sprites, GAME_TILES[self.kind].colour)

    def showEvent(self, event: QShowEvent) -> None:
        """Show the tip about practice profiles only if there may be any."""
        self._about_names.setVisible(anybody_practises())

    def resizeEvent(self, event: QResizeEvent) -> None:
        """Show the phones' panel if there is room for it, and otherwise a button that opens it."""
        wide = self.width() >= theme.px(THREE_PANELS_PX)
        self._phones_panel.setVisible(wide)
        self._phones_button.setVisible(not wide)

    def _make_options(self, last: dict[str, Any]) -> None:
        timers = [(tr("{n} seconds", n=n), n) for n in (15, TURN_S, 45, 60)] + [(tr("No timer"), 0)]
        colours = [(tr("None"), None), *((tr(name), colour) for colour, name in COLOURS.items())]
        children = ((trn("Children: the easiest", "Children: the {n} easiest", n), n) for n in CHILDREN_SIZES)
        rows: tuple[tuple[str, str, list[tuple[str, Any]], object], ...] = (
            (
                "challenge",
                tr("Challenge"),
                [(tr(name), key.value) for key, name in CHALLENGES.items()],
                last.get("game"),
            ),
            ("camera", tr("Camera"), [(tr(name), key) for key, name in CAMERAS.items()], "referee"),
            ("size", tr("Cards"), [(tr("The whole deck"), 0), *children], 0),
            ("first", tr("Who wears the most\ncolours? They start."), [], 0),
            ("timer", tr("Time to guess"), timers, TURN_S),
            (
                "rounds",
                tr("Rounds"),
                [(str(n), n) for n in (3, 5, mixed_showdown.ROUNDS, 7, 10, 15)],
                mixed_showdown.ROUNDS,
            ),
            ("shown", tr("Cards in a race"), [(str(n), n) for n in (6, 8, 10, 12)], sofa_topface.SHOWN),
            ("chains", tr("Rounds"), [(str(n), n) for n in (1, 2, telephone.ROUNDS, 5, 8)], telephone.ROUNDS),
            ("without", tr("Easy: leave out a colour"), colours, None),
        )
        self._form = form = QFormLayout()
        scaled(form.setVerticalSpacing, 6)
        form.setFieldGrowthPolicy(QFormLayout.FieldGrowthPolicy.AllNonFixedFieldsGrow)
        self._lists: dict[str, QComboBox] = {}
        for name, text, options, default in rows:
            self._lists[name] = combo_box(options, last.get(name, default), name)
            form.addRow(text, self._lists[name])
            if about := {"challenge": self._about, "camera": self._about_camera}.get(name):
                form.addRow(about)
        self._boxes = {
            "easy": TickBox(tr("Easy: the colour may be announced")),
            "missed_to_back": TickBox(tr("House rule: a miss goes to the back")),
            "bonus": TickBox(tr("House rule: +1 for a close likeness")),
        }
        for name, box in self._boxes.items():
            box.setObjectName(name)
            box.setChecked(last.get(name) is True)
            form.addRow(box)

    def _list_names(self) -> None:
        first = self._lists["first"]
        index = max(0, first.currentIndex())
        first.clear()
        for seat, name in enumerate(self.names.names()):
            first.addItem(name or tr("Player {number}", number=seat + 1), seat)
        first.setCurrentIndex(min(index, first.count() - 1))
        self.problem.clear()

    def _show_options(self) -> None:
        challenge, camera = self._lists["challenge"].currentData(), self._lists["camera"].currentData()
        top_face = self.kind == TOP_FACE
        self._title.setText(tr(GAME_TILES[self.kind].title))
        self._about.setText(tr(ABOUT[challenge if top_face else self.kind]))
        self._about_camera.setText(
            tr("The camera referees, and takes a seat to guess from your face alone. For 1 to 7.")
            if camera in STRENGTHS
            else tr("House rule: the camera freezes the face, and calls one that rests or moves. For 3 to 8.")
            if camera == "referee"
            else tr("Look at each other; the app keeps the cards and the score. For 3 to 8.")
        )
        shown = dict.fromkeys(("challenge", "camera", "first", "timer", "without", "easy"), top_face) | {
            "rounds": self.kind == SHOWDOWN,
            "chains": self.kind == TELEPHONE,
            "shown": self.kind == SOFA,
            "missed_to_back": top_face and challenge == COMPETITION,
            "bonus": top_face and challenge == CONTEST and camera != "none",
        }
        for name, widget in (*self._lists.items(), *self._boxes.items()):
            self._form.setRowVisible(widget, shown.get(name, True))
        self._form.setRowVisible(self._about_camera, top_face)
        self._how_to.setVisible(not top_face)
        self.problem.clear()

    def _draw_how_to(self, animation: AnimationPainter) -> None:
        if draw := GAME_TILES[self.kind].how_to:
            draw(animation)

    def _chosen(self) -> dict[str, Any]:
        chosen = {name: widget.currentData() for name, widget in self._lists.items()}
        return chosen | {name: box.isChecked() for name, box in self._boxes.items()}

    def setup_for(self, kind: str, names: list[str]) -> Setup[Any]:
        """The set-up of a game of that kind, with the form's options. Raises FacetopError for a bad name."""
        deck, chosen = self._context.deck, self._chosen()
        common = {"size": chosen["size"], "regulars": regulars(self._context, deck, names)}
        if kind == SOFA:
            return sofa_setup(names, deck, shown=chosen["shown"], **common)
        if kind == SHOWDOWN:
            return showdown_setup(names, deck, rounds=chosen["rounds"], **common)
        if kind == TELEPHONE:
            return telephone_setup(names, deck, rounds=chosen["chains"], **common)
        camera = chosen["camera"]
        if camera not in STRENGTHS and len(names) < FEWEST:
            raise FacetopError(tr("This game takes 3 to 8 players. Add a name, or set Camera to “Guesses”."))
        return top_face_setup(
            names,
            deck,
            camera=camera != "none",
            strength=camera if camera in STRENGTHS else "",
            timer_s=chosen["timer"],
            bonus=chosen["bonus"] and camera != "none",
            **{name: chosen[name] for name in ("challenge", "first", "without", "easy", "missed_to_back")},
            **common,
        )

    def _begin(self) -> None:
        names = self.names.names()
        try:
            self._start(self.setup_for(self.kind, names))
            self._context.settings.set("party.names", names)
            self._context.settings.set("party.options", self._chosen())
        except FacetopError as error:
            self.problem.setText(str(error))
