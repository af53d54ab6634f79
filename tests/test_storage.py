import json
import random
import re
import shutil
import sqlite3
import subprocess
import sys
from contextlib import closing, suppress
from pathlib import Path

import pytest

from facetop.errors import FacetopError
from facetop.settings import MIGRATIONS, Settings
from facetop.storage import Store, fill_reserve, take_notices
from facetop.vision import cameras

V1 = ["CREATE TABLE notes (text TEXT); INSERT INTO notes VALUES ('a;b')"]
V2 = [*V1, "ALTER TABLE notes ADD size INTEGER DEFAULT 3"]
SAMPLE = Path(__file__).parent / "samples" / "settings-v1.sqlite"


@pytest.fixture(autouse=True)
def no_old_notices():
    take_notices()
    yield
    take_notices()


def test_an_older_file_is_migrated_with_its_rows():
    Store("x", V1).close()
    assert Store("x", V2).read("SELECT * FROM notes") == [("a;b", 3)]


def test_a_newer_file_is_refused_by_name_and_untouched(home):
    Store("x", V2).close()
    before = (home / "x.sqlite").read_bytes()
    with pytest.raises(FacetopError, match=r"x\.sqlite was written by a newer facetop \(format 2"):
        Store("x", V1)
    assert [(file.name, file.read_bytes()) for file in home.iterdir()] == [("x.sqlite", before)]


def test_damaged_files_are_set_aside_and_never_overwritten(home):
    home.mkdir()
    for junk in (b"first" * 99, b"second" * 99):
        (home / "x.sqlite").write_bytes(junk)
        with closing(Store("x", V1)) as store:
            assert store.read("SELECT * FROM notes") == [("a;b",)]
    assert [(home / f"x-damaged-{n}.sqlite").read_bytes()[:5] for n in (1, 2)] == [b"first", b"secon"]
    assert ["x-damaged-2.sqlite" in notice for notice in take_notices()] == [False, True]


def test_a_full_disk_is_named_and_loses_nothing():
    store = Store("x", V1)
    store.read("PRAGMA max_page_count = 4")
    with pytest.raises(FacetopError, match="disk is full"), store.write() as db:
        db.execute("DELETE FROM notes")
        db.execute("INSERT INTO notes VALUES (?)", ("x" * 100_000,))
    assert store.read("SELECT * FROM notes") == [("a;b",)]


def test_a_folder_in_the_files_place_is_explained(home):
    (home / "x.sqlite").mkdir(parents=True)
    with pytest.raises(FacetopError, match="Cannot use"):
        Store("x", V1)


def test_copies_that_start_together_lose_no_write():
    script = (
        "from facetop.storage import Store\n"
        f"store = Store('x', {V1!r})\n"
        "for n in range(25):\n"
        "    with store.write() as db: db.execute('INSERT INTO notes VALUES (1)')"
    )
    copies = [subprocess.Popen([sys.executable, "-c", script]) for _ in range(3)]
    assert [copy.wait() for copy in copies] == [0, 0, 0]
    assert Store("x", V1).read("SELECT count(*) FROM notes") == [(76,)]


def test_settings_last_and_a_wrong_type_gives_the_default(home):
    Settings().set("names", ["Léa", "'); DROP TABLE settings; --"])
    Settings().set("muted", "yes")
    assert Settings().get("names", []) == ["Léa", "'); DROP TABLE settings; --"]
    assert Settings().get("muted", False) is False
    with closing(sqlite3.connect(home / "settings.sqlite")) as db, db:
        db.execute("UPDATE settings SET value = '[' WHERE key = 'names'")
    assert Settings().get("names", ["x"]) == ["x"]


@pytest.mark.parametrize(("version", "camera"), [(1, cameras.BEST), (2, "2")])
def test_the_settings_samples_open(home, version, camera):
    home.mkdir()
    shutil.copy(SAMPLE.with_name(f"settings-v{version}.sqlite"), home / "settings.sqlite")
    with closing(Settings()) as settings:
        assert (settings.get("language", ""), settings.get("muted", False)) == ("fr", True)
        assert cameras.remembered_camera(settings) == camera


@pytest.mark.parametrize(
    ("stored", "camera"),
    [
        ({"camera": 0}, "0"),
        ({"camera": 12}, "12"),
        ({"camera": 2, "camera.id": ""}, "2"),
        ({"camera": 2, "camera.id": "camera:Caméra\nusb/0"}, "camera:Caméra\nusb/0"),
        ({"camera": 2, "camera.id": cameras.BEST}, cameras.BEST),
        ({"camera.id": "camera:C270\nusb/0"}, "camera:C270\nusb/0"),
        ({"camera.id": ""}, cameras.BEST),
        *(({"camera": wrong}, cameras.BEST) for wrong in (-1, 1.5, True, "film.mp4")),
    ],
)
def test_the_two_camera_settings_of_version_1_become_one(stored, camera):
    with closing(Store("settings", MIGRATIONS[:1])) as old, old.write() as db:
        db.executemany("INSERT INTO settings VALUES (?, ?)", [(k, json.dumps(v)) for k, v in stored.items()])
    with closing(Settings()) as settings:
        assert (cameras.remembered_camera(settings), settings.get("camera")) == (camera, None)


def test_a_replaced_setting_is_in_no_file_after_a_purge(home):
    def on_disk():
        return b"".join(file.read_bytes() for file in home.glob("settings.sqlite*"))

    with closing(Settings()) as settings:
        settings.set("party.names", ["Bartholomew", "Bo"])
        settings.set("party.names", ["Bo"])
        assert b"Bartholomew" in on_disk()
        settings.purge()
        assert b"Bartholomew" not in on_disk() and settings.get("party.names") == ["Bo"]


def test_fuzzed_settings_give_a_value_or_a_message(tmp_path, monkeypatch):
    dice = random.Random(1)
    for trial in range(80):
        data = bytearray(SAMPLE.read_bytes())
        used = [place for place, byte in enumerate(data) if byte]
        for place in dice.sample(used, 3):
            data[place] = dice.randrange(256)
        folder = tmp_path / str(trial)
        folder.mkdir()
        (folder / "settings.sqlite").write_bytes(data)
        monkeypatch.setenv("FACETOP_HOME", str(folder))
        with suppress(FacetopError), closing(Settings()) as settings:
            assert isinstance(settings.get("language", ""), str)
            settings.set("language", "en")
    assert take_notices()


@pytest.mark.parametrize("left", [b"", b"S"])
def test_a_file_cut_to_nothing_is_told_once(home, left):
    Store("x", V1).close()
    assert take_notices() == []
    (home / "x.sqlite").write_bytes(left)
    for _ in range(2):
        Store("x", V1).close()
    # Only on Unix does SQLite take one byte for an empty database.
    words = "x.sqlite was damaged" if left and sys.platform == "win32" else "x.sqlite was empty"
    assert [words in notice for notice in take_notices()] == [True]


def test_the_log_of_a_file_cut_to_nothing_is_kept(home):
    home.mkdir()
    (home / "x.sqlite").touch()
    (home / "x.sqlite-wal").write_bytes(b"the last results")
    Store("x", V1).close()
    assert (home / "x-damaged-1.sqlite-wal").read_bytes() == b"the last results" and take_notices()


def test_a_start_on_a_full_disk_gives_up_the_reserve(home, monkeypatch):
    fill_reserve()
    connect = sqlite3.connect

    def cramped(*arguments, **options):
        db = connect(*arguments, **options)
        if (home / "practice.reserve").exists():
            db.execute("PRAGMA max_page_count = 1")
        return db

    monkeypatch.setattr(sqlite3, "connect", cramped)
    assert Store("x", V1).read("SELECT * FROM notes") == [("a;b",)]
    assert ["disk is full" in notice for notice in take_notices()] == [True]
    fill_reserve()
    assert not (home / "practice.reserve").exists()


def test_a_write_is_flushed_past_the_drives_cache_on_macos_too():
    assert Store("x", V1).read("PRAGMA fullfsync") == [(1,)]


def test_a_purge_leaves_no_copy_of_a_row_that_sqlite_has_moved(home):
    store, lot = Store("moved", ["CREATE TABLE a (id INTEGER PRIMARY KEY, text TEXT)"]), random.Random(0)
    numbers = lot.sample(range(2000), 2000)
    with store.write() as db:
        db.executemany(
            "INSERT INTO a VALUES (?, ?)", [(n, f"<{n}>" + "." * lot.randrange(200)) for n in numbers]
        )
        db.executemany("DELETE FROM a WHERE id = ?", [(n,) for n in numbers[:1500]])
    store.purge()
    assert set(map(int, re.findall(rb"<(\d+)>", store.path.read_bytes()))) == set(numbers[1500:])
