"""`uv run pytest` runs this folder while pytest is not installed, and pytest itself from then on."""

import sys

from facetop.lab import tools

tools.need("pytest", "pytest", *sys.argv[1:])
sys.exit("pytest is installed, but its command is missing. Run: uv sync --group dev --reinstall")
