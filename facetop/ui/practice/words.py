"""Names for parts, values and numbers."""

from datetime import date

from PySide6.QtCore import QDate, QLocale

from facetop.deck import Card
from facetop.i18n import gettext_noop, language, tr, trn

PART_NAMES = {
    "brows": gettext_noop("Brows"),
    "eyes": gettext_noop("Eyes"),
    "mouth": gettext_noop("Mouth"),
    "head": gettext_noop("Head"),
}
_VALUES = {
    ("brows", "up"): gettext_noop("Raised brows"),
    ("brows", "down"): gettext_noop("Frowning brows"),
    ("eyes", "wide"): gettext_noop("Wide eyes"),
    ("eyes", "squint"): gettext_noop("Narrowed eyes"),
    ("eyes", "shut"): gettext_noop("Shut eyes"),
    ("eyes", "wink"): gettext_noop("A wink"),
    ("eyes", "aside"): gettext_noop("A sideways look"),
    ("mouth", "smile"): gettext_noop("A closed smile"),
    ("mouth", "grin"): gettext_noop("A toothy grin"),
    ("mouth", "open"): gettext_noop("A dropped jaw"),
    ("mouth", "oh"): gettext_noop("A round mouth"),
    ("mouth", "kiss"): gettext_noop("Puckered lips"),
    ("mouth", "sad"): gettext_noop("A sad mouth"),
    ("mouth", "aside"): gettext_noop("A sideways mouth"),
    ("mouth", "tight"): gettext_noop("Pressed lips"),
    ("mouth", "snarl"): gettext_noop("A wrinkled nose"),
    ("mouth", "tongue"): gettext_noop("Tongue out"),
    ("mouth", "puff"): gettext_noop("Puffed cheeks"),
    ("head", "tilt"): gettext_noop("A tilted head"),
}


def value_name(part: str, value: str) -> str:
    """A part value's name in the user's language, such as "Raised brows"."""
    return tr(_VALUES[part, value]) if (part, value) in _VALUES else f"{part} {value}"


def recipe_text(card: Card) -> str:
    """The names of what a card asks for, joined by "+"."""
    return " + ".join(value_name(*moved) for moved in card.recipe.moved().items())


def stars(count: int) -> str:
    """Three star signs, of which `count` are filled."""
    return "★" * count + "☆" * (3 - count)


def decimal(number: float) -> str:
    """A number with one decimal, written as the user's language does."""
    return QLocale(language()).toString(float(number), "f", 1)


def seconds(time_s: float) -> str:
    """A duration in words, such as "2 seconds" or "1.5 s"."""
    if time_s == round(time_s):
        return trn("{n} second", "{n} seconds", round(time_s))
    return tr("{n} s", n=decimal(time_s))


def short_date(day: date) -> str:
    """A day and a short month, in the user's language."""
    return QLocale(language()).toString(QDate(day.year, day.month, day.day), "d MMM")
