"""The same as `facetop train`. See --help."""

import sys

from facetop.cli import main

sys.exit(main(["train", *sys.argv[1:]]))
