"""Everybody who plays on this computer."""

import sqlite3
import time
import uuid
from collections.abc import Collection
from contextlib import suppress
from types import ModuleType
from typing import NamedTuple

from facetop import paths, storage
from facetop.deck import Deck
from facetop.deck.cards import STANDARD
from facetop.errors import FacetopError
from facetop.i18n import tr
from facetop.names import caseless, normalise
from facetop.profiles import merging
from facetop.profiles.database import ARRIVING, DELETED, MIGRATIONS, OWNED_TABLES, PRESENT
from facetop.profiles.profile import Profile, ProfileGone, new_guest
from facetop.profiles.results import Entry, Rush
from facetop.profiles.transfer import ProfileData, profile_data, profile_in_memory

MAX_NAME_LETTERS = 20  # as at a party, where a player is known by the name of their profile
HIGH_SCORES = 10
# A large history is written and erased this many rows at a time, so that play never waits for the database.
_SLICE_ROWS = 500
# A profile that has been arriving for this long was cut off, and is no other running copy's work.
_ABANDONED_S = 3600


class HighScore(NamedTuple):
    """One row of the high scores: a player's name and their best result in the timed game, Rush."""

    name: str
    rush: Rush


class Household:
    """All the players of this data folder: the stored profiles and the guest.

    `current` is whoever played last, or the guest. `create` and `sweep` may run on any thread; all else
    belongs to one. Methods raise FacetopError when the database refuses.
    """

    def __init__(self) -> None:
        self._store = storage.Store("practice", MIGRATIONS)
        self._short_of_room = False
        self._waiting: list[tuple[Profile, Entry]] = []
        self.guest = new_guest()
        last = self._store.read(f"SELECT id, name FROM profiles WHERE state = {PRESENT} ORDER BY used DESC")
        self.current = Profile(self._store, *last[0]) if last else self.guest
        if last:
            storage.fill_reserve()
        # On a full disk, it is tried again at the next start.
        with suppress(FacetopError):
            self._finish_migration()

    def profiles(self) -> list[Profile]:
        """The stored players, by name."""
        rows = self._store.read(f"SELECT id, name FROM profiles WHERE state = {PRESENT}")
        return [Profile(self._store, *row) for row in sorted(rows, key=lambda row: row[1].casefold())]

    def choose(self, profile: Profile) -> None:
        """Make this player the current one, now and at the next start."""
        self.current = profile
        with profile.writing() as db:
            db.execute("UPDATE profiles SET used = ? WHERE id = ?", (time.time(), profile.id))

    def add(self, name: str, data: ProfileData | None = None) -> Profile:
        """Store a new player, empty or with imported `data`, and make them the current one."""
        profile = self.create(name, data)
        self.choose(profile)
        return profile

    def create(self, name: str, data: ProfileData | None = None) -> Profile:
        """Store a new player, empty or with what a file held. Nobody sees them until all of it is in.

        Raises FacetopError if the name is empty, too long or taken.
        """
        profile_id = uuid.uuid4().hex
        with self._store.write() as db:
            _free_name(db, name, None)
            row = (profile_id, time.time())
            db.execute(f"INSERT INTO profiles (id, name, used, state) VALUES (?, '', ?, {ARRIVING})", row)
        try:
            if data:
                arriving = profile_in_memory(data)
                if data.unmerged:
                    with arriving.writing() as db:
                        merging.merge_standard_cards(db, arriving.id, _deck_files().own_decks())
                self._copy(arriving, profile_id)
            with self._store.write() as db:
                name = _free_name(db, name, None)
                db.execute(
                    f"UPDATE profiles SET name = ?, used = 0, state = {PRESENT} WHERE id = ?",
                    (name, profile_id),
                )
        except FacetopError:
            with suppress(FacetopError):
                self._erase(profile_id)
            raise
        storage.fill_reserve()
        return Profile(self._store, profile_id, name)

    def keep_guest(self, name: str) -> Profile:
        """Save the guest's play so far as a new named profile, and make it the current one."""
        profile = self.add(name, profile_data(self.guest))
        self.guest = new_guest()
        return profile

    def rename(self, profile: Profile, name: str) -> None:
        """Change a profile's name. Raises FacetopError if the name is empty, too long or taken."""
        with profile.writing() as db:
            db.execute(
                "UPDATE profiles SET name = ? WHERE id = ?", (_free_name(db, name, profile.id), profile.id)
            )

    def remove(self, profile: Profile) -> None:
        """Remove a player from the list at once. `sweep` erases their history later."""
        if profile.is_guest:
            self.guest = new_guest()
        else:
            with self._store.write() as db:
                db.execute(f"UPDATE profiles SET name = '', state = {DELETED} WHERE id = ?", (profile.id,))
        self._waiting = [entry for entry in self._waiting if entry[0].id != profile.id]
        if self.current.id == profile.id:
            self.current = self.guest

    @property
    def needs_sweep(self) -> bool:
        """Whether `sweep` has work: deleted players or failed imports to erase, or old history to link."""
        return bool(self._leftovers() or self._unclaimed())

    def sweep(self) -> None:
        """Permanently erase deleted players and unfinished imports from the database and its log.

        It also links history that knows its deck only by name to the deck that has that name now.
        """
        for profile_id in self._leftovers():
            self._erase(profile_id)
        for profile, name in self._unclaimed():
            with suppress(FacetopError):  # a damaged deck is reported when it is chosen
                profile.label_of(_deck_files().open_deck(name))

    def record(self, profile: Profile, entry: Entry) -> None:
        """Store a result. If it cannot be written, raise FacetopError and retry with the next one."""
        self._waiting.append((profile, entry))
        try:
            self._flush()
        except ProfileGone:
            raise
        except FacetopError as error:
            self._short_of_room = True
            with suppress(FacetopError):
                self._store.scrub()
                self._flush()
            if self._waiting:
                outcome = tr("Your results wait in memory, and are saved as soon as that works.")
            else:
                outcome = tr("Your results so far are safe.")
            raise FacetopError(f"{error} {outcome}") from error

    def high_scores(self, deck: Deck) -> list[HighScore]:
        """Each player's best result in the timed game, Rush, on this deck, the highest first."""
        best = []
        for profile in (*self.profiles(), self.guest):
            rows = profile.rows(", ".join(Rush._fields), "rushes", profile.label_of(deck))
            if rushes := [Rush(*row) for row in rows]:
                top = max(rushes, key=lambda rush: (rush.score, rush.streak, -rush.at))
                best.append(HighScore(profile.name, top))
        best.sort(key=lambda line: (-line.rush.score, -line.rush.streak, line.rush.at))
        return best[:HIGH_SCORES]

    def share_progress(self, identity: str, deck: Deck) -> None:
        """Move all players' progress from the deck id `identity` to `deck`, a copy with the same cards."""
        with self._store.write() as db:
            tied = db.execute("SELECT profile, deck FROM decks WHERE identity = ?", (identity,)).fetchall()
            for profile_id, label in tied:
                merging.join_history(db, profile_id, label, deck)
        self.current.forget_labels()

    def erase_pictures(self, identity: str, kept: Collection[str]) -> None:
        """Erase every player's album photos for one deck's user-made cards, except the cards in `kept`."""
        query = "SELECT album.rowid, card FROM album JOIN decks USING (profile, deck) WHERE identity = ?"
        for store in (self._store, self.guest.store):
            with store.write() as db:
                gone = [(row,) for row, card in db.execute(query, (identity,)).fetchall() if card not in kept]
                db.executemany("DELETE FROM album WHERE rowid = ?", gone)
            if gone:
                store.purge()

    def close(self) -> None:
        """Try once more to write any waiting results, and close the database."""
        with suppress(FacetopError):
            self._flush()
        self._store.close()

    def _finish_migration(self) -> None:
        """Merge the histories that an older format kept apart, and erase the albums of deleted decks."""
        waiting = self._store.read("SELECT DISTINCT profile FROM unmerged WHERE NOT guessed")
        if not waiting:
            return
        files = _deck_files()
        decks = files.own_decks()
        # With the folder missing or a deck damaged, nobody knows which decks were deleted.
        all_known = (paths.home() / files.FOLDER).is_dir() and len(decks) == len(files.deck_keys())
        for (profile_id,) in waiting:
            with self._store.write() as db:
                merging.rejoin_imported_decks(db, profile_id, decks)
                merging.merge_standard_cards(db, profile_id, decks)
                if all_known:
                    merging.erase_orphaned_pictures(db, profile_id, decks)
        self._store.purge()

    def _copy(self, source: Profile, profile_id: str) -> None:
        [face] = source.store.read("SELECT rest, personal, skipped, preferences FROM profiles")
        with self._store.write() as db:
            db.execute(
                "UPDATE profiles SET (rest, personal, skipped, preferences) = (?, ?, ?, ?) WHERE id = ?",
                (*face, profile_id),
            )
        for table in OWNED_TABLES:
            named = source.store.read(f"SELECT name FROM pragma_table_info('{table}')")
            columns = ", ".join(name for (name,) in named if name not in ("id", "profile"))
            query = f"SELECT rowid, {columns} FROM {table} WHERE rowid > ? ORDER BY rowid LIMIT {_SLICE_ROWS}"
            last = 0
            while rows := source.store.read(query, (last,)):
                last, marks = rows[-1][0], ", ".join("?" * len(rows[0]))
                with self._store.write() as db:
                    db.executemany(
                        f"INSERT INTO {table} (profile, {columns}) VALUES ({marks})",
                        [(profile_id, *row[1:]) for row in rows],
                    )

    def _leftovers(self) -> list[str]:
        query = f"SELECT id FROM profiles WHERE state = {DELETED} OR (state = {ARRIVING} AND used < ?)"
        return [profile_id for (profile_id,) in self._store.read(query, (time.time() - _ABANDONED_S,))]

    def _unclaimed(self) -> list[tuple[Profile, str]]:
        rows = self._store.read(
            f"SELECT DISTINCT profile, deck FROM mastery AS m WHERE deck != '{STANDARD}' AND NOT EXISTS "
            "(SELECT 1 FROM decks WHERE profile = m.profile "
            "AND (deck = m.deck OR instr(deck, m.deck || ' (') = 1))"
        )
        present = _deck_files().deck_keys() if rows else []
        return [(Profile(self._store, profile_id, ""), name) for profile_id, name in rows if name in present]

    def _erase(self, profile_id: str) -> None:
        some = f"SELECT id FROM attempts WHERE profile = ? LIMIT {_SLICE_ROWS}"
        erased = True
        while erased:
            with self._store.write() as db:
                erased = db.execute(f"DELETE FROM attempts WHERE id IN ({some})", (profile_id,)).rowcount > 0
        with self._store.write() as db:
            db.execute("DELETE FROM profiles WHERE id = ?", (profile_id,))
        self._store.purge()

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


def _deck_files() -> ModuleType:
    from facetop.deck import files  # it loads Pillow, which the first screen does not need

    return files


def _free_name(db: sqlite3.Connection, name: str, own_id: str | None) -> str:
    name = normalise(name)
    if not 0 < len(name) <= MAX_NAME_LETTERS:
        raise FacetopError(tr("Type a name of 1 to {n} letters.", n=MAX_NAME_LETTERS))
    taken = [other for (other,) in db.execute("SELECT name FROM profiles WHERE id IS NOT ?", (own_id,))]
    if caseless(name) in {caseless(other) for other in (*taken, tr("Guest"))}:
        raise FacetopError(tr("There is already a player called {name}. Type another name.", name=name))
    return name
