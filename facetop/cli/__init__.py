"""The command line. Each command imports what it needs only when it runs, so the window opens quickly."""

import argparse
import io
import locale
import os
import sys
from collections.abc import Sequence
from importlib import import_module

from facetop import i18n, storage
from facetop.checks import libraries
from facetop.cli.output import BAD_INPUT, note
from facetop.cli.parser import build_parser
from facetop.errors import FacetopError

__all__ = ["main"]

_INTERRUPTED = 130


def _system_language() -> str:
    spoken = next(filter(None, map(os.environ.get, ("LC_ALL", "LC_MESSAGES", "LANG"))), None)
    return spoken or locale.getlocale()[0] or "en"


def _asked_language(argv: Sequence[str] | None) -> str | None:
    """Read ahead of the other flags, because --help speaks it too."""
    parser = argparse.ArgumentParser(add_help=False)
    parser.add_argument("--lang", nargs="?")
    return parser.parse_known_args(argv)[0].lang


def main(argv: Sequence[str] | None = None) -> int:
    """Run a command and return its exit status: 0 when all was read, 2 on bad input."""
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):  # a name that the terminal cannot show must not stop us
            stream.reconfigure(errors="backslashreplace")
    i18n.set_language(_asked_language(argv) or _system_language())
    arguments = build_parser().parse_args(argv)
    module, function = arguments.run.split(":")
    try:
        if function != "doctor":
            libraries.require(libraries.FACES)
        status: int = getattr(import_module(f"facetop.cli.{module}"), function)(arguments)
        for notice in storage.take_notices():
            note(notice)
        if sys.stdout:
            sys.stdout.flush()
    except FacetopError as error:
        note(str(error))
        return BAD_INPUT
    except KeyboardInterrupt:
        return _INTERRUPTED
    except BrokenPipeError:  # as in `facetop judge film.mp4 | head`
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 0
    except OSError as error:
        note(
            i18n.tr(
                "Cannot read {path}: {reason}. Check its name and permissions.",
                path=error.filename,
                reason=error.strerror,
            )
        )
        return BAD_INPUT
    return status
