"""Users' files hold the numbers of each released encoder, so those numbers may never change."""

from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest

from facetop.judge import Model
from facetop.judge.encoders import ENCODER_SPANS, encode
from facetop.vision import Face
from facetop.vision.mesh import Mesh

SAMPLES = Path(__file__).parents[1] / "samples"
GOLDEN = np.load(SAMPLES / "golden-patches.npz")
SYNTHETIC_FACES = [
    Face(0, (0, 0, 192, 192), points, crop, points, float(roll), 170.0)
    for crop, points, roll in zip(
        GOLDEN["crop_rgb"], GOLDEN["crop_landmarks"], GOLDEN["roll_deg"], strict=True
    )
]


def test_the_patches_encoder_gives_its_released_numbers():
    assert np.array([encode(face)[ENCODER_SPANS["patches"]] for face in SYNTHETIC_FACES]) == pytest.approx(
        GOLDEN["features"], abs=2e-3
    )


def test_a_released_model_judges_as_it_did():
    model, features = (
        Model.load(SAMPLES / "model-v1-dense.npz"),
        np.array([encode(face) for face in SYNTHETIC_FACES]),
    )
    assert model.predict_proba(features) == pytest.approx(GOLDEN["alone"], abs=1e-3)
    assert model.predict_proba(features, features[0]) == pytest.approx(GOLDEN["rested"], abs=1e-3)


def test_the_mesh_encoder_gives_its_released_numbers():
    mesh = Mesh()
    for face, golden in zip(SYNTHETIC_FACES, np.load(SAMPLES / "golden-mesh.npz")["features"], strict=True):
        mesh.landmarks(face.crop_rgb)
        features = encode(replace(face, activations=mesh.activations()))
        assert features[ENCODER_SPANS["mesh"]] == pytest.approx(golden, abs=0.01)
    mesh.close()
