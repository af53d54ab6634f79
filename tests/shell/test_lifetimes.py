"""A QObject that is destroyed off the window's thread can deadlock the app."""

import gc
import threading

from PySide6.QtCore import Qt

from facetop.ui.awake import KeepAwake
from facetop.ui.context import AppContext
from facetop.ui.party_service import PartyService
from facetop.ui.phones.service import Phones


def test_a_thread_that_drops_the_last_reference_destroys_nothing(qapp):
    context = AppContext()
    makers = (PartyService, Phones, lambda _: KeepAwake())
    held, destroyed = (
        [
            context,
            context.camera,
            context.tasks,
            *[context.shared(str(n), make) for n, make in enumerate(makers)],
        ],
        [],
    )
    for one in held:
        one.destroyed.connect(lambda: destroyed.append(1), Qt.ConnectionType.DirectConnection)
    context.close()
    context = one = None
    thread = threading.Thread(target=lambda: (held.clear(), gc.collect()))
    thread.start()
    thread.join()
    assert (held, destroyed) == ([], [])
