import os
import shutil
import subprocess
import sys
from dataclasses import replace

import pytest

from facetop import i18n
from facetop.deck import Deck, standard_deck
from facetop.deck.printing import print_deck
from facetop.errors import FacetopError

pytestmark = pytest.mark.usefixtures("qapp")


def poppler(*command):
    if not shutil.which(command[0]):
        pytest.skip("needs poppler-utils")
    return subprocess.run(command, capture_output=True, check=True, encoding="utf-8").stdout


def few(count):
    return Deck(list(standard_deck())[:count])


@pytest.mark.parametrize(("paper", "named"), [("a4", "(A4)"), ("letter", "(letter)")])
def test_both_sets_are_printed_with_their_names(tmp_path, paper, named):
    i18n.set_language("fr")
    out = tmp_path / "jeu été.pdf"
    print_deck(few(10), out, paper)
    assert named in poppler("pdfinfo", out)
    pages = poppler("pdftotext", out, "-").split("\f")[:-1]
    assert len(pages) == 4
    for pair in (pages[:2], pages[2:]):
        text = " ".join(" ".join(pair).split())
        assert [card.name for card in few(10) if card.name not in text] == []
    assert poppler("pdfimages", "-list", out).count(" image ") == 20


def test_a_name_stays_text(tmp_path):
    print_deck(Deck([replace(standard_deck()["grin"], names={"en": "<b>A&B</b> (x)"})]), tmp_path / "a.pdf")
    assert "<b>A&B</b> (x)" in poppler("pdftotext", tmp_path / "a.pdf", "-")


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux may lack a display")
def test_it_needs_no_display(tmp_path):
    env = {k: v for k, v in os.environ.items() if k not in ("DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM")}
    code = (
        "import sys; from facetop.deck import *; from facetop.deck.printing import print_deck;"
        "print_deck(Deck([standard_deck()['grin']]), sys.argv[1])"
    )
    subprocess.run([sys.executable, "-c", code, tmp_path / "a.pdf"], env=env, check=True)
    assert (tmp_path / "a.pdf").read_bytes().startswith(b"%PDF")


def test_bad_input_is_named_and_the_old_file_kept(tmp_path):
    out = tmp_path / "a.pdf"
    out.write_text("old")
    with pytest.raises(FacetopError, match="a4 or letter"):
        print_deck(few(1), out, "a3")
    with pytest.raises(FacetopError, match="no cards"):
        print_deck(few(0), out)
    with pytest.raises(FacetopError, match="missing or damaged"):
        print_deck(Deck([replace(standard_deck()["grin"], id="gone")]), out)
    with pytest.raises(FacetopError, match="Cannot write"):
        print_deck(few(1), tmp_path / "nowhere" / "a.pdf")
    assert out.read_text() == "old"
