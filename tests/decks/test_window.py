"""Making a deck in the window, and playing it in every mode."""

from dataclasses import replace
from functools import cache
from pathlib import Path

import pytest
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QComboBox, QLabel, QLineEdit

from facetop.deck import Deck
from facetop.deck.files import deck_keys, deck_path, keep_deck, open_deck, read_deck
from facetop.judge import Judge, Watcher
from facetop.practice.phases import Phase
from facetop.ui.practice.play_page import PlayPage
from facetop.vision import Frame
from tests.kit import CLEAR, User, bgr, face, photos, save

SAMPLE = Path(__file__).parents[1] / "samples" / "deck-v1.facedeck"
# The sample's cards, and what their photos show.
SHOWS = dict(zip(("papa", "mamie", "zoé", "r-d"), CLEAR, strict=True))


@cache
def scenes():
    with Watcher(Judge(read_deck(SAMPLE))) as watcher:
        judged = {card: watcher.watch(Frame(bgr(face(card)))) for card in ("rest", *CLEAR)}
    cards = [scene.main.verdict.card for scene in judged.values()]
    assert cards == ["rest", *SHOWS], "the model misreads the faces that these tests play with"
    return judged


@pytest.fixture
def user(qtbot):
    scenes()  # fails at once, where a game would wait for a grimace that never counts
    return User(qtbot)


def save_deck(user):
    user.click("save")
    user.wait_for(lambda: user.find("webcam"))


@pytest.fixture
def owner(user):
    user.click("decks", "file")
    user.give_file(SAMPLE)
    user.wait_for(lambda: user.screen.maker.draft.cards)
    save_deck(user)
    user.click("back")
    assert user.context.deck.ids == tuple(SHOWS)
    return user


def take(user, card, button="new"):
    user.click(button)
    user.show(scenes()["rest"], 0.5)
    user.show(scenes()[card], 3)  # a long hold is still one take
    user.wait_for(lambda: user.context.tasks.idle)


def test_the_studio(user):
    user.click("decks", "webcam")
    user.show(scenes()["rest"], 3)
    user.qtbot.keyClicks(user.find("new_name", QLineEdit), "Big <O>")
    for card in (*CLEAR, "gape"):
        assert user.find("save").isEnabled() == (len(user.screen.maker.draft.cards) == 4)
        take(user, card)
    assert user.find("warnings", QLabel).text().startswith('"Big <O>" and "Card 5" are too alike to judge.')
    user.show(scenes()["kiss"], 0.3)
    assert [name for name, score, won in user.screen.maker.capture.bars.rows if won and score > 80] == [
        "Card 3"
    ]
    user.find("deck_name", QLineEdit).setText("Noël <2>")
    before = user.screen
    user.click("switch-language")
    user.wait_for(lambda: user.screen is not before)
    user.pick(user.screen.maker.card_list, "card-5")
    user.click("remove")
    user.pick(user.screen.maker.card_list, "card-2")
    user.wait_for(lambda: user.context.tasks.idle)
    checked = user.screen.maker._checking
    user.qtbot.keyClicks(user.find("card_name", QLineEdit), " & <b>")
    assert user.screen.maker._checking is checked, "a new name needs no new search for confusions"
    assert deck_keys() == []
    save_deck(user)
    deck = open_deck("Noël 2")
    assert [card.name for card in deck] == ["Big <O>", "Card 2 & <b>", "Card 3", "Card 4"]
    assert [card.recipe.mouth for card in deck] == ["open", "grin", "kiss", "rest"]
    assert user.context.deck.key == "Noël 2"


def test_a_saved_deck_is_edited_and_keeps_its_identity(owner):
    identity = owner.context.deck.identity
    owner.click("decks", "edit")
    owner.pick(owner.screen.maker.card_list, "zoé")
    assert owner.find("read_mouth", QComboBox).currentData() == "kiss"
    owner.choose("read_brows", "up")
    owner.click("film")
    owner.show(scenes()["rest"], 3)
    for _ in range(3):
        take(owner, "kiss", "more")
    owner.click("take_1")
    owner.choose("read_eyes", "wide")
    owner.choose("mix", "tongue")
    save_deck(owner)
    deck = open_deck("deck-v1")
    assert (deck_keys(), deck.identity, deck.ids[-1]) == (["deck-v1"], identity, "tongue")
    assert (len(deck["zoé"].examples), deck["zoé"].recipe.eyes) == (2, "wide")


def test_a_face_that_stays_at_rest_makes_no_card(user):
    user.click("decks", "webcam", "new")
    user.show(scenes()["rest"], 8)
    assert user.screen.maker.draft.cards == [] and "bolder" in user.screen.maker.studio.prompt


def test_cards_that_are_thrown_away_leave_no_picture(user):
    user.click("decks", "webcam")
    user.show(scenes()["rest"], 3)
    take(user, "gape")
    user.click("back", "yes", "back", "decks")
    assert user.find("webcam") and deck_keys() == []


def test_a_folder_is_imported_exported_printed_and_deleted(user, tmp_path):
    user.click("decks", "table")
    user.give_file(save(tmp_path / "room.jpg", face(None)))
    user.click("folder")
    assert "Lay them apart" in user.window.notice.text()
    user.give_file(photos(tmp_path / "family"))
    user.wait_for(lambda: user.screen.maker.draft.cards)
    user.click("save", "export")
    user.give_file(tmp_path / "sent.facedeck")
    user.wait_for(lambda: "sent.facedeck" in user.window.notice.text())
    assert read_deck(tmp_path / "sent.facedeck").ids == CLEAR
    user.click("print")
    user.give_file(tmp_path / "cards.pdf")
    user.wait_for(lambda: "cards.pdf" in user.window.notice.text())
    assert (tmp_path / "cards.pdf").read_bytes().startswith(b"%PDF")
    user.choose("deck", "standard")
    assert len(user.context.deck) == 62 and not user.find("delete")
    user.choose("deck", "family")
    user.click("delete", "yes")
    assert (deck_keys(), len(user.context.deck)) == ([], 62)


def test_the_chosen_deck_comes_back_and_a_damaged_one_gives_way(qtbot):
    first = User(qtbot)
    first.context.set_deck(keep_deck(read_deck(SAMPLE)))
    first.window.close()
    assert User(qtbot).context.deck.ids == tuple(SHOWS)
    deck_path("deck-v1").write_text("oops")
    user = User(qtbot)
    user.click("decks")
    assert len(user.context.deck) == 62 and "deck-v1.facedeck is damaged" in user.window.notice.text()


@pytest.mark.parametrize(
    "clicks",
    [
        ["tab-games", "quick"],
        ["lesson-1"],
        ["tab-games", "memory"],
        ["tab-games", "rush"],
        ["routine"],
        ["tab-games", "cards", "try"],
    ],
    ids=lambda clicks: clicks[-1],
)
def test_each_practice_mode(owner, clicks):
    owner.click("practice", "guest", *clicks)
    page = owner.screen.page
    while isinstance(owner.screen.page, PlayPage) and len(page.session.results) < 4:
        session = page.session
        ready = session.phase is Phase.PLAY and session.attempt.elapsed_s > 0.5
        owner.show(scenes()[SHOWS[session.attempt.card.id] if ready else "rest"])
        assert owner.time_s < 200
    history = list(owner.context.household.current.history())
    assert history and {(result.deck, result.matched) for result in history} == {("deck-v1", True)}
    assert not owner.window.grab().isNull()
    owner.click("back", "tab-me")


def test_spot_it_and_the_mirror(owner):
    owner.click("practice", "guest", "tab-games", "spot")
    page = owner.screen.page
    for _ in SHOWS:
        owner.pick(page.grid, page.spot.card.id)
        owner.click("spot-next")
    assert owner.screen.page.headline.text() == "4 of 4 found"
    owner.click("done", "mirror")
    owner.show(scenes()["rest"], 3)
    for card in CLEAR:
        owner.show(scenes()[card], 2)
    owner.click("finish")
    assert [pair.card.id for pair in owner.screen.page.summary.pairs] == list(SHOWS)


def start(user, names, game="topface", **options):
    user.context.show.clock = lambda: user.time_s  # the frames' clock, so that nothing is waited for
    user.click("party", f"game-{game}")
    user.screen.lobby.names.set_names(names)
    for name, value in options.items():
        user.choose(name, value)
    user.click("start")
    assert user.screen.page, user.window.notice.text()
    return user.screen.page


@pytest.mark.parametrize("game", ["contest", "competition"])
def test_top_face_to_its_end(owner, game):
    if game == "competition":  # it deals five cards each
        copies = (replace(card, id=f"{card.id}-{n}") for card in owner.context.deck for n in range(4))
        owner.context.set_deck(keep_deck(Deck(copies, "sixteen")))
    page = start(owner, ["Ana", "Bo", "Cy"], challenge=game, camera="none")
    for _ in range(20):
        owner.click("draw")
        card = page.table.view(page.game.active).game.card
        owner.click("imitate")
        owner.qtbot.keyClick(page, Qt.Key.Key_2 if page.game.active == 0 else Qt.Key.Key_1)
        owner.pick(page.grid, card)
        owner.time_s += 0.2
        page.party.tick()
        owner.time_s += 4
        if page.table.over:
            break
    owner.wait_for(lambda: page.finale)
    assert "win" in page.finale.heading


def test_the_camera_takes_a_seat(qtbot):
    user = User(qtbot)
    user.context.set_deck(keep_deck(read_deck(SAMPLE)))
    with Watcher(Judge(user.context.deck)) as watcher:
        resting, kissing = (watcher.watch(Frame(bgr(face(card)))) for card in ("rest", "kiss"))
    page = start(user, ["Ana"], camera="sharp", timer=0)
    user.click("skip-roll-call")
    user.show(resting, 3)
    user.click("draw", "imitate")
    user.show(kissing, 4)
    user.time_s += 2
    page.party.tick()
    assert page.table.saved.log[2].args[0] == "zoé"


@pytest.mark.parametrize("game", ["showdown", "telephone"])
def test_a_hands_free_game(owner, game):
    with Watcher(Judge(owner.context.deck)) as watcher:
        faces = {card: watcher.watch(Frame(bgr(face(card)))) for card in ("rest", *CLEAR)}
    # As in the demo, one face plays every seat.
    owner.context.camera.source = "demo"
    page = start(owner, ["Ana", "Bo", "Cy"], game)
    for _ in range(400):
        if not page.table.view().game.last:
            wanted, posing = page.controller.wanted, page.controller.beat in ("countdown", "pose")
            owner.show(faces[SHOWS.get(wanted, wanted) if posing else wanted], 0.2)
    last = page.table.view().game.last
    assert min(last.likeness) > 60 if game == "showdown" else last.points == len(last.parts)
