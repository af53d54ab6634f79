"""What the user's folders and zips name: which file shows which person making which grimace."""

import re
import zipfile
from collections import defaultdict
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from natsort import natsorted, ns

from facetop.archives import MB, Limit, open_archive
from facetop.deck import Deck, standard_deck
from facetop.deck.recipe import REST_NAMES
from facetop.errors import FacetopError
from facetop.files import is_clutter, list_folder
from facetop.i18n import tr
from facetop.training.csv_lists import from_list
from facetop.training.entry import SPLITS, TEST, TRAIN, Entry
from facetop.training.labels import Labels, folded
from facetop.training.recording import SUFFIX

_ZIP_LIMIT = Limit(8192 * MB, 100_000)
_ZIPS = (".zip", ".tm")
_VIDEOS = (".mp4", ".m4v", ".mov", ".mkv", ".webm", ".avi", ".ogv", ".flv", ".wmv", ".mpg", ".mpeg", ".mts")
_PHOTOS = (".jpg", ".jpeg", ".png", ".heic", ".avif", ".webp", ".tif", ".tiff", ".bmp", ".gif")
_DEEPEST = 5  # levels of folders that are looked into: a link may lead round in a circle
_ENCRYPTED, _UTF8 = 0x1, 0x800  # flags of a zip's member
# Teachable Machine names a class's zip "LABEL-samples.zip", and a project's pictures "LABEL-!-7.jpg".
_SAMPLES = re.compile(r"(.+)-samples( ?\(\d+\))?")
_COUNTED = ("class", "classe", "face", "grimace", "card", "carte")  # words whose number tells labels apart
_PROJECT_SEPARATOR = "-!-"
_TRAINED_MODELS = ("weights.bin", "keras_model.h5", "model_unquant.tflite", "model.tflite", "saved_model.pb")


class _File(NamedTuple):
    """A file, and the names of the folders that lead to it."""

    folders: tuple[str, ...]
    entry: Entry


def entries(source: Path, deck: Deck | None = None, alone: bool = True) -> list[Entry]:
    """List the photos, videos and recordings of a folder, a zip or a CSV list; or else the file itself.

    Args:
        source: What the user named.
        deck: Its cards' names tell labels from people's names. By default, the standard deck.
        alone: Whether it is the only source. Among several, a folder with no subfolder is one label.

    Raises:
        FacetopError: It holds nothing to read, or its layout makes no sense.
    """
    suffix = source.suffix.lower()
    if source.is_dir():
        files = list(_in_folder(source, ()))
    elif suffix in _ZIPS:
        files = _unwrapped(_in_zip(source), depth=1)  # its one outer folder is seldom a person
    elif suffix in (SUFFIX, *_VIDEOS, *_PHOTOS):
        files = [_File((), Entry(source))]
    else:
        return from_list(source)
    if not files:
        raise FacetopError(
            tr(
                "{path} holds no photos. Lay them out as person/card/photo.jpg or card/photo.jpg.",
                path=source,
            )
        )
    is_label = Labels(deck or standard_deck()).knows
    name = source.resolve().name if source.is_dir() else source.stem
    files = _unwrapped(_split(files, SPLITS.get(folded(name), "")))
    if deep := next((file for file in files if len(file.folders) > 2 and not _is_recording(file)), None):
        raise FacetopError(
            tr(
                "{path} is too many folders deep to tell its label. "
                "Lay the photos out as person/card/photo.jpg, or list them in a CSV file.",
                path=deep.entry.path,
            )
        )
    is_one_label = is_label(name) or not (alone or any(file.folders for file in files))
    return _labelled(files, is_label, name if is_one_label and suffix not in _VIDEOS + _PHOTOS else "")


def _in_folder(folder: Path, above: tuple[str, ...]) -> Iterator[_File]:
    for path in list_folder(folder):
        if path.is_dir() and len(above) < _DEEPEST:
            yield from _in_folder(path, (*above, path.name))
        elif path.suffix.lower() in _ZIPS:
            files = _in_zip(path)
            # It counts as a folder, unless its own folders say all that there is to say.
            is_whole = _SAMPLES.fullmatch(path.stem) or any(len(file.folders) > 1 for file in files)
            own = () if is_whole else (path.stem,)
            yield from (_File((*above, *own, *folders), entry) for folders, entry in files)
        else:
            yield _File(above, Entry(path))


def _in_zip(path: Path) -> list[_File]:
    with open_archive(path, path, _ZIP_LIMIT):
        archive = zipfile.ZipFile(path)  # it stays open for as long as an entry refers to it
    files = []
    for info in natsorted(archive.infolist(), key=lambda info: info.filename, alg=ns.PATH | ns.IGNORECASE):
        *folders, name = _names_in(info)
        if name in _TRAINED_MODELS:
            raise FacetopError(
                tr(
                    '{path} holds a trained model, and no photos. In Teachable Machine, choose "Download '
                    'project as file" or "Download Samples".',
                    path=path,
                )
            )
        if info.flag_bits & _ENCRYPTED or info.compress_type not in (
            zipfile.ZIP_STORED,
            zipfile.ZIP_DEFLATED,
        ):
            raise FacetopError(
                tr(
                    "{path} has a password, or an unusual compression. Unpack it, and give the folder.",
                    path=path,
                )
            )
        if name and not is_clutter(name) and not any(is_clutter(folder, True) for folder in folders):
            files.append(_File(tuple(folders), Entry(path.joinpath(*folders, name), member=(archive, info))))
    # A zip of a folder holds that folder.
    if {file.folders[:1] for file in files} == {(path.stem,)}:
        files = [_File(folders[1:], entry) for folders, entry in files]
    if samples := _SAMPLES.fullmatch(path.stem):
        files = [_File(folders or (samples[1],), entry) for folders, entry in files]
    return files


def _names_in(info: zipfile.ZipInfo) -> list[str]:
    """The folders of a zip's member, then its name, which is empty for a folder."""
    name = info.filename
    if not info.flag_bits & _UTF8:
        with suppress(UnicodeError):  # a Mac writes UTF-8 without saying so
            name = name.encode("cp437").decode()
    *folders, name = re.split(r"[/\\]", name)
    return [*(folder for folder in folders if folder not in ("", ".")), name]


def _split(files: list[_File], split: str) -> list[_File]:
    """Take out the folders named train and test, where both lie side by side, and note which is whose."""
    sides = defaultdict(set)
    for folders, _ in files:
        for depth, name in enumerate(folders):
            sides[folders[:depth]].add(SPLITS.get(folded(name)))

    def split_off(folders: tuple[str, ...], entry: Entry) -> _File:
        for depth, name in enumerate(folders):
            if {TRAIN, TEST} <= sides[folders[:depth]] and (side := SPLITS.get(folded(name))):
                return _File(folders[:depth] + folders[depth + 1 :], replace(entry, split=side))
        return _File(folders, replace(entry, split=split))

    return [split_off(*file) for file in files]


def _unwrapped(files: list[_File], depth: int = 2) -> list[_File]:
    """The files without the outer folders that hold them all, while some lie more than `depth` deep."""
    while len({file.folders[:1] for file in files}) == 1 and any(len(file.folders) > depth for file in files):
        files = [_File(folders[1:], entry) for folders, entry in files]
    return files


def _labelled(files: list[_File], is_label: Callable[[str], bool], source_label: str) -> list[Entry]:
    """Give each file the label and the person that its folders and its name stand for."""
    outer, inner = ({file.folders[depth] for file in files if len(file.folders) == 2} for depth in (0, 1))
    if sum(map(is_label, outer)) > sum(map(is_label, inner)):  # card/person/photo.jpg
        files = [_File(folders[::-1], entry) for folders, entry in files]
    stems = defaultdict(set)
    for folders, entry in files:
        stems[folders].add(_label_in(entry.path, is_label))
    named_by_file = {folders: _are_labels(names - {""}, is_label) for folders, names in stems.items()}

    def labelled(folders: tuple[str, ...], entry: Entry) -> Entry:
        stem, first = _label_in(entry.path, is_label), folders[0] if folders else ""
        if _PROJECT_SEPARATOR in entry.path.name:
            return replace(entry, label=entry.path.name.rpartition(_PROJECT_SEPARATOR)[0])
        if len(folders) == 2:
            return replace(entry, person=first, label=folders[1])
        if folders and (is_label(first) or not named_by_file[folders]):
            samples = _SAMPLES.fullmatch(first)
            return replace(entry, label=samples[1] if samples else first)
        if not folders and source_label and (is_label(source_label) or not named_by_file[folders]):
            return replace(entry, label=source_label)
        trusted = named_by_file[folders] or is_label(stem) or entry.path.suffix.lower() in _VIDEOS
        return replace(entry, person=first, label=stem if trusted else "")

    return [labelled(*file) for file in files]


def _label_in(path: Path, is_label: Callable[[str], bool]) -> str:
    """A file's name as a label: "kiss 2" is a kiss, but "Class 2" is itself. Empty for a camera's name."""
    stem = re.sub(r" ?\(\d+\)$", "", path.stem)
    unnumbered = stem.rstrip("0123456789 _.-")
    if re.search(r"\d{4}", stem) and not is_label(unnumbered):
        return ""
    return stem if folded(unnumbered) in _COUNTED else unnumbered


def _are_labels(names: set[str], is_label: Callable[[str], bool]) -> bool:
    """Whether the names of one folder's files are labels, as in ana/rest.jpg and ana/kiss.jpg."""
    has_rest = any(folded(name) in REST_NAMES for name in names)
    return sum(map(is_label, names)) > 1 or (has_rest and len(names) > 1)


def _is_recording(file: _File) -> bool:
    return file.entry.path.suffix.lower() == SUFFIX
