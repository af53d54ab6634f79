"""The deletions and renamings that users can ask for, each made in every place of the inventory."""

from collections.abc import Callable

from facetop.deck import Deck
from facetop.deck.files import own_decks
from facetop.errors import FacetopError
from facetop.files import explain_os_error
from facetop.party import rewriting
from facetop.privacy.inventory import DAMAGED_COPIES, PLACES, DataLocation, DeckChange, Person
from facetop.profiles import Household


def delete_player(person: Person) -> None:
    """Delete a player everywhere. `Household.sweep` must follow, to erase their history and album."""

    def erase(place: DataLocation) -> None:
        place.erase_face(person)
        place.replace_name(person, None)

    _everywhere(erase)


def forget_face(person: Person) -> None:
    """Erase all measurements of a player's face, and withdraw their consent to store any."""
    _everywhere(lambda place: place.erase_face(person))


def rename_player(person: Person, name: str) -> None:
    """Rename a player everywhere, so that a later deletion leaves no old name behind."""
    person.household.rename(person.profile, name)
    _everywhere(lambda place: place.replace_name(person, person.profile.name))


def delete_deck(deck: Deck, household: Household | None) -> None:
    """Delete a saved deck, its drafts, and the album pictures of its own cards."""
    remaining = [other for other in own_decks(deck.identity) if other.key != deck.key]
    _everywhere(lambda place: place.erase_deck(DeckChange(household, deck, remaining)))


def deck_updated(deck: Deck, old_key: str, household: Household | None) -> None:
    """Clean up after an edited deck is saved: rename it in saved games, and erase its removed cards' data.

    Args:
        deck: The deck as it is now saved.
        old_key: Its name before the edit.
        household: None if nobody has practised on this computer.
    """
    if deck.key != old_key:
        rewriting.rename_deck(old_key, deck.key)
    change = DeckChange(household, deck, [deck, *own_decks(deck.identity)])
    _everywhere(lambda place: place.erase_removed_cards(change))


def damaged_copies_of(subject: Person | Deck) -> list[str]:
    """The file names of the corrupt database backups that erasing this player or deck would also delete."""
    return [path.name for path in DAMAGED_COPIES.files_mentioning(subject) if path.suffix == ".sqlite"]


def _everywhere(erase: Callable[[DataLocation], None]) -> None:
    """Erase in each place that has files. If one refuses, FacetopError is raised once the rest are done."""
    problems = []
    for place in PLACES:
        try:
            if place.files():
                erase(place)
        except FacetopError as error:
            problems.append(str(error))
        except OSError as error:
            problems.append(explain_os_error(error))
    if problems:
        raise FacetopError("\n".join(problems))
