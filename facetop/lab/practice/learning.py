"""What learning in play does to a player's model, on rendered people who were kept out of fitting.

Each person has a manner of their own, and often underplays. In 200 attempts they make the card eight times
in ten, and otherwise rest or make another. They correct every wrong verdict, except that in one attempt of
ten they say the opposite of the truth. Other pictures of the same person are judged before and after.
"""

import argparse
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from functools import cache, partial
from pathlib import Path

import cv2
import numpy as np

from facetop.deck import REST, Card, standard_deck
from facetop.deck.recipe import VALUES
from facetop.judge import Geometry, Judge, Model, PersonalModel, RestingFace, Seen
from facetop.judge.encoders import encode
from facetop.judge.model import shipped_model
from facetop.lab.fitting.gather import people
from facetop.lab.render.acting import Style
from facetop.lab.render.puppet import Viewpoint
from facetop.lab.render.studio import Renderer
from facetop.lab.render.webcam import Webcam
from facetop.personal.feedback import Feedback, learn
from facetop.vision import FaceFinder, read_photo

ATTEMPTS, ROUND, LIES = 200, 10, 0.1
_EFFORT = (-0.15, 0.6)
_WEBCAM = Webcam(
    scale=1, gains_bgr=(1, 1, 1), gamma=1, saturation=1, haze=0, blur_px=0.6, noise=2, quality=85
)
# Pictures of each person: to learn the resting face from, and to test each card and rest on.
_RESTS, _TESTS, _REST_TESTS = 10, 8, 60
DECK = standard_deck()
_JUDGE = Judge(DECK)


def script(rng: np.random.Generator) -> tuple[list[Card], list[Card | None]]:
    """Plan a simulated player's practice: the cards dealt, and the card that each picture really shows.

    None stands for a resting face.
    """
    cards = list(DECK)
    dealt = [cards[n] for n in np.concatenate([rng.permutation(len(cards)) for _ in range(4)])[:ATTEMPTS]]
    made: list[Card | None] = []
    for card in dealt:
        lot = rng.random()
        if lot < 0.8:
            made.append(card)
        elif lot < 0.9:
            made.append(None)
        else:
            made.append(cards[rng.integers(len(cards))])
    return dealt, [*[None] * _RESTS, *made, *cards * _TESTS, *[None] * _REST_TESTS]


def pictures(
    faces: Path, photo: Path, shown: list[Card | None], seed: int, kept: Path
) -> Iterator[np.ndarray]:
    """Render one synthetic person making each card of `shown`. The pictures are cached in `kept`."""
    files = [kept / f"{seed}-{n}.jpg" for n in range(len(shown))]
    if not files[-1].exists():
        studio, rng = Renderer(faces / "ict" / "face_model.npz"), np.random.default_rng([seed, 2])
        recipes = [card.recipe if card else REST for card in shown]
        poses = studio.poses(
            studio.puppet(photo, rng), recipes, rng, Style(_EFFORT, seed), Viewpoint(), _RESTS
        )
        for file, (picture, _) in zip(files, poses, strict=True):
            file.write_bytes(cv2.imencode(".jpg", _WEBCAM.take(picture, rng))[1].tobytes())
    return map(read_photo, files)


def judged(model: Model, resting: RestingFace, seen: Seen) -> Seen:
    """A copy of `seen` whose verdict is recomputed with this model and this resting face."""
    verdict = _JUDGE.verdict(model.predict_proba(seen.features, resting.features), seen.verdict.visibility)
    return Seen(seen.face, seen.features, verdict, seen.geometry)


@cache
def passes_for(shown: Card | None) -> set[str]:
    """The ids of all cards that would accept a perfectly read face of the card `shown` (None for rest)."""
    recipe = shown.recipe if shown else REST
    ideal = np.array(
        [recipe.parts()[name.split(".")[0]] == name.split(".")[1] for name in VALUES], np.float32
    )
    verdict = _JUDGE.verdict(ideal)
    return {card.id for card in DECK if verdict.target(card.id).match}


def play(
    dealt: list[Card],
    shown: list[Card | None],
    faces: list[Seen],
    rng: np.random.Generator,
    answers: Counter[str],
) -> tuple[RestingFace, PersonalModel]:
    """Simulate one person's attempts and corrections, and return their resting face and personal model.

    Args:
        dealt: The card of each attempt.
        shown: What each picture shows, from `script`.
        faces: Each picture's face.
        rng: Decides when the person lies.
        answers: Counts what became of each offer to learn.
    """
    base, personal, wins = shipped_model(), PersonalModel(), []
    resting = RestingFace(np.median([seen.features for seen in faces[:_RESTS]], axis=0))
    offer = partial(learn, base, resting=resting, rest_faces=faces[:_RESTS])
    for number, (card, made, face) in enumerate(zip(dealt, shown[_RESTS:], faces[_RESTS:], strict=False), 1):
        seen, lies = judged(personal.model(base), resting, face), rng.random() < LIES
        matched, says_made = seen.verdict.target(card.id).match, (card.id in passes_for(made)) != lies
        if matched != says_made:
            answer, personal = offer(personal, examples=[Feedback([seen], card, says_made)])
            answers[f"{'wrong' if lies else 'true'} corrections, {answer.name}"] += 1
        elif matched:
            wins.append(Feedback([seen], card))
        if wins and number % ROUND == 0:
            answer, personal = offer(personal, examples=wins)
            answers[f"rounds of wins, {answer.name}"] += 1
            wins = []
    return resting, personal


def main(parser: argparse.ArgumentParser, argv: Sequence[str]) -> None:
    """The `measure-learning` command: measure accuracy before and after a model learns from corrections.

    The players who correct it are simulated, and sometimes lie.
    """
    parser.add_argument("faces", type=Path, help="the folder of faces that the model is fitted from")
    parser.add_argument("cache", type=Path, help="a folder for the rendered pictures")
    parser.add_argument("--people", type=int, nargs=2, default=(0, 6), metavar=("FROM", "TO"))
    options = parser.parse_args(argv)
    options.cache.mkdir(parents=True, exist_ok=True)
    answers: Counter[str] = Counter()
    counts: dict[str, dict[str, list[bool]]] = {when: defaultdict(list) for when in ("before", "after")}
    for seed, folder in list(enumerate(people(options.faces, held_out=True)))[slice(*options.people)]:
        rng = np.random.default_rng([seed, 1])
        dealt, shown = script(rng)
        with FaceFinder(max_faces=1) as finder:
            found = [
                finder.find(picture)[0]
                for picture in pictures(options.faces, folder / "rest.jpg", shown, seed, options.cache)
            ]
        faces = [Seen(face, encode(face), _JUDGE.judge(face), Geometry(face)) for face in found]
        resting, personal = play(dealt, shown, faces, rng, answers)
        for when, model in (("before", shipped_model()), ("after", personal.model(shipped_model()))):
            for card, face in list(zip(shown, faces, strict=True))[_RESTS + ATTEMPTS :]:
                verdict = judged(model, resting, face).verdict
                taken = {other.id: verdict.target(other.id).match for other in DECK}
                wrong = [match for other, match in taken.items() if other not in passes_for(card)]
                if card:
                    counts[when][card.id].append(taken[card.id])
                    counts[when]["the right card"].append(taken[card.id])
                    counts[when]["a grimace, for a given wrong card"] += wrong
                counts[when][f"{'a grimace' if card else 'a resting face'}, for any wrong card"].append(
                    any(wrong)
                )
    rates = {key: [100 * np.mean(counts[when][key]) for when in counts] for key in counts["before"]}
    worst = sorted(DECK.ids, key=lambda key: rates[key][1] - rates[key][0])[:4]
    print("Accepted, with the four cards that gained least:")
    for key in (*(key for key in rates if key not in DECK), *worst):
        print(f"  {key}: {rates[key][0]:.2f}%, then {rates[key][1]:.2f}%, of {len(counts['after'][key])}")
    print(*(f"{kind}: {count}" for kind, count in sorted(answers.items())), sep="\n")
