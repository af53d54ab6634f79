"""Switch each of the judge's rules off in turn, and list the figures of `measure-parts` that change."""

import argparse
import math
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

from threadpoolctl import threadpool_limits

from facetop.errors import FacetopError
from facetop.judge import Judge
from facetop.judge.config import DEFAULT_CONFIG
from facetop.lab.figures import play, scores
from facetop.lab.figures.labelled import LabelledSets
from facetop.lab.figures.scores import Figure
from facetop.lab.figures.stills import Stills

# For each rule's field of `JudgeConfig`, the value that switches it off.
PICTURE_RULES: dict[str, Any] = {
    "darkest": 0,
    "smallest_px": 0,
    "most_turned": (1, 1),
    "most_bowed": 1,
    "outside": 2,
    "covered": 2,
    "still_covered": 2,
    "rest_discount": 0,
    "named": 0,
    "made_beside_hidden": DEFAULT_CONFIG.made,
    "left_alone": 1e-9,
    "in_doubt": 1,
    "near_values": False,
    "co_activations": False,
}
VIDEO_RULES: dict[str, Any] = {
    "smoothing_s": 1e-9,
    "release_s": 1e-9,
    "blink_s": DEFAULT_CONFIG.release_s,
    "head_stray": (math.inf,) * 3,
    "lips_stray": (math.inf,) * 2,
    "wide_gap_stray": 0,
    "place_stray": math.inf,
    "part_change": math.inf,
}
RULES = PICTURE_RULES | VIDEO_RULES


def main(parser: argparse.ArgumentParser, argv: Sequence[str]) -> None:
    """The `measure-rules` command: what each rule of the judge is worth, on the open people."""
    parser.add_argument("faces", type=Path, help="as for measure-parts")
    parser.add_argument("data", type=Path, help="as for measure-parts")
    parser.add_argument("--rules", nargs="+", choices=RULES, default=RULES)
    arguments = parser.parse_args(argv)
    try:
        with threadpool_limits(1):
            _compare(LabelledSets(arguments.faces, arguments.data), arguments.rules)
    except (FacetopError, OSError) as error:
        parser.exit(2, f"{error}\n")


def _compare(sets: LabelledSets, rules: Sequence[str]) -> None:
    stills = Stills(sets)
    with_all = _on_pictures(stills, Judge()) | _on_clips(sets, Judge())
    for rule in rules:
        judge = Judge(config=replace(DEFAULT_CONFIG, **{rule: RULES[rule]}))
        without = (_on_pictures(stills, judge) if rule in PICTURE_RULES else {}) | _on_clips(sets, judge)
        changes = [
            f"{name}: {with_all[name].value:g} -> {figure.value:g} (of {figure.total})"
            for name, figure in without.items()
            if figure.value != with_all[name].value
        ]
        print(f"Without {rule}", *changes or ["no figure changes"], sep="\n  ", flush=True)


def _on_pictures(stills: Stills, judge: Judge) -> dict[str, Figure]:
    sections = scores.cards, scores.ties, scores.poor_pictures, scores.cards_at_rest
    figures = {name: figure for section in sections for name, figure in section(stills, judge).items()}
    figures |= {
        f"parts read {way}": one
        for way, one in scores.parts_read(stills, judge).items()
        if way in scores.WAYS
    }
    return figures | {"covered, given a card": scores.cards_when_covered(stills, judge)["given a card"]}


def _on_clips(sets: LabelledSets, judge: Judge) -> dict[str, Figure]:
    holds = {f"holds {name}": figure for name, figure in play.holds_read(sets, judge).items()}
    return play.false_awards(sets, judge) | holds
