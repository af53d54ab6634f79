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
    Telephone,
    TopFace,
    Toutafe,
)
from facetop.games.letters import CONSONANTS, VOWELS

CARDS = {f"card{n}": ("red", "blue", "green", "yellow")[n % 4] for n in range(62)}
THEMES = [f"theme {n}" for n in range(36)]
seeds = st.integers(0, 2**32)


# How many of a verb's arguments are choices that `legal_moves` lists. The others are free.
CHOICES = {"pick": 1, "rate": 1, "word": 0, "join": 0, "link": 0}


def listed(game, move):
    count = CHOICES.get(move.verb)
    return (move.verb, move.args[:count]) in [
        (verb, args[:count]) for _, verb, args in game.legal_moves(move.seat)
    ]


def state(game):
    return repr({name: value for name, value in vars(game).items() if name not in ("log", "colours")}), len(
        game.log
    )


def play_out(make, arguments, seed, check):
    """Throw random moves, most of them illegal, until the game ends; then replay its log."""
    game, dice = make(), random.Random(seed)
    # Those that put off or spoil a finish come seldom.
    verbs = [*game.PLAYER_MOVES, *game.HOST_MOVES]
    odds = {"finish": 0.02 * (seed % 2), "join": 0.05, "void": 0.2, "foul": 0.2, "time_up": 0.2, "pick": 4}
    weights = [odds.get(verb, 1) for verb in verbs]
    before = state(game)
    for _ in range(20_000):
        (verb,) = dice.choices(verbs, weights)
        seat = HOST if verb in game.HOST_MOVES else dice.randrange(game.players)
        if verb in ("draw", "imitate") and dice.random() < 0.8:
            seat = game.active
        move = Move(seat, verb, arguments(game, seat, verb, dice))
        was_listed = listed(game, move)
        try:
            game.play(move)
        except IllegalMove:
            assert state(game) == before
        else:
            assert was_listed, move
            check(game, dice)
            if dice.random() < 0.2 and (offered := game.legal_moves(dice.randrange(HOST, game.players))):
                copy.deepcopy(game, {id(game.log): []}).play(dice.choice(offered))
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
    if verb == "link":
        return dice.choice(["", "eyes", "eyes mouth", "nose"]), "", dice.randrange(110)
    if verb == "join":
        return ("Zoé",)
    return (dice.randrange(-1, 9),) if verb in ("award", "forfeit", "leave", "rejoin") else ()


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
        assert seat is None or twin.legal_moves(seat) == game.legal_moves(seat)


@pytest.mark.parametrize("players", range(3, 9))
@pytest.mark.parametrize("challenge", [CONTEST, COMPETITION])
@settings(max_examples=4)
@given(seed=seeds, easy=st.booleans(), without=st.sampled_from([None, "red"]), to_back=st.booleans())
def test_top_face(players, challenge, seed, easy, without, to_back):
    def make():
        return TopFace(
            players,
            CARDS,
            seed,
            challenge=challenge,
            easy=easy,
            without=without,
            missed_to_back=to_back,
            bonus=easy,
        )

    play_out(make, face_arguments, seed, check_top_face)


@pytest.mark.parametrize("players", range(2, 9))
@settings(max_examples=4)
@given(seed=seeds)
def test_showdown(players, seed):
    def check(game, dice):
        assert sorted(game.pile + [played.card for played in game.played]) == sorted(CARDS)

    play_out(lambda: Showdown(players, CARDS, seed), face_arguments, seed, check)


@pytest.mark.parametrize("players", range(3, 9))
@settings(max_examples=4)
@given(seed=seeds)
def test_telephone(players, seed):
    def check(game, dice):
        view = game.view()
        assert view.card is None and view.score <= view.possible and sorted(view.order) == game.present
        assert [seat for seat in range(game.players) if game.view(seat).card] in ([], [view.order[0]])

    cards = dict.fromkeys(CARDS, ("eyes", "mouth"))
    play_out(lambda: Telephone(players, cards, seed), face_arguments, seed, check)


def word_arguments(game, seat, verb, dice):
    if verb == "word":
        return "".join(dice.sample(game.hands[seat], dice.choice([7, 8]))), dice.uniform(0, 9000)
    if verb == "bet":
        return (dice.choice([ALL_IN, STEP_BY_STEP, "fold"]),)
    return () if verb in ("next", "finish") else (dice.randrange(-1, 9),)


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
