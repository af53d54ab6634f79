"""Everybody who plays on this computer."""

import os
import sqlite3
import time
import unicodedata
import uuid
from contextlib import suppress
from typing import NamedTuple

from facetop.deck import Deck
from facetop.errors import FacetopError
from facetop.i18n import tr
from facetop.practice.database import MIGRATIONS
from facetop.practice.profile import Profile, ProfileGone, Rush, new_guest
from facetop.practice.results import Result
from facetop.practice.transfer import Belongings, belongings
from facetop.storage import Store

MAX_NAME_LETTERS = 20  # as at a party, where a player is known by the name of their profile
HIGH_SCORES = 10
# Room set by for the day the disk is full. It holds thousands of attempts.
RESERVE_BYTES = 1 << 20


class HighScore(NamedTuple):
    name: str
    rush: Rush


class Household:
    """`current` is whoever played last, or the guest."""

    def __init__(self) -> None:
        self._store = Store("practice", MIGRATIONS)
        self._reserve = self._store.path.with_suffix(".reserve")
        self._short_of_room = False
        self._waiting: list[tuple[Profile, Result | Rush]] = []
        self.guest = new_guest()
        last = self._store.read("SELECT id, name FROM profiles ORDER BY used DESC LIMIT 1")
        self.current = Profile(self._store, *last[0]) if last else self.guest
        if last:
            self._fill_reserve()

    def profiles(self) -> list[Profile]:
        """The stored players, by name."""
        rows = self._store.read("SELECT id, name FROM profiles")
        return [Profile(self._store, *row) for row in sorted(rows, key=lambda row: row[1].casefold())]

    def choose(self, profile: Profile) -> None:
        self.current = profile
        with profile.writing() as db:
            db.execute("UPDATE profiles SET used = ? WHERE id = ?", (time.time(), profile.id))

    def add(self, name: str, owns: Belongings | None = None) -> Profile:
        """Make a profile, empty or with what a file held, and choose it."""
        with self._store.write() as db:
            name = _free_name(db, name, None)
            profile = Profile(self._store, uuid.uuid4().hex, name)
            db.execute(
                "INSERT INTO profiles (id, name, used) VALUES (?, ?, ?)", (profile.id, name, time.time())
            )
            if owns:
                face = (owns.rest, owns.personal, owns.skipped, profile.id)
                db.execute("UPDATE profiles SET rest = ?, personal = ?, skipped = ? WHERE id = ?", face)
                db.executemany(
                    "REPLACE INTO aside VALUES (?, ?, ?)", ((profile.id, *row) for row in owns.aside)
                )
                profile.add_in(db, [*owns.results, *owns.rushes])
        self.current = profile
        self._fill_reserve()
        return profile

    def keep_guest(self, name: str) -> Profile:
        """Turn the guest's play so far into a profile."""
        profile = self.add(name, belongings(self.guest))
        self.guest = new_guest()
        return profile

    def rename(self, profile: Profile, name: str) -> None:
        with profile.writing() as db:
            db.execute(
                "UPDATE profiles SET name = ? WHERE id = ?", (_free_name(db, name, profile.id), profile.id)
            )

    def delete(self, profile: Profile) -> None:
        """For good: the rows are overwritten in the file and in its log."""
        if profile.is_guest:
            self.guest = new_guest()
        else:
            with self._store.write() as db:
                db.execute("DELETE FROM profiles WHERE id = ?", (profile.id,))
            self._store.scrub()
        self._waiting = [entry for entry in self._waiting if entry[0].id != profile.id]
        if self.current.id == profile.id:
            self.current = self.guest

    def record(self, profile: Profile, entry: Result | Rush) -> None:
        """Store an attempt or a rush. One that cannot be written waits for the next; the error says so."""
        self._waiting.append((profile, entry))
        try:
            self._flush()
        except ProfileGone:
            raise
        except FacetopError as error:
            self._short_of_room = True
            with suppress(FacetopError, OSError):
                self._reserve.unlink(missing_ok=True)
                self._store.scrub()
                self._flush()
            if self._waiting:
                outcome = tr("Your results wait in memory, and are saved as soon as that works.")
            else:
                outcome = tr("Your results so far are safe.")
            raise FacetopError(f"{error} {outcome}") from error

    def high_scores(self, deck: Deck) -> list[HighScore]:
        """Each player's best rush, so that one keen player does not fill the table."""
        best = [
            HighScore(profile.name, max(rushes, key=lambda rush: (rush.score, rush.streak, -rush.at)))
            for profile in (*self.profiles(), self.guest)
            if (rushes := [Rush(*row) for row in profile.rows(", ".join(Rush._fields), "rushes", deck)])
        ]
        best.sort(key=lambda line: (-line.rush.score, -line.rush.streak, line.rush.at))
        return best[:HIGH_SCORES]

    def close(self) -> None:
        with suppress(FacetopError):
            self._flush()
        self._store.close()

    def _flush(self) -> None:
        gone = None
        while self._waiting:
            profile, entry = self._waiting[0]
            try:
                profile.add([entry])
            except ProfileGone as error:
                # The guest holds it, from where it can be kept under a new name.
                gone = error
                self.guest.add([entry])
                if self.current.id == profile.id:
                    self.current = self.guest
            del self._waiting[0]
            if self._short_of_room:
                # Left alone, the log would take all the room that the reserve gave up.
                with suppress(FacetopError):
                    self._store.scrub()
        if gone:
            raise gone

    def _fill_reserve(self) -> None:
        with suppress(OSError):
            if not self._reserve.exists() or self._reserve.stat().st_size < RESERVE_BYTES:
                # Random, because some file systems store zeros in no room at all.
                self._reserve.write_bytes(os.urandom(RESERVE_BYTES))


def _free_name(db: sqlite3.Connection, name: str, own_id: str | None) -> str:
    name = " ".join(unicodedata.normalize("NFC", name).split())
    name = "".join(letter for letter in name if unicodedata.category(letter) not in ("Cc", "Cs")).strip()
    if not 0 < len(name) <= MAX_NAME_LETTERS:
        raise FacetopError(tr("Type a name of 1 to {n} letters.", n=MAX_NAME_LETTERS))
    taken = [other for (other,) in db.execute("SELECT name FROM profiles WHERE id IS NOT ?", (own_id,))]
    if name.casefold() in {other.casefold() for other in (*taken, tr("Guest"))}:
        raise FacetopError(tr("There is already a player called {name}. Type another name.", name=name))
    return name
