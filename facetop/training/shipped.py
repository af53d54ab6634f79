"""How the shipped model is made."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from pathlib import Path

import numpy as np

from facetop.deck import PARTS, Recipe
from facetop.judge import Model
from facetop.judge.features import measure
from facetop.judge.model import MODES
from facetop.judge.samples import Samples
from facetop.training import real
from facetop.training.fit import fit
from facetop.training.mirror import mirrored
from facetop.training.render.studio import Studio
from facetop.vision import Face

SITTINGS = 10  # made-up people from each photo
_RESTS, _GRIMACES = 5, 45  # pictures in a sitting
_SMILE_TAKES, _CLIP_TAKES = 12, 30
# Real movements lent to rendered faces, as shares of the rendered samples.
_LENT_CLIPS, _LENT_SMILES = 1 / 5, 1 / 16
_UNDERSTATED = (
    ("eyes", "wink"),
    ("mouth", "kiss"),
)  # Face Mesh reports less of these on real faces than on renders
# Added to the logits. Set on the measuring photos: real people underplay beside the renders,
# and a real open mouth shows more tongue.
_LEANS = {  # with a resting face, and without
    ("brows", "down"): (0.2, 0.0),
    ("eyes", "wink"): (3.0, 2.0),
    ("mouth", "kiss"): (1.7, 1.0),
    ("mouth", "open"): (-1.8, -1.0),
    ("mouth", "oh"): (-1.8, -1.0),
    ("mouth", "sad"): (1.5, 0.0),
    ("mouth", "smile"): (-0.5, -0.5),
    ("mouth", "snarl"): (-1.5, -1.5),
    ("mouth", "puff"): (-1.0, -1.0),
    ("mouth", "tongue"): (-3.5, -3.0),
}
Progress = Callable[[Sequence, str], Iterable]


def people(faces: Path, held_out: bool) -> list[tuple[int, Path]]:
    """Every fifth person of the London set is kept out of fitting."""
    everybody = enumerate(sorted(path.parent for path in faces.glob("london/*/rest.jpg")))
    return [(number, folder) for number, folder in everybody if (number % 5 == 4) == held_out]


def sitting_samples(sitting: Sequence[tuple[Recipe, Face]], rng: np.random.Generator) -> Samples:
    """Each face, plain and mirrored, against one or three of the sitting's other resting pictures."""
    labels = np.array(
        [[PARTS[part].index(value) for part, value in r.parts().items()] for r, _ in sitting], np.int8
    )
    resting = np.flatnonzero(~labels.any(axis=1))
    if len(resting) < 4:
        return Samples.join([])
    halves = []
    for faces in ([face for _, face in sitting], [mirrored(face) for _, face in sitting]):
        rows = np.array([measure(face) for face in faces])
        rests = [
            rows[rng.choice(resting[resting != i], rng.choice((1, 1, 3)), replace=False)].mean(axis=0)
            for i in range(len(rows))
        ]
        halves.append(Samples(rows.astype(np.float16), np.array(rests, np.float16), labels))
    return Samples.join(halves)


def gather(faces: Path, seed: int, sittings: int, progress: Progress) -> tuple[Samples, Samples, Samples]:
    """Rendered faces, real smiles, and real clips."""
    studio, rng = Studio(faces / "ict" / "face_model.npz"), np.random.default_rng(seed)
    fitted = people(faces, held_out=False)
    rendered = []
    for (number, folder), turn in progress(
        [(one, turn) for turn in range(sittings) for one in fitted], "Rendering"
    ):
        sitting = studio.sitting(
            folder / "rest.jpg", _RESTS, _GRIMACES, np.random.default_rng([number, turn, seed])
        )
        rendered.append(sitting_samples(list(sitting), np.random.default_rng([number, turn, seed, 2])))
    smiles = [
        real.smiles(studio.finder, folder, _SMILE_TAKES, rng) for _, folder in progress(fitted, "Smiles")
    ]
    clips = real.clips(studio.finder, faces / "affectiva", _CLIP_TAKES, rng)
    return Samples.join(rendered), Samples.join(smiles), Samples.join(list(clips))


def weakened(samples: Samples, part: str, value: str, rng: np.random.Generator) -> Samples:
    """Half of the faces that show a value, moved partway back to rest, and labelled for that part only."""
    column = list(PARTS).index(part)
    shown = samples[
        (samples.labels[:, column] == PARTS[part].index(value)) & (rng.random(len(samples)) < 0.5)
    ]
    features = shown.rests + rng.uniform(0.5, 0.85, (len(shown), 1)) * (shown.features - shown.rests)
    return Samples(
        features.astype(np.float16), shown.rests, np.where(np.arange(len(PARTS)) == column, shown.labels, -1)
    )


def fit_shipped(rendered: Samples, smiles: Samples, clips: Samples, seed: int) -> Model:
    rng = np.random.default_rng(seed)
    lent = [
        real.lend(moves, rendered, int(share * len(rendered)), rng)
        for moves, share in ((clips, _LENT_CLIPS), (smiles, _LENT_SMILES))
    ]
    faint = Samples.join([weakened(rendered, part, value, rng) for part, value in _UNDERSTATED])
    return leaning(fit(Samples.join([rendered, smiles, clips, *lent, faint]), seed))


def leaning(model: Model) -> Model:
    nets = dict(model.nets)
    for (part, value), leans in _LEANS.items():
        for mode, lean in zip(MODES, leans, strict=True):
            nets[mode, part] = replace(
                nets[mode, part],
                bias=nets[mode, part].bias + np.float32(lean) * (np.array(PARTS[part]) == value),
            )
    return Model(nets)
