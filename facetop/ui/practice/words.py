"""Names for parts, values and numbers."""

from datetime import date

from PySide6.QtCore import QDate, QLocale

from facetop.deck import Card
from facetop.i18n import language, later, tr, trn

PART_NAMES = {"brows": later("Brows"), "eyes": later("Eyes"), "mouth": later("Mouth"), "head": later("Head")}
_VALUES = {
    ("brows", "up"): later("Raised brows"),
    ("brows", "down"): later("Frowning brows"),
    ("eyes", "wide"): later("Wide eyes"),
    ("eyes", "squint"): later("Narrowed eyes"),
    ("eyes", "shut"): later("Shut eyes"),
    ("eyes", "wink"): later("A wink"),
    ("eyes", "aside"): later("A sideways look"),
    ("mouth", "smile"): later("A closed smile"),
    ("mouth", "grin"): later("A toothy grin"),
    ("mouth", "open"): later("A dropped jaw"),
    ("mouth", "oh"): later("A round mouth"),
    ("mouth", "kiss"): later("Puckered lips"),
    ("mouth", "sad"): later("A sad mouth"),
    ("mouth", "aside"): later("A sideways mouth"),
    ("mouth", "tight"): later("Pressed lips"),
    ("mouth", "snarl"): later("A wrinkled nose"),
    ("mouth", "tongue"): later("Tongue out"),
    ("mouth", "puff"): later("Puffed cheeks"),
    ("head", "tilt"): later("A tilted head"),
}


def value_name(part: str, value: str) -> str:
    return tr(_VALUES[part, value]) if (part, value) in _VALUES else f"{part} {value}"


def recipe_text(card: Card) -> str:
    return " + ".join(value_name(*moved) for moved in card.recipe.moved().items())


def stars(count: int) -> str:
    return "★" * count + "☆" * (3 - count)


def decimal(number: float) -> str:
    return QLocale(language()).toString(float(number), "f", 1)


def seconds(time_s: float) -> str:
    if time_s == round(time_s):
        return trn("{n} second", "{n} seconds", round(time_s))
    return tr("{n} s", n=decimal(time_s))


def short_date(day: date) -> str:
    return QLocale(language()).toString(QDate(day.year, day.month, day.day), "d MMM")
