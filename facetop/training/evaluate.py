"""Scoring a model on people whom it has not seen."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field, replace

import numpy as np

from facetop.deck import Deck
from facetop.errors import FacetopError
from facetop.i18n import tr
from facetop.judge import Judge, Verdict
from facetop.judge.priors import asked_values
from facetop.judge.verdict import AT_REST, UNSURE
from facetop.training import baselines
from facetop.training.dataset import Dataset, Item
from facetop.training.measure import PLAIN, SUBTLE, Rate, not_made, read_right
from facetop.training.predictions import Prediction
from facetop.training.train import Trainer, require_labels

FOLDS = 5
Table = dict[str, dict[str, Rate]]  # row, column


@dataclass(eq=False)
class Judged:
    """The predictions for one labelled face: the judge's verdicts, and the baseline methods' guesses."""

    item: Item
    deck: Deck  # that of its judge. It lacks a new card that only this face's person shows.
    has_baseline: bool  # whether another picture gave the resting face
    # By "judge", "alone" (no resting face), and each corruption. None for no face.
    verdicts: dict[str, Verdict | None]
    guesses: dict[str, str] = field(default_factory=dict)  # by baseline

    def card(self, by: str = "judge") -> str:
        """The predicted card's id, "rest" or "unsure". `by` is a key of `verdicts` or of `guesses`."""
        verdict = self.verdicts.get(by)
        return self.guesses.get(by) or (verdict.card if verdict else UNSURE)

    def accepts(self, card: str, by: str = "judge") -> bool:
        """Whether the face counts as a match for `card`, by the verdict that has the key `by`."""
        verdict = self.verdicts[by]
        return bool(verdict and card in self.deck and verdict.target(card).match)


def people(dataset: Dataset) -> list[str]:
    """The names of the dataset's people, sorted."""
    return sorted({item.person for item in dataset.items})


def cross_fitted(
    dataset: Dataset, trainer: Trainer, progress: Callable[[range], Iterable[int]]
) -> dict[str, Judge]:
    """For each person, a judge that was trained on other people only, in up to FOLDS folds.

    Args:
        dataset: Two people or more.
        trainer: Its seed decides the folds too.
        progress: Wraps the range of folds.
    """
    names = people(dataset)
    if len(names) < 2:
        raise FacetopError(
            tr("Splitting by person needs two people or more. Lay photos out as person/card/photo.jpg.")
        )
    folds = {
        names[i]: place % FOLDS
        for place, i in enumerate(np.random.default_rng(trainer.seed).permutation(len(names)))
    }

    def without(fold: int) -> Judge:
        others = dataset.training_side({item for item in dataset.items if folds[item.person] == fold})
        require_labels(others, trainer.alone)
        return trainer.judge_for(others)

    judges = [without(fold) for fold in progress(range(min(FOLDS, len(names))))]
    return {name: judges[fold] for name, fold in folds.items()}


def judge_all(dataset: Dataset, judges: dict[str, Judge]) -> list[Judged]:
    """Predict every face: by its person's judge, with and without a resting face, and by the baselines."""
    judged = {
        item: Judged(item, judges[item.person].deck, rest is not None, {})
        for item, rest in zip(dataset.items, dataset.rests(), strict=True)
    }
    trials = dict.fromkeys(name for item in dataset.items for name in item.trials)
    for judge in set(judges.values()):
        theirs = dataset.scoring({item for item in dataset.items if judges[item.person] is judge})
        verdicts = {"judge": theirs.verdicts(judge), "alone": theirs.verdicts(judge, with_rests=False)}
        for trial in trials:
            verdicts[trial] = replace(
                theirs, items=[item.trials.get(trial, item) for item in theirs.items]
            ).verdicts(judge)
        for place, item in enumerate(theirs.items):
            judged[item].verdicts = {name: column[place] for name, column in verdicts.items()}
    for name, cards in baselines.guesses(dataset).items():
        for item, card in zip(dataset.items, cards, strict=True):
            judged[item].guesses[name] = card
    return list(judged.values())


class Scores:
    """The evaluation's rates, predictions and worst faces, computed from the judged faces."""

    def __init__(self, dataset: Dataset, judged: Sequence[Judged]) -> None:
        self.dataset, self._deck = dataset, dataset.deck
        self.predictions = [Prediction.of(one.item, one.verdicts["judge"], one.deck) for one in judged]
        self.grimaces = [one for one in judged if one.item.card != AT_REST]
        self._resting = [one for one in judged if one.item.card == AT_REST]
        if self._resting and not self.grimaces:
            raise FacetopError(tr("Every face is at rest. Add photos of grimaces."))
        if not any(one.verdicts["judge"] for one in self.grimaces):
            raise FacetopError(tr("No usable face was found. Mend what was skipped, and try again."))
        groups = {
            "all": self.grimaces,
            "plain": [one for one in self.grimaces if one.item.card in PLAIN],
            "subtle": [one for one in self.grimaces if one.item.card in SUBTLE],
        }
        self._groups = {name: group for name, group in groups.items() if group}

    def right(self, one: Judged, by: str = "judge") -> bool:
        """Whether method `by` read a face correctly: its top card has the movements of the labelled one.

        A user-made card must itself be the top card.
        """
        if self.dataset.is_own(one.item):
            return one.card(by) == one.item.card
        return read_right(self.dataset.recipe(one.item), one.card(by), one.deck)

    def _rates(self, group: Sequence[Judged]) -> dict[str, Rate]:
        tops = [[rank.card for rank in v.top] if (v := one.verdicts["judge"]) else [] for one in group]
        return {
            "read right": Rate.of([self.right(one) for one in group]),
            "first place": Rate.of([one.card() == one.item.card for one in group]),
            "top five": Rate.of([one.item.card in top for one, top in zip(group, tops, strict=True)]),
            "accepted": Rate.of([one.accepts(one.item.card) for one in group]),
            "no resting face": Rate.of([self.right(one, "alone") for one in group]),
        }

    def _by(self, keys: Callable[[Item], Iterable[str]]) -> Table:
        names = sorted({key for one in self.grimaces for key in keys(one.item)})
        return {name: self._rates([one for one in self.grimaces if name in keys(one.item)]) for name in names}

    def _across(self, readers: Iterable[str]) -> Table:
        return {
            by: {
                name: Rate.of([self.right(one, by) for one in group]) for name, group in self._groups.items()
            }
            for by in readers
        }

    def _false_accepts(self) -> Table:
        deck = self._deck
        wrong = {
            card: [
                other.id
                for other in deck
                if (
                    other.id != card
                    if other.examples
                    else card in deck and not_made(deck[card].recipe, other.recipe)
                )
            ]
            for card in {one.item.card for one in self.grimaces}
        }

        def accepts(judged: Sequence[Judged], by: str, single: bool) -> Rate:
            return Rate.of(
                [
                    one.accepts(card, by)
                    for one in judged
                    for card in wrong.get(one.item.card, deck.ids)
                    if not single or len(asked_values(deck[card].recipe)) == 1
                ]
            )

        cases = {
            "a part was not made": (self.grimaces, "judge"),
            "at rest": ([one for one in self._resting if one.has_baseline], "judge"),
            "at rest, no resting face": (self._resting, "alone"),
        }
        return {
            name: {
                "any card asked": accepts(judged, by, False),
                "one-part card asked": accepts(judged, by, True),
                "given a card": Rate.of(
                    [one.card(by) in one.deck for one in judged if one.item.card == AT_REST]
                ),
            }
            for name, (judged, by) in cases.items()
        }

    def tables(self) -> dict[str, Table]:
        """Every table of rates that has rows, by its name in the report."""
        first = self.grimaces[0]
        trials = [name for name in first.verdicts if name not in ("judge", "alone")]
        tables = {
            "overall": {name: self._rates(group) for name, group in self._groups.items()},
            "false accepts": self._false_accepts(),
            "baselines": self._across(["judge", *first.guesses]) if first.guesses else {},
            "stress": self._across(["judge", *trials]) if trials else {},
            "parts": self._by(
                lambda item: [f"{part}: {value}" for part, value in asked_values(self.dataset.recipe(item))]
            ),
            "cards": self._by(lambda item: [item.card]),
            "people": self._by(lambda item: [item.person or "?"]),
            "groups": self._by(
                lambda item: (
                    [f"{name}: {value}" for name, value in item.entry.tags.items()] if item.entry else []
                )
            ),
        }
        return {name: table for name, table in tables.items() if table}

    def worst(self, count: int) -> list[Judged]:
        """Up to `count` misread or refused grimaces, the lowest score first."""

        def likeness(one: Judged) -> int:
            verdict = one.verdicts["judge"]
            return verdict.target(one.item.card).score if verdict and one.item.card in one.deck else -1

        return sorted(
            (one for one in self.grimaces if one.card() != one.item.card or not one.accepts(one.item.card)),
            key=likeness,
        )[:count]
