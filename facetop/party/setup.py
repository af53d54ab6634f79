"""All that is needed to start a game, or to start it again from its log."""

import json
import secrets
from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass, field, replace
from typing import Any

from facetop.deck import Deck
from facetop.games import CONTEST, Game, Showdown, TopFace, Toutafe
from facetop.games.showdown import ROUNDS
from facetop.games.toutafe import THEMES_SHOWN
from facetop.party.guesser import STRENGTHS
from facetop.party.refusals import in_words
from facetop.party.regulars import Regular, seated
from facetop.party.seats import Seat, people, with_cameras

TOP_FACE, SHOWDOWN, TOUTAFE = "topface", "showdown", "toutafe"
TURN_S = 30
# Long enough to read the card, find the face and hold it.
POSE_S = 7
_GAMES = {TOP_FACE: TopFace, SHOWDOWN: Showdown, TOUTAFE: Toutafe}


def _new_seed() -> int:
    return secrets.randbits(62)


@dataclass(frozen=True)
class Setup:
    """The seed gives every secret away: a Setup is never shown to a player."""

    kind: str
    seats: tuple[Seat, ...]
    # The engine's keyword arguments.
    rules: dict[str, Any]
    # Zero for no timer.
    timer_s: int = 0
    camera: bool = False
    deck: str = ""
    seed: int = field(default_factory=_new_seed)

    @classmethod
    def top_face(
        cls,
        names: Sequence[str],
        deck: Deck,
        *,
        challenge: str = CONTEST,
        camera: bool = False,
        strength: str = "",
        timer_s: int = TURN_S,
        regulars: Mapping[str, Regular] | None = None,
        **rules: Any,
    ) -> "Setup":
        """With `camera` it referees; with a `strength` it also takes a seat. `rules` go to TopFace."""
        seats = with_cameras(people(names), strength) if strength else people(names)
        rules = {"cards": {card.id: card.colour for card in deck}, "challenge": challenge, **rules}
        if any(spared := [list(regular.spared) for regular in seated(seats, regulars or {})]):
            rules["spared"] = spared
        return cls(TOP_FACE, seats, rules, timer_s, camera or bool(strength), deck.key)

    @classmethod
    def showdown(
        cls,
        names: Sequence[str],
        deck: Deck,
        *,
        rounds: int = ROUNDS,
        without: str | None = None,
        regulars: Mapping[str, Regular] | None = None,
    ) -> "Setup":
        """It keeps to the cards that every player can make, if there are any."""
        seats = people(names)
        spared = {card for regular in seated(seats, regulars or {}) for card in regular.spared}
        cards = [card.id for card in deck if card.colour != without]
        cards = [card for card in cards if card not in spared] or cards
        return cls(SHOWDOWN, seats, {"cards": cards, "rounds": rounds}, POSE_S, True, deck.key)

    @classmethod
    def toutafe(
        cls, names: Sequence[str], themes: Sequence[str], language: str, shown: int = THEMES_SHOWN
    ) -> "Setup":
        return cls(TOUTAFE, people(names), {"themes": list(themes), "language": language, "shown": shown})

    def new_game(self) -> Game:
        with in_words():
            return _GAMES[self.kind](len(self.seats), seed=self.seed, **self.rules)

    def reshuffled(self) -> "Setup":
        return replace(self, seed=_new_seed())

    def dumps(self) -> str:
        return json.dumps(asdict(self))

    @classmethod
    def loads(cls, text: str | bytes) -> "Setup":
        """Raises ValueError, TypeError or KeyError on anything that `dumps` did not write."""
        data = json.loads(text)
        setup = cls(**{**data, "seats": tuple(Seat(*seat) for seat in data["seats"])})
        texts = [
            setup.deck,
            *(seat.name for seat in setup.seats),
            *setup.rules["themes" if setup.kind == TOUTAFE else "cards"],
        ]
        if (
            setup.kind not in _GAMES
            or "seed" not in data
            or not all(isinstance(text, str) for text in texts)
            or not all(type(number) is int and number >= 0 for number in (setup.timer_s, setup.seed))
            or not all(seat.camera in ("", *STRENGTHS) for seat in setup.seats)
        ):
            raise ValueError("not a set-up")
        return setup
