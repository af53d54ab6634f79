"""One download, from a checkout to its file."""

import sys
import tempfile
from pathlib import Path

from facetop import paths
from facetop.lab.downloads import linux, runtime, windows
from facetop.lab.downloads.shell import BuildError

SYSTEMS = {"linux": linux, "windows": windows}


def build(system: str, out: Path) -> Path:
    """Build the release package for `system` in the folder `out`, and return its path."""
    if sys.platform != "linux":
        raise BuildError("Both downloads are built on Linux. Run this on Debian or Ubuntu.")
    maker = SYSTEMS[system]
    maker.tools()
    out.mkdir(parents=True, exist_ok=True)
    download: Path = out / maker.NAME
    with paths.replacing(download) as part, tempfile.TemporaryDirectory() as scratch:
        print("Gathering Python and the wheels", file=sys.stderr)
        maker.stage(folder := Path(scratch, "facetop"))
        print("Compressing, which takes some minutes", file=sys.stderr)
        maker.pack(folder, part)
        runtime.check_size(part)
    return download
