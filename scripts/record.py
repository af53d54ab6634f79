"""The same as `facetop record`. See --help."""

import sys

from facetop.cli import main

sys.exit(main(["record", *sys.argv[1:]]))
