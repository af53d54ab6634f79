"""An evening in the real window, played by real faces with no key or click."""

import random
from collections import Counter, defaultdict

from facetop.games.showdown import Kind
from facetop.lab.party.shoot import FilmSet
from facetop.lab.room.actors import load_actors
from facetop.lab.room.evening import FPS
from facetop.lab.room.guests import Manner, Room
from facetop.lab.room.whole_evening import Sofa, whole_evening
from facetop.party import SHOWDOWN, SOFA, Beat
from facetop.vision import FaceFinder


def test_a_whole_evening_with_one_who_comes_late_and_one_who_leaves(qtbot, faces, home, monkeypatch):
    with FaceFinder() as finder:
        actors = load_actors(faces / "london", finder, 20)[4::5]  # people who are kept out of fitting
    monkeypatch.setattr("secrets.randbits", random.Random(1).getrandbits)
    film_set = FilmSet(FPS)
    qtbot.addWidget(film_set.window)
    film_set.window.hide()  # painting it would take most of the time
    film_set.context.settings.set("party.options", {"size": 12})
    said, tables, beats, names = [], {}, set(), defaultdict(Counter)
    film_set.context.show.said.connect(said.append)
    sofa = Sofa(film_set, Room(actors, [Manner.CALM] * 4))
    film_set.window.setEnabled(False)  # no key or click could now do anything
    for _ in whole_evening(sofa):
        if table := getattr(sofa.page, "table", None):
            tables[table.setup.kind] = table
            beats.add(table.cue and table.cue.beat)
        for guest in sofa.room.players:
            names[guest].update(filter(None, [sofa.name_of(guest)]))

    assert Beat.ROLL_CALL not in beats
    leaver, second, third, latecomer = (own.most_common(1)[0][0] for own in names.values())
    # As somebody walks past a guest, the sofa cannot tell for a frame or two whose face has which name.
    assert all(own.total() - max(own.values()) <= 3 for own in names.values())
    showdown, top_face = tables[SHOWDOWN], tables[SOFA]
    assert showdown.over and {one.kind for one in showdown.played} == set(Kind)
    gains = {
        name: [sum(one.gains[showdown.seat_of(name) :][:1]) for one in showdown.played]
        for name in (leaver, latecomer)
    }
    assert all(gains[leaver][:3]) and not any(gains[leaver][4:])
    assert not gains[latecomer][0] and all(gains[latecomer][2:5])
    assert {seat.name for seat in top_face.seats} == {second, third, latecomer}
    assert top_face.over and max(top_face.view().game.scores) >= 9

    standings = sofa.page.finale.standings
    earned = [
        sum(table.evening_points().get(table.seat_of(one.who.name), 0) for table in tables.values())
        for one in standings
    ]
    assert [int(one.result.split()[0]) for one in standings] == earned
    assert {one.who.name for one in standings} == {leaver, second, third, latecomer}
    assert len({one.award for one in standings}) == len({one.face for one in standings} - {None}) == 4
    assert any("shut your eyes" in line for line in said)
    assert {file.suffix for file in home.iterdir()} <= {".sqlite", ".sqlite-wal", ".sqlite-shm", ".reserve"}


def test_somebody_who_finds_every_seat_taken_is_told_so(qtbot, faces, home, monkeypatch):
    with FaceFinder() as finder:
        actors = load_actors(faces / "london", finder, 15)[4::5]
    monkeypatch.setattr("facetop.party.camera.lobby_controller.MOST", 2)
    film_set = FilmSet(FPS)
    qtbot.addWidget(film_set.window)
    film_set.window.hide()
    sofa = Sofa(film_set, Room(actors, [Manner.CALM] * 3))
    sofa.play(lambda: film_set.time_s > 8)
    assert (len(sofa.evening.players), sofa.page.prompt) == (2, "No seat is left. Pick a game!")
