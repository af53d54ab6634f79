"""The room and its server, joined to the window's thread. It outlives the screens."""

import time
from collections.abc import Callable
from contextlib import suppress
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject, Qt, QTimer, Signal

from facetop.deck import Deck
from facetop.errors import FacetopError
from facetop.i18n import tr
from facetop.phones import LOOPBACK, Address, Room, addresses, had_phones
from facetop.ui.context import AppContext
from facetop.ui.party_service import party_service

if TYPE_CHECKING:
    from facetop.phones.server import Server

ADDRESS, PORT = "phones.address", "phones.port"
USUAL_PORT = 8642
# Scanning and typing a name take less than this.
NOBODY_CAME_S = 30
_WATCH_MS = 3000


class Phones(QObject):
    """The service that lets phones join games. It owns their server, and runs messages on the UI thread."""

    changed = Signal()
    _posted = Signal(object)

    def __init__(self, context: AppContext) -> None:
        super().__init__()
        self._context, self._party = context, party_service(context).party
        self.room: Room | None = None
        self.addresses: list[Address] = []
        # Whether the address has been on show for a while with no phone connected.
        self.nobody_came = False
        self._server: Server | None = None
        self._company_at_s = 0.0
        self._watch = QTimer(self, interval=_WATCH_MS)
        self._watch.timeout.connect(self._look_round)
        self._posted.connect(self._run, Qt.ConnectionType.QueuedConnection)
        context.deck_changed.connect(self._deck_changed)
        self._restored = False

    def restore_once(self) -> None:
        """At the first call, switch on if a saved game had phones."""
        was_restored, self._restored = self._restored, True
        if not was_restored and had_phones(self._party):
            try:
                self.switch_on()
            except FacetopError as error:
                self._context.notify(str(error))

    @property
    def address(self) -> str:
        """The IP address that the server listens on; empty when phones are off."""
        return self._server.address if self._server else ""

    @property
    def home_page(self) -> str:
        """The URL of the phones' page; empty when phones are off."""
        return f"http://{self._server.host}" if self._server else ""

    @property
    def invitation(self) -> str:
        """The URL in the QR code by which phones join. Its secret is a fragment, which no request carries."""
        return f"{self.home_page}/#{self.room.list.secret}" if self.room else ""

    @property
    def warning(self) -> str:
        """A warning that phones may be unable to reach the server's address; empty if there is none."""
        if not self.room:
            return ""
        known = next((one for one in self.addresses if one.ip == self.address), None)
        if not known:
            return tr("This address has gone. Choose another, and have the guests scan again.")
        if known.ip == LOOPBACK:
            return tr("No phone can reach this address. Join a Wi-Fi, then choose its address.")
        if not known.likely:
            return tr("This looks like a VPN or a virtual network. Choose the Wi-Fi’s address.")
        return ""

    def presence(self, name: str) -> bool | None:
        """Whether that player's phone is connected, or None if they have none. See `Room.presence`."""
        return self.room.presence(name) if self.room else None

    def switch_on(self) -> None:
        """Open the room and start the server, on the address chosen last or else the best."""
        if self.room:
            return
        self.addresses = addresses()
        last = self._context.settings.get(ADDRESS, "")
        room = Room(self._party, self._find_deck, self.changed.emit)
        try:
            self._listen(room, next((one for one in self.addresses if one.ip == last), self.addresses[0]).ip)
        except Exception:
            room.close()
            raise
        self.room = room
        self._watch.start()
        self.changed.emit()

    def switch_off(self) -> None:
        """Send every guest away, and stop the server."""
        if self.room:
            try:
                self.room.dismiss()
            finally:
                self.close()
                self.changed.emit()

    def choose(self, address: str) -> None:
        """Move the server to this address, and remember it.

        Only the host's own choice is remembered: a guess made off the Wi-Fi must not stick.
        """
        try:
            if self.room and address != self.address:
                self._listen(self.room, address)
                self._context.settings.set(ADDRESS, address)
        finally:
            self.changed.emit()

    def close(self) -> None:
        """Stop the server. The guests are kept, for the next start."""
        self._watch.stop()
        if self.room:
            self.room.say_goodbye()
        if self._server:
            self._server.close()
        if self.room:
            self.room.close()
        self.room = self._server = None

    def _listen(self, room: Room, address: str) -> None:
        from facetop.phones.server import Server

        # A phone keeps its token by address and port, so the port stays the same from run to run.
        port = self._context.settings.get(PORT, USUAL_PORT)
        server = Server(room, self._post, address, port)
        if self._server:
            self._server.close()
        self._server, self._company_at_s, self.nobody_came = server, time.monotonic(), False
        if server.port != port:
            if room.list.guests:
                self._context.notify(tr("The address for phones has changed. Have the guests scan again."))
            with suppress(FacetopError):
                self._context.settings.set(PORT, server.port)

    def _post(self, work: Callable[[], None]) -> None:
        with suppress(RuntimeError):  # the app has quit meanwhile
            self._posted.emit(work)

    def _run(self, work: Callable[[], None]) -> None:
        try:
            if self.room:
                work()
        except FacetopError as error:
            self._context.notify(str(error))

    def _find_deck(self, key: str | None) -> Deck | None:
        try:
            return self._context.deck if key is None else self._context.find_deck(key)
        except FacetopError:
            return None  # the party screen says why

    def _deck_changed(self) -> None:
        if self.room:
            self.room.deck_changed()

    def _look_round(self) -> None:
        if self.room and any(map(self.room.connected, self.room.list.guests)):
            self._company_at_s = time.monotonic()
        now = addresses(), time.monotonic() - self._company_at_s > NOBODY_CAME_S
        if now != (self.addresses, self.nobody_came):
            self.addresses, self.nobody_came = now
            self.changed.emit()


def phones(context: AppContext, restore: bool = True) -> Phones:
    """Return the app's shared service that lets phones join games.

    Its first use with `restore` opens the port again for the phones of a saved game.
    """
    service = context.shared("phones", Phones)
    if restore:
        service.restore_once()
    return service
