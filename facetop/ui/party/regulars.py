"""What a party takes from the profiles of practice."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from facetop import paths
from facetop.deck import Deck
from facetop.errors import FacetopError
from facetop.names import caseless, name_key, normalise
from facetop.party import Regular
from facetop.ui.context import AppContext

if TYPE_CHECKING:
    from facetop.judge import PersonalModel


def anybody_practises() -> bool:
    """Whether the practice database exists, so that there may be profiles.

    Ask this first: profiles load the judge, which a game with no camera does without.
    """
    return (paths.home() / "practice.sqlite").exists()


def regulars(context: AppContext, deck: Deck, names: Sequence[str]) -> dict[str, Regular]:
    """Look up these players' profiles, and return what a party game uses of each one found, by name.

    Accents count only between two profiles, such as Rene and René.
    """
    if not anybody_practises():
        return {}
    found = {}
    try:
        profiles = {profile.name: profile for profile in context.household.profiles()}
        alike = {name_key(name): profile for name, profile in profiles.items()}
        exact = {caseless(name): profile for name, profile in profiles.items()}
        for name in map(normalise, names):
            if profile := exact.get(caseless(name)) or alike.get(name_key(name)):
                playable = {card.id for card in profile.playable(deck)}
                spared = tuple(card for card in deck.ids if card not in playable)
                found[name] = Regular(spared, _checked(profile.personal), profile.may_store_face)
    except FacetopError as error:  # The party goes on without them.
        context.notify(str(error))
    return found


def _checked(personal: "PersonalModel | None") -> "PersonalModel | None":
    if personal is None:
        return None
    from facetop.personal.stored_check import without_wrong_moves  # it loads the judge

    return without_wrong_moves(personal).personal
