"""Film a party in the real window, played by rendered faces or real photos: a video, or numbered stills."""

import argparse
import math
import os
import tempfile
from collections.abc import Iterator, Sequence
from pathlib import Path

import cv2
import numpy as np
from PIL import ImageQt
from PySide6.QtWidgets import QApplication

from facetop import i18n
from facetop.lab.party.films import FILMS
from facetop.lab.party.shoot import FilmSet
from facetop.lab.room.actors import load_actors
from facetop.lab.room.guests import Manner, Room
from facetop.lab.room.whole_evening import Sofa, whole_evening
from facetop.vision import FaceFinder


def _frames(shoot: FilmSet, options: argparse.Namespace) -> Iterator[None]:
    if options.film != "evening":
        return FILMS[options.film](shoot, options.players)
    with FaceFinder() as finder:
        actors = load_actors(options.people, finder, options.players)
    return whole_evening(Sofa(shoot, Room(actors, [Manner.CALM] * len(actors))))


def main(parser: argparse.ArgumentParser, argv: Sequence[str]) -> None:
    """The `film-party` command: record a party game or a whole evening, as a video or screenshots."""
    parser.add_argument("film", choices=[*FILMS, "evening"])
    parser.add_argument("--people", type=Path, help="for the evening: five folders, as for measure-room")
    parser.add_argument("out", type=Path, help="an .mp4 file, or else a folder for a still of each second")
    parser.add_argument("--language", choices=i18n.LANGUAGES, default="en")
    parser.add_argument("--height", type=int, choices=(720, 768, 1080), default=720)
    parser.add_argument("--players", type=int, choices=range(3, 9), default=5)
    parser.add_argument("--fps", type=int, choices=range(5, 31), default=10, metavar="5..30")
    options = parser.parse_args(argv)
    if options.film == "evening" and not options.people:
        parser.error("the evening needs --people")
    i18n.set_language(options.language)
    size, video = (2 * math.ceil(options.height * 8 / 9), options.height), options.out.suffix == ".mp4"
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
        for number, _ in enumerate(_frames(shoot, options)):
            if writer:
                still = ImageQt.fromqpixmap(shoot.window.grab()).convert("RGB").resize(size)
                writer.write(np.asarray(still)[..., ::-1])
            elif number % options.fps == 0:
                shoot.window.grab().save(str(options.out / f"{number // options.fps:03}.jpg"))
        if writer:
            writer.release()
        shoot.window.close()
