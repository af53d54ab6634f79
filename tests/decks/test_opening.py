"""A double click on a deck's file, with the window closed or open."""

import json
import shutil
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest
from PySide6.QtNetwork import QLocalServer
from PySide6.QtWidgets import QLabel

from facetop.cli.parser import parse
from facetop.deck import Deck, standard_deck
from facetop.deck.files import deck_keys, deck_path, keep_deck, open_deck
from facetop.deckmaker.receiving import receive
from facetop.party import top_face_setup
from facetop.ui import single_instance
from facetop.ui.party_service import party_service
from facetop.ui.single_instance import SingleInstance
from tests.kit import User

SAMPLES = Path(__file__).parents[1] / "samples"
DECK = SAMPLES / "deck-v2.facedeck"


@pytest.mark.parametrize("name", ["a.facedeck", "Zoé [1] 100% *.FaceDeck", "judge.facedeck"])
@pytest.mark.parametrize("line", ["{}", "--source demo {} --lang fr", "--lang=fr --sou 1 -- {}"])
def test_a_deck_may_stand_for_a_command(line, name):
    arguments = parse([word.format(name) for word in line.split()])
    assert (arguments.run, arguments.deck_file) == ("machine:app", Path(name))


@pytest.mark.parametrize("line", ["--deck {}", "--source {}", "--lang fr deck import {}", "judge {}"])
def test_elsewhere_it_is_an_argument(line):
    assert parse(line.format("a.facedeck").split()).deck_file is None


@pytest.mark.parametrize(
    ("line", "hands_over"),
    [("", True), ("a.facedeck --lang fr", True), ("--source demo", False), ("--deck standard", False)],
)
def test_flags_alone_get_a_window_of_their_own(cli, monkeypatch, line, hands_over):
    asked = []
    monkeypatch.setattr("facetop.ui.app.run", lambda *arguments: asked.append(arguments[-1]) or 0)
    monkeypatch.setattr("os._exit", lambda status: None)
    assert (cli(*line.split()).status, asked) == (0, [hands_over])


@pytest.mark.parametrize("sample", ["deck-v1.facedeck", "deck-v2.facedeck"])
def test_a_deck_is_kept_once_and_replaces_none(tmp_path, sample):
    other = deck_path(keep_deck(Deck(list(standard_deck())[:4], "Zoé 1")).key)
    before = other.read_bytes()
    deck_path("broken").write_text("oops")
    files = [shutil.copy(SAMPLES / sample, tmp_path / name) for name in ("Zoé 1.FACEDECK", "b.facedeck")]
    received = [receive(path) for path in (files[0], *files, deck_path("Zoé 1-2"))]
    assert [(deck.key, new) for deck, new in received] == [("Zoé 1-2", True), *[("Zoé 1-2", False)] * 3]
    assert deck_keys() == ["broken", "Zoé 1", "Zoé 1-2"] and other.read_bytes() == before


def open_in(user, path):
    user.window.take_over(path)
    user.wait_for(lambda: user.context.tasks.idle)


def test_it_is_shown_and_one_press_puts_it_in_play(qtbot):
    user = User(qtbot)
    open_in(user, DECK)
    assert "was added" in user.find("offer_news", QLabel).text() and user.context.deck.key == "standard"
    user.click("not_now")
    open_in(user, DECK)
    user.click("switch-language")
    user.wait_for(lambda: "déjà" in user.find("offer_news", QLabel).text())
    user.click("put_in_play")
    assert user.context.deck.ids == open_deck("deck-v2").ids and user.find("export")


def test_a_bad_file_gets_a_message(qtbot, tmp_path):
    (tmp_path / "cut.facedeck").write_bytes(DECK.read_bytes()[:2000])
    (tmp_path / "folder.facedeck").mkdir()
    with zipfile.ZipFile(tmp_path / "new.facedeck", "w") as archive:
        archive.writestr("deck.json", json.dumps({"kind": "facetop deck", "version": 99}))
    user = User(qtbot)
    for name, words in (("cut", "damaged"), ("folder", "a folder"), ("new", "newer"), ("no", "not exist")):
        open_in(user, tmp_path / f"{name}.facedeck")
        assert user.window.notice.isVisible() and words in user.window.notice.text()
    assert (user.window.key, deck_keys()) == ("home", [])


@pytest.mark.parametrize("busy", ["party", "toutafe", "studio"])
def test_it_waits_for_whoever_is_busy(qtbot, busy):
    user = User(qtbot)
    if busy == "party":
        party_service(user.context).party.start(top_face_setup(["Ana", "Bo", "Cy"], standard_deck()))
    user.click("decks", "webcam") if busy == "studio" else user.window.go(busy)
    screen, keys = user.screen, user.window.focusWidget()
    open_in(user, DECK)
    assert (user.screen, user.window.focusWidget()) == (screen, keys) and not user.find("put_in_play")
    assert "is waiting" in user.window.notice.text() and deck_keys() == ["deck-v2"]
    user.click("cancel") if busy == "studio" else user.window.go("decks")
    assert user.find("put_in_play")


# Prints its part. A window then prints each errand, until it is killed.
LAUNCH = """
import sys
from pathlib import Path
from PySide6.QtCore import QCoreApplication
from facetop.ui.single_instance import SingleInstance
app, handover = QCoreApplication([]), SingleInstance()
print("ready", flush=True)
if handover.pass_on(Path(input())):
    sys.exit(print("passed"))
print("window", flush=True)
handover.serve(lambda path: print(path.name, flush=True))
app.exec()
"""


@pytest.fixture
def launch():
    started = []

    def launch(*names):
        pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
        new = [subprocess.Popen([sys.executable, "-c", LAUNCH], **pipes) for _ in names]
        started.extend(new)
        assert all(one.stdout.readline() == "ready\n" for one in new)
        for one, name in zip(new, names, strict=True):
            print(name, file=one.stdin, flush=True)
        return new

    yield launch
    for one in started:
        one.kill()
        one.communicate()
    QLocalServer.removeServer(single_instance.socket_name())


def test_launches_at_one_moment_give_one_window_and_its_crash_blocks_nothing(launch, qapp):
    launches = dict(zip("abc", launch(*"abc"), strict=True))
    parts = {name: one.stdout.readline().strip() for name, one in launches.items()}
    assert sorted(parts.values()) == ["passed", "passed", "window"]
    window = launches.pop(max(parts, key=parts.get))
    assert {window.stdout.readline().strip() for _ in launches} == set(launches)
    window.kill()
    window.wait()
    assert launch("d")[0].stdout.readline() == "window\n"
    assert SingleInstance().pass_on(Path("e"))


def test_a_second_facetop_goes_to_the_real_window(tmp_path, qtbot):
    command = [sys.executable, "-m", "facetop"]
    shutil.copy(DECK, tmp_path / "Zoé.facedeck")
    with subprocess.Popen([*command, DECK]) as first:
        try:
            qtbot.waitUntil(lambda: deck_keys() == ["deck-v2"], timeout=60_000)
            deck_path("deck-v2").unlink()
            assert subprocess.run([*command, "Zoé.facedeck"], cwd=tmp_path, timeout=60).returncode == 0
            qtbot.waitUntil(lambda: deck_keys() == ["Zoé"], timeout=60_000)
        finally:
            first.kill()
            QLocalServer.removeServer(single_instance.socket_name())


def test_a_window_that_hangs_or_has_another_data_folder_takes_nothing(qapp, tmp_path, monkeypatch):
    monkeypatch.setattr(single_instance, "_PATIENCE_S", 0.1)
    first = SingleInstance()
    assert first.claim() and not SingleInstance().claim() and not SingleInstance().pass_on(None)
    if sys.platform == "linux":
        assert Path(first._server.fullServerName()).stat().st_mode & 0o077 == 0
    monkeypatch.setenv("FACETOP_HOME", str(tmp_path / "other"))
    other = SingleInstance()
    assert other.claim() and other._server.serverName() != first._server.serverName()
    first.close()
    other.close()
