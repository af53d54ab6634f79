"""The guests of a party: who may come in, what each phone is told, and whose move a tap is."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, Protocol

from facetop.deck import Deck
from facetop.errors import FacetopError
from facetop.games import Move
from facetop.names import name_key, normalise
from facetop.party import FACES_SLOT, AnyTable, Party, Refused
from facetop.party.seats import LONGEST_NAME
from facetop.phones import limits
from facetop.phones.guests import Guest, GuestList, digest_of
from facetop.phones.messages import decode, encode
from facetop.phones.pictures import Pack
from facetop.phones.views import phone_view

# The saved game's note that phones have seats in it.
NOTE = "phones"


class Connection(Protocol):
    """One phone's connection."""

    address: str
    # Set once it has shown a key. The server drops the others after a while.
    trusted: bool

    def send(self, text: str) -> None: ...

    def close(self) -> None: ...


@dataclass
class _Caller:
    secret: str = ""
    digest: str = ""
    # What it was last sent.
    deck: str = ""
    state: object = None


class _TurnedAway(Exception):
    """Holds a reason of `site.DOOR_REASONS`."""


def had_phones(party: Party) -> bool:
    """Whether an unfinished game has guests to take back."""
    return any(table.saved.notes.get(NOTE) and not table.over for table in party.tables.values())


class Room:
    """Use it on the party's thread; only `pictures_for` is for any thread.

    `find_deck` gives a saved game's deck, or for None the deck of the next game.
    `changed` is called when the host has something new to see.
    """

    def __init__(
        self, party: Party, find_deck: Callable[[str | None], Deck | None], changed: Callable[[], None]
    ) -> None:
        self._party, self._find_deck, self._changed = party, find_deck, changed
        self.list = GuestList(had_phones(party))
        self._callers: dict[Connection, _Caller] = {}
        self._pack: Pack | None = None
        self._pack_for: object = self
        # First, so that the phones' news is on its way while the window redraws.
        self._stop_listening = party.listen(lambda slot: self._tell_all(), first=True)
        self._tell_all()

    def connected(self, guest: Guest) -> bool:
        return any(caller.digest == guest.digest for caller in self._callers.values())

    def presence(self, name: str) -> bool | None:
        """Whether that player's phone is connected; None for a player who has none."""
        return next((self.connected(guest) for guest in self.list.called(name) if not guest.waiting), None)

    def admit(self, guest: Guest) -> None:
        if self.list.by_digest(guest.digest):
            self.list.admit(guest)
            self._news()

    def remove(self, guest: Guest) -> None:
        """The QR code and the typed code change too, or the guest would walk back in."""
        self.list.remove(guest, new_keys=True)
        self._news()

    def rename(self, is_theirs: Callable[[str], bool], new_name: str | None) -> None:
        """A player was renamed, or with no new name deleted, and their phone follows."""
        self.list.rename(is_theirs, new_name)
        self._news()

    def lock(self, locked: bool) -> None:
        self.list.lock(locked)
        self._news()

    def renew(self) -> None:
        self.list.renew()
        self._news()

    def deck_changed(self) -> None:
        self._pack_for = self
        self._tell_all()

    def dismiss(self) -> None:
        """Forget every guest, and hand their seats to the laptop."""
        self.list.forget()
        for line in list(self._callers):
            self._hang_up(line, "closed")
        self._tell_all()

    def say_goodbye(self) -> None:
        """The app is quitting. The guests are kept, and their pages will keep looking for it."""
        for line in list(self._callers):
            self._hang_up(line, "quit")

    def close(self) -> None:
        self._stop_listening()
        self._callers.clear()
        self.list.close()

    def pictures_for(self, token: str, key: str) -> Pack | None:
        guest, pack = self.list.find(token), self._pack
        return pack if guest and not guest.waiting and pack and pack.key == key else None

    def arrive(self, line: Connection) -> None:
        self._callers[line] = _Caller()

    def depart(self, line: Connection) -> None:
        if (caller := self._callers.pop(line, None)) and caller.digest:
            self._news()

    def receive(self, line: Connection, text: str | bytes) -> None:
        """Raises only what the host must mend, such as a full disk."""
        if line not in self._callers:
            return
        try:
            kind, fields = decode(text)
            getattr(self, f"_on_{kind}")(line, self._callers[line], **fields)
        except Refused as refusal:
            line.send(encode("refused", reason=refusal.reason, details=refusal.details))
        except _TurnedAway as refusal:
            line.send(encode("refused", reason=str(refusal), details={"most": LONGEST_NAME}))
        except FacetopError:
            # Its message may hold a path, which is the host's business.
            line.send(encode("refused", reason="trouble", details={}))
            raise

    def _on_hello(self, line: Connection, caller: _Caller, token: str, secret: str) -> None:
        if caller.digest:
            raise Refused("wrong_moment")
        if guest := self.list.find(token):
            self._connect(line, caller, guest.digest)
        else:
            caller.secret, caller.state = secret, None
            self._tell(line, caller)

    def _on_code(self, line: Connection, caller: _Caller, code: str) -> None:
        if reason := self.list.try_code(code, line.address):
            self._changed()
            raise _TurnedAway(reason)
        caller.secret = self.list.secret
        self._tell(line, caller)

    def _on_join(self, line: Connection, caller: _Caller, name: str) -> None:
        if caller.digest:
            raise Refused("wrong_moment")
        name = normalise(name)
        namesakes = self.list.called(name)
        for reason, applies in (
            ("no_key", not self.list.opens(caller.secret)),
            ("locked", self.list.locked),
            ("bad_name", not 0 < len(name) <= LONGEST_NAME),
            ("name_taken", any(guest.waiting and self.connected(guest) for guest in namesakes)),
            ("full", len(self.list.guests) >= limits.GUESTS),
        ):
            if applies:
                raise _TurnedAway(reason)
        for gone in (guest for guest in namesakes if guest.waiting):
            self.list.remove(gone, new_keys=False)
        # Typing somebody's name must not be enough to see their cards, in this game or in its rematch.
        in_play = any(table.seat_of(name) is not None for table in self._party.tables.values())
        token = self.list.add(name, waiting=in_play or bool(namesakes))
        line.send(encode("token", token=token))
        self._connect(line, caller, digest_of(token))

    def _on_leave(self, line: Connection, caller: _Caller) -> None:
        if guest := self.list.by_digest(caller.digest):
            self.list.remove(guest, new_keys=False)
            self._hang_up(line, "left")
            self._news()

    def _on_move(
        self, line: Connection, caller: _Caller, game: str, moment: int, verb: str, args: list
    ) -> None:
        guest, table = self.list.by_digest(caller.digest), self._party.tables.get(game)
        if table and not table.phone_may_play(verb):
            raise Refused("unknown_move")
        seat = table.seat_of(guest.name) if guest and not guest.waiting and table else None
        if seat is None:
            raise Refused("not_your_move")
        self._party.play(game, Move(seat, verb, tuple(args)), moment)

    def _connect(self, line: Connection, caller: _Caller, digest: str) -> None:
        for other in [other for other, known in self._callers.items() if known.digest == digest]:
            self._hang_up(other, "replaced")
        caller.digest, line.trusted = digest, True
        self._news()

    def _hang_up(self, line: Connection, reason: str) -> None:
        del self._callers[line]
        line.send(encode("bye", reason=reason))
        line.close()

    def _news(self) -> None:
        self._tell_all()
        self._changed()

    def _tell_all(self) -> None:
        self._follow_deck()
        for line, caller in list(self._callers.items()):
            # A caller that has not said hello is told nothing.
            if caller.digest or caller.state:
                self._tell(line, caller)
        for table in self._party.tables.values():
            self._note(table)

    def _note(self, table: AnyTable) -> None:
        seated = any(table.seat_of(guest.name) is not None for guest in self.list.guests)
        if seated != bool(table.saved.notes.get(NOTE)):
            try:
                table.saved.note(NOTE, seated)
            except FacetopError:
                # The next move reports the disk; the screens must still hear of this change.
                return

    def _follow_deck(self) -> None:
        table = self._party.tables.get(FACES_SLOT)
        if table is self._pack_for:
            return
        self._pack_for, deck = table, self._find_deck(table.setup.deck if table else None)
        if not deck or (table and not all(card in deck for card in table.setup.options.card_ids)):
            self._pack = None
        else:
            pack = Pack(deck)
            if not self._pack or pack.message != self._pack.message:
                self._pack = pack

    def _tell(self, line: Connection, caller: _Caller) -> None:
        """Only what is new: even an empty message would betray a right pick inside its 150 ms."""
        guest = self.list.by_digest(caller.digest)
        if caller.digest and not guest:
            self._hang_up(line, "removed")
            return
        if guest and not guest.waiting and self._pack and caller.deck != self._pack.message:
            caller.deck = self._pack.message
            line.send(caller.deck)
        kind, fields = ("state", self._state(guest)) if guest else ("door", self._door(line, caller))
        games = fields.get("games", {})
        state = {**fields, "games": {slot: {**game, "seconds_left": 0} for slot, game in games.items()}}
        if state != caller.state:
            caller.state = state
            line.send(encode(kind, **fields))

    def _door(self, line: Connection, caller: _Caller) -> dict[str, Any]:
        line.trusted = self.list.opens(caller.secret)
        if not line.trusted:
            return {"secret": ""}
        names = {
            name_key(seat.name): seat.name
            for table in self._party.tables.values()
            for seat in table.seats
            if not seat.camera and not self.presence(seat.name)
        }
        return {"secret": caller.secret, "locked": self.list.locked, "seats": list(names.values())}

    def _state(self, guest: Guest) -> dict[str, Any]:
        if guest.waiting:
            return {"name": guest.name, "waiting": True, "guests": [], "games": {}}
        admitted = [one for one in self.list.guests if not one.waiting]
        away = {name_key(one.name) for one in admitted if not self.connected(one)}
        return {
            "name": guest.name,
            "waiting": False,
            "guests": [one.name for one in admitted],
            "games": {
                slot: phone_view(table, guest.name, lambda name: name_key(name) in away)
                for slot, table in self._party.tables.items()
                if slot != FACES_SLOT or self._pack
            },
        }
