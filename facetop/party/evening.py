"""The people of an evening, and the score that they carry from game to game."""

import random
from collections import Counter
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from typing import TYPE_CHECKING

from facetop.errors import FacetopError
from facetop.i18n import gettext_noop, tr
from facetop.names import name_key
from facetop.party.cue import Cue
from facetop.party.highlights import Highlights
from facetop.party.registry import FACES_SLOT
from facetop.party.seats import people
from facetop.party.table import AnyTable

if TYPE_CHECKING:
    from facetop.tracking import PlayerTracker
    from facetop.tracking.person import Person

COLOUR_COUNT = 8
# The saved game's note of each seat's colour, and of its points from the evening's other games.
NOTE = "evening"
FUNNY_NAMES = (
    gettext_noop("Captain Pickle"),
    gettext_noop("Doctor Noodle"),
    gettext_noop("Wobbly Yeti"),
    gettext_noop("Fizzy Llama"),
    gettext_noop("Turbo Snail"),
    gettext_noop("Disco Potato"),
    gettext_noop("Agent Waffle"),
    gettext_noop("Cosmic Duck"),
    gettext_noop("Ninja Muffin"),
    gettext_noop("Jelly Dragon"),
    gettext_noop("Pirate Peanut"),
    gettext_noop("Funky Walrus"),
    gettext_noop("Rocket Radish"),
    gettext_noop("Fluffy Cactus"),
    gettext_noop("Banana Bandit"),
    gettext_noop("Mega Marmot"),
    gettext_noop("Sneaky Pancake"),
    gettext_noop("Chef Penguin"),
    gettext_noop("Bouncy Toad"),
    gettext_noop("Major Pudding"),
)


@dataclass(eq=False)
class Player:
    """One person at the party.

    Attributes:
        colour: The number of their colour.
        costume: The id of the card whose hat or hair they won last.
        person: What the camera knows of their face, if it knows them.
        joined_by_face: Whether they joined from the sofa, and so drop out by leaving it. Those whose names
            were typed may not all fit in the picture.
        named_by_chance: Whether they still have a name that the app gave them.
    """

    name: str
    colour: int
    costume: str | None = None
    person: "Person | None" = None
    joined_by_face: bool = False
    named_by_chance: bool = False


class Evening:
    """The party's players and their running score. Only colours and points are saved, with the game in play.

    Attributes:
        players: In the order of their joining.
        tracker: The camera's one tracker, once it has been on.
        cue: What the camera asks of the room between games.
        played: The kind of each finished game, by its id.
        said: The host's remarks so far, each with its game's id.
        changed: Called when the players or the cue have changed.
    """

    def __init__(self, changed: Callable[[], object] = lambda: None) -> None:
        self.players: list[Player] = []
        self.highlights = Highlights()
        self.tracker: PlayerTracker | None = None
        self.cue: Cue | None = None
        self.played: dict[int, str] = {}
        self.said: set[tuple[int, str]] = set()
        self.changed = changed
        # By game id, then by `name_key`. Points from before a restart are under None.
        self._points: dict[int | None, dict[str, int]] = {}

    def player(self, name: str) -> Player | None:
        """The player of that name, whatever its case and accents."""
        return next((one for one in self.players if name_key(one.name) == name_key(name)), None)

    def player_with(self, person: "Person | None") -> Player | None:
        """The player whose face is that person's."""
        return next((one for one in self.players if person and one.person is person), None)

    def points(self, name: str) -> int:
        """That player's running score."""
        return sum(game.get(name_key(name), 0) for game in self._points.values())

    def join(self, person: "Person") -> Player:
        """Add somebody who has made the joining face, with a colour and a funny name."""
        player = Player(self._funny_name(), self._free_colour(), None, person, True, True)
        self.players.append(player)
        self.changed()
        return player

    def recognise(self, player: Player, person: "Person | None", table: AnyTable) -> None:
        """Record whose face a player of that game has.

        If it had joined under a funny name that has no seat there, the two become one player.
        """
        if (other := self.player_with(person)) and other is not player:
            other.person = None
            if other.named_by_chance and table.seat_of(other.name) is None:
                self._merge(other, player)
        player.person = person

    def rename(self, player: Player, name: str | None = None) -> None:
        """Give a player that name, or another funny one. They take over a namesake who has no face.

        Raises:
            FacetopError: The name is empty, too long, or that of another face.
        """
        others = [one.name for one in self.players if one is not player and one.person]
        new_name = people([*others, self._funny_name() if name is None else name], len(others))[-1].name
        if (namesake := self.player(new_name)) and namesake is not player:
            self.players.remove(namesake)
        self._move_name(lambda old: name_key(old) == name_key(player.name), new_name)
        player.name, player.named_by_chance = new_name, name is None
        self.changed()

    def replace_name(self, is_theirs: Callable[[str], bool], new_name: str | None) -> None:
        """Follow the renaming of a profile, or with no new name forget all about its player."""
        self._move_name(is_theirs, new_name)
        for player in [one for one in self.players if is_theirs(one.name)]:
            if new_name and self.player(new_name) in (None, player):
                player.name = new_name
            else:
                self.players.remove(player)
                self.tracker = None  # it knows their face
        self.changed()

    def remove(self, player: Player) -> None:
        """Take a player out of the evening, with their points and their pictures."""
        self.players.remove(player)
        self._move_name(lambda name: name_key(name) == name_key(player.name), None)
        self.changed()

    def start_again(self) -> None:
        """Clear the running score and the grimaces. The players stay."""
        self._points, self.played = {}, {}
        self.highlights.forget_grimaces()
        self.changed()

    def set_cue(self, cue: Cue | None) -> None:
        """Set the camera's instruction between games."""
        if cue != self.cue:
            self.cue = cue
            self.changed()

    def resume(self, table: AnyTable) -> None:
        """Take back the colours and points that a saved game holds. A damaged note gives none."""
        with suppress(TypeError, ValueError):
            for seat, (colour, points) in zip(table.seats, table.saved.notes.get(NOTE, ()), strict=False):
                if not seat.camera and not self.player(seat.name) and type(colour) is type(points) is int:
                    self.players.append(Player(seat.name, colour % COLOUR_COUNT))
                    self._points.setdefault(None, {})[name_key(seat.name)] = points

    def follow(self, table: AnyTable) -> None:
        """Keep up with a game: take in its players, give its seats their colours, and count its result."""
        if table.is_past:
            return
        is_face_game, game = table.setup.entry.slot == FACES_SLOT, table.saved.id
        for seat in table.seats:
            if is_face_game and not seat.camera and not self.player(seat.name):
                self.players.append(Player(seat.name, self._free_colour()))
        table.colours = self._colours_for(table)
        won = table.evening_points() if table.over else {}
        self._points[game] = {name_key(table.seats[seat].name): points for seat, points in won.items()}
        self.played.pop(game, None)
        if won:
            self.played[game] = table.setup.kind
        if table.over:
            with suppress(FacetopError):
                table.note_the_end()
        if is_face_game:
            note = [
                [table.colours[number], self.points(seat.name) - won.get(number, 0)]
                for number, seat in enumerate(table.seats)
            ]
            if note != table.saved.notes.get(NOTE, [[number, 0] for number in range(len(note))]):
                with suppress(FacetopError):  # the next move reports a full disk
                    table.saved.note(NOTE, note)

    def _colours_for(self, table: AnyTable) -> tuple[int, ...]:
        """Each player's own colour, unless an earlier seat has it. The other seats get what is left."""
        own: dict[int, int] = {}
        for number, seat in enumerate(table.seats):
            if (player := self.player(seat.name)) and player.colour not in own.values():
                own[number] = player.colour
        free = (colour for colour in range(COLOUR_COUNT) if colour not in own.values())
        return tuple(own[number] if number in own else next(free) for number in range(len(table.seats)))

    def _free_colour(self) -> int:
        return min(range(COLOUR_COUNT), key=Counter(one.colour for one in self.players).__getitem__)

    def _funny_name(self) -> str:
        free = [name for name in map(tr, FUNNY_NAMES) if not self.player(name)]
        return random.choice(free) if free else tr("Player {number}", number=len(self.players) + 1)

    def _merge(self, player: Player, into: Player) -> None:
        into.costume = into.costume or player.costume
        self.players.remove(player)
        self._move_name(lambda name: name_key(name) == name_key(player.name), into.name)

    def _move_name(self, is_theirs: Callable[[str], bool], new_name: str | None) -> None:
        self.highlights.rename(is_theirs, new_name)
        for game in self._points.values():
            moved = sum(game.pop(key) for key in list(game) if is_theirs(key))
            if new_name and moved:
                game[name_key(new_name)] = game.get(name_key(new_name), 0) + moved
