"""Measure the judge on Yale, any photos or clips, or renders. docs/accuracy.md gives the commands."""

import argparse
import sys
import tempfile
from collections.abc import Mapping, Sequence
from pathlib import Path

from facetop import cli
from facetop.judge import Judge, Model
from facetop.lab.figures import clips, photos, rendered

_SETS = ("yale", "changes", "alone", "pairs", "rest", "clips", "rendered", "teaching")


def show(rates: Mapping[str, object]) -> None:
    """Print each rate on a line of its own, after its name."""
    print(*(f"{name}: {rate}" for name, rate in rates.items()), sep="\n")


def main(parser: argparse.ArgumentParser, argv: Sequence[str]) -> None:
    """The `measure-judge` command: print the expression classifier's accuracy on one named test set."""
    parser.epilog = 'Other flags go to "facetop evaluate".'
    parser.add_argument("what", choices=_SETS)
    parser.add_argument("paths", nargs="+", type=Path, help="the set's folder, the photos or clips, or FACES")
    parser.add_argument("--model", type=Path, help="in place of the shipped one")
    arguments, flags = parser.parse_known_args(argv)
    what, first = arguments.what, arguments.paths[0]
    judge = Judge(model=arguments.model and Model.load(arguments.model))
    if what == "yale":
        flags += ["--model", str(arguments.model)] if arguments.model else []
        with tempfile.TemporaryDirectory() as folder:
            photos.write_list(list(photos.yale(first)), Path(folder) / "list.csv")
            sys.exit(cli.main(["evaluate", str(Path(folder) / "list.csv"), *flags]))
    elif what == "changes":
        show(photos.yale_changes(first, judge))
    elif what in ("alone", "pairs"):
        print(photos.cards_at_rest(arguments.paths, judge, what == "pairs"))
    elif what == "rest":
        print(clips.cards_at_rest(arguments.paths, judge))
    elif what == "clips":
        print(clips.false_awards(arguments.paths, judge))
    elif what == "teaching":
        show(rendered.teaching(first, judge))
    else:
        for bold in (True, False):
            print("Bold, in good light" if bold else "Any effort, any room")
            rates = rendered.cards_first(first, judge, bold).items()
            show(dict(sorted(rates, key=lambda rate: rate[1].hits / rate[1].total)))
