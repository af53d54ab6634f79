"""The models that the user has trained, which one is in use, and the decks that go with them."""

import hashlib
from contextlib import suppress
from pathlib import Path

from facetop import paths
from facetop.deck import Deck, archive
from facetop.deck.cards import STANDARD
from facetop.deck.files import deck_keys, deck_path, open_deck
from facetop.errors import FacetopError
from facetop.i18n import tr
from facetop.judge.model import Model, shipped_model
from facetop.settings import Settings

SETTING = "model"  # holds a file's name in `folder()`; empty for the shipped model
_FOLDER = "models"


def folder() -> Path:
    """The folder of the user's trained models, made if need be."""
    return paths.subfolder(_FOLDER)


def names() -> list[str]:
    """The file names of the user's trained models, sorted."""
    return sorted(path.name for path in (paths.home() / _FOLDER).glob("*.npz"))


def load(name: str) -> Model:
    """Load one of the user's models by its file name, or the shipped model for an empty name."""
    return Model.load(folder() / Path(name).name) if name else shipped_model()


def add(source: Path) -> str:
    """Check a model file and copy it in, beside any of the same name. Returns its name."""
    model = Model.load(source)
    path = paths.unused(folder() / f"{source.stem}.npz")
    model.save(path)
    return path.name


def find(name: Path | None) -> Model:
    """Load the model that a command line names: a path, or one of the user's models.

    None and "standard" are the shipped one.
    """
    if name is None or str(name) == STANDARD:
        return shipped_model()
    own = next((file for file in names() if str(name) in (file, Path(file).stem)), None)
    if name.is_file() or (own is None and (name.suffix or len(name.parts) > 1 or name.exists())):
        return Model.load(name)
    if own is None:
        known = ", ".join(Path(file).stem for file in names()) or "–"
        raise FacetopError(
            tr('There is no model "{name}". Give a model file, or one of: {models}.', name=name, models=known)
        )
    return load(own)


def digest(path: Path) -> str:
    """The SHA-256 of a model's file, by which a deck names it. Empty if the file cannot be read."""
    with suppress(OSError), path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()
    return ""


def model_of(deck: Deck, deck_file: Path | None = None) -> Path | None:
    """The file of the model that was trained with a deck: among the user's, or beside `deck_file`."""
    if not deck.model_digest:
        return None
    files = [folder() / name for name in sorted(names(), key=lambda name: Path(name).stem != deck.key)]
    beside = [deck_file.with_suffix(".npz")] if deck_file else []
    return next((file for file in beside + files if digest(file) == deck.model_digest), None)


def deck_of(name: str) -> str | None:
    """The key of the user's deck that was trained with one of their models, if there is one."""
    if name and (wanted := digest(folder() / Path(name).name)):
        for key in sorted(deck_keys(), key=lambda key: key != Path(name).stem):
            with suppress(FacetopError):  # a damaged deck is reported when it is chosen
                if archive.model_digest_in(deck_path(key)) == wanted:
                    return key
    return None


def put_in_play(deck: Deck, settings: Settings) -> None:
    """Remember a deck as the one in play. Its model comes with it, and another deck's model goes."""
    if settings.get("deck", "") != deck.key:
        if own := model_of(deck):
            settings.set(SETTING, own.name)
        elif deck_of(settings.get(SETTING, "")):
            settings.set(SETTING, "")
    settings.set("deck", deck.key)


def find_both(deck_name: str, model_name: Path | None) -> tuple[Deck, Model]:
    """Load the deck and the model that a command line names. With no model named, it is the deck's own."""
    deck = open_deck(deck_name)
    return deck, find(model_name or model_of(deck, Path(deck_name)))
