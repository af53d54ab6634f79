"""Translation. Sources hold the English; each folder of locale/ holds one language's gettext catalogues.

The catalogues are read as they are, with no build step. A text that is missing, empty, marked fuzzy or
whose placeholders are wrong shows in English.
"""

import gettext
import io
import re
from collections.abc import Callable, Mapping
from functools import cache
from pathlib import Path

import polib

LOCALE = Path(__file__).parent / "locale"
ENGLISH = "en"
LANGUAGES = (ENGLISH, *sorted({file.parent.name for file in LOCALE.glob("*/*.po")} - {ENGLISH}))
# What gettext puts between a context and its text, in the keys of `catalogue` and `plurals`.
CONTEXT_GLUE = "\x04"
_ENGLISH_PLURALS = "nplurals=2; plural=(n != 1);"
_language = ENGLISH


def language() -> str:
    """The code of the language in use, one of LANGUAGES."""
    return _language


def matching_language(code: str) -> str | None:
    """The entry of LANGUAGES that serves a system's code such as "fr_CA" or "pt-BR", or None."""
    known = {one.lower(): one for one in LANGUAGES}
    wanted = code.lower().replace("-", "_").partition(".")[0]
    # The last is for Windows, which spells names out: "French_France".
    return known.get(wanted) or known.get(wanted.partition("_")[0]) or known.get(wanted[:2])


def set_language(code: str) -> None:
    """Use the language that serves `code`, or else English."""
    global _language
    _language = matching_language(code) or ENGLISH


def language_name(code: str) -> str:
    """What a language calls itself, for a list of languages."""
    name = _translations(code).pgettext("the name of this language, in itself", "English")
    return code if name == "English" and code != ENGLISH else name


def tr(text: str, /, **values: object) -> str:
    """Translate `text`, then fill its {placeholders}. Values are never read as templates."""
    return _say(lambda texts: texts.gettext(text), values)


def tr_into(code: str, text: str, /, **values: object) -> str:
    """Translate as `tr` does, but into the language `code` rather than the one in use."""
    return _say(lambda texts: texts.gettext(text), values, code)


def trn(one: str, many: str, n: int, /, **values: object) -> str:
    """Translate a text that has a singular and a plural, as ngettext does. The count `n` also fills {n}."""
    return _say(lambda texts: texts.ngettext(one, many, n), {"n": n, **values})


def trc(context: str, text: str, /, **values: object) -> str:
    """Translate a text that has several meanings, as pgettext does. `context` tells the translator which."""
    return _say(lambda texts: texts.pgettext(context, text), values)


def gettext_noop(text: str) -> str:
    """Mark a constant for translation, and return it unchanged. Pass it to `tr` when it is shown."""
    return text


def catalogue(code: str) -> dict[str, str]:
    """A language's translations by their English text, without the plural ones. For the phones' page."""
    return {_key(entry): entry.msgstr for entry in _entries(code) if not entry.msgid_plural}


def plurals(code: str) -> dict[str, list[str]]:
    """A language's plural forms, by the English singular. `plural_rule` picks among them."""
    return {
        _key(entry): [form for _, form in sorted(entry.msgstr_plural.items())]
        for entry in _entries(code)
        if entry.msgid_plural
    }


def plural_rule(code: str) -> str:
    """The number of the plural form for a count `n`, as an expression that is valid C and JavaScript."""
    return re.split(r"plural\s*=", _entries(code).metadata["Plural-Forms"])[1].strip(" ;")


def _key(entry: polib.POEntry) -> str:
    return f"{entry.msgctxt}{CONTEXT_GLUE}{entry.msgid}" if entry.msgctxt else entry.msgid


@cache
def _entries(code: str) -> polib.POFile:
    """The translated entries of all a language's files, which share one namespace."""
    files = [polib.pofile(file.read_text(encoding="utf-8")) for file in sorted((LOCALE / code).glob("*.po"))]
    # A file fresh from its template still has the template's blanks in its header.
    rules = (file.metadata.get("Plural-Forms", "") for file in files)
    joined = polib.POFile()
    joined.metadata = {
        "Content-Type": "text/plain; charset=UTF-8",
        "Plural-Forms": next(
            (rule for rule in rules if re.match(r"nplurals\s*=\s*\d", rule)), _ENGLISH_PLURALS
        ),
    }
    joined.extend(entry for file in files for entry in file.translated_entries())
    return joined


@cache
def _translations(code: str) -> gettext.NullTranslations:
    if code == ENGLISH:
        return gettext.NullTranslations()
    return gettext.GNUTranslations(io.BytesIO(_entries(code).to_binary()))


def _say(
    look_up: Callable[[gettext.NullTranslations], str], values: Mapping[str, object], code: str = ""
) -> str:
    try:
        return look_up(_translations(code or _language)).format(**values)
    except (KeyError, IndexError, ValueError):  # the translation's placeholders are wrong
        return look_up(_translations(ENGLISH)).format(**values)
