"""Words that several party pages use."""

from collections.abc import Iterable

from facetop.deck import Deck
from facetop.games.telephone import Chain
from facetop.i18n import later, tr
from facetop.party.highlights import Title
from facetop.party.remarks import Reason, Remark
from facetop.party.telephone_table import WHOLE_FACE

COLOURS = {"green": later("Green"), "yellow": later("Yellow"), "blue": later("Blue"), "red": later("Red")}
TITLES = {
    Title.BROWS: later("Golden brows"),
    Title.EYES: later("Eyes of the evening"),
    Title.MOUTH: later("Rubber mouth"),
    Title.STEADY: later("Never misses"),
    Title.ORIGINAL: later("Most original"),
    Title.POKER: later("Poker face"),
}
_REASONS = {
    Reason.MATCH: later("Spot on!"),
    Reason.CLOSEST: later("Close enough!"),
    Reason.ODD: later("A brand new face!"),
    Reason.AT_REST: later("Poker face!"),
    Reason.MOVED: later("Too wobbly!"),
    Reason.NOT_SEEN: later("Gone missing!"),
}
# Whole sentences for each part of the face, since other languages give each its own gender and number.
_PARTS = ("brows", "eyes", "mouth", "head", WHOLE_FACE)
_BEST = (later("Best brows!"), later("Best eyes!"), later("Best mouth!"), later("Best tilt!"))
_WEAK = (later("Mind the brows!"), later("Mind the eyes!"), later("Mind the mouth!"), later("Mind the tilt!"))
_LOST = (
    later("Lost the brows"),
    later("Lost the eyes"),
    later("Lost the mouth"),
    later("Lost the tilt"),
    later("Lost the grimace"),
)
_BACK = (
    later("The brows are back"),
    later("The eyes are back"),
    later("The mouth is back"),
    later("The tilt is back"),
    later("The grimace is back"),
)
_ADDED = (
    later("Made up the brows"),
    later("Made up the eyes"),
    later("Made up a mouth"),
    later("Made up a tilt"),
)


def listed(names: Iterable[str]) -> str:
    *others, last = names
    return tr("{others} and {last}", others=", ".join(others), last=last) if others else last


def remark_words(remark: Remark, deck: Deck) -> str:
    reason, about = remark
    if reason is Reason.LOOKS_LIKE:
        return tr("Looks like “{card}”", card=deck[about].name)
    if reason in (Reason.BEST, Reason.WEAK):
        return tr((_BEST if reason is Reason.BEST else _WEAK)[_PARTS.index(about)])
    return tr(_REASONS[reason])


def drift_words(chain: Chain, place: int) -> tuple[list[str], bool]:
    """What one face of a chain did to the face before, and whether that took it away from the card."""
    lost, back, added = chain.drift(place)
    kinds = ((lost, _LOST), (added, _ADDED), (back, _BACK))
    words = [tr(texts[_PARTS.index(part)]) for parts, texts in kinds for part in parts if part in _PARTS]
    return words or [tr("Passed it on")], bool(lost or added)
