from datetime import date, datetime, timedelta

import pytest
from hypothesis import given
from hypothesis import strategies as st

from facetop.deck import Deck, standard_deck
from facetop.errors import FacetopError
from facetop.practice import PRACTICE, ROUTINE, SpotIt, lessons
from facetop.practice.modes import deal
from facetop.profiles import Household, Result, progress
from facetop.profiles.results import Mastery

DECK = standard_deck()
TODAY = date(2026, 6, 20)


def result(card="kiss", days_ago=0, score=95, matched=True, time_s=2.0, parts=None):
    at = datetime(2026, 6, 20, 12) - timedelta(days=days_ago)
    return Result("standard", card, "practice", at.timestamp(), matched, score, time_s, parts or {})


@pytest.fixture
def player():
    return Household().guest


def routine(player):
    return [card.id for card in deal(ROUTINE, player, DECK, 0, TODAY)]


def test_stars_need_a_match_then_likeness_then_speed():
    attempts = [result(matched=False), result(score=60), result(score=80), result(time_s=9), result()]
    assert [attempt.stars for attempt in attempts] == [0, 1, 2, 2, 3]


def test_the_course_goes_from_one_part_to_three_and_holds_every_card():
    course = lessons(DECK, DECK, {})
    sizes = [len(card.recipe.moved()) for lesson in course for card in lesson.cards]
    assert sizes == sorted(sizes) and (sizes[0], sizes[-1]) == (1, 3)
    assert sorted(card.id for lesson in course for card in lesson.cards) == sorted(DECK.ids)


def test_a_card_put_aside_does_not_block_its_lesson(player):
    first, *others = lessons(DECK, DECK, {})[0].cards
    player.add([result(card.id) for card in others])
    assert not lessons(DECK, player.playable(DECK), player.mastery(DECK))[0].done
    player.put_aside(DECK, first.id)
    assert lessons(DECK, player.playable(DECK), player.mastery(DECK))[0].done


def test_the_routine_takes_weak_due_cards_first_and_rests_strong_ones(player):
    player.add([result("grin", 1), result("kiss", 3, 60), result("wink", 1, 20, matched=False)])
    cards = routine(player)
    assert cards[:2] == ["wink", "kiss"]
    assert cards[2] not in player.mastery(DECK)
    assert cards.index("grin") > 5


def test_a_backlog_leaves_room_for_new_cards(player):
    player.add([result(card, 9, 30, matched=False) for card in DECK.ids[:50]])
    assert len(set(routine(player)) & set(DECK.ids[50:])) == 5


def test_good_days_widen_the_gap_and_cramming_does_not():
    once = Mastery().after(result(days_ago=30, score=80))
    crammed = once.after(result(days_ago=30, score=80))
    spaced = once.after(result(days_ago=27, score=80))
    assert crammed.due == once.due
    assert spaced.due - spaced.reviewed > 2 * (once.due - once.reviewed)
    assert spaced.after(result(days_ago=20, matched=False)).stability < spaced.stability


def test_practice_warms_up_on_single_parts(player):
    cards = deal(PRACTICE, player, DECK, 4, TODAY)
    assert len(set(cards)) == 10
    assert [len(card.recipe.moved()) for card in cards[:3]] == [1, 1, 1]


def test_with_every_card_aside_the_way_out_is_named(player):
    for card in DECK.ids:
        player.put_aside(DECK, card)
    with pytest.raises(FacetopError, match="Bring one back"):
        routine(player)


def test_progress_by_day_card_and_part(player):
    player.add(
        [
            result("kiss", 5, 50, time_s=8, parts={"mouth:kiss": 50}),
            result("wink", 2, 20, matched=False, time_s=20, parts={"eyes:wink": 20}),
            result("grin", 1, 100, time_s=3, parts={"mouth:grin": 100}),
            result("wink", 1, 40, matched=False, time_s=20, parts={"eyes:wink": 40}),
        ]
    )
    shown = progress(player, DECK, TODAY)
    assert [(day.likeness, day.match_s) for day in shown.days] == [(50, 8), (20, None), (70, 3)]
    assert (shown.attempts, shown.matched, shown.stars, shown.days_in_a_row) == (4, 2, 4, 2)
    assert [part.value for part in shown.strongest] == ["grin", "kiss"]
    assert shown.weakest == [("eyes", "wink", 26)]
    assert progress(player, DECK, TODAY + timedelta(days=1)).days_in_a_row == 0


def test_a_part_that_always_failed_is_no_strength(player):
    player.add([result("wink", 1, 10, matched=False, parts={"eyes:wink": 10})])
    shown = progress(player, DECK, TODAY)
    assert (shown.strongest, shown.weakest) == ([], [("eyes", "wink", 10)])


def test_progress_never_reads_the_attempts(player):
    player.add([result()])
    with player.writing() as db:
        db.execute("DROP TABLE attempts")
    assert progress(player, DECK, TODAY).attempts == 1


@given(st.lists(st.tuples(st.integers(-400, 400), st.integers(0, 100), st.booleans()), max_size=30))
def test_any_history_is_stored_even_with_the_clock_going_back(history):
    player = Household().guest
    for days_ago, score, matched in history:
        player.add([result("kiss", days_ago, score, matched)])
    assert progress(player, DECK, TODAY).matched == sum(matched for *_, matched in history)


@given(st.integers(0, 999), st.sampled_from([4, 9, 62]), st.lists(st.booleans(), min_size=10, max_size=10))
def test_spot_it_gives_one_pick_and_always_has_the_card_on_the_table(seed, size, answers):
    spot = SpotIt(Deck(list(DECK)[:size]), seed)
    for right in answers[: spot.rounds]:
        if spot.picked:
            spot.next()
        assert spot.card in spot.table and len(set(spot.table)) == len(spot.table) >= 4
        assert spot.actor != spot.card.id
        spot.pick(next(card.id for card in spot.table if (card == spot.card) == right))
        spot.pick(spot.card.id)
    assert spot.game.over
    assert spot.game.score == 3 * sum(answers[: spot.rounds])


@pytest.mark.parametrize("earlier_min", [0, 10, 200])
def test_the_hour_of_play_does_not_change_the_gaps_between_days(earlier_min):
    record, at, gaps = Mastery(), datetime(2026, 6, 1, 19), []
    for _ in range(4):
        record = record.after(Result("standard", "kiss", "routine", at.timestamp(), True, 60, 5.0))
        gaps.append((date.fromtimestamp(record.due) - at.date()).days)
        at += timedelta(days=gaps[-1], minutes=-earlier_min)
    assert gaps == [1, 3, 7, 12]
