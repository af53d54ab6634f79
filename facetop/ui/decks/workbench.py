"""The deck that the studio is working on. It outlives the screen, and its file outlives the window."""

from functools import partial
from pathlib import Path

from PySide6.QtCore import QLockFile, QObject, Signal

from facetop import paths, privacy
from facetop.deck import Card, Deck
from facetop.deck.files import Original, keep_deck, update_deck
from facetop.deckmaker.draft import Draft
from facetop.deckmaker.drafts import FOLDER, SavedDraft, draft_paths, new_draft_path
from facetop.errors import FacetopError
from facetop.i18n import tr
from facetop.profiles import Household
from facetop.ui.context import AppContext
from facetop.ui.party_service import reload_games
from facetop.ui.tasks import FILES, Task

# Past this age, Qt asks the system whether a lock is still held. A running window's is never taken from it.
_LOCK_TRUSTED_MS = 1000


class Workbench(QObject):
    """The holder of the deck that one window is editing. It autosaves the draft after every change.

    Attributes:
        draft: None while the studio is closed.
        name: What the deck is to be called.
        original: The saved deck that is being edited, if any.
        webcam: Whether the studio shows the camera.
        looked_for_draft: Whether `recover` has been called in this run.
        keeping: Whether the deck is being saved, during which the draft must not change.
        path: The draft's file, once it has one. A lock beside it keeps other windows from taking it up.
    """

    # `keep` or `put_aside` has ended: with the work saved, or not.
    kept = Signal()
    not_kept = Signal()

    def __init__(self, context: AppContext) -> None:
        super().__init__()
        self._context, self._tasks = context, context.tasks
        self.keeping = self.looked_for_draft = False
        self.draft: Draft | None = None
        self.name, self.webcam = "", False
        self.original: Original | None = None
        self.path: Path | None = None
        self._opened: list[Card] = []
        self._lock: QLockFile | None = None
        self._writing: Task | None = None
        self._written: tuple[str, list[Card]] = ("", [])
        for path in (paths.home() / FOLDER).glob("*.lock"):  # those that a crash left
            if self._claim(path):
                self.close()

    @property
    def cards_changed(self) -> bool:
        """Whether the deck has unsaved changes, which closing the editor would lose."""
        cards = self.draft.cards if self.draft else []
        return bool(cards) and not _same(cards, self._opened)

    def begin(self, draft: Draft, name: str, webcam: bool = False, original: Original | None = None) -> None:
        """Start working on a draft.

        Args:
            draft: Its cards.
            name: What the deck is to be called.
            webcam: Whether the studio shows the camera.
            original: The saved deck that it is to replace, if any.
        """
        self.draft, self.name, self.webcam, self.original = draft, name, webcam, original
        self._opened = list(draft.cards)

    def recover(self) -> bool:
        """Take up a draft that is on disk, and that no other window has. Returns whether there is one.

        Raises:
            FacetopError: There is only one that cannot be read. It is then this window's, to `clear`.
        """
        self.looked_for_draft, unreadable = True, None
        for path in filter(self._claim, draft_paths()):
            try:
                saved = SavedDraft.read(path)
            except FacetopError as error:
                unreadable = path, error
                self.close()
                continue
            self.begin(Draft.of(saved.deck), saved.deck.key, original=saved.original)
            self._opened, self._written = [], (saved.deck.key, list(saved.deck))
            return True
        if unreadable and self._claim(unreadable[0]):
            raise unreadable[1]
        return False

    def autosave(self) -> None:
        """Bring the draft's file up to date, in the background. With nothing unsaved, there is no file."""
        if self.draft is None or self.keeping:
            return
        name, cards = self.name, list(self.draft.cards)
        untouched = self.original and self.original.key == name and not self.cards_changed
        if untouched or not cards:
            self._delete_file()
        elif not (self.path and name == self._written[0] and _same(cards, self._written[1])):
            if self.path is None:
                self._claim(new_draft_path())
            assert self.path
            self._written = name, cards
            deck = Deck(cards, name, self.draft.identity, self.draft.retired_ids, self.draft.model_digest)
            saved = SavedDraft(deck, self.original)
            self._drop_pending_write()
            self._writing = self._tasks.run(
                partial(saved.write, self.path), failed=self._not_written, lane=FILES
            )

    def keep(self) -> None:
        """Save the draft among the user's decks, and make it the deck in use."""
        assert self.draft
        deck, household = self.draft.deck(self.name), self._context.household_if_any
        self.keeping = True
        work = partial(_store, deck, self.original, self.path, household)
        self._tasks.run(work, self._stored, failed=self._not_stored, lane=FILES)

    def put_aside(self) -> None:
        """Write the draft to its file and close it, so that `recover` can reopen it later."""

        def written(_: object) -> None:
            self.keeping = False
            if self._written[1]:  # or the write has failed, and said so
                self.draft = None
                self.close()
                self.kept.emit()

        self.autosave()
        self.keeping = True
        self._tasks.run(lambda: None, written, lane=FILES)

    def clear(self) -> None:
        """Drop the draft and delete its file, once the deck is saved or thrown away."""
        self.draft = None
        self._delete_file()

    def close(self) -> None:
        """Unlock the draft's file, and leave it for another window or for the next start."""
        if self._lock:
            self._lock.unlock()
        self.path = self._lock = None

    def _stored(self, outcome: tuple[Deck, str]) -> None:
        deck, news = outcome
        self.keeping = False
        self.clear()
        try:
            self._context.set_deck(deck)
            reload_games(self._context)
        finally:
            self.kept.emit()
        if news:
            self._context.notify(news)

    def _not_stored(self, reason: str) -> None:
        self.keeping = False
        self._context.notify(reason)
        self.not_kept.emit()

    def _not_written(self, reason: str) -> None:
        self._written = ("", [])  # so that leaving the studio tries again
        self._context.notify(reason)

    def _claim(self, path: Path) -> bool:
        lock = QLockFile(str(path.with_suffix(".lock")))
        lock.setStaleLockTime(_LOCK_TRUSTED_MS)
        # A full disk takes no lock, and must not hide the draft.
        if lock.tryLock(0) or lock.error() != QLockFile.LockError.LockFailedError:
            self.path, self._lock = path, lock
        return self.path == path

    def _delete_file(self) -> None:
        path, lock = self.path, self._lock
        if path and lock:
            self.path = self._lock = None
            self._drop_pending_write()

            def delete() -> None:
                path.unlink(missing_ok=True)
                lock.unlock()

            self._tasks.run(delete, lane=FILES)

    def _drop_pending_write(self) -> None:
        if self._writing:
            self._writing.cancel()


def _store(
    deck: Deck, original: Original | None, draft_file: Path | None, household: Household | None
) -> tuple[Deck, str]:
    """All of `keep`'s work on files, so that it is finished even if the window closes meanwhile.

    Returns:
        The deck under the key that it got, and what the user must be told, if anything.
    """
    updated = update_deck(deck, original) if original else None
    kept, news = updated or keep_deck(deck), ""
    if draft_file:
        draft_file.unlink(missing_ok=True)
    if original and updated:
        try:
            privacy.deck_updated(kept, original.key, household)
        except FacetopError as error:
            news = str(error)
    elif original:
        news = tr(
            'The deck "{name}" was changed elsewhere since you began, and that change stands. '
            'Your version is saved as "{copy}".',
            name=original.key,
            copy=kept.key,
        )
    return kept, news


def _same(cards: list[Card], others: list[Card]) -> bool:
    """Whether they are the very same objects. Every edit makes a new card."""
    return list(map(id, cards)) == list(map(id, others))


def workbench(context: AppContext) -> Workbench:
    """Return the window's shared holder of the deck that is being edited, made on first use."""
    return context.shared("workbench", Workbench)
