"""How the shipped model is made."""

from collections import defaultdict
from collections.abc import Mapping

import numpy as np
from threadpoolctl import threadpool_limits

from facetop.deck import PARTS
from facetop.judge import Model
from facetop.judge.model import MODES, WITH_BASELINE, WITHOUT_BASELINE
from facetop.judge.occlusion import COVERED_BROWS, OCCLUSIONS, OcclusionDetector
from facetop.judge.samples import Samples
from facetop.lab.fitting import real
from facetop.lab.fitting.gather import Order
from facetop.lab.fitting.shoots import CLEAR, HIDDEN, Shoot
from facetop.lab.fitting.vary import Variation, varied
from facetop.training.basis import Basis
from facetop.training.fit import View, fit_net, fit_part

# Movements that are lent to other faces, as shares of the rendered samples.
_LENT_CLIPS, _LENT_SMILES, _LENT_RENDERS = 1 / 5, 1 / 16, 1 / 2
# Where Face Mesh reads real faces otherwise than renders. It blurs a real wink over both eyes.
_AS_REAL = (
    Variation("eyes", "wink", (0.4, 0.9), mixed_with="shut", mixed_strength=(0, 0.4)),
    Variation("eyes", "wink", (0.4, 0.9), mixed_with="squint", mixed_strength=(0.3, 1.3)),
    Variation("eyes", "shut", (1, 2), 0.5),
    # It leaves eyes that are squeezed shut a little open, and not both alike.
    Variation("eyes", "shut", (0.3, 1), 1, "squint", (0.8, 2.2)),
    Variation("eyes", "shut", (0.5, 1), 0.5, "wink", (0, 0.3)),
    Variation("mouth", "open", (0.8, 1.4), 0.5),
    # It plays down a lopsided mouth, which comes with a smile or a gape, and takes a tongue for a gape.
    Variation("mouth", "aside", (0.6, 1.1), 0.6, "smile", (0.1, 0.7)),
    Variation("mouth", "aside", (0.7, 1.2), 0.3, "open", (0.2, 0.8)),
    Variation("mouth", "tongue", (0.6, 1), 0.5, "open", (0, 0.5)),
    Variation("eyes", "wide", (0.5, 1), 0.5),
    # A wrinkled nose comes with any mouth.
    Variation("mouth", "snarl", (0.6, 1.1), 0.5, "smile", (0.2, 0.7)),
    Variation("mouth", "snarl", (0.6, 1.1), 0.4, "sad", (0.2, 0.8)),
    Variation("mouth", "snarl", (0.7, 1.1), 0.3, "grin", (0.2, 0.5)),
    Variation("mouth", "snarl", (0.6, 1.1), 0.5, "aside", (0.1, 0.6)),
    # Puffed cheeks push the lips down or forward, and a hard kiss wrinkles the nose.
    Variation("mouth", "puff", (0.6, 1.3), 1, "sad", (0, 0.6)),
    Variation("mouth", "puff", (0.6, 1.3), 0.5, "kiss", (0, 0.5)),
    Variation("mouth", "kiss", (0.7, 1.4), 0.5, "snarl", (0, 0.5)),
)
# Real people underplay these. Rest is weakened too, or a quiet picture would pass for a grimace.
_FAINT = (
    *(Variation("brows", value, (0.5, 0.9), 0.4) for value in ("up", "down")),
    Variation("eyes", "wide", (0.3, 0.7)),
    Variation("brows", "up", (0.35, 0.7), 0.5),
    Variation("mouth", "kiss", (0.35, 0.7), 0.6),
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
_OCCLUSION_VIEWS = {
    "covered_brows": (View(16, ("trunk", "upper_pixels")),),
    "covered_eyes": (View(48, ("trunk", "eye_pixels", "upper_pixels", "eyes")),),
    "covered_mouth": (View(48, ("trunk", "lower_pixels", "lips")),),
}
Shoots = Mapping[Order, Shoot]


def basis_of(shoots: Shoots) -> Basis:
    """Fit the feature reduction on every seventh face of the shoots."""
    with threadpool_limits(1):
        return Basis(np.concatenate([shoot.features[::7] for shoot in shoots.values()]))


def reduced(shoots: Shoots, basis: Basis, seed: int) -> dict[str, Samples]:
    """The shoots of each kind as one set of samples, reduced by `basis`."""
    rng, kinds = np.random.default_rng(seed), defaultdict(list)
    with threadpool_limits(1):
        for order, shoot in shoots.items():
            kinds[order.kind].append(basis.reduced(shoot.samples(rng)))
    return {kind: Samples.join(some) for kind, some in kinds.items()}


def enriched(kinds: dict[str, Samples], seed: int) -> dict[str, Samples]:
    """Augment the samples, and return those to fit each mode on.

    Only the baseline mode gets faint grimaces.
    """
    rng, rendered = np.random.default_rng(seed), kinds["rendered"]
    lent = [
        real.lend(kinds[kind], rendered, int(share * len(rendered)), rng, (0.55, 1.15))
        for kind, share in (("clip", _LENT_CLIPS), ("photos", _LENT_SMILES))
    ]
    # With no real face that sticks its tongue out or puffs, the nets would take looking real for a sign of
    # neither. So rendered movements are lent to real faces too.
    drawn = Samples.join([rendered, kinds["tips"], kinds["pouts"]])
    real_faces = Samples.join([kinds["photos"], kinds["clip"]])
    lent.append(real.lend(drawn, real_faces, int(_LENT_RENDERS * len(rendered)), rng, (1, 1)))
    plain = Samples.join([*kinds.values(), *lent, *(varied(rendered, how, rng) for how in _AS_REAL)])
    # A wrinkled nose pulls the brows down, so it cannot show what resting brows look like.
    brows, _, mouth, _ = plain.labels.T
    brows[(brows == 0) & (mouth == PARTS["mouth"].index("snarl"))] = -1
    with_faint = Samples.join([plain, *(varied(rendered, how, rng) for how in _FAINT)])
    return {WITH_BASELINE: with_faint, WITHOUT_BASELINE: with_faint[: len(plain)]}


def without_value(samples: Samples, name: str) -> Samples:
    """The samples, less those labelled with a part value such as "mouth.kiss"."""
    part, value = name.split(".")
    return samples[samples.labels[:, list(PARTS).index(part)] != PARTS[part].index(value)]


def fit_parts(shoots: Shoots, basis: Basis, seed: int, without: str | None = None) -> Model:
    """Fit the part classifiers of the shipped model, before calibration.

    With `without`, such as "mouth.puff", it never sees that value, and so serves to measure teaching.
    """
    samples = enriched(reduced(shoots, basis, seed), seed)
    if without:
        samples = {mode: without_value(some, without) for mode, some in samples.items()}
    with threadpool_limits(1):
        return Model(
            {
                (mode, part): fit_part(basis, samples[mode], mode, part, np.random.default_rng(seed))
                for mode in MODES
                for part in PARTS
            }
        )


def fit_occlusion_detector(shoots: Shoots, basis: Basis, seed: int) -> OcclusionDetector:
    """Fit the occlusion detector on the shoots' faces, by how much of each part is hidden."""
    everything, nets = list(shoots.values()), {}
    with threadpool_limits(1):
        features = np.concatenate([basis.reduce(shoot.features) for shoot in everything])
        hidden = np.concatenate([shoot.hidden for shoot in everything])
        for trouble, share in zip(OCCLUSIONS, hidden.T, strict=True):
            labels = np.select([share < CLEAR, share >= HIDDEN], [0, 1], -1)
            if trouble == COVERED_BROWS:
                labels[hidden[:, 1] >= CLEAR] = -1
            nets[trouble] = fit_net(
                basis, _OCCLUSION_VIEWS[trouble], features, None, labels, 2, np.random.default_rng(seed)
            )
    return OcclusionDetector(nets)
