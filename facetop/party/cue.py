"""What the camera is asking of the room. The window, the voice and the phones all render this one object."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from enum import auto

from facetop.deck import Card
from facetop.games.base import Term
from facetop.i18n import language, tr_into

_VERBATIM = "{value}"


class Beat(Term):
    """The phase of a camera-run round, such as the roll call, the countdown, the pose or the results."""

    # Between games, people join and choose the next one.
    LOBBY = auto()
    # A name is called, and its owner opens their mouth wide.
    ROLL_CALL = auto()
    # Players come into the picture.
    GATHER = auto()
    # In Top Face from the sofa, the guessers shut their eyes, and then the secret card is on screen.
    EYES_SHUT = auto()
    SECRET = auto()
    COUNTDOWN = auto()
    POSE = auto()
    # Top Face's referee has asked for the grimace again.
    RETAKE = auto()
    REVEAL = auto()
    FINALE = auto()


@dataclass(frozen=True, init=False)
class Phrase:
    """A text whose translation is deferred, since each phone has its own language.

    `str` gives it in the app's language.

    Args:
        text: The English, with {placeholders}.
        values: What fills them. A card gives its name, and a phrase its translation.
    """

    text: str
    values: dict[str, object]

    def __init__(self, text: str = "", /, **values: object) -> None:
        vars(self).update(text=text, values=values)

    def __str__(self) -> str:
        return self.into(language())

    def __bool__(self) -> bool:
        return bool(self.text)

    def into(self, code: str) -> str:
        """Translate the text into the language `code`, one of `i18n.LANGUAGES`."""
        values = {key: _into(code, value) for key, value in self.values.items()}
        return tr_into(code, self.text, **values) if self.text else ""


def _into(code: str, value: object) -> object:
    if isinstance(value, Card):
        return value.names.get(code) or value.names["en"]
    return value.into(code) if isinstance(value, Phrase) else value


def verbatim(value: str | Card) -> Phrase:
    """Wrap a player's name or a card as a `Phrase`, with no other words round it."""
    return Phrase(_VERBATIM, value=value)


def names_phrase(names: Iterable[str]) -> Phrase:
    """A translatable `Phrase` that lists names, as in "Ana, Bo and Cy"."""
    *others, last = names
    if not others:
        return verbatim(last)
    return Phrase("{others} and {last}", others=", ".join(others), last=last)


@dataclass(frozen=True)
class Cue:
    """The instruction that a camera-run game is giving now: its phase, whom it addresses, and its text.

    Attributes:
        seats: Who is wanted in front of the camera.
        headline, detail: The instruction. It is empty where the laptop alone stages a reveal or a finale.
        card: The id of the card that everybody is to look at, if there is one.
    """

    beat: Beat
    seats: tuple[int, ...] = ()
    headline: Phrase = field(default_factory=Phrase)
    detail: Phrase = field(default_factory=Phrase)
    card: str | None = None
