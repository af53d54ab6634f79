"""English and French. Sources hold the English; locale/fr/*.po hold the French, one file an area."""

from functools import cache
from pathlib import Path

import polib

LANGUAGES = ("en", "fr")
_language = "en"


def language() -> str:
    return _language


def set_language(code: str) -> None:
    """Take "fr", "fr_CA" and the like; any other language gets English."""
    global _language
    _language = "fr" if code.lower().startswith("fr") else "en"


@cache
def catalogue(code: str) -> dict[str, str]:
    files = sorted((Path(__file__).parent / "locale" / code).glob("*.po"))
    return {
        entry.msgid: entry.msgstr
        for file in files
        for entry in polib.pofile(file.read_text(encoding="utf-8"))
    }


def tr(text: str, /, **values: object) -> str:
    """Translate `text`, then fill its {placeholders}. Values are never read as templates."""
    return catalogue(_language).get(text, text).format(**values)


def trn(one: str, many: str, n: int, /, **values: object) -> str:
    """Like `tr` for a count {n}. French uses the singular for zero too."""
    singular = n == 1 or (n == 0 and _language == "fr")
    return tr(one if singular else many, n=n, **values)


def later(text: str) -> str:
    """Mark a constant that is passed to `tr` when it is shown."""
    return text
