"""Who is playing: choose, add, rename, export, import and delete."""

from functools import partial
from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QLineEdit, QWidget

from facetop.errors import FacetopError
from facetop.i18n import tr
from facetop.privacy import Person
from facetop.profiles import MAX_NAME_LETTERS, Profile, export_profile, profile_export_notice, read_profile
from facetop.ui import erasing
from facetop.ui.context import AppContext
from facetop.ui.dialogs import ask_file
from facetop.ui.practice.page import Page, clear
from facetop.ui.tasks import FILES
from facetop.ui.widgets import ElidedLabel, TickBox, button, column, label, panel, row, scrolling


class PlayersPage(Page):
    """The page that lists the players, to choose, add, rename, export, import or delete one."""

    def __init__(self, context: AppContext) -> None:
        super().__init__(context)
        self._rows = column(spacing=6)
        self.name = QLineEdit()
        self.name.setMaxLength(MAX_NAME_LETTERS)
        self.name.setPlaceholderText(tr("Name of a new player"))
        self.name.setAccessibleName(tr("Name of a new player"))
        self.name.returnPressed.connect(self._add)
        self.keep = TickBox(tr("That was me playing as the guest: keep my results"))
        self.child = TickBox(tr("A child"))
        add = button(tr("Add a player"), self._add, "primary", "add-player")
        load = button(tr("Import…"), self._ask_import, "", "import-profile")
        self.fill(
            column(
                label(tr("Who is playing?"), "title"),
                (scrolling(panel(self._rows, "", 2)), 1),
                row((self.name, 1), self.child, add, load),
                self.keep,
                label(
                    tr("A profile holds results and face measures, and no photo unless you keep an album."),
                    "muted",
                ),
            )
        )

    def enter(self) -> None:
        """List the players."""
        self._refresh()
        self.focus(self.name)

    def _refresh(self) -> None:
        if not self.isVisible():
            return
        clear(self._rows)
        for profile in (*self.household.profiles(), self.household.guest):
            self._rows.addWidget(self._row(profile))
        self._rows.addStretch(1)
        self.keep.setChecked(False)
        self.child.setChecked(False)
        self.keep.setVisible(next(self.household.guest.history(), None) is not None)
        self.player_changed.emit()

    def _row(self, profile: Profile) -> QWidget:
        playing = profile.id == self.profile.id
        choose = button(
            tr("Playing") if playing else tr("That’s me"),
            partial(self.guide.choose, profile),
            "",
            f"choose-{profile.id}",
        )
        choose.setCheckable(True)
        choose.setChecked(playing)
        name = ElidedLabel(profile.name, "heading")
        line = row(choose, (name, 1))
        if not profile.is_guest:
            edit = QLineEdit(profile.name)
            edit.setObjectName(f"name-{profile.id}")
            edit.setMaxLength(MAX_NAME_LETTERS)
            edit.setAccessibleName(tr("Rename"))
            edit.hide()
            edit.returnPressed.connect(
                partial(self._rename, profile, name, edit), Qt.ConnectionType.QueuedConnection
            )
            line.addWidget(edit, 1)
            for text, action, key in (
                (tr("Rename"), partial(self._rename, profile, name, edit), "rename"),
                (
                    tr("Export…"),
                    partial(self._export, profile),
                    "export",
                ),
                (tr("Delete"), partial(self._ask_delete, profile), "delete"),
            ):
                line.addWidget(button(text, action, "quiet", f"{key}-{profile.id}"))
        return panel(line, margin=8)

    def _add(self) -> None:
        if self.keep.isChecked():
            self.household.keep_guest(self.name.text())
        else:
            self.household.add(self.name.text())
        self.name.clear()
        self.guide.welcome(self.profile, self.child.isChecked())

    def _rename(self, profile: Profile, name: ElidedLabel, edit: QLineEdit) -> None:
        if edit.isHidden():
            name.hide()
            edit.show()
            edit.selectAll()
            edit.setFocus()
        else:
            erasing.rename_player(self.context, profile, edit.text())
            self.enter()

    def _ask_delete(self, profile: Profile) -> None:
        question = tr(
            "Delete {name}, with all their results and pictures? This cannot be undone.", name=profile.name
        )
        erasing.ask_to_erase(
            self, Person.of(self.household, profile), question, tr("Delete"), partial(self._delete, profile)
        )

    def _delete(self, profile: Profile) -> None:
        self.guide.forget_player_session()
        outcome = tr("The profile is deleted.")
        try:
            erasing.delete_player(self.context, profile)
        except FacetopError as error:
            outcome = str(error)
        self._refresh()
        self.chore(self.household.sweep, outcome)

    def _export(self, profile: Profile) -> None:
        self.save_as(profile.name, "json", partial(export_profile, profile), profile_export_notice(profile))

    def _ask_import(self) -> None:
        ask_file(self, "*.json", self.import_profile)

    def import_profile(self, path: Path) -> None:
        """Import an exported player in the background, under the typed name if there is one."""
        typed, household = self.name.text().strip(), self.household

        def work() -> Profile:
            owns = read_profile(path)
            return household.create(typed or owns.name, owns)

        self.context.tasks.run(work, self._imported, owner=self, lane=FILES)

    def _imported(self, profile: Profile) -> None:
        self.context.notify(tr("The profile is imported."))
        # Somebody who has gone on to play meanwhile stays the player.
        if self.isVisible():
            self.household.choose(profile)
            self._refresh()
