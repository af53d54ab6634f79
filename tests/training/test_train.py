import pytest

from facetop.judge import arrays, library
from facetop.judge.model import shipped_model
from tests.kit import User, face, film, photos, save

# Swapped labels: a model that follows them can only have learnt from this data.
SWAPPED = {"rest": "rest", "grin": "kiss", "kiss": "grin"}


def lay_out(folder, labels=SWAPPED, copies=1):
    for shown, label in labels.items():
        for copy in range(copies):
            save(folder / label / f"{copy}.jpg", face(shown).rotate(copy))
    return folder


def cards(cli, tmp_path, model):
    photos(tmp_path)
    ran = cli("judge", "grin.jpg", "kiss.jpg", "rest.jpg", "--model", model, "--json")
    return [line["faces"][0]["card"] for line in ran.lines]


def test_alone_it_learns_the_labels_and_the_seed_fixes_every_byte(cli, tmp_path):
    lay_out(tmp_path / "data")
    for name, seed in (("a", 1), ("b", 1), ("c", 2)):
        ran = cli("train", "data", "--alone", "--insist", "--seed", seed, "--out", f"{name}.npz", "--json")
        assert ran.status == 0 and ran.json.items() >= {"model": f"{name}.npz", "faces": 3}.items()
    a, b, c = ((tmp_path / f"{name}.npz").read_bytes() for name in "abc")
    assert a == b != c
    assert cards(cli, tmp_path, "a.npz") == ["kiss", "grin", "rest"]


def test_folders_lists_and_recordings_mix_and_names_do_for_ids(cli, tmp_path):
    lay_out(tmp_path / "people" / "Ana", {"rest": "Neutral", "kiss": "Gros bisou"})
    photos(tmp_path / "loose", ["gape"])
    (tmp_path / "list.csv").write_text("file,card\nloose/gape.jpg,GAPE.\n")
    film(tmp_path / "v.avi", ("rest", 0.5), ("sleep", 0.5))
    cli("record", "bo", "--source", "v.avi", "--cards", "sleep", "--ready", 0.2, "--take", 0.2)
    runs = [cli("train", "people", "list.csv", "bo.facerec", "--json") for _ in range(2)]
    assert [(ran.status, ran.json["faces"]) for ran in runs] == [(0, 7)] * 2
    assert library.names() == ["people-2.npz", "people.npz"]
    assert len({path.read_bytes() for path in library.folder().iterdir()}) == 1
    assert cards(cli, tmp_path, runs[0].json["model"]) == ["grin", "kiss", "rest"]


def test_it_names_what_it_skipped(cli, tmp_path):
    data = lay_out(tmp_path / "data", {card: card for card in SWAPPED})
    save(data / "kiss/room.jpg", face(None))
    assert cli("train", "data").status == 0  # no face is a result
    save(data / "kis/a.jpg", face("kiss"))
    save(data / "loose.jpg", face("kiss"))
    (data / "grin/broken.jpg").write_text("oops")
    ran = cli("train", "data", "--json")
    assert (ran.status, ran.json["faces"], len(ran.json["skipped"])) == (2, 3, 4)
    for words in (
        "broken.jpg is not a photo",
        'labelled "kis"',
        "room.jpg shows no face",
        "loose.jpg has no label",
    ):
        assert words in ran.err


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["empty"], "empty holds no photos"),
        (["one"], 'Every face is labelled "kiss"'),
        (["one", "unknown"], "is kept as it is"),
        (["good", "broken"], "is kept as it is"),
        (["good", "--model", "damaged.npz"], "damaged.npz is damaged"),
        (["good", "--model", "newer.npz"], "newer.npz has format 99"),
        (["good", "--out", "newer.npz"], "newer.npz has format 99"),
        (["good", "--out", "one/kiss/0.jpg"], "another kind of file"),
        (["good", "--alone", "--model", "mine.npz"], "Leave out"),
    ],
)
def test_bad_input_never_replaces_a_file(cli, tmp_path, arguments, message):
    (tmp_path / "empty").mkdir()
    lay_out(tmp_path / "good")
    lay_out(tmp_path / "one", {"kiss": "kiss"})
    lay_out(tmp_path / "unknown", {"grin": "grinn"})
    (lay_out(tmp_path / "broken", {"grin": "grin"}) / "grin/0.jpg").write_text("oops")
    shipped_model().save(tmp_path / "mine.npz")
    (tmp_path / "damaged.npz").write_bytes((tmp_path / "mine.npz").read_bytes()[:9000])
    (tmp_path / "newer.npz").write_bytes(arrays.pack("facetop model", 99, {}))

    def files():
        return {
            path: path.read_bytes()
            for path in tmp_path.rglob("*")
            if path.is_file() and path.parent.name != "cache"
        }

    before = files()
    ran = cli("train", "--out", "mine.npz", *arguments)
    assert ran.status == 2 and message in ran.err
    assert files() == before


def test_the_app_selects_a_model_trained_on_top_and_goes_back(cli, qtbot, tmp_path):
    lay_out(tmp_path / "mine", copies=6)
    assert cli("train", "mine", "--insist", "--keep-worse").status == 0
    (library.folder() / "bad.npz").write_text("oops")
    user = User(qtbot, save(tmp_path / "grin.jpg", face("grin")))
    feed = user.context.camera
    feed.acquire()

    def mouth_is(value):
        user.wait_for(lambda: feed.scene and feed.scene.main.verdict.parts["mouth"] == value)

    mouth_is("grin")
    user.click("decks")
    user.choose("model", "mine.npz")
    mouth_is("kiss")
    user.choose("model", "bad.npz")
    assert "bad.npz is damaged" in user.window.notice.text()
    assert user.context.settings.get("model", "") == "mine.npz"
    user.choose("model", "")
    mouth_is("grin")
    user.click("add_model")
    user.give_file(library.folder() / "mine.npz")
    mouth_is("kiss")
    (library.folder() / "mine-2.npz").unlink()
    feed.set_source(feed.source)
    mouth_is("grin")
    assert "standard model is used meanwhile" in user.window.notice.text()
