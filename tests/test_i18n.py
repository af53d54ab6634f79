import ast
import json
import re
import shutil
from string import Formatter

import pytest

from facetop import i18n, paths
from facetop.lab import texts
from tests.kit import python

FOUND = texts.marked()
# Polish has three plural forms, where English and French have two.
POLISH = """
msgid ""
msgstr ""
"Plural-Forms: nplurals=3; plural=(n==1 ? 0 : n%10>=2 && n%10<=4 && (n%100<10 || n%100>=20) ? 1 : 2);\\n"

msgctxt "the name of this language, in itself"
msgid "English"
msgstr "Polski"

msgid "{n} card"
msgid_plural "{n} cards"
msgstr[0] "{n} karta"
msgstr[1] "{n} karty"
msgstr[2] "{n} kart"

msgid "Back"
msgstr "Wstecz"

msgctxt "of a card"
msgid "Back"
msgstr "Rewers"

msgid "Full screen"
msgstr ""

#, fuzzy
msgid "Cancel"
msgstr "Zgaduję"

msgid "Camera {number}"
msgstr "Kamera {numer}"
"""
SPEAKER = """
import json, sys
sys.path.insert(0, "")
from PySide6.QtWidgets import QAbstractButton, QApplication
from facetop import i18n
from facetop.deck import standard_deck
from facetop.i18n import tr, trc, trn
from facetop.ui.context import AppContext
from facetop.ui.window import MainWindow
app = QApplication([])
i18n.set_language("fr")
window = MainWindow(AppContext())
switch = window.findChild(QAbstractButton, "switch-language")
offered = switch.text()
switch.click()
app.processEvents()
code = i18n.matching_language("pl_PL.UTF-8")
print(json.dumps({
    "window": [offered, window.findChild(QAbstractButton, "back").text(), code],
    "counts": [trn("{n} card", "{n} cards", n) for n in (1, 3, 12, 22)],
    "contexts": [tr("Back"), trc("of a card", "Back")],
    "faulty": [tr("Full screen"), tr("Cancel"), tr("Camera {number}", number=2)],
    "cards": [standard_deck()[card].name for card in ("smile", "grin")],
}))
"""


def placeholders(text):
    return {name for _, name, _, _ in Formatter().parse(text) if name}


@pytest.mark.parametrize("area", texts.AREAS)
def test_the_template_is_fresh_and_all_of_it_has_its_french(area):
    advice = f"run: python -m facetop.lab refresh-texts {area}"
    assert set(map(texts.Text.of, texts.read(i18n.LOCALE / f"{area}.pot"))) == set(FOUND[area]), advice
    french = texts.read(i18n.LOCALE / "fr" / f"{area}.po").translated_entries()
    assert set(map(texts.Text.of, french)) == set(FOUND[area]), advice


@pytest.mark.parametrize("code", i18n.LANGUAGES[1:])
def test_translations_keep_their_placeholders_and_agree_between_areas(code):
    wrong, said = [], {}
    for file in (i18n.LOCALE / code).glob("*.po"):
        for entry in texts.read(file).translated_entries():
            forms = list(entry.msgstr_plural.values()) or [entry.msgstr]
            spare = {"n"} if entry.msgid_plural else set()
            if any(placeholders(form) | spare != placeholders(entry.msgid) | spare for form in forms):
                wrong.append(("placeholders", entry.msgid))
            if said.setdefault((entry.msgctxt, entry.msgid), forms[0]) != forms[0]:
                wrong.append(("differs between areas: give one a context", entry.msgid))
    assert wrong == []


def test_no_text_is_marked_where_babel_cannot_see_it():
    """Give such a text a variable of its own, or it would never reach a template."""
    missed = []
    known = {(name, text.text) for area in FOUND.values() for text, names in area.items() for name in names}
    for file in [*texts.PACKAGE.rglob("*.py"), *texts.PACKAGE.rglob("*.js")]:
        name, source = file.relative_to(texts.PACKAGE).as_posix(), file.read_text(encoding="utf-8")
        if file.suffix == ".js":
            marked = re.findall(r'\btn?\(\s*"([^"]+)"', source)
        else:
            calls = [node for node in ast.walk(ast.parse(source)) if isinstance(node, ast.Call)]
            firsts = [
                call.args[0]
                for call in calls
                if getattr(call.func, "id", "") in ("tr", "trn", "gettext_noop")
            ]
            marked = [first.value for first in firsts if isinstance(first, ast.Constant)]
        missed += [(name, text) for text in marked if (name, text) not in known]
    assert missed == []


def test_french_counts_zero_as_singular():
    i18n.set_language("fr_CA")
    assert [i18n.trn("{n} card", "{n} cards", n) for n in (0, 1, 2)] == ["0 carte", "1 carte", "2 cartes"]
    assert (i18n.plural_rule("fr"), i18n.plurals("fr")["{n} card"]) == (
        "(n > 1)",
        ["{n} carte", "{n} cartes"],
    )


def test_braces_in_a_name_stay_text():
    assert i18n.tr("Hello {name}", name="{0} <b>") == "Hello {0} <b>"


def test_a_third_language_is_a_catalogue_and_a_column_of_names(tmp_path):
    package = shutil.copytree(texts.PACKAGE, tmp_path / "facetop")
    for folder in (paths.MODELS, paths.CARD_IMAGES):
        shutil.copytree(folder, tmp_path / folder.name)
    (package / "locale" / "pl").mkdir()
    (package / "locale" / "pl" / "shell.po").write_text(POLISH, encoding="utf-8")
    names = package / "deck" / "standard.csv"
    heading, smile, *others = names.read_text(encoding="utf-8").splitlines()
    names.write_text("\n".join([f"{heading},pl", f"{smile},Uśmiech", *others]), encoding="utf-8")
    ran = python("-c", SPEAKER, cwd=tmp_path)
    assert json.loads(ran.out or "null") == {
        "window": ["Polski", "← Wstecz", "pl"],
        "counts": ["1 karta", "3 karty", "12 kart", "22 karty"],
        "contexts": ["Wstecz", "Rewers"],
        "faulty": ["Full screen", "Cancel", "Camera 2"],
        "cards": ["Uśmiech", "Say Cheese"],
    }, ran.err


def test_a_refresh_follows_a_text_that_moves_and_lists_those_that_are_new(tmp_path):
    (tmp_path / "locale" / "pl").mkdir(parents=True)
    (tmp_path / "locale" / "pl" / "shell.po").write_text(POLISH, encoding="utf-8")
    (tmp_path / "phones").mkdir()
    (tmp_path / "phones" / "page.js").write_text('t("Back"); tn("{n} go", "{n} goes", 2)', encoding="utf-8")
    [(catalogue, text)] = texts.refresh(["phones"], tmp_path)
    assert text == ("{n} go", "{n} goes", "")
    back, goes = texts.read(catalogue)
    assert (back.msgstr, len(goes.msgstr_plural)) == ("Wstecz", 3)
    assert "#: phones/page.js\n" in (tmp_path / "locale" / "phones.pot").read_text(encoding="utf-8")
