"""What a few lines of code would do instead: take the label of the nearest face among the other people."""

from collections.abc import Callable, Sequence

import numpy as np
from sklearn.neighbors import NearestNeighbors

from facetop.judge.verdict import UNSURE
from facetop.training.dataset import Item


def raw_landmarks(item: Item) -> np.ndarray | None:
    """An item's landmarks as one centred vector, upright and of one size. None if no face was found."""
    if item.landmarks is None:
        return None
    points = item.landmarks.astype(np.float32)
    return (points - points.mean(axis=0)).ravel()


def blendshapes(item: Item) -> np.ndarray | None:
    """An item's MediaPipe blendshape scores, if they were measured."""
    return item.blendshapes


def nearest_neighbour(items: Sequence[Item], describe: Callable[[Item], np.ndarray | None]) -> list[str]:
    """Label each item with the card of the nearest face among the other people, by `describe`'s vectors."""
    rows = {index: row for index, item in enumerate(items) if (row := describe(item)) is not None}
    cards = [UNSURE] * len(items)
    for person in {item.person for item in items}:
        own = [index for index in rows if items[index].person == person]
        others = [index for index in rows if items[index].person != person]
        if own and others:
            neighbours = NearestNeighbors(n_neighbors=1).fit([rows[i] for i in others])
            nearest = neighbours.kneighbors([rows[i] for i in own], return_distance=False)[:, 0]
            for index, neighbour in zip(own, nearest, strict=True):
                cards[index] = items[others[neighbour]].card
    return cards
