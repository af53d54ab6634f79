"""Real Chromium with 360 px touch screens, against the real window. FACETOP_SHOTS=DIR keeps screenshots."""

import asyncio
import io
import math
import os
import shutil
import time
from contextlib import contextmanager
from dataclasses import replace
from functools import cache
from pathlib import Path

import pytest
from PIL import Image
from playwright.sync_api import expect, sync_playwright

from facetop.deck import PARTS, Deck, standard_deck
from facetop.deck.files import keep_deck, open_deck
from facetop.games import HOST, Move
from facetop.i18n import tr_into
from facetop.party import (
    FACES_SLOT,
    WORDS_SLOT,
    Beat,
    Cue,
    showdown_setup,
    sofa_setup,
    standard_themes,
    telephone_setup,
    top_face_setup,
    toutafe_setup,
)
from facetop.party.cue import Phrase
from facetop.phones import limits, pictures
from facetop.phones.server import Server
from tests.kit import from_menu

NAMES = ["Ana", "Benoît", "<i>Cy</i>", "Dee & {name}", "Éloïse", "Farid", "Guillaume-Alexandre", "Hana"]
PATIENCE_MS = 45_000
expect.set_options(timeout=PATIENCE_MS)
FLAGS = [
    "--disable-background-networking",
    "--no-proxy-server",
    "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
    "--disable-gpu",
    # Each phone is a window, whose unseen toolbar would cost more than the page. This list replaces
    # Playwright's, so its last line repeats what matters of that.
    "--kiosk",
    "--disable-features=InitialWebUI,PreloadTopChromeWebUI,SpareRendererForSitePerProcess,WebUIReloadButton,"
    "WebUIOmniboxPopup,WebUIOmniboxAimPopup,WebUIOmniboxFullPopup,"
    "PaintHolding,HttpsUpgrades,MediaRouter,OptimizationHints,NetworkTimeServiceQuerying",
]
COUNT_CALLS = """() => {
  window.calls = 0;
  const count = () => (window.calls += document.body.matches(".called"));
  new MutationObserver(count).observe(document.body, { attributes: true });
}"""
# The standard cards are encoded once for all these tests.
UNFRAMED = cache(pictures._unframed)


class Guests:
    def __init__(self, browser, host, ui):
        self.browser, self.host, self.ui = browser, host, ui
        self.errors, self.requests = [], {}

    def open(self, url, locale="en-GB", own_clock=False):
        context = self.browser.new_context(
            viewport={"width": 360, "height": 640},
            has_touch=True,
            is_mobile=True,
            locale=locale,
            reduced_motion="reduce",
        )
        context.set_default_timeout(PATIENCE_MS)
        page = context.new_page()
        self.requests[page] = []
        page.on("pageerror", lambda error: self.errors.append(error))
        page.on("request", lambda request: self.requests[page].append(request.url))
        if own_clock:
            page.clock.install()
        page.goto(url)
        return page

    def join(self, names):
        """Every second phone is French."""
        pages = []
        for number, name in enumerate(names):
            page = self.open(self.ui(lambda: self.host.phones.invitation), ("en-GB", "fr-CA")[number % 2])
            page.fill("[name=guest]", name)
            self.look(page, f"name-{number}")
            tap(page, "enter")
            expect(page.locator("#door h1")).to_contain_text(name)
            pages.append(page)
        return pages

    def view(self, slot, seat=None):
        return self.ui(lambda: self.host.party.tables[slot].view(seat).game)

    def until(self, condition):
        for _ in range(PATIENCE_MS // 20):
            if self.ui(condition):
                return
            time.sleep(0.02)
        pytest.fail("the window never got there")

    def wire_of(self, name):
        room = self.host.phones.room
        (guest,) = room.list.called(name)
        return next(line for line, client in room._clients.items() if client.digest == guest.digest)

    @contextmanager
    def cut_off(self, page, name):
        """Take a phone's Wi-Fi away for at least as long as its page takes to try plain HTTP too."""
        line = self.ui(lambda: self.wire_of(name))
        with page.expect_request("**/poll/open"):
            page.context.set_offline(True)
            line._loop.call_soon_threadsafe(line._abort)
        expect(page.locator("#offline")).to_be_visible()
        yield
        page.context.set_offline(False)
        expect(page.locator("#offline")).to_be_hidden()

    def look(self, page, name):
        assert page.evaluate("document.documentElement.scrollWidth") <= 360
        if folder := os.environ.get("FACETOP_SHOTS"):
            page.screenshot(path=Path(folder) / f"{name}.png")

    def look_at_laptop(self, name):
        if folder := os.environ.get("FACETOP_SHOTS"):
            self.ui(lambda: self.host.window.grab().save(str(Path(folder) / f"laptop-{name}.png")))


def tap(page, name, **where):
    page.locator(f'[name="{name}"]:visible').tap(**where)


def loaded(image):
    expect(image).to_have_js_property("naturalWidth", 360)


@pytest.fixture
def with_guests(host, alongside, monkeypatch):
    chromium = os.environ.get("FACETOP_CHROMIUM") or shutil.which("chromium")
    if not chromium:
        (pytest.fail if os.environ.get("CI") else pytest.skip)("needs chromium on PATH, or FACETOP_CHROMIUM")
    monkeypatch.setattr(pictures, "_unframed", UNFRAMED)
    # A busy machine must lose neither a tap nor the goodbye.
    monkeypatch.setattr(limits, "LATE_S", math.inf)
    monkeypatch.setattr("facetop.phones.server._GOODBYE_S", 2)

    def run(play):
        def work(ui):
            with sync_playwright() as playwright:
                guests = Guests(playwright.chromium.launch(executable_path=chromium, args=FLAGS), host, ui)
                play(guests, ui)
                assert guests.errors == []
                return guests

        host.click("phones-on")
        own = host.phones.home_page
        guests = alongside(work)
        assert all(url.startswith((own, f"blob:{own}")) for urls in guests.requests.values() for url in urls)

    return run


@pytest.mark.timeout(400)
def test_a_whole_contest_on_eight_phones(host, with_guests):
    def play(guests, ui):
        guests.look_at_laptop("lobby-empty")
        pages = guests.join(NAMES)
        assert ui(host.window.current.lobby.names.names) == NAMES
        guests.look_at_laptop("lobby")
        guests.look(pages[1], "waiting")
        ui(host.start)
        for turn in range(8):
            active, finder = pages[turn], pages[0 if turn else 1]
            if turn < 2:
                guests.look(active, f"draw-{turn}")
                guests.look_at_laptop(f"draw-{turn}")
            tap(active, "draw")
            if turn == 2:
                expect(active.locator(".card.white")).to_be_visible()
                active.reload()
            loaded(active.locator(".card.white img"))
            secret = active.locator(".card.white img").get_attribute("data-card")
            assert secret == guests.view(FACES_SLOT, turn).card
            assert not ui(lambda: host.window.current.page.peeking)
            if turn < 2:
                expect(finder.locator("#faces .card.back")).to_be_visible()
                assert [page for page in pages if page.locator(".card.white").count()] == [active]
                guests.look(active, f"secret-{turn}")
            tap(active, "imitate")
            if turn == 3:
                with guests.cut_off(finder, NAMES[0]):
                    guests.until(lambda: host.window.current.page.chips[0].status == "phone away")
                    guests.look(finder, "offline")
            if turn < 2:
                wrong = next(card for card in guests.view(FACES_SLOT).purple if card != secret)
                tap(pages[5], f"card-{wrong}")
                expect(finder.locator(f"[name=card-{wrong}]")).to_have_attribute("data-wrong", "✕ Farid")
                loaded(finder.locator(".cell img").first)
                guests.look(pages[5], f"missed-{turn}")
                guests.look(finder, f"race-{turn}")
                guests.look_at_laptop("race")
                colour = standard_deck()[secret].colour
                tap(finder, f"filter-{colour}")
                left = [
                    card for card in guests.view(FACES_SLOT).purple if standard_deck()[card].colour == colour
                ]
                expect(finder.locator(".cell:visible")).to_have_count(len(left))
                guests.look(finder, f"filter-{turn}")
            cell = finder.locator(f"[name=card-{secret}]")
            box = cell.bounding_box() if turn < 2 else None
            cell.tap(position={"x": box["width"] * 0.8, "y": box["height"] * 0.1} if box else None)
            guests.until(lambda turn=turn: host.party.tables[FACES_SLOT].view().game.turn == turn + 2)
            pick = [move for move in host.party.tables[FACES_SLOT].saved.log if move.verb == "pick"][-1]
            assert pick.args[2] == pytest.approx(0.5 if box else 0, abs=0.04)
        assert guests.view(FACES_SLOT).scores == (15, 3, 1, 1, 1, 1, 1, 1)
        for number, page in enumerate(pages):
            expect(page.locator("#faces h1")).to_contain_text(("Ana wins!", "Ana gagne")[number % 2])
            expect(page.locator(".podium bdi")).to_have_text(NAMES)
        guests.look(pages[1], "podium")
        # Whatever its secrets were, each phone asked the network for the same things, apart from its line.
        line = {f"{host.phones.home_page}/poll/{action}" for action in ("open", "send", "receive")}
        asked = [
            {url.split("#")[0] for url in guests.requests[page] if url[:4] == "http"} - line for page in pages
        ]
        assert asked == [asked[0]] * len(pages)
        assert sum("/cards/" in url for url in asked[0]) == 1

    with_guests(play)


def test_a_whole_contest_on_phones_whose_websockets_hang(host, with_guests, monkeypatch):
    async def never_answer(server, request):
        await asyncio.Event().wait()

    def told_up_to_the_race(page, requests, turn):
        told = ""
        for _ in range(PATIENCE_MS // 20):
            while requests:
                request = requests.pop(0)
                if request.url.endswith("/receive") and (response := request.response()).ok:
                    told += response.text()
                    for message in filter(None, response.json()):
                        game = message.get("games", {}).get(FACES_SLOT, {}).get("game", {})
                        if (game.get("turn"), game.get("phase")) == (turn, "race"):
                            return told
            page.wait_for_timeout(20)
        pytest.fail("the phone never heard of the race")

    def play(guests, ui):
        pages = [guests.open(host.phones.invitation, locale) for locale in ("en-GB", "fr-FR", "en-GB")]
        answers = {page: [] for page in pages}
        for page, name in zip(pages, NAMES, strict=False):
            page.on("requestfinished", lambda request, page=page: answers[page].append(request))
            page.fill("[name=guest]", name)
            tap(page, "enter")
            expect(page.locator("#door h1")).to_contain_text(name)
        assert {line.polled for line in ui(host.phones.room.trusted_connections)} == {True}
        with pages[0].expect_event("pageerror"):
            ui(lambda: guests.wire_of(NAMES[0]).send('{"type":"unheard-of"}'))
        guests.errors.pop()
        ui(host.start)
        while (game := guests.view(FACES_SLOT)).phase != "over":
            active, finder = pages[game.active], pages[0 if game.active else 1]
            tap(active, "draw")
            secret = active.locator(".card.white img").get_attribute("data-card")
            tap(active, "imitate")
            for page in pages:
                expect(page.locator(".card.white" if page is active else ".cell").first).to_be_visible()
                assert (f'"card":"{secret}"' in told_up_to_the_race(page, answers[page], game.turn)) == (
                    page is active
                )
            if game.turn == 2:
                with guests.cut_off(finder, NAMES[0]):
                    guests.look(finder, "polled-offline")
                guests.look(pages[2], "polled-race")
            tap(finder, f"card-{secret}")
            guests.until(lambda turn=game.turn: host.party.tables[FACES_SLOT].view().game.turn > turn)
        expect(pages[1].locator("#faces h1")).to_contain_text("Ana gagne")
        # With the port still open: switching off waits only a moment for a phone to fetch its goodbye.
        ui(host.phones.room.dismiss)
        expect(pages[0].locator("#door")).to_contain_text("switched phones off")

    monkeypatch.setattr(Server, "_line", never_answer)
    with_guests(play)


@pytest.mark.timeout(400)
def test_a_whole_toutafe_on_six_phones_beside_a_contest(host, with_guests):
    def drag(page, source, target):
        touch = page.context.new_cdp_session(page)
        boxes = [page.locator(selector).first.bounding_box() for selector in (source, target)]
        start, end = ({"x": box["x"] + 10, "y": box["y"] + 20} for box in boxes)
        for kind, points in (("touchStart", [start]), ("touchMove", [end]), ("touchEnd", [])):
            touch.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})
            # A finger that lifts at speed is a fling, and the next tap only stops it.
            page.wait_for_timeout(150)

    def play(guests, ui):
        pages = guests.join(NAMES[:6])
        ui(lambda: host.window.go("toutafe"))
        guests.look_at_laptop("both-lobbies")
        ui(lambda: host.click("start", host.window.side_panel))
        words = [guests.view(WORDS_SLOT, seat).letters for seat in range(6)]
        row = standard_themes("en").index(guests.view(WORDS_SLOT).themes[0])
        for page, language in zip(pages, ("en", "fr"), strict=False):
            expect(page.locator("[name=theme-1] span")).to_have_text(standard_themes(language)[row])
        for tile in range(8):
            tap(pages[0], f"tile-{tile}")
            if tile == 3:
                ui(host.start)
                expect(pages[0].locator("[name=tab-faces]")).to_contain_text("Your move!")
                expect(pages[1].locator("[name=tab-faces]")).to_have_text("Top Face!")
                tap(pages[0], "tab-faces")
                tap(pages[0], "draw")
                expect(pages[0].locator(".card.white")).to_be_visible()
                tap(pages[0], "tab-words")
                pages[0].reload()
                expect(pages[0].locator(".slots")).to_have_text(words[0][:4])
                guests.look(pages[0], "build-en")
                guests.look(pages[1], "build-fr")
                guests.look_at_laptop("both")
        drag(pages[0], "[name=tile-7]", ".slots")
        words[0] = words[0][7] + words[0][:7]
        expect(pages[0].locator(".slots")).to_have_text(words[0])
        tap(pages[0], "word")
        expect(pages[0].locator("#words h1")).to_have_text("Your word is in")
        for page in pages[1:]:
            expect(page.locator("[name=tile-7]")).to_be_visible()
            boxes = page.eval_on_selector_all(
                "button.tile", "all => all.map(n => n.getBoundingClientRect().toJSON())"
            )
            for box in boxes:
                page.touchscreen.tap(box["x"] + 20, box["y"] + 25)
            tap(page, "word")
        for master in range(6):
            trusted, secret = (master + 1) % 6, master + 1
            steps = [("choose", f"theme-{secret}"), ("trust", f"trust-{trusted}")]
            for step, name in [*steps, ("bet", "step_by_step" if master == 1 else "all_in")]:
                if master < 2:
                    expect(pages[master].locator(f"[name={name}]")).to_be_enabled()
                    guests.look(pages[master], f"{step}-{master}")
                tap(pages[master], name)
            expect(pages[trusted].locator("#words .word")).to_have_text(words[master])
            if master == 0:
                expect(pages[0].locator("#words .detail")).to_have_text(
                    "Do not say your word. Keep a poker face!"
                )
            if master == 2:
                with guests.cut_off(pages[trusted], NAMES[trusted]):
                    guests.until(lambda trusted=trusted: host.phones.presence(NAMES[trusted]) is False)
            assert pages[trusted].locator(".theme.lit").count() == 0
            for theme in (1, 3, 4, 5, 6) if master == 1 else (secret,):
                if theme == 4 or master == 0:
                    guests.look(pages[trusted], f"pick-{master}")
                    guests.look_at_laptop("pick")
                tap(pages[trusted], f"theme-{theme}")
            if master < 5:
                expect(pages[1].locator("#words h1")).to_have_text("TOUTAFÉ!")
                guests.look(pages[1], "result")
                tap(pages[trusted], "next")
        for number, page in enumerate(pages):
            expect(page.locator("#words h1")).to_contain_text(("Gold medal!", "Médaille d’or")[number % 2])
        assert guests.view(WORDS_SLOT).pawn == 35
        guests.look(pages[1], "medal")

    with_guests(play)


def test_a_typed_code_photo_cards_a_silent_wifi_a_restart_and_a_removal(host, with_guests):
    def photo(number):
        encoded = io.BytesIO()
        Image.new("RGB", (300, 400), (60 * number, 0, 200)).save(encoded, "JPEG")
        return encoded.getvalue()

    seen = tuple(1 / len(values) for values in PARTS.values() for _ in values)
    cards = [
        replace(card, photo=photo(n), embedding=seen) for n, card in enumerate(list(standard_deck())[:4])
    ]
    keep_deck(Deck(cards, "family"))
    host.window.context.set_deck(open_deck("family"))

    def play(guests, ui):
        page = guests.open(host.phones.home_page, "fr-FR")
        page.fill("[name=code]", "nope")
        tap(page, "enter")
        expect(page.locator("#toast")).to_contain_text("pas le bon code")
        guests.look(page, "code")
        page.fill("[name=code]", host.phones.room.list.code)
        tap(page, "enter")
        page.fill("[name=guest]", "Zoé")
        tap(page, "enter")
        expect(page.locator("#door h1")).to_contain_text("Zoé")
        ui(lambda: host.window.current.lobby.names.set_names(["Zoé", "Laptop 1", "Laptop 2"]))
        ui(host.start)
        tap(page, "draw")
        image = page.locator(".card.white img")
        loaded(image)
        number = [card.id for card in cards].index(guests.view(FACES_SLOT, 0).card)
        shown = Image.open(io.BytesIO(image.screenshot())).convert("RGB")
        assert shown.getpixel((shown.width // 2, shown.height // 2)) == pytest.approx(
            (60 * number, 0, 200), abs=8
        )
        guests.look(page, "photo")

        # The line stays open, but nothing comes through.
        line = ui(lambda: guests.wire_of("Zoé"))
        line._loop.call_soon_threadsafe(line._abort.__self__.pause_reading)
        page.evaluate("dispatchEvent(new Event('pageshow'))")
        guests.until(lambda: host.phones.presence("Zoé") and guests.wire_of("Zoé") is not line)

        ui(host.window.close)
        expect(page.locator("#offline")).to_contain_text("a arrêté pour le moment")
        ui(host.open)
        tap(page, "imitate")
        guests.until(lambda: host.party.tables[FACES_SLOT].view().game.phase == "race")

        ui(lambda: from_menu(host.window.current.page, "phones"))
        ui(lambda: [host.click(name) for name in ("remove-guest-0", "yes")])
        expect(page.locator("#door")).to_contain_text("retiré ce téléphone")
        expect(page.locator("[name=code]")).to_be_visible()
        expect(page.locator("#faces")).to_be_hidden()

    with_guests(play)


def test_a_latecomer_is_let_in_to_a_competition_then_follows_a_showdown(host, with_guests):
    def play(guests, ui):
        def at_laptop(seat, verb):
            ui(lambda: host.party.play(FACES_SLOT, Move(seat, verb)))

        names = ["Ana", "Bo", "Cy"]
        ui(
            lambda: host.party.start(
                top_face_setup(names, standard_deck(), challenge="competition", easy=True)
            )
        )
        page = guests.open(host.phones.invitation, "de-DE")
        guests.look(page, "seats")
        tap(page, "seat-1")
        expect(page.locator("#door")).to_contain_text("Let in")
        ui(lambda: [host.click(name) for name in ("phones", "admit-0", "phones-done")])
        expect(page.locator("#faces .chip b")).to_have_text(["5 cards"] * 3)
        for verb in ("draw", "imitate", "announce"):
            at_laptop(0, verb)
        expect(page.locator(f"[name=filter-{guests.view(FACES_SLOT).announced}]")).to_have_attribute(
            "aria-pressed", "true"
        )
        guests.look(page, "announced")
        at_laptop(HOST, "pause")
        expect(page.locator(".cell")).to_have_count(0)
        expect(page.locator("#faces .detail")).to_contain_text("The host presses")
        at_laptop(HOST, "resume")
        secret = guests.view(FACES_SLOT, 0).card
        expect(page.locator(".cell")).to_have_count(len(standard_deck()))
        page.locator(f".cell:visible:not([name=card-{secret}])").first.dblclick()
        expect(page.locator("#faces .detail")).to_have_text("Not that one! One more try.")
        tap(page, "pass")
        expect(page.locator("[name=pass]")).to_have_text("Sure?")
        assert guests.view(FACES_SLOT).picks_left[1] == 1
        page.wait_for_timeout(500)
        tap(page, "pass")
        expect(page.locator(".grid.spent")).to_be_visible()
        at_laptop(2, "pass")
        expect(page.locator("#faces .detail")).to_have_text("Ana keeps the card.")
        for name in ("draw", "announce"):
            tap(page, name)
        guests.until(lambda: host.party.tables[FACES_SLOT].view().game.announced)
        expect(page.locator("#faces")).to_contain_text("You have announced")

        # With the window elsewhere, no camera is opened.
        ui(lambda: host.window.go("home"))
        table = ui(lambda: host.party.start(showdown_setup(["Di", "Ed"], standard_deck())))
        at_laptop(HOST, "reveal")
        ui(lambda: table.set_cue(Cue(Beat.POSE, (0, 1), Phrase("Go! Hold it!"), card="kiss")))
        loaded(page.locator(".card.white img"))
        expect(page.locator("#faces")).to_contain_text("You are watching")
        guests.look(page, "showdown")
        table = ui(lambda: host.party.start(telephone_setup(names, standard_deck())))
        for cue, words in (
            (
                Cue(Beat.ROLL_CALL, (1,), Phrase("{name}, open your mouth wide!", name="Bo")),
                "Bo, open your mouth wide!",
            ),
            (
                Cue(Beat.GATHER, (0,), Phrase("The game waits for the camera")),
                "The game waits for the camera",
            ),
            (Cue(Beat.REVEAL), "Look at the laptop."),
        ):
            ui(lambda cue=cue: table.set_cue(cue))
            expect(page.locator("#faces h1")).to_have_text(words)
            expect(page.get_by_text("Shut your eyes until")).to_have_count(int(cue.beat == Beat.GATHER))
            guests.look(page, f"telephone-{cue.beat}")
        at_laptop(HOST, "finish")
        ui(lambda: table.set_cue(None))
        expect(page.locator(".stars")).to_have_text("☆☆☆")
        ui(lambda: host.party.end(FACES_SLOT))

        tab = page.context.new_page()
        tab.goto(host.phones.home_page)
        expect(page.locator("#door")).to_contain_text("another tab")
        tab.close()
        tap(page, "wake")
        ui(lambda: host.phones.room.lock(True))
        tap(page, "rename")
        expect(page.locator("[name=guest]")).to_have_value("Bo")
        page.fill("[name=guest]", "Boris")
        tap(page, "enter")
        expect(page.locator("#door h1")).to_have_text("Hello, Boris!")
        guests.look(page, "between-games")

        table = ui(lambda: host.party.start(sofa_setup(["Ana", "Boris", "Cy"], standard_deck())))
        for verb in ("draw", "imitate"):
            at_laptop(0, verb)
        expect(page.locator(".cell")).to_have_count(8)
        guests.look(page, "sofa")
        tap(page, f"card-{guests.view(FACES_SLOT, 0).card}")
        guests.until(lambda: table.view().game.scores == (1, 2, 0))

    with_guests(play)


def test_what_a_guest_expects_of_fingers_slow_pictures_and_a_locked_screen(host, with_guests):
    names = ["Alexandre", "Alexandra", "Cy"]

    def slide(page, name, dx, dy):
        # For a moment after a tap, the page takes no finger.
        expect(page.locator("body.tapped")).to_have_count(0)
        touch, box = page.context.new_cdp_session(page), page.locator(f"[name={name}]").bounding_box()
        start = {"x": box["x"] + 15, "y": box["y"] + 25}
        end = {"x": start["x"] + dx, "y": start["y"] + dy}
        for kind, points in (("touchStart", [start]), ("touchMove", [end]), ("touchEnd", [])):
            touch.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})
            page.wait_for_timeout(150)

    def play(guests, ui):
        def at_laptop(slot, *move):
            ui(lambda: host.party.play(slot, Move(*move)))

        page = guests.open(host.phones.invitation, own_clock=True)
        # As on an iPhone.
        page.evaluate("navigator.vibrate = undefined; navigator.audioSession = {type: 'auto'}")
        flowing = []
        page.route("**/cards/*", lambda route: flowing and route.continue_())
        page.fill("[name=guest]", names[0])
        ui(host.phones.room.renew)
        expect(page.locator("#door")).to_contain_text("The host has changed the code")
        page.fill("[name=code]", host.phones.room.list.code)
        tap(page, "enter")
        expect(page.locator("[name=guest]")).to_have_value(names[0])
        tap(page, "enter")
        expect(page.locator("#door h1")).to_contain_text(names[0])

        page.evaluate(COUNT_CALLS)
        ui(lambda: host.party.start(top_face_setup(names, standard_deck(), timer_s=60)))
        expect(page.locator("#faces .detail")).to_contain_text("First to 9 points")
        assert page.evaluate("window.calls") > 0
        # The one type of audio session that the silent switch does not mute.
        assert page.evaluate("navigator.audioSession.type") == "playback"
        assert page.eval_on_selector_all(
            "#faces bdi", "all => all.every(n => n.scrollWidth <= n.clientWidth)"
        )
        tap(page, "draw")
        expect(page.locator("#pictures")).to_have_text("Fetching the pictures: 0%")
        expect(page.locator("[name=imitate]")).to_be_disabled()
        guests.look(page, "slow-pictures")
        page.clock.fast_forward(8000)
        expect(page.locator("#pictures")).to_contain_text("Trying again")
        flowing.append(True)
        page.clock.fast_forward(2000)
        expect(page.locator("[name=imitate]")).to_be_enabled()
        expect(page.locator("#offline")).to_be_hidden()
        tap(page, "imitate")
        guests.until(lambda: host.party.tables[FACES_SLOT].view().game.phase == "race")

        words = ui(lambda: host.party.start(toutafe_setup([*names, "Di"], standard_themes("en"), "en")))
        at_laptop(FACES_SLOT, HOST, "pause")
        tap(page, "tab-words")
        letters = guests.view(WORDS_SLOT, 0).letters
        slide(page, "tile-0", 7 * 43, -60)
        slide(page, "tile-1", 12, 0)
        slots = page.locator(".slots > *")
        expect(slots).to_have_text([letters[1], *[""] * 6, letters[0]])
        at_laptop(FACES_SLOT, HOST, "resume")
        expect(page.locator("#faces h1:visible")).to_have_text("Hold that face…")

        at_laptop(FACES_SLOT, HOST, "void")
        for verb in ("draw", "imitate"):
            at_laptop(FACES_SLOT, 1, verb)
        expect(page.locator("#faces .detail")).to_have_text("Tap its card. You have 2 picks.")
        page.locator(".cell").last.scroll_into_view_if_needed()
        for always in (".clock", "#faces .detail", "[name=filter-red]", "[name=pass]"):
            expect(page.locator(always)).to_be_in_viewport()
        guests.look(page, "scrolled")
        page.set_viewport_size({"width": 360, "height": 560})
        tap(page, "filter-red")
        page.wait_for_function("() => scrollY === 0")
        at_laptop(FACES_SLOT, HOST, "void")

        line = ui(lambda: guests.wire_of(names[0]))
        for hidden in ("true", "false"):
            page.evaluate(
                f"Object.defineProperty(document, 'hidden', {{value: {hidden}, configurable: true}})"
            )
            page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
            page.clock.fast_forward(2500)
        guests.until(lambda: host.phones.presence(names[0]) and guests.wire_of(names[0]) is not line)

        for seat in range(4):
            at_laptop(WORDS_SLOT, seat, "word", (guests.view(WORDS_SLOT, seat).letters,))
        tap(page, "tab-words")
        tap(page, "theme-1")
        people = [page.locator(f"[name=trust-{seat}]").bounding_box() for seat in (1, 2, 3)]
        tap(page, "trust-2")
        bets = [page.locator(f"[name={bet}]").bounding_box() for bet in ("step_by_step", "all_in")]
        assert max(box["y"] + box["height"] for box in bets) < min(box["y"] for box in people)
        guests.look(page, "bets")
        tap(page, "all_in")
        guests.until(lambda: words.view().game.phase == "pick")
        at_laptop(WORDS_SLOT, 2, "pick", (1,))
        # Another guest's "Next round" has come first.
        button = page.locator("[name=next]").element_handle()
        at_laptop(WORDS_SLOT, 1, "next")
        expect(page.locator("#words h1")).to_contain_text("is the Word Master")
        button.evaluate("node => node.onclick()")
        page.wait_for_timeout(300)
        assert page.locator("#toast").is_hidden()

    with_guests(play)


def test_a_phone_follows_the_referee_in_its_own_language(host, with_guests):
    def play(guests, ui):
        ana, bo = guests.join(["Ana", "Bo"])
        ui(lambda: host.window.go("home"))  # so that no camera is opened, and the test is the referee
        setup = top_face_setup(["Ana", "Bo", "Cy"], standard_deck(), camera=True, bonus=True)
        table = ui(lambda: host.party.start(setup))
        ui(lambda: table.set_refereed(True))
        tap(ana, "draw")
        ui(lambda: table.play(Move(0, "imitate")))
        ui(lambda: table.set_cue(Cue(Beat.RETAKE, (0,), Phrase("You moved!"), Phrase("Once more."))))
        expect(ana.locator("#faces h1")).to_have_text("You moved!")
        expect(bo.locator("#faces h1")).to_have_text(tr_into("fr", "You moved!"))
        guests.look(bo, "retake")
        ui(lambda: (table.accept(close=True), table.show_face(standard_deck().ids), table.set_cue(None)))
        expect(ana.locator("#faces h1")).to_have_text("Ana can relax.")
        expect(bo.locator("body.called")).to_have_count(0)
        bo.evaluate(COUNT_CALLS)
        ui(lambda: table.play(Move(HOST, "overrule", (2,))))
        expect(ana.locator("#faces .detail")).to_contain_text("A bonus point for Ana")
        bo.wait_for_function("() => window.calls > 0")

    with_guests(play)
