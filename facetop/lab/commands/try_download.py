"""Try a download: the Linux one in a bare Debian root, the Windows one under Wine. See docs/downloads.md."""

import argparse
import sys
from collections.abc import Sequence
from pathlib import Path

from facetop.files import check_file
from facetop.lab.downloads import bare_root, wine
from facetop.lab.downloads.shell import explained


def main(parser: argparse.ArgumentParser, argv: Sequence[str]) -> None:
    """The `try-download` command: smoke-test a built Windows installer or Linux archive by running it.

    The installer runs under Wine, and the archive in a minimal Debian root.
    """
    parser.add_argument("download", type=Path, help='a file that the "package" command made')
    parser.add_argument(
        "--video", type=Path, help="somebody who rests, then pulls the card (the demo's face)"
    )
    parser.add_argument("--card", default="grin", help="(grin)")
    parser.add_argument("--root", type=Path, default=Path("build/bare"), help="for Linux (build/bare)")
    instead = parser.add_mutually_exclusive_group()
    instead.add_argument("--launch", action="store_true", help="only time its launch beside the checkout's")
    instead.add_argument(
        "--over", type=Path, metavar="OLD.exe", help="only try an upgrade from this older installer"
    )
    instead.add_argument(
        "--tests", nargs=argparse.REMAINDER, help="only run the test suite under Wine, with these arguments"
    )
    arguments = parser.parse_args(argv)
    download, player = arguments.download.absolute(), (arguments.video, arguments.card)
    for_windows = download.suffix == ".exe"
    if (arguments.over or arguments.tests is not None) and not for_windows:
        parser.error("--over and --tests are for the Windows download")
    with explained():
        check_file(download)
        if arguments.tests is not None:
            sys.exit(wine.run_tests(download, arguments.tests))
        if arguments.over:
            check_file(arguments.over)
            wine.try_upgrade(download, arguments.over.absolute(), *player)
        elif arguments.launch:
            (wine if for_windows else bare_root).compare_launches(download, *player)
        elif for_windows:
            wine.try_download(download, *player)
        else:
            bare_root.try_download(download, arguments.root.absolute(), *player)
