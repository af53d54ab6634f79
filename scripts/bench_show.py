"""Count late frames, and the judge's rate, in a Showdown of five at 1080p."""

import argparse

from facetop.lab.party.show_bench import measure


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, choices=range(1, 16), default=3, metavar="1..15")
    parser.add_argument("--still", type=int, choices=range(1, 61), default=6, metavar="SECONDS")
    options = parser.parse_args()
    print(measure(options.rounds, options.still).report())


if __name__ == "__main__":
    main()
