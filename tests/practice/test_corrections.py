"""The coach says what it sees, and the smallest change that gets there."""

import pytest

from facetop import i18n
from facetop.deck import PARTS, Recipe
from facetop.i18n import tr
from facetop.judge import RestingFace, Watcher, hint_for
from facetop.personal.feedback import LearnResult
from facetop.practice.alternative_hints import HINT_S
from facetop.practice.corrections import SEEN, correction_for
from facetop.practice.modes import PRACTICE, SINGLE
from facetop.practice.phases import Phase
from facetop.vision import Frame, read_photo
from tests.practice.scripted import Player, part_probs

PAIRS = [(part, asked, shown) for part, values in PARTS.items() for asked in values for shown in values]


def words_for(part, asked, shown, effort=0.9, tried_s=0):
    return correction_for(part_probs(Recipe(**{part: shown}), effort), part, asked).words(tried_s)


@pytest.mark.parametrize("language", i18n.LANGUAGES)
def test_a_corrective_hint_for_every_pair_of_asked_and_shown_value(language):
    i18n.set_language(language)
    for part, asked, shown in (pair for pair in PAIRS if pair[1] != pair[2]):
        words = words_for(part, asked, shown)
        if shown == PARTS[part][0] or ((part, asked) == ("eyes", "open") and shown in ("wide", "squint")):
            assert words == hint_for(part, asked)
            continue
        seen = f"{tr(SEEN[f'{part}.{shown}'])}. "
        later = words_for(part, asked, shown, tried_s=HINT_S)
        assert words.startswith(seen) and later.startswith(seen) and len(seen) + 5 < len(words)
        assert later != words


def test_each_move_has_its_own_corrective_name():
    assert len(set(SEEN.values())) == sum(len(values) - 1 for values in PARTS.values())


def test_a_corrective_hint_tells_too_faint_from_wrong_and_from_not_begun():
    for part, asked, _ in (pair for pair in PAIRS if pair[1] == pair[2] != PARTS[pair[0]][0]):
        assert words_for(part, asked, asked, 0.2).startswith("Nearly: ")
        assert words_for(part, asked, asked, 0.02) == hint_for(part, asked)


def test_corrective_hints_name_real_smiles(faces):
    named = []
    with Watcher() as watcher:
        for person in sorted((faces / "london").iterdir())[4::5]:
            rest, smile = (Frame(read_photo(person / name)) for name in ("rest.jpg", "smiling.jpg"))
            watcher.players.set_rest(RestingFace(watcher.watch(rest).main.features))
            named.append(
                correction_for(watcher.watch(smile).main.verdict.part_probs, "mouth", "tongue").shown
            )
    # Some of these smiles are very slight. Those are not named, and none is misnamed.
    assert set(named) <= {"smile", "grin", None} and named.count(None) < len(named) / 3


def test_an_o_that_is_read_as_a_kiss_gets_a_corrective_hint_in_play_and_after_but_i_did_it():
    player = Player(PRACTICE, ["oh"])
    player.show("kiss", 3)
    assert player.game.line.text == "That’s a kiss. Drop your jaw."
    player.game.advance()
    assert player.game.line.text == "Good try! That’s a kiss. Drop your jaw."
    player.game.correct()
    ((_, done),) = player.work
    done((LearnResult.LIKE_REST, None))
    assert player.game.line.text == "That’s a kiss. Drop your jaw."


def test_a_corrective_hint_praises_the_part_that_is_right():
    player = Player(SINGLE, ["surprise"])
    player.show(Recipe(mouth="open", brows="down"), 3)
    assert player.game.line.text == "Good mouth! Keep it. That’s a frown. Lift your brows instead."


def test_a_face_that_matched_for_an_instant_is_told_what_was_missing_and_not_to_hold_longer():
    player = Player(PRACTICE, ["sad"])
    player.show(None, 1)
    player.show("sad", 0.15)
    while player.game.phase is Phase.PLAY:
        player.frame("sad", 0.15)
    assert player.game.line.text == "Good try! Nearly: pull the corners lower."
