import os
from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings

from facetop import i18n
from facetop.checks import libraries
from facetop.errors import FacetopError

os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
# Tests run side by side, so a pool of threads for small matrices would only spin on the others' cores.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")

settings.register_profile(
    "seeded",
    derandomize=True,
    database=None,
    deadline=None,
    max_examples=40,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")

SHARED_FACES = Path(__file__).resolve().parents[2] / "shared" / "faces"


@pytest.hookimpl(tryfirst=True)
def pytest_configure():
    """Name a missing system library and its package before pytest-qt trips over it."""
    try:
        libraries.require(libraries.QT)
    except FacetopError as error:
        raise pytest.UsageError(str(error)) from None


@pytest.fixture(scope="session")
def faces():
    """The folder of real faces. It is not part of the project, so only CI insists on it."""
    if not SHARED_FACES.is_dir():
        reason = "needs the real faces in ../shared/faces"
        if os.environ.get("CI"):
            pytest.fail(reason)
        pytest.skip(reason)
    return SHARED_FACES


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """Every test gets an empty data folder, and English."""
    folder = tmp_path / "données facetop"
    monkeypatch.setenv("FACETOP_HOME", str(folder))
    i18n.set_language("en")
    return folder
