"""The command line. Each command imports what it needs only when it runs, so the window opens quickly."""

import sys
from collections.abc import Sequence

from facetop.cli import windowless

__all__ = ["main"]


def main(argv: Sequence[str] | None = None) -> int:
    """Run a command.

    Args:
        argv: The words after "facetop". By default, the program's own.

    Returns:
        The exit status: 0 when all was read, 2 on bad input.

    Raises:
        SystemExit: For --help, and for a wrong flag.
    """

    def run() -> int:
        # Imported here, so that a library that does not load is reported like any other failure.
        from facetop.cli.dispatch import dispatch

        return dispatch(sys.argv[1:] if argv is None else argv)

    return windowless.reporting(run) if windowless.lacks_stderr() else run()
