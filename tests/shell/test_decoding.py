from facetop.deck import standard_deck
from facetop.ui.decoding import decode_ahead, decoded_picture, forget_decoded
from facetop.ui.tasks import Tasks


def test_a_card_decoded_ahead_is_used_only_while_it_is_large_enough(qtbot, qapp):
    card = standard_deck()["kiss"]
    full_px = decoded_picture(card, "purple", 50).height()
    decode_ahead(Tasks(qapp, print), [card], "purple", 100)
    qtbot.waitUntil(lambda: decoded_picture(card, "purple", 50).height() == 100, timeout=60_000)
    assert (
        decoded_picture(card, "purple", 101).height()
        == decoded_picture(card, "white", 50).height()
        == full_px
        > 101
    )
    forget_decoded()
    assert decoded_picture(card, "purple", 50).height() == full_px
