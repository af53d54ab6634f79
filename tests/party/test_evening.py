"""The players, the running score, the awards and the remarks, with no camera."""

import random
from contextlib import closing
from dataclasses import replace

import numpy as np
import pytest

from facetop.deck import standard_deck
from facetop.errors import FacetopError
from facetop.games import HOST, Move
from facetop.games.mixed_showdown import MixedShowdown, mix
from facetop.party import Highlights, Party, Picture, Snapshot, showdown_setup
from facetop.party.awards import awards_for
from facetop.party.cue import Phrase
from facetop.party.highlights import MOST_KEPT
from facetop.party.remarks import Commentator
from facetop.party.results import Feat, Result

DECK = standard_deck()
NAMES = ["Ana", "Bo", "Cy", "Di"]
PICTURE = Picture(np.zeros((5, 4, 3), np.uint8))


def showdown(party, names, *ratings):
    """Start a Showdown of one round, and end it if there are ratings."""
    table = party.start(showdown_setup(names, DECK, rounds=1))
    if ratings:
        table.play(Move(HOST, "reveal"))
        table.close_round(dict(enumerate(ratings)))
    return table


def score(party):
    return {one.name: party.evening.points(one.name) for one in party.evening.players}


def test_colours_and_points_follow_the_players_from_game_to_game_and_through_a_restart(party):
    showdown(party, NAMES, 90, 70, 50, 30)
    table = showdown(party, ["Di", "Ed", "ana"], 90, 70, 50)
    assert table.colours == (3, 4, 0)
    assert score(party) == {"Ana": 7, "Bo": 3, "Cy": 2, "Di": 6, "Ed": 3}
    table.play(Move(HOST, "undo"))
    assert score(party) == {"Ana": 5, "Bo": 3, "Cy": 2, "Di": 1, "Ed": 0}
    with closing(Party()) as restarted:
        assert restarted.tables["faces"].colours == (3, 4, 0)
        assert score(restarted) == {"Di": 1, "Ed": 0, "ana": 5}


def test_a_restart_at_the_podium_keeps_the_running_score(party):
    for _ in range(2):
        showdown(party, NAMES[:2], 90, 70)
    with closing(Party()) as restarted:
        assert score(restarted) == {"Ana": 10, "Bo": 6}


def test_a_face_that_answers_to_another_players_name_keeps_its_own_points(party):
    evening, face = party.evening, object()
    name = evening.join(face).name
    showdown(party, [name, "Bo"], 90, 70)
    table = showdown(party, ["Granny", name])
    evening.recognise(evening.player("Granny"), face, table)
    assert (evening.points(name), evening.points("Granny")) == (5, 0)


def test_a_game_that_is_finished_before_it_began_gives_no_points(party):
    showdown(party, NAMES).play(Move(HOST, "finish"))
    assert set(score(party).values()) == {0}


def test_those_who_join_get_names_and_colours_of_their_own_and_keep_their_points_when_renamed(party):
    evening = party.evening
    players = [evening.join(object()) for _ in range(8)]
    assert len({one.name for one in players}) == len({one.colour for one in players}) == 8
    showdown(party, [one.name for one in players[:2]], 10, 20)
    party.end("faces")
    evening.rename(players[1], " Zoé ")
    assert score(party)["Zoé"] == 5
    for name in ("ZOE", " ", "x" * 21):
        with pytest.raises(FacetopError):
            evening.rename(players[0], name)
    evening.remove(players[1])
    assert evening.points("Zoé") == 0


def test_everybody_gets_one_award_of_their_own_with_their_own_photo():
    highlights = Highlights()
    for number, (name, card, likeness, more) in enumerate(
        [
            ("Bo", "angry", 70, {"parts": {"brows": 99}}),
            *(("Ana", "kiss", 80, {"parts": {"mouth": 90, "brows": 100}}),) * 200,
            ("Cy", "kiss", 3, {}),
            ("Di", "kiss", 0, {"at_rest": True}),
            ("Ed", "kiss", 60, {"parts": {"mouth": 75}}),
        ]
    ):
        highlights.add(1, number, 0, Snapshot(name, DECK[card], PICTURE, likeness, **more))
    awards = awards_for([*NAMES, "Ed", "Flo"], highlights.of_game())
    assert {name: (title, photo and photo.name) for name, (title, photo) in awards.items()} == {
        "Ana": ("Rubber mouth", "Ana"),
        "Bo": ("Golden brows", "Bo"),
        "Cy": ("Most original", "Cy"),
        "Di": ("Poker face", "Di"),
        "Ed": ("Star of the sofa", "Ed"),
        "Flo": ("Good sport", None),
    }
    assert len(highlights.of_game()) == MOST_KEPT


def remarks_on(rounds, kinds=None):
    """What is said of the winner and of the last in each round, given each seat's result."""
    game = MixedShowdown(len(rounds[0]), DECK.ids, kinds=kinds or ["copy_the_card"] * len(rounds))
    commentator, said = Commentator(DECK, 0, set()), []
    for round in rounds:
        results = {seat: round[seat] for seat in game.contestants}
        game.play(Move(HOST, "reveal"))
        for seat, result in results.items():
            game.play(Move(HOST, "rate", (seat, result.rating)))
        game.play(Move(HOST, "close"))
        said.append(
            (
                commentator.on_winner(game.played, results, ruled=False),
                commentator.on_loser(game.played, results, NAMES),
            )
        )
    return said


def rated(*ratings, feat=None):
    return [Result(rating, Phrase(), feat=feat) for rating in ratings]


@pytest.mark.parametrize("seed", range(5))
@pytest.mark.parametrize("alike", [True, False])
def test_no_remark_is_made_twice_in_a_game_and_each_round_has_its_two(seed, alike):
    dice = random.Random(seed)
    rounds = [
        rated(*((90, 80, 70, 60) if alike else dice.sample(range(1, 100), 4)), feat=Feat.MATCHED)
        for _ in range(6)
    ]
    said = [str(remark) for pair in remarks_on(rounds, mix(6, 4, dice)) for remark in pair]
    assert all(said) and len(set(said)) == 12


def test_remarks_recall_earlier_rounds():
    said = remarks_on([rated(90, 50, 10), rated(90, 50, 10), rated(10, 50, 90), rated(50, 90, 10)])
    assert [tuple(map(str, pair)) for pair in said[1:]] == [
        ("Twice in a row!", "Cy is still warming up."),
        ("From last place to first!", "Ana had just won, too!"),
        ("A first win, at last!", "From first to last, Cy!"),
    ]


@pytest.mark.parametrize(
    ("seen", "remark"),
    [
        ({"at_rest": True}, "Poker face, Bo!"),
        ({"held": False}, "Too wobbly, Bo!"),
        ({"hidden_part": "brows", "at_rest": True}, "Bo, show me those brows!"),
        ({"looks_like": "sleep"}, "Bo went for “Fast Asleep”."),
        ({"weak_part": "mouth"}, "Bo, mind the mouth!"),
    ],
)
def test_a_remark_on_the_last_fits_their_face_and_a_poor_win_is_not_spot_on(seen, remark):
    winner, loser = rated(12, 0)
    face = replace(Snapshot("Bo", DECK["kiss"], PICTURE, 0), **seen)
    (said,) = remarks_on([[winner, loser._replace(snapshot=face)]])
    assert tuple(map(str, said)) == ("That will do nicely!", remark)
