"""Setting up a game: names, challenge, camera and options."""

from collections.abc import Callable

from PySide6.QtGui import QResizeEvent, QShowEvent
from PySide6.QtWidgets import QComboBox, QFormLayout, QWidget

from facetop.errors import FacetopError
from facetop.games import COMPETITION, CONTEST
from facetop.games.showdown import ROUNDS
from facetop.games.topface import FEWEST, MOST
from facetop.i18n import later, tr
from facetop.party import SHOWDOWN, STRENGTHS, Setup
from facetop.party.setup import TURN_S
from facetop.ui import theme
from facetop.ui.context import AppContext
from facetop.ui.names import NamesEditor
from facetop.ui.party.primer import Primer
from facetop.ui.party.regulars import anybody_practises, regulars
from facetop.ui.party.words import COLOURS, GAMES
from facetop.ui.phones import PhonesButton, PhonesPane, Roll, phones
from facetop.ui.sizing import scaled
from facetop.ui.widgets import TickBox, button, choice, column, label, panel, row, scrolling

ABOUT = {
    CONTEST: later("Take turns to pull a face. Found: 1 point for the face, 2 for the finder. Race to 9."),
    COMPETITION: later("Five cards each. A face that is found leaves your hand. Empty yours first."),
    SHOWDOWN: later("Everybody pulls the same face at once, and the camera picks the best. For 2 to 8."),
}
CAMERAS = {
    "referee": later("Referee"),
    "sleepy": later("Guesses: sleepy"),
    "fair": later("Guesses: fair"),
    "sharp": later("Guesses: sharp"),
    "none": later("No camera"),
}
# In less, as beside Toutafé, the phones have a button and a window of their own.
THREE_PANELS_PX = 1150


class Lobby(QWidget):
    def __init__(self, context: AppContext, start: Callable[[Setup], object]) -> None:
        super().__init__()
        self._context, self._start = context, start
        last = context.settings.get("party.options", {})
        self.names = NamesEditor(
            context.settings.get("party.names", []) or context.settings.get("toutafe.names", ["", "", ""]),
            MOST,
            context.shared("party.draft", lambda _: []),
        )
        timers = [(tr("{n} seconds", n=n), n) for n in (15, TURN_S, 45, 60)] + [(tr("No timer"), 0)]
        colours = [(tr("None"), None), *((tr(name), colour) for colour, name in COLOURS.items())]
        self._lists: dict[str, QComboBox] = {
            name: choice(options, last.get(name, default), name)
            for name, options, default in (
                ("game", [(tr(name), key) for key, name in GAMES.items()], CONTEST),
                ("camera", [(tr(name), key) for key, name in CAMERAS.items()], "referee"),
                ("first", [], 0),
                ("timer", timers, TURN_S),
                ("rounds", [(str(n), n) for n in (3, 5, ROUNDS, 10, 15)], ROUNDS),
                ("without", colours, None),
            )
        }
        self._boxes = {
            "easy": TickBox(tr("Easy: the colour may be announced")),
            "missed_to_back": TickBox(tr("A missed card goes to the back")),
        }
        for name, box in self._boxes.items():
            box.setObjectName(name)
            box.setChecked(last.get(name) is True)
        self._about, self._about_camera, self.problem = (
            label("", "muted"),
            label("", "muted"),
            label("", "bad"),
        )
        self._form = form = QFormLayout()
        scaled(form.setVerticalSpacing, 8)
        form.setFieldGrowthPolicy(QFormLayout.FieldGrowthPolicy.AllNonFixedFieldsGrow)
        form.addRow(tr("Game"), self._lists["game"])
        form.addRow(self._about)
        form.addRow(tr("Camera"), self._lists["camera"])
        form.addRow(self._about_camera)
        form.addRow(tr("Who wears the most\ncolours? They start."), self._lists["first"])
        form.addRow(tr("Time to guess"), self._lists["timer"])
        form.addRow(tr("Rounds"), self._lists["rounds"])
        form.addRow(tr("Easy: leave out a colour"), self._lists["without"])
        for box in self._boxes.values():
            form.addRow(box)
        self._about_names = label(
            tr("Use your name from Practise: the camera knows your face, and skips cards that you can’t do."),
            "muted",
        )
        players = panel(column(label(tr("Who is playing?"), "title"), self.names, self._about_names, None))
        self._primer, self._showdown_primer = Primer(), Primer(showdown=True)
        options = panel(
            column(label(tr("How?"), "title"), form, None, (self._primer, 30), (self._showdown_primer, 30))
        )
        start_button = button(tr("Start the game"), self._begin, "primary", "start")
        self.phones = PhonesPane(context)
        self._phones_panel, self._phones_button = panel(column(self.phones)), PhonesButton(context, True)
        body = panel(row((players, 4), (options, 6), (self._phones_panel, 5), spacing=14), "", 0)
        self.setLayout(
            column((scrolling(body), 1), row(self._phones_button, (self.problem, 1), start_button))
        )
        Roll(self.names, phones(context))
        self.setFocusProxy(self.names)
        self.names.edited.connect(self._list_names)
        for name in ("game", "camera"):
            self._lists[name].currentIndexChanged.connect(self._show_options)
        self._list_names()
        self._show_options()

    def showEvent(self, event: QShowEvent) -> None:
        self._about_names.setVisible(anybody_practises())

    def resizeEvent(self, event: QResizeEvent) -> None:
        wide = self.width() >= theme.px(THREE_PANELS_PX)
        self._phones_panel.setVisible(wide)
        self._phones_button.setVisible(not wide)

    def _list_names(self) -> None:
        first = self._lists["first"]
        index = max(0, first.currentIndex())
        first.clear()
        for seat, name in enumerate(self.names.names()):
            first.addItem(name or tr("Player {number}", number=seat + 1), seat)
        first.setCurrentIndex(min(index, first.count() - 1))
        self.problem.clear()

    def _show_options(self) -> None:
        game, camera = self._lists["game"].currentData(), self._lists["camera"].currentData()
        self._about.setText(tr(ABOUT[game]))
        self._about_camera.setText(
            tr("The camera takes a seat and guesses from your face alone. For 1 to 7.")
            if camera in STRENGTHS
            else tr("You guess; the camera freezes the face and rates it. For 3 to 8.")
            if camera == "referee"
            else tr("Look at each other; the app keeps the cards and the score. For 3 to 8.")
        )
        for widget in (
            *(self._lists[name] for name in ("camera", "first", "timer")),
            self._about_camera,
            self._boxes["easy"],
        ):
            self._form.setRowVisible(widget, game != SHOWDOWN)
        self._primer.setVisible(game != SHOWDOWN)
        self._showdown_primer.setVisible(game == SHOWDOWN)
        self._form.setRowVisible(self._lists["rounds"], game == SHOWDOWN)
        self._form.setRowVisible(self._boxes["missed_to_back"], game == COMPETITION)
        self.problem.clear()

    def _begin(self) -> None:
        names, deck = self.names.names(), self._context.deck
        chosen = {name: widget.currentData() for name, widget in self._lists.items()}
        ticked = {name: box.isChecked() for name, box in self._boxes.items()}
        if chosen["game"] != SHOWDOWN and chosen["camera"] not in STRENGTHS and len(names) < FEWEST:
            self.problem.setText(
                tr("This game takes 3 to 8 players. Add a name, or set Camera to “Guesses”.")
            )
            return
        known = regulars(self._context, deck, names)
        try:
            if chosen["game"] == SHOWDOWN:
                setup = Setup.showdown(
                    names, deck, rounds=chosen["rounds"], without=chosen["without"], regulars=known
                )
            else:
                setup = Setup.top_face(
                    names,
                    deck,
                    challenge=chosen["game"],
                    camera=chosen["camera"] != "none",
                    strength=chosen["camera"] if chosen["camera"] in STRENGTHS else "",
                    timer_s=chosen["timer"],
                    regulars=known,
                    first=chosen["first"],
                    without=chosen["without"],
                    easy=ticked["easy"],
                    missed_to_back=ticked["missed_to_back"],
                )
            self._start(setup)
            self._context.settings.set("party.names", names)
            self._context.settings.set("party.options", chosen | ticked)
        except FacetopError as error:
            self.problem.setText(str(error))
