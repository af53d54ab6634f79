"""Matching a face's part probabilities against the cards."""

import math
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np

from facetop.deck import PARTS, REST, Deck
from facetop.deck.recipe import VALUES
from facetop.i18n import tr
from facetop.judge.config import JudgeConfig
from facetop.judge.examples import Comparison, Examples
from facetop.judge.hints import TROUBLES, hint_for, hint_to_copy
from facetop.judge.model import PART_SLICES, VALUE_COUNT, normalise_by_part
from facetop.judge.movement import Movement
from facetop.judge.priors import (
    FORGIVEN_WEIGHT,
    card_embedding,
    recipe_embedding,
    recipe_of,
)
from facetop.judge.visibility import Visibility

AT_REST, UNSURE = "rest", "unsure"
_AT_REST = [VALUES.index(value) for value in ("brows.rest", "eyes.open", "mouth.rest")]


class Ranked(NamedTuple):
    """A card's id, and a face's score against it from 0 to 100."""

    card: str
    score: int


@dataclass(frozen=True)
class Target:
    """How a face compares with one card: its likeness, the referee's decision, and what to change."""

    card: str
    score: int  # 0 to 100
    match: bool  # the referee's decision
    hint: str  # empty on a match
    hint_part: str | None
    parts: dict[str, int]  # 0 to 100 for each part


class CardSpace:
    """A deck's card embeddings as matrices, to compare a face with all at once. The last row is rest."""

    def __init__(self, deck: Deck, config: JudgeConfig) -> None:
        self.deck, self.config = deck, config
        self.row = {card_id: row for row, card_id in enumerate(deck.ids)}
        self.embeddings = np.array(
            [*(card_embedding(card, config) for card in deck), recipe_embedding(REST, config)]
        )
        recipes = [*(card.recipe for card in deck), REST]
        self.asked = np.array([[part in recipe.moved() for part in PARTS] for recipe in recipes])
        self.examples = Examples(list(deck)) if any(card.examples for card in deck) else None
        self.prior_odds = np.ones(VALUE_COUNT, np.float32)
        self.prior_odds[_AT_REST] = math.exp(-config.rest_discount)
        by_part = np.zeros((len(PARTS), VALUE_COUNT), np.float32)
        for row, span in enumerate(PART_SLICES.values()):
            by_part[row, span] = 1
        # cards x parts x values: times `part_probs`, each part's likeness and its chance of passing.
        self.weights = self.embeddings[:, None] * by_part
        self.passes = (self.weights >= FORGIVEN_WEIGHT).astype(np.float32)


class Verdict:
    """One face compared with all the cards of a deck: which it shows, and how close it is to each.

    Args:
        part_probs: The probability of every value of every part.
        space: The deck's card embeddings.
        visibility: What can be seen. A hidden part wins no card, and blocks none that does not ask for it.
        movement: The face's offset from rest in the expression subspace, by which own cards are matched.

    Attributes:
        card: The id of the card that it shows, "rest" or "unsure".
        trouble: None, or why the face cannot be judged: a key of `hints.TROUBLES`. A hidden part is a
            trouble only while the others show no card.
        config: The thresholds that it was judged by.
    """

    def __init__(
        self,
        part_probs: np.ndarray,
        space: CardSpace,
        visibility: Visibility,
        movement: Movement | None = None,
    ) -> None:
        self.part_probs = part_probs = visibility.masked(part_probs)
        self._movement = movement
        self.visibility, self.config = visibility, (config := space.config)
        self._space = space
        self._discounted = normalise_by_part(part_probs * space.prior_odds)
        # cards x parts: each part's likeness, and its chance of passing.
        by_part, passing = (
            (rows.reshape(-1, VALUE_COUNT) @ probs).reshape(-1, len(PARTS))
            for rows, probs in ((space.weights, part_probs), (space.passes, self._discounted))
        )
        self._likeness = by_part.prod(axis=1)
        made_from = config.made_beside_hidden if visibility.obstacle else config.made
        self._passing = passing
        # 1 or more where a part passes.
        self._margins = passing / np.where(space.asked, made_from, config.left_alone)
        rests = self._likeness.argmax() == len(space.deck)
        # A card whose own parts are in doubt ranks behind a plainer one that is surely there.
        made = ((self._margins >= 1) | ~space.asked).all(axis=1)
        self._likeness[~made] *= config.in_doubt
        self._own: Comparison | None = None
        self._likeness_if_asked = self._likeness.copy()
        if space.examples:
            self._weigh_examples(space.examples, made)
            self._likeness_if_asked[space.examples.rows] = self._likeness[space.examples.rows]
        best = int(self._likeness.argmax())
        is_own = bool(self._own and self._own.accepted.any())
        sure = (
            rests
            if best == len(space.deck)
            else made[best] and (is_own or self._certainty(best) >= config.named)
        )
        shows_card = sure and best < len(space.deck)
        self.trouble = visibility.trouble or (None if shows_card else visibility.obstacle)
        if self.trouble or not sure:
            self.card = UNSURE
        else:
            self.card = AT_REST if best == len(space.deck) else space.deck.ids[best]

    def _certainty(self, row: int) -> float:
        return float(self._passing[row].min(where=self._space.asked[row], initial=1))

    def _weigh_examples(self, examples: Examples, made: np.ndarray) -> None:
        """An own card that is accepted ranks before all else, and one that is not ranks after the winner.

        That takes nothing from a standard card that is asked for.
        """
        rows, in_doubt = examples.rows, self.config.in_doubt
        if self.covered:  # an own card is matched on the whole face
            made[rows], self._likeness[rows] = False, 0
            return
        if self._movement is None:  # only the reading is known, so the recipes must do
            made[rows] &= self._space.asked[rows].any(axis=1)
            self._likeness[rows] *= np.where(made[rows], 1, in_doubt)
            return
        self._own = examples.compare(self._movement, self.part_probs)
        accepted, likeness = self._own.accepted, self._own.likeness
        self._likeness[rows] = 0
        if accepted.any():
            self._likeness *= in_doubt * likeness[accepted].min()
        ceiling = likeness[accepted].min() if accepted.any() else self._likeness.max()
        self._likeness[rows] = np.where(accepted, likeness, in_doubt * likeness * min(ceiling, 1))
        made[rows] = accepted

    @cached_property
    def parts(self) -> dict[str, str]:
        """The likeliest value of each part of the face."""
        return recipe_of(self._discounted).parts()

    @cached_property
    def ranking(self) -> list[Ranked]:
        """Every card's id and score, the highest first."""
        order = np.argsort(-self._likeness[:-1], kind="stable")
        return [Ranked(self._space.deck.ids[row], self._score(self._likeness[row])) for row in order]

    @property
    def top(self) -> list[Ranked]:
        """The first five of `ranking`."""
        return self.ranking[:5]

    def target(self, card_id: str) -> Target:
        """Compare the face with one card. Raises FacetopError if the deck has no card of that id."""
        card = self._space.deck[card_id]
        row = self._space.row[card_id]
        if self._own and self._space.examples and card.examples:
            return self._own_target(card_id, self._own, self._space.examples.rows.index(row))
        margins, passing = self._margins[row], self._space.passes[row] @ self.part_probs
        # What the card asks for comes before what it would rather not see.
        failing = np.where(margins < 1, margins + ~self._space.asked[row], np.inf)
        worst = list(PARTS)[int(failing.argmin())] if margins.min() < 1 else None
        trouble = self.trouble or self.visibility.hidden.get(worst or "")
        if card.examples:
            trouble = trouble or self.visibility.obstacle
        match = not trouble and worst is None
        if trouble:
            hint, worst = tr(TROUBLES[trouble]), None
        else:
            hint = hint_for(worst, card.recipe.parts()[worst]) if worst else ""
        parts = {
            part: round(100 * min(float(chance), 1) ** self.config.score_power)
            for part, chance in zip(PARTS, passing, strict=True)
        }
        return Target(card_id, self._score(self._likeness_if_asked[row]), match, hint, worst, parts)

    def _own_target(self, card_id: str, own: Comparison, place: int) -> Target:
        match = bool(own.accepted[place]) and not self.trouble
        score = self._score(self._likeness[self._space.row[card_id]])
        worst = None if match or self.trouble else list(PARTS)[int(own.misfits[place].argmax())]
        hint = tr(TROUBLES[self.trouble]) if self.trouble else hint_to_copy(worst) if worst else ""
        parts = {part: round(100 * float(share)) for part, share in zip(PARTS, own.parts[place], strict=True)}
        return Target(card_id, score, match, hint, worst, parts)

    @property
    def own_cards_accepted(self) -> set[str]:
        """The ids of the own cards whose takes the face matches."""
        if self.trouble or not (self._own and self._space.examples):
            return set()
        return {self._space.deck.ids[row] for row in np.array(self._space.examples.rows)[self._own.accepted]}

    def hiding(self, card_id: str) -> str | None:
        """What hides a part that the card moves, as a key of `hints.TROUBLES`; None if nothing does."""
        return self.visibility.hiding(self._space.deck[card_id].recipe.moved())

    def biased_toward(self, card_id: str, log_odds: float) -> "Verdict":
        """A copy of the verdict, biased by `log_odds` toward the values that one card asks for.

        Below 0, the bias is against them.
        """
        odds = self.part_probs.copy()
        for part, value in self._space.deck[card_id].recipe.moved().items():
            odds[VALUES.index(f"{part}.{value}")] *= math.exp(log_odds)
        return self.with_part_probs(normalise_by_part(odds))

    def with_part_probs(self, part_probs: np.ndarray) -> "Verdict":
        """The verdict on the same picture with other part probabilities."""
        return Verdict(part_probs, self._space, self.visibility, self._movement)

    @property
    def whole_face_trouble(self) -> str | None:
        """The `trouble` for a caller that keeps the whole face: any covered part counts."""
        return self.trouble or self.visibility.obstacle

    @property
    def covered(self) -> bool:
        """Whether a part is covered or out of the frame, other than brows under a fringe."""
        return self.visibility.obstacle is not None

    def _score(self, likeness: float) -> int:
        return round(100 * min(float(likeness), 1) ** self.config.score_power)
