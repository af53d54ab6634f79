"""The inventory of the data folder: every file, what personal data it may hold, and how that is erased.

Whatever stores something new adds it here. A test fails on a file or a database that is not listed.
"""

import json
from collections.abc import Sequence
from contextlib import closing, suppress
from dataclasses import dataclass
from enum import Flag, auto
from pathlib import Path

from facetop import paths
from facetop.deck import Deck, archive
from facetop.deck import files as deck_files
from facetop.deckmaker import drafts
from facetop.errors import FacetopError
from facetop.names import caseless, name_key
from facetop.party import rewriting
from facetop.phones.guests import rename_stored_guests
from facetop.profiles import Household, Profile
from facetop.settings import Settings
from facetop.training import cache


class PersonalData(Flag):
    """Flags for the kinds of personal data that a file may hold."""

    NOTHING = 0
    NAMES = auto()
    PICTURES = auto()
    FACE_NUMBERS = auto()
    EVERYTHING = NAMES | PICTURES | FACE_NUMBERS


@dataclass(frozen=True)
class Person:
    """A player whose data is to be erased or renamed: their profile, and their name at parties."""

    household: Household
    profile: Profile
    name: str
    other_names: tuple[str, ...]

    @classmethod
    def of(cls, household: Household, profile: Profile) -> "Person":
        """Make a `Person` from a profile, noting its name and the other profiles' names as they are now."""
        others = tuple(other.name for other in household.profiles() if other.id != profile.id)
        return cls(household, profile, profile.name, others)

    def is_called(self, name: str) -> bool:
        """Whether a name typed in a party game refers to this player.

        Case and accents are ignored, unless the name as typed is another profile's.
        """
        return name_key(name) == name_key(self.name) and caseless(name) not in map(caseless, self.other_names)

    def replaced_in(self, names: Sequence[object], new_name: str | None) -> list[str]:
        """A copy of `names` with this player's name changed, or left out if there is no new one."""
        replaced = (new_name if self.is_called(name) else name for name in names if isinstance(name, str))
        return [name for name in replaced if name is not None]


@dataclass(frozen=True)
class DeckChange:
    """Describes a deck's deletion or edit, so that stored data about its removed cards can be erased.

    Attributes:
        household: None if nobody has practised on this computer.
        deck: The deck, under its present key.
        remaining: The saved decks of its identity once the change is made. They share its progress.
    """

    household: Household | None
    deck: Deck
    remaining: Sequence[Deck]


class DataLocation:
    """One kind of file in the data folder, and how personal data is erased from it.

    Each method but `files` is one kind of erasure, and by default does nothing.

    Args:
        pattern: The files' glob, within the data folder.
        holds: The personal data that they may hold.
    """

    def __init__(self, pattern: str, holds: PersonalData) -> None:
        self.pattern, self.holds = pattern, holds

    def files(self) -> list[Path]:
        """The files of this kind that exist now."""
        return sorted(paths.home().glob(self.pattern))

    def replace_name(self, person: Person, new_name: str | None) -> None:
        """Change a player's name. With no new name, the player is deleted."""

    def erase_face(self, person: Person) -> None:
        """Erase a player's face measurements from these files."""

    def erase_deck(self, change: DeckChange) -> None:
        """Erase a deck's data, such as its pictures and examples, from these files."""

    def erase_removed_cards(self, change: DeckChange) -> None:
        """Erase from these files any data about the cards and examples that were removed from a deck."""


class _Players(DataLocation):
    """Profiles and albums. A deleted deck's results stay, with its name and card ids, for its return."""

    def replace_name(self, person: Person, new_name: str | None) -> None:
        if new_name is None:
            person.household.remove(person.profile)

    def erase_face(self, person: Person) -> None:
        person.profile.forget_face()

    def erase_deck(self, change: DeckChange) -> None:
        self.erase_removed_cards(change)

    def erase_removed_cards(self, change: DeckChange) -> None:
        if change.household:
            kept = {card.id for deck in change.remaining for card in deck if not card.is_standard}
            change.household.erase_pictures(change.deck.identity, kept)


class _Settings(DataLocation):
    """The last players of each game, and the deck in play."""

    NAME_KEYS = ("party.names", "toutafe.names")

    def replace_name(self, person: Person, new_name: str | None) -> None:
        with closing(Settings()) as settings:
            for key in self.NAME_KEYS:
                if names := settings.get(key, []):
                    settings.set(key, person.replaced_in(names, new_name))
            settings.purge()

    def erase_deck(self, change: DeckChange) -> None:
        with closing(Settings()) as settings:
            if settings.get("deck", "") == change.deck.key:
                settings.set("deck", "")
            settings.purge()


class _SavedGames(DataLocation):
    """Seats' names and colours. A game keeps a deleted deck's name, to go on if the deck returns."""

    def replace_name(self, person: Person, new_name: str | None) -> None:
        rewriting.rename_player(person.is_called, new_name)

    def erase_face(self, person: Person) -> None:
        rewriting.forget_appearance(person.is_called)


class _Guests(DataLocation):
    """The names under which phones have joined."""

    def replace_name(self, person: Person, new_name: str | None) -> None:
        rename_stored_guests(person.is_called, new_name)


class _Decks(DataLocation):
    """Photos and takes. They belong to the deck: nothing says which player they show."""

    def erase_deck(self, change: DeckChange) -> None:
        deck_files.deck_path(change.deck.key).unlink(missing_ok=True)


class _Drafts(DataLocation):
    """The studio's unsaved decks."""

    def erase_deck(self, change: DeckChange) -> None:
        for path in self.files():
            with suppress(FacetopError):  # the studio offers to delete a damaged draft
                if archive.identity_in(path) == change.deck.identity:
                    original = drafts.SavedDraft.read(path).original
                    if not change.remaining or (original and original.key == change.deck.key):
                        path.unlink(missing_ok=True)


class _Leftovers(DataLocation):
    """Files that facetop does not need, and that may hold anything. Every deletion takes them along."""

    def erase(self) -> None:
        for path in self.files():
            path.unlink(missing_ok=True)

    def replace_name(self, person: Person, new_name: str | None) -> None:
        self.erase()

    def erase_face(self, person: Person) -> None:
        self.erase()

    def erase_deck(self, change: DeckChange) -> None:
        self.erase()

    def erase_removed_cards(self, change: DeckChange) -> None:
        self.erase()


class _Scratch(_Leftovers):
    """Half-written files, less those that a running facetop is still writing."""

    def erase(self) -> None:
        paths.sweep_home()


class DamagedCopies(DataLocation):
    """The backups of corrupt databases. They cannot be edited, so erasing anything deletes a whole file."""

    def files_mentioning(self, subject: Person | Deck) -> list[Path]:
        """The files of each damaged database that holds a deck's identity, or a player's id or name."""
        if isinstance(subject, Deck):
            traces = {subject.identity.encode().lower()}
        else:
            traces = {subject.profile.id.encode(), json.dumps(subject.name).encode().lower()}
        contents = {path: path.read_bytes().lower() for path in self.files()}
        copies = {path.stem for path, data in contents.items() if any(trace in data for trace in traces)}
        return [path for path in contents if path.stem in copies]

    def erase_face(self, person: Person) -> None:
        """Delete each damaged database that mentions the player."""
        for path in self.files_mentioning(person):
            path.unlink(missing_ok=True)

    def erase_deck(self, change: DeckChange) -> None:
        """Delete each damaged database that mentions the deck."""
        for path in self.files_mentioning(change.deck):
            path.unlink(missing_ok=True)


DAMAGED_COPIES = DamagedCopies("*-damaged-*.sqlite*", PersonalData.EVERYTHING)
# The players and the decks come last: a deletion that is cut off is then still there to be made again.
PLACES = (
    _Settings("settings.sqlite*", PersonalData.NAMES),
    _SavedGames("party.sqlite*", PersonalData.NAMES | PersonalData.FACE_NUMBERS),
    _Guests("phones.sqlite*", PersonalData.NAMES),
    _Drafts(f"{drafts.FOLDER}/*{drafts.SUFFIX}", PersonalData.EVERYTHING),
    _Scratch(f"**/{paths.SCRATCH_PATTERN}", PersonalData.EVERYTHING),
    _Leftovers(f"{cache.FOLDER}/*.npz", PersonalData.FACE_NUMBERS),
    _Leftovers("last-error.txt", PersonalData.NAMES),
    _Leftovers("phones-damaged-*.sqlite*", PersonalData.NAMES),
    DAMAGED_COPIES,
    _Players("practice.sqlite*", PersonalData.EVERYTHING),
    _Decks(f"{deck_files.FOLDER}/*{deck_files.SUFFIX}", PersonalData.EVERYTHING),
    # `facetop train` makes these from files that the user names. They belong to no player and no deck.
    DataLocation("models/*.npz", PersonalData.FACE_NUMBERS),
    DataLocation(f"{drafts.FOLDER}/*.lock", PersonalData.NOTHING),
    DataLocation("window.lock", PersonalData.NOTHING),
    DataLocation("practice.reserve", PersonalData.NOTHING),
    DataLocation("icon.png", PersonalData.NOTHING),
)
