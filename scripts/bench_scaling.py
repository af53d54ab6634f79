"""Run facetop on an input, then on ten times as much. See docs/speed.md."""

import argparse
import json
from pathlib import Path

from facetop.lab.scaling import scaling

if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("video", nargs="?", type=Path, help="by default, the demo's rendered face")
    print(json.dumps(scaling(parser.parse_args().video), indent=1))
