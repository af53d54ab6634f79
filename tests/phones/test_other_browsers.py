"""The page in real Firefox and WebKit, with a WebSocket and without. FACETOP_SHOTS=DIR keeps screenshots."""

import math
import os
from dataclasses import replace
from pathlib import Path

import pytest
from aiohttp import web

from facetop.deck import standard_deck
from facetop.games import Move
from facetop.party import FACES_SLOT, top_face_setup
from facetop.phones import LOOPBACK, limits
from facetop.phones.polling import LongPolling
from facetop.phones.server import Server
from tests.phones.webdriver import firefox, until, webkit


@pytest.mark.parametrize(("browser", "language"), [(firefox, "fr"), (webkit, "en")])
def test_a_game_begun_by_websocket_goes_on_without(host, alongside, monkeypatch, tmp_path, browser, language):
    serve_websocket, find_session, refusing = Server._line, LongPolling._session_of, []

    async def websocket(server, request):
        if refusing:
            raise web.HTTPBadRequest()
        return await serve_websocket(server, request)

    def session_of(polling, request):
        # Or a browser that is slow to start could give up on its first WebSocket.
        if not refusing:
            raise web.HTTPForbidden()
        return find_session(polling, request)

    def play(page, ui):
        def look(name):
            assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")
            if folder := os.environ.get("FACETOP_SHOTS"):
                page.screenshot(path=Path(folder, f"{browser.__name__}-{language}-{name}.png"))

        def shown(selector, attribute="textContent"):
            return until(lambda: page.evaluate(f"document.querySelector('{selector}')?.{attribute}"))

        def tap(name):
            # For a moment after a tap, the page takes no finger.
            shown(f"body:not(.tapped) [name={name}]:enabled", "name")
            page.act("click", f"[name={name}]")

        def lines():
            return ui(host.phones.room.trusted_connections)

        def phase():
            return ui(lambda: table.view().game.phase)

        page.goto(host.phones.invitation)
        page.act("type", "[name=guest]", text="Zoé")
        tap("enter")
        assert shown("#door h1").startswith({"en": "Hello", "fr": "Bonjour"}[language])
        setup = top_face_setup(["Zoé", "Bo", "Cy"], standard_deck(), timer_s=0)
        table = ui(lambda: host.party.start(replace(setup, seed=6)))
        tap("draw")
        assert shown(".card.white img", "naturalWidth") == 360
        assert shown(".card.white img", "dataset.card") == ui(lambda: table.view(0).game.card)
        look("secret")
        (line,) = lines()
        assert not line.polled

        refusing.append(True)
        line.close()
        until(lambda: [one.polled for one in lines()] == [True])
        shown("body:not(.offline)", "tagName")
        tap("imitate")
        until(lambda: phase() == "race")
        ui(lambda: host.party.play(FACES_SLOT, Move(1, "pick", (table.view(0).game.card, 0.0))))
        until(lambda: phase() == "draw")
        for verb in ("draw", "imitate"):
            ui(lambda verb=verb: host.party.play(FACES_SLOT, Move(1, verb)))
        shown(".cell img", "naturalWidth")
        assert page.evaluate("document.querySelectorAll('.card.white').length") == 0
        look("race")
        tap(f"card-{ui(lambda: table.view(1).game.card)}")
        until(lambda: ui(lambda: table.view().game.scores) == (3, 3, 0))

    def work(ui):
        with browser(language, tmp_path) as page:
            play(page, ui)

    monkeypatch.setattr(Server, "_line", websocket)
    monkeypatch.setattr(LongPolling, "_session_of", session_of)
    monkeypatch.setattr(limits, "LATE_S", math.inf)
    host.click("phones-on")
    assert host.phones.address == LOOPBACK
    alongside(work)
