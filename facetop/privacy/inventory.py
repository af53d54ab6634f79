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


class Holds(Flag):
    """The kinds of personal data."""

    NOTHING = 0
    NAMES = auto()
    PICTURES = auto()
    FACE_NUMBERS = auto()
    EVERYTHING = NAMES | PICTURES | FACE_NUMBERS


@dataclass(frozen=True)
class Person:
    """A player with a profile. Parties know them only by name."""

    household: Household
    profile: Profile
    name: str
    other_names: tuple[str, ...]

    @classmethod
    def of(cls, household: Household, profile: Profile) -> "Person":
        others = tuple(other.name for other in household.profiles() if other.id != profile.id)
        return cls(household, profile, profile.name, others)

    def is_called(self, name: str) -> bool:
        """Whether a name typed at a party is theirs. Accents count only between two profiles."""
        return name_key(name) == name_key(self.name) and caseless(name) not in map(caseless, self.other_names)

    def replaced_in(self, names: Sequence[object], new_name: str | None) -> list[str]:
        """A list of names with theirs changed, or left out if there is no new one."""
        replaced = (new_name if self.is_called(name) else name for name in names if isinstance(name, str))
        return [name for name in replaced if name is not None]


@dataclass(frozen=True)
class DeckChange:
    """A saved deck that is deleted, or that may have lost cards or takes.

    Attributes:
        household: None if nobody has practised on this computer.
        deck: The deck, under its present key.
        remaining: The saved decks of its identity once the change is made. They share its progress.
    """

    household: Household | None
    deck: Deck
    remaining: Sequence[Deck]


class Place:
    """Files of one kind in the data folder. Each method is one way to erase; by default, nothing is done.

    Args:
        pattern: The files' glob, within the data folder.
        holds: The personal data that they may hold.
    """

    def __init__(self, pattern: str, holds: Holds) -> None:
        self.pattern, self.holds = pattern, holds

    def files(self) -> list[Path]:
        return sorted(paths.home().glob(self.pattern))

    def replace_name(self, person: Person, new_name: str | None) -> None:
        """Change a player's name. With no new name, the player is deleted."""

    def erase_face(self, person: Person) -> None:
        """Erase all numbers about a player's face."""

    def erase_deck(self, change: DeckChange) -> None:
        """Erase a deck, with its pictures and takes."""

    def erase_removed_cards(self, change: DeckChange) -> None:
        """Erase what is left of the cards and takes that a deck has lost."""


class _Players(Place):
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


class _Settings(Place):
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


class _SavedGames(Place):
    """Seats' names and colours. A game keeps a deleted deck's name, to go on if the deck returns."""

    def replace_name(self, person: Person, new_name: str | None) -> None:
        rewriting.rename_player(person.is_called, new_name)

    def erase_face(self, person: Person) -> None:
        rewriting.forget_marks(person.is_called)


class _Guests(Place):
    """The names under which phones have joined."""

    def replace_name(self, person: Person, new_name: str | None) -> None:
        rename_stored_guests(person.is_called, new_name)


class _Decks(Place):
    """Photos and takes. They belong to the deck: nothing says which player they show."""

    def erase_deck(self, change: DeckChange) -> None:
        deck_files.deck_path(change.deck.key).unlink(missing_ok=True)


class _Drafts(Place):
    """The studio's unsaved decks."""

    def erase_deck(self, change: DeckChange) -> None:
        for path in self.files():
            with suppress(FacetopError):  # the studio offers to delete a damaged draft
                if archive.identity_in(path) == change.deck.identity:
                    original = drafts.SavedDraft.read(path).original
                    if not change.remaining or (original and original.key == change.deck.key):
                        path.unlink(missing_ok=True)


class _Leftovers(Place):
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


class DamagedCopies(Place):
    """Databases that were set aside. They cannot be edited, so one with the player or deck goes whole."""

    def holding(self, subject: Person | Deck) -> list[Path]:
        """The files of each copy that holds a deck's identity, or a player's id or their name as JSON."""
        if isinstance(subject, Deck):
            traces = {subject.identity.encode().lower()}
        else:
            traces = {subject.profile.id.encode(), json.dumps(subject.name).encode().lower()}
        contents = {path: path.read_bytes().lower() for path in self.files()}
        copies = {path.stem for path, data in contents.items() if any(trace in data for trace in traces)}
        return [path for path in contents if path.stem in copies]

    def erase_face(self, person: Person) -> None:
        for path in self.holding(person):
            path.unlink(missing_ok=True)

    def erase_deck(self, change: DeckChange) -> None:
        for path in self.holding(change.deck):
            path.unlink(missing_ok=True)


DAMAGED_COPIES = DamagedCopies("*-damaged-*.sqlite*", Holds.EVERYTHING)
# The players and the decks come last: a deletion that is cut off is then still there to be made again.
PLACES = (
    _Settings("settings.sqlite*", Holds.NAMES),
    _SavedGames("party.sqlite*", Holds.NAMES | Holds.FACE_NUMBERS),
    _Guests("phones.sqlite*", Holds.NAMES),
    _Drafts(f"{drafts.FOLDER}/*{drafts.SUFFIX}", Holds.EVERYTHING),
    _Scratch(f"**/{paths.SCRATCH_PATTERN}", Holds.EVERYTHING),
    _Leftovers("last-error.txt", Holds.NAMES),
    _Leftovers("phones-damaged-*.sqlite*", Holds.NAMES),
    DAMAGED_COPIES,
    _Players("practice.sqlite*", Holds.EVERYTHING),
    _Decks(f"{deck_files.FOLDER}/*{deck_files.SUFFIX}", Holds.EVERYTHING),
    # `facetop train` makes these from files that the user names. They belong to no player and no deck.
    Place("models/*.npz", Holds.FACE_NUMBERS),
    Place(f"{drafts.FOLDER}/*.lock", Holds.NOTHING),
    Place("window.lock", Holds.NOTHING),
    Place("practice.reserve", Holds.NOTHING),
    Place("icon.png", Holds.NOTHING),
)
