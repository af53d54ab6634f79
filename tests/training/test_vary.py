import numpy as np
import pytest

from facetop.deck import PARTS
from facetop.judge.encoders import FEATURE_COUNT
from facetop.judge.samples import Samples
from facetop.lab.fitting.vary import Variation, varied

SAD, SMILE = (PARTS["mouth"].index(value) for value in ("sad", "smile"))


@pytest.mark.parametrize(("into_rest", "face", "rest"), [(False, 1 + 2 + 2, 1), (True, 1 + 2, 1 + 2)])
def test_a_movement_is_scaled_and_another_is_added_to_the_face_or_to_its_rest(into_rest, face, rest):
    sad = Samples.of([np.full(FEATURE_COUNT, 5)], np.full(FEATURE_COUNT, 1), [1, 0, SAD, 0])
    smile = Samples.of([np.full(FEATURE_COUNT, 18)], np.full(FEATURE_COUNT, 10), [0, 0, SMILE, 0])
    how = Variation("mouth", "sad", (0.5, 0.5), 1, "smile", (0.25, 0.25), into_rest)
    made = varied(Samples.join([sad, smile]), how, np.random.default_rng(0))
    assert (set(made.features.flat), set(made.rests.flat)) == ({face}, {rest})
    assert made.labels.tolist() == [[-1, -1, SAD, -1]]
