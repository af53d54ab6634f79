"""The host's side, in the real window."""

import asyncio
import json
import socket
import subprocess
import sys
import time
from contextlib import contextmanager
from types import SimpleNamespace

import aiohttp
import cv2
import numpy as np
import psutil
import pytest
from PySide6.QtGui import QImage
from PySide6.QtWidgets import QApplication, QMessageBox, QScrollArea

from facetop.games import HOST, Move
from facetop.party import FACES_SLOT, WORDS_SLOT
from facetop.phones import LOOPBACK, Address, addresses
from facetop.ui.phones import service
from tests.kit import LONG_MS, film, from_menu, missing

APP = """
import sys
from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QApplication
import psutil
from facetop.deck import standard_deck
from facetop.party import top_face_setup
from facetop.ui.app import run
from facetop.ui.party_service import party_service
from facetop.ui.phones import phones
from facetop.ui.window import MainWindow
from tests.kit import from_menu
from tests.kit import from_menu

def step():
    (window,) = (widget for widget in app.topLevelWidgets() if isinstance(widget, MainWindow))
    if "first" in sys.argv:
        window.go("party")
        window.go("toutafe")
        assert "aiohttp" not in sys.modules and not psutil.Process().net_connections()
        service, party = phones(window.context), party_service(window.context).party
        service.switch_on()
        setup = top_face_setup(["Ana", "Bo", "Cy"], standard_deck())
        service.changed.connect(lambda: party.tables or party.start(setup))
    print(window.context._shared["phones"].invitation, flush=True)

def guarded():
    try:
        step()
    except Exception as error:
        print(repr(error), flush=True)

app = QApplication([])
QTimer.singleShot(0, lambda: QTimer.singleShot(0, guarded))
run(None, "en")
"""


@pytest.fixture
def listening():
    def addresses():
        return [
            one.laddr.ip for one in psutil.Process().net_connections() if one.status == psutil.CONN_LISTEN
        ]

    with socket.create_server((LOOPBACK, 0)):
        if not addresses():
            missing("needs a system that tells whose a socket is, which Wine does not")
    return addresses


def test_no_server_until_asked_and_after_a_kill_the_game_takes_its_phones_back():
    @contextmanager
    def app(life):
        with subprocess.Popen(
            [sys.executable, "-c", APP, life], stdout=subprocess.PIPE, text=True
        ) as process:
            try:
                invitation = process.stdout.readline().strip()
                assert invitation.startswith(f"http://{LOOPBACK}:"), invitation
                yield invitation.split("/#")
            finally:
                process.kill()

    async def phone(origin, *messages):
        heard = {}
        async with (
            aiohttp.ClientSession() as session,
            session.ws_connect(f"{origin}/line", origin=origin) as line,
        ):
            for message in messages:
                await line.send_json(message)
            while True:
                heard |= json.loads(await line.receive_str(timeout=60))
                if table := heard.get("games", {}).get(FACES_SLOT):
                    if table["game"]["card"]:
                        return heard
                    assert "token" in heard
                    await line.send_json(
                        {
                            "type": "move",
                            "game": FACES_SLOT,
                            "moment": table["moment"],
                            "verb": "draw",
                            "args": [],
                        }
                    )

    with app("first") as (origin, secret):
        before = asyncio.run(
            phone(origin, {"type": "hello", "token": "", "secret": secret}, {"type": "join", "name": "Ana"})
        )
    with app("again") as invitation:
        assert invitation == [origin, secret]
        after = asyncio.run(phone(origin, {"type": "hello", "token": before["token"], "secret": ""}))
    assert after["games"] == before["games"]


def test_the_port_is_open_only_while_phones_are_on_and_switching_off_is_for_good(host, listening):
    assert listening() == []
    host.click("phones-on")
    assert listening() == [LOOPBACK]
    wires = [host.join(name) for name in ("Ana", "Bo", "Cy")]
    host.start()
    from_menu(host.window.current.page, "phones")
    for name in ("phones-off", "yes"):
        host.click(name)
    assert listening() == [] and wires[0].last("bye")["reason"] == "closed"
    host.window.close()
    host.open()
    assert listening() == [] and host.window.current.page


@pytest.mark.parametrize("language", ["en", "fr"])
def test_the_lobby_fits_1280_by_720_and_its_qr_code_reads(host, qtbot, language):
    host.window.context.set_language(language)
    qtbot.wait(20)
    host.click("phones-on")
    for number in range(8):
        host.join(f"Guillaume-Alexandr {number}")
    qtbot.wait(20)
    lobby = host.window.current.lobby
    area = lobby.findChild(QScrollArea)
    assert area.horizontalScrollBar().maximum() == 0 and host.window.width() == 1280
    image = lobby.phones.qr.grab().toImage().convertToFormat(QImage.Format.Format_Grayscale8)
    pixels = np.array(image.constBits()).reshape(image.height(), image.bytesPerLine())[:, : image.width()]
    assert (
        cv2.QRCodeDetectorAruco().detectAndDecode(np.ascontiguousarray(pixels))[0] == host.phones.invitation
    )
    host.window.go("toutafe")
    qtbot.waitUntil(lambda: area.horizontalScrollBar().maximum() == 0, timeout=LONG_MS)
    assert host.buttons("phones", lobby)


def test_guests_fill_the_lobby_beside_typed_names(host):
    names = host.window.current.lobby.names
    names.set_names(["Mum", "", "bo "])
    host.click("phones-on")
    ana, _, _ = (host.join(name) for name in ("Ana", "Bo", "Cy"))
    assert names.names() == ["Mum", "Ana", "bo ", "Cy"]
    host.click("remove-3")
    ana.say("rename", name="Anna")
    assert sorted(names.names()) == ["Anna", "Mum", "bo "]
    host.click("phones-lock")
    assert host.join("Di").refusal == "locked"


def test_phones_and_laptop_players_mix_and_the_host_can_play_a_phones_seat(host, qtbot):
    host.click("phones-on")
    ana, bo = host.join("Ana"), host.join("Bo")
    host.window.current.lobby.names.set_names(["Ana", "Bo", "Mum"])
    page = host.start()
    ana.move(FACES_SLOT, "draw")
    assert not page.peeking and page.target.objectName() != "draw"
    ana.move(FACES_SLOT, "imitate")
    # The mouse speaks for the one player who has no phone.
    page.grid.picked.emit(ana.last()["games"][FACES_SLOT]["game"]["card"], 0.2)
    qtbot.waitUntil(lambda: bo.last()["games"][FACES_SLOT]["game"]["scores"] == [1, 0, 2], timeout=LONG_MS)
    host.window.context.show.clock = lambda: time.perf_counter() + 2
    host.click("draw")
    assert page.peeking and bo.last()["games"][FACES_SLOT]["game"]["card"]
    host.click("imitate")
    host.click("pass")
    assert page.game.picks_left == (2, 0, 0)

    mum = host.join("Mum")
    assert host.buttons("phones")[0].text() == "Let a phone in"
    host.click("phones")
    host.click("admit-2")
    assert mum.last()["games"][FACES_SLOT]["seat"] == 2


def test_toutafe_waits_for_phones_until_the_host_takes_over_or_the_phone_is_away(host):
    host.click("phones-on")
    ana = host.join("Ana")
    host.window.go("toutafe")
    panel = host.window.side_panel
    panel.page.names.set_names(["Ana", "Mum"])
    host.click("start", panel)
    assert not host.buttons("build-0")
    host.click("build-1")
    tiles = panel.page.tiles
    ana.move(WORDS_SLOT, "word", ana.last()["games"][WORDS_SLOT]["game"]["letters"])
    host.join("Latecomer")
    assert panel.page.tiles is tiles
    host.party.play(WORDS_SLOT, Move(HOST, "undo"))
    host.phones.room.depart(ana)
    assert host.buttons("build-0")
    host.phones.room.arrive(ana)
    ana.say("hello", token=ana.last("token")["token"], secret="")
    assert not host.buttons("build-0")
    host.click("take-over")
    host.click("build-0")
    assert panel.page.tiles


def test_the_lobby_explains_when_nobody_comes_and_when_an_address_fails(host, monkeypatch):
    host.click("phones-on")
    pane = host.window.current.lobby.phones
    assert "No phone can reach" in pane.warning.text()
    # A list that only pretends: the server stays on loopback.
    monkeypatch.setattr(service, "LOOPBACK", "")
    monkeypatch.setattr(service, "addresses", lambda: [Address(LOOPBACK, "wlan0", True)])
    host.phones._look_round()
    assert not pane.warning.isVisible() and not pane.advice.isVisible()
    monkeypatch.setattr(service, "NOBODY_CAME_S", -1)
    host.phones._look_round()
    assert pane.advice.isVisible() and "firewall" in pane.advice.text()
    host.click("phones-help")
    assert host.phones.home_page in pane.findChild(QMessageBox).text()
    monkeypatch.setattr(service, "addresses", list)
    host.phones._look_round()
    assert "has gone" in pane.warning.text()


def test_choosing_an_address_moves_the_server_and_a_busy_port_is_stepped_round(host, listening):
    with socket.create_server((LOOPBACK, 0)) as busy:
        host.window.context.settings.set(service.PORT, busy.getsockname()[1])
        host.click("phones-on")
        first = host.phones.home_page
        assert not first.endswith(f":{busy.getsockname()[1]}")
    host.join("Ana")
    # As if it had been listening elsewhere.
    host.phones._server.address = "elsewhere"
    host.window.current.lobby.phones._addresses.setCurrentIndex(len(host.phones.addresses) - 1)
    host.window.current.lobby.phones._addresses.activated.emit(0)
    QApplication.processEvents()
    assert listening() == [LOOPBACK] and host.phones.home_page != first
    assert host.window.current.lobby.phones.qr.text.startswith(host.phones.home_page)
    assert "scan again" in host.window.notice.text()


@pytest.mark.parametrize(
    ("interfaces", "best"),
    [
        (
            {"docker0": "172.17.0.1", "tun0": "10.8.0.2", "virbr0": "192.168.122.1", "wlp2s0": "10.0.0.7"},
            "wlp2s0",
        ),
        ({"utun3": "100.64.0.5", "bridge100": "192.168.64.1", "en0": "172.20.10.2"}, "en0"),
        ({"vEthernet (WSL)": "172.28.0.1", "Ethernet 2": "192.168.56.1", "Ethernet": "10.1.1.4"}, "Ethernet"),
        ({"Ethernet": "169.254.3.3", "NordLynx": "10.5.0.2", "Wi-Fi": "192.168.1.9"}, "Wi-Fi"),
        ({"wlan-down": "192.168.1.9", "eth0": "192.168.1.10"}, "eth0"),
        ({"lo": LOOPBACK}, ""),
    ],
)
def test_the_lan_address_comes_before_vpns_and_containers(monkeypatch, interfaces, best):
    listed = {
        name: [
            SimpleNamespace(family=socket.AF_INET6, address="fe80::1%x", netmask=None, ptp=None),
            SimpleNamespace(family=socket.AF_INET, address=ip, netmask="255.255.255.0", ptp=None),
        ]
        for name, ip in interfaces.items()
    }
    monkeypatch.setattr(psutil, "net_if_addrs", lambda: listed)
    monkeypatch.setattr(
        psutil, "net_if_stats", lambda: {n: SimpleNamespace(isup="down" not in n) for n in listed}
    )
    found = addresses()
    assert found[0].interface == best and found[-1].ip == LOOPBACK
    assert [one.interface for one in found if one.likely] == [best] * bool(best)


def test_the_benchmark_runs_from_one_command(tmp_path):
    command = [
        sys.executable,
        *("-m", "facetop.lab", "bench-phones"),
        film(tmp_path / "a.avi", ("rest", 1), fps=30),
        "--rounds",
        "1",
        "--seconds",
        "1",
    ]
    done = subprocess.run(command, capture_output=True, text=True)
    assert done.returncode == 0 and "camera frames" in done.stdout, done.stderr
