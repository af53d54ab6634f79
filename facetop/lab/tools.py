"""Asking uv for the developers' tools, which `uv run` leaves out. This imports none of them."""

import os
import subprocess
import sys
from importlib import metadata

_ASKED = "FACETOP_TOOLS_ASKED"


def need(distribution: str, *command: str) -> None:
    """Return if `distribution` is installed. If not, run `command` with the tools, and exit as it does."""
    if any(metadata.distributions(name=distribution)):
        return
    uv = os.environ.get("UV")  # which `uv run` sets
    if not uv or os.environ.get(_ASKED):
        sys.exit(f"{distribution} is not installed. Run: uv run --group dev {' '.join(command)}")
    sys.exit(subprocess.call([uv, "run", "--group", "dev", *command], env={**os.environ, _ASKED: "1"}))
