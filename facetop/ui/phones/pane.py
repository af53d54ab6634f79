"""The invitation and the guests, in the lobby or in a window of their own."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QGridLayout, QSizePolicy, QWidget

from facetop.i18n import tr
from facetop.phones import Guest, Room
from facetop.ui.context import AppContext
from facetop.ui.phones.qr import QrCode
from facetop.ui.phones.service import phones
from facetop.ui.sizing import scaled
from facetop.ui.widgets import (
    ElidedLabel,
    TickBox,
    button,
    column,
    combo_box,
    confirm,
    label,
    message,
    panel,
    row,
    set_tip,
)


class PhonesPane(QWidget):
    """The host's controls for phones: the switch, the QR code, the address and the list of guests."""

    def __init__(self, context: AppContext) -> None:
        super().__init__()
        self._phones = service = phones(context)
        self._listed: object = None
        self._off = button(tr("Switch off"), self._ask_to_switch_off, "quiet", "phones-off")
        about = tr(
            "Guests scan a QR code, and get their secret cards and letters on their own phones. "
            "They need the same Wi-Fi as this computer, but no app and no internet."
        )
        switch = button(tr("Play with phones"), service.switch_on, name="phones-on")
        self._pitch = panel(column(label(about), switch, None), "", 0)

        self.qr = QrCode()
        self.page, self.code = label("", centre=True), label("", "heading", centre=True)
        self.page.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        self.warning = label("", "bad")
        self.advice = label(
            tr("Nobody yet? Use the same Wi-Fi, not a guest network, and let facetop through the firewall."),
            "bad",
        )
        self._addresses = combo_box([], name="phones-address")
        self._addresses.setAccessibleName(tr("This computer’s address"))
        self._addresses.activated.connect(lambda _: service.choose(self._addresses.currentData()))
        self._lock = TickBox(tr("Lock the room"))
        self._lock.setObjectName("phones-lock")
        self._lock.clicked.connect(lambda locked: self._in_room(Room.lock, locked))
        renew = button(tr("New code"), partial(self._in_room, Room.renew), "quiet", "phones-renew")
        self._guests = QGridLayout()
        scaled(self._guests.setVerticalSpacing, 3)
        scaled(self._guests.setHorizontalSpacing, 14)
        self._invitation = panel(
            column(
                (self.qr, 1),
                self.page,
                self.code,
                self.warning,
                self.advice,
                self._guests,
                row(self._lock, None, renew, spacing=4),
                row(
                    (self._addresses, 1), button(tr("Help"), self._explain, "quiet", "phones-help"), spacing=4
                ),
                spacing=4,
            ),
            "",
            0,
        )
        title = row(label(tr("Phones"), "title", wrap=False), None, self._off, spacing=4)
        self.setLayout(column(title, (self._pitch, 1), (self._invitation, 1), spacing=4))
        service.changed.connect(self._changed)
        self._refresh()

    def showEvent(self, event: QShowEvent) -> None:
        """Bring the controls and the list of guests up to date when the pane appears."""
        self._refresh()

    def _changed(self) -> None:
        # During a game the lobby is hidden, and phones doze and wake all the time.
        if self.isVisible():
            self._refresh()

    def _in_room(self, action: Callable[..., None], *args: object) -> None:
        if self._phones.room:
            action(self._phones.room, *args)

    def _refresh(self) -> None:
        service, room = self._phones, self._phones.room
        self._pitch.setVisible(not room)
        self._invitation.setVisible(bool(room))
        self._off.setVisible(bool(room))
        if not room:
            return
        self.qr.set_text(service.invitation)
        self.page.setText(tr("Or open {address}", address=service.home_page.removeprefix("http://")))
        code = f"{room.list.code[:3]} {room.list.code[3:]}"
        self.code.setText(
            tr("Too many wrong codes. Press “New code”.")
            if room.list.code_spent
            else tr("Code: {code}", code=code)
        )
        self.warning.setText(service.warning)
        self.warning.setVisible(bool(service.warning))
        self.advice.setVisible(service.nobody_came and not service.warning)
        self._lock.setChecked(room.list.locked)
        if (listed := (service.addresses, service.address)) != self._listed:
            self._listed = listed
            self._addresses.clear()
            for one in service.addresses:
                network = one.interface or tr("this computer only")
                self._addresses.addItem(f"{one.ip} ({network})", one.ip)
        self._addresses.setCurrentIndex(self._addresses.findData(service.address))
        self._list_guests(room)

    def _list_guests(self, room: Room) -> None:
        while item := self._guests.takeAt(0):
            if old := item.widget():
                old.hide()
                old.deleteLater()
        cell = 0
        for number, guest in sorted(enumerate(room.list.guests), key=lambda entry: not entry[1].waiting):
            span = 2 if guest.waiting else 1
            self._guests.addWidget(self._chip(room, number, guest), cell // 2, cell % 2, 1, span)
            cell += span

    def _chip(self, room: Room, number: int, guest: Guest) -> QWidget:
        here = room.connected(guest)
        name = ElidedLabel(("● " if here else "○ ") + guest.name, "good" if here else "muted")
        presence = tr("connected") if here else tr("phone away")
        name.setAccessibleName(f"{guest.name}, {presence}")
        set_tip(name, name.accessibleName())
        remove = button("×", partial(self._ask_to_remove, guest), "quiet", f"remove-guest-{number}")
        remove.setAccessibleName(tr("Remove {name}", name=guest.name))
        set_tip(remove, remove.accessibleName())
        line = row((name, 1), remove, spacing=3)
        if guest.waiting:
            line.insertWidget(1, button(tr("Let in"), partial(room.admit, guest), "quiet", f"admit-{number}"))
        chip = panel(line, "notice" if guest.waiting else "", 4 if guest.waiting else 0)
        chip.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        return chip

    def _ask_to_remove(self, guest: Guest) -> None:
        if guest.waiting:
            question = tr("Turn away the phone that asks to be {name}? The codes change.", name=guest.name)
        else:
            question = tr(
                "Remove {name}’s phone? The codes change, and the seat goes to the laptop.", name=guest.name
            )
        confirm(
            self,
            question,
            tr("Remove {name}", name=guest.name),
            partial(self._in_room, Room.remove, guest),
        )

    def _ask_to_switch_off(self) -> None:
        if self._phones.room and self._phones.room.list.guests:
            text = tr("Switch phones off? Every seat goes to the laptop.")
            confirm(self, text, tr("Switch off"), self._phones.switch_off)
        else:
            self._phones.switch_off()

    def _explain(self) -> None:
        steps = (
            tr("The phones and this computer must be on the same Wi-Fi. Switch any VPN off."),
            tr(
                "Guest, hotel and campus networks often keep devices apart. Use the main network, "
                "or have everybody join one phone’s hotspot."
            ),
            tr(
                "A firewall may block the phones. Allow facetop, or Python, to accept connections "
                "at {address}. On Windows, set the network to Private.",
                address=self._phones.home_page,
            ),
            tr("If the list has several addresses, try another."),
        )
        message(self, "\n\n".join(f"{number}. {step}" for number, step in enumerate(steps, 1)))
