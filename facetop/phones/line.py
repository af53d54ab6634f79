"""One phone's connection to the room, whichever way its messages travel."""

import asyncio
from collections.abc import Callable
from contextlib import suppress
from functools import partial

from facetop.phones import limits
from facetop.phones.messages import PING, PONG, encode
from facetop.phones.room import Room

# Runs a function on the room's thread, in the order given.
Post = Callable[[Callable[[], None]], None]


class Line:
    """A `room.Connection` that limits what a phone sends, and queues what it is sent.

    Make and use it on the server's loop; only `send` and `close` are for any thread.

    Args:
        address: The phone's IP address.
        polled: Whether it travels by plain HTTP requests, and not by a WebSocket.
        abort: Cuts the phone off at once, when it has stopped reading.

    Attributes:
        outbox: The messages that wait for the phone. None hangs up.
    """

    def __init__(self, room: Room, post: Post, address: str, polled: bool, abort: Callable[[], None]) -> None:
        self.address, self.polled, self.trusted = address, polled, False
        self.outbox: asyncio.Queue[str | None] = asyncio.Queue(limits.BACKLOG)
        self._room, self._post, self._abort = room, post, abort
        self._loop = asyncio.get_running_loop()
        self._allowance = limits.Allowance(limits.MESSAGES_PER_S, limits.MESSAGE_BURST)
        self._departed = False
        post(partial(room.arrive, self))

    def send(self, text: str | None) -> None:
        """Queue one message for the phone."""
        with suppress(RuntimeError):  # the server has stopped
            self._loop.call_soon_threadsafe(self._queue, text)

    def close(self) -> None:
        """Hang up, once the queued messages have left."""
        self.send(None)

    def count_message(self) -> bool:
        """Count one message from the phone. Past the rate limit, say goodbye and return False."""
        if self._allowance.spend():
            return True
        self.send(encode("bye", reason="flood"))
        self.depart()
        return False

    def receive(self, data: str | bytes) -> None:
        """Answer a ping, or hand any other message to the room."""
        if data == PING:
            self.send(PONG)
        else:
            self._post(partial(self._room.receive, self, data))

    def depart(self) -> None:
        """Tell the room that the phone has gone, and hang up."""
        if not self._departed:
            self._departed = True
            self._post(partial(self._room.depart, self))
            self.close()

    def _queue(self, text: str | None) -> None:
        if self.outbox.full():
            self._abort()
        else:
            self.outbox.put_nowait(text)
