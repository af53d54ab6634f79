"""The models that the user has trained, and which one is in use."""

from pathlib import Path

from facetop import paths
from facetop.judge.model import Model, shipped_model

SETTING = "model"  # holds a file's name in `folder()`; empty for the shipped model
_FOLDER = "models"


def folder() -> Path:
    return paths.subfolder(_FOLDER)


def names() -> list[str]:
    return sorted(path.name for path in (paths.home() / _FOLDER).glob("*.npz"))


def load(name: str) -> Model:
    return Model.load(folder() / Path(name).name) if name else shipped_model()


def add(source: Path) -> str:
    """Check a model file and copy it in, beside any of the same name. Returns its name."""
    model = Model.load(source)
    path = paths.unused(folder() / f"{source.stem}.npz")
    model.save(path)
    return path.name
