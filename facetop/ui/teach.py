"""Teach it my face: practice, opened on the way into the full warm-up."""

from facetop.ui.practice import PracticeScreen


class TeachScreen(PracticeScreen):
    first_page = "teach"
