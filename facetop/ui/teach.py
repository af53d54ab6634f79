"""The home screen's way into practice for a player who wants to teach the judge."""

from facetop.ui.practice import PracticeScreen


class TeachScreen(PracticeScreen):
    """The practice screen, opened on its page "What I learnt of you"."""

    first_page = "teach"
