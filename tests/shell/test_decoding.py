from facetop.deck import standard_deck
from facetop.ui.decoding import ReadAhead, decoded


def test_a_card_read_ahead_is_used_only_while_it_is_large_enough(qtbot):
    card, ahead = standard_deck()["kiss"], ReadAhead()
    full_px = decoded(card, "purple", 50).height()
    ahead.small([card], "purple", 100)
    qtbot.waitUntil(lambda: decoded(card, "purple", 50).height() == 100, timeout=60_000)
    assert decoded(card, "purple", 101).height() == decoded(card, "white", 50).height() == full_px > 101
    ahead.close()
    assert decoded(card, "purple", 50).height() == full_px
