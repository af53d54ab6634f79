"""From a folder of photos to a comparison of three classifiers, a confusion plot and a deck to play.

    python scripts/compare_classifiers.py photos/

The photos lie as photos/person/grimace/1.jpg. It takes two people or more, each with a grimace named "rest".
compare_classifiers.ipynb is the same, as a notebook.
"""

import sys

from matplotlib import pyplot
from sklearn.ensemble import RandomForestClassifier
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import ConfusionMatrixDisplay
from sklearn.model_selection import GroupKFold, cross_val_predict, cross_val_score

from facetop.errors import FacetopError
from facetop.training import GrimaceClassifier, load_faces, make_deck, save_deck

try:
    faces = load_faces(sys.argv[1:] or "photos")
except FacetopError as error:
    sys.exit(str(error))

# Each row is one face, measured from its person's resting face.
people = len(set(faces.groups))
print(f"{len(faces.data)} faces of {people} people, with {len(faces.feature_names)} features each")
if people < 2:
    sys.exit("This needs two people or more. Lay the photos out as photos/person/grimace/1.jpg.")

# Hold whole people out. Photos of one person are so alike that any other split would flatter the scores.
folds = GroupKFold(min(people, 5))
classifiers = {
    "GrimaceClassifier": GrimaceClassifier(),
    "logistic regression": LogisticRegression(max_iter=1000),
    "random forest": RandomForestClassifier(random_state=0),
}
accuracy = {}
for name, classifier in classifiers.items():
    scores = cross_val_score(classifier, faces.data, faces.target, groups=faces.groups, cv=folds)
    accuracy[name] = scores.mean()
    print(f"{name:20} {scores.mean():.0%} (from {scores.min():.0%} to {scores.max():.0%} over the folds)")

# See which grimaces the best one mixes up. It was chosen on these folds, so its score is a little high.
best = max(accuracy, key=lambda name: accuracy[name])
predicted = cross_val_predict(classifiers[best], faces.data, faces.target, groups=faces.groups, cv=folds)
ConfusionMatrixDisplay.from_predictions(faces.target, predicted, xticks_rotation=45)
pyplot.title(f"{best}, on people that it had not seen")
pyplot.savefig("confusion.png", bbox_inches="tight")

# Fit it on everybody, and turn its classes into cards.
deck = make_deck(classifiers[best].fit(faces.data, faces.target), faces, "my classes")
print(f'Saved confusion.png. To play: facetop --deck "{save_deck(deck).stem}"')
