"""Texts that several party pages use."""

from collections.abc import Iterable

from facetop.deck import Deck
from facetop.games.telephone import Chain
from facetop.i18n import gettext_noop, tr
from facetop.party.highlights import Title
from facetop.party.remarks import Reason, Remark
from facetop.party.telephone_table import WHOLE_FACE

COLOURS = {
    "green": gettext_noop("Green"),
    "yellow": gettext_noop("Yellow"),
    "blue": gettext_noop("Blue"),
    "red": gettext_noop("Red"),
}
TITLES = {
    Title.BROWS: gettext_noop("Golden brows"),
    Title.EYES: gettext_noop("Eyes of the evening"),
    Title.MOUTH: gettext_noop("Rubber mouth"),
    Title.STEADY: gettext_noop("Never misses"),
    Title.ORIGINAL: gettext_noop("Most original"),
    Title.POKER: gettext_noop("Poker face"),
}
_REASONS = {
    Reason.MATCH: gettext_noop("Spot on!"),
    Reason.CLOSEST: gettext_noop("Close enough!"),
    Reason.ODD: gettext_noop("A brand new face!"),
    Reason.AT_REST: gettext_noop("Poker face!"),
    Reason.MOVED: gettext_noop("Too wobbly!"),
    Reason.NOT_SEEN: gettext_noop("Gone missing!"),
}
# Whole sentences for each part of the face, since other languages give each its own gender and number.
_PARTS = ("brows", "eyes", "mouth", "head", WHOLE_FACE)
_BEST = (
    gettext_noop("Best brows!"),
    gettext_noop("Best eyes!"),
    gettext_noop("Best mouth!"),
    gettext_noop("Best tilt!"),
)
_WEAK = (
    gettext_noop("Mind the brows!"),
    gettext_noop("Mind the eyes!"),
    gettext_noop("Mind the mouth!"),
    gettext_noop("Mind the tilt!"),
)
_HIDDEN = (
    gettext_noop("Show me those brows!"),
    gettext_noop("Show me those eyes!"),
    gettext_noop("Show me that mouth!"),
)
_ABOUT_A_PART = {Reason.BEST: _BEST, Reason.WEAK: _WEAK, Reason.HIDDEN: _HIDDEN}
_LOST = (
    gettext_noop("Lost the brows"),
    gettext_noop("Lost the eyes"),
    gettext_noop("Lost the mouth"),
    gettext_noop("Lost the tilt"),
    gettext_noop("Lost the grimace"),
)
_BACK = (
    gettext_noop("The brows are back"),
    gettext_noop("The eyes are back"),
    gettext_noop("The mouth is back"),
    gettext_noop("The tilt is back"),
    gettext_noop("The grimace is back"),
)
_ADDED = (
    gettext_noop("Made up the brows"),
    gettext_noop("Made up the eyes"),
    gettext_noop("Made up a mouth"),
    gettext_noop("Made up a tilt"),
)


def join_names(names: Iterable[str]) -> str:
    """Join one or more names as "Ana, Bo and Cy", in the present language."""
    *others, last = names
    return tr("{others} and {last}", others=", ".join(others), last=last) if others else last


def remark_text(remark: Remark, deck: Deck) -> str:
    """The translated text of a remark on a player's face in a Showdown."""
    reason, about = remark
    if reason is Reason.LOOKS_LIKE:
        return tr("Looks like “{card}”", card=deck[about].name)
    if reason in _ABOUT_A_PART:
        return tr(_ABOUT_A_PART[reason][_PARTS.index(about)])
    return tr(_REASONS[reason])


def drift_texts(chain: Chain, place: int) -> tuple[list[str], bool]:
    """Describe how one player's face in a round of Telephone differs from the face that they copied.

    Returns:
        The translated phrases, and whether the change led away from the card.
    """
    lost, back, added = chain.drift(place)
    kinds = ((lost, _LOST), (added, _ADDED), (back, _BACK))
    words = [tr(texts[_PARTS.index(part)]) for parts, texts in kinds for part in parts if part in _PARTS]
    return words or [tr("Passed it on")], bool(lost or added)
