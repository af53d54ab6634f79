from dataclasses import replace
from datetime import date, datetime, timedelta

import pytest
from hypothesis import given
from hypothesis import strategies as st

from facetop.deck import Deck, standard_deck
from facetop.deck.art.cast import look_for
from facetop.errors import FacetopError
from facetop.judge.priors import asked_values
from facetop.practice.journey import HATS, hats_earned, lessons, next_lesson
from facetop.practice.modes import PRACTICE, ROUTINE, deal
from facetop.practice.spot import SpotIt
from facetop.practice.today import greeting_for
from facetop.profiles import DrillScore, Household, Result, progress, streak
from facetop.profiles.results import Mastery
from tests.kit import own_card, own_deck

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


def journey(player, deck=DECK):
    return lessons(deck, player.playable(deck), player.mastery(deck))


def test_the_journey_holds_every_card_once_and_teaches_each_move_alone_first(player):
    cards = [card for lesson in journey(player) for card in lesson.cards]
    assert sorted(card.id for card in cards) == sorted(DECK.ids)
    assert {len(asked_values(card.recipe)) for card in cards[:15]} == {1}
    assert len({lesson.name for lesson in journey(player)}) == 12


def test_three_cards_of_five_open_the_next_lesson_and_no_further(player):
    first = journey(player)[0]
    for won, card in enumerate(first.cards[:3]):
        assert [lesson.open for lesson in journey(player)[:2]] == [True, False]
        assert journey(player)[0].to_win == 3 - won
        player.add([result(card.id)])
    assert [lesson.open for lesson in journey(player)[:3]] == [True, True, False]
    assert next_lesson(journey(player)).number == 2


def test_stars_from_before_the_journey_open_their_lesson(player):
    player.add([result(card.id) for card in (*journey(player)[6].cards, *journey(player)[3].cards[:4])])
    assert [lesson.number for lesson in journey(player) if lesson.open] == [1, 7, 8]


def test_cards_put_aside_do_not_block_their_lesson(player):
    first, *others = journey(player)[0].cards
    player.add([result(first.id)])
    for card in others:
        assert not journey(player)[1].open
        player.put_aside(DECK, card.id)
    assert journey(player)[1].open


def test_an_own_deck_gets_lessons_named_after_its_cards(player):
    shown = journey(player, own_deck("ours", ids=DECK.ids[:7]))
    assert [(lesson.name, len(lesson.cards)) for lesson in shown] == [
        ("smile and friends", 3),
        ("kiss and friends", 4),
    ]


def test_standard_cards_keep_their_lessons_in_a_deck_with_own_cards(player):
    player.add([result(card.id) for lesson in journey(player)[:2] for card in lesson.cards])
    *standard, own = journey(player, Deck([own_card("papa"), *DECK], "ours"))
    assert standard == journey(player) and [lesson.open for lesson in standard[:4]] == [True] * 3 + [False]
    assert (own.name, own.number, own.open) == ("papa and friends", 13, True)


def test_the_first_star_earns_a_hat_and_the_standard_deck_can_earn_all():
    assert [len(hats_earned(stars)) for stars in (0, 1, 3 * len(DECK))] == [0, 1, len(HATS)]
    assert len({look_for(hat.card).hat for hat in HATS} - {""}) == len(HATS)


@pytest.mark.parametrize(
    ("days_ago", "expected", "words"),
    [
        ([], (0, False, False), ""),
        ([0], (1, True, False), "Day 1 of your streak"),
        ([1, 2], (2, False, False), "2 days in a row"),
        ([0, 2, 3, 6], (3, True, False), "3 days in a row"),
        ([2, 3], (2, False, True), "Play today to keep your 2 days in a row!"),
        ([3, 4], (0, False, False), ""),
        ([-5, 0], (1, True, False), "Day 1 of your streak"),
    ],
)
def test_a_streak_forgives_one_missed_day_and_not_two(player, days_ago, expected, words):
    player.add([result(days_ago=days) for days in days_ago])
    assert (streak(player, TODAY), greeting_for(player, DECK, TODAY).streak) == (expected, words)


def test_a_drill_keeps_the_streak_and_the_routine_knows_when_it_is_done(player):
    player.add([result("kiss", 2, 60), DrillScore("beat", result().at, 90)])
    assert streak(player, TODAY).days == 2
    assert greeting_for(player, DECK, TODAY).routine == "Today: 1 card to go over, 5 new cards"
    player.add([replace(result("grin", days), mode="routine") for days in (0, *[1] * 8)])
    assert greeting_for(player, DECK, TODAY).routine.startswith("Today: ")
    player.add([replace(result(), mode="routine")] * 7)
    assert "See you tomorrow" in greeting_for(player, DECK, TODAY).routine


def test_the_routine_opens_with_a_sure_win_then_takes_weak_due_cards_and_rests_strong_ones(player):
    player.add([result("grin", 1), result("gape", 1, 93), result("kiss", 3, 60)])
    player.add([result("wink", 1, 20, matched=False)])
    cards = routine(player)
    assert cards[:3] == ["grin", "wink", "kiss"]
    assert cards[3] not in player.mastery(DECK)
    assert cards.index("gape") > 6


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
    assert (shown.attempts, shown.matched, shown.stars, shown.cards_won) == (4, 2, 4, 2)
    assert [part.value for part in shown.strongest] == ["grin", "kiss"]
    assert shown.weakest == [("eyes", "wink", 26)]
    later = progress(player, DECK, TODAY + timedelta(days=3))
    assert (shown.this_week_s, shown.last_week_s, later.this_week_s, later.last_week_s) == (5.5, None, 3, 8)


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
