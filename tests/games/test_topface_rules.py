import copy
import doctest
from collections import Counter

import pytest

from facetop.deck import COLOURS, standard_deck
from facetop.games import (
    COMPETITION,
    HOST,
    IllegalMove,
    Move,
    Showdown,
    Solo,
    TopFace,
    letters,
    solo,
    topface,
)

CARDS = {card.id: card.colour for card in standard_deck()}


def new(players=4, cards=CARDS, **options):
    return TopFace(players, cards, seed=7, **options)


def race(game):
    """Start the turn's race; return the secret card and two wrong ones."""
    game.play(Move(game.active, "draw"))
    game.play(Move(game.active, "imitate"))
    card = game.view(game.active).card
    return card, *[other for other in game.purple if other != card][:2]


def pick(game, seat, card, at_ms=1000, distance=0.2):
    game.play(Move(seat, "pick", (card, at_ms, distance)))


def turn(game, guesser):
    card = race(game)[0]
    if guesser is not None:
        pick(game, guesser, card)
    game.play(Move(HOST, "time_up" if guesser is None else "settle"))
    return card


def refused(game, move):
    before = copy.deepcopy(vars(game))
    with pytest.raises(IllegalMove) as error:
        game.play(move)
    assert vars(game) == before
    return error.value.reason


@pytest.mark.parametrize("module", [topface, solo, letters])
def test_the_examples_run(module):
    result = doctest.testmod(module)
    assert result.attempted and not result.failed


@pytest.mark.parametrize("players", [0, 2, 9, "4"])
def test_three_to_eight_players(players):
    with pytest.raises(IllegalMove, match="player_count"):
        new(players)


def test_f1_62_grimaces_each_white_and_purple():
    game = new()
    assert len(set(game.pile)) == 62
    assert sorted(game.pile) == sorted(game.purple)


def test_f2_fh6_four_backgrounds_of_16_16_15_15():
    counts = Counter(CARDS.values())
    assert set(counts) == {"green", "yellow", "blue", "red"}
    assert sorted(counts.values()) == [15, 15, 16, 16]


def test_f3_purple_face_up_and_white_shuffled_face_down():
    view = new().view()
    assert (view.purple, view.pile) == (tuple(CARDS), 62)
    assert new().pile == new().pile != TopFace(4, CARDS, seed=8).pile


@pytest.mark.parametrize("colour", COLOURS)
def test_f4_one_colour_leaves_both_sets(colour):
    game = new(without=colour)
    assert set(game.pile) == set(game.purple) == {card for card in CARDS if CARDS[card] != colour}


def test_f5_the_most_colourful_player_starts():
    game = new(first=2)
    assert refused(game, Move(0, "draw")) == "not_your_turn"
    assert game.view().active == 2


def test_f6_only_the_active_player_sees_the_card():
    game = new()
    game.play(Move(0, "draw"))
    assert [game.view(seat).card for seat in (0, 1, 2, 3, None, HOST)] == [game.pile[0]] + [None] * 5


def test_f7_nobody_picks_before_the_imitation():
    game = new()
    game.play(Move(0, "draw"))
    assert refused(game, Move(1, "pick", (game.pile[0], 0, 0))) == "wrong_moment"


def test_f8_each_pick_is_right_or_wrong():
    game = new()
    card, wrong, _ = race(game)
    pick(game, 1, wrong)
    assert game.view().wrong == ((1, wrong),)
    pick(game, 2, card)
    game.play(Move(HOST, "settle"))
    assert (game.last.guesser, game.last.card) == (2, card)


def test_f9_one_pick_each_and_none_for_the_active_player():
    game = new()
    card, wrong, _ = race(game)
    pick(game, 1, wrong)
    assert refused(game, Move(1, "pick", (card, 5, 0))) == "no_picks_left"
    assert refused(game, Move(0, "pick", (card, 5, 0))) == "active_cannot_pick"


def test_f9_two_picks_with_three_players():
    game = new(3)
    card, wrong, other = race(game)
    pick(game, 1, wrong)
    assert refused(game, Move(1, "pick", (wrong, 5, 0))) == "already_tried"
    pick(game, 1, other)
    assert refused(game, Move(1, "pick", (card, 5, 0))) == "no_picks_left"


def test_f10_the_finger_nearest_the_centre_wins():
    game = new(5)
    card = race(game)[0]
    for seat, distance in ((1, 0.4), (2, 0.1), (3, 0.3)):
        pick(game, seat, card, 1000 + seat, distance)
    game.play(Move(HOST, "settle"))
    assert (game.last.guesser, game.last.tied) == (2, (1, 3))


def test_fh1_the_same_moment_lasts_150_ms_and_equal_distance_goes_to_the_earlier():
    game = new(5)
    card = race(game)[0]
    before = game.view(2)
    pick(game, 3, card, 1000, 0.2)
    assert game.view(2) == before
    pick(game, 1, card, 1150, 0.2)
    assert refused(game, Move(2, "pick", (card, 1151, 0))) == "too_late"
    game.play(Move(HOST, "settle"))
    assert game.last.guesser == 3


def test_f11_the_top_white_card_is_drawn():
    game = new()
    top = game.pile[0]
    assert game.view(0).card is None
    assert race(game)[0] == top


def test_f12_easy_mode_may_announce_the_colour():
    easy, plain = new(easy=True), new()
    card = race(easy)[0]
    race(plain)
    assert easy.view(1).announced is None
    easy.play(Move(0, "announce"))
    assert easy.view(1).announced == CARDS[card]
    assert refused(plain, Move(0, "announce")) == "not_easy_mode"


def test_f13_one_point_for_the_face_and_two_for_the_guess():
    game = new()
    card = turn(game, 2)
    assert game.scores == (1, 0, 2, 0)
    assert card not in game.purple + game.pile


def test_f14_a_missed_card_goes_under_the_pile_and_is_shown():
    game = new()
    card = turn(game, None)
    assert (game.pile[-1], game.scores, game.last.card) == (card, (0, 0, 0, 0), card)


@pytest.mark.parametrize("guesser", [None, 1])
def test_f15_the_left_neighbour_is_next(guesser):
    game = new(first=3)
    turn(game, guesser)
    assert game.active == 0


def test_f16_nine_points_do_not_end_it_until_all_were_active():
    game = new(8)
    for _ in range(7):
        turn(game, 7)
    assert game.scores[7] == 14 and not game.over
    turn(game, None)
    assert game.over


def test_f16_f17_it_ends_at_nine_and_the_highest_score_wins():
    game = new(3)
    for guesser in (1, 2, 1, 1, None, None, None):
        turn(game, guesser)
    assert game.scores == (2, 7, 3) and not game.over
    turn(game, 0)
    turn(game, None)
    turn(game, None)
    assert game.scores == (4, 8, 3) and not game.over
    turn(game, 0)
    assert (game.scores, game.view().places) == ((6, 9, 3), (2, 1, 3))
    assert refused(game, Move(2, "draw")) == "game_over"


def test_f18_five_cards_each_and_the_first_is_imitated():
    game = new(challenge=COMPETITION)
    assert game.view().hands == (5, 5, 5, 5)
    assert race(game)[0] == game.hands[0][0]
    with pytest.raises(IllegalMove, match="too_few_cards"):
        new(cards=dict(list(CARDS.items())[:19]), challenge=COMPETITION)


def test_f19_guessed_is_discarded_and_the_guesser_is_active():
    game = new(challenge=COMPETITION)
    card = turn(game, 3)
    assert (game.discards, game.active, game.view().hands, len(game.purple)) == ([card], 3, (4, 5, 5, 5), 62)


@pytest.mark.parametrize(("to_back", "place"), [(False, 0), (True, 4)])
def test_f20_fh4_a_missed_card_stays_in_the_hand(to_back, place):
    game = new(challenge=COMPETITION, missed_to_back=to_back)
    card = turn(game, None)
    assert (game.hands[0].index(card), game.active) == (place, 1)


def test_f21_fh5_empty_hand_then_last_guesser_then_fewest_cards():
    game = new(challenge=COMPETITION)
    for guesser in (1, 0, 1, 0, 1, 0, 1, 0, 3):
        turn(game, guesser)
    assert (game.view().hands, game.view().places) == ((0, 1, 5, 5), (1, 3, 4, 2))


def test_fh2_missed_when_picks_are_spent_or_passed():
    game = new()
    pick(game, 1, race(game)[1])
    game.play(Move(2, "pass"))
    assert game.phase == "race"
    game.play(Move(3, "pass"))
    assert (game.last.guesser, game.last.why) == (None, "missed")


def test_fh2_time_running_out_keeps_a_right_pick():
    game = new()
    pick(game, 1, race(game)[0])
    game.play(Move(HOST, "time_up"))
    assert game.last.guesser == 1


def test_fh3_an_empty_pile_ends_it_and_equal_scores_share_the_win():
    game = new(3, cards={"a": "red", "b": "red"})
    turn(game, 1)
    turn(game, 0)
    assert (game.scores, game.view().places) == ((3, 3, 0), (1, 1, 3))


@pytest.mark.parametrize(
    ("move", "reason"),
    [
        (Move(1, "award", (1,)), "not_your_move"),
        (Move(HOST, "pass"), "not_your_move"),
        (Move(4, "pass"), "no_such_seat"),
        (Move(True, "pass"), "no_such_seat"),
        (Move(1, "end_turn", (1, "x")), "unknown_move"),
        (Move(1, "pick", ("kiss",)), "malformed_move"),
        (Move(1, "pick", ("kiss", 1, float("nan"))), "malformed_move"),
        (Move(1, "pick", ("kiss", 1, -1)), "malformed_move"),
        (Move(1, "pick", ("nonsense", 1, 0)), "not_on_table"),
    ],
)
def test_an_illegal_move_is_refused_by_name(move, reason):
    game = new()
    race(game)
    assert refused(game, move) == reason


@pytest.mark.parametrize("challenge", ["contest", COMPETITION])
def test_fh7_a_player_is_spared_the_cards_that_they_cannot_make(challenge):
    cannot = list(CARDS)[:40]
    game = new(challenge=challenge, spared=[[], [], cannot, []])
    dealt = [(game.active, turn(game, None)) for _ in range(40)]
    dealt += [(seat, card) for seat, hand in enumerate(game.hands) for card in hand]
    assert {seat for seat, card in dealt if card in cannot} == {0, 1, 3}
    assert sorted(game.pile + [card for hand in game.hands for card in hand]) == sorted(CARDS)


def test_fh7_a_spared_card_is_dealt_when_no_other_is_left():
    assert race(new(spared=[CARDS] * 4))[0] == race(new())[0]


def test_solo_wins_both_cards_and_a_skip_breaks_the_streak():
    game = Solo("abcd")
    assert [game.recognised(), game.recognised()] == [3, 3]
    game.skip()
    assert (game.card, game.streak) == ("d", 0)
    game.recognised()
    assert (game.won, game.score, game.best_streak, game.over) == (["a", "b", "d"], 9, 2, True)
    with pytest.raises(IllegalMove, match="game_over"):
        game.skip()


def test_showdown_best_likeness_wins_ties_share_and_nothing_wins_nothing():
    game = Showdown(3, CARDS, rounds=3)
    for ratings in ([(0, 80), (1, 70), (0, 10)], [(1, 60), (0, 60)], []):
        assert game.view().card is None
        game.play(Move(HOST, "reveal"))
        for rating in ratings:
            game.play(Move(HOST, "rate", rating))
        game.play(Move(HOST, "close"))
    assert [played.winners for played in game.played] == [(0,), (0, 1), ()]
    assert game.view().places == (1, 2, 3)
