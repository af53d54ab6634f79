import numpy as np

from facetop.deck import PARTS
from facetop.judge.model import SLICES
from facetop.lab.fitting import shipped
from facetop.lab.render.studio import Studio


def test_a_seeded_sitting_renders_the_same_faces_and_the_shipped_model_reads_them(faces, judge):
    studio = Studio(faces / "ict" / "face_model.npz")
    photo = shipped.people(faces, held_out=True)[0][1] / "rest.jpg"

    def sitting():
        rng = np.random.default_rng(3)
        return shipped.sitting_samples(list(studio.sitting(photo, 5, 30, rng)), rng)

    first, again = sitting(), sitting()
    assert np.array_equal(first.features, again.features)
    embeddings = judge.model.embed(first.features.astype(np.float32), first.rests.astype(np.float32))
    right = [embeddings[:, SLICES[part]].argmax(axis=1) == first.labels[:, n] for n, part in enumerate(PARTS)]
    assert np.mean(right) > 0.8


def test_the_people_kept_for_measuring_are_not_fitted_on(faces, unseen):
    fitted = {folder for _, folder in shipped.people(faces, held_out=False)}
    assert (len(fitted), len(unseen)) == (55, 13)
    assert not fitted & set(unseen)
