"""Measure the judge. docs/judge.md gives each figure's command, and describes the folders."""

import argparse
import sys
import tempfile
from pathlib import Path

from facetop.cli import main
from facetop.judge import Judge
from facetop.lab.figures import clips, photos, rendered

if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, epilog='Other flags go to "facetop evaluate".')
    parser.add_argument("what", choices=("impa", "yale", "changes", "rest", "clips", "rendered", "teaching"))
    parser.add_argument("paths", nargs="+", type=Path, help="the set's folder, the clips, or FACES")
    arguments, flags = parser.parse_known_args()
    first = arguments.paths[0]
    if arguments.what in ("impa", "yale"):
        with tempfile.TemporaryDirectory() as folder:
            photos.write_list(list(getattr(photos, arguments.what)(first)), Path(folder) / "list.csv")
            sys.exit(main(["evaluate", str(Path(folder) / "list.csv"), *flags]))
    elif arguments.what == "changes":
        print(*(f"{key}: {rate}" for key, rate in photos.yale_changes(first, Judge()).items()), sep="\n")
    elif arguments.what == "rest":
        print(clips.cards_at_rest(arguments.paths, Judge()))
    elif arguments.what == "clips":
        print(clips.false_awards(arguments.paths, Judge()))
    elif arguments.what == "teaching":
        print(*(f"{name}: {rate}" for name, rate in rendered.teaching(first, Judge()).items()), sep="\n")
    else:
        for bold in (True, False):
            rates = sorted(
                rendered.cards_first(first, Judge(), bold).items(), key=lambda r: r[1].hits / r[1].total
            )
            print(
                "Bold, in good light" if bold else "Any effort, any room",
                *(f"{n}: {r}" for n, r in rates),
                sep="\n  ",
            )
