"""The quick half of measuring on pictures: judge the faces that `Stills` found.

Each function is one section of `measure-parts`, and gives its figures by name.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import chain, combinations
from typing import NamedTuple

import numpy as np

from facetop.deck import REST, Deck
from facetop.judge import Judge, RestingFace, Verdict
from facetop.judge.priors import asked_values
from facetop.lab.figures.looks import LOOKS, NO_LOOK
from facetop.lab.figures.stills import CLOSE, FACE_PX, LARGE, NEARLY_BLACK, SMALL, SOFA, TINY, Stills
from facetop.training.measure import Rate
from facetop.vision import Face

# The four ways in which parts are read: the condition, and whether the resting face is given.
WAYS = {
    "up close": (CLOSE, True),
    "from the sofa": (SOFA, True),
    "no resting face": (CLOSE, False),
    "sofa, no resting face": (SOFA, False),
}
_NO_FACE = "no face"


@dataclass(frozen=True)
class Figure:
    """A measured `value` out of a `total`, and a line for each case that went wrong.

    With no `unit`, the value is a count and the two make a share. With one, the total is the sample's size.
    """

    value: float
    total: int
    misses: Sequence[str] = ()
    unit: str = ""

    @property
    def share(self) -> float:
        """The value over the total, or 0 if there was nothing to measure."""
        return self.value / self.total if self.total else 0.0

    def __str__(self) -> str:
        if self.unit:
            return f"{self.value:.3g} {self.unit.format(total=self.total)}"
        return str(Rate(int(self.value), self.total))


class Reading(NamedTuple):
    """One labelled part of one picture, and what the judge made of it."""

    set_name: str
    picture: str
    part: str
    labelled: str
    got: str  # the part's value, or else the trouble with the picture

    @property
    def read(self) -> bool:
        """Whether the judge gave the labelled value, and had no trouble."""
        return self.got == self.labelled


def _resting(face: Face | None) -> RestingFace | None:
    return RestingFace.of(face) if face else None


def readings(stills: Stills, judge: Judge, condition: str, with_baseline: bool = True) -> Iterator[Reading]:
    """Judge every labelled part under one condition of `Stills.under`."""
    for sitting, baseline, _, faces in stills.under(condition):
        resting = _resting(baseline) if with_baseline else None
        for (path, parts), face in zip(sitting.grimaces, faces, strict=True):
            verdict = judge.judge(face, resting) if face else None
            for part, value in parts.items():
                got = (verdict.trouble or verdict.parts.get(part, "unknown")) if verdict else _NO_FACE
                yield Reading(sitting.set_name, f"{sitting.name}/{path.stem}", part, value, got)


def _share_read(some: Sequence[Reading], listed: bool = True) -> Figure:
    misses = [f"{one.picture}: {one.part}.{one.labelled} gave {one.got}" for one in some if not one.read]
    return Figure(len(some) - len(misses), len(some), misses if listed else ())


def parts_read(stills: Stills, judge: Judge, by_value: bool = False) -> dict[str, Figure]:
    """The share of parts that are read in each of the `WAYS`: in all, by set, and if asked, by part value."""
    figures = {}
    for way, (condition, with_baseline) in WAYS.items():
        every = list(readings(stills, judge, condition, with_baseline))
        groups = defaultdict(list)
        for one in every:
            groups[one.set_name].append(one)
        for one in sorted(every, key=lambda one: (one.part, one.labelled)) if by_value else ():
            groups[f"{one.part}.{one.labelled}"].append(one)
        figures[way] = _share_read(every)
        figures |= {f"{way}: {name}": _share_read(some, listed=False) for name, some in groups.items()}
    return figures


def _verdicts_at_rest(
    stills: Stills, judge: Judge, condition: str, with_baseline: bool
) -> dict[str, Verdict | None]:
    return {
        sitting.name: judge.judge(face, _resting(baseline) if with_baseline else None) if face else None
        for sitting, baseline, face, _ in stills.under(condition)
        if sitting.rest
    }


def _given_a_card(verdicts: dict[str, Verdict | None], deck: Deck, or_complaint: bool = False) -> Figure:
    """The faces that win a card. With `or_complaint`, also those that have a trouble or were not found."""
    wrong = []
    for name, verdict in verdicts.items():
        if verdict and verdict.card in deck:
            wrong.append(f"{name}: {verdict.card}")
        elif or_complaint and (complaint := verdict.trouble if verdict else _NO_FACE):
            wrong.append(f"{name}: {complaint}")
    return Figure(len(wrong), len(verdicts), wrong)


def looks(stills: Stills, judge: Judge, names: Iterable[str] = LOOKS) -> dict[str, Figure]:
    """For each look: the parts read, the points lost, and the resting faces that get a card or a complaint.

    The loss is against the same parts of the same pictures with no look. Hidden parts count on neither side.
    """
    figures, plain = {}, list(readings(stills, judge, NO_LOOK))
    for name in names:
        with_look = plain if name == NO_LOOK else readings(stills, judge, name)
        before, after = (
            _share_read([one for one in some if one.part not in LOOKS[name].hides])
            for some in (plain, with_look)
        )
        figures[f"{name}: parts read"] = after
        if name != NO_LOOK:
            figures[f"{name}: cost"] = Figure(100 * (before.share - after.share), after.total, unit="points")
        for way, with_baseline in (("no baseline", False), ("own baseline", True)):
            verdicts = _verdicts_at_rest(stills, judge, name, with_baseline)
            figures[f"{name}: rest disturbed, {way}"] = _given_a_card(verdicts, judge.deck, or_complaint=True)
    return figures


def _card_for(parts: dict[str, str], deck: Deck) -> str | None:
    """The card that asks for the most of these parts, and for nothing else."""
    cards = [card for card in deck if card.recipe.moved().items() <= parts.items()]
    return max(cards, key=lambda card: len(card.recipe.moved())).id if cards else None


def cards(stills: Stills, judge: Judge) -> dict[str, Figure]:
    """How the labelled pictures fare as cards, over all the `WAYS`.

    A picture's own card asks for its labelled parts and for nothing else. A wrong card asks for another
    value of one of them.
    """
    refused, outranked, wrong, count = [], [], [], 0
    for way, (condition, with_baseline) in WAYS.items():
        for sitting, baseline, _, faces in stills.under(condition):
            resting = _resting(baseline) if with_baseline else None
            for (path, parts), face in zip(sitting.grimaces, faces, strict=True):
                if not (card := _card_for(parts, judge.deck)):
                    continue
                count, name = count + 1, f"{sitting.name}/{path.stem}, {way}"
                verdict = judge.judge(face, resting) if face else None
                if not (verdict and verdict.target(card).match):
                    refused.append(f"{name}: {verdict.target(card).hint if verdict else _NO_FACE}")
                if not (verdict and verdict.ranking[0].card == card):
                    outranked.append(name)
                if verdict and (others := _wrong_cards(verdict, parts, judge.deck)):
                    wrong.append(f"{name}: {', '.join(others)}")
    return {
        "own card accepted": Figure(count - len(refused), count, refused),
        "own card first": Figure(count - len(outranked), count, outranked),
        "a wrong card accepted": Figure(len(wrong), count, wrong),
    }


def _wrong_cards(verdict: Verdict, parts: dict[str, str], deck: Deck) -> list[str]:
    return [
        card.id
        for card in deck
        if any(parts.get(part, value) != value for part, value in asked_values(card.recipe))
        and verdict.target(card.id).match
    ]


def ties(stills: Stills, judge: Judge) -> dict[str, Figure]:
    """From the sofa, the median score of an accepted picture, and how often two of one card tie."""
    by_card = defaultdict(list)
    for sitting, baseline, _, faces in stills.under(SOFA):
        for (_, parts), face in zip(sitting.grimaces, faces, strict=True):
            if face and (card := _card_for(parts, judge.deck)):
                by_card[card].append(judge.judge(face, _resting(baseline)).target(card))
    accepted = [[target.score for target in targets if target.match] for targets in by_card.values()]
    pairs, every = [pair for some in accepted for pair in combinations(some, 2)], list(chain(*accepted))
    return {
        "median score": Figure(float(np.median(every or 0)), len(every), unit="on {total} grimaces"),
        "two makers tie": Figure(sum(one == other for one, other in pairs), len(pairs)),
    }


def poor_pictures(stills: Stills, judge: Judge) -> dict[str, Figure]:
    """The tiny and the nearly black pictures, at rest or not, that are accepted for a wrong card."""
    figures = {}
    for condition in (TINY, NEARLY_BLACK):
        wrong = []
        for sitting, baseline, at_rest, faces in stills.under(condition):
            labels = [REST.parts(), *(grimace.parts for grimace in sitting.grimaces)]
            for parts, face in zip(labels, (at_rest, *faces), strict=True):
                if face:
                    wrong.append(bool(_wrong_cards(judge.judge(face, _resting(baseline)), parts, judge.deck)))
        figures[f"a wrong card accepted: {condition}"] = Figure(sum(wrong), len(wrong))
    return figures


def score_by_size(stills: Stills, judge: Judge) -> dict[str, Figure]:
    """How far the labelled card's score differs between a 70 px and a 140 px face. A lost face scores 0.

    Faces that were narrower than 140 px to begin with are left out.
    """

    def scores(condition: str) -> Iterator[int]:
        for close, found in zip(stills.under(CLOSE), stills.under(condition), strict=True):
            resting = _resting(found.baseline)
            for grimace, whole, face in zip(
                close.sitting.grimaces, close.grimaces, found.grimaces, strict=True
            ):
                card = _card_for(grimace.parts, judge.deck)
                if card and whole and whole.box_xywh[2] >= FACE_PX[LARGE]:
                    yield judge.judge(face, resting).target(card).score if face else 0

    gaps = np.subtract(list(scores(LARGE)), list(scores(SMALL)))
    if not gaps.size:
        return {}
    unit = "points, on {total} grimaces"
    return {
        "median difference, 70 and 140 px": Figure(float(np.median(abs(gaps))), len(gaps), unit=unit),
        "mean lead of 140 px": Figure(float(gaps.mean()), len(gaps), unit=unit),
    }


def cards_at_rest(stills: Stills, judge: Judge) -> dict[str, Figure]:
    """The resting faces that are given a card. A baseline is the same picture with other noise."""
    ways = {
        "up close, no baseline": (CLOSE, False),
        "from the sofa, no baseline": (SOFA, False),
        "from the sofa, own baseline": (SOFA, True),
    }
    return {
        f"given a card: {way}": _given_a_card(_verdicts_at_rest(stills, judge, *how), judge.deck)
        for way, how in ways.items()
    }


def cards_when_covered(stills: Stills, judge: Judge) -> dict[str, Figure]:
    """The resting faces behind a drawn thing that are given a card, and those that are told so."""
    verdicts = {}
    for person, (clear, hidden) in stills.covered():
        resting = RestingFace.of(clear)
        for name, face in hidden.items():
            verdicts[f"{person}, {name}"] = judge.judge(face, resting) if face else None
    told = [verdict.covered for verdict in verdicts.values() if verdict]
    return {
        "given a card": _given_a_card(verdicts, judge.deck),
        "told that it is covered": Figure(sum(told), len(told)),
    }
