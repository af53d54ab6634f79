"""What is wrong on this machine, and how to mend it."""

import itertools
from collections.abc import Callable, Iterator
from contextlib import closing
from importlib import metadata
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from facetop import paths
from facetop.checks import libraries
from facetop.checks.advice import advice_on
from facetop.checks.voice import check_voice
from facetop.deck import standard_deck
from facetop.errors import FacetopError
from facetop.files import explain_os_error
from facetop.i18n import tr
from facetop.settings import Settings

if TYPE_CHECKING:
    from facetop.judge import Scene

_MEDIAPIPE = "0.10.21"
_OPENCV_WHEELS = (
    "opencv-python",
    "opencv-python-headless",
    "opencv-contrib-python",
    "opencv-contrib-python-headless",
)
_FRAMES = 30  # a webcam takes about a second to set its exposure


class Finding(NamedTuple):
    """The result of one `facetop doctor` check: its name, whether it passed, and what to tell the user.

    `ok` is None for what the self-test skipped or could not measure.
    """

    check: str
    ok: bool | None
    text: str


def examine(source: str | None) -> Iterator[Finding]:
    """Check the window, libraries, data folder, models, cards, voice, camera and light; yield each finding.

    `source` is a camera, a file or "demo". None is the camera that the app would open.
    """
    look = _CameraChecks(source)
    checks: dict[str, Callable[[], str]] = {
        tr("Window"): _window,
        tr("Libraries"): _packages,
        tr("Data folder"): _home,
        tr("Models"): _models,
        tr("Cards"): _cards,
        tr("Voice"): check_voice,
        tr("Camera"): look.camera,
        tr("Light"): look.light,
    }
    for name, check in checks.items():
        try:
            yield Finding(name, True, check())
        except FacetopError as error:
            yield Finding(name, False, str(error))
        except OSError as error:
            yield Finding(name, False, explain_os_error(error))
        except Exception as error:  # a doctor must outlive whatever it finds
            yield Finding(name, False, tr("{reason}. Install facetop again.", reason=repr(error)))


def _window() -> str:
    libraries.require_window()
    found = f"Qt {metadata.version('pyside6-essentials')}"
    try:
        libraries.require(libraries.SOUND)
    except FacetopError as error:  # no fault: the app plays without
        return " ".join([f"{found}.", tr("There will be no sound."), str(error)])
    return found


def _packages() -> str:
    libraries.require_faces()
    installed = {dist.name.lower().replace("_", "-"): dist.version for dist in metadata.distributions()}
    if len(wheels := [name for name in _OPENCV_WHEELS if name in installed]) > 1:
        raise FacetopError(
            tr(
                "{names} overwrite each other. Uninstall them all, then install facetop again.",
                names=", ".join(wheels),
            )
        )
    if installed.get("mediapipe") != _MEDIAPIPE:
        raise FacetopError(
            tr(
                "facetop needs MediaPipe {version}, which stays offline. Install facetop again.",
                version=_MEDIAPIPE,
            )
        )
    return ", ".join(f"{name} {installed[name]}" for name in ("mediapipe", *wheels, "numpy"))


def _home() -> str:
    paths.check_home()
    return str(paths.home())


def _models() -> str:
    from facetop.judge import Watcher, library
    from facetop.judge.demo import Demo

    for name in library.names():
        library.load(name)
    with Watcher() as watcher:
        if not watcher.watch(next(Demo().unpaced())).faces:
            raise FacetopError(tr("The test picture's face was not found. Install facetop again."))
    return tr("The judge reads its test picture.")


def _cards() -> str:
    from facetop.deck.files import deck_keys, open_deck

    for card, frame in itertools.product(standard_deck(), ("white", "purple")):
        card.picture(frame)
    return ", ".join(f"{key} ({len(open_deck(key))})" for key in ("standard", *deck_keys()))


def chosen_camera() -> str:
    """The source of the camera that the app would open."""
    from facetop.vision.cameras import remembered_camera

    with closing(Settings()) as settings:
        return remembered_camera(settings)


class _CameraChecks:
    """One look through the camera serves two checks."""

    def __init__(self, source: str | None) -> None:
        self._given = source
        self._scene: Scene | None = None

    def camera(self) -> str:
        from facetop.judge import Watcher
        from facetop.judge.demo import Demo
        from facetop.vision.cameras import CameraRequest, is_camera, list_cameras
        from facetop.vision.sources import camera_frames, read_frames

        source = self._given or chosen_camera()
        if wanted := CameraRequest(source) if is_camera(source) else None:
            frames = camera_frames(wanted)
        else:
            frames = Demo().unpaced() if source == "demo" else read_frames(Path(source))
        try:
            with Watcher() as watcher, closing(frames):
                for frame in itertools.islice(frames, _FRAMES):
                    self._scene = watcher.watch(frame)
        except FacetopError as error:
            devices = list_cameras() if wanted else []
            if others := [one for one in devices if wanted and one != wanted.among(devices)]:
                advice = tr("Try: facetop --source {number}", number=others[0].addresses[0].number)
                # A number means Media Foundation's camera first, so it may not reach a DirectShow one.
                if CameraRequest(str(others[0].addresses[0].number)).among(devices) == others[0]:
                    raise FacetopError(f"{error} {advice} ({others[0].name})") from error
            raise
        size = "{1} × {0}".format(*frame.frame_bgr.shape)
        return f"{wanted.name}, {size}" if wanted and wanted.name else size

    def light(self) -> str:
        from facetop.vision.sources import BLACK, BLACK_PICTURE

        if self._scene is None:
            raise FacetopError(tr("It cannot be checked until the camera works."))
        if self._scene.frame_bgr.max() <= BLACK:
            raise FacetopError(tr(BLACK_PICTURE))
        if self._scene.dim:
            raise FacetopError(advice_on("dark"))
        if self._scene.main is None:
            raise FacetopError(tr("No face was seen. Sit in front of the camera, and run this again."))
        if trouble := self._scene.main.verdict.trouble:
            raise FacetopError(advice_on(trouble))
        return tr("Your face is bright enough.")
