import csv
from html.parser import HTMLParser

import pytest
from PIL import ImageOps

from facetop.deck import standard_deck
from facetop.judge.model import shipped_model
from facetop.training.evaluate import cross_fitted
from facetop.training.labels import Labels
from facetop.training.listing import entries
from facetop.training.reading import read_dataset
from facetop.training.train import Trainer
from tests.kit import face, save

MARKUP = '<script>alert("é")</script>&amp;'


class Page(HTMLParser):
    def __init__(self, path):
        super().__init__()
        self.tags, self.texts = [], []
        self.feed(path.read_text(encoding="utf-8"))

    def handle_starttag(self, tag, attributes):
        self.tags.append((tag, dict(attributes)))

    def handle_data(self, data):
        self.texts.append(data)


@pytest.fixture
def data(tmp_path):
    """Two people. The second, who is the first in a mirror, sleeps in the photo that is labelled a kiss."""
    for card in ("rest", "gape", "kiss"):
        save(tmp_path / f"data/Ana/{card}/a.jpg", face(card))
        save(tmp_path / f"data/Bo/{card}/b.jpg", ImageOps.mirror(face(card.replace("kiss", "sleep"))))
    return tmp_path / "data"


def counts(table, column):
    return {row: (rates[column]["hits"], rates[column]["total"]) for row, rates in table.items()}


def test_the_report_counts_right_and_keeps_text_as_text(cli, data, tmp_path):
    save(tmp_path / "room.jpg", face(None))
    with (tmp_path / "list.csv").open("w", encoding="utf-8", newline="") as file:
        rows = [(e.path, e.label, e.person.replace("Bo", MARKUP), MARKUP) for e in entries(data)]
        csv.writer(file).writerows([("file", "card", "person", "<i>"), *rows, ("room.jpg", "grin", "ANA")])
    ran = cli("evaluate", "list.csv", "--json")
    assert ran.status == 0 and "room.jpg shows no face" in ran.err
    assert counts(ran.json["overall"], "first place")["all"] == (3, 5)
    assert counts(ran.json["people"], "read right") == {"Ana": (2, 3), MARKUP: (1, 2)}
    assert counts(ran.json["parts"], "accepted") == {
        "mouth: open": (2, 2),
        "mouth: kiss": (1, 2),
        "mouth: grin": (0, 1),
    }
    assert counts(ran.json["false accepts"], "given a card")["at rest, no resting face"] == (0, 2)
    assert counts(ran.json["false accepts"], "any card asked")["a part was not made"][0] >= 1  # "sleep"

    page = Page(tmp_path / "report.html")
    assert not {"script", "i", "link"} & {tag for tag, _ in page.tags}
    assert {MARKUP, f"<i>: {MARKUP}", "60.0%", "(3/5; 23–88)", "kiss → ", "no face"} <= set(page.texts)
    assert [attributes["src"][:15] for tag, attributes in page.tags if tag == "img"] == ["data:image/jpeg"]


def test_both_baselines_and_the_stress_trials(cli, data, faces):
    ran = cli("evaluate", data, "--stress", "--landmarker", next(faces.glob("landmarker/*.task")), "--json")
    assert ran.err == "Saved report.html\nIt holds the names of people and files, and the worst photos.\n"
    baselines = counts(ran.json["baselines"], "all")
    assert list(baselines) == ["judge", "landmarks", "blendshapes", "GrimaceClassifier"]
    # Both gapes find each other. Had a face been its own neighbour, all four would be right.
    assert all(hits in (2, 3) and total == 4 for hits, total in baselines.values())
    stress = counts(ran.json["stress"], "all")
    assert list(stress) == ["judge", "mirrored", "dark", "small", "compressed"]
    assert stress["judge"] == stress["mirrored"] == (3, 4)


def test_nobody_is_scored_by_a_model_that_saw_them(cli, data):
    dataset = read_dataset([data], Labels(standard_deck()))
    judges = cross_fitted(dataset, Trainer(shipped_model()), iter)
    for item in dataset.items:
        assert [name for name, judge in judges.items() if item.fingerprint in judge.model.fitted_on] == [
            "Bo" if item.person == "Ana" else "Ana"
        ]
    assert counts(cli("evaluate", data, "--fit", "on-top", "--json").json["cards"], "read right")["gape"] == (
        2,
        2,
    )

    cli("train", data / "Ana", "--out", "ana.npz")
    ran = cli("evaluate", data, "--model", "ana.npz", "--json")
    assert list(ran.json["people"]) == ["Bo"] and "Ana is left out" in ran.err
    ran = cli("evaluate", data / "Ana", "--model", "ana.npz")
    assert ran.status == 2 and "made from all these people" in ran.err
    ran = cli("evaluate", data / "Ana", "--fit", "alone")
    assert ran.status == 2 and "two people or more" in ran.err
