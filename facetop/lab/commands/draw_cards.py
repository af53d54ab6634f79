"""Redraw card_images/ from the recipes in facetop/deck/standard.csv."""

import argparse
from collections.abc import Sequence

from facetop import paths
from facetop.deck import standard_deck
from facetop.deck.art import draw_deck


def main(parser: argparse.ArgumentParser, argv: Sequence[str]) -> None:
    """The `draw-cards` command: redraw the standard cards' cartoon pictures in card_images/."""
    parser.parse_args(argv)
    draw_deck(standard_deck(), paths.CARD_IMAGES)
    print(f"Drew {len(standard_deck())} cards in {paths.CARD_IMAGES}")
