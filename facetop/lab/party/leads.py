"""How often, among five real people, the one who makes the card leads a Showdown."""

import random
import re
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from facetop.deck import Card, Recipe, standard_deck
from facetop.judge import Judge, RestingFace, Verdict
from facetop.party.camera.pose import at_rest
from facetop.vision import FaceFinder, read_photo

PLAYERS = 5
ROUNDS = 20_000
# IMPA-FACE3D's photos, by their number.
_IMPA = {1: "grin", 2: "sad", 3: "surprise", 4: "angry", 5: "disgust", 7: "gape", 8: "sleep", 9: "kiss"}


class Grimace(NamedTuple):
    """One photo of a real person making a standard card, with the judge's verdict on it."""

    person: str
    card: Card
    verdict: Verdict


def _photos(person: Path) -> Iterator[tuple[str, Path]]:
    """Each photo of one person that shows "rest" or exactly a standard card, with that id."""
    by_recipe = {card.recipe: card.id for card in standard_deck()}
    for photo in sorted(person.glob("bmp/*_img.bmp")):
        number = int(photo.name.split("-")[1][:2])
        if card := "rest" if number == 0 else _IMPA.get(number):
            yield card, photo
    for photo in sorted(person.glob("*.png")):
        recipe = Recipe(**dict(re.findall(r"(brows|eyes|mouth|head)-([a-z]+)", photo.stem)))
        if card := "rest" if photo.stem == "rest" else by_recipe.get(recipe):
            yield card, photo


def read_people(folder: Path) -> list[Grimace]:
    """Judge the photos in a folder that has a subfolder for each person.

    Those are laid out as IMPA-FACE3D's are, or hold `rest.png`, `mouth-kiss.png` and so on. As at a party,
    each is judged against their own resting face, so people without one are left out.
    """
    grimaces, judge, deck = [], Judge(), standard_deck()
    with FaceFinder(1) as finder:
        for person in sorted(one for one in folder.iterdir() if one.is_dir()):
            faces = [
                (card, face) for card, photo in _photos(person) for face in finder.find(read_photo(photo))
            ]
            if rests := [RestingFace.of(face) for card, face in faces if card == "rest"]:
                pulled = ((card, face) for card, face in faces if card != "rest")
                grimaces += [
                    Grimace(person.name, deck[card], judge.judge(face, rests[0])) for card, face in pulled
                ]
    return grimaces


def showdown_score(verdict: Verdict, card: Card) -> int:
    """The score, from 0 to 100, that a Showdown would give a face held still with this verdict.

    It is `BestHold.score` for a single photo, which has no frames to hold.
    """
    return 0 if verdict.trouble or at_rest(verdict, card) else max(verdict.target(card.id).score, 1)


def leads(
    grimaces: Sequence[Grimace], score: Callable[[Verdict, Card], int] = showdown_score, rounds: int = ROUNDS
) -> dict[str, tuple[int, int]]:
    """Simulate five-player Showdown rounds, and count how often the player who makes the card wins alone.

    Each photo is that player equally often. Four other people, drawn at random, each show a photo of another
    card.

    Args:
        grimaces: The judged photos.
        score: Scores a verdict against a card.
        rounds: About how many to simulate in all.

    Returns:
        By card id, the rounds led and the rounds played.
    """
    rng, led, played = random.Random(0), Counter[str](), Counter[str]()
    scores = {card: [score(one.verdict, card) for one in grimaces] for card in {one.card for one in grimaces}}
    for number, (person, card, _) in enumerate(grimaces):
        rivals: dict[str, list[int]] = {}
        for other, one in enumerate(grimaces):
            if one.person != person and one.card != card:
                rivals.setdefault(one.person, []).append(scores[card][other])
        for _ in range(rounds // len(grimaces) if len(rivals) >= PLAYERS - 1 else 0):
            best = max(rng.choice(rivals[name]) for name in rng.sample(list(rivals), PLAYERS - 1))
            led[card.id] += scores[card][number] > best
            played[card.id] += 1
    return {card: (led[card], played[card]) for card in played}


def share(results: dict[str, tuple[int, int]]) -> float:
    """The overall win rate, from 0 to 1, of the per-card (won, played) counts that `leads` returns."""
    return sum(led for led, _ in results.values()) / max(1, sum(played for _, played in results.values()))
