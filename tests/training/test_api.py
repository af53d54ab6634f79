"""The scikit-learn API, and its worked example."""

import io
import json
import runpy
import zipfile
from pathlib import Path

import matplotlib
import numpy as np
import pytest
from sklearn.base import BaseEstimator, ClassifierMixin
from sklearn.feature_selection import VarianceThreshold
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import GridSearchCV, GroupKFold, cross_val_score
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.svm import SVC
from sklearn.tree import DecisionTreeClassifier
from sklearn.utils.estimator_checks import check_estimator

from facetop.deck.files import deck_keys, open_deck, read_deck
from facetop.errors import FacetopError
from facetop.judge import Hold, Judge, RestingFace, Watcher
from facetop.judge.card_classifier import CardClassifier
from facetop.judge.face_rows import face_row
from facetop.training import GrimaceClassifier, load_faces, make_deck, save_deck
from facetop.vision import FaceFinder, Frame
from tests.kit import bgr, face, save
from tests.training.people import GRIMACES, lay_out, shot

SCRIPTS = Path(__file__).parents[2] / "scripts"


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    return lay_out(tmp_path_factory.mktemp("example") / "photos")


@pytest.fixture(scope="module")
def table(folder):
    return load_faces(str(folder), cache=False)


@pytest.fixture(scope="module")
def plays():
    """The cards that each grimace wins in a deck, on pictures that nothing was fitted on."""
    with FaceFinder(1) as finder:
        seen = {shown: finder.find(bgr(shot(shown, 6)))[0] for shown in (*GRIMACES.values(), "tongue")}
        resting = RestingFace.of(finder.find(bgr(face("rest")))[0])

    def won(deck):
        verdicts = {shown: Judge(deck).judge(one, resting) for shown, one in seen.items()}
        return {shown: [id for id in deck.ids if one.target(id).match] for shown, one in verdicts.items()}

    return won


@pytest.mark.filterwarnings("ignore::sklearn.exceptions.SkipTestWarning")
def test_the_classifier_passes_scikit_learns_checks():
    check_estimator(GrimaceClassifier())


def test_a_faint_grimace_is_nearer_its_own_prototype_than_a_small_other_one():
    rows, labels, faint = [[10, 0], [4, 3]], ["bold", "small"], [[5.5, 0]]
    assert GrimaceClassifier().fit(rows, labels).predict(faint) == ["bold"]
    assert GrimaceClassifier(min_strength=1, max_strength=1).fit(rows, labels).predict(faint) == ["small"]


def test_prototypes_cover_each_way_of_making_a_grimace():
    rows = [[5, 0]] * 9 + [[0, 5]] * 2
    assert GrimaceClassifier(2).fit(rows, ["wink"] * 11).prototype_indices_[0].tolist() == [0, 9]


def test_the_table_has_a_named_row_and_column_for_everything(table, folder):
    assert table.data.shape == (30, 80) == (len(table.target), len(set(table.feature_names)))
    assert (list(table.target_names), set(table.groups)) == (sorted(GRIMACES), {"Ana", "Bo", "Zoé"})
    for name, label, person in zip(table.filenames, table.target, table.groups, strict=True):
        assert Path(name).parent == folder / person / label
    kiss = table.data[:, list(table.feature_names).index("mouth.kiss")]
    assert ((kiss > 0.5) == (table.target == "trumpet")).all()
    # A resting face is measured from another picture, or it would be too easy a row of zeros.
    sizes = np.linalg.norm(table.data[:, :57], axis=1)
    assert (
        0
        < sizes[table.target == "rest"].min()
        < sizes[table.target == "rest"].max()
        < sizes[table.target != "rest"].min()
    )


def test_it_works_in_a_pipeline_a_search_and_a_cross_validation(table):
    data = {"X": table.data, "y": table.target, "groups": table.groups}
    assert cross_val_score(GrimaceClassifier(), **data, cv=GroupKFold(3)).min() == 1
    steps = make_pipeline(VarianceThreshold(), GrimaceClassifier())
    search = GridSearchCV(steps, {"grimaceclassifier__n_prototypes": [0, 3]}, cv=GroupKFold(3)).fit(**data)
    assert search.best_score_ == 1


@pytest.mark.parametrize(
    "classifier", [GrimaceClassifier(), make_pipeline(StandardScaler(), SVC()), LogisticRegression()], ids=str
)
def test_any_classifiers_classes_play_from_a_file_with_no_pickle(table, plays, tmp_path, classifier):
    path = save_deck(make_deck(classifier.fit(table.data, table.target), table), tmp_path / "a.facedeck")
    won = {shown: [label] for label, shown in GRIMACES.items()}
    assert plays(read_deck(path)) == {**won, "rest": [], "tongue": []}
    with zipfile.ZipFile(path) as archive:
        assert {Path(name).suffix for name in archive.namelist()} == {".json", ".jpg", ".npz"}
        for name in (name for name in archive.namelist() if name.endswith(".npz")):
            assert dict(np.load(io.BytesIO(archive.read(name)), allow_pickle=False))


def test_a_classifier_that_was_never_shown_rest_loses_no_class(table):
    moving = (table.target == "teeth") | (table.target == "trumpet")
    ours = type(table)(
        **{name: table[name][moving | (table.target == "rest")] for name in ("data", "is_test", "sources")}
    )
    deck = make_deck(GrimaceClassifier().fit(table.data[moving], table.target[moving]), ours)
    assert [(card.id, len(card.examples)) for card in deck if card.classifier] == [
        ("teeth", 6),
        ("trumpet", 6),
    ]


class ByStrength(ClassifierMixin, BaseEstimator):
    """Parts the open mouths by how wide they are, which a card's takes alone would forgive."""

    def __init__(self, least):
        self.least = least

    def predict(self, X):
        return np.where(np.linalg.norm(X[:, :57], axis=1) > self.least, "bold", "rest")


def test_the_card_follows_the_classifier_where_its_takes_would_not(table):
    gapes = table.sources[table.target == "hippo"]
    size = np.linalg.norm(table.data[table.target == "hippo", :57], axis=1).min()
    judge, one = Judge(make_deck(ByStrength(0.85 * size), table)), gapes[0]

    def wins(strength):
        features = one.rest + strength * (one.features - one.rest)
        return judge.verdict(one.part_probs, movement=judge.movement(features, one.rest)).target("bold").match

    assert wins(1.1) and not wins(0.62)


def test_a_stored_classifier_answers_as_the_network_that_it_was_made_from(table):
    rng = np.random.default_rng(0)
    weights, biases = (
        [rng.normal(size=(80, 4)), rng.normal(size=(4, 1)) / 9],
        [rng.normal(size=4), np.ones(1)],
    )
    stored = CardClassifier.from_bytes(CardClassifier.of(weights, biases, []).to_bytes())
    for one in table.sources[::7]:
        for rest in (one.rest, None):
            hidden = np.maximum(face_row(one.features, rest, one.part_probs) @ weights[0] + biases[0], 0)
            wanted = 1 / (1 + np.exp(-(hidden @ weights[1] + 1)[0]))
            assert stored.probability(stored.project(one.features, rest), one.part_probs) == pytest.approx(
                wanted, abs=1e-3
            )


def test_few_classes_join_the_standard_cards_and_are_held_in_a_video(table, caplog, plays):
    labels = (table.target == "trumpet") * 7
    deck = make_deck(DecisionTreeClassifier(random_state=0).fit(table.data, labels), table, "a/b")
    assert (len(deck), plays(deck)["kiss"]) == (63, ["7", "kiss"])
    assert '"7" is much like the standard card' in caplog.text
    assert [save_deck(deck).stem for _ in range(2)] == ["a b", "a b-2"] == deck_keys()
    hold = Hold("7")
    with Watcher() as watcher:
        for number in range(14):
            if number == 2:
                watcher.judge = Judge(deck)  # as when another deck is chosen in the app
            scene = watcher.watch(Frame(bgr(face("kiss")), number / 8))
            if number >= 2:
                hold.update(scene.main, scene.time_s)
    assert hold.done


def test_evaluate_leaves_out_the_faces_that_a_classifier_was_fitted_on(cli, table, folder):
    deck = save_deck(make_deck(GrimaceClassifier().fit(table.data, table.target), table))
    ran = cli("evaluate", folder, "--deck", deck)
    assert ran.status == 2 and "made from all these people" in ran.err


def test_bad_input_is_named(tmp_path, table, caplog):
    with pytest.raises(FacetopError, match="nowhere does not exist"):
        load_faces(tmp_path / "nowhere")
    save(tmp_path / "data/kiss/room.jpg", face(None))
    with pytest.raises(FacetopError, match="No usable face"):
        load_faces(tmp_path / "data")
    assert "room.jpg shows no face" in caplog.text
    with pytest.raises(FacetopError, match="several labels"):
        make_deck(
            DecisionTreeClassifier().fit(table.data, table.target[:, None] == table.target_names), table
        )
    with pytest.raises(FacetopError, match="No class"):
        make_deck(ByStrength(np.inf), table)
    (tmp_path / "notes.txt").write_text("precious")
    with pytest.raises(FacetopError, match="kept as it is"):
        save_deck(open_deck("standard"), tmp_path / "notes.txt")


def notebook_cells():
    cells = json.loads((SCRIPTS / "compare_classifiers.ipynb").read_text(encoding="utf-8"))["cells"]
    return ["".join(cell["source"]) for cell in cells if cell["cell_type"] == "code"]


@pytest.mark.parametrize("form", ["script", "notebook"])
def test_the_worked_example(folder, monkeypatch, capsys, plays, form):
    matplotlib.use("agg")
    monkeypatch.chdir(folder.parent)
    monkeypatch.setattr("sys.argv", ["compare_classifiers.py", "photos"])
    Path("confusion.png").unlink(missing_ok=True)
    if form == "script":
        runpy.run_path(str(SCRIPTS / "compare_classifiers.py"))
    else:
        names = {}
        for cell in notebook_cells():
            exec(cell, names)
    out = capsys.readouterr().out
    assert "30 faces of 3 people" in out and out.count("over the folds") == 3
    assert Path("confusion.png").read_bytes().startswith(b"\x89PNG")
    assert plays(open_deck("my classes"))["gape"] == ["hippo"]


def test_the_notebook_says_what_the_script_does():
    script = (SCRIPTS / "compare_classifiers.py").read_text(encoding="utf-8")
    steps = notebook_cells()[1:]
    assert len(steps) == 4 and all(step in script for step in steps)
