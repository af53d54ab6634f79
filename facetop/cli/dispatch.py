"""From the words of a command line to its function, and from a failure to a message and a status."""

import argparse
import errno
import glob
import io
import locale
import os
import sys
from collections.abc import Sequence
from importlib import import_module

from facetop import i18n, storage
from facetop.checks import libraries
from facetop.checks.loading import explain_import
from facetop.cli.output import BAD_INPUT, note
from facetop.cli.parser import parse
from facetop.cli.windowless import keeping_prints
from facetop.errors import FacetopError
from facetop.files import explain_os_error

_INTERRUPTED = 130
# These need no face read, or say for themselves what is missing.
_WITHOUT_FACES = ("app", "doctor", "desktop", "list_cards", "print_cards")


def _system_language() -> str:
    if spoken := next(filter(None, map(os.environ.get, ("LC_ALL", "LC_MESSAGES", "LANG"))), None):
        return spoken
    return locale.setlocale(locale.LC_CTYPE)  # on Windows, a name such as "French_France.1252"


def _expanded(argv: Sequence[str]) -> list[str]:
    """Windows' shells leave *.jpg to the program."""
    if sys.platform != "win32":
        return list(argv)
    words = []
    for word in argv:
        matches = glob.glob(word.replace("[", "[[]")) if {"*", "?"} & set(word) else []  # noqa: PTH207
        words += sorted(matches) or [word]
    return words


def _reader_left(error: OSError) -> bool:
    """As in `facetop judge film.mp4 | head`, which Windows reports as an invalid argument."""
    on_windows = sys.platform == "win32" and error.errno == errno.EINVAL and error.filename is None
    return on_windows or isinstance(error, BrokenPipeError)


def _drop_output() -> None:
    """What stdout would not take is still in its buffer, and would fail again as Python exits."""
    try:
        sys.stdout.flush()
    except OSError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())


def _asked_language(argv: Sequence[str]) -> str | None:
    """Read ahead of the other flags, because --help speaks it too."""
    parser = argparse.ArgumentParser(add_help=False)
    parser.add_argument("--lang", nargs="?")
    return parser.parse_known_args(argv)[0].lang


def dispatch(argv: Sequence[str]) -> int:
    """Parse a command line, run its command, and return the exit status. A failure becomes a message."""
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):  # a name that the terminal cannot show must not stop us
            stream.reconfigure(errors="backslashreplace")
    argv = _expanded(argv)
    i18n.set_language(_asked_language(argv) or _system_language())
    with keeping_prints():
        arguments = parse(argv)
    module, function = arguments.run.split(":")
    try:
        if function not in _WITHOUT_FACES:
            libraries.require_faces()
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
    except OSError as error:
        if sys.stdout:
            _drop_output()
        if _reader_left(error):
            return 0
        note(explain_os_error(error))
        return BAD_INPUT
    except ImportError as error:
        note(explain_import(error))
        return BAD_INPUT
    return status
