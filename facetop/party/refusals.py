"""Why a move was refused, in words."""

from collections.abc import Iterator
from contextlib import contextmanager

from facetop.errors import FacetopError
from facetop.games import IllegalMove
from facetop.i18n import gettext_noop, tr

REASONS = {
    "player_count": gettext_noop("This game takes {fewest} to {most} players. Add or remove a name."),
    "too_few_cards": gettext_noop(
        "This game needs {needed} cards, and {found} are in play. Keep every colour, or choose the Contest."
    ),
    "too_few_themes": gettext_noop(
        "This game needs {needed} themes, and the list has {found}. Choose a longer list."
    ),
    "bad_option": gettext_noop("This game has no such option."),
    "no_such_seat": gettext_noop("There is no such player."),
    "unknown_move": gettext_noop("This game has no such move."),
    "malformed_move": gettext_noop("That move could not be understood."),
    "not_your_move": gettext_noop("That move is not yours to make."),
    "game_over": gettext_noop("The game is over."),
    "wrong_moment": gettext_noop("That cannot be done just now."),
    "stale": gettext_noop("The game has moved on since then."),
    "paused": gettext_noop("The game is paused."),
    "nothing_to_undo": gettext_noop("There is nothing to undo."),
    "no_such_ruling": gettext_noop("The turn cannot be given that way."),
    "eyes_needed": gettext_noop("Wait for a gap in the other game: everybody must watch the screen."),
    "not_your_turn": gettext_noop("It is not your turn."),
    "active_cannot_pick": gettext_noop("The player who pulls the face does not guess."),
    "no_picks_left": gettext_noop("You have no pick left this turn."),
    "not_on_table": gettext_noop("That card is no longer on the table."),
    "already_tried": gettext_noop("That card has been tried already."),
    "too_late": gettext_noop("Too late: somebody was faster."),
    "not_easy_mode": gettext_noop("The colour may be announced only in easy mode."),
    "no_redraw": gettext_noop("There is no other card for this turn."),
    "no_cards_left": gettext_noop("Too few cards are left to deal another player in."),
    "word_already_in": gettext_noop("Your word is already in."),
    "wrong_letters": gettext_noop("Not among your letters, or used too often: {letters}"),
    "unused_letters": gettext_noop("Use all 8 letters. Still to place: {letters}"),
    "not_word_master": gettext_noop("Only the Word Master does that."),
    "no_such_theme": gettext_noop("Pick a theme that is face up."),
    "trust_another": gettext_noop("The trusted person must be somebody else."),
    "not_trusted": gettext_noop("Only the trusted person picks."),
    "other_bet": gettext_noop("That pick belongs to the other bet."),
}


class Refused(FacetopError):
    """Raised, with a message for the user, when a move or a game's set-up is not allowed. Nothing changed.

    `REASONS[reason]` and `details` give the message in any other language.
    """

    def __init__(self, reason: str, **details: object) -> None:
        super().__init__(tr(REASONS[reason], **details))
        self.reason = reason
        self.details = details


@contextmanager
def in_words() -> Iterator[None]:
    """A context that turns an engine's `IllegalMove` into `Refused`, which has a message for the user."""
    try:
        yield
    except IllegalMove as error:
        raise Refused(error.reason, **error.details) from None
