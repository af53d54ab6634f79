"""The room's keys and its guests, on disk so that a restarted app knows its phones."""

import hashlib
import secrets
import time
from collections import Counter
from collections.abc import Callable
from contextlib import closing
from typing import NamedTuple

from facetop.names import name_key, normalise
from facetop.phones import limits
from facetop.storage import Store

MIGRATIONS = [
    """
    CREATE TABLE room (
        id INTEGER PRIMARY KEY CHECK (id = 1),
        secret TEXT NOT NULL,
        code TEXT NOT NULL,
        locked INTEGER NOT NULL,
        opened_at REAL NOT NULL
    );
    CREATE TABLE guests (
        number INTEGER PRIMARY KEY,
        digest TEXT NOT NULL UNIQUE,
        name TEXT NOT NULL,
        waiting INTEGER NOT NULL
    );
    """
]
# After this long it is another party, with other guests.
EVENING_S = 12 * 3600
_SECRET_BYTES = 16


class Guest(NamedTuple):
    """One phone that has joined the room, and its player's name."""

    # Of the token. The token itself is only on the phone.
    digest: str
    name: str
    # Until the host lets this phone take a name that somebody else had.
    waiting: bool = False


def digest_of(token: str) -> str:
    """The SHA-256 of a phone's token, which is stored in its place."""
    return hashlib.sha256(token.encode(errors="replace")).hexdigest()


def _same(given: str, right: str) -> bool:
    return secrets.compare_digest(digest_of(given), digest_of(right))


def rename_stored_guests(is_theirs: Callable[[str], bool], new_name: str | None) -> None:
    """Rename the stored phone guests whose name passes `is_theirs`. With no new name, remove them."""
    with closing(Store("phones", MIGRATIONS)) as store:
        with store.write() as db:
            for number, name in db.execute("SELECT number, CAST(name AS BLOB) FROM guests").fetchall():
                if not is_theirs((name or b"").decode(errors="replace")):
                    continue
                if new_name:
                    db.execute("UPDATE guests SET name = ? WHERE number = ?", (new_name, number))
                else:
                    db.execute("DELETE FROM guests WHERE number = ?", (number,))
        store.purge()


class GuestList:
    """The stored list of phones that have joined, with the QR secret, typed code and lock that admit them.

    Guests of an earlier evening are dropped, unless `resuming` says that their game goes on.
    """

    def __init__(self, resuming: bool) -> None:
        self._store = Store("phones", MIGRATIONS)
        self._wrong_codes: Counter[str] = Counter()
        self.secret = self.code = ""
        self.locked = False
        # Replaced whole, never changed in place: the server's thread reads it.
        self.guests: tuple[Guest, ...] = ()
        try:
            self._load(resuming)
        except Exception:
            self.close()
            raise

    def _load(self, resuming: bool) -> None:
        def text(value: bytes) -> str:
            return normalise(value.decode(errors="replace"))

        for secret, code, locked, opened_at in self._store.read(
            "SELECT CAST(secret AS BLOB), CAST(code AS BLOB), CAST(locked AS INTEGER), "
            "CAST(opened_at AS REAL) FROM room"
        ):
            whole = len(text(secret or b"")) >= _SECRET_BYTES and len(code or b"") == limits.CODE_DIGITS
            if whole and (resuming or time.time() - (opened_at or 0) < EVENING_S):
                self.secret, self.code, self.locked = text(secret), text(code), bool(locked)
                rows = self._store.read(
                    "SELECT CAST(digest AS BLOB), CAST(name AS BLOB), CAST(waiting AS INTEGER) "
                    "FROM guests ORDER BY number"
                )
                self.guests = tuple(Guest(text(d), text(n), bool(w)) for d, n, w in rows if d and n)
        self._save(self.guests, new_keys=not self.secret)

    def find(self, token: str) -> Guest | None:
        """The guest who holds this token, if any."""
        return self.by_digest(digest_of(token))

    def by_digest(self, digest: str) -> Guest | None:
        """The guest whose token has this digest, if any."""
        return next((guest for guest in self.guests if guest.digest == digest), None)

    def called(self, name: str) -> list[Guest]:
        """The guests with this name, ignoring case and accents."""
        return [guest for guest in self.guests if name_key(guest.name) == name_key(name)]

    def opens(self, secret: str) -> bool:
        """Whether this is the secret of the room's QR code."""
        return _same(secret, self.secret)

    @property
    def code_spent(self) -> bool:
        """Whether so many wrong codes were typed that the code no longer works."""
        return self._wrong_codes.total() >= limits.CODE_TRIES

    def try_code(self, code: str, address: str) -> str:
        """Check a code typed at `address`. Returns the reason for refusing it, or "" when it is right."""
        if self.code_spent or self._wrong_codes[address] >= limits.CODE_TRIES_PER_ADDRESS:
            return "no_more_tries"
        if _same("".join(code.split()), self.code):
            return ""
        self._wrong_codes[address] += 1
        return "wrong_code"

    def add(self, name: str, waiting: bool) -> str:
        """Store a new guest, and return their token."""
        token = secrets.token_urlsafe(_SECRET_BYTES)
        self._save((*self.guests, Guest(digest_of(token), name, waiting)))
        return token

    def admit(self, guest: Guest) -> None:
        """Approve a waiting guest. Any other guest of the same name is removed."""
        namesakes = self.called(guest.name)
        self._save((*(one for one in self.guests if one not in namesakes), guest._replace(waiting=False)))

    def replace(self, guest: Guest) -> None:
        """Store a guest in place of the one who has the same phone."""
        self._save(tuple(guest if one.digest == guest.digest else one for one in self.guests))

    def remove(self, guest: Guest, new_keys: bool) -> None:
        """Remove a guest. With `new_keys`, the old QR secret and code stop working too."""
        self._save(tuple(one for one in self.guests if one.digest != guest.digest), new_keys=new_keys)

    def rename(self, is_theirs: Callable[[str], bool], new_name: str | None) -> None:
        """Rename the guests whose name passes `is_theirs`. With no new name, remove them."""
        renamed = (one._replace(name=new_name or "") if is_theirs(one.name) else one for one in self.guests)
        self._save(tuple(one for one in renamed if one.name))

    def lock(self, locked: bool) -> None:
        """Close the room to new guests, or open it again."""
        self._save(self.guests, locked=locked)

    def renew(self) -> None:
        """Make a new QR secret and code. The guests stay."""
        self._save(self.guests, new_keys=True)

    def forget(self) -> None:
        """Delete every guest, unlock the room, and make a new QR secret and code."""
        self._save((), new_keys=True, locked=False)
        self._store.scrub()

    def close(self) -> None:
        """Close the database."""
        self._store.close()

    def _save(self, guests: tuple[Guest, ...], new_keys: bool = False, locked: bool | None = None) -> None:
        secret, code, locked = self.secret, self.code, self.locked if locked is None else locked
        if new_keys:
            secret = secrets.token_urlsafe(_SECRET_BYTES)
            code = f"{secrets.randbelow(10**limits.CODE_DIGITS):0{limits.CODE_DIGITS}}"
        with self._store.write() as db:
            db.execute("REPLACE INTO room VALUES (1, ?, ?, ?, ?)", (secret, code, locked, time.time()))
            db.execute("DELETE FROM guests")
            db.executemany("REPLACE INTO guests (digest, name, waiting) VALUES (?, ?, ?)", guests)
        self.secret, self.code, self.locked, self.guests = secret, code, locked, guests
        if new_keys:
            self._wrong_codes.clear()
