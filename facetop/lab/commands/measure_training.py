"""Measure training on real people. docs/accuracy.md gives the commands."""

import argparse
import json
from collections.abc import Sequence
from pathlib import Path

from facetop.lab.figures import training
from facetop.lab.figures.labelled import LabelledSets
from facetop.lab.figures.misread import misread_grimaces


def main(parser: argparse.ArgumentParser, argv: Sequence[str]) -> None:
    """The `measure-training` command: print what the estimator and `facetop train` make of real faces."""
    commands = parser.add_subparsers(dest="what", required=True)
    impa = commands.add_parser("impa", help="the estimator, decks made from classifiers, and misfiled photos")
    impa.add_argument("facesdb", type=Path)
    impa.add_argument("landmarker", type=Path)
    misread = commands.add_parser("misread", help="train on each grimace that the judge misreads")
    misread.add_argument("faces", type=Path, help="holds wild/list.tsv")
    misread.add_argument("data", type=Path, help="where the frames are cut to")
    misread.add_argument("clones", help="as 'clones/{owner}/{name}'")
    misread.add_argument("--third", choices=("open", "sealed"), default="open")
    arguments = parser.parse_args(argv)
    if arguments.what == "misread":
        sets = LabelledSets(arguments.faces, arguments.data)
        for name, before, after, total, saved in misread_grimaces(sets, arguments.clones, arguments.third):
            print(f"{name}: {before} -> {after} of {total}" + ("" if saved else ", not saved"))
        return
    rows = training.impa_rows(arguments.facesdb)
    faces, no_rest = training.renamed_faces(rows), training.renamed_faces(rows, rest="calm")
    results = {
        "with resting faces": training.learning_curves(faces, arguments.landmarker),
        "with rest under a new name too": training.learning_curves(no_rest, arguments.landmarker),
        "decks": training.deck_agreement(faces),
        "misfiled": training.misfiled(rows),
    }
    print(json.dumps(results, indent=1, ensure_ascii=False))
