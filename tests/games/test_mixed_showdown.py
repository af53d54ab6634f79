"""The rules of a mixed Showdown."""

import random
from itertools import pairwise

import pytest

from facetop.games import HOST, IllegalMove, Move
from facetop.games.mixed_showdown import LED_KINDS, MixedShowdown, mix
from facetop.games.showdown import Kind

CARDS = [f"card{n}" for n in range(20)]


def play(game, *ratings):
    """Play a round, in which a seat whose rating is None takes no part. Returns each seat's gain."""
    game.play(Move(HOST, "reveal"))
    for seat, rating in enumerate(ratings):
        if rating is not None:
            game.play(Move(HOST, "rate", (seat, rating)))
    game.play(Move(HOST, "close"))
    return game.view().last.gains


def game_of(players, *kinds):
    return MixedShowdown(players, CARDS, kinds=kinds)


def test_no_two_of_six_rounds_are_alike_and_games_differ():
    mixes = {tuple(mix(6, 4, random.Random(seed))) for seed in range(50)}
    assert len(mixes) > 20
    assert all(sorted(kinds) == sorted(Kind) and kinds[-1] == Kind.DUEL for kinds in mixes)


@pytest.mark.parametrize("players", [2, 3])
@pytest.mark.parametrize("rounds", [2, 3, 15])
def test_a_mix_repeats_no_kind_at_once_and_two_players_get_no_led_round(players, rounds):
    kinds = mix(rounds, players, random.Random(rounds))
    assert len(kinds) == rounds and all(one != other for one, other in pairwise(kinds))
    assert players > 2 or not set(kinds) & set(LED_KINDS)


@pytest.mark.parametrize(
    ("ratings", "gains"),
    [
        ((10, 90, 50, 70), (1, 4, 2, 3)),
        ((80, 80, 50, 50), (4, 4, 2, 2)),
        ((0, 0, 5, None), (1, 1, 4, 0)),
        ((0, 0, 0, 0), (1, 1, 1, 1)),
    ],
)
def test_everybody_who_plays_scores_by_place(ratings, gains):
    assert play(game_of(4, "copy_the_card"), *ratings) == gains


def test_the_last_player_leads_cannot_win_and_does_not_lead_twice_running():
    game = game_of(4, "quick_three", "dont_laugh", "copy_a_player")
    play(game, 90, 10, 70, 80)
    assert (game.leader, game.contestants) == (1, (0, 2, 3))
    assert play(game, 30, 100, 20, 10) == (4, 3, 3, 2) and game.view().last.winners == (0,)
    assert game.scores[1] == min(game.scores) and game.leader == 2


def test_a_led_round_becomes_a_plain_one_when_too_few_are_left():
    game = game_of(3, "dont_laugh")
    game.play(Move(HOST, "leave", (2,)))
    assert (game.kind, game.leader) == (Kind.COPY_THE_CARD, None)


def test_the_duel_is_between_the_best_two_and_its_winner_takes_the_game():
    game = game_of(3, *["copy_the_card"] * 5, "duel")
    for _ in range(5):
        play(game, 10, 90, 50)
    assert game.contestants == (1, 2)
    play(game, None, 30, 60)
    assert game.view().places == (3, 2, 1)


@pytest.mark.parametrize("kinds", [[], ["juggling"]])
def test_a_game_needs_known_kinds_of_round(kinds):
    with pytest.raises(IllegalMove):
        MixedShowdown(3, CARDS, kinds=kinds)
