"""Teach it my face, through the window. Frames are judged once, then shown with no waiting."""

from functools import cache

import numpy as np
import pytest
from PIL import Image

from facetop.deck import REST, standard_deck
from facetop.judge import Watcher
from facetop.judge.model import SLICES, shipped_model
from facetop.practice import Phase
from facetop.practice.teaching import STEPS, recipe_for
from facetop.profiles import Household
from facetop.ui.camera import DEMO
from facetop.vision import Frame
from tests.kit import User, bgr, face

CARDS = {card.recipe: card.id for card in standard_deck()} | {REST: "rest"}
SKIPPED = ("eyes.wink", "mouth.tongue")


@cache
def scenes():
    """A shy player, who goes only part of the way, and so has something to teach."""
    with Watcher() as watcher:
        return {
            card: watcher.watch(Frame(bgr(Image.blend(face("rest"), face(card), 0.6))))
            for card in {CARDS.get(recipe_for(step), "rest") for step in STEPS}
        }


@pytest.fixture
def user(qtbot):
    Household().add("<b>Zoé")
    user = User(qtbot)
    user.click("teach")
    return user


def take_the_lesson(user, moving=True, skipped=SKIPPED):
    user.click("start")
    while prompter := user.screen.prompter:
        if prompter.step in skipped:
            user.click("skip")
        else:
            user.show(scenes()[CARDS.get(recipe_for(prompter.step), "rest") if moving else "rest"])
    user.wait_for(lambda: user.screen.outcome)
    return user.screen.outcome


def test_a_minute_makes_a_better_model_that_practice_uses(user):
    outcome = take_the_lesson(user)
    assert 45 < user.time_s < 65 and outcome.after > outcome.before
    stored = Household().current
    assert stored.skipped == {("eyes", "wink"), ("mouth", "tongue")}
    taught = len(stored.personal.samples)

    def doubt(model):
        """Over the mouths that were shown: the mean of minus the log of the right one's probability."""
        mouths = {"grin": 2, "gape": 3, "kiss": 5, "sad": 6, "puff": 11}
        return -np.mean([
            np.log(model.embed(scenes()[card].main.features, stored.rest.features)[SLICES["mouth"]][value])
            for card, value in mouths.items()
        ])  # fmt: skip

    assert doubt(stored.personal.model(shipped_model())) < doubt(shipped_model())

    user.click("practise")
    assert len(user.context.camera.players.personal().samples) == taught
    playable = {card.id for card in user.context.household.current.playable(standard_deck())}
    assert playable == {
        c.id for c in standard_deck() if c.recipe.eyes != "wink" and c.recipe.mouth != "tongue"
    }
    session = user.screen.page.session
    assert set(session.game.pile) <= playable
    for name, more in (("was-right", 1), ("was-wrong", 2)):
        while session.phase is not Phase.REVIEW:
            user.show(scenes()["rest"])
        user.click(name, "skip")
        assert len(Household().current.personal.samples) == taught + more
        assert len(user.context.camera.players.personal().samples) == taught + more

    user.click("back", "teach", "forget", "yes")
    assert (stored.personal, stored.rest, stored.skipped) == (None, None, frozenset())


def test_a_face_that_never_moves_teaches_nothing(user):
    outcome = take_the_lesson(user, moving=False, skipped=())
    assert outcome.personal is None and len(outcome.unseen) == len(STEPS) - 2
    assert Household().current.personal is None


def test_the_player_is_chosen_here_and_the_demo_is_nobody(user):
    house = user.context.household
    user.choose("player", house.guest.id)
    take_the_lesson(user, skipped=STEPS[1:-1])
    assert house.guest.rest is not None
    user.click("back", "teach")
    user.choose("player", house.profiles()[0].id)
    user.click("start")
    user.context.camera.set_source(DEMO)
    assert user.screen.prompter is None
    take_the_lesson(user, skipped=STEPS[1:-1])
    assert (house.current.name, house.current.rest, house.current.skipped) == ("<b>Zoé", None, frozenset())


def test_going_back_halfway_keeps_nothing(user):
    user.click("start")
    user.show(scenes()["rest"], 4)
    user.click("skip", "back")
    assert (user.window.key, user.screen.prompter, Household().current.skipped) == (
        "teach",
        None,
        frozenset(),
    )
