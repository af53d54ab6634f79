"""Keeps a lobby's names in step with the guests."""

from PySide6.QtCore import QObject

from facetop.names import name_key, normalise
from facetop.ui.names import NamesEditor
from facetop.ui.phones.service import Phones


class Roll(QObject):
    """A synchroniser that adds the names of players who join by phone to a game's editable list of names.

    A guest's name is written in once, when there is room. If the host takes it out, it stays out.
    """

    def __init__(self, names: NamesEditor, phones: Phones) -> None:
        super().__init__(names)
        self._names, self._phones = names, phones
        self._offered: set[str] = set()
        self._written: set[str] = set()
        phones.changed.connect(self._follow)
        names.edited.connect(self._mark)
        self._follow()

    def _follow(self) -> None:
        room = self._phones.room
        guests = {
            name_key(one.name): one.name for one in (room.list.guests if room else ()) if not one.waiting
        }
        # With phones switched off, the same people play on at the laptop.
        gone = self._written - guests.keys() if room else set()
        self._written &= guests.keys()
        self._offered &= guests.keys()
        names = [name for name in self._names.names() if name_key(name) not in gone]
        for key, name in guests.items():
            if key not in self._offered and key not in map(name_key, names):
                blank = next((n for n, typed in enumerate(names) if not name_key(typed)), len(names))
                if blank == len(self._names.fields):
                    continue
                names[blank : blank + 1] = [name]
                self._written.add(key)
            self._offered.add(key)
        if names != self._names.names():
            self._names.set_names(names)
        self._mark()

    def _mark(self) -> None:
        self._names.mark([self._phones.presence(normalise(name)) is not None for name in self._names.names()])
