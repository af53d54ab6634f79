"""Make judge.npz, cover.npz and signature.npz in models/. docs/architecture.md describes the FACES folder."""

import argparse
import tempfile
from pathlib import Path

from facetop import paths
from facetop.cli.output import progress
from facetop.judge import cover, signature
from facetop.lab.fitting import shipped
from facetop.lab.fitting.gather import SHOOTS, gather

if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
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
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        store = arguments.keep or Path(scratch)
        store.mkdir(parents=True, exist_ok=True)
        shoots = gather(arguments.faces, store, arguments.seed, arguments.sittings, progress)
    basis = shipped.basis_of(shoots)
    shipped.fit_guard(shoots, basis, arguments.seed).save(arguments.out.with_name(cover.FILE.name))
    signature.save_signer(shipped.fit_signer(shoots, basis), arguments.out.with_name(signature.FILE.name))
    kinds = shipped.reduced(shoots, basis, arguments.seed)
    shipped.fit_shipped(kinds, basis, arguments.seed, arguments.without).save(arguments.out)
