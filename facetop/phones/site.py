"""The page's files, and its texts in every language."""

import json
import re
from functools import cache
from pathlib import Path

from font_fredoka_one import FredokaOne

from facetop.i18n import LANGUAGES, catalogue, gettext_noop, plural_rule, plurals
from facetop.party import REASONS, theme_names

FOLDER = Path(__file__).with_name("page")
DOOR_REASONS = {
    "wrong_code": gettext_noop("That is not the code. Look at the laptop again."),
    "no_more_tries": gettext_noop("Too many wrong codes. Scan the QR code, or ask the host for a new code."),
    "no_key": gettext_noop("Scan the QR code on the laptop, or type its code."),
    "locked": gettext_noop("The room is locked. Ask the host to open it."),
    "bad_name": gettext_noop("Type a name of 1 to {most} characters."),
    "name_taken": gettext_noop("Another phone is waiting for that name. Ask the host, or add an initial."),
    "full": gettext_noop("The room is full. Ask the host to remove a guest."),
    "trouble": gettext_noop("The laptop could not save that. Look at its screen."),
}
# Not `mimetypes`: on Windows it trusts the registry, which often calls scripts plain text.
_TYPES = {".html": "text/html", ".css": "text/css", ".js": "text/javascript"}
_MARKED = re.compile(r'\btn?\(\s*"([^"]+)"')


def page_texts() -> set[str]:
    """The English texts that the phones' web page must translate: its scripts' strings and the refusals."""
    scripts = (file.read_text(encoding="utf-8") for file in FOLDER.glob("*.js"))
    return {*REASONS.values(), *DOOR_REASONS.values()}.union(*map(_MARKED.findall, scripts))


@cache
def files() -> dict[str, tuple[bytes, str]]:
    """The files that are served without a token, by URL path: each one's bytes and MIME type."""
    served = {
        f"/{file.name}": (file.read_bytes(), _TYPES[file.suffix])
        for file in FOLDER.iterdir()
        if file.suffix in _TYPES
    }
    served["/"] = served.pop("/index.html")
    served["/font.ttf"] = Path(FredokaOne).read_bytes(), "font/ttf"
    english = sorted(page_texts())
    texts = {
        code: {text: catalogue(code)[text] for text in english if text in catalogue(code)}
        for code in LANGUAGES
    }
    forms = {
        code: {text: plurals(code)[text] for text in english if text in plurals(code)} for code in LANGUAGES
    }
    rules = ", ".join(f"{json.dumps(code)}: (n) => Number({plural_rule(code)})" for code in LANGUAGES)
    script = (
        f"export const PLURALS = {json.dumps(forms)};\n"
        f"export const PLURAL_FORM = {{{rules}}};\n"
        f"export const TEXTS = {json.dumps(texts)};\n"
        f"export const THEMES = {json.dumps({code: theme_names(code) for code in LANGUAGES})};\n"
        f"export const REASONS = {json.dumps(REASONS | DOOR_REASONS)};\n"
    )
    return {**served, "/texts.js": (script.encode(), _TYPES[".js"])}
