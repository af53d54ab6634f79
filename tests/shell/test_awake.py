import ctypes
import os
import subprocess
import sys
from unittest.mock import Mock

import pytest

from facetop.party import standard_themes, toutafe_setup
from facetop.ui import awake
from facetop.ui.context import AppContext
from facetop.ui.party_service import party_service


def test_a_game_keeps_the_screen_on_until_it_goes_quiet_or_the_app_quits(qtbot, monkeypatch):
    hold = Mock()
    monkeypatch.setattr(awake, "hold_screen", hold)
    context = AppContext()
    party, setup = party_service(context).party, toutafe_setup(["Ana", "Bo"], standard_themes("en"), "en")
    counts = [(hold.call_count, hold.return_value.call_count)]
    for step in (
        lambda: party.start(setup),
        lambda: party.start(setup),
        awake.shared_keep_awake(context).quiet.timeout.emit,
        lambda: party.start(setup),
        context.close,
    ):
        step()
        counts.append((hold.call_count, hold.return_value.call_count))
    assert counts == [(0, 0), (1, 0), (1, 0), (1, 1), (2, 1), (2, 2)]


@pytest.fixture
def hold_on(monkeypatch):
    def hold(platform):
        with monkeypatch.context() as patch:
            patch.setattr(awake, "QGuiApplication", Mock())
            patch.setattr(sys, "platform", platform)
            return awake.hold_screen()

    return hold


def test_windows_is_asked_then_let_go(hold_on, monkeypatch):
    monkeypatch.setattr(ctypes, "windll", Mock(), raising=False)
    hold_on("win32")()
    calls = ctypes.windll.kernel32.SetThreadExecutionState.call_args_list
    assert [call.args[0].value for call in calls] == [0x80000003, 0x80000000]


def test_the_macs_keeper_ends_with_facetop_and_may_be_missing(hold_on, monkeypatch):
    monkeypatch.setattr(subprocess, "Popen", Mock())
    hold_on("darwin")()
    assert subprocess.Popen.call_args.args[0][-2:] == ["-w", str(os.getpid())]
    subprocess.Popen.return_value.terminate.assert_called_once()
    subprocess.Popen.side_effect = FileNotFoundError
    assert hold_on("darwin") is None


def test_a_desktop_with_no_bus_is_left_alone(hold_on, monkeypatch):
    monkeypatch.delenv("DBUS_SESSION_BUS_ADDRESS", raising=False)
    assert hold_on("linux") is None
