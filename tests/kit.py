"""What the tests of the command line, files, training, decks and camera share."""

import io
import json
import os
import shutil
import subprocess
import sys
import zipfile
from contextlib import suppress
from dataclasses import replace
from functools import cache
from typing import NamedTuple

import cv2
import numpy as np
import pi_heif
import pillow_heif
import pytest
from PIL import Image
from PySide6.QtCore import Qt
from PySide6.QtGui import QAction
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QAbstractButton, QAbstractItemView, QApplication, QComboBox, QFileDialog

from facetop.cli import main
from facetop.deck import Card, Deck, standard_deck
from facetop.deck.recipe import VALUES
from facetop.judge import demo
from facetop.ui.camera import Camera
from facetop.ui.context import AppContext
from facetop.ui.window import MainWindow

# The product can only read HEIC. Borrow a writer, then put the product's own reader back.
pillow_heif.register_heif_opener()
pi_heif.register_heif_opener()

CLEAR = ("gape", "grin", "kiss", "sleep")
LONG_MS = 90_000


@cache
def _demo_face(card):
    data = demo.demo_picture(card)
    return Image.open(io.BytesIO(data)).convert("RGB").resize((320, 320), Image.Resampling.LANCZOS)


def face(card):
    """The demo's rendered player, 320 px square, pulling a card or at "rest". None gives an empty room."""
    return _demo_face(card).copy() if card else Image.new("RGB", (320, 320), "#c8c8c8")


def lopsided(card, right=False):
    """The card on one half of the face and rest on the other: a grimace that is no card."""
    ramp = np.clip((np.arange(320) - 145) / 30, 0, 1)[:: 1 if right else -1]
    return Image.composite(
        face(card), face("rest"), Image.fromarray(np.tile(255 * ramp, (320, 1)).astype(np.uint8))
    )


def bgr(image):
    """A PIL image as a BGR array."""
    return np.ascontiguousarray(np.asarray(image)[..., ::-1])


def save(path, image):
    """Save a PIL image, making its folder if need be, and return the path."""
    path.parent.mkdir(parents=True, exist_ok=True)
    image.save(path, quality=92)
    return path


def photos(folder, cards=("rest", *CLEAR)):
    """Save the demo's face on each card as CARD.jpg in a folder, and return the folder."""
    for card in cards:
        save(folder / f"{card}.jpg", face(card))
    return folder


def film(path, *shots, fps=10):
    """Write an MJPEG video, and return its path. Each shot is a card, or a BGR picture, and its seconds."""
    frames = [(shot if isinstance(shot, np.ndarray) else bgr(face(shot)), seconds) for shot, seconds in shots]
    writer = cv2.VideoWriter(str(path), cv2.VideoWriter.fourcc(*"MJPG"), fps, frames[0][0].shape[1::-1])
    for frame, seconds in frames:
        for _ in range(round(seconds * fps)):
            writer.write(frame)
    writer.release()
    return path


def table(pictures, seed=0, wood=(70, 110, 160), border="white"):
    """A slanted photo of cards on a grainy table, three to a row, each any way up."""
    rng = np.random.default_rng(seed)
    width, height = 1800, 600 * -(-len(pictures) // 3) + 200
    grain = cv2.resize(rng.normal(0, 14, (height // 3, 12)), (width, height)) + rng.normal(
        0, 4, (height, width)
    )
    photo = Image.fromarray((np.array(wood[::-1]) + grain[..., None]).clip(0, 255).astype(np.uint8))
    for place, picture in enumerate(pictures):
        card = Image.new("RGBA", (300, 390), border)
        card.paste(picture.resize((358, 358)).crop((45, 0, 313, 358)), (16, 16))
        card = card.rotate(90 * place + rng.uniform(-25, 25), Image.Resampling.BICUBIC, expand=True)
        x, y = 360 + 540 * (place % 3), 400 + 600 * (place // 3)
        photo.paste(card, (x - card.width // 2, y - card.height // 2), card)
    corners = np.float32([(0, 0), (width, 0), (width, height), (0, height)])
    slant = cv2.getPerspectiveTransform(
        corners, corners + np.float32([(170, 60), (-130, 20), (0, 0), (0, 0)])
    )
    slanted = cv2.warpPerspective(np.asarray(photo), slant, (width, height), borderMode=cv2.BORDER_REPLICATE)
    return Image.fromarray((slanted * np.linspace(0.7, 1, width)[:, None]).astype(np.uint8))


def own_card(id, like="kiss", name=None):
    """An own card with no take, whose recipe is that of a standard one."""
    card, photo = standard_deck()[like], io.BytesIO()
    face(None).resize((8, 10)).save(photo, "JPEG")
    embedding = tuple(
        float(card.recipe.parts()[value.split(".")[0]] == value.split(".")[1]) for value in VALUES
    )
    return Card(id, {"en": name or id}, card.colour, card.recipe, embedding, photo.getvalue())


def own_deck(key, identity=None, ids=CLEAR):
    """A deck of own cards that have the ids and recipes of standard ones."""
    return Deck((own_card(id, id) for id in ids), key, identity)


def jpeg_of_noise(seed):
    """A picture whose bytes are in no other."""
    file = io.BytesIO()
    Image.fromarray(np.random.default_rng(seed).integers(0, 256, (80, 64, 3), np.uint8)).save(file, "JPEG")
    return file.getvalue()


def everything_in(folder):
    """Every byte of every file, hidden ones too, with their names and with archives unpacked as well."""

    def unpacked(data):
        yield data
        if zipfile.is_zipfile(file := io.BytesIO(data)):
            with suppress(zipfile.BadZipFile), zipfile.ZipFile(file) as archive:
                for name in archive.namelist():
                    yield from unpacked(archive.read(name))

    files = [path for path in folder.rglob("*") if path.is_file()]
    return b"".join(piece for path in files for piece in (bytes(path), *unpacked(path.read_bytes())))


class Ran(NamedTuple):
    """What a command did: its exit status, stdout and stderr."""

    status: int
    out: str
    err: str

    @property
    def lines(self):
        """Stdout, parsed as one JSON value a line."""
        return [json.loads(line) for line in self.out.splitlines()]

    @property
    def json(self):
        """Stdout, parsed as JSON."""
        return json.loads(self.out)


@pytest.fixture
def cli(capfd, monkeypatch, tmp_path):
    """Runs a command in this process, in an empty folder. What native code prints is caught too."""
    monkeypatch.setenv("LC_ALL", "C.UTF-8")
    monkeypatch.chdir(tmp_path)

    def run(*arguments):
        capfd.readouterr()
        try:
            status = main([str(argument) for argument in arguments])
        except SystemExit as stop:
            status = stop.code
        return Ran(status, *capfd.readouterr())

    return run


def missing(reason):
    """Skip the test for lack of something, or fail it in CI, where a check must not go quietly unrun."""
    (pytest.fail if os.environ.get("CI") else pytest.skip)(reason)


def need(*programs):
    """Skip the test, or fail it in CI, unless these programs are installed."""
    if absent := [name for name in programs if not shutil.which(name)]:
        missing(f"needs {', '.join(absent)}")


def python(*arguments, before=(), **options):
    """Run Python with these arguments in a new process, behind the command `before` if any."""
    done = subprocess.run(
        [*before, sys.executable, *map(str, arguments)],
        capture_output=True,
        text=True,
        timeout=150,
        **options,
    )
    return Ran(done.returncode, done.stdout, done.stderr)


def from_menu(page, item):
    """Open the menu under a party game, and choose the item of that object name or text."""
    QApplication.processEvents()
    QTest.mouseClick(page.findChild(QAbstractButton, "menu"), Qt.MouseButton.LeftButton)
    menu = page.host.menu
    listed = [*menu.actions(), *(one for sub in menu.actions() if sub.menu() for one in sub.menu().actions())]
    (action,) = (one for one in listed if item in (one.objectName(), one.text()))
    assert action.isEnabled()
    menu.close()
    page.window().activateWindow()  # offscreen, there is no window manager to hand the keyboard back
    action.activate(QAction.ActionEvent.Trigger)


class User:
    """Drives the real window as a user would.

    With no `source`, the only frames are those passed to `show`.
    """

    def __init__(self, qtbot, source=None):
        self.qtbot, self.time_s = qtbot, 0.0
        self.context = AppContext(str(source)) if source is not None else AppContext("by hand", Camera)
        self.context.sounds.muted = True
        self.window = MainWindow(self.context)
        qtbot.addWidget(self.window)
        self.window.show()

    @property
    def screen(self):
        """The screen that is showing."""
        return self.window.current

    def wait_for(self, condition):
        """Run the event loop until a condition holds."""
        self.qtbot.waitUntil(lambda: bool(condition()), timeout=LONG_MS)

    def find(self, name, kind=QAbstractButton):
        """The visible widget with this object name, or None."""
        return next((one for one in self.window.findChildren(kind, name) if one.isVisible()), None)

    def click(self, *names):
        """Click each named button in turn, once it shows."""
        for name in names:
            self.wait_for(lambda name=name: self.find(name))
            self.qtbot.mouseClick(self.find(name), Qt.MouseButton.LeftButton)

    def pick(self, grid, card):
        """Click a card in a grid."""
        self.qtbot.wait(1)
        self.wait_for(lambda: not getattr(grid, "waiting", None))
        target = grid.viewport() if isinstance(grid, QAbstractItemView) else grid
        self.qtbot.mouseClick(target, Qt.MouseButton.LeftButton, pos=grid.rect_of(card).center().toPoint())

    def choose(self, name, value):
        """Select a value in the named drop-down list."""
        box = self.find(name, QComboBox)
        index = box.findData(value)
        assert index >= 0
        box.setCurrentIndex(index)
        box.activated.emit(index)

    def give_file(self, path):
        """Answer the open file dialog with this path."""
        dialog = next(one for one in self.window.findChildren(QFileDialog) if one.isVisible())
        dialog.hide()
        dialog.fileSelected.emit(str(path))

    def show(self, scene, seconds=0.1):
        """Hand the screens a judged frame, ten times a second, with no waiting."""
        for _ in range(round(seconds * 10)):
            self.time_s += 0.1
            self.context.camera.scene = replace(scene, time_s=self.time_s)
            self.context.camera.seen.emit(self.context.camera.scene)
