"""The developers' commands: benchmarks, measurements, pictures, model fitting and packaging."""

import argparse
import sys
from collections.abc import Sequence
from importlib import import_module

from facetop.lab.commands import COMMANDS


def main(argv: Sequence[str]) -> None:
    """Run the command that `argv` begins with, and pass it the rest."""
    parser = argparse.ArgumentParser(
        "python -m facetop.lab", description=__doc__, epilog="Each command has its own --help."
    )
    subparsers = parser.add_subparsers(dest="command", metavar="COMMAND", required=True)
    for name, command in COMMANDS.items():
        subparsers.add_parser(name, help=command.summary)
    name = parser.parse_args(argv[:1]).command
    module = import_module(f"facetop.lab.{COMMANDS[name].module}")
    module.main(argparse.ArgumentParser(f"{parser.prog} {name}", description=module.__doc__), argv[1:])


if __name__ == "__main__":
    main(sys.argv[1:])
