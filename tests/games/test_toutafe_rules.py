import pytest

from facetop.games import ALL_IN, STEP_BY_STEP, IllegalMove, Move, Toutafe
from facetop.games.letters import CONSONANTS, VOWELS

THEMES = [f"theme {n}" for n in range(36)]


def new(players=4, **options):
    return Toutafe(players, THEMES, seed=5, **options)


def build(game, fastest=0):
    for seat in range(game.players):
        game.play(Move(seat, "word", (game.hands[seat][::-1], 1000 if seat == fastest else 5000)))
    return game


def bet(game, kind, secret=3):
    """Play up to the team's pick, and return the trusted person."""
    if game.phase == "result":
        game.play(Move(0, "next"))
    if game.phase == "build":
        build(game)
    master = game.master
    for verb, value in (("choose", secret), ("trust", game.left_of(master)), ("bet", kind)):
        game.play(Move(master, verb, (value,)))
    return game.left_of(master)


def win(game, squares):
    if squares == game.shown:
        game.play(Move(bet(game, ALL_IN), "pick", (3,)))
        return
    trusted = bet(game, STEP_BY_STEP, secret=game.shown)
    for theme in range(1, squares + 1):
        game.play(Move(trusted, "rule_out", (theme,)))
    if game.phase == "pick":
        game.play(Move(trusted, "rule_out", (game.shown,)))


def refused(game, *move):
    with pytest.raises(IllegalMove) as error:
        game.play(Move(*move))
    return error.value.reason


@pytest.mark.parametrize("language", ["en", "fr"])
def test_t1_th4_forty_vowels_with_y_and_forty_consonants(language):
    assert len(VOWELS[language]) == len(CONSONANTS[language]) == 40
    assert set(VOWELS[language]) == set("AEIOUY")
    assert not set(CONSONANTS[language]) & set("AEIOUYQX")
    game = new(language=language)
    assert set(game.vowels) <= set("AEIOUY") and game.vowels != sorted(game.vowels)


def test_t2_four_vowels_and_four_consonants_each():
    game = new(6)
    hands = [game.view(seat).letters for seat in range(6)]
    assert [(len(hand), sum(letter in "AEIOUY" for letter in hand)) for hand in hands] == [(8, 4)] * 6


def test_t3_six_themes_numbered_from_one():
    game = build(new())
    assert len(set(game.view().themes)) == 6
    assert refused(game, 0, "choose", (0,)) == refused(game, 0, "choose", (7,)) == "no_such_theme"


@pytest.mark.parametrize(("players", "rounds"), [(2, 4), (3, 6), (4, 4), (5, 5), (6, 6)])
def test_t4_one_track_card_a_round(players, rounds):
    view = new(players).view()
    assert (view.rounds, view.pawn, view.medal_squares[-1]) == (rounds, 0, 6 * rounds)


@pytest.mark.parametrize("players", [1, 7])
def test_two_to_six_players(players):
    with pytest.raises(IllegalMove, match="player_count"):
        new(players)


def test_t5_a_word_is_secret_and_uses_each_letter_once():
    game = new()
    hand = game.hands[1]
    assert refused(game, 1, "word", (hand[:7], 1)) == "unused_letters"
    assert refused(game, 1, "word", (hand + hand[0], 1)) == "wrong_letters"
    assert refused(game, 1, "word", (hand[:7] + "X", 1)) == "wrong_letters"
    game.play(Move(1, "word", (hand, 1)))
    assert [game.view(seat).own_word for seat in (0, 1, None)] == [None, hand, None]
    assert refused(game, 1, "word", (hand, 1)) == "word_already_in"


def test_t6_th4_no_dictionary_and_accents_and_case_are_ignored():
    game = new()
    game.hands[0] = "EEOUCRZZ"
    game.play(Move(0, "word", (" zzÇœùré ", 1)))
    assert game.view(0).own_word == "ZZCOEURE"


def test_t7_the_fastest_is_word_master_once_all_words_are_in():
    game = new(3)
    for seat, took_ms in ((0, 9000), (2, 4000), (1, 6000)):
        assert game.view().master is None
        game.play(Move(seat, "word", (game.hands[seat], took_ms)))
    assert (game.phase, game.master) == ("choose", 2)


def test_t8_the_word_master_chooses_in_secret():
    game = build(new())
    assert refused(game, 1, "choose", (2,)) == "not_word_master"
    game.play(Move(0, "choose", (2,)))
    assert [game.view(seat).secret for seat in (0, 1, None)] == [2, None, None]


def test_t9_the_trusted_person_is_somebody_else():
    game = build(new())
    assert refused(game, 0, "trust", (1,)) == "wrong_moment"
    game.play(Move(0, "choose", (2,)))
    assert refused(game, 0, "trust", (0,)) == "trust_another"
    game.play(Move(0, "trust", (3,)))
    assert game.view().trusted == 3


def test_t10_t11_the_bet_is_open_and_only_then_the_word_shows():
    game = build(new())
    game.play(Move(0, "choose", (2,)))
    game.play(Move(0, "trust", (3,)))
    assert game.view(3).word is None
    game.play(Move(0, "bet", (ALL_IN,)))
    assert (game.view().bet, game.view().word) == (ALL_IN, game.hands[0][::-1])


def test_t12_the_trusted_person_alone_picks():
    game = new()
    trusted = bet(game, ALL_IN)
    assert refused(game, 0, "pick", (3,)) == refused(game, 2, "pick", (3,)) == "not_trusted"
    assert refused(game, trusted, "rule_out", (1,)) == "other_bet"


def test_t13_step_by_step_keeps_the_squares_won():
    game = new()
    trusted = bet(game, STEP_BY_STEP)
    game.play(Move(trusted, "rule_out", (1,)))
    assert (game.pawn, game.view().ruled_out, game.phase) == (1, (1,), "pick")
    assert refused(game, trusted, "rule_out", (1,)) == "no_such_theme"
    game.play(Move(trusted, "rule_out", (3,)))
    assert (game.pawn, game.phase, game.results[0].right) == (1, "result", False)


@pytest.mark.parametrize(("theme", "squares"), [(3, 6), (4, 0)])
def test_t14_all_in_wins_six_or_nothing(theme, squares):
    game = new()
    game.play(Move(bet(game, ALL_IN), "pick", (theme,)))
    assert (game.pawn, game.phase) == (squares, "result")


def test_t15_themes_turn_up_again_and_the_left_neighbour_leads():
    game = build(new(), fastest=3)
    themes = game.themes
    win(game, 2)
    game.play(Move(1, "next"))
    assert (game.view().ruled_out, game.master, game.themes) == ((), 0, themes)


@pytest.mark.parametrize("players", [2, 3])
def test_t16_th5_small_teams_build_a_second_word_from_new_letters(players):
    game = new(players)
    themes, hands = game.themes, game.hands
    for _ in range(players):
        win(game, 1)
    game.play(Move(0, "next"))
    assert game.phase == "build" and not set(themes) & set(game.themes)
    assert game.hands != hands and len(game.vowels) == 40 - 8 * players
    assert build(game, fastest=1).master == 1


@pytest.mark.parametrize(
    ("squares", "medal"),
    [
        ((3, 3, 3, 2), None),
        ((3, 3, 3, 3), "bronze"),
        ((4, 4, 4, 3), "bronze"),
        ((4, 4, 4, 4), "silver"),
        ((5, 5, 5, 5), "gold"),
        ((6, 6, 6, 5), "gold"),
        ((6, 6, 6, 6), "perfect"),
    ],
)
def test_t17_t18_th1_medals_and_the_offer(squares, medal):
    game = new()
    for count in squares:
        win(game, count)
    assert (game.over, game.view().medal, game.view().offer) == (
        True,
        medal,
        7 if medal == "perfect" else None,
    )


def test_th2_step_by_step_ends_when_only_the_secret_is_left():
    game = new()
    win(game, 5)
    assert (game.phase, game.results[0].right, game.results[0].squares) == ("result", True, 5)


def test_th3_seven_themes_make_everything_one_longer():
    game = new(shown=7)
    win(game, 7)
    assert (len(game.themes), game.pawn, game.view().medal_squares) == (7, 7, (16, 20, 24, 28))
