"""Versioned SQLite files in the user's data folder."""

import os
import sqlite3
import threading
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

from facetop import paths
from facetop.errors import FacetopError
from facetop.i18n import tr

__all__ = ["Store", "fill_reserve", "take_notices"]

# How long to wait for a second running copy, whose writes take milliseconds.
BUSY_S = 5.0
_DAMAGE = (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB)
# A disk with no room for the log's index fails with an I/O error, not as full.
_NO_ROOM = (sqlite3.SQLITE_FULL, sqlite3.SQLITE_IOERR, sqlite3.SQLITE_CANTOPEN)
# Room set by for the day the disk is full. It holds thousands of attempts.
RESERVE_BYTES = 1 << 20
_notices: list[str] = []
# Folders whose reserve this run has given up. Filling it again would take the room back.
_spent: set[Path] = set()


def take_notices() -> list[str]:
    """Return and clear the pending messages for the user, about damaged files or a full disk."""
    notices, _notices[:] = list(_notices), []
    return notices


def _reserve() -> Path:
    return paths.home() / "practice.reserve"


def fill_reserve() -> None:
    """Reserve some disk space in a dummy file. A `Store` that finds the disk full deletes that file."""
    reserve = _reserve()
    try:
        if reserve not in _spent and (not reserve.exists() or reserve.stat().st_size < RESERVE_BYTES):
            # Random, because some file systems store zeros in no room at all.
            reserve.write_bytes(os.urandom(RESERVE_BYTES))
    except OSError:
        _give_up_reserve()


def _give_up_reserve() -> bool:
    try:
        _reserve().unlink()
    except OSError:
        return False
    _spent.add(_reserve())
    return True


def _code(error: sqlite3.Error) -> int:
    return getattr(error, "sqlite_errorcode", 0) & 0xFF


class _FairRLock:
    """A re-entrant lock that a busy thread cannot take again while another waits, as it could an RLock."""

    def __init__(self) -> None:
        self._lock, self._queue = threading.RLock(), threading.Lock()
        self._held = threading.local()

    def __enter__(self) -> None:
        depth = getattr(self._held, "depth", 0)
        if depth:
            self._lock.acquire()
        else:
            with self._queue:
                self._lock.acquire()
        self._held.depth = depth + 1

    def __exit__(self, *_: object) -> None:
        self._held.depth -= 1
        self._lock.release()


class Store:
    """A thread-safe SQLite database in the data folder, with schema migrations.

    A write is on disk when its block ends. A damaged file is set aside, with a notice.

    Args:
        name: The file is `name`.sqlite.
        migrations: SQL scripts, oldest first. Their count is the format's version.

    Raises:
        FacetopError: The file is newer, held by another program, or on a disk that refuses.
    """

    def __init__(self, name: str, migrations: Sequence[str]) -> None:
        self.path = paths.home() / f"{name}.sqlite"
        self._migrations = migrations
        self._lock = _FairRLock()
        self._start()

    def _start(self) -> None:
        size = self.path.stat().st_size if self.path.is_file() else None
        # On Unix, SQLite takes a file of one byte for an empty one too, and deletes the log of either.
        emptied = size in (0, 1)
        if emptied and any(log.stat().st_size for log in self.path.parent.glob(f"{self.path.name}-wal")):
            _notices.append(self._set_aside())
            return
        try:
            self._open()
            if emptied:
                text = tr(
                    "{name} was empty: what it held is lost, and facetop has started a new one. "
                    "If you have a backup, close facetop and put it in {folder}.",
                    name=self.path.name,
                    folder=self.path.parent,
                )
                _notices.append(text)
        except (sqlite3.Error, UnicodeDecodeError) as error:
            self._db.close()
            if isinstance(error, sqlite3.Error) and _code(error) in _NO_ROOM:
                with suppress(OSError):  # or the next start would take it for a file that was cut
                    if size is None and not self.path.stat().st_size:
                        self.path.unlink()
                if _give_up_reserve():
                    self._start()
                    _notices.append(
                        tr("The disk is full. facetop can save a little more: free some room soon.")
                    )
                    return
            # A plain SQL error here means that the file holds tables which are not ours.
            if isinstance(error, sqlite3.Error) and _code(error) not in (*_DAMAGE, sqlite3.SQLITE_ERROR, 0):
                raise self._explain(error) from error
            _notices.append(self._set_aside())

    def read(self, sql: str, values: Sequence[Any] = ()) -> list[Any]:
        """Run a query, and return all its rows as tuples."""
        with self._guarded():
            return self._db.execute(sql, values).fetchall()

    @contextmanager
    def write(self) -> Iterator[sqlite3.Connection]:
        """Open a transaction, as a context manager. All of it is stored, or none."""
        with self._guarded(), self._db:
            self._db.execute("BEGIN IMMEDIATE")
            yield self._db

    def scrub(self) -> None:
        """Erase deleted rows from SQLite's write-ahead log, so that they cannot be recovered from it."""
        self.read("PRAGMA wal_checkpoint(TRUNCATE)")

    def purge(self) -> None:
        """Leave no trace of deleted rows anywhere, by writing the file anew.

        SQLite overwrites a deleted row, but not the copies that it left when it moved that row.
        """
        with self._guarded():
            try:
                self._db.execute("VACUUM")
            except sqlite3.OperationalError as error:
                if _code(error) not in _NO_ROOM:  # a full disk must not undo a deletion, which makes room
                    raise
        self.scrub()

    def close(self) -> None:
        """Close the connection."""
        with self._lock:
            self._db.close()

    def _open(self) -> None:
        try:
            self._db = db = sqlite3.connect(self.path, BUSY_S, isolation_level=None, check_same_thread=False)
        except sqlite3.Error as error:
            raise self._explain(error) from error
        paths.make_private(self.path)  # SQLite gives its log the same rights
        version = self._version()
        if version < 0 or db.execute("PRAGMA quick_check(1)").fetchone() != ("ok",):
            raise sqlite3.DatabaseError("failed its check")
        self._use_log()
        # Without fullfsync, macOS leaves a write in the drive's cache.
        for setting in ("synchronous = FULL", "fullfsync = ON", "foreign_keys = ON", "secure_delete = ON"):
            db.execute(f"PRAGMA {setting}").fetchall()
        db.execute("PRAGMA temp_store = MEMORY")  # or VACUUM would copy every row to a temporary file
        if version < len(self._migrations):
            with db:
                db.execute("BEGIN IMMEDIATE")
                # Read again under the lock: a second copy may have just migrated the file.
                for script in self._migrations[self._version() :]:
                    for statement in _statements(script):
                        db.execute(statement)
                db.execute(f"PRAGMA user_version = {len(self._migrations)}")

    def _use_log(self) -> None:
        # SQLite does not wait for a lock while it changes the journal mode.
        give_up = time.monotonic() + BUSY_S
        while True:
            try:
                self._db.execute("PRAGMA journal_mode = WAL").fetchall()
                return
            except sqlite3.OperationalError as error:
                if _code(error) != sqlite3.SQLITE_BUSY or time.monotonic() > give_up:
                    raise
                time.sleep(0.02)

    def _version(self) -> int:
        version: int = self._db.execute("PRAGMA user_version").fetchone()[0]
        if version > len(self._migrations):
            self._db.close()
            raise FacetopError(
                tr(
                    "{path} was written by a newer facetop (format {found}; this one reads {known}). "
                    "It was left untouched. Update facetop to open it.",
                    path=self.path,
                    found=version,
                    known=len(self._migrations),
                )
            )
        return version

    @contextmanager
    def _guarded(self) -> Iterator[None]:
        with self._lock:
            try:
                yield
            except (sqlite3.IntegrityError, sqlite3.ProgrammingError):
                raise
            except (sqlite3.Error, UnicodeDecodeError) as error:
                if isinstance(error, sqlite3.Error) and _code(error) in _NO_ROOM:
                    _give_up_reserve()
                if isinstance(error, sqlite3.Error) and _code(error) not in _DAMAGE:
                    raise self._explain(error) from error
                self._db.close()
                raise FacetopError(self._set_aside()) from error

    def _set_aside(self) -> str:
        number = 1
        while (aside := self.path.with_name(f"{self.path.stem}-damaged-{number}.sqlite")).exists():
            number += 1
        try:
            for suffix in ("-wal", "-shm", ""):
                if (file := self.path.with_name(self.path.name + suffix)).exists():
                    file.rename(aside.with_name(aside.name + suffix))
            self._open()
        except (OSError, sqlite3.Error) as error:
            raise self._explain(error) from error
        return tr(
            "{name} was damaged. It is kept as {aside}, and facetop has started a new one.",
            name=self.path.name,
            aside=aside,
        )

    def _explain(self, error: Exception) -> FacetopError:
        code = _code(error) if isinstance(error, sqlite3.Error) else 0
        if code == sqlite3.SQLITE_FULL:
            text = tr(
                "The disk is full: {path} was not changed. Free some room, then try again.", path=self.path
            )
        elif code == sqlite3.SQLITE_BUSY:
            text = tr("Another program is holding {path}. Close it, then try again.", path=self.path)
        else:
            text = tr(
                "Cannot use {path}: {reason}. Check that the disk has room and that you may write there.",
                path=self.path,
                reason=error,
            )
        return FacetopError(text)


def _statements(script: str) -> Iterator[str]:
    """Split a script, because `executescript` would commit half way through a migration."""
    pending = ""
    for piece in script.split(";"):
        pending += piece + ";"
        if sqlite3.complete_statement(pending):
            yield pending
            pending = ""
