"""Deleting and renaming from the window: the question, then the data folder, then what is on screen."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager

from PySide6.QtWidgets import QApplication, QWidget

from facetop import privacy
from facetop.deck import Deck, standard_deck
from facetop.i18n import tr
from facetop.privacy import Person
from facetop.profiles import Profile
from facetop.ui.context import AppContext
from facetop.ui.names import NamesEditor
from facetop.ui.party_service import reload_games
from facetop.ui.widgets import confirm


def ask_to_erase(
    parent: QWidget, subject: Person | Deck, question: str, yes: str, erase: Callable[[], object]
) -> None:
    """Ask for confirmation before erasing a player, their face or a deck.

    Args:
        parent: The dialog's parent.
        subject: Whose data it is. Any damaged files that hold a copy are named in the question.
        question: What to ask.
        yes: The text of the button that confirms.
        erase: Called on confirmation.
    """
    if copies := privacy.damaged_copies_of(subject):
        question += "\n\n" + tr(
            "These damaged files hold a copy, and are deleted too, with all else in them: {files}",
            files=", ".join(copies),
        )
    confirm(parent, question, yes, erase)


def delete_player(context: AppContext, profile: Profile) -> None:
    """Delete a player from the data folder, and their name from everything that is open."""
    person = Person.of(context.household, profile)
    with _catching_up(context):
        _replace_on_screen(context, person, None)
        privacy.delete_player(person)


def rename_player(context: AppContext, profile: Profile, name: str) -> None:
    """Rename a player in the data folder, and in everything that is open."""
    person = Person.of(context.household, profile)
    with _catching_up(context):
        privacy.rename_player(person, name)
        _replace_on_screen(context, person, profile.name)


def forget_face(context: AppContext, profile: Profile) -> None:
    """Erase all measurements of a player's face, from the data folder and from open games."""
    person = Person.of(context.household, profile)
    with _catching_up(context):
        privacy.forget_face(person)


def delete_deck(context: AppContext, deck: Deck) -> None:
    """Put the standard deck in play, and delete `deck` with its drafts and album pictures."""
    context.set_deck(standard_deck())
    privacy.delete_deck(deck, context.household_if_any)


@contextmanager
def _catching_up(context: AppContext) -> Iterator[None]:
    try:
        yield
    finally:
        reload_games(context)


def _replace_on_screen(context: AppContext, person: Person, new_name: str | None) -> None:
    """Change or remove the name wherever this run holds it, or it would be stored again."""
    if hub := context.if_shared("party"):
        hub.party.evening.replace_name(person.is_called, new_name)
    if (phones := context.if_shared("phones")) and phones.room:
        phones.room.rename(person.is_called, new_name)
    for key in ("party.draft", "toutafe.draft"):
        if typed := context.if_shared(key):
            typed[:] = person.replaced_in(typed, new_name)
    for editor in QApplication.allWidgets():
        if isinstance(editor, NamesEditor):
            editor.set_names(person.replaced_in(editor.names(), new_name))
