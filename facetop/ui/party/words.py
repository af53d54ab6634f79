"""Texts that several party pages use."""

from collections.abc import Iterable

from facetop.games.telephone import Chain
from facetop.i18n import gettext_noop, tr
from facetop.party.telephone_table import WHOLE_FACE

COLOURS = {
    "green": gettext_noop("Green"),
    "yellow": gettext_noop("Yellow"),
    "blue": gettext_noop("Blue"),
    "red": gettext_noop("Red"),
}
# Whole sentences for each part of the face, since other languages give each its own gender and number.
_PARTS = ("brows", "eyes", "mouth", "head", WHOLE_FACE)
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


def drift_texts(chain: Chain, place: int) -> tuple[list[str], bool]:
    """Describe how one player's face in a round of Telephone differs from the face that they copied.

    Returns:
        The translated phrases, and whether the change led away from the card.
    """
    lost, back, added = chain.drift(place)
    kinds = ((lost, _LOST), (added, _ADDED), (back, _BACK))
    words = [tr(texts[_PARTS.index(part)]) for parts, texts in kinds for part in parts if part in _PARTS]
    return words or [tr("Passed it on")], bool(lost or added)
