"""What three onlookers add to the cost of following and judging five players."""

import argparse
import json
import time
from collections.abc import Sequence
from contextlib import ExitStack
from pathlib import Path

from threadpoolctl import threadpool_limits

from facetop.judge import Watcher
from facetop.lab.room.actors import load_actors
from facetop.lab.room.guests import Manner, Room
from facetop.lab.room.sofa import photograph
from facetop.tracking import ROOM_FACES, PlayerTracker
from facetop.vision import FaceFinder, Frame

_PLAYERS, _ONLOOKERS, _FPS = 5, 3, 30
_WARM_UP_FRAMES, _TIMED_FRAMES = 90, 600


def main(parser: argparse.ArgumentParser, argv: Sequence[str]) -> None:
    """The `bench-onlookers` command: time tracking five players, with and without three onlookers."""
    parser.add_argument(
        "people", type=Path, metavar="PEOPLE", help="eight folders or more, each with a rest.jpg"
    )
    with FaceFinder() as finder:
        actors = load_actors(parser.parse_args(argv).people, finder, _PLAYERS + _ONLOOKERS)
    room = Room(actors, [Manner.CALM] * _PLAYERS + [Manner.WATCHING] * _ONLOOKERS)
    counts = {"alone": _PLAYERS, "watched": _PLAYERS + _ONLOOKERS}
    spent_s = dict.fromkeys(counts, 0.0)
    with ExitStack() as stack, threadpool_limits(1):
        watchers = {name: stack.enter_context(Watcher(max_faces=ROOM_FACES)) for name in counts}
        trackers = {name: PlayerTracker(watcher.players) for name, watcher in watchers.items()}
        for number in range(_WARM_UP_FRAMES + _TIMED_FRAMES):
            time_s = number / _FPS
            figures = [guest.figure(time_s, 1 / _FPS) for guest in room.guests]
            for name, count in counts.items():
                frame, tracker = Frame(photograph(figures[:count], number), time_s), trackers[name]
                began_s = time.process_time()
                scene = tracker.update(watchers[name].watch(frame), enrolling=not tracker.players)
                if number >= _WARM_UP_FRAMES:
                    spent_s[name] += time.process_time() - began_s
                for player, figure in enumerate(figures[:_PLAYERS] if number == _FPS else ()):
                    apart_px = [abs(seen.face.landmarks[4, 0] - figure.x) for seen in scene.faces]
                    tracker.enrol(player, scene.faces[apart_px.index(min(apart_px))])
    result = {f"{name}_ms": round(1000 * total_s / _TIMED_FRAMES, 2) for name, total_s in spent_s.items()}
    followed = {f"{name}_faces": len(one.faces) + len(one.others) for name, one in trackers.items()}
    print(json.dumps({**result, **followed, "ratio": round(spent_s["watched"] / spent_s["alone"], 3)}))
