"""Fitting a model, and a deck of any new grimaces, on the user's own data."""

from collections import defaultdict
from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import NamedTuple

from facetop.deck import PARTS, Deck
from facetop.deckmaker.draft import Draft
from facetop.errors import FacetopError
from facetop.i18n import tr
from facetop.judge import Judge, Model
from facetop.judge.adapt import adapt, blend_models
from facetop.judge.samples import Samples
from facetop.judge.verdict import AT_REST
from facetop.training.check import TEMPERS, choose_blend
from facetop.training.dataset import Dataset, Item
from facetop.training.doubts import Doubt, doubts
from facetop.training.own_cards import add_card


class Trained(NamedTuple):
    """What one training gave."""

    model: Model
    deck: Deck | None  # if cards were added, or got new takes
    faces: int  # how many were learnt from
    warnings: list[str]


@dataclass(frozen=True)
class Trainer:
    """How to train. `facetop train`, its check and `facetop evaluate --fit` all train with one of these.

    Attributes:
        base: The model that is fine-tuned, and that raises the doubts.
        alone: Whether to fit from scratch instead.
        insist: Whether to learn the faces that contradict their label.
        keep_worse: Whether to learn all of it, even at other people's cost.
        seed: For a fit from scratch.
        step: Called as a fit from scratch advances.
    """

    base: Model
    alone: bool = False
    insist: bool = False
    keep_worse: bool = False
    seed: int = 0
    step: Callable[[], object] = lambda: None

    def judge_for(self, dataset: Dataset) -> Judge:
        """Train, and return a judge of the result. Its own cards have no pictures."""
        trained = self.train(dataset, doubts(dataset, self.base), pictured=False)
        return Judge(trained.deck or dataset.deck, trained.model)

    def usable(self, dataset: Dataset, doubted: dict[Item, Doubt]) -> Dataset:
        """The faces to learn from: all but the doubted ones that are not believed."""
        return dataset.without(
            {item for item, doubt in doubted.items() if not (doubt.believed or self.insist)}
        )

    def train(self, dataset: Dataset, doubted: dict[Item, Doubt], pictured: bool = True) -> Trained:
        """Fit a model on the standard cards' faces, and make cards of the others.

        Args:
            dataset: The labelled faces.
            doubted: What `doubts` found among them.
            pictured: Whether own cards get their pictures.
        """
        seen = frozenset(item.fingerprint for item in dataset.items if item.features is not None)
        dataset = self.usable(dataset, doubted)
        model, warnings = self._fit(dataset, {item for item, doubt in doubted.items() if doubt.believed})
        model = replace(model, fitted_on=seen if self.alone else seen | self.base.fitted_on)
        draft, by_card = Draft.of(dataset.deck), defaultdict(list)
        for one in dataset.scoring(set(filter(dataset.is_own, dataset.items))).readings(model):
            by_card[one.item.card].append(one)
        for card, faces in by_card.items():
            name = dataset.new_labels.get(card) or dataset.deck[card].name
            warnings += add_card(draft, card, name, faces, pictured)
        changed = list(map(id, draft.cards)) != list(map(id, dataset.deck))
        faces_learnt = sum(item.features is not None for item in dataset.items)
        return Trained(model, draft.deck("trained") if changed else None, faces_learnt, warnings)

    def _fit(self, dataset: Dataset, believed: set[Item]) -> tuple[Model, list[str]]:
        standard = {
            item.card for item in dataset.items if item.features is not None and not dataset.is_own(item)
        }
        if not standard - {AT_REST}:  # resting faces alone would only teach it that nothing moves
            return self.base, []
        samples = dataset.samples(believed)
        if self.alone:
            from facetop.training.fit import fit  # scikit-learn is slow to import

            return fit(samples, self.seed, self.step), _lost_cards(samples, dataset.deck)
        adapted = adapt(self.base, samples)
        if self.keep_worse or (blend := choose_blend(self.base, adapted)) == TEMPERS[0]:
            return adapted, []
        warning = tr("To spare other people, it learnt less than it could. --keep-worse learns all.")
        return blend_models(self.base, adapted, *blend), [warning]


def require_labels(dataset: Dataset, alone: bool) -> None:
    """Raise FacetopError unless the dataset has two labels to tell apart, or a user-made card to add.

    With `alone`, for a fit from scratch, own cards do not count.
    """
    items = [item for item in dataset.items if item.features is not None]
    if not items:
        raise FacetopError(tr("No usable face was found. Mend what was skipped, and try again."))
    cards = sorted({item.card for item in items if not (alone and dataset.is_own(item))})
    if len(cards) < 2 and alone and any(map(dataset.is_own, items)):
        raise FacetopError(
            tr(
                "A fit from scratch needs two standard labels or more, rest included. "
                "New grimaces do not count."
            )
        )
    if len(cards) < 2 and not any(map(dataset.is_own, items)):
        raise FacetopError(
            tr('Every face is labelled "{card}". Add another card, or resting faces.', card=items[0].card)
        )


def _lost_cards(samples: Samples, deck: Deck) -> list[str]:
    """A warning on any cards that a model which knows only these samples can never award."""
    columns = zip(PARTS, samples.labels.T, strict=True)
    known = {(part, PARTS[part][label]) for part, labels in columns for label in labels if label >= 0}
    lost = sum(not card.examples and not card.recipe.moved().items() <= known for card in deck)
    text = tr(
        "With --alone, the model knows only what your data shows: {lost} of the {count} cards can never "
        "be won. Leave out --alone to keep them.",
        lost=lost,
        count=len(deck),
    )
    return [text] if lost else []
