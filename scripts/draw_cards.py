"""Redraw card_images/ from the recipes in facetop/deck/standard.csv."""

import argparse

from facetop import paths
from facetop.deck import standard_deck
from facetop.deck.art import draw_deck

if __name__ == "__main__":
    argparse.ArgumentParser(description=__doc__).parse_args()
    draw_deck(standard_deck(), paths.CARD_IMAGES)
    print(f"Drew {len(standard_deck())} cards in {paths.CARD_IMAGES}")
