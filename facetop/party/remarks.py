"""The host's remarks on a round of a Showdown. Each fits its result, and none is made twice in a game."""

from collections.abc import Iterator, Mapping, Sequence

from facetop.deck import Deck
from facetop.games.showdown import Kind, Round
from facetop.i18n import gettext_noop
from facetop.party.cue import Phrase
from facetop.party.results import Feat, Result

# Differences in rating: up to the first a win is narrow, and from the second wide.
_NARROW, _WIDE = 2, 30

_RULED = (
    gettext_noop("The host has spoken!"),
    gettext_noop("The camera stands corrected."),
    gettext_noop("By order of the jury!"),
)
_WON_AGAIN = (gettext_noop("Twice in a row!"), gettext_noop("And again!"))
_UNSTOPPABLE = (gettext_noop("Can nobody stop that face?"), gettext_noop("What a winning streak!"))
_COMEBACK = (gettext_noop("From last place to first!"), gettext_noop("What a comeback!"))
_WON_BEFORE = (gettext_noop("Just like in round {round}!"), gettext_noop("So round {round} was no fluke!"))
_FIRST_WIN = (gettext_noop("A first win, at last!"), gettext_noop("Worth the wait!"))
_NARROWLY = (gettext_noop("By a whisker!"), gettext_noop("A photo finish!"))
_WIDELY = (gettext_noop("By a mile!"), gettext_noop("Nobody came close!"))
_SHARED = (gettext_noop("Too close to call!"), gettext_noop("Neck and neck!"))
_FINAL = (gettext_noop("What a final!"),)
_WINNING_FEATS = {
    Feat.MATCHED: (
        gettext_noop("Spot on!"),
        gettext_noop("Is that a mirror?"),
        gettext_noop("Two peas in a pod!"),
        gettext_noop("Frame that face!"),
    ),
    Feat.ALL_RIGHT: (
        gettext_noop("Not one slip!"),
        gettext_noop("Flawless!"),
        gettext_noop("Sharp as a tack!"),
    ),
    Feat.KEPT_STRAIGHT: (gettext_noop("Made of stone!"), gettext_noop("Not even a twitch!")),
    Feat.LAUGHED: (gettext_noop("The last laugh!"), gettext_noop("The last to crack!")),
}
_ANY_WIN = (
    gettext_noop("That will do nicely!"),
    gettext_noop("A win is a win!"),
    gettext_noop("Take a bow!"),
    gettext_noop("Applause, please!"),
    gettext_noop("The crowd goes wild!"),
    gettext_noop("Hats off!"),
)

_HIDDEN = {
    "brows": (gettext_noop("{name}, show me those brows!"),),
    "eyes": (gettext_noop("{name}, show me those eyes!"),),
    "mouth": (gettext_noop("{name}, show me that mouth!"),),
}
_WEAK = {
    "brows": (gettext_noop("{name}, mind the brows!"),),
    "eyes": (gettext_noop("{name}, mind the eyes!"),),
    "mouth": (gettext_noop("{name}, mind the mouth!"),),
    "head": (gettext_noop("{name}, mind the tilt!"),),
}
_LOSING_FEATS = {
    Feat.LAUGHED: (gettext_noop("{name} cracked first!"), gettext_noop("{name} had the giggles!")),
    Feat.HID: (gettext_noop("{name} tried to hide!"),),
    Feat.TRICKED: (gettext_noop("Simon tricked {name}!"), gettext_noop("{name} fell for it!")),
    Feat.MATCHED: (gettext_noop("Even {name} had it!"), gettext_noop("So close, {name}!")),
    Feat.ALL_RIGHT: (gettext_noop("{name} was only just behind!"),),
}
_AT_REST = (gettext_noop("Poker face, {name}!"), gettext_noop("{name} is saving energy."))
_MOVED = (gettext_noop("Too wobbly, {name}!"), gettext_noop("{name} can’t keep still!"))
_LOOKS_LIKE = (gettext_noop("{name} went for “{card}”."), gettext_noop("Was that “{card}”, {name}?"))
_FALLEN = (gettext_noop("{name} had just won, too!"), gettext_noop("From first to last, {name}!"))
_LAST_AGAIN = (gettext_noop("{name} is still warming up."), gettext_noop("{name} must have a secret plan."))
_ANY_LOSS = (
    gettext_noop("Nice try, {name}!"),
    gettext_noop("Chin up, {name}!"),
    gettext_noop("Points for style, {name}!"),
    gettext_noop("Bad luck, {name}!"),
)

# Templates that say the same thing, and what fills them.
Options = Iterator[tuple[Sequence[str], dict[str, object]]]


class Commentator:
    """The chooser of one game's remarks.

    Args:
        deck: The game's deck.
        game: The game's id.
        said: The remarks made so far, each with its game's id. New ones are added to it.
    """

    def __init__(self, deck: Deck, game: int, said: set[tuple[int, str]]) -> None:
        self._deck, self._game, self._said = deck, game, said

    def on_winner(self, rounds: Sequence[Round], results: Mapping[int, Result], ruled: bool) -> Phrase:
        """A word on the winner of the last of these rounds; empty if nobody won, or all has been said."""
        if not rounds[-1].winners:
            return Phrase()
        return self._first_new(iter([(_RULED, {})]) if ruled else _praise(rounds, results))

    def on_loser(
        self, rounds: Sequence[Round], results: Mapping[int, Result], names: Sequence[str]
    ) -> Phrase:
        """A word on whoever came last in the last of these rounds; empty if nobody lost."""
        seat = _last_of(rounds[-1])
        if seat is None or seat not in results:
            return Phrase()
        return self._first_new(self._teasing(rounds, seat, results[seat]), name=names[seat])

    def _teasing(self, rounds: Sequence[Round], seat: int, result: Result) -> Options:
        face = result.snapshot
        if face and face.hidden_part:
            yield _HIDDEN.get(face.hidden_part, ()), {}
        if result.feat in (Feat.LAUGHED, Feat.HID, Feat.TRICKED):
            yield _LOSING_FEATS[result.feat], {}
        if len(rounds) > 1 and seat in rounds[-2].winners:
            yield _FALLEN, {}
        if result.feat:
            yield _LOSING_FEATS.get(result.feat, ()), {}
        elif face and not face.match and not face.hidden_part:
            if face.at_rest or not face.held:
                yield _AT_REST if face.at_rest else _MOVED, {}
            elif face.looks_like in self._deck and face.looks_like != face.card.id:
                yield _LOOKS_LIKE, {"card": self._deck[face.looks_like or ""]}
            else:
                yield _WEAK.get(face.weak_part or "", ()), {}
        if len(rounds) > 1 and seat == _last_of(rounds[-2]):
            yield _LAST_AGAIN, {}
        yield _ANY_LOSS, {}

    def _first_new(self, options: Options, **common: object) -> Phrase:
        for templates, values in options:
            # Each game starts at another of them.
            for turn in range(len(templates)):
                template = templates[(self._game + turn) % len(templates)]
                if (self._game, template) not in self._said:
                    self._said.add((self._game, template))
                    return Phrase(template, **common, **values)
        return Phrase()


def _losers(round: Round) -> list[int]:
    return [seat for seat in round.rated if seat not in round.winners]


def _last_of(round: Round) -> int | None:
    return min(_losers(round), key=round.likeness.__getitem__, default=None)


def _praise(rounds: Sequence[Round], results: Mapping[int, Result]) -> Options:
    *earlier, last = rounds
    winner = last.winners[0]
    if last.kind == Kind.DUEL:
        yield _FINAL, {}
    if len(last.winners) == 1:
        yield from _recollections(earlier, winner)
    if feat := results[winner].feat if winner in results else None:
        yield _WINNING_FEATS.get(feat, ()), {}
    if len(last.winners) > 1:
        yield _SHARED, {}
    elif losers := _losers(last):
        margin = last.likeness[winner] - max(last.likeness[seat] for seat in losers)
        yield _NARROWLY if margin <= _NARROW else _WIDELY if margin >= _WIDE else (), {}
    yield _ANY_WIN, {}


def _recollections(earlier: Sequence[Round], winner: int) -> Options:
    wins = [number for number, one in enumerate(earlier, 1) if winner in one.winners]
    if not earlier:
        return
    if len(earlier) in wins:
        yield _UNSTOPPABLE if len(earlier) - 1 in wins else _WON_AGAIN, {}
    elif winner == _last_of(earlier[-1]):
        yield _COMEBACK, {}
    elif wins:
        yield _WON_BEFORE, {"round": wins[-1]}
    elif sum(winner in one.rated for one in earlier) >= 3:
        yield _FIRST_WIN, {}
