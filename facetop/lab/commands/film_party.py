"""Film a party game in the real window, played by rendered faces: a video, or numbered stills."""

import argparse
import os
import tempfile
from collections.abc import Sequence
from pathlib import Path

import cv2
import numpy as np
from PIL import ImageQt
from PySide6.QtWidgets import QApplication

from facetop import i18n
from facetop.lab.party.films import FILMS
from facetop.lab.party.shoot import FilmSet


def main(parser: argparse.ArgumentParser, argv: Sequence[str]) -> None:
    """The `film-party` command: record a party game played by rendered faces, as a video or screenshots."""
    parser.add_argument("film", choices=FILMS)
    parser.add_argument("out", type=Path, help="an .mp4 file, or else a folder for a still of each second")
    parser.add_argument("--language", choices=i18n.LANGUAGES, default="en")
    parser.add_argument("--height", type=int, choices=(720, 1080), default=720)
    parser.add_argument("--players", type=int, choices=range(3, 9), default=5)
    parser.add_argument("--fps", type=int, choices=range(5, 31), default=10, metavar="5..30")
    options = parser.parse_args(argv)
    i18n.set_language(options.language)
    size, video = (options.height * 16 // 9, options.height), options.out.suffix == ".mp4"
    with tempfile.TemporaryDirectory() as os.environ["FACETOP_HOME"]:
        app, shoot = QApplication(["facetop"]), FilmSet(options.fps)
        shoot.window.resize(*size)
        app.processEvents()
        (options.out.parent if video else options.out).mkdir(parents=True, exist_ok=True)
        writer = (
            cv2.VideoWriter(str(options.out), cv2.VideoWriter.fourcc(*"mp4v"), options.fps, size)
            if video
            else None
        )
        for number, _ in enumerate(FILMS[options.film](shoot, options.players)):
            if writer:
                still = ImageQt.fromqpixmap(shoot.window.grab()).convert("RGB").resize(size)
                writer.write(np.asarray(still)[..., ::-1])
            elif number % options.fps == 0:
                shoot.window.grab().save(str(options.out / f"{number // options.fps:03}.jpg"))
        if writer:
            writer.release()
        shoot.window.close()
