import pytest

from facetop.judge import Judge, RestingFace
from facetop.judge.demo import PICTURES_PER_CARD, demo_picture
from facetop.vision import FaceFinder, read_photo


@pytest.fixture(scope="session")
def finder():
    """One face finder for the whole run."""
    with FaceFinder() as finder:
        yield finder


@pytest.fixture(scope="session")
def judge():
    """The shipped judge, with the standard deck."""
    return Judge()


@pytest.fixture(scope="session")
def drawn():
    """The demo's player: `drawn("rest")`, `drawn("kiss")`, or `drawn("kiss", 1)` for a third of it."""
    return lambda card, step=PICTURES_PER_CARD: read_photo(demo_picture(card, step))


@pytest.fixture(scope="session")
def drawn_rest(finder, drawn):
    """The resting face of the demo's player."""
    return RestingFace.of(finder.find(drawn("rest"))[0])


@pytest.fixture(scope="session")
def unseen(faces):
    """The folders of the London people who are kept out of fitting."""
    return sorted((faces / "london").iterdir())[4::5]
