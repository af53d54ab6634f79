"""The user's choices, kept between runs."""

import json
from typing import Any

from facetop.storage import Store

__all__ = ["Settings"]

MIGRATIONS = [
    "CREATE TABLE settings (key TEXT PRIMARY KEY, value TEXT NOT NULL)",
    # Version 1 kept a camera's number under `camera`. It counted only where `camera.id` named no camera.
    """
    INSERT OR REPLACE INTO settings
        SELECT 'camera.id', '"' || value || '"' FROM settings
        WHERE key = 'camera' AND value GLOB '[0-9]*' AND value NOT GLOB '*[^0-9]*'
        AND NOT EXISTS (SELECT 1 FROM settings WHERE key = 'camera.id' AND value GLOB '"camera:*');
    DELETE FROM settings WHERE key = 'camera'
    """,
]


class Settings:
    """The user's settings: JSON values by key, stored in settings.sqlite."""

    def __init__(self) -> None:
        self._store = Store("settings", MIGRATIONS)

    def get(self, key: str, default: Any = None) -> Any:
        """The stored value, or `default` when there is none or it is of another type than `default`."""
        rows = self._store.read("SELECT CAST(value AS BLOB) FROM settings WHERE key = ?", (key,))
        try:
            value = json.loads(rows[0][0]) if rows else default
        except (ValueError, TypeError, RecursionError):
            return default
        if isinstance(default, float) and type(value) is int:
            return float(value)
        return value if default is None or type(value) is type(default) else default

    def set(self, key: str, value: Any) -> None:
        """Store a value that JSON can hold. It is on disk when this returns."""
        with self._store.write() as db:
            db.execute("INSERT OR REPLACE INTO settings VALUES (?, ?)", (key, json.dumps(value)))

    def purge(self) -> None:
        """Leave no trace on disk of values that have been replaced."""
        self._store.purge()

    def close(self) -> None:
        """Close the database."""
        self._store.close()
