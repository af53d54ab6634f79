"""Time the real window on a video. It needs a screen, or xvfb-run. See docs/speed.md."""

import argparse
import json
from collections.abc import Sequence
from pathlib import Path

from facetop.lab.window_bench import bench_window


def main(parser: argparse.ArgumentParser, argv: Sequence[str]) -> None:
    """The `bench-window` command: play a video in the app, and print its dropped frames, delay and memory."""
    parser.add_argument("video", nargs="?", type=Path, help="by default, the demo's rendered face")
    parser.add_argument("--minutes", type=float, default=1.0, help="of play; 0 for none")
    parser.add_argument("--start-up", action="store_true", help="also time the way to the first verdict")
    arguments = parser.parse_args(argv)
    print(json.dumps(bench_window(arguments.video, arguments.minutes, arguments.start_up), indent=1))
