"""Training on your own faces, in scikit-learn's way. docs/api.md describes the public names."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from facetop.deckmaker.estimator import GrimaceClassifier
    from facetop.training.distil import make_deck, save_deck
    from facetop.training.faces import load_faces

__all__ = ["GrimaceClassifier", "load_faces", "make_deck", "save_deck"]
_MODULES = {
    "GrimaceClassifier": "facetop.deckmaker.estimator",
    "load_faces": "facetop.training.faces",
    "make_deck": "facetop.training.distil",
    "save_deck": "facetop.training.distil",
}


def __getattr__(name: str) -> Any:
    """Import a public name on first use: scikit-learn is slow to load, and most commands do without it."""
    if name not in _MODULES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(_MODULES[name]), name)


def __dir__() -> list[str]:
    return __all__
