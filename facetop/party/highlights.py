"""The evening's faces. They live in memory only."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from typing import TYPE_CHECKING, NamedTuple

from facetop.deck import Card
from facetop.names import name_key

if TYPE_CHECKING:
    import numpy as np

# Half a megabyte each: a whole Showdown of eight, and the best of the games before it.
MOST_KEPT = 96


class Head(NamedTuple):
    """Where a hat sits in a picture. Lengths are in heights of the picture, and count from its centre."""

    forehead_x: float
    forehead_y: float
    width: float
    tilt_deg: float


@dataclass(frozen=True, eq=False)
class Picture:
    """A photo of one face, mirrored and cut to a card's shape, and where its `head` is.

    Equal only to itself, so it can key a cache.
    """

    bgr: "np.ndarray" = field(repr=False)
    head: Head | None = None


@dataclass(frozen=True, eq=False)
class Snapshot:
    """A photo of one player's grimace, with its scores against the card that they were imitating."""

    name: str
    card: Card
    picture: Picture
    # From 0 to 100, for the whole and for each part of the face.
    likeness: int
    parts: Mapping[str, int] = field(default_factory=dict)
    match: bool = False
    # The card that it was taken for, if any, and the part that most needs mending.
    looks_like: str | None = None
    weak_part: str | None = None
    at_rest: bool = False
    held: bool = True
    # Every card, the likest first. It owes nothing to `card`, so the camera's seats may guess from it.
    ranking: tuple[str, ...] = ()
    # The time of the frame that it was cut from, and the face's box in that frame.
    source: tuple[float, tuple[int, int, int, int]] = (0.0, (0, 0, 0, 0))
    # A part that the card asks for, and that the camera could not see.
    hidden_part: str | None = None


class Highlights:
    """The evening's portraits and grimaces, kept in memory for the reveals and the awards."""

    def __init__(self) -> None:
        self._portraits: dict[str, Picture] = {}
        self._snapshots: dict[tuple[int, int, int], Snapshot] = {}

    def portrait(self, name: str) -> Picture | None:
        """The picture that was taken of that player as they joined."""
        return self._portraits.get(name_key(name))

    def set_portrait(self, name: str, picture: Picture) -> None:
        """Keep that player's portrait, in place of any other."""
        self._portraits[name_key(name)] = picture

    def rename(self, is_theirs: Callable[[str], bool], new_name: str | None) -> None:
        """Give a player's pictures to their new name. With none, the pictures are forgotten."""
        for key in [key for key in self._portraits if is_theirs(key)]:
            picture = self._portraits.pop(key)
            if new_name:
                self.set_portrait(new_name, picture)
        for place in [place for place, one in self._snapshots.items() if is_theirs(one.name)]:
            if new_name:
                self._snapshots[place] = replace(self._snapshots[place], name=new_name)
            else:
                del self._snapshots[place]

    def add(self, game: int, round: int, seat: int, snapshot: Snapshot) -> None:
        """Keep a grimace, in place of an earlier try at that round. Each player's best always stays."""
        self._snapshots[game, round, seat] = snapshot
        if len(self._snapshots) > MOST_KEPT:
            bests = {self.best(one.name) for one in self._snapshots.values()}
            del self._snapshots[
                next(
                    key for key, one in self._snapshots.items() if one not in bests or len(bests) > MOST_KEPT
                )
            ]

    def forget_from(self, game: int, round: int) -> None:
        """Drop a game's grimaces from that round on, since they will be played again."""
        self._snapshots = {
            key: one for key, one in self._snapshots.items() if key[0] != game or key[1] < round
        }

    def forget_grimaces(self) -> None:
        """Drop every grimace. The portraits stay."""
        self._snapshots = {}

    def of_game(self, game: int | None = None) -> list[Snapshot]:
        """The grimaces of one game, or of the evening."""
        return [one for key, one in self._snapshots.items() if game in (None, key[0])]

    def of_round(self, game: int, round: int) -> dict[int, Snapshot]:
        """The grimaces of one round of a game, by seat."""
        return {key[2]: one for key, one in self._snapshots.items() if key[:2] == (game, round)}

    def best(self, name: str, game: int | None = None) -> Snapshot | None:
        """That player's closest grimace, of one game or of the evening. Of equals, the later."""
        own = (
            one
            for key, one in reversed(self._snapshots.items())
            if game in (None, key[0]) and name_key(one.name) == name_key(name)
        )
        return max(own, key=lambda one: one.likeness, default=None)
