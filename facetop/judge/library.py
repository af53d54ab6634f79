"""The models that the user has trained, and which one is in use."""

from pathlib import Path

from facetop import paths
from facetop.errors import FacetopError
from facetop.i18n import tr
from facetop.judge.model import Model, shipped_model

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

    None is the shipped one.
    """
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
