"""Score the judge on labelled pictures and clips of real people. docs/accuracy.md defines the figures."""

import argparse
import json
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path

from tabulate import tabulate
from threadpoolctl import threadpool_limits

from facetop.errors import FacetopError
from facetop.judge import Judge, Model
from facetop.lab.figures import baseline, play, scores
from facetop.lab.figures.cutting import cut_out
from facetop.lab.figures.labelled import PICTURE_SETS, LabelledSets
from facetop.lab.figures.scores import Figure
from facetop.lab.figures.stills import Stills

_SECTIONS = ("parts", "cards", "looks", "size", "ties", "poor", "rest", "covered", "talk", "holds")


def main(parser: argparse.ArgumentParser, argv: Sequence[str]) -> None:
    """The `measure-parts` command: score the judge on labelled real people."""
    parser.add_argument("faces", type=Path, help="holds wild/list.tsv, impa.tsv and clips.tsv")
    parser.add_argument("data", type=Path, help="holds the pictures, the clips and the cache of their faces")
    parser.add_argument("--clones", help="first cut what DATA lacks from clones, as 'clones/{owner}/{name}'")
    parser.add_argument("--third", choices=("open", "sealed"), default="open", help="which people")
    parser.add_argument("--sections", nargs="+", choices=_SECTIONS, default=_SECTIONS)
    parser.add_argument("--sets", nargs="+", choices=PICTURE_SETS, default=PICTURE_SETS, help="of pictures")
    parser.add_argument("--model", type=Path, help="in place of the shipped one")
    parser.add_argument(
        "--landmarker", type=Path, help="face_landmarker.task: also score the baseline, on the sealed people"
    )
    parser.add_argument("--by-value", action="store_true", help="also give the parts read for each value")
    parser.add_argument("--misses", action="store_true", help="list each case that went wrong")
    parser.add_argument("--json", action="store_true")
    arguments = parser.parse_args(argv)
    if arguments.misses and arguments.third == "sealed":
        parser.error("the sealed people give totals only: leave out --misses")
    try:
        with threadpool_limits(1):
            results = _measure(arguments)
    except (FacetopError, OSError) as error:
        parser.exit(2, f"{error}\n")
    (_print_json if arguments.json else _print_table)(results, arguments.misses)


def _measure(arguments: argparse.Namespace) -> dict[str, dict[str, Figure]]:
    sets = LabelledSets(arguments.faces, arguments.data)
    if arguments.clones:
        cut_out(sets, arguments.clones)
    judge = Judge(model=arguments.model and Model.load(arguments.model))
    stills = Stills(sets, arguments.third, arguments.sets)
    sections: dict[str, Callable[[], dict[str, Figure]]] = {
        "parts": lambda: scores.parts_read(stills, judge, arguments.by_value),
        "cards": lambda: scores.cards(stills, judge),
        "looks": lambda: scores.looks(stills, judge),
        "size": lambda: scores.score_by_size(stills, judge),
        "ties": lambda: scores.ties(stills, judge),
        "poor": lambda: scores.poor_pictures(stills, judge),
        "rest": lambda: scores.cards_at_rest(stills, judge),
        "covered": lambda: scores.cards_when_covered(stills, judge),
        "talk": lambda: play.false_awards(sets, judge, arguments.third),
        "holds": lambda: play.holds_read(sets, judge, arguments.third),
    }
    results = {name: sections[name]() for name in arguments.sections}
    if arguments.landmarker:
        results["baseline, sealed"] = baseline.parts_read(sets, arguments.landmarker)
    return results


def _print_table(results: Mapping[str, Mapping[str, Figure]], with_misses: bool) -> None:
    rows = [(section, name, one) for section, figures in results.items() for name, one in figures.items()]
    print(tabulate([map(str, row) for row in rows], ("section", "figure", "measured (count; 95% interval)")))
    for section, name, figure in rows:
        if with_misses and figure.misses:
            print(f"\n{section}, {name}", *figure.misses, sep="\n  ")


def _print_json(results: Mapping[str, Mapping[str, Figure]], with_misses: bool) -> None:
    def plain(figure: Figure) -> dict[str, object]:
        share = {} if figure.unit else {"share": figure.share}
        misses = {"misses": figure.misses} if with_misses else {}
        return {"value": figure.value, "total": figure.total, **share, **misses}

    print(json.dumps(results, default=plain, indent=1))
