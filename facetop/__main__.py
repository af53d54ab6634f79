import sys

from facetop.cli import main

sys.exit(main())
