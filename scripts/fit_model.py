"""Fit models/judge.npz. It takes about 30 minutes on one core. docs/judge.md describes the FACES folder."""

import argparse
from pathlib import Path

from facetop import paths
from facetop.cli.output import progress
from facetop.lab.fitting.shipped import SITTINGS, fit_shipped, gather

if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("faces", type=Path, metavar="FACES")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--sittings", type=int, default=SITTINGS, help="made-up people from each photo")
    parser.add_argument("--out", type=Path, default=paths.MODELS / "judge.npz")
    arguments = parser.parse_args()
    samples = gather(arguments.faces, arguments.seed, arguments.sittings, progress)
    fit_shipped(*samples, arguments.seed).save(arguments.out)
