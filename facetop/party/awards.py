"""The awards that end a game or an evening: one for each player, with a photo of them."""

from collections.abc import Iterator, Sequence
from statistics import mean
from typing import NamedTuple

from facetop.i18n import gettext_noop
from facetop.names import name_key
from facetop.party.highlights import Snapshot

# Of a part's score or a likeness, out of 100: below the first nothing is praised, above the second mocked.
PRAISED, MOCKED = 70, 45
# A likeness over an evening says little before this many grimaces.
_FEWEST_FOR_A_MEAN = 3
_FOR_A_PART = {
    "brows": gettext_noop("Golden brows"),
    "eyes": gettext_noop("Eyes of the evening"),
    "mouth": gettext_noop("Rubber mouth"),
}
STEADY, ORIGINAL, POKER = (
    gettext_noop("Never misses"),
    gettext_noop("Most original"),
    gettext_noop("Poker face"),
)
# For those who have earned none of the above. These claim nothing about the play.
_FOR_ANYBODY = (
    gettext_noop("Star of the sofa"),
    gettext_noop("Good sport"),
    gettext_noop("Camera’s pet"),
    gettext_noop("Rising star"),
    gettext_noop("Jury’s prize"),
    gettext_noop("One of a kind"),
    gettext_noop("Party spirit"),
    gettext_noop("Secret weapon"),
)


class Award(NamedTuple):
    """A title, in English, and the grimace that goes with it; None for a player who has no photo."""

    title: str
    snapshot: Snapshot | None


def awards_for(names: Sequence[str], snapshots: Sequence[Snapshot]) -> dict[str, Award]:
    """Give each of up to eight players a title of their own, by name. The best claims are served first."""
    own = {name: [one for one in snapshots if name_key(one.name) == name_key(name)] for name in names}
    claims = [(merit, name, award) for name in names for merit, award in _claims(own[name])]
    given: dict[str, Award] = {}
    for _, name, award in sorted(claims, key=lambda claim: -claim[0]):
        if name not in given and award.title not in (one.title for one in given.values()):
            given[name] = award
    for name, title in zip([name for name in names if name not in given], _FOR_ANYBODY, strict=False):
        given[name] = Award(title, max(own[name], key=lambda one: one.likeness, default=None))
    return given


def _claims(snapshots: Sequence[Snapshot]) -> Iterator[tuple[float, Award]]:
    """The titles that one player's grimaces deserve, each with its merit out of 100."""
    pulled = [one for one in snapshots if one.held and not one.at_rest]
    for one in pulled:
        for part in _FOR_A_PART.keys() & one.card.recipe.moved():
            if one.parts.get(part, 0) >= PRAISED:
                yield one.parts[part], Award(_FOR_A_PART[part], one)
        if one.likeness < MOCKED:
            yield MOCKED - one.likeness, Award(ORIGINAL, one)
    if len(pulled) >= _FEWEST_FOR_A_MEAN and (usual := mean(one.likeness for one in snapshots)) >= PRAISED:
        yield usual, Award(STEADY, max(pulled, key=lambda one: one.likeness))
    yield from ((0, Award(POKER, one)) for one in snapshots if one.at_rest)
