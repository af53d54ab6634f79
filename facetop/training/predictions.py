"""Each face's prediction, and the two summaries that `train` and `evaluate` both give."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from facetop.deck import Deck
from facetop.judge import Judge, Verdict
from facetop.judge.verdict import AT_REST
from facetop.training.dataset import Dataset, Item
from facetop.training.measure import Rate

NO_FACE = "no face"


@dataclass(frozen=True)
class Prediction:
    """What the judge made of one labelled face. The field names are keys in JSON, and columns in CSV."""

    file: str
    person: str
    label: str  # a card's id, or "rest"
    predicted: str  # a card's id, "rest", "unsure" or NO_FACE
    score: int | None  # against the labelled card
    right: bool  # whether it would win its card if that were asked for; or, at rest, gets none

    @classmethod
    def of(cls, item: Item, verdict: Verdict | None, deck: Deck) -> "Prediction":
        """The prediction that a verdict by the cards of `deck` stands for."""
        known = item.name, item.person, item.card
        if verdict is None:
            return cls(*known, NO_FACE, None, False)
        if item.card not in deck:
            return cls(*known, verdict.card, None, item.card == AT_REST and verdict.card not in deck)
        target = verdict.target(item.card)
        return cls(*known, verdict.card, target.score, bool(target.match))


def predict(dataset: Dataset, judge: Judge) -> list[Prediction]:
    """Judge every face of a dataset."""
    verdicts = dataset.verdicts(judge)
    return [
        Prediction.of(item, verdict, judge.deck)
        for item, verdict in zip(dataset.items, verdicts, strict=True)
    ]


def rate_right(predictions: Sequence[Prediction]) -> Rate:
    """How many of the faces are right."""
    return Rate.of([one.right for one in predictions])


def confusion_matrix(predictions: Sequence[Prediction]) -> dict[str, Any]:
    """The sorted `labels`, and a square `matrix` of counts. Rows are labelled, and columns predicted."""
    counts = Counter((one.label, one.predicted) for one in predictions)
    labels = sorted({name for pair in counts for name in pair})
    return {"labels": labels, "matrix": [[counts[row, column] for column in labels] for row in labels]}
