"""The guests of a party: who may come in, what each phone is told, and whose move a tap is."""

import math
import time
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
from facetop.phones.views import evening_view, phone_view

# The saved game's note that phones have seats in it.
NOTE = "phones"


class Connection(Protocol):
    """One phone's connection."""

    address: str
    # Set once it has shown a key. The server drops the others after a while.
    trusted: bool
    # Whether it travels by plain HTTP requests, its WebSocket having failed.
    polled: bool

    def send(self, text: str) -> None:
        """Send one message to the phone."""

    def close(self) -> None:
        """Close the connection."""


@dataclass
class _Client:
    secret: str = ""
    digest: str = ""
    # What it was last sent.
    deck: str = ""
    state: object = None
    # Our clock less the phone's, for the quickest of its messages.
    least_delay_s: float = math.inf

    def is_late(self, sent_ms: int | None) -> bool:
        """Whether a message that has just come was held up on its way, as by a lost Wi-Fi."""
        if sent_ms is None:
            return False
        delay_s = time.time() - sent_ms / 1000
        self.least_delay_s = min(self.least_delay_s, delay_s)
        return delay_s - self.least_delay_s > limits.LATE_S


class _EntryRefused(Exception):
    """Holds a reason of `site.DOOR_REASONS`."""


def had_phones(party: Party) -> bool:
    """Whether an unfinished game had players on phones, so that their guest list should be restored."""
    return any(table.saved.notes.get(NOTE) and not table.over for table in party.tables.values())


class Room:
    """The phones at a party: it admits guests, turns their messages into moves, and sends each its view.

    Use it on the party's thread; only `pictures_for` is for any thread.

    Args:
        party: The games in play.
        find_deck: Gives a saved game's deck by name, or for None the deck of the next game.
        changed: Called when the host has something new to see.
    """

    def __init__(
        self, party: Party, find_deck: Callable[[str | None], Deck | None], changed: Callable[[], None]
    ) -> None:
        self._party, self._find_deck, self._changed = party, find_deck, changed
        self.list = GuestList(had_phones(party))
        self._clients: dict[Connection, _Client] = {}
        self._pack: Pack | None = None
        self._pack_for: object = self
        # First, so that the phones' news is on its way while the window redraws.
        self._stop_listening = party.listen(lambda slot: self._send_state_to_all(), first=True)
        self._send_state_to_all()

    def connected(self, guest: Guest) -> bool:
        """Whether a guest's phone has an open connection."""
        return any(client.digest == guest.digest for client in self._clients.values())

    def trusted_connections(self) -> list[Connection]:
        """The open connections that have shown a key, whether or not they have given a name."""
        return [connection for connection in self._clients if connection.trusted]

    def presence(self, name: str) -> bool | None:
        """Whether that player's phone is connected; None for a player who has none."""
        return next((self.connected(guest) for guest in self.list.called(name) if not guest.waiting), None)

    def admit(self, guest: Guest) -> None:
        """Let in a guest who is waiting for the host's approval."""
        if self.list.by_digest(guest.digest):
            self.list.admit(guest)
            self._notify_all()

    def remove(self, guest: Guest) -> None:
        """Remove a guest, and change the QR code and the typed code so that they cannot rejoin."""
        self.list.remove(guest, new_keys=True)
        self._notify_all()

    def rename(self, is_theirs: Callable[[str], bool], new_name: str | None) -> None:
        """Rename the guests whose name passes `is_theirs`, or with no new name remove them."""
        self.list.rename(is_theirs, new_name)
        self._notify_all()

    def lock(self, locked: bool) -> None:
        """Refuse new guests, or with False accept them again."""
        self.list.lock(locked)
        self._notify_all()

    def renew(self) -> None:
        """Change the QR code and the typed code."""
        self.list.renew()
        self._notify_all()

    def deck_changed(self) -> None:
        """Look up the deck again, and send it to the phones if it differs."""
        self._pack_for = self
        self._send_state_to_all()

    def dismiss(self) -> None:
        """Disconnect and forget every phone. Their players go on at the host's computer."""
        self.list.forget()
        for connection in list(self._clients):
            self._disconnect(connection, "closed")
        self._send_state_to_all()

    def say_goodbye(self) -> None:
        """Tell every phone that the app is quitting, and disconnect it.

        The guests are kept, and their pages keep looking for the app.
        """
        for connection in list(self._clients):
            self._disconnect(connection, "quit")

    def close(self) -> None:
        """Stop listening to the party, and close the list of guests."""
        self._stop_listening()
        self._clients.clear()
        self.list.close()

    def pictures_for(self, token: str, key: str) -> Pack | None:
        """The pack of card pictures with that `key`, if `token` is an admitted guest's; otherwise None."""
        guest, pack = self.list.find(token), self._pack
        return pack if guest and not guest.waiting and pack and pack.key == key else None

    def arrive(self, connection: Connection) -> None:
        """Register a new connection. It is told nothing until it says hello."""
        self._clients[connection] = _Client()

    def depart(self, connection: Connection) -> None:
        """Forget a connection that has closed, and tell the others if it was a guest's."""
        if (client := self._clients.pop(connection, None)) and client.digest:
            self._notify_all()

    def receive(self, connection: Connection, text: str | bytes) -> None:
        """Handle one message from a phone, and answer it with a refusal if it is not allowed.

        Raises:
            FacetopError: Only for what the host must mend, such as a full disk.
        """
        if connection not in self._clients:
            return
        try:
            (kind, fields, sent_ms), client = decode(text), self._clients[connection]
            if client.is_late(sent_ms) and kind == "move":
                # On a new line the clocks are compared afresh, in case one of them was set.
                self._disconnect(connection, "late")
                self._notify_all()
            else:
                getattr(self, f"_on_{kind}")(connection, client, **fields)
        except Refused as refusal:
            connection.send(encode("refused", reason=refusal.reason, details=refusal.details))
        except _EntryRefused as refusal:
            connection.send(encode("refused", reason=str(refusal), details={"most": LONGEST_NAME}))
        except FacetopError:
            # Its message may hold a path, which is the host's business.
            connection.send(encode("refused", reason="trouble", details={}))
            raise

    def _on_hello(self, connection: Connection, client: _Client, token: str, secret: str) -> None:
        if client.digest:
            raise Refused("wrong_moment")
        if guest := self.list.find(token):
            self._connect(connection, client, guest.digest)
        else:
            client.secret, client.state = secret, None
            self._send_state(connection, client)

    def _on_code(self, connection: Connection, client: _Client, code: str) -> None:
        if reason := self.list.try_code(code, connection.address):
            self._changed()
            raise _EntryRefused(reason)
        client.secret = self.list.secret
        self._send_state(connection, client)

    def _on_join(self, connection: Connection, client: _Client, name: str) -> None:
        if client.digest:
            raise Refused("wrong_moment")
        for reason, applies in (
            ("no_key", not self.list.opens(client.secret)),
            ("locked", self.list.locked),
            ("full", len(self.list.guests) >= limits.GUESTS),
        ):
            if applies:
                raise _EntryRefused(reason)
        token = self.list.add(*self._claim(name))
        connection.send(encode("token", token=token))
        self._connect(connection, client, digest_of(token))

    def _on_rename(self, connection: Connection, client: _Client, name: str) -> None:
        if not (guest := self.list.by_digest(client.digest)):
            raise Refused("wrong_moment")
        respelt = name_key(name) == name_key(guest.name) and len(normalise(name)) <= LONGEST_NAME
        self.list.replace(
            Guest(guest.digest, *((normalise(name), guest.waiting) if respelt else self._claim(name)))
        )
        self._notify_all()

    def _claim(self, name: str) -> tuple[str, bool]:
        """Check a name that a phone asks for. Returns it as it is kept, and whether the host must agree."""
        name = normalise(name)
        namesakes = self.list.called(name)
        if not 0 < len(name) <= LONGEST_NAME:
            raise _EntryRefused("bad_name")
        if any(guest.waiting and self.connected(guest) for guest in namesakes):
            raise _EntryRefused("name_taken")
        for gone in (guest for guest in namesakes if guest.waiting):
            self.list.remove(gone, new_keys=False)
        # Typing somebody's name must not be enough to see their cards, in this game or in its rematch.
        in_play = any(table.seat_of(name) is not None for table in self._tables.values())
        player = self._party.evening.player(name)
        return name, in_play or bool(namesakes) or bool(player and player.person)

    @property
    def _tables(self) -> dict[str, AnyTable]:
        """The games that phones are told of, by slot. One that ended on another evening is not theirs."""
        return {slot: table for slot, table in self._party.tables.items() if not table.is_past}

    def _on_move(
        self, connection: Connection, client: _Client, game: str, moment: int, verb: str, args: list
    ) -> None:
        guest, table = self.list.by_digest(client.digest), self._party.tables.get(game)
        if table and not table.phone_may_play(verb):
            raise Refused("unknown_move")
        seat = table.seat_of(guest.name) if guest and not guest.waiting and table else None
        if seat is None:
            raise Refused("not_your_move")
        self._party.play(game, Move(seat, verb, tuple(args)), moment)

    def _connect(self, connection: Connection, client: _Client, digest: str) -> None:
        for other in [other for other, known in self._clients.items() if known.digest == digest]:
            self._disconnect(other, "replaced")
        client.digest, connection.trusted = digest, True
        self._notify_all()

    def _disconnect(self, connection: Connection, reason: str) -> None:
        del self._clients[connection]
        connection.send(encode("bye", reason=reason))
        connection.close()

    def _notify_all(self) -> None:
        self._send_state_to_all()
        self._changed()

    def _send_state_to_all(self) -> None:
        self._follow_deck()
        for connection, client in list(self._clients.items()):
            # A client that has not said hello is told nothing.
            if client.digest or client.state:
                self._send_state(connection, client)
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

    def _send_state(self, connection: Connection, client: _Client) -> None:
        """Only what is new: even an empty message would betray a right pick inside its 150 ms."""
        guest = self.list.by_digest(client.digest)
        if client.digest and not guest:
            self._disconnect(connection, "removed")
            return
        if guest and not guest.waiting and self._pack and client.deck != self._pack.message:
            client.deck = self._pack.message
            connection.send(client.deck)
        kind, fields = ("state", self._state(guest)) if guest else ("door", self._door(connection, client))
        games = fields.get("games", {})
        state = {**fields, "games": {slot: {**game, "seconds_left": 0} for slot, game in games.items()}}
        if state != client.state:
            client.state = state
            connection.send(encode(kind, **fields))

    def _door(self, connection: Connection, client: _Client) -> dict[str, Any]:
        connection.trusted = self.list.opens(client.secret)
        if not connection.trusted:
            return {"secret": ""}
        seated = [seat.name for table in self._tables.values() for seat in table.seats if not seat.camera]
        players = [player.name for player in self._party.evening.players if player.person]
        names = {name_key(name): name for name in (*players, *seated) if not self.presence(name)}
        return {"secret": client.secret, "locked": self.list.locked, "seats": list(names.values())}

    def _state(self, guest: Guest) -> dict[str, Any]:
        if guest.waiting:
            return {"name": guest.name, "waiting": True, "guests": [], "games": {}, "evening": None}
        admitted = [one for one in self.list.guests if not one.waiting]
        away = {name_key(one.name) for one in admitted if not self.connected(one)}
        return {
            "name": guest.name,
            "waiting": False,
            "guests": [one.name for one in admitted],
            "evening": evening_view(self._party.evening),
            "games": {
                slot: phone_view(table, guest.name, lambda name: name_key(name) in away)
                for slot, table in self._tables.items()
                if slot != FACES_SLOT or self._pack
            },
        }
