"""How the shipped model is made."""

from collections.abc import Callable, Iterable, Sequence
from pathlib import Path

import numpy as np

from facetop.deck import PARTS, Recipe
from facetop.judge import Model
from facetop.judge.encoders import encode
from facetop.judge.samples import Samples
from facetop.lab.fitting import real
from facetop.lab.fitting.mirror import mirrored
from facetop.lab.fitting.vary import Variation, varied
from facetop.lab.render.studio import Studio
from facetop.training.fit import fit
from facetop.vision import Face

SITTINGS = 10  # made-up people from each photo
_RESTS, _GRIMACES = 5, 45  # pictures in a sitting
_SMILE_TAKES, _CLIP_TAKES = 12, 30
# Real movements lent to rendered faces, as shares of the rendered samples.
_LENT_CLIPS, _LENT_SMILES = 1 / 5, 1 / 16
# Where Face Mesh reads real faces otherwise than renders. It blurs a real wink over both eyes.
_AS_REAL = (
    Variation("eyes", "wink", (0.4, 0.9), mixed_with="shut", mixed_strength=(0, 0.4)),
    Variation("eyes", "wink", (0.4, 0.9), mixed_with="squint", mixed_strength=(0.3, 1.3)),
    Variation("eyes", "shut", (1, 2), 0.5),
    Variation("mouth", "open", (0.8, 1.4), 0.5),
    # A wrinkled nose comes with any mouth.
    Variation("mouth", "snarl", (0.6, 1.1), 0.5, "smile", (0.2, 0.7)),
    Variation("mouth", "snarl", (0.6, 1.1), 0.4, "sad", (0.2, 0.8)),
    Variation("mouth", "snarl", (0.7, 1.1), 0.3, "grin", (0.2, 0.5)),
)
# Real people underplay these. Rest is weakened too, or a quiet picture would pass for a grimace.
_FAINT = (
    *(Variation("brows", value, (0.5, 0.9), 0.4) for value in ("up", "down")),
    Variation("eyes", "wink", (0.3, 0.7)),
    Variation("eyes", "wink", (0.5, 1), mixed_with="squint", mixed_strength=(1, 2.2)),
    Variation("eyes", "wink", (0.6, 1), mixed_with="shut", mixed_strength=(0.2, 0.5)),
    *(Variation("mouth", value, (0.45, 0.9), 0.7) for value in ("sad", "kiss", "snarl")),
    Variation("mouth", "rest", (0.4, 1), 0.2),
    Variation("brows", "down", (0.35, 0.7), 0.5),
    # People put on a pleasant face for the resting picture. To let it go is neither sad nor angry.
    Variation("mouth", "rest", (1, 1), 0.15, "smile", (0.1, 0.7), into_rest=True),
    Variation("brows", "rest", (1, 1), 0.15, "up", (0.1, 0.4), into_rest=True),
    # A shy smile still counts.
    Variation("mouth", "smile", (0.5, 0.9), 0.7),
)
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
    resting = np.flatnonzero(~labels[:_RESTS].any(axis=1))
    if len(resting) < 4:
        return Samples.join([])
    halves = []
    for faces in ([face for _, face in sitting], [mirrored(face) for _, face in sitting]):
        rows = np.array([encode(face) for face in faces])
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


def fit_shipped(rendered: Samples, smiles: Samples, clips: Samples, seed: int) -> Model:
    rng = np.random.default_rng(seed)
    lent = [
        real.lend(moves, rendered, int(share * len(rendered)), rng)
        for moves, share in ((clips, _LENT_CLIPS), (smiles, _LENT_SMILES))
    ]
    samples = Samples.join([rendered, smiles, clips, *lent, *(varied(rendered, v, rng) for v in _AS_REAL)])
    # A wrinkled nose pulls the brows down, so it cannot show what resting brows look like.
    brows, _, mouth, _ = samples.labels.T
    brows[(brows == 0) & (mouth == PARTS["mouth"].index("snarl"))] = -1
    return fit(samples, seed, faint=Samples.join([varied(rendered, v, rng) for v in _FAINT]))
