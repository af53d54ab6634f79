"""The coach on real people: wrong moves in the warm-up, honest ones, corrective hints, and One part alone."""

import argparse
import json
from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import replace
from functools import cached_property
from itertools import cycle
from pathlib import Path
from typing import Any

import cv2
import numpy as np
from threadpoolctl import threadpool_limits

from facetop.deck import standard_deck
from facetop.judge import Judge, Model, PersonalModel, Players, RestingFace, Scene, Seen, Watcher
from facetop.judge.model import shipped_model
from facetop.judge.priors import asked_values
from facetop.lab.figures.labelled import LabelledSets
from facetop.lab.room.actors import Actor, load_actors
from facetop.lab.room.sofa import Figure, photograph
from facetop.personal.lesson import FIRST_REST, STEPS
from facetop.personal.moves import MOVES
from facetop.practice.corrections import correction_for
from facetop.practice.player_session import PlayerSession, Services
from facetop.practice.stillness import stillness
from facetop.practice.warmup import ALL_MOVES, WarmUp, WarmUpPhase
from facetop.profiles import new_guest
from facetop.vision import Frame, read_photo

# The move that each of an actor's photos shows.
MOVE_OF = {"grin": "mouth.grin", "gape": "mouth.open", "kiss": "mouth.kiss", "sleep": "eyes.shut"}
_FPS, _FACE_PX, _FRAMES = 5, 130, 8
# A pupil who gets nowhere for this long skips the move.
_PATIENCE_S = 12
# In an actor's cut-out: the rows of the brows and of the upper face's end, and how far brows are warped up.
_BROWS_Y, _NOSE_Y, _BROWS_LIFT_PX = 88, 145, 4


class Pupil:
    """One real person at the laptop in a dim room. Each face is read once, in a few noisy, swaying frames.

    Attributes:
        faces: For "rest" and each of their photos, the frames that the warm-up is shown.
        others: Frames of the same faces, smaller and tilted, which no warm-up learns from.
    """

    def __init__(self, actor: Actor, watcher: Watcher, strength: float = 1.0) -> None:
        self.name, self._judge = actor.name, Judge()
        rest = actor.pictures["rest"]
        pictures = {
            face: cv2.addWeighted(picture, strength, rest, 1 - strength, 0)
            for face, picture in actor.pictures.items()
            if face in (*MOVE_OF, "rest")
        }
        self.faces = {face: _filmed(watcher, one, _FACE_PX, 0) for face, one in pictures.items()}
        self.others = {face: _filmed(watcher, one, 0.8 * _FACE_PX, 5) for face, one in pictures.items()}

    @cached_property
    def won_untaught(self) -> dict[str, set[str]]:
        """`cards_won` with the shipped model."""
        return self.cards_won(shipped_model())

    def cards_won(self, model: Model) -> dict[str, set[str]]:
        """For each of their faces, the standard cards that it matches in most of the `others`."""
        rest = np.median([scene.faces[0].features for scene in self.others["rest"]], axis=0)
        won = {}
        for face, scenes in self.others.items():
            features = np.array([scene.faces[0].features for scene in scenes])
            verdicts = list(
                map(self._judge.verdict, model.predict_proba(features, np.tile(rest, (len(scenes), 1))))
            )
            won[face] = {
                card
                for card in standard_deck().ids
                if sum(verdict.target(card).match for verdict in verdicts) > len(scenes) / 2
            }
        return won

    def warm_up(
        self, shown: Mapping[str, str], insisting: bool = False, former: PersonalModel | None = None
    ) -> PersonalModel | None:
        """Go through the real warm-up, and return the personal model that they then have.

        Args:
            shown: For each move that is asked for, in order, the face that they hold. With FIRST_REST or
                LAST_REST, they hold a face there too, until they lose patience.
            insisting: Whether they press "I'm doing it!" at each.
            former: What they have taught before.
        """
        players, profile = Players(), new_guest()
        services = Services(players, lambda _: None, shipped_model, _run_at_once)
        player = PlayerSession(profile, services)
        player.personal = former
        player.sit()
        warm_up, frames, time_s = (
            WarmUp(player, [step for step in shown if step in ALL_MOVES]),
            {k: cycle(v) for k, v in self.faces.items()},
            0.0,
        )
        while warm_up.stage is not WarmUpPhase.DONE:
            time_s += 1 / _FPS
            step = {WarmUpPhase.REST: FIRST_REST, WarmUpPhase.MOVE: warm_up.move}.get(warm_up.stage, "")
            face = shown.get(step, "rest") if warm_up.stage_s <= _PATIENCE_S else "rest"
            warm_up.see(self._judged(next(frames[face]), players.rest(0), time_s))
            if insisting:
                warm_up.insist()
            if warm_up.stage_s > _PATIENCE_S:
                warm_up.skip()
            if time_s > (len(shown) + 2) * 2 * _PATIENCE_S:
                raise TimeoutError(f"{self.name} is stuck at {warm_up.move}: {warm_up.line.text}")
        return player.personal

    def _judged(self, scene: Scene, resting: RestingFace | None, time_s: float) -> Scene:
        [seen] = scene.faces
        part_probs = shipped_model().predict_proba(seen.features, resting.features if resting else None)
        return replace(
            scene, time_s=time_s, faces=[replace(seen, verdict=seen.verdict.with_part_probs(part_probs))]
        )


def _run_at_once(work: Callable[[], Any], done: Callable[[Any], object]) -> None:
    done(work())


def _filmed(watcher: Watcher, picture: np.ndarray, face_px: float, roll_deg: float) -> list[Scene]:
    watcher.forget()
    figures = (Figure(picture, 400 + n % 3, 320, face_px, roll_deg + n % 2) for n in range(_FRAMES + 1))
    frames = (photograph([one], round(face_px) + n)[100:560, 170:630].copy() for n, one in enumerate(figures))
    return [watcher.watch(Frame(frame, n / _FPS)) for n, frame in enumerate(frames)][1:]


def wrong_runs(pupil: Pupil) -> Iterator[tuple[str, str, bool]]:
    """A wrong face for every step of the warm-up: each as (move, face, whether they insist)."""
    for move in STEPS:
        right = move if move in ALL_MOVES else None
        wrong = [face for face in pupil.faces if MOVE_OF.get(face) != right]
        yield from ((move, face, insisting) for face in wrong for insisting in (False, True))


def harm_done(pupil: Pupil, move: str, face: str, insisting: bool, after_honest_ones: bool) -> list[str]:
    """Hold a wrong face at one step, and return the cards that this loses, or that rest then wins."""
    honest = {MOVE_OF[one]: one for one in pupil.faces if one in MOVE_OF} if after_honest_ones else {}
    honest.pop(move, None)
    return harms_of(pupil, pupil.warm_up(honest | {move: face}, insisting))


def harms_of(pupil: Pupil, personal: PersonalModel | None) -> list[str]:
    """The cards that a personal model loses a pupil, and those that their resting face wins with it."""
    if personal is None:
        return []
    base = shipped_model()
    before, after = pupil.won_untaught, pupil.cards_won(personal.model(base))
    lost = [
        f"{own} no longer wins {card}"
        for own, cards in before.items()
        for card in cards - after[own]
        # A card that the face wins only by a misreading, or by a part that moves along, is not theirs.
        if {".".join(one) for one in asked_values(standard_deck()[card].recipe)} == {MOVE_OF.get(own)}
    ]
    return [*lost, *(f"rest wins {card}" for card in after["rest"] - before["rest"])]


def own_cards_won(pupil: Pupil, personal: PersonalModel | None) -> int:
    """How many of their faces win their own card, in frames that were not learnt from."""
    base = shipped_model()
    return sum(
        face in cards for face, cards in pupil.cards_won(personal.model(base) if personal else base).items()
    )


def measure_warm_ups(actors: Sequence[Actor], watcher: Watcher, every: int) -> dict[str, object]:
    """Run every `every`th wrong warm-up of each person, and honest ones at full and at lesser strength."""
    runs, harms, honest, honest_harms = 0, [], Counter[str](), []
    for number, actor in enumerate(actors):
        pupil = Pupil(actor, watcher)
        for count, run in enumerate(list(wrong_runs(pupil))[number % every :: every]):
            runs += 1
            harms += [f"{pupil.name} {run}: {harm}" for harm in harm_done(pupil, *run, count % 2 == 0)]
        for label, one in (("full", pupil), ("faint", Pupil(actor, watcher, 0.6))):
            moves = {MOVE_OF[face]: face for face in one.faces if face in MOVE_OF}
            honest[f"{label}: faces"] += len(moves)
            honest[f"{label}: won before"] += own_cards_won(one, None)
            honest[f"{label}: won after"] += own_cards_won(one, one.warm_up(moves, insisting=True))
            for move, face in moves.items():
                lost = harms_of(one, one.warm_up({move: face}, insisting=True))
                honest_harms += [f"{one.name}, {label} {face}: {harm}" for harm in lost]
    return {"wrong runs": runs, "harms": harms, "honest": dict(honest), "harms of one move": honest_harms}


def _seen(watcher: Watcher, picture: np.ndarray) -> Seen | None:
    return watcher.watch(Frame(picture)).main


def measure_hints(sets: LabelledSets, third: str, watcher: Watcher) -> dict[str, int]:
    """Ask each labelled part for each of its other values, and count the hints that name what it shows."""
    asked_for = named = 0
    for sitting in sets.sittings(third):
        watcher.players.clear()
        at_rest = _seen(watcher, read_photo(sitting.rest)) if sitting.rest else None
        watcher.players.set_rest(RestingFace(at_rest.features) if at_rest else None)
        for path, parts in sitting.grimaces:
            seen = _seen(watcher, read_photo(path))
            for part, shown in parts.items():
                for asked in (move.partition(".")[2] for move in MOVES if move.startswith(part)):
                    if asked != shown:
                        asked_for += 1
                        named += bool(
                            seen and correction_for(seen.verdict.part_probs, part, asked).shown == shown
                        )
    watcher.players.clear()
    return {"hints": asked_for, "name what is shown": named}


def one_part_figures(actor: Actor, watcher: Watcher) -> Iterator[tuple[str, float]]:
    """One part alone's figure for faces that are half one photo and half another, each with its kind.

    The kind is "still" where the other half is the resting photo's own pixels, and "moved" where it is not.
    """
    rest = actor.pictures["rest"]
    at_rest = _filmed(watcher, rest, _FACE_PX, 0)[0].faces[0]
    lower = np.clip((np.arange(len(rest)) - _NOSE_Y) / 12, 0, 1)[:, None, None]
    y, x = np.mgrid[: rest.shape[0], : rest.shape[1]].astype(np.float32)
    lift_px = _BROWS_LIFT_PX * np.exp(-(((y - _BROWS_Y) / 11) ** 2))
    pictures = actor.pictures | {"raised": cv2.remap(rest, x, y + lift_px, cv2.INTER_LINEAR)}
    for upper_face, lower_face, moving, kind in (
        ("rest", "grin", "mouth", "still"),
        ("rest", "kiss", "mouth", "still"),
        ("raised", "rest", "brows", "still"),
        ("raised", "grin", "mouth", "moved"),
        ("sleep", "grin", "mouth", "moved"),
        ("raised", "grin", "brows", "moved"),
    ):
        if {upper_face, lower_face} <= pictures.keys():
            picture = (pictures[upper_face] * (1 - lower) + pictures[lower_face] * lower).astype(np.uint8)
            scenes = _filmed(watcher, picture, _FACE_PX + 1, 2)
            yield kind, 100 * float(np.median([stillness(one.faces[0], at_rest, moving) for one in scenes]))


def main(parser: argparse.ArgumentParser, argv: Sequence[str]) -> None:
    """The `measure-coach` command: the warm-up, the hints and One part alone, on real people."""
    parser.add_argument("people", type=Path, metavar="PEOPLE", help="as for measure-room")
    parser.add_argument("faces", type=Path, metavar="FACES")
    parser.add_argument("data", type=Path, metavar="DATA", help="as measure-parts has filled it")
    parser.add_argument("--third", choices=("open", "sealed"), default="open", help="whose hints to measure")
    parser.add_argument("--every", type=int, default=5, metavar="N", help="run every Nth wrong warm-up")
    arguments = parser.parse_args(argv)
    with Watcher() as watcher, threadpool_limits(1):
        actors = load_actors(arguments.people, watcher.finder)
        figures = [figure for actor in actors for figure in one_part_figures(actor, watcher)]
        for kind in ("still", "moved"):
            print(json.dumps({f"one part, {kind}": sorted(round(one) for of, one in figures if of == kind)}))
        print(
            json.dumps(measure_hints(LabelledSets(arguments.faces, arguments.data), arguments.third, watcher))
        )
        print(json.dumps(measure_warm_ups(actors, watcher, arguments.every), indent=1))
