"""How sure each own card is: cross-validation over its takes, and which take would help."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace

import numpy as np

from facetop.deck import Card, Deck
from facetop.i18n import tr
from facetop.judge import Judge
from facetop.judge.examples import faces_in, reading_of
from facetop.judge.identity_embedding import SURELY_SAME_PERSON_SIMILARITY, identity_embedding_of

_FOLDS = 4


@dataclass
class HeldOutScore:
    """What an own card makes of takes that it was not given.

    Attributes:
        tested: How many of its takes were tried without themselves. None is, while it has only one.
        missed: The places of those that it did not accept.
        mistaken: The ids of other cards, one of whose takes it accepted.
        one_person: Whether all its takes seem to be of one person.
    """

    tested: int = 0
    missed: list[int] = field(default_factory=list)
    mistaken: list[str] = field(default_factory=list)
    one_person: bool = True

    def brief(self) -> str:
        """The score in a word, such as "3/4"."""
        return f"{self.tested - len(self.missed)}/{self.tested}" if self.tested else tr("untested")

    def text(self, cards: Sequence[Card]) -> str:
        """How sure the card is, and what would help, with the names that `cards` now have."""
        if not self.tested:
            score = tr("Unsure: one take cannot be tested, and many people who copy it would be refused.")
        else:
            score = tr("Takes recognised when held out: {score}.", score=self.brief())
        return f"{score} {self._advice(cards)}"

    def _advice(self, cards: Sequence[Card]) -> str:
        if other := next((card for card in cards if card.id in self.mistaken), None):
            return tr('It also accepts "{name}": record that grimace with "Not this".', name=other.name)
        if not self.tested:
            return tr("Record another, or somebody else's.")
        if self.missed:
            return tr("Record another like take {number}, or remove that one.", number=self.missed[0] + 1)
        if self.one_person:
            return tr("They all seem to be of one person: somebody else's would help most.")
        return tr("It needs no more.")


def held_out_scores(cards: Sequence[Card]) -> dict[str, HeldOutScore]:
    """Score each card that is matched by its takes, by id. The judge itself tries them, without each take."""
    own = [card for card in cards if card.examples and not card.classifier]
    scores = {card.id: HeldOutScore(one_person=_is_of_one_person(card)) for card in own}
    for fold in range(min(_FOLDS, max((len(card.examples) for card in own), default=0))):
        judge = Judge(Deck([_without_fold(card, fold) for card in cards], "held out"))
        for card in own:
            for place in range(fold, len(card.examples), _FOLDS):
                samples, rest = faces_in(take := card.examples[place])
                verdict = judge.verdict(reading_of(take), movement=judge.movement(samples[0], rest))
                accepted = verdict.own_cards_accepted
                if len(card.examples) > 1:
                    scores[card.id].tested += 1
                    if card.id not in accepted:
                        scores[card.id].missed.append(place)
                for other in scores.keys() & accepted - {card.id}:
                    scores[other].mistaken.append(card.id)
    return scores


def _without_fold(card: Card, fold: int) -> Card:
    kept = tuple(take for place, take in enumerate(card.examples) if place % _FOLDS != fold)
    return replace(card, examples=kept) if kept else card


def _is_of_one_person(card: Card) -> bool:
    faces = (faces_in(take) for take in card.examples)
    people = np.array(
        [identity_embedding_of(samples[0] if rest is None else rest) for samples, rest in faces]
    )
    return bool((people @ people[0] >= SURELY_SAME_PERSON_SIMILARITY).all())
