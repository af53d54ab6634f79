"""The parts of the downloads' trials that need no download."""

import json

from facetop.deck.files import open_deck
from facetop.lab.downloads import trial
from tests.kit import python


def test_the_scripted_user_of_the_api_makes_a_deck_from_the_trials_zip(tmp_path):
    trial.lay_out(folder := tmp_path / "inputs", None, "grin")
    found = json.loads(python("api_user.py", "faces.zip", "classes.facedeck", cwd=folder).out)
    assert (found["skipped"], found["accuracy"]) == ([], 1)
    assert (
        sum(bool(card.classifier) for card in open_deck(str(folder / "classes.facedeck")))
        == found["cards"]
        == 2
    )


def test_an_upgrade_is_tried_only_on_windows():
    ran = python("-m", "facetop.lab", "try-download", "new.tar.xz", "--over", "old.tar.xz")
    assert ran.status == 2 and "for the Windows download" in ran.err
