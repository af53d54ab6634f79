"""Make every .npz file of models/. docs/contributing.md describes the FACES folder."""

import argparse
import tempfile
from collections.abc import Sequence
from functools import partial
from pathlib import Path

from facetop import paths
from facetop.cli.output import progress
from facetop.judge import identity_embedding, movement, occlusion, smile
from facetop.judge.samples import Samples
from facetop.lab.fitting import maps, shipped
from facetop.lab.fitting.calibration import calibrated, cross_validated_temperatures
from facetop.lab.fitting.gather import SHOOTS, gather, regression_set
from facetop.lab.fitting.smile import fit_smile
from facetop.training import check


def main(parser: argparse.ArgumentParser, argv: Sequence[str]) -> None:
    """The `fit-model` command: train the models that ship with facetop, the .npz files of models/."""
    parser.add_argument("faces", type=Path, metavar="FACES")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--sittings", type=int, default=SHOOTS, help="made-up people from each photo")
    parser.add_argument(
        "--out", type=Path, default=paths.MODELS / "judge.npz", help="the others go beside it"
    )
    parser.add_argument(
        "--keep", type=Path, metavar="DIR", help="keep the rendered faces here, for the next fit"
    )
    parser.add_argument("--without", metavar="PART.VALUE", help="leave out the faces that show this value")
    arguments = parser.parse_args(argv)
    with tempfile.TemporaryDirectory() as scratch:
        store = arguments.keep or Path(scratch)
        store.mkdir(parents=True, exist_ok=True)
        shoots = gather(arguments.faces, store, arguments.seed, arguments.sittings, progress)
    seed, folder, basis = arguments.seed, arguments.out.parent, shipped.basis_of(shoots)
    plain = {order: shoot.plain() for order, shoot in shoots.items()}
    movements = Samples.join(list(shipped.reduced(plain, basis, seed).values()))
    maps.fit_subspace(movements, basis, seed, arguments.without).save(folder / movement.FILE.name)
    people = [shoot for order, shoot in plain.items() if order.kind in ("rendered", "photos", "clip")]
    projection = maps.fit_identity_projection(people, basis)
    identity_embedding.save_identity_projection(projection, folder / identity_embedding.FILE.name)
    smile.save_smile(fit_smile(arguments.faces / "london"), folder / smile.FILE.name)
    check.save_regression_set(regression_set(arguments.faces, seed), folder / check.FILE.name)
    labelled = {order: shoot for order, shoot in shoots.items() if order.kind != "lopsided"}
    shipped.fit_occlusion_detector(labelled, basis, seed).save(folder / occlusion.FILE.name)
    fit = partial(shipped.fit_parts, basis=basis, seed=seed, without=arguments.without)
    calibrated(fit(labelled), cross_validated_temperatures(labelled, fit, seed)).save(arguments.out)
