"""HTTP long polling, for a phone whose WebSocket does not get through."""

import asyncio
import secrets
import time

from aiohttp import web

from facetop.phones import limits
from facetop.phones.line import Line, Post
from facetop.phones.room import Room

_SWEEP_S = 0.25


class _Session:
    """A polled line, and the state that a WebSocket's own connection would hold."""

    def __init__(self, room: Room, post: Post, address: str) -> None:
        self.line = Line(room, post, address, polled=True, abort=self.abort)
        self.heard_s = self.checked_s = time.monotonic()
        self.ended = False
        # The request that is waiting for messages, if there is one.
        self.poll: web.Request | None = None

    def abort(self) -> None:
        """End the session at once, with no goodbye."""
        if not self.ended:
            self.ended = True
            self.line.depart()
            if self.poll and self.poll.transport:
                self.poll.transport.abort()

    def check(self, now_s: float) -> None:
        """End the session if its phone has left, is silent, or has shown no key in time."""
        if self.line.trusted:
            self.checked_s = now_s
        left = self.poll is not None and self.poll.transport is None
        if left or now_s - self.heard_s > limits.SILENT_S or now_s - self.checked_s > limits.STRANGER_S:
            self.abort()


class LongPolling:
    """The request handlers of polled lines, under a WebSocket's limits. Use it on the server's loop.

    A session's id is a bearer token, good only from the address that opened it. Each handler returns the
    body of its answer.
    """

    def __init__(self, room: Room, post: Post) -> None:
        self._room, self._post = room, post
        self._sessions: dict[str, _Session] = {}

    async def open(self, request: web.Request) -> str:
        """Start a session, and return its id."""
        addresses = [session.line.address for session in self._sessions.values()]
        address = request.remote or ""
        if len(addresses) >= limits.CONNECTIONS or addresses.count(address) >= limits.CONNECTIONS_PER_ADDRESS:
            raise web.HTTPTooManyRequests()
        key = secrets.token_urlsafe()
        self._sessions[key] = _Session(self._room, self._post, address)
        return key

    async def send(self, request: web.Request) -> str:
        """Take the request's body as one message from the phone."""
        session = self._session_of(request)
        try:
            body = await request.read()
        except (web.HTTPRequestEntityTooLarge, ConnectionError):
            session.abort()
            raise
        if session.line.count_message():
            session.heard_s = time.monotonic()
            session.line.receive(body.decode(errors="replace"))
        return ""

    async def receive(self, request: web.Request) -> str:
        """Wait for messages, and return all that are queued as a JSON array. A null hangs up.

        It is never answered for nothing: an empty answer could betray that a secret move was made.
        """
        session = self._session_of(request)
        if session.poll:
            raise web.HTTPConflict()
        session.poll, outbox = request, session.line.outbox
        texts = [await outbox.get()]
        while texts[-1] is not None and not outbox.empty():
            texts.append(outbox.get_nowait())
        session.poll = None
        if texts[-1] is None:
            session.abort()
        return f"[{','.join(text or 'null' for text in texts)}]"

    async def sweep(self) -> None:
        """Drop the sessions that have ended or expired, until cancelled."""
        while True:
            await asyncio.sleep(_SWEEP_S)
            for session in self._sessions.values():
                session.check(time.monotonic())
            self._sessions = {key: session for key, session in self._sessions.items() if not session.ended}

    async def close(self) -> None:
        """Hang up on every phone, and wait until each has fetched its last messages."""
        sessions = list(self._sessions.values())
        for session in sessions:
            session.line.close()
        while not all(session.ended for session in sessions):
            await asyncio.sleep(0.01)

    def _session_of(self, request: web.Request) -> _Session:
        session = self._sessions.get(request.headers.get("Authorization", "").removeprefix("Bearer "))
        if not session or session.ended or session.line.address != request.remote:
            raise web.HTTPForbidden()
        return session
