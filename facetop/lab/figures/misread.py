"""Whether training on a grimace that the judge misreads makes it read other frames of that grimace."""

from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

import cv2
import numpy as np

from facetop.deck import Recipe, standard_deck
from facetop.judge.priors import asked_values
from facetop.lab.figures.cutting import cut_frames, cut_moment
from facetop.lab.figures.labelled import LabelledSets, parts_of
from facetop.lab.figures.photos import nearest_face
from facetop.lab.figures.stills import SOFA, shrunk_and_dim
from facetop.lab.figures.training import Row, run_train
from facetop.vision import FaceFinder, read_photo

# Frames of a clip, counted from the labelled one.
_SIDES = {-2: "train", -1: "train", 0: "train", 1: "test", 2: "test"}
_FRAMES_OF_A_HOLD = 5


class Outcome(NamedTuple):
    """What became of one misread grimace: its test frames that win its card, before and after training."""

    name: str
    before: int
    after: int
    total: int
    saved: bool


def misread_grimaces(sets: LabelledSets, clones: str, third: str) -> Iterator[Outcome]:
    """Train on each labelled grimace of a clip, one of whose test frames does not win its card.

    Each is tried up close and from the sofa.
    """
    with FaceFinder(1) as finder:
        for name, close in (*_holds(sets, third), *_moments(sets, clones, third)):
            sofa = [(_from_the_sofa(path, finder), card, person, side) for path, card, person, side in close]
            for where, rows in (("close", close), ("sofa", sofa)):
                ran = run_train(rows)
                before, after = (ran["check"][when]["own"] for when in ("before", "after"))
                if before["hits"] < before["total"]:
                    yield Outcome(
                        f"{name} {where}", before["hits"], after["hits"], after["total"], bool(ran["model"])
                    )


def _card_for(parts: dict[str, str]) -> str | None:
    moves = asked_values(Recipe(**parts))
    return next((card.id for card in standard_deck() if asked_values(card.recipe) == moves), None)


def _holds(sets: LabelledSets, third: str) -> Iterator[tuple[str, list[Row]]]:
    """Grimaces that are held several times in a clip: the first hold trains, and the later ones test."""
    for clip in sets.clips(third):
        for part, value in dict.fromkeys(span[:2] for span in clip.holds):
            spans, card = [span for span in clip.holds if span[:2] == (part, value)], _card_for({part: value})
            if len(spans) < 2 or clip.rest_s is None or card is None:
                continue
            wanted = [(clip.rest_s, "rest", "train")] + [
                (time_s, card, "test" if place else "train")
                for place, span in enumerate(spans)
                for time_s in np.linspace(span.start_s, span.end_s, _FRAMES_OF_A_HOLD)
            ]
            rows = [
                (cut_moment(sets, clip, time_s), label, clip.name, side) for time_s, label, side in wanted
            ]
            yield f"hold {clip.name} {card}", rows


def _moments(sets: LabelledSets, clones: str, third: str) -> Iterator[tuple[str, list[Row]]]:
    """Grimaces of which one frame is labelled: it and the two before train, and the two after test."""
    listed = [row for row in sets.rows_of("wild", third) if row["frame"] and row["path"].endswith(".mp4")]
    rests = {row["person"]: row for row in listed if row["label"] == "rest"}
    for row in (row for row in listed if row["label"] != "rest" and row["person"] in rests):
        if card := _card_for(parts_of(row["label"])):
            person = row["person"]
            resting = cut_frames(sets, clones, rests[person], list(_SIDES))[:3]
            frames = zip(cut_frames(sets, clones, row, list(_SIDES)), _SIDES.values(), strict=False)
            rows = [(path, "rest", person, "train") for path in resting]
            yield f"moment {person} {card}", rows + [(path, card, person, side) for path, side in frames]


def _from_the_sofa(path: Path, finder: FaceFinder) -> Path:
    out = path.with_stem(f"{path.stem}-sofa")
    if not out.exists():
        face, noise = nearest_face(finder, path), np.random.default_rng(list(path.name.encode()))
        cv2.imwrite(
            str(out), shrunk_and_dim(read_photo(path), face.box_xywh[2] if face else 200, SOFA, noise)
        )
    return out
