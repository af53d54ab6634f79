"""A guest who steers a pointer with their head, and how often that picks the card that they meant."""

import argparse
import json
import math
import random
from collections import deque
from collections.abc import Sequence
from pathlib import Path

import numpy as np
from threadpoolctl import threadpool_limits

from facetop.judge import Watcher
from facetop.lab.figures.footage import from_the_sofa
from facetop.lab.room.actors import Actor, load_actors
from facetop.lab.room.guests import Guest, Manner
from facetop.lab.room.sofa import photograph
from facetop.party.camera.pointer import HeadPointer
from facetop.party.camera.sofa_controller import REACH_DEG, ROWS, card_at, place_of
from facetop.vision import FaceFinder, Frame, read_frames

# A person sees the pointer this late, and turns toward their card by this share of the gap each second.
_DELAY_S, _GAIN_A_SECOND = 0.25, 2.0
# How far their head wanders in a second, and how far it can turn.
_WANDER_DEG, _MOST_TURN_DEG = 1.0, 28
# Once the pointer has been on their card for this long, they open their mouth, and no longer correct.
_SURE_S = 0.4
# They close their mouth for this long between two tries.
_CLOSED_S = 1.0
_FPS, _FACE_PX, _CARDS, _PATIENCE_S = 15, 75, 8, 10


class Steering:
    """One try of a guest's to bring their pointer to a goal, and then to open their mouth wide."""

    def __init__(self, guest: Guest, seed: object) -> None:
        self._guest, self._dice = guest, random.Random(str(seed))
        self._seen: deque[tuple[float, np.ndarray, bool]] = deque()
        self._there_s = 0.0

    def step(self, gap_deg: np.ndarray, there: bool, time_s: float, step_s: float) -> None:
        """Go on for one frame, in which the pointer is `gap_deg` short of the goal, and perhaps `there`."""
        guest, seen = self._guest, self._seen
        seen.append((time_s, gap_deg, there))
        while len(seen) > 1 and seen[1][0] <= time_s - _DELAY_S:
            seen.popleft()
        _, gap_deg, there = seen[0]
        turn_deg = np.array([self._dice.gauss(0, _WANDER_DEG * math.sqrt(step_s)) for _ in "xy"])
        if self._there_s < _SURE_S:
            self._there_s = self._there_s + step_s if there else 0.0
            turn_deg += _GAIN_A_SECOND * step_s * gap_deg
        guest.turn_deg = (guest.turn_deg + turn_deg).clip(-_MOST_TURN_DEG, _MOST_TURN_DEG)
        closed = guest.wish == "gape" or guest.idle_for_s(time_s) >= _CLOSED_S
        guest.want("gape" if self._there_s >= _SURE_S and closed else None, time_s)

    def step_toward_card(
        self, pointer: HeadPointer, card: int, count: int, time_s: float, step_s: float
    ) -> None:
        """Go on for one frame of a race, toward that one of `count` cards."""
        columns, place = math.ceil(count / ROWS), place_of(pointer)
        goal = np.array(((card % columns + 0.5) / columns, (card // columns + 0.5) / ROWS))
        self.step(2 * (goal - place) * REACH_DEG, card_at(place, count)[0] == card, time_s, step_s)


def try_card(watcher: Watcher, actor: Actor, manner: Manner, card: int) -> tuple[int | None, float]:
    """Have one guest on the dim sofa aim at a card. Returns what they picked, if anything, and how soon."""
    guest, pointer = Guest(actor, manner, 400, _FACE_PX, 320), HeadPointer()
    steering = Steering(guest, (actor.name, card))
    watcher.forget()
    for number in range(-_FPS, _PATIENCE_S * _FPS):
        time_s = (number + _FPS) / _FPS
        if number >= 0:
            steering.step_toward_card(pointer, card, _CARDS, time_s, 1 / _FPS)
        frame = photograph([guest.figure(time_s, 1 / _FPS)], number)[120:520, 200:600]
        seen = watcher.watch(Frame(np.ascontiguousarray(frame), time_s)).main
        if number < 0 and seen:
            pointer.settle(seen, time_s)
        elif pointer.steer(seen, time_s):
            return card_at(place_of(pointer), _CARDS)[0], number / _FPS
    return None, _PATIENCE_S


def jitter_deg(watcher: Watcher, video: Path) -> np.ndarray:
    """How far a pointer strays (across, down) within half a second of a clip, as seen from the sofa.

    It is the median standard deviation, and includes whatever the head really did.
    """
    pointer, windows = HeadPointer(), dict[int, list[np.ndarray]]()
    watcher.forget()
    for frame in from_the_sofa(read_frames(video), watcher.finder):
        time_s = frame.time_s or 0.0
        pointer.steer(watcher.watch(frame).main, time_s)
        windows.setdefault(int(2 * time_s), []).append(pointer.offset_deg)
    return np.median([np.std(offsets, axis=0) for offsets in windows.values()], axis=0)


def main(parser: argparse.ArgumentParser, argv: Sequence[str]) -> None:
    """The `measure-pointing` command: simulated tries at each of 8 cards, and the jitter on real clips."""
    parser.add_argument("people", type=Path, metavar="PEOPLE", help="person/rest.jpg and person/gape.jpg")
    parser.add_argument("clips", type=Path, nargs="*", metavar="VIDEO", help="of people who face the camera")
    arguments = parser.parse_args(argv)
    with FaceFinder() as finder, Watcher() as watcher, threadpool_limits(1):
        actors = load_actors(arguments.people, finder)
        for manner in (Manner.CALM, Manner.LAUGHING, Manner.TALKING):
            tries = [
                (card, *try_card(watcher, actor, manner, card)) for actor in actors for card in range(_CARDS)
            ]
            summary = {
                "tries": len(tries),
                "right": sum(picked == card for card, picked, _ in tries),
                "no_pick": sum(picked is None for _, picked, _ in tries),
                "median_s": round(float(np.median([took_s for *_, took_s in tries])), 1),
            }
            print(json.dumps({"manner": manner, **summary}))
        if jitters := [jitter_deg(watcher, video) for video in arguments.clips]:
            in_cards = np.array(jitters) / (2 * np.array(REACH_DEG)) * (_CARDS / ROWS, ROWS)
            summary = {
                name: of(in_cards, axis=0).round(3).tolist()
                for name, of in (("median", np.median), ("worst", np.max))
            }
            print(json.dumps({"jitter_in_cards": summary, "clips": len(jitters)}))
