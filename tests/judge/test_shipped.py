import sys

import numpy as np
import pytest

from facetop.deck import PARTS
from facetop.judge.model import PART_SLICES
from facetop.lab.fitting.gather import Order, make, people


@pytest.mark.skipif(sys.platform != "linux", reason="faces are rendered with Linux's EGL")
def test_a_seeded_shoot_renders_the_same_faces_and_the_shipped_model_reads_them(faces, judge):
    order = Order("rendered", people(faces, held_out=True)[0].relative_to(faces).as_posix())
    first, again = (make(faces, order, 3).samples(np.random.default_rng(3)) for _ in range(2))
    assert np.array_equal(first.features, again.features)
    part_probs = judge.model.predict_proba(first.features.astype(np.float32), first.rests.astype(np.float32))
    right = [
        part_probs[:, PART_SLICES[part]].argmax(axis=1) == first.labels[:, n] for n, part in enumerate(PARTS)
    ]
    assert np.mean(right) > 0.8


def test_the_people_kept_for_measuring_are_not_fitted_on(faces, unseen):
    fitted, held_out = (set(people(faces, held_out)) for held_out in (False, True))
    assert (len(fitted), len(held_out)) == (159, 39)
    assert set(unseen) <= held_out and not fitted & held_out
