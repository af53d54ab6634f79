"""Timing programs from their launch to their first result."""

import subprocess
import time
from collections.abc import Sequence
from pathlib import Path
from statistics import median
from typing import Any, NamedTuple

from facetop.errors import FacetopError

VISITOR = Path(__file__).with_name("visitor.py")
_LAUNCHES = 7


class Launches(NamedTuple):
    """One command's timed launches: the median seconds to its first line of output, and each such line."""

    median_s: float
    first_lines: list[bytes]


def time_launches(*commands: Sequence[str | Path], **options: Any) -> list[Launches]:
    """Time each command from its launch to its first line of output, several times, taking turns.

    One launch of each comes first and is not counted, to fill the caches. `options` go to `Popen`.
    """
    rounds = [[_launch(command, options) for command in commands] for _ in range(1 + _LAUNCHES)]
    return [
        Launches(median(time_s for time_s, _ in runs), [line for _, line in runs])
        for runs in zip(*rounds[1:], strict=True)
    ]


def _launch(command: Sequence[str | Path], options: dict[str, Any]) -> tuple[float, bytes]:
    start_s, pipe = time.perf_counter(), subprocess.PIPE
    with subprocess.Popen(command, stdin=pipe, stdout=pipe, stderr=pipe, **options) as process:
        assert process.stdout
        line, time_s = process.stdout.readline(), time.perf_counter() - start_s
        complaints = process.communicate()[1]
    if not line:
        raise FacetopError(f"{command[0]} printed nothing: {complaints.decode(errors='replace')[-2000:]}")
    return time_s, line
