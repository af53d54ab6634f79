from collections import Counter

import numpy as np

from facetop.deck import standard_deck
from facetop.judge.encoders import FEATURE_COUNT
from facetop.judge.prompter import Prompter
from facetop.training import record
from facetop.training.recording import Recording, RecordingFile
from facetop.ui.decks.recorder import RecorderWindow
from facetop.vision.videos import video_frames
from tests.kit import User, face, film, save

QUICK = ("--ready", 0.5, "--take", 0.5)


def read_back(cli, path):
    """Whether each take holds the grimace of its label: how many the judge reads right, by card."""
    cards = cli("evaluate", path, "--json").json["cards"]
    return {
        card: (rates["read right"]["hits"], rates["read right"]["total"]) for card, rates in cards.items()
    }


def test_ctrl_c_keeps_the_takes_and_the_same_command_goes_on(cli, tmp_path, monkeypatch):
    sittings = iter(("gape", "sleep"))

    def camera(number):
        yield from video_frames(film(tmp_path / "v.avi", ("rest", 1.1), (next(sittings), 1.2)))
        raise KeyboardInterrupt

    monkeypatch.setattr(record, "camera_frames", camera)
    command = ("record", "Zoé", "--cards", "gape", "sleep", *QUICK)
    ran = cli(*command)
    assert (ran.status, ran.out) == (0, "")
    assert (
        "Fly Catcher: Open your mouth wide" in ran.err
        and "2 of 3 takes" in ran.err
        and "same command" in ran.err
    )
    ran = cli(*command)
    assert "Fly Catcher" not in ran.err and "2 of 2 takes" in ran.err
    recording = Recording.load(tmp_path / "Zoé.facerec")
    assert (recording.person, Counter(recording.cards)) == ("Zoé", {"rest": 10, "gape": 5, "sleep": 5})
    assert read_back(cli, "Zoé.facerec") == {"gape": (5, 5), "sleep": (5, 5)}
    assert "already holds these cards" in cli(*command).err
    ran = cli(*command, "--person", "Bo")
    assert ran.status == 2 and "is a recording of Zoé" in ran.err


def test_the_clock_waits_for_a_face_and_a_short_video_says_what_comes_next(cli, tmp_path):
    film(tmp_path / "v.avi", ("rest", 1.1), (None, 2), ("gape", 1.2))
    ran = cli("record", "a", "--source", "v.avi", "--cards", "gape", "kiss", *QUICK)
    assert 'then shows "kiss"' in ran.err and "same command" not in ran.err
    assert read_back(cli, "a.facerec") == {"gape": (5, 5)}


def test_nothing_is_written_without_a_face_or_over_another_file(cli, tmp_path):
    film(tmp_path / "v.avi", (None, 0.3))
    ran = cli("record", "a", "--source", "v.avi")
    assert ran.status == 2 and "No face was in view" in ran.err and not (tmp_path / "a.facerec").exists()
    (tmp_path / "a.facerec").write_text("precious")
    assert cli("record", "a", "--source", "v.avi").status == 2
    assert (tmp_path / "a.facerec").read_text() == "precious"


def test_a_take_in_which_nothing_moves_is_taken_again(cli, tmp_path):
    film(tmp_path / "v.avi", ("rest", 2.1), ("kiss", 1.2))
    ran = cli("record", "a", "--source", "v.avi", "--cards", "kiss", *QUICK)
    assert '"kiss" did not show. Once more' in ran.err
    assert read_back(cli, "a.facerec") == {"kiss": (5, 5)}


def test_a_photo_is_no_source(cli, tmp_path):
    ran = cli("record", "a", "--source", save(tmp_path / "me.png", face("rest")))
    assert ran.status == 2 and "is a photo" in ran.err


def test_the_window_shows_the_card_and_saves_each_take(qtbot, tmp_path):
    context, told, deck = User(qtbot).context, [], standard_deck()
    recorder = record.Recorder(Recording("Zoé"), Prompter(["rest", "kiss"], 0.5, 0.5))
    window = RecorderWindow(context, recorder, deck, RecordingFile(tmp_path / "z.facerec"), told.append)
    qtbot.addWidget(window)
    window.show()
    for scene in record.scenes_of(str(film(tmp_path / "v.avi", ("rest", 1.1), ("kiss", 1)))):
        context.camera.seen.emit(scene)
        if 1.3 < scene.time_s < 1.8:
            assert window.card.card.id == "kiss" and "Pucker" in window.prompt.text()
    assert not window.isVisible() and [taken.step for taken in told] == ["rest", "kiss"]
    assert Counter(Recording.load(tmp_path / "z.facerec").cards) == {"rest": 5, "kiss": 5}


def test_two_recorders_on_one_file_each_keep_their_takes(tmp_path):
    def recording(*cards):
        return Recording(
            "Zoé", list(cards), [np.ones(FEATURE_COUNT)] * len(cards), [np.ones((478, 3))] * len(cards)
        )

    first, second = (RecordingFile(tmp_path / "z.facerec") for _ in range(2))
    for file, cards in ((first, ["rest"]), (second, ["rest", "grin"]), (first, ["rest", "kiss"])):
        file.save(recording(*cards))
    kept = {path.name: Recording.load(path).cards[-1] for path in tmp_path.glob("*.facerec")}
    assert kept == {"z.facerec": "kiss", "z-2.facerec": "grin"}
