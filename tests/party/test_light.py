import numpy as np
import pytest

from facetop.party.light import HIGHLIGHT, brightened


def room(wall, skin):
    picture = np.full((300, 240, 3), wall, np.uint8)
    picture[60:240, 50:190] = skin
    return picture


def test_a_dim_picture_is_raised_even_beside_a_lamp():
    picture = room(50, 30)
    picture[:20, :20] = 255
    bright = brightened(picture)
    assert (bright[280, 120, 0], bright[150, 120, 0]) == pytest.approx(
        (HIGHLIGHT, HIGHLIGHT * 30 / 50), abs=1
    )


def test_dark_skin_in_good_light_and_a_black_picture_stay_as_they_are():
    for picture in (room(210, 45), room(0, 0)):
        assert np.array_equal(brightened(picture), picture)
