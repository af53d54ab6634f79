"""A scripted user of the training API.

A download's own Python can run this file, so it imports only what is shipped.

    python api_user.py DATA DECK

It makes DECK from the faces of DATA, and prints a line of JSON.
"""

import json
import sys
from pathlib import Path

from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import cross_val_score
from sklearn.utils import all_estimators

from facetop.training import GrimaceClassifier, load_faces, make_deck, save_deck


def _run(data: str, deck_file: str) -> None:
    faces = load_faces(data, cache=False)
    scores = cross_val_score(GrimaceClassifier(), faces.data, faces.target, cv=2)
    deck = make_deck(LogisticRegression().fit(faces.data, faces.target), faces)
    save_deck(deck, Path(deck_file))
    found = {
        "estimators": len(all_estimators()),  # which imports each of them
        "cards": sum(bool(card.examples) for card in deck),
        "faces": len(faces.data),
        "skipped": list(faces.skipped),
        "accuracy": float(scores.mean()),
    }
    print(json.dumps(found))


if __name__ == "__main__":
    _run(*sys.argv[1:])
