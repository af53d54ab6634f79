"""The player's own page: their progress in sentences and charts, and their hats."""

from datetime import date
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QGridLayout, QSizePolicy

from facetop.deck import Deck
from facetop.i18n import tr, trn
from facetop.practice.attempt import CLOSE_SCORE
from facetop.practice.journey import HATS, Hat
from facetop.practice.reading import value_name
from facetop.practice.today import greeting_for
from facetop.profiles import PartLevel, Progress, export_csv, progress
from facetop.ui import theme
from facetop.ui.context import AppContext
from facetop.ui.photos import save_picture
from facetop.ui.practice import words
from facetop.ui.practice.characters import CharacterPicture, avatar_with_hat
from facetop.ui.practice.charts import DayChart
from facetop.ui.practice.grown_up_page import ask_a_grown_up
from facetop.ui.practice.page import Page
from facetop.ui.practice.share import poster, poster_privacy_notice
from facetop.ui.widgets import Button, button, column, label, panel, row, set_tip

_HAT_COLUMNS = 5


def in_sentences(shown: Progress, deck: Deck) -> list[str]:
    """A player's progress as a few sentences: cards won, speed, and best and weakest moves."""
    if not shown.attempts:
        return [tr("Play a card, and your progress will show here.")]
    lines = [
        trn(
            "You have won {n} card out of {cards}.",
            "You have won {n} cards out of {cards}.",
            shown.cards_won,
            cards=len(deck),
        )
    ]
    if shown.this_week_s is not None:
        lines.append(tr("This week, a card takes you {time}.", time=words.seconds(shown.this_week_s)))
        if shown.last_week_s is not None:
            lines[-1] += " " + tr("The week before, it took {time}.", time=words.seconds(shown.last_week_s))
    if shown.strongest:
        lines.append(tr("Your best move: {move}.", move=_with_level(shown.strongest[0])))
    if shown.weakest and shown.weakest[0].level < CLOSE_SCORE:
        lines.append(tr("Worth another go: {move}.", move=_with_level(shown.weakest[0])))
    return lines


def _with_level(move: PartLevel) -> str:
    return tr("{move}, {n} out of 100", move=value_name(move.part, move.value), n=round(move.level))


class HatButton(Button):
    """A button that shows the avatar in one hat, and the stars that it takes until it is earned."""

    def __init__(self, hat: Hat | None) -> None:
        super().__init__()
        self.card, self.stars = (hat.card, hat.stars) if hat else ("", 0)
        self._picture = CharacterPicture(avatar_with_hat(self.card))
        self._price = label(f"★ {self.stars}", "muted", centre=True, wrap=False)
        layout = column((self._picture, 1), self._price, spacing=0)
        layout.setContentsMargins(6, 6, 6, 6)
        self.setLayout(layout)
        self.setCheckable(True)
        self.setObjectName(f"hat-{self.card}")
        self.setAccessibleName(name := tr(hat.name) if hat else tr("No hat"))
        set_tip(self, name)
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)

    def show_for(self, stars: int, worn: str) -> None:
        """Update the button for a player with that many stars, who wears the hat of card `worn`."""
        self.setEnabled(earned := stars >= self.stars)
        self.setChecked(worn == self.card)
        self._picture.opacity = 1 if earned else 0.3
        self._picture.update()
        self._price.setVisible(not earned)


class MePage(Page):
    """The player's own page: their progress in sentences and charts, and their hats."""

    def __init__(self, context: AppContext) -> None:
        super().__init__(context)
        self.totals, self.sentences = label("", "title"), label()
        likeness, speed = tr("Likeness, out of 100"), tr("Seconds to a match")
        self.likeness, self.speed = DayChart(likeness, theme.PURPLE, 100), DayChart(speed, theme.GOOD)
        charts = row(
            *(
                (column(label(name, "muted"), (chart, 1), spacing=2), 1)
                for name, chart in ((likeness, self.likeness), (speed, self.speed))
            )
        )
        self._hats, wardrobe = [HatButton(hat) for hat in (None, *HATS)], QGridLayout()
        for n, hat in enumerate(self._hats):
            hat.clicked.connect(lambda _=False, card=hat.card: self._wear(card))
            wardrobe.addWidget(hat, *divmod(n, _HAT_COLUMNS))
            wardrobe.setRowStretch(n // _HAT_COLUMNS, 1)
            wardrobe.setColumnStretch(n % _HAT_COLUMNS, 1)
        pages = (
            (tr("My album"), "album"),
            (tr("My settings"), "preferences"),
            (tr("What I learnt of you"), "teach"),
        )
        self._ways = [button(text, partial(self.guide.go, key), "", f"to-{key}") for text, key in pages]
        corner = partial(ask_a_grown_up, self, partial(self.guide.go, "grown-up"))
        self._ways.append(button(tr("Grown-up’s corner"), corner, "", "to-grown-up"))
        files = row(
            button(tr("Export CSV…"), self._export, "quiet", "export-csv"),
            button(tr("Save a picture…"), self._share, "quiet", "share-progress"),
            None,
        )
        left = panel(column(self.totals, self.sentences, (charts, 1), files))
        hats = panel(column(label(tr("My hats, to wear on camera"), "heading"), (wardrobe, 1)))
        self.fill(column((row((left, 1), (hats, 1)), 1), row(*self._ways)))

    def enter(self) -> None:
        """Show the current player's progress."""
        deck, profile = self.context.deck, self.profile
        self._progress = shown = progress(profile, deck, date.today())
        self._streak = greeting_for(profile, deck, date.today()).streak
        self.totals.setText(tr("{stars} of {n} stars", stars=shown.stars, n=3 * len(deck)))
        lines = [self._streak, *in_sentences(shown, deck)]
        if profile.is_guest:
            lines.append(tr("A guest’s progress is gone when facetop closes. Add a player to keep it."))
        self.sentences.setText("\n".join(filter(None, lines)))
        self.likeness.set_points([(day.day, day.likeness) for day in shown.days])
        self.speed.set_points([(day.day, day.match_s) for day in shown.days if day.match_s is not None])
        self._show_hats()
        self.focus(self._ways[0])

    def _show_hats(self) -> None:
        stars, worn = self.profile.stars, self.profile.preferences.hat
        for hat in self._hats:
            hat.show_for(stars, worn)

    def _wear(self, card: str) -> None:
        self.profile.prefer(hat=card)
        self.context.show.play("pop")
        self._show_hats()

    def _export(self) -> None:
        holds = tr("It holds the player's name and results, and nothing of their face.")
        self.save_as(self.profile.name, "csv", partial(export_csv, self.profile), holds)

    def _share(self) -> None:
        mastery = self._progress.mastery
        best = sorted(mastery, key=lambda card: (-mastery[card].stars, -(mastery[card].level or 0)))
        cards = [self.context.deck[card] for card in best if mastery[card].stars]
        picture = poster(self.profile.name, f"★ {self._progress.stars}", self._streak, cards)
        self.save_as(self.profile.name, "png", partial(save_picture, picture), poster_privacy_notice(cards))
