"""Scripted phones for the benchmark. They speak the page's messages, to this computer only."""

import asyncio
import json
import random
import time
from collections.abc import Callable
from typing import Any, NamedTuple

import aiohttp

from facetop.phones.addresses import LOOPBACK
from facetop.phones.messages import PING, encode

# Brisker than any party. It varies, so that taps do not fall in step with the camera's frames.
BETWEEN_TAPS_S = (0.15, 0.35)
WRONG_PICKS = 3
PATIENCE_S = 20


class Tap(NamedTuple):
    """One move of a scripted phone: when it was sent, and when every phone had its outcome."""

    verb: str
    # On the monotonic clock, which processes share.
    sent_s: float
    on_every_phone_s: float
    # The moment and the count of wrong picks that it led to.
    outcome: tuple[int, int]


class _Robot:
    def __init__(self, socket: aiohttp.ClientWebSocketResponse) -> None:
        self.socket = socket
        self.token = self.deck = ""
        self.state: dict[str, Any] = {}

    @property
    def table(self) -> dict[str, Any]:
        return self.state.get("games", {}).get("faces", {})

    @property
    def outcome(self) -> tuple[int, int]:
        return self.table["moment"], len(self.table["game"]["wrong"])

    async def until(self, condition: Callable[["_Robot"], object]) -> None:
        async with asyncio.timeout(PATIENCE_S):
            while not condition(self):
                message = json.loads(await self.socket.receive_str())
                if message["type"] in ("refused", "bye"):
                    raise RuntimeError(f"a scripted phone was told {message}")
                self.token, self.deck = message.get("token", self.token), message.get("key", self.deck)
                self.state = message if message["type"] == "state" else self.state


def join(port: int, secret: str, names: list[str]) -> list[str]:
    """Connect a scripted phone for each name to the server on a loopback port, and return their tokens.

    Each also fetches the cards' pictures.
    """

    async def run() -> list[str]:
        tokens = []
        async with _session(port) as session:
            for name in names:
                robot = await _connect(session, "", secret)
                await robot.socket.send_str(encode("join", name=name))
                await robot.until(lambda one: one.state)
                headers = {"Authorization": f"Bearer {robot.token}"}
                async with session.get(
                    f"/cards/{robot.deck}", headers=headers, raise_for_status=True
                ) as answer:
                    await answer.read()
                tokens.append(robot.token)
        return tokens

    return asyncio.run(run())


def play(port: int, tokens: list[str], seconds: float) -> list[Tap]:
    """Have scripted phones play the running Top Face game for some seconds, and return their timed taps.

    `tokens` are in seat order.
    """

    async def run() -> list[Tap]:
        async with _session(port) as session:
            robots = [await _connect(session, token, "") for token in tokens]
            await asyncio.gather(*(robot.until(lambda one: one.table) for robot in robots))
            taps: list[Tap] = []
            rng, end_s = random.Random(0), time.monotonic() + seconds
            while time.monotonic() < end_s:
                for robot in robots:
                    await robot.socket.send_str(PING)
                await asyncio.sleep(rng.uniform(*BETWEEN_TAPS_S))
                taps += await _step(robots, rng)
            return taps

    return asyncio.run(run())


def _session(port: int) -> aiohttp.ClientSession:
    origin = f"http://{LOOPBACK}:{port}"
    return aiohttp.ClientSession(origin, headers={"Origin": origin})


async def _connect(session: aiohttp.ClientSession, token: str, secret: str) -> _Robot:
    robot = _Robot(await session.ws_connect("/line"))
    await robot.socket.send_str(encode("hello", token=token, secret=secret))
    return robot


async def _step(robots: list[_Robot], rng: random.Random) -> list[Tap]:
    table, before = robots[0].table, robots[0].outcome
    game = table["game"]
    if game["phase"] == "over":
        await asyncio.gather(*(robot.until(lambda one: one.outcome != before) for robot in robots))
        return []
    seat, args, right = game["active"], [], False
    verb = {"draw": "draw", "look": "imitate", "race": "pick"}[game["phase"]]
    if verb == "pick":
        secret, right = robots[seat].table["game"]["card"], len(game["wrong"]) == WRONG_PICKS
        seat = rng.choice([n for n, left in enumerate(game["picks_left"]) if left])
        spared = [secret, *(card for _, card in game["wrong"])]
        args = [
            secret if right else rng.choice([card for card in game["purple"] if card not in spared]),
            0.1,
        ]
    sent_s = time.monotonic()
    await robots[seat].socket.send_str(encode("move", game="faces", moment=before[0], verb=verb, args=args))
    await asyncio.gather(*(robot.until(lambda one: one.outcome != before) for robot in robots))
    return [Tap("right pick" if right else verb, sent_s, time.monotonic(), robots[0].outcome)]
