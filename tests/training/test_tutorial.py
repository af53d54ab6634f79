"""The commands of docs/tutorial.md, on a grimace that is no part value: one cheek puffed, one brow raised."""

import re
import shlex
from pathlib import Path

from facetop.deck.files import open_deck
from facetop.settings import Settings
from tests.kit import face, lopsided, save

PAGE = (Path(__file__).parents[2] / "docs" / "tutorial.md").read_text(encoding="utf-8")


def test_the_tutorial(cli, qapp, tmp_path, monkeypatch):
    opened = []
    monkeypatch.setattr("facetop.checks.libraries.require_window", lambda: None)
    monkeypatch.setattr("facetop.ui.app.run", lambda *_: opened.append(Settings().get("deck", "")) or 0)
    monkeypatch.setattr("os._exit", lambda status: None)
    for number, name in enumerate(re.findall(r"^photos/\S+", PAGE, re.MULTILINE)):
        save(tmp_path / name, face("rest") if "/rest/" in name else lopsided("blowfish").rotate(number))
    save(tmp_path / "again.jpg", lopsided("blowfish").rotate(-3).resize((260, 260)))
    runs = [cli(*shlex.split(line)[1:]) for line in re.findall(r"^facetop .*", PAGE, re.MULTILINE)]
    assert [ran.status for ran in runs] == [0] * 5, [ran.err for ran in runs]
    assert re.search(r"kept back: right +0/1 +1/1", runs[0].out)
    assert runs[2].out.startswith("again.jpg: fishlips")
    assert (len(open_deck("photos")), opened) == (63, ["photos"])
