"""A deck's pictures as one download, the same for every phone, so that no request tells of a secret card."""

import hashlib
import io
import threading
from concurrent.futures import Future

from facetop.deck import Card, Deck
from facetop.errors import FacetopError
from facetop.i18n import LANGUAGES
from facetop.phones.messages import encode

# Sharp enough at full width on a phone, and the standard deck stays near 1 MB.
WIDTH_PX = 360
_QUALITY = 72


class Pack:
    """A deck packaged for phones: a message that lists its cards, and all their pictures as one download.

    Only cards go in: nothing here can reach the camera.
    """

    def __init__(self, deck: Deck) -> None:
        self.deck = deck
        mark = hashlib.sha256(repr([(card.id, card.colour, card.recipe) for card in deck]).encode())
        for card in deck:
            mark.update(card.photo or b"")
        self.key = mark.hexdigest()[:16]
        cards = [
            {
                "id": card.id,
                "colour": card.colour,
                "names": {code: card.names.get(code) or card.name for code in LANGUAGES},
            }
            for card in deck
        ]
        self.message = encode("deck", key=self.key, cards=cards)
        self._data: Future[bytes] | None = None

    def data(self) -> Future[bytes]:
        """The download: for each card, a four-byte length and a WebP.

        It is made once; ask from one thread.
        """
        if self._data is None:
            self._data = Future()
            # Running, so that a phone that hangs up cannot cancel it for the others.
            self._data.set_running_or_notify_cancel()
            # Not an executor, whose threads would hold up the app's exit.
            threading.Thread(target=self._make, args=(self._data,), name="pictures", daemon=True).start()
        return self._data

    def _make(self, data: Future[bytes]) -> None:
        try:
            pictures = map(_unframed, self.deck)
            data.set_result(b"".join(len(picture).to_bytes(4) + picture for picture in pictures))
        except Exception as error:  # the phones would wait for ever
            data.set_exception(error)


def _unframed(card: Card) -> bytes:
    """The page draws the white or purple frame. A damaged picture is empty, and the page shows the name."""
    from PIL import Image

    from facetop.deck.frames import BORDER_PX, HEIGHT, WIDTH

    inset, encoded = BORDER_PX + 10, io.BytesIO()
    try:
        with Image.open(io.BytesIO(card.picture("white"))) as image:
            x, y = image.width * inset / WIDTH, image.height * inset / HEIGHT
            box = (x, y, image.width - x, image.height - y)
            size = (WIDTH_PX, round(WIDTH_PX * (box[3] - y) / (box[2] - x)))
            image.convert("RGB").resize(size, box=box).save(encoded, "WEBP", quality=_QUALITY, method=1)
    except (FacetopError, OSError):
        return b""
    return encoded.getvalue()
