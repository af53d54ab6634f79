"""The models that the user has trained, and which one is in use."""

from pathlib import Path

from facetop import paths
from facetop.errors import FacetopError
from facetop.i18n import tr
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


def find(name: Path | None) -> Model:
    """By a file's path, or by its name among the user's models. With None, the shipped model."""
    if name is None:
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
