"""Top Face from the sofa at a table. Its controller, in `party.camera`, makes the players' moves."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace

from facetop.deck import Deck
from facetop.games import HOST, Move
from facetop.games.sofa_topface import SHOWN, SofaTopFace
from facetop.games.topface import FEWEST, Phase, Verb
from facetop.party.cue import Beat
from facetop.party.registry import FACES_SLOT, GameEntry, register
from facetop.party.regulars import Regular
from facetop.party.setup import Setup
from facetop.party.table import Schedule, TableVerb
from facetop.party.topface_table import TopFaceOptions, TopFaceTable, top_face_setup

SOFA = "sofa"
RACE_S = 20
# The computer players who make up the numbers. Among so few cards, a quicker one would win every race.
_ROBOT = "sleepy"


@dataclass(frozen=True)
class SofaOptions(TopFaceOptions):
    """The keyword arguments of `games.sofa_topface.SofaTopFace`."""

    traits: dict[str, list[str]] = field(default_factory=dict)
    shown: int = SHOWN


def sofa_setup(
    names: Sequence[str],
    deck: Deck,
    *,
    shown: int = SHOWN,
    size: int = 0,
    regulars: Mapping[str, Regular] | None = None,
) -> Setup[TopFaceOptions]:
    """The set-up of a Contest of Top Face from the sofa. Computer players join one or two people.

    Args:
        names: The players.
        deck: Where the cards come from.
        shown: How many cards a race has.
        size: For children, keep only this many of the easiest cards; 0 keeps all.
        regulars: What practice knows of the players, by name.

    Raises:
        FacetopError: A name is missing, too long or repeated.
    """
    strength = _ROBOT if len(names) < FEWEST else ""
    setup = top_face_setup(
        names, deck, camera=True, strength=strength, timer_s=RACE_S, size=size, regulars=regulars
    )
    traits = {
        card: [f"{part}.{value}" for part, value in deck[card].recipe.parts().items()]
        for card in setup.options.cards
    }
    return replace(setup, kind=SOFA, options=SofaOptions(**vars(setup.options), traits=traits, shown=shown))


class SofaTable(TopFaceTable):
    """A running game of Top Face from the sofa. It can be paused at any time."""

    @property
    def needs_eyes(self) -> bool:
        """Whether a turn is under way, so that the players must follow the screen and the voice."""
        return not self.paused and (self._game.phase in (Phase.LOOK, Phase.RACE) or self.cue is not None)

    def phone_may_play(self, verb: str) -> bool:
        """Whether a phone may send this move. A guesser may tap a card, but the camera runs the turn."""
        return verb in (Verb.PICK, Verb.PASS)

    def restart_turn(self) -> None:
        """Take back a turn that is under way, for a roll call. Raises as `play` does."""
        if self._game.phase in (Phase.LOOK, Phase.RACE):
            paused, log = self.paused, self._game.log
            self._commit(kept=max(number for number, move in enumerate(log) if move.verb == Verb.DRAW))
            self.play(Move(HOST, TableVerb.PAUSE if paused else TableVerb.RESUME))

    @property
    def _timed(self) -> bool:
        return not self.over

    def _schedule(self) -> Schedule:
        calling = self.cue is not None and self.cue.beat == Beat.ROLL_CALL
        due = self._game.phase == Phase.RACE or (self._cameras_turn and not calling)
        return super()._schedule() if due else []


register(GameEntry(SOFA, FACES_SLOT, SofaTopFace, SofaTable, SofaOptions))
