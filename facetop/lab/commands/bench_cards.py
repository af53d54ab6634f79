"""Time the adding of a card to a deck, beside the reading of the second of frames that it is taken from."""

import argparse
import statistics
import time
from collections.abc import Sequence

import numpy as np
from threadpoolctl import threadpool_limits

from facetop.deck import Deck, standard_deck
from facetop.deckmaker.confusions import confusions
from facetop.deckmaker.draft import Draft, Showing
from facetop.deckmaker.held_out import held_out_scores
from facetop.judge import HOLD_S, Judge, RestingFace, Watcher, demo
from facetop.vision import Frame, read_photo
from facetop.vision.crop import portrait

FPS = 30


def main(parser: argparse.ArgumentParser, argv: Sequence[str]) -> None:
    """The `bench-cards` command: time how long it takes to add a captured grimace to a deck as a card."""
    parser.parse_args(argv)
    threadpool_limits(1)
    draft, ratios, on_window, time_s = Draft(), [], [], 0.0
    with Watcher() as watcher:
        resting = RestingFace.of(watcher.finder.find(read_photo(demo.demo_picture("rest")))[0])
        watcher.players.set_rest(resting)
        for card in standard_deck():
            picture, start_s, takes = read_photo(demo.demo_picture(card.id)), time.perf_counter(), []
            for _ in range(round(HOLD_S * FPS)):
                takes += watcher.watch(Frame(picture, time_s := time_s + 1 / FPS)).faces
            read_s, seen = time.perf_counter(), takes[-1]
            features = np.median([one.features for one in takes[FPS // 2 :]], axis=0)
            draft.add(
                card.id,
                Showing(portrait(picture, seen.face), features, resting.features, seen.verdict.part_probs),
            )
            added_s = time.perf_counter()
            Judge(Deck(draft.cards, "draft"))
            confusions(draft.cards)
            held_out_scores(draft.cards)
            ratios.append((time.perf_counter() - read_s) / (read_s - start_s))
            on_window.append((added_s - read_s) * FPS)
    print(f"Adding and checking a card, over reading its frames: median {statistics.median(ratios):.2f}.")
    print(f"The last ten, in a deck of {len(ratios)}: {statistics.median(ratios[-10:]):.2f}.")
    print(f"On the window's thread, in frames: median {statistics.median(on_window):.2f}.")
