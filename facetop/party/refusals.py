"""Why a move was refused, in words."""

from collections.abc import Iterator
from contextlib import contextmanager

from facetop.errors import FacetopError
from facetop.games import IllegalMove
from facetop.i18n import later, tr

REASONS = {
    "player_count": later("This game takes {fewest} to {most} players. Add or remove a name."),
    "too_few_cards": later(
        "This game needs {needed} cards, and {found} are in play. Keep every colour, or choose the Contest."
    ),
    "too_few_themes": later(
        "This game needs {needed} themes, and the list has {found}. Choose a longer list."
    ),
    "bad_option": later("This game has no such option."),
    "no_such_seat": later("There is no such player."),
    "unknown_move": later("This game has no such move."),
    "malformed_move": later("That move could not be understood."),
    "not_your_move": later("That move is not yours to make."),
    "game_over": later("The game is over."),
    "wrong_moment": later("That cannot be done just now."),
    "stale": later("The game has moved on since then."),
    "paused": later("The game is paused."),
    "nothing_to_undo": later("There is nothing to undo."),
    "no_such_ruling": later("The turn cannot be given that way."),
    "eyes_needed": later("Wait for a gap in the other game: everybody must watch the screen."),
    "not_your_turn": later("It is not your turn."),
    "active_cannot_pick": later("The player who pulls the face does not guess."),
    "no_picks_left": later("You have no pick left this turn."),
    "not_on_table": later("That card is no longer on the table."),
    "already_tried": later("That card has been tried already."),
    "too_late": later("Too late: somebody was faster."),
    "not_easy_mode": later("The colour may be announced only in easy mode."),
    "no_redraw": later("There is no other card for this turn."),
    "no_cards_left": later("Too few cards are left to deal another player in."),
    "word_already_in": later("Your word is already in."),
    "wrong_letters": later("Not among your letters, or used too often: {letters}"),
    "unused_letters": later("Use all 8 letters. Still to place: {letters}"),
    "not_word_master": later("Only the Word Master does that."),
    "no_such_theme": later("Pick a theme that is face up."),
    "trust_another": later("The trusted person must be somebody else."),
    "not_trusted": later("Only the trusted person picks."),
    "other_bet": later("That pick belongs to the other bet."),
}


class Refused(FacetopError):
    """A move or a set-up that was turned down. Nothing changed.

    `REASONS[reason]` and `details` give the message in any other language.
    """

    def __init__(self, reason: str, **details: object) -> None:
        super().__init__(tr(REASONS[reason], **details))
        self.reason = reason
        self.details = details


@contextmanager
def in_words() -> Iterator[None]:
    try:
        yield
    except IllegalMove as error:
        raise Refused(error.reason, **error.details) from None
