"""The end of a game: the player's own faces beside the cards, and what they have earned."""

from functools import partial

from facetop.i18n import tr
from facetop.practice.coaching import sentences
from facetop.practice.modes import LESSON
from facetop.practice.session import Session
from facetop.ui.context import AppContext
from facetop.ui.photos import encode_image, save_picture
from facetop.ui.practice.characters import CharacterPicture, avatar_with_hat
from facetop.ui.practice.games_page import ScoreTable
from facetop.ui.practice.page import Page
from facetop.ui.practice.pairs import Pairs
from facetop.ui.practice.share import poster, poster_privacy_notice
from facetop.ui.practice.summaries import Summary, summary_of
from facetop.ui.show import Effects
from facetop.ui.widgets import ElidedLabel, TickBox, button, column, label, panel, row, set_role


class SummaryPage(Page):
    """The page that ends a game: the player's faces beside the cards, and what they have earned."""

    def __init__(self, context: AppContext) -> None:
        super().__init__(context)
        self._title = ElidedLabel("", "heading", centre=True)
        self.headline = label("", "huge", centre=True)
        self.detail = label("", "heading", centre=True)
        self.pairs = Pairs(context.show)
        self.note = label("", "muted", centre=True)
        self.table = ScoreTable()
        self._scores = panel(column(label(tr("Best rushes"), "heading"), self.table, None), "", 0)
        self._avatar, self.news = CharacterPicture(), label("", "heading", centre=True)
        self._side = panel(column((self._scores, 1), (self._avatar, 1), self.news), "notice")
        self.with_face = TickBox(tr("with my face"))
        self._keep = button("", self._keep_faces, "quiet", "keep-faces")
        self._next = button("", self._next_lesson, "primary", "next-lesson")
        self._again = button(tr("Play again"), lambda: self.guide.again(), "primary", "again")
        done = button(tr("Done"), lambda: self.guide.go(self.guide.origin), "", "done")
        share = button(tr("Save a picture…"), self._share, "quiet", "share")
        self._effects = Effects(context.show, self)
        self.fill(
            column(
                self._title,
                self.headline,
                self.detail,
                (row((self.pairs, 3), (self._side, 1)), 1),
                self.note,
                row(self._keep, share, self.with_face, None),
                row(None, done, self._again, self._next),
                spacing=4,
            )
        )

    def enter(self) -> None:
        """Show and say the result of the game that has just ended."""
        game = self.guide.game
        self.summary = summary = summary_of(game)
        player = game.player_session.profile if isinstance(game, Session) else self.profile
        for widget, text in (
            (self._title, summary.title),
            (self.headline, summary.headline),
            (self.news, summary.news),
        ):
            widget.setText(text)
        self.detail.setText(summary.detail)
        self.note.setText(self._why_not_kept() if isinstance(game, Session) else "")
        for widget in (self.detail, self.note):
            widget.setVisible(bool(widget.text()))
        self.pairs.set_pairs(summary.pairs)
        self._scores.setVisible(summary.high_scores)
        self._avatar.setVisible(not summary.high_scores)
        self._side.setVisible(bool(summary.news) or summary.high_scores)
        if summary.high_scores:
            self.table.show_scores(self.household.high_scores(self.context.deck), self.profile.name)
        self._avatar.set_look(avatar_with_hat(summary.hat.card if summary.hat else player.preferences.hat))
        self._show_buttons(summary)
        won = any(pair.stars != 0 for pair in summary.pairs)
        self.context.show.play("win" if won else "buzz")
        if won:
            self._effects.celebrate()
        self.say(sentences(summary.headline, *summary.news.splitlines()))

    def leave(self) -> None:
        """Let go of the photos, and stop the effects and the voice."""
        self._effects.clear()
        self.pairs.set_pairs(())
        super().leave()

    def _why_not_kept(self) -> str:
        if self.guide.demo:
            return tr("That was the demo’s player, so nothing is kept.")
        if self.profile.is_guest:
            return tr("A guest’s progress is gone when facetop closes. Add a player to keep it.")
        return ""

    def _show_buttons(self, summary: Summary) -> None:
        faces = any(pair.face and pair.stars for pair in summary.pairs)
        self.with_face.setChecked(False)
        self.with_face.setVisible(faces)
        self._keep.setText(tr("Keep these in my album"))
        self._keep.setEnabled(True)
        self._keep.setVisible(faces and not self.note.text())
        first = summary.lesson is not None and summary.lesson.number == 1
        self._next.setText(tr("Start the journey") if first else tr("Next lesson"))
        self._next.setVisible(summary.lesson is not None)
        set_role(self._again, "" if summary.lesson else "primary")
        self.hold_result(self._next if summary.lesson else self._again)

    def _next_lesson(self) -> None:
        if self.summary.lesson:
            self.guide.play(LESSON, self.summary.lesson.cards)

    def _keep_faces(self) -> None:
        for card, face, stars, score in self.summary.pairs:
            if face is not None and stars:
                self.profile.keep_picture(self.context.deck, card.id, score, encode_image(face, jpeg=True))
        self._keep.setText(tr("Kept in your album, under Me"))
        self._keep.setEnabled(False)
        self.context.show.play("snap")

    def _share(self) -> None:
        shown = self.summary
        won = [pair for pair in shown.pairs if pair.stars != 0]
        face = won[0].face if self.with_face.isChecked() else None
        title = f"{self.profile.name} · {shown.title}"
        cards = [pair.card for pair in won]
        picture, shows = (
            poster(title, shown.headline, shown.detail, cards, face),
            poster_privacy_notice(cards, face),
        )
        self.save_as(f"{self.profile.name} {shown.title}", "png", partial(save_picture, picture), shows)
