"""Names for parts, values and numbers."""

from datetime import date

from PySide6.QtCore import QDate, QLocale

from facetop.deck import Card
from facetop.i18n import gettext_noop, language, tr, trn
from facetop.practice.reading import value_name

PART_NAMES = {
    "brows": gettext_noop("Brows"),
    "eyes": gettext_noop("Eyes"),
    "mouth": gettext_noop("Mouth"),
    "head": gettext_noop("Head"),
}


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
