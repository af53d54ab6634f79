"""The practice screen and its pages."""

from facetop.ui.practice.screen import PracticeScreen

__all__ = ["PracticeScreen"]
