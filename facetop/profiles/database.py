"""The tables of practice.sqlite, and the one way that attempts get into them.

Totals by day, card and part are written with each attempt, so no page ever has to read the history.
"""

import json
import sqlite3
import threading
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import astuple
from typing import Any

from facetop.deck.cards import STANDARD
from facetop.profiles.results import Mastery, Result, moving_average

# The end of the year 2999, in seconds since 1970.
LAST_TIME = 32_503_680_000
# A profile's state: in use, being imported, or waiting to be erased.
PRESENT, ARRIVING, DELETED = range(3)
_OWNER = "profile TEXT NOT NULL REFERENCES profiles ON DELETE CASCADE, deck TEXT NOT NULL"
# The checks also let SQLite's own test, at opening, notice a damaged value.
MIGRATIONS = [
    f"""
    CREATE TABLE profiles (id TEXT PRIMARY KEY, name TEXT NOT NULL CHECK (typeof(name) = 'text'),
        used REAL NOT NULL DEFAULT 0, rest BLOB, personal BLOB,
        skipped TEXT NOT NULL DEFAULT '' CHECK (typeof(skipped) = 'text'));
    CREATE TABLE attempts (id INTEGER PRIMARY KEY, {_OWNER}, card TEXT NOT NULL, mode TEXT NOT NULL,
        at REAL NOT NULL CHECK (at BETWEEN 0 AND {LAST_TIME}), matched INTEGER NOT NULL,
        score INTEGER NOT NULL CHECK (score BETWEEN 0 AND 100),
        time_s REAL NOT NULL CHECK (time_s BETWEEN 0 AND 1e9), parts TEXT NOT NULL);
    CREATE INDEX attempts_by_profile ON attempts (profile);
    CREATE TABLE days ({_OWNER}, day INTEGER NOT NULL CHECK (day BETWEEN 1 AND 3e6),
        attempts INTEGER NOT NULL CHECK (attempts BETWEEN 1 AND 1e9),
        matched INTEGER NOT NULL CHECK (matched BETWEEN 0 AND attempts),
        score_sum REAL NOT NULL CHECK (score_sum BETWEEN 0 AND 100 * attempts),
        match_s_sum REAL NOT NULL CHECK (match_s_sum BETWEEN 0 AND 1e18), PRIMARY KEY (profile, deck, day));
    CREATE TABLE mastery ({_OWNER}, card TEXT NOT NULL,
        attempts INTEGER NOT NULL CHECK (attempts BETWEEN 1 AND 1e9),
        stars INTEGER NOT NULL CHECK (stars IN (0, 1, 2, 3)), level REAL CHECK (level BETWEEN 0 AND 100),
        stability REAL CHECK (stability BETWEEN 0 AND 1e9),
        difficulty REAL CHECK (difficulty BETWEEN 1 AND 10),
        reviewed REAL CHECK (reviewed BETWEEN 0 AND {LAST_TIME}),
        due REAL CHECK (due BETWEEN 0 AND {2 * LAST_TIME}), PRIMARY KEY (profile, deck, card));
    CREATE TABLE parts ({_OWNER}, part TEXT NOT NULL CHECK (typeof(part) = 'text'),
        level REAL NOT NULL CHECK (level BETWEEN 0 AND 100), PRIMARY KEY (profile, deck, part));
    CREATE TABLE aside ({_OWNER}, card TEXT NOT NULL, PRIMARY KEY (profile, deck, card));
    CREATE TABLE rushes ({_OWNER}, at REAL NOT NULL CHECK (at BETWEEN 0 AND {LAST_TIME}),
        score INTEGER NOT NULL CHECK (score BETWEEN 0 AND 1e9),
        cards INTEGER NOT NULL CHECK (cards BETWEEN 0 AND 1e9),
        streak INTEGER NOT NULL CHECK (streak BETWEEN 0 AND 1e9));
    """,
    f"""
    ALTER TABLE profiles ADD state INTEGER NOT NULL DEFAULT {PRESENT};
    ALTER TABLE profiles ADD preferences TEXT NOT NULL DEFAULT '{{}}';
    CREATE TABLE decks ({_OWNER}, identity TEXT NOT NULL,
        PRIMARY KEY (profile, identity), UNIQUE (profile, deck));
    CREATE TABLE drills (profile TEXT NOT NULL REFERENCES profiles ON DELETE CASCADE,
        drill TEXT NOT NULL CHECK (typeof(drill) = 'text'),
        at REAL NOT NULL CHECK (at BETWEEN 0 AND {LAST_TIME}),
        figure REAL NOT NULL CHECK (figure BETWEEN 0 AND 1e6));
    CREATE TABLE album ({_OWNER}, card TEXT NOT NULL, score INTEGER NOT NULL CHECK (score BETWEEN 0 AND 100),
        jpeg BLOB NOT NULL CHECK (typeof(jpeg) = 'blob'), PRIMARY KEY (profile, deck, card));
    """,
    # A label may now have several identities. `merging` finishes this step, which takes the decks' files.
    f"""
    ALTER TABLE attempts ADD mixed_in INTEGER NOT NULL DEFAULT 0;
    ALTER TABLE decks RENAME TO decks_of_version_2;
    CREATE TABLE decks ({_OWNER}, identity TEXT NOT NULL, PRIMARY KEY (profile, identity));
    INSERT INTO decks SELECT * FROM decks_of_version_2 WHERE profile IN (SELECT id FROM profiles);
    DROP TABLE decks_of_version_2;
    CREATE TABLE unmerged ({_OWNER}, guessed INTEGER NOT NULL, PRIMARY KEY (profile, deck));
    INSERT INTO unmerged SELECT profile, deck, 0 FROM (SELECT profile, deck FROM mastery
        UNION SELECT profile, deck FROM aside UNION SELECT profile, deck FROM album)
        WHERE deck != '{STANDARD}' AND profile IN (SELECT id FROM profiles);
    """,
    """
    CREATE TABLE play_time (profile TEXT NOT NULL REFERENCES profiles ON DELETE CASCADE,
        day INTEGER NOT NULL CHECK (day BETWEEN 1 AND 3e6),
        seconds REAL NOT NULL CHECK (seconds BETWEEN 0 AND 1e9), PRIMARY KEY (profile, day));
    """,
]
# The tables whose rows belong to one player.
_TOTALS = ("days", "mastery", "parts")
OWNED_TABLES = ("attempts", *_TOTALS, "aside", "rushes", "decks", "drills", "album", "unmerged", "play_time")
ATTEMPT = "deck, card, mode, at, matched, score, time_s, parts, mixed_in"
MASTERY = "attempts, stars, level, stability, difficulty, reviewed, due"


class MemoryStore:
    """An in-memory database with the same tables and interface as the stored one, for the guest."""

    def __init__(self) -> None:
        self._db = sqlite3.connect(":memory:", check_same_thread=False)
        self._lock = threading.RLock()
        self._db.executescript("PRAGMA foreign_keys = ON; PRAGMA temp_store = MEMORY;" + "".join(MIGRATIONS))

    def read(self, sql: str, values: Sequence[Any] = ()) -> list[Any]:
        """Run a query, and return all its rows."""
        with self._lock:
            return self._db.execute(sql, values).fetchall()

    @contextmanager
    def write(self) -> Iterator[sqlite3.Connection]:
        """Yield the connection for one transaction, which an error rolls back."""
        with self._lock, self._db:
            yield self._db

    def scrub(self) -> None:
        """Do nothing: there is no log on disk to erase."""

    def purge(self) -> None:
        """Do nothing: there is no file in which deleted rows could linger."""

    def close(self) -> None:
        """Close the database, and lose its contents."""
        self._db.close()


def result_from(row: Sequence[Any]) -> Result:
    """Convert a database row of the columns `ATTEMPT` to a `Result`."""
    deck, card, mode, at, matched, score, time_s, parts, mixed_in = row
    try:
        scores = {part: min(max(int(score), 0), 100) for part, score in json.loads(parts).items()}
    except (ValueError, TypeError, AttributeError, OverflowError):
        scores = {}  # one damaged cell must not keep the rest of a history from being read
    return Result(str(deck), str(card), str(mode), at, bool(matched), score, time_s, scores, bool(mixed_in))


def add_results(db: sqlite3.Connection, profile: str, results: Sequence[Result]) -> None:
    """Store attempts, and add them to the player's totals."""
    db.executemany(
        f"INSERT INTO attempts (profile, {ATTEMPT}) VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
        (
            (
                profile,
                r.deck,
                r.card,
                r.mode,
                r.at,
                r.matched,
                r.score,
                r.time_s,
                json.dumps(r.parts),
                r.mixed_in,
            )
            for r in results
        ),
    )
    _add_to_totals(db, profile, results)


def rebuild_totals(db: sqlite3.Connection, profile: str) -> None:
    """Work out a player's totals anew, from all their attempts."""
    for table in _TOTALS:
        db.execute(f"DELETE FROM {table} WHERE profile = ?", (profile,))
    rows = db.execute(f"SELECT {ATTEMPT} FROM attempts WHERE profile = ? ORDER BY id", (profile,))
    _add_to_totals(db, profile, [result_from(row) for row in rows])


def _add_to_totals(db: sqlite3.Connection, profile: str, results: Sequence[Result]) -> None:
    """Totals are read inside the caller's transaction, so a second running copy cannot be overwritten."""
    query = f"SELECT deck, card, {MASTERY} FROM mastery WHERE profile = ?"
    cards = {(deck, card): Mastery(*rest) for deck, card, *rest in db.execute(query, (profile,))}
    query = "SELECT deck, part, level FROM parts WHERE profile = ?"
    parts = {(deck, part): level for deck, part, level in db.execute(query, (profile,))}
    for r in results:
        cards[r.history, r.card] = cards.get((r.history, r.card), Mastery()).after(r)
        for part, score in r.parts.items():
            parts[r.history, part] = moving_average(parts.get((r.history, part)), score)
    db.executemany(
        "INSERT INTO days VALUES (?, ?, ?, 1, ?, ?, ?) ON CONFLICT (profile, deck, day) DO UPDATE SET "
        "attempts = attempts + 1, matched = matched + excluded.matched, "
        "score_sum = score_sum + excluded.score_sum, match_s_sum = match_s_sum + excluded.match_s_sum",
        (
            (profile, r.history, r.day.toordinal(), r.matched, r.score, r.time_s if r.matched else 0.0)
            for r in results
        ),
    )
    db.executemany(
        "REPLACE INTO mastery VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
        ((profile, *key, *astuple(cards[key])) for key in {(r.history, r.card) for r in results}),
    )
    db.executemany(
        "REPLACE INTO parts VALUES (?, ?, ?, ?)",
        ((profile, *key, parts[key]) for key in {(r.history, part) for r in results for part in r.parts}),
    )
