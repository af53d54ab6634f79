"""The real server on 127.0.0.1, and real sockets."""

import asyncio
import gzip
import io
import json
import random
import re
import socket
from contextlib import suppress
from dataclasses import replace

import aiohttp
import pytest
from PIL import Image

from facetop.deck import Deck, standard_deck
from facetop.games import HOST, Move
from facetop.party import (
    FACES_SLOT,
    WORDS_SLOT,
    standard_themes,
    top_face_setup,
    toutafe_setup,
)
from facetop.phones import LOOPBACK, limits
from facetop.phones.messages import PING, PONG
from facetop.phones.pictures import Pack
from facetop.phones.server import Server

NAMES = ["Ana", "Bo", "Cy", "Di", "Ed", "Flo"]


class Phone:
    def __init__(self, socket):
        self.socket, self.texts = socket, []

    async def say(self, kind, **fields):
        await self.socket.send_json({"type": kind, **fields})
        await self.hear()

    async def hear(self, until=None):
        while True:
            text = await self.socket.receive_str(timeout=30)
            if text != PONG:
                self.texts.append(text)
            if until in (None, text):
                return

    async def catch_up(self):
        await self.socket.send_str(PING)
        await self.hear(until=PONG)

    async def move(self, slot, verb, *args):
        await self.say("move", game=slot, moment=self.last()["games"][slot]["moment"], verb=verb, args=args)

    async def hung_up(self):
        """What it was told before the line closed."""
        async with asyncio.timeout(30):
            return [message.data async for message in self.socket if message.type == aiohttp.WSMsgType.TEXT]

    def last(self, kind="state"):
        return next((m for m in map(json.loads, reversed(self.texts)) if m["type"] == kind), None)


class PollingSocket:
    """A phone's line over plain HTTP, with as much of a WebSocket's interface as `Phone` uses."""

    def __init__(self, net, key):
        self.net, self.key, self.inbox = net, key, []

    async def send_str(self, text):
        status, _ = await self.net.post("send", self.key, text)
        if status != 200:
            raise ConnectionError(status)

    async def send_json(self, message):
        await self.send_str(json.dumps(message))

    async def receive_str(self, timeout):
        """The next message; None once the line has closed."""
        if not self.inbox:
            try:
                status, body = await asyncio.wait_for(self.net.post("receive", self.key), timeout)
            except aiohttp.ClientConnectionError:
                return None
            messages = json.loads(body) if status == 200 else [None]
            self.inbox = [one and json.dumps(one, separators=(",", ":")) for one in messages]
        return self.inbox.pop(0)

    async def __aiter__(self):
        while text := await self.receive_str(30):
            yield aiohttp.WSMessage(aiohttp.WSMsgType.TEXT, text, None)


class Net:
    def __init__(self, evening, server, session, polled):
        self.evening, self.server, self.session, self.polled = evening, server, session, polled
        self.origin = f"http://{server.host}"

    async def post(self, action, key="", body="", **headers):
        headers = {"Origin": self.origin, "Authorization": f"Bearer {key}", **headers}
        async with self.session.post(f"/poll/{action}", data=body, headers=headers) as answer:
            return answer.status, await answer.text()

    async def call(self):
        if self.polled:
            status, key = await self.post("open")
            if status != 200:
                raise aiohttp.ClientError(status)
            return Phone(PollingSocket(self, key))
        return Phone(await self.session.ws_connect("/line", origin=self.origin))

    async def join(self, name):
        phone = await self.call()
        await phone.say("hello", token="", secret=self.evening.room.list.secret)
        await phone.say("join", name=name)
        while not phone.last():
            await phone.hear()
        return phone

    async def get(self, path, **headers):
        async with self.session.get(path, headers=headers) as answer:
            return answer.status, await answer.read()

    async def pictures(self, phone):
        token = phone.last("token")["token"]
        return await self.get(f"/cards/{phone.last('deck')['key']}", Authorization=f"Bearer {token}")


@pytest.fixture
def online(evening):
    def run(play, polled=False):
        async def main():
            server = Server(evening.room, asyncio.get_running_loop().call_soon_threadsafe, LOOPBACK, 0)
            try:
                async with aiohttp.ClientSession(f"http://{server.host}") as session:
                    await play(Net(evening, server, session, polled))
            finally:
                server.close()

        asyncio.run(main())

    return run


def test_foreign_hosts_and_origins_are_refused_and_only_the_page_is_public(online):
    async def play(net):
        status, page = await net.get("/")
        assert status == 200 and b"/app.js" in page
        for headers in (
            {"Host": f"other.example:{net.server.port}"},
            {"Host": LOOPBACK},
            {"Origin": "http://other.example"},
            {"Origin": "null"},
            {"Origin": f"{net.origin}0"},
        ):
            assert (await net.get("/", **headers))[0] == (await net.post("open", **headers))[0] == 403
            with pytest.raises(aiohttp.WSServerHandshakeError, match="403"):
                await net.session.ws_connect("/line", headers={"Origin": net.origin, **headers})
        with pytest.raises(aiohttp.WSServerHandshakeError, match="403"):
            await net.session.ws_connect("/line")
        assert (await net.session.post("/poll/open")).status == 403
        for path in ("/camera", "/room.py", "/cards/", "/..%2Froom.py"):
            assert (await net.get(path))[0] == 404
        phone = await net.join("Ana")
        path = f"/cards/{phone.last('deck')['key']}"
        assert (await net.get(path))[0] == (await net.get(path, Authorization="Bearer é"))[0] == 403

    online(play)


def test_malformed_and_oversized_messages_and_a_flood_are_refused_and_the_game_goes_on(online, evening):
    async def play(net):
        ana, bo, cy = [await net.join(name) for name in NAMES[:3]]
        table = evening.party.start(top_face_setup(NAMES[:3], standard_deck()))
        await ana.catch_up()
        for send, junk in ((ana.socket.send_str, "{"), (ana.socket.send_bytes, b"\xff")):
            await send(junk)
            await ana.hear()
            assert json.loads(ana.texts[-1])["reason"] == "malformed_move"
        await bo.socket.send_str("x" * (limits.MESSAGE_BYTES + 1))
        await bo.hung_up()
        assert bo.socket.close_code == aiohttp.WSCloseCode.MESSAGE_TOO_BIG
        with suppress(ConnectionError):
            for _ in range(500):
                await cy.socket.send_str("{}")
        assert sum("refused" in text for text in await cy.hung_up()) < 250
        assert table.saved.log == []
        await ana.socket.send_json(
            {"type": "move", "game": FACES_SLOT, "moment": table.moment, "verb": "draw", "args": []}
        )
        while not ana.last()["games"][FACES_SLOT]["game"]["card"]:
            await ana.hear()
        back = await net.call()
        await back.say("hello", token=cy.last("token")["token"], secret="")
        await back.hear()
        assert back.last()["games"][FACES_SLOT]["seat"] == 2

    online(play)


@pytest.mark.parametrize("limit", ["CONNECTIONS", "CONNECTIONS_PER_ADDRESS", "CONNECT_BURST"])
def test_connections_are_limited(online, monkeypatch, limit):
    monkeypatch.setattr(limits, limit, 3)
    monkeypatch.setattr(limits, "CONNECTS_PER_S", 0)

    async def play(net):
        phones = [await net.call() for _ in range(3)]
        with pytest.raises(aiohttp.ClientError):
            await net.call()
        await phones[0].catch_up()

    online(play)


def test_strangers_that_linger_are_dropped_and_guests_are_not(online, monkeypatch):
    monkeypatch.setattr(limits, "STRANGER_S", 2)

    async def play(net):
        guest, stranger = await net.join("Ana"), await net.call()
        reader, writer = await asyncio.open_connection(LOOPBACK, net.server.port)
        writer.write(b"GET / HT")
        with suppress(ConnectionError):
            assert await asyncio.wait_for(reader.read(), 12) == b""
        writer.close()
        assert await stranger.hung_up() == []
        await guest.catch_up()

    online(play)


def test_a_polled_line_lapses_with_no_key_in_time_or_in_silence(online, evening, monkeypatch):
    async def play(net):
        guest, stranger = await net.join("Ana"), await net.call()
        sessions = net.server._polling._sessions
        guests, strangers = (sessions[phone.socket.key] for phone in (guest, stranger))
        strangers.checked_s -= limits.STRANGER_S
        guests.checked_s -= limits.STRANGER_S
        assert await stranger.hung_up() == []
        await guest.catch_up()
        assert evening.room.presence("Ana") is True
        guests.heard_s -= limits.SILENT_S
        assert await guest.hung_up() == []
        while evening.room.presence("Ana"):
            await asyncio.sleep(0.02)

    monkeypatch.setattr(limits, "SILENT_S", 10**6)
    monkeypatch.setattr(limits, "STRANGER_S", 10**6)
    online(play, polled=True)


def test_a_silent_phone_is_shown_as_away(online, evening, monkeypatch):
    monkeypatch.setattr(limits, "SILENT_S", 1.5)

    async def play(net):
        phone = await net.join("Ana")
        assert evening.room.presence("Ana") is True
        await phone.hung_up()
        assert evening.room.presence("Ana") is False

    online(play)


def test_a_polled_line_has_a_websockets_limits_and_is_its_phones_alone(online, evening, monkeypatch):
    # With no refill, the flood is one however slowly it is sent.
    monkeypatch.setattr(limits, "MESSAGES_PER_S", 0)
    monkeypatch.setattr(limits, "SILENT_S", 10**6)

    async def play(net):
        ana, bo, cy = [await net.join(name) for name in NAMES[:3]]
        for key in ("", "é", ana.last("token")["token"]):
            assert (await net.post("receive", key))[0] == (await net.post("send", key, PING))[0] == 403
        await ana.catch_up()
        for junk in ("{", b"\xff"):
            await ana.socket.send_str(junk)
            await ana.hear()
            assert json.loads(ana.texts[-1])["reason"] == "malformed_move"
        await net.post("send", ana.socket.key, gzip.compress(PING.encode()), **{"Content-Encoding": "gzip"})
        assert "malformed_move" in await ana.socket.receive_str(30)
        assert (await net.post("send", bo.socket.key, "x" * (limits.MESSAGE_BYTES + 1)))[0] == 413
        await bo.hung_up()
        told = asyncio.create_task(cy.hung_up())
        with suppress(ConnectionError):
            while not told.done():
                await cy.socket.send_str("{}")
        assert json.loads((await told)[-1]) == {"type": "bye", "reason": "flood"}
        await ana.catch_up()
        assert [evening.room.presence(name) for name in NAMES[:3]] == [True, False, False]

    online(play, polled=True)


def test_a_polled_phone_that_stops_reading_or_closes_its_page_is_away(online, evening, monkeypatch):
    monkeypatch.setattr(limits, "SILENT_S", 10**6)

    async def until_away(name):
        while evening.room.presence(name):
            await asyncio.sleep(0.02)

    async def play(net):
        ana, bo = [await net.join(name) for name in NAMES[:2]]
        for _ in range(limits.BACKLOG + 1):
            evening.room.trusted_connections()[0].send(PONG)
        await until_away("Ana")
        assert await ana.hung_up() == []
        await bo.catch_up()
        polls = [asyncio.create_task(net.post("receive", bo.socket.key)) for _ in range(2)]
        (refused,), (waiting,) = await asyncio.wait(polls, return_when=asyncio.FIRST_COMPLETED)
        assert refused.result()[0] == 409 and evening.room.presence("Bo")
        waiting.cancel()
        await until_away("Bo")

    online(play, polled=True)


def test_polled_lines_are_limited_in_number(online, monkeypatch):
    monkeypatch.setattr(limits, "CONNECTIONS_PER_ADDRESS", 3)

    async def play(net):
        assert [(await net.post("open"))[0] for _ in range(4)] == [200, 200, 200, 429]

    online(play)


def test_phones_are_still_accepted_after_an_error_in_accepting_one(online, monkeypatch):
    class ProactorLikeLoop(asyncio.SelectorEventLoop):
        """Like `BaseProactorEventLoop._start_serving`, it closes the listening socket at any OSError."""

        def _accept_connection(self, factory, listener, *more):
            try:
                super()._accept_connection(factory, listener, *more)
            except OSError:
                self._remove_reader(listener.fileno())
                listener.close()

    accept, errors = (
        socket.socket.accept,
        [ConnectionResetError(64, "The network name is no longer available")],
    )

    def accept_after_a_reset(listener):
        connection, address = accept(listener)
        if errors:
            connection.close()
            raise errors.pop()
        return connection, address

    async def play(net):
        _, writer = await asyncio.open_connection(LOOPBACK, net.server.port)
        writer.close()
        assert (await net.join("Ana")).last()["name"] == "Ana" and not errors

    monkeypatch.setattr(asyncio, "new_event_loop", ProactorLikeLoop)
    monkeypatch.setattr(socket.socket, "accept", accept_after_a_reset)
    online(play)


def test_the_pack_holds_each_card_in_order_and_outlives_a_damaged_photo():
    first, second = list(standard_deck())[:2]
    data = io.BytesIO(Pack(Deck([replace(first, photo=b"junk"), second])).data().result(60))
    assert data.read(4) == bytes(4)
    assert Image.open(io.BytesIO(data.read(int.from_bytes(data.read(4))))).width == 360
    assert data.read() == b""


class Spy:
    """Reads every byte that each phone has been sent since it last looked, against the engines' insides."""

    def __init__(self, evening, phones):
        self.evening, self.phones, self.read, self.checked = evening, phones, [0] * len(phones), 0
        self.tokens = [phone.last("token")["token"] for phone in phones]
        self.may_name, self.announced = [[] for _ in phones], set()
        evening.party.listen(self.note_cards)

    def note_cards(self, slot):
        """All that may be named: the table in deck order, wrong picks, the last turn's card, and one's own.

        A card that a Competition has missed may be named only once the game is over.
        """
        if table := self.evening.party.tables.get(FACES_SLOT):
            game = table._game
            public = [card for card in standard_deck().ids if card in game.purple]
            public += [card for _, card in game._wrong]
            if last := game.last:
                public += [last.card] if last.guesser is not None or game.challenge == "contest" else []
                public += [card for _, card in last.wrong]
            for miss in game._misses if game.over else ():
                public += [miss.card, *(card for _, card in miss.wrong)]
            self.announced.add(game._announced)
            for seat, lists in enumerate(self.may_name):
                own = seat == game.active and game.phase in ("look", "race") and not table.seats[seat].camera
                lists.append(public + (game._source[:1] if own else []))

    async def look(self):
        news = []
        for seat, phone in enumerate(self.phones):
            await phone.catch_up()
            texts, self.read[seat] = phone.texts[self.read[seat] :], len(phone.texts)
            for text in texts:
                self.check(seat, text)
            news.append(re.sub(r'"moment":\d+', "", "".join(texts)))
        self.may_name, self.announced = [[] for _ in self.phones], set()
        return news

    def check(self, seat, text):
        self.checked += 1
        tables = self.evening.party.tables
        hidden = [str(table.setup.seed) for table in tables.values()]
        hidden += [token for n, token in enumerate(self.tokens) if n != seat]
        if WORDS_SLOT in tables:
            game = tables[WORDS_SLOT]._game
            shown = {result.word for result in game.results} | {game._wager and game._words[game.master]}
            theirs = [word for n, word in [*enumerate(game.hands), *game._words.items()] if n != seat]
            hidden += [json.dumps(word) for word in [*theirs, *game.stock] if word not in shown]
        if FACES_SLOT in tables and json.loads(text)["type"] != "deck":
            named = [word for word in re.findall(r'"([^"]*)"', text) if word in standard_deck()]
            assert named in [[], *self.may_name[seat]]
            game = tables[FACES_SLOT]._game
            hidden += [f'"{colour}"' for colour in set(game.colours.values()) - self.announced]
        assert [secret for secret in hidden if secret in text] == []


@pytest.mark.parametrize(("seed", "polled"), [*((seed, False) for seed in range(4)), (0, True), (1, True)])
def test_no_seat_is_sent_another_seats_secret_in_random_games(online, evening, monkeypatch, seed, polled):
    # These phones play far faster than thumbs can, and all from one address.
    monkeypatch.setattr(limits, "MESSAGE_BURST", 10**6)
    monkeypatch.setattr(limits, "CONNECT_BURST", 10**6)
    dice, names = random.Random(seed), NAMES[: 3 + seed]
    party = evening.party

    async def top_face(phones, spy):
        rules = {
            "challenge": ("contest", "competition")[seed % 2],
            "strength": "fair" * (seed > 1),
            "easy": True,
        }
        table = party.start(
            replace(top_face_setup(names, standard_deck(), **rules), seed=dice.getrandbits(62))
        )
        for _ in range(2000):
            await spy.look()
            game = table._game
            if game.over:
                return
            racing = [n for n in range(len(names)) if table.view(n).game.may_pick]
            if table.paused:
                party.play(FACES_SLOT, Move(HOST, "resume"))
            elif game.log and dice.random() < 0.03:
                party.play(FACES_SLOT, Move(HOST, "undo"))
            elif game.phase != "race" and table.seats[game.active].camera:
                party.play(FACES_SLOT, Move(game.active, "draw"))
            elif game.phase != "race":
                verb = "draw" if game.phase == "draw" else dice.choice(["imitate", "imitate", "announce"])
                await phones[game.active].move(FACES_SLOT, verb)
            elif not racing or dice.random() < 0.4:
                evening.wait(4)
            else:
                card = game._source[0] if dice.random() < 0.6 else dice.choice(game.purple)
                await dice.choice([phones[n] for n in racing]).move(FACES_SLOT, "pick", card, dice.random())
        pytest.fail("the game never ended")

    async def toutafe(phones, spy):
        table = party.start(
            replace(toutafe_setup(names, standard_themes("en"), "en"), seed=dice.getrandbits(62))
        )
        await spy.look()
        while not (game := table._game).over:
            if game.phase == "build":
                seat = dice.choice([n for n in range(len(names)) if n not in game._words])
                await phones[seat].move(WORDS_SLOT, "word", "".join(dice.sample(game.hands[seat], 8)))
            elif game.phase == "choose":
                # A theme's number cannot be searched for. Two different secrets must send the same bytes.
                master, bet, heard = game.master, dice.choice(["all_in", "step_by_step"]), []
                for secret in dice.sample(range(1, 7), 2):
                    for _ in range(3 * len(heard[:1])):
                        party.play(WORDS_SLOT, Move(HOST, "undo"))
                        await spy.look()
                    for move in (("choose", secret), ("trust", game.left_of(master)), ("bet", bet)):
                        await phones[master].move(WORDS_SLOT, *move)
                        heard.append(await spy.look())
                for one, other in zip(heard[:3], heard[3:], strict=True):
                    assert [n for n in range(len(phones)) if one[n] != other[n]] == [master]
            elif game.phase == "pick":
                verb = "pick" if game._wager == "all_in" else "rule_out"
                await phones[game._trusted].move(WORDS_SLOT, verb, dice.randint(1, 6))
            else:
                await phones[0].move(WORDS_SLOT, "next")
            await spy.look()

    async def play(net):
        phones = [await net.join(name) for name in [*names, "Onlooker"]]
        spy = Spy(evening, phones)
        await spy.look()
        await top_face(phones, spy)
        party.end(FACES_SLOT)
        await toutafe(phones, spy)
        assert spy.checked > 50 * len(phones)
        assert len({phone.last("deck")["key"] for phone in phones}) == 1
        if seed == 0:
            ((status, pictures),) = {await net.pictures(phone) for phone in phones}
            assert status == 200 and pictures.count(b"WEBPVP8") == len(standard_deck())

    online(play, polled)
