"""Limits on connections, before a byte of HTTP is read."""

import asyncio
from collections import defaultdict
from collections.abc import Callable
from typing import cast

from facetop.phones import limits


class ConnectionLimiter:
    """An asyncio protocol factory that refuses connections past `limits`, and drops those that show no key.

    Use it on the listening socket's loop.
    """

    def __init__(self, handler: Callable[[], asyncio.Protocol]) -> None:
        self._handler = handler
        self._inside: dict[asyncio.Transport, str] = {}
        self._allowances: defaultdict[str, limits.Allowance] = defaultdict(
            lambda: limits.Allowance(limits.CONNECTS_PER_S, limits.CONNECT_BURST)
        )
        # For each connection that became a phone's line: whether it has shown a key.
        self.vouched: dict[asyncio.Transport, Callable[[], bool]] = {}

    def __call__(self) -> asyncio.Protocol:
        return _Arrival(self._arrive)

    def clear(self) -> None:
        """Abort every open connection."""
        for transport in filter(_holds_a_socket, self._inside):
            transport.abort()

    def _arrive(self, transport: asyncio.Transport) -> None:
        address = (transport.get_extra_info("peername") or ("",))[0]
        self._inside = {one: at for one, at in self._inside.items() if _holds_a_socket(one)}
        if (
            len(self._inside) >= limits.CONNECTIONS
            or list(self._inside.values()).count(address) >= limits.CONNECTIONS_PER_ADDRESS
            or not self._allowances[address].spend()
        ):
            transport.abort()
            return
        self._inside[transport] = address
        handler = self._handler()
        transport.set_protocol(handler)
        handler.connection_made(transport)
        asyncio.get_running_loop().call_later(limits.STRANGER_S, self._check, transport)

    def _check(self, transport: asyncio.Transport) -> None:
        if transport in self.vouched and self.vouched[transport]():
            asyncio.get_running_loop().call_later(limits.STRANGER_S, self._check, transport)
        elif _holds_a_socket(transport):
            transport.abort()


def _holds_a_socket(transport: asyncio.Transport) -> bool:
    # A closing transport lingers for as long as its peer leaves the answer unread.
    return not transport.is_closing() or transport.get_write_buffer_size() > 0


class _Arrival(asyncio.Protocol):
    def __init__(self, arrive: Callable[[asyncio.Transport], None]) -> None:
        self._arrive = arrive

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        self._arrive(cast(asyncio.Transport, transport))
