"""Cards, their recipes and their pictures."""

from facetop.deck.cards import COLOURS, Card, Deck, standard_deck
from facetop.deck.recipe import PARTS, REST, Recipe

__all__ = ["COLOURS", "PARTS", "REST", "Card", "Deck", "Recipe", "standard_deck"]
