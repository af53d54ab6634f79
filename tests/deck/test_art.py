import io
from dataclasses import replace
from itertools import combinations

import numpy as np
import pytest
from PIL import Image

from facetop import paths
from facetop.deck import COLOURS, PARTS, Card, Deck, Recipe, frames, standard_deck
from facetop.deck.art import draw_deck, portrait
from facetop.errors import FacetopError


def small(image):
    return np.asarray(image.convert("RGB").resize((100, 125), Image.Resampling.LANCZOS), dtype=int)


def changed_px(a, b):
    return int((np.abs(a - b).max(axis=2) > 48).sum())


def opened(data):
    return Image.open(io.BytesIO(data))


def test_shipped_pictures_show_todays_recipes():
    deck = standard_deck()
    for frame in ("white", "purple"):
        assert {file.stem for file in (paths.CARD_IMAGES / frame).iterdir()} == set(deck.ids)
    inner = np.s_[10:-10, 10:-10]
    stale = [
        (card.id, frame)
        for card in deck
        for drawn in [small(portrait(card))]
        for frame in ("white", "purple")
        if changed_px(drawn[inner], small(opened(card.picture(frame)))[inner]) > 5
    ]
    assert stale == [], "run python -m facetop.lab draw-cards"


@pytest.mark.parametrize("part", PARTS)
def test_on_one_dark_face_the_values_of_a_part_differ_at_100_px(part):
    card = standard_deck()["smile"]
    pictures = {v: small(portrait(replace(card, recipe=Recipe(**{part: v})))) for v in PARTS[part]}
    assert [(a, b) for a, b in combinations(pictures, 2) if changed_px(pictures[a], pictures[b]) < 40] == []


def test_backgrounds_are_told_apart_without_colour():
    greys = [np.asarray(frames.background(colour).convert("L"), dtype=float).ravel() for colour in COLOURS]
    assert all(grey.std() > 10 for grey in greys)
    assert all(abs(np.corrcoef(a, b)[0, 1]) < 0.2 for a, b in combinations(greys, 2))


def test_a_new_card_is_drawn_and_a_dropped_one_removed(tmp_path):
    draw_deck(Deck([standard_deck()["grin"]]), tmp_path)
    draw_deck(Deck([Card("new", {"en": "New"}, "red", Recipe("down", "wide", "puff", "tilt"))]), tmp_path)
    files = sorted(file.relative_to(tmp_path).as_posix() for file in tmp_path.rglob("*.*"))
    assert files == ["icon.png", "purple/new.webp", "white/new.webp"]


@pytest.mark.parametrize(("mode", "size"), [("RGB", (900, 300)), ("L", (30, 80)), ("CMYK", (200, 200))])
def test_a_photo_gets_the_frame_and_a_mat_of_its_colour(mode, size):
    photo = io.BytesIO()
    Image.new("RGB", size, (90, 90, 90)).convert(mode).save(photo, "JPEG")
    card = opened(frames.framed(photo.getvalue(), "green", "purple")).convert("RGB")
    assert card.size == frames.SIZE
    assert card.getpixel((8, 350)) == pytest.approx((109, 40, 201), abs=8)
    assert card.getpixel((280, 350)) == pytest.approx((90, 90, 90), abs=8)
    red, green, blue = card.getpixel((48, 350))
    assert green > max(red, blue) + 40


def test_a_damaged_photo_is_named():
    with pytest.raises(FacetopError, match="damaged"):
        frames.framed(b"not a picture", "red", "white")
