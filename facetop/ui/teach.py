"""Teach it my face: practice, opened on the way into the full warm-up."""

from facetop.ui.practice import PracticeScreen


class TeachScreen(PracticeScreen):
    """The practice screen, opened on its page "Teach it my face"."""

    first_page = "teach"
