"""The standard themes in the reader's language, whichever language they were dealt in."""

from functools import cache

from facetop.i18n import LANGUAGES
from facetop.party.themes import standard_themes


@cache
def theme_names(language: str) -> dict[str, str]:
    """By the theme's text in any other language."""
    return {
        theme: name
        for other in LANGUAGES
        if other != language
        for theme, name in zip(standard_themes(other), standard_themes(language), strict=True)
    }
