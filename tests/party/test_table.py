import dataclasses
import json
import random
import re
import shutil
import sqlite3
import subprocess
import sys
from contextlib import closing
from pathlib import Path

import pytest

from facetop import games
from facetop.deck import standard_deck
from facetop.errors import FacetopError
from facetop.games import HOST, Move
from facetop.party import (
    FACES_SLOT,
    GAMES,
    NOBODY,
    REASONS,
    STRENGTHS,
    WORDS_SLOT,
    Party,
    Refused,
    people,
    showdown_setup,
    sofa_setup,
    standard_themes,
    telephone_setup,
    top_face_setup,
    toutafe_setup,
)
from facetop.party.guesser import guess

DECK = standard_deck()
NAMES = ["Ana", "Bo", "Cy", "Di"]
SAMPLE = Path(__file__).parents[1] / "samples" / "party-v1.sqlite"


def racing(party, names=NAMES, seed=1, **options):
    table = party.start(dataclasses.replace(top_face_setup(names, DECK, **options), seed=seed))
    table.play(Move(0, "draw"))
    table.play(Move(0, "imitate"))
    card = table.view(0).game.card
    return table, card, next(other for other in DECK.ids if other != card)


def refused(table, *move, moment=None):
    before = table.view(0), list(table.saved.log)
    with pytest.raises(Refused) as error:
        table.play(Move(*move), moment)
    assert (table.view(0), table.saved.log) == before
    return error.value.reason


def test_fh1_the_table_times_the_same_moment(party, clock):
    table, card, _ = racing(party, [*NAMES, "Ed"])
    clock.wait(2)
    table.play(Move(1, "pick", (card, 0.4)))
    clock.wait(0.14)
    table.play(Move(2, "pick", (card, 0.2)))
    clock.now_s += 0.02
    with pytest.raises(Refused):
        table.play(Move(3, "pick", (card, 0.0)))
    assert table.view().game.scores == (1, 0, 2, 0, 0)


def test_fh2_the_timer_is_30_s_and_can_be_off(party, clock):
    table = racing(party)[0]
    clock.wait(29.9)
    assert table.view().seconds_left == pytest.approx(0.1)
    clock.wait(0.2)
    assert table.view().game.last.why == "time"
    assert party.due_in_s() is None
    table = racing(party, timer_s=0)[0]
    clock.wait(100)
    assert (table.view().game.phase, table.view().seconds_left) == ("race", None)


def test_a_closed_lid_pauses_the_turn_with_its_time_left(party, clock):
    table, card, _ = racing(party)
    clock.wait(10)
    clock.now_s += 3600
    party.tick()
    assert table.view().paused and table.view().seconds_left == pytest.approx(20)
    assert refused(table, 1, "pick", (card, 0)) == "paused"
    table.play(Move(HOST, "resume"))
    clock.wait(1)
    assert table.view().seconds_left == pytest.approx(19)


def test_buzzers_queue_and_one_who_dawdles_loses_the_pick(party, clock):
    table, _, wrong = racing(party)
    clock.wait(28)
    for seat in (2, 1, 2, 3):
        table.play(Move(seat, "buzz"))
    assert refused(table, 0, "buzz") == "active_cannot_pick"
    table.play(Move(2, "pick", (wrong, 0)))
    assert table.buzzers == (1, 3)
    clock.wait(6.1)
    assert (table.buzzers, table.view().game.picks_left) == ((3,), (0, 0, 0, 1))


def test_a_stale_or_malformed_move_changes_nothing(party):
    table, card, _ = racing(party)
    assert refused(table, 1, "pick", (card, 0), moment=table.moment - 1) == "stale"
    assert refused(table, 1, "pick", (card, 0, 0)) == refused(table, 1, "pick", 7) == "malformed_move"
    assert refused(table, 1, "undo") == refused(table, 1, "overrule", (1,)) == "unknown_move"
    assert refused(table, 9, "buzz") == refused(table, "1", "buzz") == "no_such_seat"


def test_the_host_overrules_and_undoes_a_call(party, clock):
    table, card, _ = racing(party)
    table.play(Move(1, "pick", (card, 0)))
    clock.wait(0.2)
    assert refused(table, HOST, "overrule", (0,)) == "no_such_ruling"
    table.play(Move(HOST, "overrule", (3,)))
    assert table.view().game.scores == (1, 0, 0, 2)
    table.play(Move(HOST, "overrule", (NOBODY,)))
    assert table.view().game.scores == (0, 0, 0, 0)
    table.play(Move(HOST, "undo"))
    assert table.paused and table.view(1).game.may_pick and table.view(0).game.card == card
    table.play(Move(HOST, "undo"))
    table.play(Move(HOST, "undo"))
    assert refused(table, HOST, "undo") == "nothing_to_undo"


def test_listeners_hear_each_change_after_it_is_saved(party):
    heard = []
    stop = party.listen(lambda slot: heard.append((slot, Party().tables[slot].view().game.phase)))
    table = racing(party)[0]
    stop()
    table.play(Move(1, "pass"))
    assert heard == [(FACES_SLOT, "draw"), (FACES_SLOT, "look"), (FACES_SLOT, "race")]
    assert json.loads(json.dumps(dataclasses.asdict(table.view(1))))["game"]["card"] is None


def test_a_game_resumes_paused_and_a_pending_right_pick_still_wins(party, clock):
    table, card, _ = racing(party)
    clock.wait(12)
    table.play(Move(2, "pick", (card, 0)))
    table.saved.note("phones", {"2": "token"})
    clock.party = Party(clock)
    again = clock.party.tables[FACES_SLOT]
    assert again.paused and again.saved.notes == {"phones": {"2": "token"}}
    again.play(Move(HOST, "resume"))
    clock.wait(0.01)
    assert again.view().game.scores == (1, 0, 2, 0)


def test_a_move_that_cannot_be_saved_is_not_played(party):
    table, _, wrong = racing(party)
    table.saved.store.read("PRAGMA query_only = ON")
    with pytest.raises(FacetopError, match=r"party\.sqlite"):
        table.play(Move(1, "pick", (wrong, 0)))
    assert table.view().game.wrong == ()
    table.saved.store.read("PRAGMA query_only = OFF")
    table.play(Move(1, "pick", (wrong, 0)))
    assert Party().tables[FACES_SLOT].view().game.wrong == ((1, wrong),)


def test_a_second_copy_catches_up_and_overwrites_nothing(party):
    party.start(top_face_setup(NAMES, DECK))
    second = Party()
    party.play(FACES_SLOT, Move(0, "draw"))
    party.play(FACES_SLOT, Move(0, "imitate"))
    with pytest.raises(FacetopError, match="Another facetop window"):
        second.play(FACES_SLOT, Move(0, "draw"))
    assert second.tables[FACES_SLOT].view().game.phase == "race"


def test_the_three_strengths_differ_in_speed(party, clock):
    waits_s = []
    for strength in STRENGTHS:
        table = racing(party, NAMES[:3], strength=strength)[0]
        table.show_face(DECK.ids)
        clock.wait(15)
        waits_s.append(table.saved.log[2].args[1] / 1000)
    assert waits_s == pytest.approx([12, 7, 3], rel=0.2)


def test_the_camera_guesses_the_face_it_is_shown_whatever_the_secret(party, clock):
    secrets, guesses = set(), set()
    for seed in range(5):
        table, card, _ = racing(party, ["Ana", "Bo"], seed, strength="sharp")
        clock.wait(10)
        assert len(table.saved.log) == 2
        table.show_face(["puff", "kiss"])
        clock.wait(4)
        secrets.add(card)
        guesses.add((table.saved.log[2].seat, table.saved.log[2].args[0]))
    assert len(secrets) > 1 and guesses == {(2, "puff")}


def test_a_stronger_camera_is_surer():
    def hits(strength):
        return sum(guess(DECK.ids, DECK.ids, strength, random.Random(n)) == DECK.ids[0] for n in range(200))

    assert list(STRENGTHS) == ["sleepy", "fair", "sharp"]
    assert 50 < hits("sleepy") < hits("fair") < hits("sharp") == 200


@pytest.mark.parametrize("challenge", ["contest", "competition"])
@pytest.mark.parametrize("names", [["Camera"], ["Ana", "Bo"]])
def test_one_or_two_people_finish_a_game_with_the_camera(party, clock, names, challenge):
    table = party.start(
        dataclasses.replace(top_face_setup(names, DECK, challenge=challenge, strength="fair"), seed=2)
    )
    assert len({seat.name for seat in table.seats}) == 3
    for _ in range(60):
        if table.over:
            break
        active = table.view().game.active
        if table.view().game.phase == "draw":
            table.play(Move(active, "draw"))
        if table.seats[active].camera:
            table.play(Move(0, "pick", (table.face_on_show, 0)))
        else:
            table.play(Move(active, "imitate"))
            assert table.face_on_show is None
            table.show_face([table.view(active).game.card, *DECK.ids])
        turn = table.view().game.turn
        while table.view().game.turn == turn:
            clock.wait(1)
    assert 1 in table.view().game.places


def test_a_showdown_round_is_overruled_and_undone_whole(party):
    table = party.start(showdown_setup(NAMES, DECK))
    assert table.rulings() == ()
    table.play(Move(HOST, "reveal"))
    table.close_round({1: 60, 2: 80})
    assert table.view().game.last.likeness == (0, 60, 80, 0)
    table.play(Move(HOST, "overrule", (1,)))
    assert (table.view().game.scores, table.paused) == ((0, 4, 3, 0), False)
    table.play(Move(HOST, "undo"))
    assert (table.view().game.phase, table.saved.log, table.paused) == ("ready", [], True)


def test_players_join_and_leave_and_a_rematch_is_for_those_still_here(party):
    table = party.start(telephone_setup(NAMES, DECK), {"marks": {"0": [0], "2": [2]}})
    table.play(Move(HOST, "deal"))
    table.link([], [], 0)
    with pytest.raises(FacetopError, match="Two players are called bô"):
        table.play(Move(HOST, "join", ("bô",)))
    table.play(Move(HOST, "join", (" Zoé ",)))
    table.play(Move(HOST, "leave", (0,)))
    assert (table.view().game.phase, table.view().game.order, table.rulings()) == ("ready", (1, 2, 3, 4), ())
    assert Party().tables[FACES_SLOT].seats[4].name == "Zoé" and table.seat_of("ZOE") == 4
    again = party.rematch(FACES_SLOT)
    assert [seat.name for seat in again.seats] == ["Bo", "Cy", "Di", "Zoé"]
    assert again.saved.notes["marks"] == {"1": [2]}


def test_who_must_move_and_which_rulings_are_open(party, clock):
    table, _, wrong = racing(party)
    assert (table.to_move(), table.rulings()) == ((0, 1, 2, 3), (1, 2, 3, NOBODY))
    table.show_face(DECK.ids)
    table.play(Move(1, "pick", (wrong, 0)))
    assert table.to_move() == (2, 3) and refused(table, 2, "pick", (wrong, 0)) == "already_tried"
    table.play(Move(HOST, "pause"))
    assert table.to_move() == ()
    table.play(Move(HOST, "overrule", (2,)))
    assert (table.to_move(), table.rulings()) == ((1,), (1, 2, 3, NOBODY))
    table.play(Move(1, "draw"))
    assert table.rulings() == ()


@pytest.mark.parametrize("size", [12, 20])
def test_a_childrens_table_has_the_easiest_cards_and_hands_that_fit(party, size):
    options = party.start(top_face_setup(NAMES, DECK, size=size, challenge="competition")).setup.options
    assert (len(options.cards), options.hand) == (size, size // 4)
    assert {"grin", "kiss", "tongue", "sleep"} <= set(options.cards) and "pirate" not in options.cards
    cards = showdown_setup(NAMES, DECK, size=size).options.cards
    assert set(cards) == set(options.cards) and len(DECK[cards[0]].recipe.moved()) == 1


@pytest.mark.parametrize("kind", sorted(GAMES))
def test_every_game_plays_to_its_end_with_no_window(party, clock, kind):
    setup = {
        "topface": top_face_setup(["Ana"], DECK, strength="sharp", timer_s=0),
        "sofa": sofa_setup(["Ana"], DECK),
        "showdown": showdown_setup(NAMES, DECK),
        "telephone": telephone_setup(NAMES, DECK),
        "toutafe": toutafe_setup(NAMES, standard_themes("en"), "en"),
    }[kind]
    table = party.start(dataclasses.replace(setup, seed=1))
    for _ in range(400):
        if table.over:
            break
        game = setup.entry.engine(len(table.seats), seed=1, **vars(setup.options))
        for move in table.saved.log:
            game.play(move)
        people = [seat for seat in table.to_move() if not table.seats[seat].camera]
        if moves := [move for seat in people for move in game.legal_moves(seat)]:
            # The lone player of Top Face passes, so it is the cameras that must finish it.
            seat, verb, args = moves[-1] if game.phase == "race" else moves[0]
            table.play(Move(seat, verb, args[:1]))
        elif kind in ("topface", "sofa"):
            clock.wait(7)
        else:
            table.play(next(move for move in game.legal_moves(HOST) if move.verb != "rate"))
    assert table.over and "finish" not in [move.verb for move in table.saved.log]


def test_a_saved_game_of_an_unknown_kind_is_refused_as_newer_and_left_alone(party, home):
    racing(party)
    with closing(sqlite3.connect(home / "party.sqlite")) as db:
        with db:
            db.execute("UPDATE games SET setup = replace(setup, 'topface', 'charades')")
        before = list(db.iterdump())
        with closing(Party()) as newer:
            assert newer.tables == {} and "newer facetop" in newer.notices[0]
            assert list(db.iterdump()) == before
            newer.start(showdown_setup(NAMES, DECK))
        assert db.execute("SELECT count(*) FROM moves JOIN games ON id = game").fetchone() == (2,)


@pytest.mark.parametrize("upset", ["restart", "undo"])
def test_t7_times_count_from_the_deal_through_a_restart_or_an_undo(party, clock, upset):
    table = party.start(toutafe_setup(NAMES, standard_themes("en"), "en"))

    def build(seat, after_s):
        clock.wait(after_s)
        table.play(Move(seat, "word", (table.view(seat).game.letters,)))

    build(2, 27)
    if upset == "undo":
        build(1, 1)
        table.play(Move(HOST, "undo"))
    else:
        clock.party = Party(clock)
        table = clock.party.tables[WORDS_SLOT]
    for seat in (0, 1, 3):
        build(seat, 2)
    assert table.view().game.master == 2


def test_toutafes_secret_steps_wait_for_a_gap_between_turns(party, clock):
    words = party.start(toutafe_setup(NAMES, standard_themes("en"), "en"))
    words.play(Move(1, "uncover"))
    clock.wait(3)
    faces = racing(party, timer_s=0)[0]
    assert words.uncovered is None and refused(words, 1, "uncover") == "eyes_needed"
    clock.wait(60)
    faces.play(Move(HOST, "void"))
    clock.party = Party(clock)
    words = clock.party.tables[WORDS_SLOT]
    words.play(Move(1, "uncover"))
    clock.wait(2)
    words.play(Move(1, "word", (words.view(1).game.letters,)))
    assert words.saved.log[0].args[1] == pytest.approx(5000)


def test_t7_at_one_screen_each_builder_has_their_own_time(party, clock):
    table = party.start(toutafe_setup(NAMES, standard_themes("en"), "en"))
    for seat, seconds in enumerate((20, 15, 6, 12)):
        for verb, wait_s in (
            ("uncover", seconds / 2),
            ("cover", 50 if seat == 2 else 0),
            ("uncover", seconds / 2),
        ):
            table.play(Move(seat, verb))
            clock.wait(wait_s)
        table.play(Move(seat, "word", (table.view(seat).game.letters,)))
    assert table.view().game.master == 2


@pytest.mark.parametrize(
    ("names", "message"),
    [
        (["Ana", " \u200b\t", "Cy"], "Player 2 has no name"),
        (["Zoé", "Bo", "ZOE\u0301 "], "Two players are called ZOÉ"),
        (["Ana", "Bo", "x" * 21], "player 3 is too long"),
        (["Ana", "Bo"], "3 to 8 players"),
        (list("abcdefghi"), "3 to 8 players"),
    ],
)
def test_a_bad_set_up_is_explained_and_keeps_the_game_in_play(party, names, message):
    table = racing(party)[0]
    with pytest.raises(FacetopError, match=message):
        party.start(top_face_setup(names, DECK))
    assert party.tables[FACES_SLOT] is table and Party().tables[FACES_SLOT].saved.log == table.saved.log


def test_names_keep_their_signs_and_lose_control_marks():
    assert [seat.name for seat in people(["<b>{0}</b> &", "a\u202eb\n c"])] == ["<b>{0}</b> &", "ab c"]


def test_every_reason_of_the_engines_has_words():
    source = "".join(file.read_text(encoding="utf-8") for file in Path(games.__file__).parent.glob("*.py"))
    reasons = set(re.findall(r'(?:require\([^;]*?,|IllegalMove\()\s*"([a-z]+_[a-z_]+)"[,)]', source))
    assert len(reasons) > 20 and reasons <= set(REASONS)


def test_the_third_sample_resumes(home):
    home.mkdir()
    shutil.copy(SAMPLE.with_name("party-v3.sqlite"), home / "party.sqlite")
    party = Party()
    game = party.tables[FACES_SLOT].view().game
    assert (game.kind, game.leader, game.scores) == ("copy_a_player", 2, (6, 8, 2, 7))
    assert {one.name: party.evening.points(one.name) for one in party.evening.players} == {
        "Zoé": 2,
        "Ana": 5,
        "Bo": 3,
        "Cy": 0,
    }


def test_a_showdown_that_was_saved_in_format_2_keeps_its_rounds_and_its_scoring(home):
    home.mkdir()
    shutil.copy(SAMPLE.with_name("party-v2-showdown.sqlite"), home / "party.sqlite")
    party = Party()
    table = party.tables[FACES_SLOT]
    assert ([one.card for one in table.played], table.view().game.scores) == (
        ["angry", "sad", "roar"],
        (1, 2, 0),
    )
    table.play(Move(HOST, "reveal"))
    assert (table.view().game.kind, table.view().game.card) == ("copy_the_card", "sulk")
    table.close_round({0: 80, 1: 70, 2: 60})
    assert (table.over, table.view().game.scores) == (True, (3, 2, 0))
    assert party.rematch(FACES_SLOT).setup.options.kinds[-1] == "duel"


def test_the_second_sample_resumes(home):
    home.mkdir()
    shutil.copy(SAMPLE.with_name("party-v2.sqlite"), home / "party.sqlite")
    tables = Party().tables
    faces, words = tables[FACES_SLOT].view(), tables[WORDS_SLOT].view(0).game
    assert (faces.kind, faces.seats[3].name, faces.game.order, faces.game.score) == (
        "telephone",
        "Zoé",
        (2, 3, 0),
        1,
    )
    assert (faces.game.last.card, words.letters) == ("hopeful", "ESIVEZAT")


def test_the_sample_resumes(home):
    home.mkdir()
    shutil.copy(SAMPLE, home / "party.sqlite")
    tables = Party().tables
    assert tables[FACES_SLOT].view().game.scores == (1, 0, 2, 0)
    assert (tables[WORDS_SLOT].view().game.pawn, tables[WORDS_SLOT].view().game.phase) == (1, "pick")


def test_a_fuzzed_saved_game_resumes_or_is_kept_with_a_message(home):
    dice, messages = random.Random(3), 0
    home.mkdir()
    for _ in range(60):
        shutil.copy(SAMPLE, home / "party.sqlite")
        with closing(sqlite3.connect(home / "party.sqlite")) as db, db:
            table, column = dice.choice([("games", "setup"), ("moves", "move"), ("games", "notes")])
            text = dice.choice(db.execute(f"SELECT {column} FROM {table}").fetchall())[0]
            token = dice.choice(list(re.finditer(r'"[^"]*"|[\d.]+|\w+|\S', text)))
            junk = dice.choice(["", "null", "-1", "1e999", "[]", "{}", '"x"', "true", "99"])
            broken = text[: token.start()] + junk + text[token.end() :]
            db.execute(f"UPDATE {table} SET {column} = ? WHERE {column} = ?", (broken, text))
        with closing(Party()) as party:
            for table in party.tables.values():
                json.dumps(dataclasses.asdict(table.view(0)))
            assert len(party.tables) + len(party.notices) == 2
            messages += len(party.notices)
        with closing(sqlite3.connect(home / "party.sqlite")) as db:
            assert db.execute("SELECT count(*) FROM games").fetchone() == (2,)
    assert messages > 20


def test_the_party_needs_neither_qt_nor_the_judge():
    check = "import sys, facetop.party; sys.exit(bool({'PySide6', 'cv2', 'mediapipe'} & set(sys.modules)))"
    assert subprocess.run([sys.executable, "-c", check], check=False).returncode == 0
