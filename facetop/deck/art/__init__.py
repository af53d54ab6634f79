"""Draws a card's picture from its recipe."""

from facetop.deck.art.portrait import draw_deck, draw_icon, draw_recipe, portrait

__all__ = ["draw_deck", "draw_icon", "draw_recipe", "portrait"]
