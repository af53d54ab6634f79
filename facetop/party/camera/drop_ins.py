"""People who join a game or leave it between its rounds, with no key or click."""

from collections import defaultdict
from collections.abc import Collection

from facetop.games import HOST, HostVerb, Move
from facetop.judge import Seen
from facetop.party.camera.gestures import WideMouths
from facetop.party.camera.lineup import Lineup
from facetop.party.table import AnyTable
from facetop.tracking.person import Person

# Longer than an answer to a name, since whoever watches may yawn.
JOIN_S = 1.0
# Out of the picture for this long, a player who joined from the sofa has left it.
GONE_S = 3.0


class DropIns:
    """Watches for newcomers who open their mouths wide, and for players who go away and come back.

    Attributes:
        asking: The detector of the joining face. Its `leader` is the face that is about to join.
    """

    def __init__(self, table: AnyTable, lineup: Lineup) -> None:
        self._table, self._lineup = table, lineup
        self.asking = WideMouths(JOIN_S, fresh=True)
        self._newcomers: list[Person] = []
        self._absent_s: dict[int, float] = defaultdict(float)
        # Those who walked away, unlike those whom the host took out, are back in on sight.
        self._walked_away: set[int] = set()

    @property
    def outsiders(self) -> list[Seen]:
        """The faces in the picture that could join. None can while a player's face is still to be found."""
        lineup, table = self._lineup, self._table
        if lineup.unknown or lineup.called is not None or lineup.one_face:
            return []
        away = [seen for seat, seen in lineup.faces.items() if seat not in table.present]
        return [*lineup.strangers, *away] if table.has_room else away

    @property
    def expected(self) -> bool:
        """Whether somebody has made the joining face, and waits for the next round."""
        return bool(self._newcomers)

    def watch(self, between_rounds: bool) -> None:
        """Take the lineup's present frame."""
        lineup = self._lineup
        assert lineup.scene
        faces = lineup.faces
        for seat in range(len(self._table.seats)):
            self._absent_s[seat] = 0.0 if seat in faces else self._absent_s[seat] + lineup.step_s
        for seen in self.asking.update(self.outsiders if between_rounds else [], lineup.scene.time_s):
            if (person := lineup.tracker.identified(seen)) not in self._newcomers:
                self._newcomers.append(person)

    def reseat(self, given_up: Collection[int] = ()) -> bool:
        """Play the joinings and leavings that are due, and those of the seats `given_up`, if they are away.

        Returns whether there were any.
        """
        table, lineup, before = self._table, self._lineup, self._table.moment
        faces = lineup.faces
        for seat in self._walked_away & faces.keys():
            self._walked_away.remove(seat)
            self._play(HostVerb.REJOIN, seat)
        while self._newcomers:
            self._seat(self._newcomers.pop(0))
        for seat in table.present:
            gone = self._absent_s[seat] >= GONE_S and (lineup.is_on_sofa(seat) or seat in given_up)
            # An empty room is a pause, and not everybody's leaving.
            if gone and faces.keys() & table.present and self._play(HostVerb.LEAVE, seat):
                self._walked_away.add(seat)
        return table.moment != before

    def _seat(self, person: Person) -> None:
        table, lineup, evening = self._table, self._lineup, self._lineup.evening
        seen = next((one for one in self.outsiders if lineup.tracker.person_of(one) is person), None)
        if seen is None:
            return
        player = evening.player_with(person)
        seat = table.seat_of(player.name) if player else None
        if not player:  # it may be somebody who has come back, and whom the camera did not know again
            missing = (self._walked_away | set(table.present)) - lineup.faces.keys()
            known = sorted(missing & lineup.tracker.players.keys())
            alike = [one for one in known if seen in lineup.tracker.resembling(one)]
            if len(alike) > 1:  # the tracker tells which, once the face is at rest
                return
            seat = alike[0] if alike else None
        if seat is not None:
            self._play(HostVerb.REJOIN, seat)
        elif table.allows(HostVerb.JOIN):
            seat = len(table.seats)
            table.play(Move(HOST, HostVerb.JOIN, ((player or evening.join(person)).name,)))
        else:
            return
        self._walked_away.discard(seat)
        self._absent_s[seat] = 0.0
        if lineup.faces.get(seat) is not seen:
            lineup.name(seen, seat)

    def _play(self, verb: HostVerb, seat: int) -> bool:
        if allowed := self._table.allows(verb, seat):
            self._table.play(Move(HOST, verb, (seat,)))
        return allowed
