"""Choosing, making and printing decks, and choosing a model."""

from facetop.ui.decks.screen import DecksScreen

__all__ = ["DecksScreen"]
