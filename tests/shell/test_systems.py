"""What the app does for the sake of one system."""

import itertools

from PySide6.QtWidgets import QApplication

from facetop.ui import app
from facetop.ui.context import AppContext
from facetop.ui.party_service import party_service


def test_wayland_finds_the_menu_entry_by_the_apps_name(qapp, monkeypatch):
    QApplication.setDesktopFileName("")
    monkeypatch.setattr(qapp, "exec", lambda: 0)
    monkeypatch.setattr(app.MainWindow, "resume", lambda _: None)
    assert (app.run(), QApplication.desktopFileName()) == (0, "facetop")


def test_the_apps_tables_do_not_go_by_windows_coarse_clock(qapp, monkeypatch):
    # Under Python 3.11 and 3.12 there, perf_counter alone is finer than 15.6 ms.
    monkeypatch.setattr("time.perf_counter", itertools.count(step=0.25).__next__)
    context = AppContext()
    clock = party_service(context).party._clock
    assert -clock() + clock() == 0.25
    context.close()
