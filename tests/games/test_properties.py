"""Random games at every player count."""

import copy
import random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from facetop.games import (
    ALL_IN,
    COMPETITION,
    CONTEST,
    HOST,
    STEP_BY_STEP,
    IllegalMove,
    Move,
    Showdown,
    TopFace,
    Toutafe,
)
from facetop.games.letters import CONSONANTS, VOWELS

CARDS = {f"card{n}": ("red", "blue", "green", "yellow")[n % 4] for n in range(62)}
THEMES = [f"theme {n}" for n in range(36)]
seeds = st.integers(0, 2**32)


def state(game):
    return repr({name: value for name, value in vars(game).items() if name not in ("log", "colours")}), len(
        game.log
    )


def play_out(make, arguments, seed, check):
    """Throw random moves, most of them illegal, until the game ends; then replay its log."""
    game, dice = make(), random.Random(seed)
    verbs = [*game.PLAYER_MOVES, *game.HOST_MOVES]
    before = state(game)
    for _ in range(20_000):
        verb = dice.choice(verbs)
        seat = HOST if verb in game.HOST_MOVES else dice.randrange(game.players)
        try:
            game.play(Move(seat, verb, arguments(game, seat, verb, dice)))
        except IllegalMove:
            assert state(game) == before
        else:
            check(game, dice)
            before = state(game)
        if game.over:
            break
    assert game.over
    again = make()
    for move in game.log:
        again.play(move)
    assert vars(again) == vars(game)


def face_arguments(game, seat, verb, dice):
    if verb == "pick":
        card = game.view(game.active).card if dice.random() < 0.5 else None
        return card or dice.choice(list(CARDS)), dice.uniform(0, 300), dice.random()
    if verb == "rate":
        return dice.randrange(-1, 9), dice.randrange(110)
    return (dice.randrange(-1, 9),) if verb in ("award", "forfeit") else ()


def check_top_face(game, dice):
    whites = game.pile + game.discards + [card for held in game.hands + game.whites_won for card in held]
    purples = game.purple + [card for held in game.purples_won for card in held]
    assert sorted(whites) == sorted(purples) == sorted(game.colours)
    # No secret shows if shuffling all the hidden cards changes nobody's view but the active player's.
    twin = copy.copy(game)
    hidden = game.pile + [card for hand in game.hands for card in hand]
    dice.shuffle(hidden)
    twin.hands = [[hidden.pop() for _ in hand] for hand in game.hands]
    twin.pile = hidden
    for seat in (None, *range(game.players)):
        assert seat == game.active or twin.view(seat) == game.view(seat)


@pytest.mark.parametrize("players", range(3, 9))
@pytest.mark.parametrize("challenge", [CONTEST, COMPETITION])
@settings(max_examples=4)
@given(seed=seeds, easy=st.booleans(), without=st.sampled_from([None, "red"]), to_back=st.booleans())
def test_top_face(players, challenge, seed, easy, without, to_back):
    def make():
        return TopFace(
            players, CARDS, seed, challenge=challenge, easy=easy, without=without, missed_to_back=to_back
        )

    play_out(make, face_arguments, seed, check_top_face)


@pytest.mark.parametrize("players", range(2, 9))
@settings(max_examples=4)
@given(seed=seeds)
def test_showdown(players, seed):
    def check(game, dice):
        assert sorted(game.pile + [played.card for played in game.played]) == sorted(CARDS)

    play_out(lambda: Showdown(players, CARDS, seed), face_arguments, seed, check)


def word_arguments(game, seat, verb, dice):
    if verb == "word":
        return "".join(dice.sample(game.hands[seat], dice.choice([7, 8]))), dice.uniform(0, 9000)
    if verb == "bet":
        return (dice.choice([ALL_IN, STEP_BY_STEP, "fold"]),)
    return () if verb == "next" else (dice.randrange(-1, 9),)


@pytest.mark.parametrize("players", range(2, 7))
@settings(max_examples=6)
@given(seed=seeds, language=st.sampled_from(["en", "fr"]), shown=st.integers(6, 8))
def test_toutafe(players, seed, language, shown):
    def check(game, dice):
        letters = "".join(game.vowels + game.consonants + game.hands) + game.spent_letters
        assert sorted(letters) == sorted(VOWELS[language] + CONSONANTS[language])
        assert game.pawn <= game.view().medal_squares[-1]
        for seat in (None, *range(players)):
            twin = copy.copy(game)
            twin.hands = [hand if n == seat else "?" for n, hand in enumerate(game.hands)]
            on_show = game.master if game.view().bet else None
            twin._words = {n: word if n in (seat, on_show) else "?" for n, word in game._words.items()}
            if game._secret and seat != game.master and game.phase not in ("result", "over"):
                twin._secret = game._secret % shown + 1
            assert twin.view(seat) == game.view(seat)

    play_out(
        lambda: Toutafe(players, THEMES, seed, language=language, shown=shown), word_arguments, seed, check
    )
