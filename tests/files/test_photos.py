import io

import cv2
import numpy as np
import pytest
from PIL import Image

from facetop.errors import FacetopError
from facetop.files import list_folder
from facetop.vision import read_frames, read_photo
from tests.kit import bgr, face

# Not square and not symmetrical, so that any wrong turn or flip shows.
PHOTO = face("grin").crop((40, 0, 320, 320))
PHOTO.paste("red", (0, 0, 60, 40))
GREY = PHOTO.convert("L")
TURNS = Image.Transpose
# What a camera stores, for each EXIF orientation.
STORED = {
    2: TURNS.FLIP_LEFT_RIGHT, 3: TURNS.ROTATE_180, 4: TURNS.FLIP_TOP_BOTTOM, 5: TURNS.TRANSPOSE,
    6: TURNS.ROTATE_90, 7: TURNS.TRANSVERSE, 8: TURNS.ROTATE_270,
}  # fmt: skip


def assert_shows(path, expected=PHOTO):
    (frame,) = read_frames(path)
    assert frame.time_s is None and frame.frame_bgr.flags.c_contiguous
    assert (frame.frame_bgr.shape, frame.frame_bgr.dtype) == ((320, 280, 3), np.uint8)
    assert abs(frame.frame_bgr.astype(int) - bgr(expected.convert("RGB"))).mean() < 3


@pytest.mark.parametrize(
    ("kind", "orientation"),
    [*(("JPEG", o) for o in STORED), ("HEIF", 6), ("WEBP", 8), ("PNG", 3), ("TIFF", 6)],
)
def test_exif_rotation(tmp_path, kind, orientation):
    exif = Image.Exif()
    exif[0x0112] = orientation
    PHOTO.transpose(STORED[orientation]).save(tmp_path / "a", kind, exif=exif.tobytes())
    assert_shows(tmp_path / "a")


@pytest.mark.parametrize(
    ("name", "kind", "mode"),
    [
        ("IMG_1.HEIC", "HEIF", "RGB"),
        ("a.webp", "WEBP", "RGB"),
        ("a.avif", "AVIF", "RGB"),
        ("a.gif", "GIF", "RGB"),
        ("cmyk.jpg", "JPEG", "CMYK"),
        ("cmyk.tif", "TIFF", "CMYK"),
        ("grey.JPG", "JPEG", "L"),
        ("grey.png", "PNG", "LA"),
        ("really a png.jpg", "PNG", "RGBA"),
        ("really a photo.mp4", "JPEG", "RGB"),
        ("Zoé 表情", "BMP", "RGB"),
    ],
)
def test_forms(tmp_path, name, kind, mode):
    PHOTO.convert(mode).save(tmp_path / name, kind)
    assert_shows(tmp_path / name, GREY if mode.startswith("L") else PHOTO)


def test_mpo_is_its_first_picture(tmp_path):
    PHOTO.save(tmp_path / "a.jpg", "MPO", save_all=True, append_images=[PHOTO.rotate(180)])
    assert_shows(tmp_path / "a.jpg")


@pytest.mark.parametrize("suffix", [".png", ".tif"])
def test_16_bits(tmp_path, suffix):
    grey = GREY.copy()
    grey.putpixel((0, 0), 255)
    for levels, expected in ((bgr(PHOTO), PHOTO), (np.asarray(grey), grey)):
        (tmp_path / "a").write_bytes(cv2.imencode(suffix, levels.astype(np.uint16) * 257)[1])
        assert_shows(tmp_path / "a", expected)


def test_what_is_transparent_is_white(tmp_path):
    cut_out, expected = PHOTO.convert("RGBA"), PHOTO.copy()
    cut_out.paste((0, 0, 0, 0), (0, 0, 100, 320))
    expected.paste("white", (0, 0, 100, 320))
    cut_out.save(tmp_path / "a.png")
    assert_shows(tmp_path / "a.png", expected)


@pytest.mark.parametrize("size", [(9248, 6936), (16320, 12240)])
def test_the_largest_photos_that_phones_save(cli, tmp_path, size):
    large = Image.new("RGB", size, "#c8c8c8")
    large.paste(face("gape").resize((3000, 3000)), (4000, 1000))
    large.save(tmp_path / "a.jpg")
    (found,) = cli("judge", "a.jpg", "--json").json["faces"]
    assert found["card"] == "gape"
    assert found["box"][0] + found["box"][2] / 2 == pytest.approx(5500, abs=100)


@pytest.mark.parametrize("kind", ["JPEG", "PNG", "WEBP", "HEIF", "GIF"])
def test_half_a_photo_is_refused_by_name(tmp_path, kind):
    whole = io.BytesIO()
    PHOTO.save(whole, kind)
    (tmp_path / "half").write_bytes(whole.getvalue()[: whole.tell() // 2])
    with pytest.raises(FacetopError, match=r"half is (damaged|not a photo)"):
        read_photo(tmp_path / "half")


def test_a_folder_is_listed_in_human_order_without_clutter(tmp_path):
    kept = ["card 2.jpg", "Card 10.JPG", "été à Nîmes.heic"]
    for name in (*kept, ".DS_Store", "Thumbs.db", "._card 2.jpg", "desktop.ini", "IMG_1.AAE", "notes.txt"):
        (tmp_path / name).touch()
    (tmp_path / "__MACOSX").mkdir()
    assert [path.name for path in list_folder(tmp_path)] == kept
