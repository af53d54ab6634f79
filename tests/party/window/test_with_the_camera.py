from itertools import count

import cv2
import pytest
from PySide6.QtGui import QImage
from PySide6.QtWidgets import QFileDialog

from facetop.deck import Deck, standard_deck
from facetop.games import HOST, Showdown
from facetop.party import FACES, NOBODY

ANA, GRINNING_ANA, BO, CY = (1, "rest"), (1, "smiling"), (3, "rest"), (5, "rest")
FPS = 8


@pytest.fixture
def video(tmp_path):
    def write(*scenes):
        path, (height, width) = str(tmp_path / "party.avi"), scenes[0][0].shape[:2]
        writer = cv2.VideoWriter(path, cv2.VideoWriter.fourcc(*"MJPG"), FPS, (width, height))
        for frame, seconds in scenes:
            for _ in range(int(seconds * FPS)):
                writer.write(frame)
        writer.release()
        return path

    return write


def test_a_whole_showdown_on_a_video_of_three_people(guest, picture, video, home, tmp_path, monkeypatch):
    # They line up, leave, and come back in other places, where Ana grins.
    gone = (picture(None, None, None), 0.25)
    window = guest.open(video((picture(CY, BO, ANA), 2), gone, (picture(GRINNING_ANA, CY, BO), 3), gone))
    # The video cannot see the cards, so the shuffle is one that starts with the face that Ana pulls.
    ids = standard_deck().ids
    seed = next(n for n in count() if Showdown(3, ids, n).pile[0] == "grin")
    monkeypatch.setattr("secrets.randbits", lambda bits: seed)
    page = guest.start(["Ana", "Bo", "Cy"], game="showdown", rounds=3)
    feed = window.context.camera
    assert page.table.setup.rules["cards"] == list(ids)

    def lined_up():
        in_first_places = (
            feed.scene and abs(feed.scene.frame_bgr - picture(CY, BO, ANA).astype(int)).mean() < 4
        )
        if in_first_places and page.prompt.text() == "Ready when you are":
            page.play(HOST, "reveal")
        return page.view.game.phase == "pose"

    guest.wait_for(lined_up)
    guest.wait_for(lambda: page.view.game.phase == "ready")
    assert page.view.game.last.winners == (0,)

    # The camera stops while they are away, and they come back in their new places.
    guest.press("Escape")
    guest.wait_for(lambda: feed.worker is None)
    feed.set_source(video((picture(GRINNING_ANA, CY, BO), 1)))
    window.go("party")
    page = window.current.page
    guest.wait_for(lambda: not page.lineup.missing)
    assert [page.lineup.seat_of[seen.face.id] for seen in feed.scene.faces] == [0, 2, 1]
    for _ in range(2):
        guest.click(page, "reveal")
        page.play(HOST, "overrule", NOBODY)
    assert page.prompt.text() == "Ana wins!"

    guest.click(page, "gallery")
    assert {file.suffix for file in home.iterdir()} <= {".sqlite", ".sqlite-wal", ".sqlite-shm"}
    guest.click(page, "save-gallery")
    dialog = page.findChild(QFileDialog)
    dialog.fileSelected.emit(str(tmp_path / "soirée.png"))
    dialog.close()
    assert QImage(str(tmp_path / "soirée.png")).width() > 600


def test_one_person_plays_the_camera(guest, picture, video):
    window = guest.open(video((picture(GRINNING_ANA), 1)))
    page = guest.start(["Ana"], camera="sharp", timer=0)
    guest.click(page, "draw")
    guest.click(page, "imitate")
    guest.wait_for(lambda: page.photo.isVisible())
    assert page.grid.isVisible() and page.detail.text() == "Ana can relax. The camera is thinking…"
    guest.wait_for(lambda: len(page.table.saved.log) > 2)
    assert page.deck[page.table.saved.log[2].args[0]].recipe.mouth == "grin"
    guest.wait_for(lambda: page.view.game.phase == "draw")
    assert page.rating.text().startswith("Likeness: ")
    guest.click(page, "draw")
    assert page.photo.isVisible() and page.prompt.text() == "Which face is Camera pulling?"
    assert not page.photo.image.isGrayscale()
    guest.point_at(page, next(card for card in page.view.game.purple if card != page.view.face_on_show))
    assert page.detail.text() == "Not that one, Ana! Try another."
    guest.point_at(page, page.view.face_on_show)
    guest.wait_for(lambda: page.prompt.text() == "Ana found it!")
    guest.press("Escape")
    guest.wait_for(lambda: window.context.camera.worker is None)


def test_a_camera_that_goes_mid_round_pauses_it_with_the_picture_in_view(guest, picture, video, tmp_path):
    window = guest.open(video((picture(BO, ANA), 1)))
    page = guest.start(["Ana", "Bo"], game="showdown")
    guest.wait_for(lambda: window.context.camera.scene)
    guest.click(page, "reveal")
    window.context.camera.set_source(str(tmp_path / "gone.mp4"))
    guest.wait_for(lambda: page.view.paused)
    assert "gone.mp4" in window.notice.text() and page.booth.isVisible()
    guest.press("Return")
    assert (page.view.game.phase, page.view.paused) == ("pose", False)


def test_a_game_goes_on_when_the_camera_does_not(guest, tmp_path):
    window = guest.open(str(tmp_path / "missing.mp4"))
    page = guest.start(["Ana", "Bo", "Cy"], camera="referee")
    guest.wait_for(lambda: window.context.camera.problem)
    guest.turn(page, 2)
    assert page.view.game.scores == (1, 0, 2)
    guest.click(page, "no-camera")
    guest.wait_for(lambda: window.context.camera.worker is None)
    guest.press("Return")
    assert page.booth is None and page.card.card
    guest.press("Return")
    assert page.view.game.phase == "race" and page.grid.width() > 0.75 * page.width()


def test_a_player_from_practice_is_spared_what_they_cannot_make(guest, tmp_path):
    window = guest.open(str(tmp_path / "missing.mp4"))
    deck, ana = window.context.deck, window.context.household.add("Ana")
    ana.save_face(skipped=[("eyes", "wink")])
    ana.put_aside(deck, "kiss")
    cannot = [card.id for card in deck if card.recipe.eyes == "wink" or card.id == "kiss"]
    page = guest.start(["Bo", " ANA", "Cy"])
    assert page.table.setup.rules["spared"] == [[], cannot, []]
    page.party.end(FACES)
    page = guest.start(["Bo", "Ana"], game="showdown")
    assert set(deck.ids) - set(page.table.setup.rules["cards"]) == set(cannot)


def test_a_showdowns_podium_stays_when_a_phone_comes_or_goes(guest, tmp_path):
    guest.open(str(tmp_path / "missing.mp4"))
    page = guest.start(["Ana", "Bo"], game="showdown", rounds=3)
    for _ in range(3):
        page.play(HOST, "reveal")
        page.play(HOST, "overrule", 0)
    page.phones.changed.emit()
    assert page.finale.isVisible()


def test_the_camera_is_off_at_the_podium_and_back_after_an_undo(guest):
    feed = guest.open("demo").context.camera
    page = guest.start(["Ana", "Bo"], game="showdown", rounds=3)
    for _ in range(3):
        page.play(HOST, "reveal")
        page.play(HOST, "overrule", 0)
    guest.wait_for(lambda: feed.worker is None)
    guest.click(page, "undo")
    guest.wait_for(lambda: page.lineup.present)


def test_a_saved_game_is_judged_on_its_own_deck_and_leaves_the_chosen_one_alone(guest, tmp_path):
    window = guest.open(str(tmp_path / "missing.mp4"))
    context = window.context
    guest.start(["Ana", "Bo", "Cy"], camera="referee")
    window.go("home")
    context.set_deck(Deck([standard_deck()[card] for card in ("gape", "kiss")], "two"))
    window.go("party")
    assert context.camera.worker.setup[0] is standard_deck()
    window.current.page.party.end(FACES)
    page = guest.start(["Ana", "Bo", "Cy"], camera="referee")
    assert page.view.game.purple == ("gape", "kiss") and context.camera.worker.setup[0] is context.deck
