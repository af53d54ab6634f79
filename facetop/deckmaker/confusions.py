"""Which cards of a deck the camera would mix up, and what take would help."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from facetop.deck import PARTS, Card, Deck
from facetop.i18n import gettext_noop, tr
from facetop.judge import Judge
from facetop.judge.examples import NOISE_FLOOR, misfits, movements_in, reading_of
from facetop.judge.model import WITH_BASELINE
from facetop.judge.priors import asked_values

_ALIKE = 0.1  # share of an example's movement that another card leaves unexplained, below which they are one
_BOLDER = {
    "brows": gettext_noop('Take "{name}" again with bolder brows.'),
    "eyes": gettext_noop('Take "{name}" again with bolder eyes.'),
    "mouth": gettext_noop('Take "{name}" again with a bolder mouth.'),
    "head": gettext_noop('Take "{name}" again with the head further over.'),
}


class Confusion(NamedTuple):
    """A group of cards that are too alike for the judge to tell apart.

    It holds ids, so a card may be renamed with no new search.
    """

    ids: tuple[str, ...]
    part: str | None  # where two cards differ most, if they differ at all

    def text(self, cards: Sequence[Card]) -> str:
        """The warning for the user, with the names that `cards` now have."""
        names = [card.name for card in cards if card.id in self.ids]
        if len(names) != 2:
            return tr("These are too alike to judge, so keep one: {names}.", names=", ".join(names))
        text = tr(
            '"{first}" and "{second}" are too alike to judge. Change or remove one.',
            first=names[0],
            second=names[1],
        )
        return f"{text} {tr(_BOLDER[self.part], name=names[1])}" if self.part else text


class Likeness(NamedTuple):
    """An own card whose takes also pass for a standard card of its deck. Both can still be won."""

    ids: tuple[str, str]  # the own card's, then the standard one's

    def text(self, cards: Sequence[Card]) -> str:
        """The warning for the user, with the names that `cards` now have."""
        own, standard = (next(card.name for card in cards if card.id == id) for id in self.ids)
        return tr(
            '"{own}" is much like the standard card "{standard}". Whichever is asked for can be won, '
            "but players and the camera may mix them up.",
            own=own,
            standard=standard,
        )


def likenesses(cards: Sequence[Card]) -> list[Likeness]:
    """Find the own cards half of whose takes, or more, pass for one standard card of the deck."""
    standard, found = [card for card in cards if card.is_standard], []
    if not standard:
        return []
    judge = Judge(Deck(standard, "standard cards"))
    for card in (card for card in cards if card.examples):
        verdicts = [judge.verdict(reading_of(take)) for take in card.examples]
        passed = Counter(one.ranking[0].card for one in verdicts if one.target(one.ranking[0].card).match)
        found += [
            Likeness((card.id, id)) for id, count in passed.most_common(1) if 2 * count >= len(verdicts)
        ]
    return found


def confusions(cards: Sequence[Card]) -> list[Confusion]:
    """Find the groups of cards that the judge would mix up.

    Five cards alike make one group, not ten pairs.
    """
    pairs = {**_by_recipe(cards), **_by_examples([card for card in cards if card.examples])}
    order = {card.id: place for place, card in enumerate(cards)}
    groups: list[list[str]] = []
    for a, b in sorted(pairs, key=lambda pair: (order[pair[0]], order[pair[1]])):
        group = next(
            (g for g in groups if a in g and all(c == b or (c, b) in pairs or (b, c) in pairs for c in g)),
            None,
        )
        if group is None:
            groups.append([a, b])
        elif b not in group:
            group.append(b)
    return [
        Confusion(tuple(group), pairs[group[0], group[1]] if len(group) == 2 else None) for group in groups
    ]


def _by_recipe(cards: Sequence[Card]) -> dict[tuple[str, str], str | None]:
    """A card with no examples is its recipe, so any card that reads the same stands in its way.

    A standard card beside one with examples is left to `likenesses`.
    """
    asks = [asked_values(card.recipe) for card in cards]
    return {
        (a.id, b.id): None
        for first, a in enumerate(cards)
        for second, b in enumerate(cards[first + 1 :], first + 1)
        if asks[first] == asks[second] and not (a.examples and (b.examples or b.is_standard))
        if not (b.examples and a.is_standard)
    }


def _by_examples(cards: Sequence[Card]) -> dict[tuple[str, str], str | None]:
    owners = [number for number, card in enumerate(cards) for _ in card.examples]
    movements = [movements_in(example)[0] for card in cards for example in card.examples]
    without_baseline = np.array([one.without_baseline for one in movements])
    with_baseline = np.array(
        [one.without_baseline if one.with_baseline is None else one.with_baseline for one in movements]
    )
    known = np.array([one.with_baseline is not None for one in movements])
    pairs: dict[tuple[str, str], str | None] = {}
    for row, owner in enumerate(owners):
        both = known & known[row]
        apart = np.where(
            both[:, None],
            misfits(with_baseline[row], with_baseline),
            misfits(without_baseline[row], without_baseline),
        )
        moved = np.where(
            both, with_baseline[row] @ with_baseline[row], without_baseline[row] @ without_baseline[row]
        )
        for other in np.flatnonzero(apart.sum(axis=1) < _ALIKE * moved + NOISE_FLOOR[WITH_BASELINE] / 4):
            if owners[other] != owner:
                a, b = sorted((owner, owners[other]))
                differs = apart[other].max() > NOISE_FLOOR[WITH_BASELINE] / 4
                pairs[cards[a].id, cards[b].id] = list(PARTS)[int(apart[other].argmax())] if differs else None
    return pairs


def warnings(cards: Sequence[Card]) -> list[str]:
    """A sentence for the user about each group of cards that are alike."""
    return [one.text(cards) for one in confusions(cards)] + [one.text(cards) for one in likenesses(cards)]
