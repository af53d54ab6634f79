"""The camera between games: people join with a wide mouth, and vote for a game with their heads."""

from collections import Counter, defaultdict
from collections.abc import Callable

from facetop.games import showdown, telephone
from facetop.games.topface import MOST
from facetop.judge import Hold, PersonalModel, Players, Scene, Seen
from facetop.party.camera.gestures import ANSWER_S, WideMouths
from facetop.party.camera.pointer import HeadPointer
from facetop.party.camera.portraits import portrait
from facetop.party.camera.round_controller import trouble_phrase
from facetop.party.cue import Beat, Cue, Phrase
from facetop.party.evening import Evening, Player
from facetop.party.showdown_table import SHOWDOWN
from facetop.party.sofa_table import SOFA
from facetop.party.telephone_table import TELEPHONE
from facetop.tracking import PlayerTracker

FINALE = "finale"
# What can be voted for, from left to right, and the fewest players of each.
FEWEST = {TELEPHONE: telephone.FEWEST, SHOWDOWN: showdown.FEWEST, SOFA: 1, FINALE: 1}
_SUGGESTED = (SHOWDOWN, SOFA, TELEPHONE, FINALE)
# The turn of the head that moves a pointer to the next choice.
DEG_A_CHOICE = 9.0
# From the deciding vote to the game: time to join, or to think again.
START_S = 3.0
# A player who has been out of the picture for this long is not seated in the next game.
AWAY_S = 6.0
# Eyes that stay shut for this long ask for another funny name.
_RENAME_S = 1.5


class LobbyController:
    """Runs the party's first screen. Call `watch` with every scene.

    Args:
        evening: Is given the players, and the instruction to the room.
        known: What the judge knows of each face.
        personal_of: What the player of that name has taught the judge.

    Attributes:
        faces: The players who are in the picture, with their faces.
        joining: The detector of the joining face.
        votes: What each player has voted for.
        starting_in_s: The time left until the choice of most players is `chosen`; None while there is none.
        chosen: A key of `FEWEST`, once the room has decided.
    """

    def __init__(
        self, evening: Evening, known: Players, personal_of: Callable[[str], PersonalModel | None]
    ) -> None:
        self.evening, self._known, self._personal_of = evening, known, personal_of
        self.open()

    def open(self) -> None:
        """Begin afresh, with the evening's players and no votes."""
        self.tracker = self.evening.tracker = self.evening.tracker or PlayerTracker(self._known)
        self.faces: dict[Player, Seen] = {}
        self.joining = WideMouths(ANSWER_S, fresh=True)
        self.votes: dict[Player, str] = {}
        self.starting_in_s: float | None = None
        self.chosen: str | None = None
        self._pointers: dict[Player, HeadPointer] = defaultdict(HeadPointer)
        self._renaming: dict[Player, Hold] = defaultdict(lambda: Hold(hold_s=_RENAME_S, fresh=True))
        self._seen_s: dict[Player, float] = {}
        self._tracked: list[Player] = []
        self._counted: object = None
        self._track_players()

    @property
    def here(self) -> list[Player]:
        """The players for the next game: those who are in the picture, or were a moment ago."""
        now_s = self.tracker.clock.now_s
        return [one for one in self._tracked if now_s - self._seen_s.get(one, -AWAY_S) < AWAY_S][:MOST]

    @property
    def choices(self) -> list[str]:
        """What can be voted for, from left to right. The finale comes once there is a score."""
        scored = any(self.evening.points(player.name) for player in self.evening.players)
        return [choice for choice in FEWEST if choice != FINALE or scored]

    @property
    def suggested(self) -> str:
        """Where the pointers of those who face the screen are: on a game that has not been played yet."""
        count, played = max(len(self.here), showdown.FEWEST), self.evening.played.values()
        fitting = [one for one in _SUGGESTED if one in self.choices and FEWEST[one] <= count]
        return next((one for one in fitting if one not in played), fitting[0])

    @property
    def favourite(self) -> str | None:
        """The choice with the most votes, once more than half of the players in the picture have voted."""
        votes = Counter(self.votes[player] for player in self.faces if player in self.votes)
        return votes.most_common(1)[0][0] if votes.total() > len(self.faces) / 2 else None

    @property
    def wanted(self) -> str:
        """What the demo's player should show."""
        return "rest" if self.faces else "gape"

    def pointer(self, player: Player) -> tuple[float, float]:
        """A player's pointer, as a place along `choices`, and how much of a vote is done, from 0 to 1."""
        pointer, choices = self._pointers[player], self.choices
        place = choices.index(self.suggested) + float(pointer.offset_deg[0]) / DEG_A_CHOICE
        return min(max(place, -0.3), len(choices) - 0.7), pointer.progress

    def watch(self, scene: Scene, listening: bool = True) -> None:
        """Advance by one judged frame. Unless it is `listening`, it only keeps track of who is who."""
        self._track_players()
        scene = self.tracker.update(scene, enrolling=True)
        if listening:
            outsiders = self.tracker.others if len(self.here) < MOST else []
            for seen in self.joining.update(outsiders, scene.time_s)[: MOST - len(self.here)]:
                self._join(scene, seen)
        self.faces = {self._tracked[number]: seen for number, seen in sorted(self.tracker.faces.items())}
        self._seen_s |= dict.fromkeys(self.faces, self.tracker.clock.now_s)
        if not listening:
            self.votes, self.starting_in_s = {}, None
            return
        for player, seen in self.faces.items():
            self._read_gestures(player, seen, scene.time_s)
        self._count_down()
        self.evening.set_cue(Cue(Beat.LOBBY, (), *self._words(scene)))

    def _track_players(self) -> None:
        tracked = [player for player in self.evening.players if player.person]
        people = {number: player.person for number, player in enumerate(tracked) if player.person}
        if tracked != self._tracked or people != self.tracker.players or not tracked:
            self._tracked = tracked
            self.tracker.seat(people, self._personal_model)

    def _personal_model(self, number: int) -> PersonalModel | None:
        """None for somebody who is only just joining."""
        return self._personal_of(self._tracked[number].name) if number < len(self._tracked) else None

    def _join(self, scene: Scene, seen: Seen) -> None:
        number = len(self._tracked)
        self.tracker.enrol(number, seen)
        player = self.evening.join(self.tracker.players[number])
        self.evening.highlights.set_portrait(player.name, portrait(scene, seen))
        self._track_players()

    def _read_gestures(self, player: Player, seen: Seen, time_s: float) -> None:
        if self._pointers[player].steer(seen, time_s):
            choice = self.choices[round(self.pointer(player)[0])]
            if FEWEST[choice] <= len(self.here):
                self.votes[player] = choice
        if player.named_by_chance and not self.evening.played:
            shut = seen.verdict.parts["eyes"] == "shut"
            if self._renaming[player].update(seen, time_s, shows=shut) >= 1:
                del self._renaming[player]
                self.evening.rename(player)

    def _count_down(self) -> None:
        """It starts again when the choice changes, or somebody joins."""
        favourite, count = self.favourite, len(self.here)
        if favourite is None or FEWEST[favourite] > count:
            self.starting_in_s = None
        elif self.starting_in_s is None or (favourite, count) != self._counted:
            self.starting_in_s, self._counted = START_S, (favourite, count)
        else:
            self.starting_in_s = max(self.starting_in_s - self.tracker.clock.step_s, 0)
            if not self.starting_in_s and not self.joining.progress:
                self.chosen = favourite

    def _words(self, scene: Scene) -> tuple[Phrase, Phrase]:
        join = Phrase("Open your mouth wide to join!")
        if not scene.faces:
            return Phrase("Sit down!"), Phrase("Turn the laptop until everybody is in the picture.")
        troubles = (trouble_phrase(seen) for seen in self.tracker.others if seen.verdict.visibility.trouble)
        trouble = next(troubles, Phrase())
        if not self.here:
            return join, trouble or Phrase("Hold it until the ring is full.")
        if self.starting_in_s is not None:
            return Phrase("Here we go!"), join if self.tracker.others and len(self.here) < MOST else Phrase()
        if len(self.here) == 1 and self.tracker.others:
            return join, trouble or Phrase("Who else is playing?")
        full = len(self.here) == MOST and self.tracker.others
        return (
            Phrase("No seat is left. Pick a game!") if full else Phrase("Pick a game!"),
            Phrase("Turn your head to point. Open your mouth wide to vote."),
        )
