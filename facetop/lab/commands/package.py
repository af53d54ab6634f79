"""Build the download for Windows or Linux, on Linux. See docs/downloads.md."""

import argparse
from collections.abc import Sequence
from pathlib import Path

from facetop.lab.downloads.build import build
from facetop.lab.downloads.shell import explained


def main(parser: argparse.ArgumentParser, argv: Sequence[str]) -> None:
    """The `package` command: build a release, either the Windows installer or the Linux archive."""
    parser.add_argument("system", choices=("windows", "linux"))
    parser.add_argument("--out", type=Path, default=Path("dist"), metavar="DIR", help="(dist)")
    arguments = parser.parse_args(argv)
    with explained():
        download = build(arguments.system, arguments.out)
    print(f"{download}  {download.stat().st_size / 1e6:.1f} MB")
