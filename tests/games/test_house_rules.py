"""Our own games, and the rules that we add to the published ones."""

import json

import pytest

from facetop.games import COMPETITION, HOST, IllegalMove, Move, Showdown, Telephone, TopFace, Toutafe, topface

CARDS = {f"card{n}": "red" for n in range(30)}


def host(game, verb, *args):
    game.play(Move(HOST, verb, args))


def refused(game, seat, verb, *args):
    with pytest.raises(IllegalMove) as error:
        game.play(Move(seat, verb, args))
    return error.value.reason


def race(game):
    for verb in ("draw", "imitate"):
        game.play(Move(game.active, verb))
    return game.view(game.active).card


def test_phases_and_verbs_are_the_released_strings():
    game = TopFace(3, CARDS)
    game.play(Move(0, topface.Verb.DRAW))
    assert game.view().phase is topface.Phase.LOOK
    assert (repr(game.view().phase), f"{game.view().challenge}") == ("'look'", "contest")
    assert json.dumps(game.log) == '[[0, "draw", []]]'


def test_fh9_a_close_imitation_earns_one_bonus_and_only_as_an_option():
    plain, game = TopFace(3, CARDS), TopFace(3, CARDS, bonus=True)
    race(plain), race(game)
    host(game, "bonus")
    assert refused(plain, HOST, "bonus") == refused(game, HOST, "bonus") == "wrong_moment"
    host(game, "award", 1)
    assert (game.scores, game.last.bonus) == ((2, 2, 0), True)


@pytest.mark.parametrize("challenge", ["contest", "competition"])
def test_fh10_a_card_that_was_seen_is_redrawn_once(challenge):
    game = TopFace(3, CARDS, challenge=challenge)
    game.play(Move(0, "draw"))
    seen = game.view(0).card
    game.play(Move(0, "redraw"))
    assert game.view(0).card != seen == game.pile[-1]
    assert refused(game, 0, "redraw") == "no_redraw"


def test_a_competition_keeps_its_misses_for_the_end():
    game = TopFace(3, CARDS, challenge=COMPETITION)
    card = race(game)
    wrong = next(other for other in CARDS if other != card)
    game.play(Move(1, "pick", (wrong, 0, 0)))
    host(game, "time_up")
    assert (game.view().last.card, game.view().misses) == (None, ())
    race(game)
    host(game, "award", 2)
    host(game, "finish")
    assert [(miss.card, miss.wrong) for miss in game.view().misses] == [(card, ((1, wrong),))]
    assert game.view().places == (2, 1, 2)


def test_fh11_players_join_and_leave_between_turns():
    game = TopFace(3, CARDS, challenge=COMPETITION)
    assert refused(game, HOST, "leave", 0) == "player_count"
    host(game, "join", "Di")
    assert (game.view().hands, game.view().picks_left) == ((5, 5, 5, 5), (0, 1, 1, 1))
    host(game, "leave", 0)
    assert (game.active, game.view().picks_left) == (1, (0, 0, 2, 2))
    race(game)
    assert (refused(game, HOST, "rejoin", 0), refused(game, HOST, "award", 0)) == (
        "wrong_moment",
        "no_such_seat",
    )
    host(game, "award", 3)
    race(game)
    host(game, "void")
    assert game.active == 1
    for name in ("Ed", "Flo"):
        host(game, "join", name)
    assert refused(game, HOST, "join", "Gus") == "no_cards_left"


def test_a_showdown_climbs_from_easy_to_hard_and_its_last_round_counts_double():
    piles = {tuple(Showdown(2, CARDS, seed, rounds=3, ordered=True).pile) for seed in range(20)}
    assert len(piles) > 10
    assert {tuple(int(card[4:]) // 10 for card in pile) for pile in piles} == {(0, 1, 2)}
    game = Showdown(2, CARDS, rounds=2, double_last=True)
    for winner in (0, 1):
        host(game, "reveal")
        host(game, "rate", winner, 5)
        host(game, "close")
    assert (game.view().scores, game.view().places) == ((1, 2), (2, 1))


def test_telephone_scores_what_reaches_the_end_and_tells_where_it_drifted():
    game = Telephone(3, {"owl": ["brows", "eyes"], "grin": ["mouth"]}, rounds=2)
    host(game, "deal")
    assert [game.view(seat).card for seat in (0, 1, None)] == ["owl", None, None]
    for kept, added in (("brows eyes", ""), ("eyes", "mouth"), ("brows", "mouth")):
        assert refused(game, HOST, "close") == "wrong_moment"
        host(game, "link", kept, added, 50)
    host(game, "close")
    view = game.view()
    assert (view.score, view.possible, view.order) == (1, 2, (1, 2, 0))
    assert [view.last.drift(place) for place in range(3)] == [
        ((), (), ()),
        (("brows",), (), ("mouth",)),
        (("eyes",), ("brows",), ()),
    ]
    host(game, "deal")
    host(game, "credit")
    assert (game.view().score, game.view().stars) == (2, 2)


def test_th7_finishing_toutafe_early_gives_the_medal_of_the_rounds_played():
    game = Toutafe(4, "abcdef", language="nl", vowels="AE" * 20, consonants="KT" * 20)
    assert game.view().vowels == "AE"
    for seat in range(4):
        game.play(game.legal_moves(seat)[0])
    for master, bet, verb, theme in ((0, "all_in", "pick", 1), (1, "step_by_step", "rule_out", 2)):
        for move in ((master, "choose", (1,)), (master, "trust", (3,)), (master, "bet", (bet,))):
            game.play(Move(*move))
        game.play(Move(3, verb, (theme,)))
        game.play(Move(HOST, "finish") if master else Move(0, "next"))
    assert (game.view().pawn, game.view().medal, game.view().secret) == (6, "perfect", None)
