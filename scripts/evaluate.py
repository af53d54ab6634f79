"""The same as `facetop evaluate`. See --help."""

import sys

from facetop.cli import main

sys.exit(main(["evaluate", *sys.argv[1:]]))
