"""HTTP and WebSockets, on a thread of their own. Nothing here knows the games."""

import asyncio
import logging
import socket
import sys
import threading
from collections.abc import Awaitable, Callable
from contextlib import suppress
from functools import partial

from aiohttp import WSMsgType, web

from facetop.errors import FacetopError
from facetop.i18n import tr
from facetop.phones import limits, site
from facetop.phones.connection_limiter import ConnectionLimiter
from facetop.phones.line import Line, Post
from facetop.phones.polling import LongPolling
from facetop.phones.room import Room

# Time for the last messages to leave, well inside the second in which the app quits.
_GOODBYE_S = 0.2
# Each send gives up the interpreter's lock, and by default waits 5 ms to get it back from a busy window.
_SWITCH_S = 0.0005
# Whatever else on the network probes the port must not fill the host's terminal.
_QUIET = logging.getLogger(__name__)
_QUIET.addHandler(logging.NullHandler())


class Server:
    """The phones' HTTP and WebSocket server. It listens on its own thread, from construction to `close`.

    Args:
        room: Gets every message.
        post: Runs a function on the room's thread.
        address: The one address to listen on.
        port: If it is taken, a free one is used.
    """

    def __init__(self, room: Room, post: Post, address: str, port: int) -> None:
        self._room, self._post = room, post
        self._files = site.files()
        self._socket = _listen(address, port)
        self.address, self.port = address, self._socket.getsockname()[1]
        self.host = f"{address}:{self.port}"
        # Windows' default loop closes the port for good when one accept fails (CPython issue 93821).
        self._loop = asyncio.SelectorEventLoop()
        self._loop.set_exception_handler(lambda _, context: _QUIET.debug("%s", context))
        self._polling = LongPolling(room, post)
        self._stopped = asyncio.Event()
        self._writers: dict[Line, asyncio.Task[None]] = {}
        self._thread = threading.Thread(target=self._run, name="phones", daemon=True)
        sys.setswitchinterval(min(sys.getswitchinterval(), _SWITCH_S))
        self._thread.start()

    def close(self) -> None:
        """Hang up on every phone, and stop listening."""
        with suppress(RuntimeError):
            self._loop.call_soon_threadsafe(self._stopped.set)
        self._thread.join(3 * _GOODBYE_S)

    def _run(self) -> None:
        with asyncio.Runner(loop_factory=lambda: self._loop) as runner:
            runner.run(self._serve())

    async def _serve(self) -> None:
        app = web.Application(middlewares=[self._guard], client_max_size=limits.MESSAGE_BYTES)
        app.router.add_get("/line", self._line)
        for action in (self._polling.open, self._polling.send, self._polling.receive):
            app.router.add_post(f"/poll/{action.__name__}", partial(self._polled, action))
        app.router.add_get("/cards/{key}", self._cards)
        for path in self._files:
            app.router.add_get(path, self._file)
        # A compressed request would be inflated before its size or its sender is checked.
        runner = web.AppRunner(
            app, access_log=None, logger=_QUIET, shutdown_timeout=_GOODBYE_S, auto_decompress=False
        )
        await runner.setup()
        assert runner.server
        self._limiter = ConnectionLimiter(runner.server)
        listener = await self._loop.create_server(self._limiter, sock=self._socket)
        sweeper = asyncio.create_task(self._polling.sweep())
        await self._stopped.wait()
        for line in self._writers:
            line.close()
        goodbyes = [*self._writers.values(), asyncio.create_task(self._polling.close())]
        await asyncio.wait(goodbyes, timeout=_GOODBYE_S)
        listener.close()
        sweeper.cancel()
        self._limiter.clear()
        await runner.cleanup()

    @web.middleware
    async def _guard(
        self, request: web.Request, handler: Callable[[web.Request], Awaitable[web.StreamResponse]]
    ) -> web.StreamResponse:
        # Another Host is DNS rebinding, and another Origin is another site's script.
        origin = f"http://{self.host}"
        needs_origin = request.path == "/line" or request.method == "POST"
        given = request.headers.get("Origin", None if needs_origin else origin)
        if request.headers.get("Host") != self.host or given != origin:
            raise web.HTTPForbidden()
        return await handler(request)

    def _answer(self, body: bytes, kind: str) -> web.Response:
        policy = (
            "default-src 'none'; script-src 'self'; style-src 'self'; font-src 'self'; img-src blob: data:; "
            f"connect-src 'self' ws://{self.host}; "
            "base-uri 'none'; form-action 'none'; frame-ancestors 'none'"
        )
        headers = {
            "Content-Type": f"{kind}; charset=utf-8" if kind.startswith("text/") else kind,
            "Content-Security-Policy": policy,
            "X-Content-Type-Options": "nosniff",
            # A family's photo cards do not stay on their guests' phones.
            "Cache-Control": "no-store",
        }
        response = web.Response(body=body, headers=headers)
        response.force_close()
        return response

    async def _file(self, request: web.Request) -> web.Response:
        return self._answer(*self._files[request.path])

    async def _cards(self, request: web.Request) -> web.Response:
        token = request.headers.get("Authorization", "").removeprefix("Bearer ")
        if not (pack := self._room.pictures_for(token, request.match_info["key"])):
            raise web.HTTPForbidden()
        return self._answer(await asyncio.wrap_future(pack.data()), "application/octet-stream")

    async def _polled(
        self, action: Callable[[web.Request], Awaitable[str]], request: web.Request
    ) -> web.Response:
        return self._answer((await action(request)).encode(), "text/plain")

    async def _line(self, request: web.Request) -> web.WebSocketResponse:
        channel = web.WebSocketResponse(
            timeout=1,
            receive_timeout=limits.SILENT_S,
            max_msg_size=limits.MESSAGE_BYTES,
            compress=False,
            autoping=False,
        )
        transport = request.transport
        await channel.prepare(request)
        assert transport
        line = Line(self._room, self._post, request.remote or "", polled=False, abort=transport.abort)
        self._limiter.vouched[transport] = lambda: line.trusted
        writer = self._writers[line] = asyncio.create_task(_write(line, channel))
        try:
            with suppress(TimeoutError, ConnectionError):
                await _read(line, channel)
        finally:
            line.depart()
            await asyncio.wait([writer], timeout=2)
            writer.cancel()
            del self._limiter.vouched[transport], self._writers[line]
        return channel


async def _read(line: Line, channel: web.WebSocketResponse) -> None:
    async for message in channel:
        if not line.count_message():
            return
        if message.type == WSMsgType.PING:
            await channel.pong(message.data)
        elif message.type in (WSMsgType.TEXT, WSMsgType.BINARY):
            line.receive(message.data)


async def _write(line: Line, channel: web.WebSocketResponse) -> None:
    with suppress(ConnectionError):
        while (text := await line.outbox.get()) is not None:
            await channel.send_str(text)
        await channel.close()


def _listen(address: str, port: int) -> socket.socket:
    with suppress(OSError, OverflowError):
        return socket.create_server((address, port))
    try:
        return socket.create_server((address, 0))
    except OSError as error:
        raise FacetopError(
            tr(
                "Cannot wait for phones at {address}: {reason}. Check the Wi-Fi, or choose another address.",
                address=address,
                reason=error.strerror,
            )
        ) from error
