import json
import random
import shutil
import sqlite3
import time
from contextlib import closing
from pathlib import Path

import pytest

from facetop import i18n, storage
from facetop.deck import standard_deck
from facetop.errors import FacetopError
from facetop.games import HOST, Move
from facetop.party import (
    FACES_SLOT,
    WORDS_SLOT,
    Beat,
    Cue,
    showdown_setup,
    standard_themes,
    telephone_setup,
    top_face_setup,
    toutafe_setup,
)
from facetop.party.cue import Phrase
from facetop.phones import had_phones, limits, site
from facetop.phones.guests import EVENING_S, GuestList

NAMES = ["Ana", "Bo", "Cy", "Di"]
NOTHING_YET = {"type": "state", "waiting": True, "guests": [], "games": {}, "evening": None}
SAMPLE = Path(__file__).parents[1] / "samples" / "phones-v1.sqlite"


@pytest.fixture
def wires(evening):
    """Four phones, in a Contest where Ana pulls a face."""
    wires = [evening.join(name) for name in NAMES]
    evening.party.start(top_face_setup(NAMES, standard_deck()))
    assert not wires[0].move(FACES_SLOT, "draw") and not wires[0].move(FACES_SLOT, "imitate")
    return wires


def game(wire):
    return wire.last()["games"][FACES_SLOT]["game"]


def test_without_a_key_a_caller_learns_nothing_and_cannot_join_or_play(evening, wires):
    stranger = evening.call(token="guess", secret="guess")
    assert stranger.say("join", name="Eve") == "no_key"
    assert stranger.say("move", game=FACES_SLOT, moment=0, verb="pass", args=[]) == "not_your_move"
    wires[1].move(FACES_SLOT, "pass")
    assert stranger.texts[0] == '{"type":"door","secret":""}' and len(stranger.texts) == 3


def test_the_typed_code_has_limited_tries_for_each_address_and_in_all(evening):
    code = evening.room.list.code
    for address in "abcd":
        assert evening.call(address=address).say("code", code=f" {code[:3]} {code[3:]}") is None
        reasons = [evening.call(address=address).say("code", code=text) for text in [*"12345", code]]
        assert reasons == ["wrong_code"] * 5 + ["no_more_tries"]
    late = evening.call(address="e")
    assert late.say("code", code=code) == "no_more_tries"
    assert evening.join("By QR").refusal is None
    evening.room.renew()
    assert late.say("code", code=evening.room.list.code) is None
    assert late.say("join", name="Late") is None


@pytest.mark.parametrize(
    ("name", "reason"),
    [(" ", "bad_name"), ("\u202e\ud800", "bad_name"), ("x" * 21, "bad_name")],
)
def test_names_are_checked(evening, name, reason):
    evening.join("Ana")
    assert evening.join(name).refusal == reason


def test_another_browser_waits_to_be_let_in_while_the_first_is_connected(evening, wires):
    second = evening.join("ÁNA")
    assert second.last()["waiting"] and evening.join("Ana").refusal == "name_taken"
    evening.room.admit(evening.room.list.guests[-1])
    assert wires[0].closed and second.last()["games"][FACES_SLOT]["seat"] == 0


def test_a_laptop_players_name_is_not_taken_at_the_podium_for_the_rematch(evening):
    evening.party.start(top_face_setup(NAMES, standard_deck()))
    evening.party.play(FACES_SLOT, Move(HOST, "finish"))
    wire = evening.join("Ana")
    evening.party.rematch(FACES_SLOT)
    assert wire.last() == {**NOTHING_YET, "name": "Ana"}


def test_a_guest_in_a_locked_room_changes_their_name_but_cannot_take_a_players(evening, wires):
    guest = evening.join("Flo")
    evening.room.lock(True)
    assert guest.say("rename", name=" ") == "bad_name"
    assert guest.say("rename", name="Florence") is None
    assert (guest.last()["name"], guest.last()["waiting"], guest.closed) == ("Florence", False, False)
    guest.say("rename", name="ana")
    assert guest.last() == {**NOTHING_YET, "name": "ana"}


@pytest.mark.parametrize(("held_up_s", "picks_left"), [(0.3, 0), (7, 1)])
def test_a_tap_that_the_network_held_up_is_dropped_whatever_the_phones_clock_says(
    evening, wires, held_up_s, picks_left
):
    table, now_ms = evening.party.tables[FACES_SLOT], round(1000 * (time.time() - 5000))
    wires[1].say("rename", name="Bo", at=now_ms)
    sent_ms = now_ms - round(1000 * held_up_s)
    wires[1].say("move", game=FACES_SLOT, moment=table.moment, verb="pass", args=[], at=sent_ms)
    assert (table.view().game.picks_left[1], wires[1].closed) == (picks_left, bool(picks_left))


def test_a_game_that_ended_on_another_evening_greets_its_players_as_new(evening, monkeypatch):
    evening.party.start(toutafe_setup(NAMES, standard_themes("en"), "en")).play(Move(HOST, "finish"))
    evening.close()
    next_week_s = time.time() + 7 * 86400
    monkeypatch.setattr(time, "time", lambda: next_week_s)
    evening.open()
    state = evening.join("Ana").last()
    assert (state["waiting"], state["games"]) == (False, {})


def test_between_games_the_name_of_a_player_on_the_sofa_takes_the_hosts_consent(evening):
    name = evening.party.evening.join(object()).name
    assert evening.join(name).last()["waiting"]


def test_phones_hold_the_podium_back_until_the_laptop_has_shown_it_and_follow_the_running_score(evening):
    ana = evening.join("Ana")
    table = evening.party.start(showdown_setup(["Bo", "Ana"], standard_deck(), rounds=1))
    table.withholding = True
    table.play(Move(HOST, "reveal"))
    table.close_round({0: 20, 1: 70})
    assert ana.last()["games"][FACES_SLOT]["withheld"]
    table.announce_result()
    assert not ana.last()["games"][FACES_SLOT]["withheld"]
    assert ana.last()["evening"]["players"][1] == {"name": "Ana", "colour": 1, "points": 5}


def test_the_active_player_is_called_when_a_paused_race_carries_on(evening, wires):
    for verb, called in (("pause", False), ("resume", True)):
        evening.party.play(FACES_SLOT, Move(HOST, verb))
        assert wires[0].last()["games"][FACES_SLOT]["your_move"] is called


def test_telephones_card_goes_to_its_first_player_alone(evening, wires):
    table = evening.party.start(telephone_setup(NAMES, standard_deck()))
    table.play(Move(HOST, "deal"))
    table.set_cue(Cue(Beat.GATHER, (0,), Phrase("Hello, {name}!", name="{Ana}")))
    told = [wire.last()["games"][FACES_SLOT] for wire in wires]
    assert [(one["your_move"], bool(one["game"]["card"])) for one in told] == [(True, True)] + [
        (False, False)
    ] * 3
    assert told[2]["cue"] == {
        "beat": "gather",
        "card": None,
        "seats": [0],
        "headline": {"en": "Hello, {Ana}!", "fr": "Bonjour, {Ana}\xa0!"},
        "detail": None,
    }


def test_the_room_fills_up(evening):
    assert [evening.join(str(n)).refusal for n in range(limits.GUESTS + 1)] == [None] * limits.GUESTS + [
        "full"
    ]


def test_a_locked_room_takes_its_own_phones_back_and_nobody_else(evening, wires):
    evening.room.lock(True)
    evening.room.depart(wires[0])
    assert wires[1].last()["games"][FACES_SLOT]["seats"][0]["away"]
    assert evening.join("Eve").refusal == "locked"
    back = evening.call(token=wires[0].last("token")["token"])
    assert game(back) == game(wires[0]) and game(back)["card"]
    assert not wires[1].last()["games"][FACES_SLOT]["seats"][0]["away"]


def test_a_second_tab_takes_over_from_the_first(evening, wires):
    tab = evening.call(token=wires[1].last("token")["token"])
    assert wires[1].closed and wires[1].last("bye")["reason"] == "replaced"
    wires[1].move(FACES_SLOT, "pass")
    assert game(tab)["may_pick"]


def test_a_name_in_play_is_only_taken_with_the_hosts_consent(evening, wires):
    evening.room.depart(wires[0])
    new = evening.join("ana")
    assert new.last() == {**NOTHING_YET, "name": "ana"}
    assert new.last("deck") is None
    assert evening.room.pictures_for(new.last("token")["token"], wires[1].last("deck")["key"]) is None
    assert new.say("move", game=FACES_SLOT, moment=0, verb="announce", args=[]) == "not_your_move"
    evening.room.admit(evening.room.list.guests[-1])
    assert game(new)["card"] == game(wires[0])["card"]
    assert evening.call(token=wires[0].last("token")["token"]).last() is None


def test_a_removed_guest_has_no_way_back(evening, wires):
    secret, token = evening.room.list.secret, wires[1].last("token")["token"]
    at_the_door = evening.call(secret=secret)
    evening.room.remove(evening.room.list.guests[1])
    assert wires[1].closed and evening.room.presence("Bo") is None
    assert evening.room.pictures_for(token, wires[1].last("deck")["key"]) is None
    assert evening.call(token, secret).say("join", name="Bob") == "no_key"
    assert at_the_door.say("join", name="Bob") == "no_key"
    assert evening.room.list.secret not in "".join(at_the_door.texts + wires[1].texts)
    assert wires[2].move(FACES_SLOT, "pass") is None


def test_moves_for_another_seat_or_the_host_and_stale_or_doubled_taps_are_refused(evening, wires):
    table, bo = evening.party.tables[FACES_SLOT], wires[1]
    wrong = next(card for card in game(bo)["purple"] if card != game(wires[0])["card"])
    assert bo.move(FACES_SLOT, "pick", wrong, 0.1) is None
    log = list(table.saved.log)
    assert bo.move(FACES_SLOT, "pick", wrong, 0.1) == "no_picks_left"
    assert (
        bo.say("move", game=FACES_SLOT, moment=table.moment, verb="pass", args=[], seat=2) == "malformed_move"
    )
    assert bo.move(FACES_SLOT, "announce") == "not_your_turn"
    for verb in ("undo", "pause", "overrule", "award", "time_up", "buzz", "uncover"):
        assert wires[2].move(FACES_SLOT, verb) == "unknown_move"
    assert wires[2].say("move", game=FACES_SLOT, moment=table.moment - 1, verb="pass", args=[]) == "stale"
    assert wires[2].say("move", game=FACES_SLOT, moment=None, verb="pass", args=[]) == "malformed_move"
    assert evening.join("Onlooker").move(FACES_SLOT, "pass") == "not_your_move"
    assert table.saved.log == log
    assert wires[2].move(FACES_SLOT, "pass") is None


@pytest.mark.parametrize(("later_s", "winner"), [(0.14, 2), (0.16, 1)])
def test_f10_fh1_within_150_ms_the_nearest_finger_wins_and_nobody_is_tipped_off(
    evening, wires, later_s, winner
):
    card, heard = game(wires[0])["card"], len(wires[3].texts)
    wires[1].move(FACES_SLOT, "pick", card, 0.4)
    assert len(wires[3].texts) == heard
    evening.now_s += later_s
    wires[2].move(FACES_SLOT, "pick", card, 0.1)
    evening.wait(0.2)
    assert game(wires[3])["last"]["guesser"] == winner


def test_a_restart_keeps_the_guests_of_a_saved_game_however_old(evening, wires, home, monkeypatch):
    token = wires[0].last("token")["token"]
    evening.close()
    assert token.encode() not in b"".join(file.read_bytes() for file in home.iterdir())
    with closing(sqlite3.connect(home / "phones.sqlite")) as db, db:
        db.execute("UPDATE room SET opened_at = opened_at - ?", (EVENING_S + 1,))
    evening.open()
    assert had_phones(evening.party)
    back = evening.call(token)
    assert game(back)["card"] == game(wires[0])["card"] and back.last()["games"][FACES_SLOT]["paused"]
    evening.party.end(FACES_SLOT)
    evening.close()
    with closing(sqlite3.connect(home / "phones.sqlite")) as db, db:
        db.execute("UPDATE room SET opened_at = opened_at - ?", (EVENING_S + 1,))
    evening.open()
    assert evening.call(token).last() is None


def test_a_showdown_is_followed_and_a_game_whose_deck_has_gone_is_not(evening, wires):
    evening.party.start(showdown_setup(NAMES, standard_deck()))
    evening.party.play(FACES_SLOT, Move(HOST, "reveal"))
    assert game(wires[1])["card"] and not wires[1].last()["games"][FACES_SLOT]["your_move"]
    evening.decks.clear()
    evening.room.deck_changed()
    assert wires[1].last()["games"] == {}


def test_fuzzed_messages_are_refused_or_legal_and_the_games_go_on(evening, wires):
    dice = random.Random(6)
    evening.party.start(toutafe_setup(NAMES, standard_themes("en"), "en"))
    junk = [
        None,
        True,
        -1,
        0,
        2,
        10**400,
        0.3,
        float("nan"),
        float("inf"),
        "",
        "\ud800",
        "\0",
        "x" * 300,
        [],
        [[]],
        {},
    ]
    junk += [{"type": 1}, "kiss", "all_in", FACES_SLOT, WORDS_SLOT, "undo", "__init__", "move", "join"]
    callers, reasons = [*wires[1:], evening.call(), evening.call(secret=evening.room.list.secret)], set()
    for _ in range(3000):
        slot = dice.choice([FACES_SLOT, WORDS_SLOT])
        verb = dice.choice(["pick", "pick", "word", "choose", "trust", "bet", "announce", "rule_out", "draw"])
        args = dice.choices(junk, k=dice.randrange(4))
        move = {
            "type": "move",
            "game": slot,
            "moment": evening.party.tables[slot].moment,
            "verb": verb,
            "args": args,
        }
        others = [
            {"type": "hello", "token": "", "secret": "x"},
            {"type": "code", "code": "1"},
            {"type": "join", "name": ""},
        ]
        message = dice.choice([move] * 5 + others)
        if dice.random() < 0.5:
            message[dice.choice([*message, "seat"])] = dice.choice(junk)
        text = json.dumps(message)
        at = dice.randrange(len(text))
        spoilt = [
            text[:at],
            text[:at] + dice.choice('"{[,\\0') + text[at + 1 :],
            text.encode(),
            "[" * 2000,
            "null",
        ]
        wire = dice.choice(callers)
        evening.room.receive(wire, dice.choice([text] * 10 + spoilt))
        reasons.add(json.loads(wire.texts[-1]).get("reason"))
    assert {"malformed_move", "unknown_move", "not_your_move", "wrong_letters", "stale"} <= reasons
    assert reasons - {None} <= {*site.REASONS, *site.DOOR_REASONS}
    assert wires[0].move(WORDS_SLOT, "word", wires[0].last()["games"][WORDS_SLOT]["game"]["letters"]) is None
    logs = {slot: table.saved.log for slot, table in evening.party.tables.items()}
    evening.close()
    evening.open()
    assert {slot: table.saved.log for slot, table in evening.party.tables.items()} == logs


def test_a_full_disk_is_the_hosts_to_hear_of_and_its_path_stays_home(evening, wires, monkeypatch):
    def full(*args):
        raise FacetopError("The disk is full: /home/me")

    monkeypatch.setattr(evening.party.tables[FACES_SLOT].saved, "write", full)
    with pytest.raises(FacetopError, match="disk is full"):
        wires[1].move(FACES_SLOT, "pass")
    assert wires[1].last("refused") == {"type": "refused", "reason": "trouble", "details": {}}
    assert game(wires[1])["may_pick"]


def test_format_1_still_opens_and_a_newer_one_is_left_alone(home):
    file = Path(shutil.copy(SAMPLE, home / "phones.sqlite"))
    with closing(GuestList(resuming=True)) as guests:
        assert guests.find("sample-token").name == "Zoé" and guests.locked and guests.code == "123456"
    with closing(sqlite3.connect(file)) as db:
        db.execute("PRAGMA user_version = 2")
    before = file.read_bytes()
    with pytest.raises(FacetopError, match="newer facetop"):
        GuestList(resuming=True)
    assert file.read_bytes() == before


def test_a_fuzzed_guest_list_opens_with_real_keys_or_is_explained(home):
    dice, sample, opened = random.Random(3), SAMPLE.read_bytes(), 0
    used = [at for at, byte in enumerate(sample) if byte]
    for _ in range(80):
        data = bytearray(sample)
        for at in dice.sample(used, 2):
            data[at] = dice.randrange(256)
        for old in home.glob("phones*"):
            old.unlink()
        (home / "phones.sqlite").write_bytes(data)
        try:
            with closing(GuestList(resuming=True)) as guests:
                assert not guests.opens("") and guests.try_code("", "a") and not guests.find("")
                opened += 1
        except FacetopError:
            pass
    storage.take_notices()
    assert opened


def test_every_text_of_the_page_has_its_french():
    assert {"Join", "Which face is {name} pulling?"} <= site.page_texts()
    assert [text for text in site.page_texts() if text not in i18n.catalogue("fr") | i18n.plurals("fr")] == []
