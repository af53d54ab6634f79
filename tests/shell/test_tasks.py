import threading
from functools import partial

import pytest
import shiboken6
from PySide6.QtCore import QObject

from facetop.errors import FacetopError
from facetop.ui.tasks import FILES, Tasks, with_progress


class Runner:
    def __init__(self, qtbot, qapp):
        self.qtbot, self.reported, self.heard = qtbot, [], []
        self.tasks = Tasks(qapp, self.reported.append)
        self.gate = threading.Event()

    def hear(self, *values):
        assert threading.current_thread() is threading.main_thread()
        self.heard.append(values)

    def finish(self):
        self.gate.set()
        self.qtbot.waitUntil(lambda: self.tasks.idle, timeout=60_000)
        return self.heard


@pytest.fixture
def runner(qtbot, qapp):
    return Runner(qtbot, qapp)


def refuse():
    raise FacetopError("No luck")


def test_work_runs_elsewhere_and_its_steps_and_result_come_to_the_window(runner):
    def work():
        return list(with_progress("ab")), threading.current_thread() is threading.main_thread()

    task = runner.tasks.run(work, runner.hear, stepped=runner.hear)
    assert task.busy
    assert runner.finish() == [(0, 2), (1, 2), ((["a", "b"], False),)] and not task.busy


def test_a_failure_goes_to_its_callback_or_else_to_the_banner(runner):
    runner.tasks.run(refuse, failed=runner.hear, lane="one")
    runner.tasks.run(refuse, runner.hear, lane="one")
    assert (runner.finish(), runner.reported) == ([("No luck",)], ["No luck"])


def test_a_lane_keeps_its_order_and_cancelled_work_never_begins(runner):
    ran = []
    runner.tasks.run(runner.gate.wait, lane="one")
    tasks = [runner.tasks.run(partial(ran.append, n), runner.hear, lane="one") for n in range(4)]
    tasks[1].cancel()
    assert (len(runner.finish()), ran) == (3, [0, 2, 3])


def test_a_cancelled_loop_stops_short(runner):
    ran, begun = [], threading.Event()

    def work():
        for item in with_progress(range(9)):
            ran.append(item)
            begun.set()
            runner.gate.wait()

    task = runner.tasks.run(work, runner.hear)
    begun.wait()
    task.cancel()
    assert (runner.finish(), ran) == ([], [0])


def test_a_screen_that_is_gone_gets_no_result_and_its_failure_is_still_told(runner):
    owner = QObject()
    runner.tasks.run(runner.gate.wait, runner.hear, owner=owner, lane="one")
    runner.tasks.run(refuse, failed=runner.hear, owner=owner, lane="one")
    shiboken6.delete(owner)
    assert (runner.finish(), runner.reported) == ([], ["No luck"])


def test_quitting_waits_for_files_and_for_nothing_else(runner):
    written = []
    runner.tasks.run(runner.gate.wait, runner.hear)
    for n in range(50):
        runner.tasks.run(partial(written.append, n), lane=FILES)
    runner.tasks.close()
    assert (len(written), runner.finish()) == (50, [])
