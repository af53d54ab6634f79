"""Whole games through the real window from a video, with no input once they have begun."""

from dataclasses import replace
from itertools import pairwise

import numpy as np
import pytest
from PySide6.QtGui import QImage
from PySide6.QtWidgets import QFileDialog

from facetop import i18n
from facetop.deck import Deck, standard_deck
from facetop.party import Beat, showdown_setup, telephone_setup
from facetop.ui.party.roll_call import split_floor
from facetop.ui.party.tiles import tile_spots
from facetop.ui.show.sprites import centred
from facetop.vision import read_frames
from tests.kit import film

NAMES = ["Ana", "Bo", "Cy", "Di"]


@pytest.fixture
def from_video(guest, tmp_path):
    def play(setup, *shots):
        """Each shot is what the players in the picture show, and for how many seconds. Returns the page."""
        video = film(tmp_path / "party.avi", *((guest.troupe.frame(faces), s) for faces, s in shots), fps=4)
        guest.open()
        guest.shoot.fps = 4
        page = guest.shoot.start(setup)
        for frame in read_frames(video):
            guest.shoot.step(frame.frame_bgr)
        return page

    return play


def resting(*players):
    return dict.fromkeys(players, "rest")


def roll_call(*players):
    """They sit down together, and answer in turn."""
    shots = [(resting(*players), 2.5)]
    for player in players:
        shots += [(resting(*players) | {player: "gape"}, 1.25), (resting(*players), 1.5)]
    return shots


def deck_of(*cards):
    return Deck([standard_deck()[card] for card in cards])


def of_one_kind(setup):
    """That Showdown, with Copy the card for every round."""
    kinds = ["copy_the_card"] * len(setup.options.cards)
    return replace(setup, options=replace(setup.options, kinds=kinds))


def test_a_whole_showdown_hands_free_and_a_vote_to_go_on(from_video, guest):
    page = from_video(
        of_one_kind(showdown_setup(NAMES[:3], deck_of("kiss", "surprise"))),
        *roll_call(0, 1, 2),
        (resting(0, 1, 2), 4),
        ({0: "kiss", 1: "smooch", 2: "rest"}, 7),
        (resting(0, 1, 2), 8),
        ({0: "rest", 1: "surprise", 2: "sleep"}, 8),
        ({}, 20),
        (resting(0), 1.5),
        # At four frames a second, the landmarks take a second to catch up with a mouth that opens at once.
        ({0: "gape"}, 3.25),
    )
    assert page.table.view().game.scores[1] == 5
    said = iter(guest.said)
    for line in (
        *("Ana, open your mouth wide!", "Hello, Ana!", "Hello, Cy!", "Copy the card! The closest face wins."),
        *("Big Kiss", "3", "2", "1", "Go! Hold it!", "Cy is saving energy.", "Ana takes the round!"),
        *("Bo takes the round!", "The winning grimace", "Bo wins!", "To go on, all open your mouths wide!"),
    ):
        assert any(one.startswith(line) for one in said), (line, guest.said)
    assert [player.name for player in guest.window.current.live_lobby.players] == NAMES[:3]


def test_a_showdown_in_heats_hands_free(from_video, guest, home, tmp_path):
    page = from_video(
        of_one_kind(showdown_setup(NAMES, deck_of("kiss"))),
        *roll_call(0, 1),
        *roll_call(2, 3),
        (resting(2, 3), 7),
        ({2: "sleep", 3: "kiss"}, 7),
        (resting(0, 1), 5),
        ({0: "gape", 1: "rest"}, 8),
        ({}, 15),
    )
    assert "Next heat: Ana and Bo!" in guest.said
    standings = sorted(page.finale.standings, key=lambda one: one.place)
    assert page.finale.heading == "Di wins!" and standings[-1].place > 2
    assert len({one.face for one in standings} - {None}) == len({one.award for one in standings} - {""}) == 4
    assert {file.suffix for file in home.iterdir()} <= {".sqlite", ".sqlite-wal", ".sqlite-shm", ".reserve"}
    guest.click(page, "save-poster")
    dialog = page.findChild(QFileDialog)
    dialog.fileSelected.emit(str(tmp_path / "soirée.png"))
    dialog.close()
    assert QImage(str(tmp_path / "soirée.png")).width() == 1920


def test_a_whole_telephone_hands_free_in_french(from_video, guest):
    i18n.set_language("fr")
    turns = ((0, "smooch", 11), (1, "smooch", 6), (2, "kiss", 6))
    page = from_video(
        telephone_setup(NAMES[:3], deck_of("smooch")),
        *(shot for player in range(3) for shot in roll_call(player)),
        *(
            shot
            for player, card, wait_s in turns
            for shot in ((resting(player), wait_s), ({player: card}, 4))
        ),
        ({}, 14),
    )
    game = page.table.view().game
    assert (game.score, game.possible, [link.kept for link in game.last.links]) == (
        1,
        2,
        [("eyes", "mouth")] * 2 + [("mouth",)],
    )
    said = [line.replace("\xa0", " ") for line in guest.said]
    assert {"Retenez la tête que fait Bo !", "Bo : Bien transmis", "Cy : Yeux perdus"} <= set(said)
    # Those with their eyes shut must not hear what the card is.
    assert not any(standard_deck()["smooch"].name in line for line in said)
    assert page.finale.heading == "1 point sur 2 pour l’équipe."


def pixels(page):
    image = page.stage.grab().toImage().convertToFormat(QImage.Format.Format_Grayscale8)
    return np.array(image.constBits()).reshape(image.height(), -1).astype(int)


@pytest.mark.parametrize("reduced", [False, True])
def test_a_match_wears_the_costume_and_nothing_flashes_fast_or_moves_when_asked_not_to(guest, reduced):
    window = guest.open()
    window.context.show.set_reduced_motion(reduced)
    page = guest.shoot.start(of_one_kind(showdown_setup(NAMES[:2], deck_of("tongue", "pirate"))))
    guest.act(page, lambda: page.controller.beat == Beat.POSE, [[0, 1]], lambda *_: "rest")
    guest.wait(0.6, {0: "rest", 1: "rest"})
    bare = pixels(page)
    guest.wait(1.4, {0: "tongue", 1: "rest"})
    guest.wait(1, {0: "rest", 1: "rest"})
    worn = abs(pixels(page) - bare) > 20
    spots, height = tile_spots(split_floor(page.stage.whole_floor)[2], 2)
    tops = [centred(0.6 * height, 0.2 * height, spot.x, spot.y - 0.36 * height) for spot in spots]
    hatted, plain = (
        worn[box.top() : box.bottom(), box.left() : box.right()].mean()
        for box in (page.stage.placement().mapRect(top).toRect() for top in tops)
    )
    assert hatted > 0.3 and plain < 0.05
    guest.act(page, lambda: page.controller.beat == Beat.REVEAL, [[0, 1]])
    guest.shoot.fps, frames = 10, []
    while page.controller.beat == Beat.REVEAL:
        frames.append(pixels(page)[::4, ::4])
        guest.shoot.step(guest.troupe.frame({}))
    # A flash is a large part of the screen going much lighter, and darker again.
    flashes = sum(((before - after) > 25).mean() > 0.25 for before, after in pairwise(frames))
    changes = sum((before != after).any() for before, after in pairwise(frames))
    assert (flashes == 0 and changes < 16) if reduced else (flashes <= 2 and changes > 30), (flashes, changes)


def test_repainting_only_what_has_changed_leaves_nothing_behind(guest, qtbot):
    window = guest.open()
    page = guest.shoot.start(of_one_kind(showdown_setup(NAMES[:2], deck_of("pirate"))))
    guest.act(page, lambda: page.controller.beat == Beat.POSE, [[0, 1]])
    for faces, seconds in (({0: "pirate", 1: "nap"}, 0.6),) * 8 + (({}, 1),) * 8:
        guest.wait(seconds, faces)
        qtbot.wait(45)
    qtbot.wait(80)
    on_screen = window.screen().grabWindow(window.winId()).toImage()
    assert on_screen.convertToFormat(QImage.Format.Format_RGB32) == window.grab().toImage().convertToFormat(
        QImage.Format.Format_RGB32
    )
