"""Setting up Toutafé: who plays, and with which themes."""

from collections.abc import Callable
from pathlib import Path
from typing import Any

from PySide6.QtGui import QPaintEvent
from PySide6.QtWidgets import QBoxLayout, QWidget

from facetop.errors import FacetopError
from facetop.games.toutafe import MOST
from facetop.i18n import language, tr
from facetop.party import Setup, read_themes, standard_themes, toutafe_setup
from facetop.party.languages import language_data
from facetop.ui import theme
from facetop.ui.context import AppContext
from facetop.ui.dialogs import ask_file
from facetop.ui.names import NamesEditor
from facetop.ui.party import how_to
from facetop.ui.party.shelf import how_to_canvas
from facetop.ui.party_service import party_service
from facetop.ui.phones import PhonesButton, Roll, phones
from facetop.ui.show.animation_painter import paint_rays
from facetop.ui.show.sprites import Sprites
from facetop.ui.sizing import scaled
from facetop.ui.toutafe.preview import ThemesPreview
from facetop.ui.widgets import button, column, label, panel, row

OWN_THEMES = "toutafe.themes"


class Lobby(QWidget):
    """The form that sets up a game of Toutafé, and passes it to `start`.

    `full` lays it out for the whole window.
    """

    def __init__(self, context: AppContext, start: Callable[[Setup[Any]], object], full: bool) -> None:
        super().__init__()
        self._settings = settings = context.settings
        self._start, self._sprites = start, Sprites()
        players = [player.name for player in party_service(context).party.evening.players if player.person]
        self.names = NamesEditor(
            players or settings.get("toutafe.names", []) or settings.get("party.names", ["", ""]),
            MOST,
            context.shared("toutafe.draft", lambda _: []),
        )
        self._source = label("", "muted")
        self._standard = button(tr("Standard themes"), lambda: self._keep([]), "quiet", "standard-themes")
        self.problem = label("", "bad")
        self._deal_button = deal = button(tr("Deal the letters"), self._deal, "primary", "start")
        about = label(
            tr("Make up a word that brings one theme to mind. One team, of 2 to 6 players."),
            "heading" if full else "",
            centre=full,
        )
        word, meaning = language_data(language()).example, standard_themes(language())[0]
        example = label(
            tr("For example, {word} could mean “{theme}”.", word=word, theme=meaning),
            "heading" if full else "good",
            centre=full,
        )
        example.setObjectName("example")
        form = column(
            self.names,
            self._source,
            row(button(tr("My own themes…"), self._browse, "quiet", "own-themes"), self._standard, None),
            PhonesButton(context, switches_on=True),
            self.problem,
            deal,
            None,
            spacing=8,
        )
        if full:
            form.insertWidget(0, label(tr("Who is playing?"), "title"))
            picture = how_to_canvas(context.show, how_to.toutafe)
            layout: QBoxLayout = row(
                (column(about, (picture, 1), example), 3), (panel(form, ""), 2), spacing=24
            )
            scaled(layout.setContentsMargins, 24, 14, 24, 14)
        else:
            layout = column(about, example, form, spacing=8)
        self.setLayout(layout)
        # A text field would take the digits with which Top Face's players buzz.
        self.setFocusProxy(deal if all(self.names.names()) else self.names)
        Roll(self.names, phones(context))
        self._show_source()

    def paintEvent(self, event: QPaintEvent) -> None:
        """Paint a background of rays."""
        paint_rays(self, self._sprites, theme.TEAL)

    def suggest(self, names: list[str]) -> None:
        """Prefill the players' names, as from another game, unless the user has typed or is typing some."""
        if not any(self.names.names()) and not self.names.isAncestorOf(self.window().focusWidget() or self):
            self.names.set_names(names)
            self.setFocusProxy(self._deal_button)

    def _use_file(self, path: Path) -> None:
        try:
            readings = read_themes(path, language())
        except FacetopError as error:
            self.problem.setText(str(error))
            return
        self.problem.clear()
        ThemesPreview(self, path.name, readings, self._keep).open()

    def _own(self) -> list[str]:
        return [theme for theme in self._settings.get(OWN_THEMES, []) if isinstance(theme, str)]

    def _keep(self, themes: list[str]) -> None:
        self._settings.set(OWN_THEMES, themes)
        self.problem.clear()
        self._show_source()

    def _show_source(self) -> None:
        own = self._own()
        self._standard.setVisible(bool(own))
        self._source.setText(
            tr("Your {count} themes, such as “{theme}”.", count=len(own), theme=own[0])
            if own
            else tr("{count} standard themes.", count=len(standard_themes(language())))
        )

    def _browse(self) -> None:
        kinds = tr("Text and CSV files") + " (*.txt *.csv *.tsv);;" + tr("All files") + " (*)"
        ask_file(self, kinds, self._use_file, tr("A text or CSV file, one theme a line"))

    def _deal(self) -> None:
        names = self.names.names()
        try:
            self._start(toutafe_setup(names, self._own() or standard_themes(language()), language()))
            self._settings.set("toutafe.names", names)
        except FacetopError as error:
            self.problem.setText(str(error))
