"""An evening of cards shown one by one must not fill the memory."""

from PySide6.QtGui import QPixmapCache

from facetop.deck import standard_deck
from facetop.ui import cards


def test_only_the_last_cards_shown_alone_stay_cached(qtbot, monkeypatch):
    decode, decodes = cards.decoded_picture, []
    monkeypatch.setattr(
        cards, "decoded_picture", lambda card, *rest: decodes.append(card) or decode(card, *rest)
    )
    monkeypatch.setattr(cards, "_singles", [])
    QPixmapCache.clear()  # of what other tests have shown
    picture = cards.CardPicture()
    qtbot.addWidget(picture)
    picture.resize(97, 123)
    shown = list(standard_deck())[: cards.SINGLES + 1]
    for card in [*shown, shown[-1], shown[1], shown[0]]:
        picture.set_card(card)
        picture.grab()
    assert decodes == [*shown, shown[0]]
