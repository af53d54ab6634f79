"""The evening's faces, and the awards that they earn. They live in memory only."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from enum import Enum, auto
from statistics import mean
from typing import TYPE_CHECKING, NamedTuple

from facetop.deck import Card
from facetop.names import name_key

if TYPE_CHECKING:
    import numpy as np

    from facetop.tracking.person import Person

# Half a megabyte each: a whole Showdown of eight, and the best of the games before it.
MOST_KEPT = 96
# Of a part's score or a likeness, out of 100: below the first nothing is praised, above the second mocked.
PRAISED, MOCKED = 70, 45
# A likeness over an evening says little before this many grimaces.
_FEWEST_FOR_A_MEAN = 3


@dataclass(frozen=True, eq=False)
class Picture:
    """A photo of one face, mirrored and cut to a card's shape.

    Equal only to itself, so it can key a cache.
    """

    bgr: "np.ndarray" = field(repr=False)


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


class Title(Enum):
    """The kinds of award that end an evening, such as best brows or poker face."""

    BROWS = auto()
    EYES = auto()
    MOUTH = auto()
    STEADY = auto()
    ORIGINAL = auto()
    POKER = auto()


class Award(NamedTuple):
    """One award, and the grimace that earned it."""

    title: Title
    snapshot: Snapshot


class Highlights:
    """The evening's portraits and grimaces, kept in memory for the reveals and the awards.

    Attributes:
        people: What the tracker has learnt of each player, by `name_key`, for a rematch.
    """

    def __init__(self) -> None:
        self.people: dict[str, Person] = {}
        self._portraits: dict[str, Picture] = {}
        self._snapshots: dict[tuple[int, int, int], Snapshot] = {}

    def portrait(self, name: str) -> Picture | None:
        """The picture from that player's roll call."""
        return self._portraits.get(name_key(name))

    def set_portrait(self, name: str, picture: Picture) -> None:
        """Keep that player's portrait, in place of any other."""
        self._portraits[name_key(name)] = picture

    def rename(self, is_theirs: Callable[[str], bool], new_name: str | None) -> None:
        """Give a player's pictures to their new name. With none, the pictures are forgotten."""
        self.people = {key: person for key, person in self.people.items() if not is_theirs(key)}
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

    def awards(self, names: Sequence[str], most: int = 4) -> list[Award]:
        """Up to `most` awards for these players, spread among as many of them as deserve one."""
        keys = set(map(name_key, names))
        earned = list(_earned([one for one in self._snapshots.values() if name_key(one.name) in keys]))
        given: dict[Title, Snapshot] = {}
        for allowed in (0, 1):
            for title, holders in sorted(earned, key=lambda entry: len(entry[1])):
                won = [one.name for one in given.values()]
                free = [
                    one for one in holders if won.count(one.name) <= allowed and one not in given.values()
                ]
                if free and title not in given and len(given) < most:
                    given[title] = free[0]
        return [Award(title, given[title]) for title in Title if title in given]


def _tops(snapshots: Sequence[Snapshot], score: Callable[[Snapshot], float]) -> list[Snapshot]:
    top = max(map(score, snapshots), default=0)
    return sorted((one for one in snapshots if score(one) == top), key=lambda one: -one.likeness)


def _earned(snapshots: Sequence[Snapshot]) -> Iterator[tuple[Title, list[Snapshot]]]:
    """Each title, with the grimaces that tie for it."""
    pulled = [one for one in snapshots if one.held and not one.at_rest]
    for title, part in ((Title.BROWS, "brows"), (Title.EYES, "eyes"), (Title.MOUTH, "mouth")):
        good = [
            one for one in pulled if part in one.card.recipe.moved() and one.parts.get(part, 0) >= PRAISED
        ]
        yield title, _tops(good, lambda one, part=part: one.parts[part])  # type: ignore[misc]
    likenesses = {one.name: [own.likeness for own in snapshots if own.name == one.name] for one in pulled}
    means = {name: mean(own) for name, own in likenesses.items() if len(own) >= _FEWEST_FOR_A_MEAN}
    yield (
        Title.STEADY,
        _tops([one for one in pulled if means.get(one.name, 0) >= PRAISED], lambda one: means[one.name]),
    )
    yield Title.ORIGINAL, _tops([one for one in pulled if one.likeness < MOCKED], lambda one: -one.likeness)
    yield Title.POKER, [one for one in snapshots if one.at_rest]
