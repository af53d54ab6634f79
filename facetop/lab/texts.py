"""The gettext templates: finding the texts in the sources, and bringing the catalogues up to date.

There is one template for each area, with no line numbers, so that work on one area changes one file.
"""

import re
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any, NamedTuple

import polib
from babel.messages.extract import extract_from_file

import facetop

PACKAGE = Path(facetop.__file__).parent
# A source belongs to the first area that names the start of its path.
AREAS = {
    "phones": ("phones/", "ui/phones/"),
    "toutafe": ("ui/toutafe/", "party/theme", "party/toutafe"),
    "party": ("party/", "ui/party/", "ui/show/", "ui/party_service.py", "ui/names.py", "ui/sounds.py"),
    "printing": ("deck/printing.py",),
    "judge": (
        "vision/",
        "judge/",
        "tracking/",
        "training/",
        "deck/",
        "deckmaker/",
        "checks/",
        "cli/",
        "ui/decks/",
        "ui/self_test/",
        "lab/",
    ),
    "practice": ("practice/", "profiles/", "ui/practice/", "ui/teach.py"),
    "shell": ("",),
}
# The marking functions in Babel's notation: the places of a text and its plural, and of a context ("c").
PYTHON_MARKERS: dict[str, Any] = {
    "tr": (1,),
    "gettext_noop": (1,),
    "Phrase": (1,),
    "trn": (1, 2),
    "trc": ((1, "c"), 2),
    "pgettext": ((1, "c"), 2),
}
SCRIPT_MARKERS: dict[str, Any] = {"t": (1,), "tn": (1, 2), "tc": ((1, "c"), 2)}
_EXTRACTORS = {".py": ("python", PYTHON_MARKERS), ".js": ("javascript", SCRIPT_MARKERS)}
_HEADER = {"Project-Id-Version": "facetop", "Content-Type": "text/plain; charset=UTF-8"}


class Text(NamedTuple):
    """One translatable text: its English, with its plural and its context if it has them."""

    text: str
    plural: str = ""
    context: str = ""

    @classmethod
    def of(cls, entry: polib.POEntry) -> "Text":
        """The `Text` of an entry in a .po catalogue."""
        return cls(entry.msgid, entry.msgid_plural, entry.msgctxt or "")


def marked(package: Path = PACKAGE) -> dict[str, dict[Text, list[str]]]:
    """Extract the translatable texts from the sources: for each catalogue area, each text and its files."""
    found: dict[str, dict[Text, list[str]]] = {area: {} for area in AREAS}
    for file in sorted([*package.rglob("*.py"), *package.rglob("*.js")]):
        name = file.relative_to(package).as_posix()
        texts = found[next(area for area, starts in AREAS.items() if name.startswith(starts))]
        for text in dict.fromkeys(_marked_in(file)):
            texts.setdefault(text, []).append(name)
    for texts in found.values():
        # gettext allows one entry for a text, and finds a plain text among the plural ones.
        for counted in [text for text in texts if text.plural]:
            texts[counted] += texts.pop(counted._replace(plural=""), [])
    return found


def _marked_in(file: Path) -> Iterator[Text]:
    extractor, markers = _EXTRACTORS[file.suffix]
    options = {"jsx": False, "parse_template_string": True}
    for _, message, _, context in extract_from_file(extractor, file, markers, options=options):
        text, plural = (message, "") if isinstance(message, str) else message
        yield Text(text, plural, context or "")


def read(path: Path) -> polib.POFile:
    """Parse a .po or .pot file, keeping its long lines unwrapped."""
    return polib.pofile(path.read_text(encoding="utf-8"), wrapwidth=0)


def refresh(areas: Iterable[str] = AREAS, package: Path = PACKAGE) -> list[tuple[Path, Text]]:
    """Regenerate these areas' .pot templates, and update each language's .po catalogues to match.

    A text that has moved from another area brings its translation along.
    Returns the texts that still want a translation, each with its catalogue.
    """
    found, locale, wanting = marked(package), package / "locale", []
    for area in areas:
        _write(locale / f"{area}.pot", found[area], {}, "nplurals=INTEGER; plural=EXPRESSION;", "")
    for folder in sorted({file.parent for file in locale.glob("*/*.po")}):
        files = {file.stem: read(file) for file in sorted(folder.glob("*.po"))}
        rules = [file.metadata.get("Plural-Forms", "") for file in files.values()]
        rule = next(
            (rule for rule in rules if re.match(r"nplurals=\d", rule)), "nplurals=2; plural=(n != 1);"
        )
        for area in areas:
            # The area's own entries come last, and so win.
            entries = [*(entry for file in files.values() for entry in file), *files.get(area, ())]
            known = {Text.of(entry): entry for entry in entries if entry.translated() or entry.fuzzy}
            path = folder / f"{area}.po"
            written = _write(path, found[area], known, rule, folder.name)
            wanting += [(path, Text.of(entry)) for entry in written if not entry.translated()]
    return wanting


def _write(
    path: Path, texts: dict[Text, list[str]], known: dict[Text, polib.POEntry], rule: str, language: str
) -> polib.POFile:
    file = polib.POFile(wrapwidth=0)
    file.metadata = {**_HEADER, "Language": language, "Plural-Forms": rule}
    forms = int(count[1]) if (count := re.match(r"nplurals=(\d)", rule)) else 2
    for text, sources in texts.items():
        entry = known.get(text) or polib.POEntry(
            msgid=text.text,
            msgid_plural=text.plural,
            msgctxt=text.context or None,
            msgstr_plural=dict.fromkeys(range(forms), "") if text.plural else {},
        )
        if not language:
            entry.occurrences = [(source, "") for source in dict.fromkeys(sources)]
            entry.flags = ["python-brace-format"] if "{" in text.text else []
        file.append(entry)
    path.write_text(str(file), encoding="utf-8", newline="\n")
    return file
