"""The self-test's step with one phone."""

from PySide6.QtCore import QTimer

from facetop.checks.doctor import Finding
from facetop.errors import FacetopError
from facetop.i18n import gettext_noop, tr
from facetop.phones.room import Connection
from facetop.ui.context import AppContext
from facetop.ui.phones import phones
from facetop.ui.phones.qr import QrCode
from facetop.ui.self_test.step import Step
from facetop.ui.widgets import button, column, combo_box, label, row

_LOOK_MS = 250


class PhoneStep(Step):
    """Shows a QR code, and waits for a phone to reach the laptop by it.

    The port opens only when the user asks, and closes with the step unless phones were on already.
    """

    TITLE = gettext_noop("Phone")

    def __init__(self, context: AppContext) -> None:
        super().__init__(context)
        self._phones = phones(context, restore=False)
        self._were_on = self._phones.room is not None
        # Guests who are here already tell nothing of the phone that is being tried.
        self._earlier = self._connections()
        self._qr, self._warning = QrCode(), label(role="bad")
        self._words = label(
            tr("Put a phone on the laptop's Wi-Fi. If the firewall asks, allow facetop or Python.")
        )
        self._show_code = button(tr("Show the QR code"), self._switch_on, "primary", "show-code")
        self._address = combo_box([], name="address")
        self._address.setAccessibleName(tr("The laptop's address"))
        self._address.activated.connect(self._switch_on)
        self._failed = button(tr("The page does not open"), self._give_up, name="no-page")
        for later in (self._qr, self._address, self._failed):
            later.hide()
        words = column(None, self._words, self._warning, self._show_code, self._address, self._failed, None)
        self.setLayout(row((self._qr, 1), (words, 1), spacing=20))
        self._watch = QTimer(self, interval=_LOOK_MS)
        self._watch.timeout.connect(self._look_for_a_phone)

    def enter(self) -> None:
        """Put the focus on the button that opens the port."""
        self._show_code.setFocus()

    def leave(self) -> None:
        """Close the port if this step opened it. The guests of an earlier game are kept."""
        self._watch.stop()
        if not self._were_on:
            self._phones.close()
            self._phones.changed.emit()

    def _switch_on(self) -> None:
        self._failed.show()
        try:
            self._phones.switch_on()
            self._phones.choose(self._address.currentData() or self._phones.address)
        except FacetopError as error:
            self._warning.setText(str(error))
            return
        self._address.clear()
        for address in self._phones.addresses:
            network = address.interface or tr("this computer only")
            self._address.addItem(f"{address.ip} ({network})", address.ip)
        self._address.setCurrentIndex(self._address.findData(self._phones.address))
        self._qr.set_text(self._phones.invitation)
        self._words.setText(tr("Scan this code with the phone, and open its page. You need not type a name."))
        self._warning.setText(self._phones.warning)
        self._qr.show()
        self._address.show()
        self._show_code.hide()
        self._failed.setFocus()
        self._watch.start()

    def _look_for_a_phone(self) -> None:
        for connection in self._connections():
            # A browser on the laptop itself crosses neither the Wi-Fi nor the firewall.
            if connection not in self._earlier and connection.address != self._phones.address:
                if connection.polled:
                    text = tr("A phone got through, by plain HTTP since its WebSocket failed. It can play.")
                else:
                    text = tr("A phone got through.")
                self.finished.emit([Finding(tr(self.TITLE), True, text)])
                return

    def _connections(self) -> list[Connection]:
        return self._phones.room.trusted_connections() if self._phones.room else []

    def _give_up(self) -> None:
        advice = self._phones.warning or tr(
            "Put the phone and the laptop on one Wi-Fi, not a guest network, with no VPN. "
            "Allow facetop or Python in the firewall. On Windows, set the network to Private."
        )
        self.finished.emit([Finding(tr(self.TITLE), False, advice)])
