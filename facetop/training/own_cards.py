"""Making own cards from a dataset's faces: a few typical takes for each."""

from collections.abc import Sequence

import numpy as np

from facetop.deck.archive import MOST_EXAMPLES
from facetop.deckmaker.draft import Draft, Showing
from facetop.deckmaker.takes import KnownPictures, condense, most_typical
from facetop.errors import FacetopError
from facetop.i18n import tr
from facetop.judge.encoders import ENCODER_SPANS, has_encoders
from facetop.judge.examples import shows_grimace
from facetop.judge.movement import shipped_subspace
from facetop.judge.rest import neutral_probability
from facetop.training.dataset import Reading, by_file
from facetop.training.pictures import portraits

_NEUTRAL = 0.25  # the probability from which a face reads as rest
_BLANK = np.zeros((5, 4, 3), np.uint8)


def add_card(draft: Draft, id: str, name: str, faces: Sequence[Reading], pictured: bool = True) -> list[str]:
    """Add the most typical of these faces to the card of that id, which is made if the draft lacks it.

    Each photo, video or recording can give one take.

    Args:
        draft: The deck in the making.
        id: The card's.
        name: The card's, if it is new.
        faces: The faces that show it.
        pictured: Whether to read the takes' pictures. A deck that is only scored needs none.

    Returns:
        A message for each file that could not be used.
    """
    moved = [one for one in faces if _has_moved(one)]
    # By files, since most of a video may pass before its grimace.
    files = by_file(faces)
    with_a_grimace = {one.item.file for one in moved if not _reads_as_rest(one)}
    if 2 * len(with_a_grimace) < len(files):
        return [
            tr(
                '"{name}" mostly shows a face at rest, and gets no card. '
                "If it is rest, name it so. If not, add resting photos.",
                name=name,
            )
        ]
    usable = by_file(moved)
    unused = [
        f"{file}: " + tr('"{name}" shows a face at rest. Try a bolder grimace.', name=name)
        for file in files
        if file not in usable
    ]
    takes = []
    for frames in usable.values():
        condensed = condense([one.features for one in frames], frames[0].rest)
        takes.append((frames[condensed.typical], condensed.samples))
    if not takes:
        return []
    movements = np.array([shipped_subspace().offset(samples[0], one.rest) for one, samples in takes])
    # A picture that the card already has would add nothing, and would flatter its held-out score.
    known, chosen = KnownPictures(take for card in draft.cards if card.id == id for take in card.examples), []
    for one, samples in (takes[index] for index in most_typical(movements, MOST_EXAMPLES)):
        if samples[0] not in known:
            known.add(samples[0])
            chosen.append((one, samples))
    pictures = portraits(one.item for one, _ in chosen) if pictured else {}
    # The first take gives the card its picture.
    for one, samples in sorted(chosen, key=lambda take: take[0].item not in pictures):
        showing = Showing(
            pictures.get(one.item, None if pictured else _BLANK), samples, one.rest, one.part_probs
        )
        try:
            if any(card.id == id for card in draft.cards):
                draft.add_example(id, showing)
            else:
                draft.add(name, showing, id=id)
        except FacetopError as error:
            unused.append(f"{one.item.name}: {error}")
    return unused


def _has_moved(one: Reading) -> bool:
    return bool(has_encoders(one.features, ENCODER_SPANS)) and shows_grimace(
        one.features, one.rest, one.part_probs
    )


def _reads_as_rest(one: Reading) -> bool:
    """With no resting face, a person's own looks pass for a movement, so the model is asked too."""
    return one.rest is None and neutral_probability(one.part_probs) >= _NEUTRAL
