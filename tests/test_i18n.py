import ast
from pathlib import Path
from string import Formatter

import facetop
from facetop import i18n


def marked_texts():
    for file in Path(facetop.__file__).parent.rglob("*.py"):
        for node in ast.walk(ast.parse(file.read_text(encoding="utf-8"))):
            if isinstance(node, ast.Call) and getattr(node.func, "id", "") in ("tr", "trn", "later"):
                for argument in node.args[: 2 if node.func.id == "trn" else 1]:
                    for text in ast.walk(argument) if isinstance(argument, ast.IfExp) else [argument]:
                        if isinstance(text, ast.Constant) and isinstance(text.value, str):
                            yield file.name, text.value


def placeholders(text):
    return {name for _, name, _, _ in Formatter().parse(text) if name}


def test_every_text_has_its_french():
    french = i18n.catalogue("fr")
    assert [(file, text) for file, text in marked_texts() if not french.get(text)] == []


def test_french_keeps_the_placeholders():
    french = i18n.catalogue("fr")
    assert [text for text in french if placeholders(text) != placeholders(french[text])] == []


def test_braces_in_a_name_stay_text():
    assert i18n.tr("Hello {name}", name="{0} <b>") == "Hello {0} <b>"
