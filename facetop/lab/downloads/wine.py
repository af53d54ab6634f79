"""Trying the Windows download under Wine, in a prefix of its own."""

import hashlib
import os
import shutil
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from functools import partial
from importlib import metadata
from pathlib import Path

from facetop.lab.downloads import trial, wheels
from facetop.lab.downloads.shell import ROOT, program, remove, run
from facetop.lab.downloads.trial import expect, lines

_FONTS = "/usr/share/fonts/truetype/dejavu"
_PATIENCE_S = 120
_INPUTS = "Fête de Noël, 顔"
# Wine would load its own in their place, and so hide one that is missing or too old.
_SHIPPED_RUNTIME = "concrt140,msvcp140,msvcp140_1,msvcp140_2,vcomp140,vcruntime140,vcruntime140_1"
_SAMPLES = ROOT / "tests" / "samples"
# A data folder as the first release left it, and what the window is to find there.
_RELEASED = {
    **{f"{name}.sqlite": f"{name}-v1.sqlite" for name in ("settings", "practice", "party", "phones")},
    "decks/cousins.facedeck": "deck-v1.facedeck",
    "models/ours.npz": "model-v1.npz",
}
_FOUND = {
    "language": "fr",
    "attempts": {"Zoé": 3},
    "moves": {"faces": 4, "words": 8},
    "decks": {"cousins": 4},
    "models": ["ours"],
}
_KEYS = (
    r"HKCU\Software\Microsoft\Windows\CurrentVersion\Uninstall\facetop",
    r"HKCU\Software\Classes\.facedeck",
    r"HKCU\Software\Classes\facetop.deck",
)
_TEST_TOOLS = (
    "babel",
    "hypothesis",
    "moderngl",
    "packaging",
    "playwright",
    "pytest",
    "pytest-qt",
    "pytest-timeout",
    "pytest-xdist",
)


class Windows:
    """A new Wine prefix in `folder`, posing as Windows 10."""

    def __init__(self, folder: Path) -> None:
        self.wine = program("wine", "wine")
        self.settings = {
            name: value for name, value in os.environ.items() if name not in ("CI", "FACETOP_HOME")
        }
        self.settings |= {
            "WINEPREFIX": str(folder),
            "WINEDEBUG": "-all",
            # No offers to download .NET and a browser, and no entries in the Linux desktop's menu.
            "WINEDLLOVERRIDES": f"mscoree,mshtml,winemenubuilder.exe=;{_SHIPPED_RUNTIME}=n",
            "WINEQT_QPA_PLATFORM": "offscreen",
            # Offscreen, Qt would have no font on Windows, and take every letter for a wide square.
            "WINEQT_QPA_FONTDIR": f"Z:{_FONTS}",
            "LC_ALL": "C.UTF-8",
            # The user's folders, and so facetop's, then have a space and accents in their paths.
            **dict.fromkeys(("USER", "WINEUSERNAME"), "Zoé Noël"),
        }
        self.run("winecfg", "-v", "win10")
        self.drive = folder / "drive_c"
        (user,) = (one for one in (self.drive / "users").iterdir() if one.name != "Public")
        self.data = user / "AppData/Local/facetop"
        self.program = user / "AppData/Local/Programs/facetop"
        self.entry = user / "AppData/Roaming/Microsoft/Windows/Start Menu/Programs/facetop.lnk"
        self.python = self.program / "runtime" / "python.exe"

    def run(self, *command: str | Path, cwd: Path | None = None) -> str:
        """Run a Windows program, and return what it prints. Raises BuildError if it fails."""
        # Python under Wine needs pipes for all three streams: it cannot start on a file.
        return run(self.wine, *command, env=self.settings, cwd=cwd, input="")

    def programs(self, folder: Path) -> tuple[trial.Program, trial.Program]:
        """The installed facetop and its Python, as functions that run them in `folder`."""
        command = self.program / "facetop.exe"
        return partial(self.run, command, cwd=folder), partial(self.run, self.python, cwd=folder)

    def uninstall(self) -> None:
        """Remove facetop, and wait until it has gone."""
        self.run(self.program / "uninstall.exe", "/S")
        self.server("--wait")  # the uninstaller goes on as a copy of itself

    def status(self, *command: str | Path) -> int:
        """Run a Windows program, and return its exit status."""
        return subprocess.run(
            [self.wine, *command], env=self.settings, input=b"", capture_output=True
        ).returncode

    def open(self, file: Path) -> None:
        """Open a file as a double click would: what opens has no streams, and is not waited for."""
        quiet = subprocess.DEVNULL
        command = [self.wine, "start", "/unix", str(file)]
        subprocess.run(command, env=self.settings, stdin=quiet, stdout=quiet, stderr=quiet, check=True)

    def keys(self) -> list[str]:
        """Those of facetop's registry keys that exist."""
        return [key for key in _KEYS if not self.status("reg", "query", key)]

    def server(self, flag: str) -> None:
        """Run wineserver with a flag, such as "--kill" or "--wait"."""
        subprocess.run([program("wineserver", "wine"), flag], env=self.settings, check=False)


@contextmanager
def _installed(download: Path, samples: Mapping[str, str] = _RELEASED) -> Iterator[Windows]:
    with tempfile.TemporaryDirectory() as scratch:
        windows = Windows(Path(scratch))
        try:
            for name, sample in samples.items():
                (windows.data / name).parent.mkdir(parents=True, exist_ok=True)
                shutil.copyfile(_SAMPLES / sample, windows.data / name)
            windows.run(download, "/S")
            yield windows
        finally:
            windows.server("--kill")


def _contents(folder: Path) -> dict[Path, bytes]:
    return {file: hashlib.sha256(file.read_bytes()).digest() for file in folder.rglob("*") if file.is_file()}


def try_download(download: Path, video: Path | None, card: str) -> None:
    """Smoke-test the Windows installer under Wine: install, play, upgrade and remove, checking each step.

    `video` shows somebody who rests, then pulls `card`. By default, the demo's face does.
    """
    with _installed(download) as windows:
        print(run(windows.wine, "--version").strip())
        expect("It is in the Start menu", windows.entry.is_file())
        expect("It is among the apps, and owns .facedeck", len(windows.keys()) == len(_KEYS))
        whole = _contents(windows.program)
        _play(windows, video, card)
        _double_click(windows)
        _upgrade(windows, download, whole)
        data = _contents(windows.data)
        windows.uninstall()
        expect("It is removed", not (windows.program.exists() or windows.entry.exists() or windows.keys()))
        expect("The data stays", _contents(windows.data) == data)


def _play(windows: Windows, video: Path | None, card: str) -> None:
    film = trial.lay_out(folder := windows.drive / _INPUTS, video, card).name
    photo = rf"C:\{folder.name}\photos\{card}.jpg"
    (here,) = lines(run(sys.executable, "-m", "facetop", "judge", f"photos/{card}.jpg", "--json", cwd=folder))
    (there,) = lines(windows.run(windows.program / "facetop.exe", "judge", photo, "--json"))
    best = there["faces"][0]["top"][0]
    expect("A photo in a folder with accents gets Linux's verdict", best == here["faces"][0]["top"][0], best)
    steps = ("stored", "party", "card")
    found, game, won = lines(windows.run(windows.python, "visitor.py", film, card, *steps, cwd=folder))
    expect("The first release's data opens", all(found[key] == _FOUND[key] for key in _FOUND), found)
    expect("A game is played to its end", game["places"], game)
    expect("The window awards the card on the video", won["won"], won)
    trial.check_computer(*windows.programs(folder), film, card)
    trial.check_training(*windows.programs(folder), folder, card)


def _double_click(windows: Windows) -> None:
    """On the Start menu's entry, and then on a deck, which that window is to take."""
    # Wine's shell, unlike Windows', reads only the machine's file types.
    for key in _KEYS[1:]:
        windows.run("reg", "copy", key, key.replace("HKCU", "HKLM"), "/s", "/f")
    shutil.copyfile(_SAMPLES / "deck-v2.facedeck", deck := windows.drive / "de Mémé.facedeck")
    for what, file, sign in (
        ("The Start menu opens the window", windows.entry, windows.data / "window.lock"),
        ("A double click adds a deck", deck, windows.data / "decks" / deck.name),
    ):
        windows.open(file)
        last_s = time.monotonic() + _PATIENCE_S
        while not sign.exists() and time.monotonic() < last_s:
            time.sleep(0.5)
        expect(what, sign.exists())
    windows.server("--kill")
    windows.server("--wait")


def _upgrade(windows: Windows, download: Path, whole: dict[Path, bytes]) -> None:
    (stale := windows.python.parent / "Lib/site-packages/facetop/gone.py").touch()
    data = _contents(windows.data)
    command = [windows.wine, str(windows.python), "-c", "print(flush=True); input()"]
    pipe = subprocess.PIPE
    with subprocess.Popen(command, env=windows.settings, stdin=pipe, stdout=pipe, stderr=pipe) as running:
        assert running.stdout
        running.stdout.readline()
        refused = windows.status(download, "/S")
        running.communicate(b"\n")
    expect("No upgrade starts while facetop runs", refused and stale.exists())
    windows.run(download, "/S")
    expect("After an upgrade, only the new files are there", _contents(windows.program) == whole)
    expect("It keeps the data", _contents(windows.data) == data)


def try_upgrade(download: Path, older: Path, video: Path | None, card: str) -> None:
    """Install an older release under Wine, make data with it, upgrade it, and check the files and the data.

    Args:
        download: The new installer.
        older: The installer of 0.2.0 or later.
        video: Somebody who rests, then pulls `card`. By default, the demo's face.
        card: The card that the player wins, before the upgrade and after it.
    """
    with _installed(older, samples={}) as windows:
        film = trial.lay_out(folder := windows.drive / _INPUTS, video, card).name
        facetop, python = windows.programs(folder)
        visit = partial(python, "visitor.py", film, card)
        old_version = facetop("--version").strip()
        facetop("deck", "import", "photos", "--with-standard", "--name", "Mémé")
        facetop("train", "photos.csv", "--alone")
        _, won, begun = lines(visit("player", "card", "half_party"))
        expect(f"{old_version} awards the card", won["won"], won)
        (made,) = lines(visit("stored"))
        expect(f"{old_version} makes a player, a saved game, a deck and a model", all(made.values()), made)
        data, old_files = _contents(windows.data), _contents(windows.program)

        windows.run(download, "/S")
        upgraded = _contents(windows.program)
        expect("The upgrade changes no byte of the data", _contents(windows.data) == data)
        version = facetop("--version").strip()
        listed = windows.run("reg", "query", _KEYS[0], "/v", "DisplayVersion").split()[-1]
        expect(
            "The new version starts, and is among the apps",
            old_version != version == f"facetop {listed}",
            version,
        )
        found, game, won = lines(visit("stored", "party", "card"))
        expect("It finds all the data", found == made, found)
        expect(
            "The saved game goes on to its end", game["at_first"] == begun["scores"] and game["places"], game
        )
        expect("The player wins the card again", won["won"], won)
        (photo,) = lines(facetop("judge", f"photos/{card}.jpg", "--model", made["models"][0], "--json"))
        expect("The old model reads the card", photo["faces"][0]["card"] == card)

        windows.uninstall()
        windows.run(download, "/S")
        gone = f"{len(old_files.keys() - upgraded.keys())} old files have gone"
        expect(
            "The upgrade left the very files of a new install", _contents(windows.program) == upgraded, gone
        )


def run_tests(download: Path, arguments: Sequence[str]) -> int:
    """Install the Windows release under Wine, run the test suite on it, and return pytest's status."""
    with _installed(download) as windows:
        project, tools = windows.drive / "project" / "facetop", windows.drive / "tools"
        for name in ("docs", "scripts", "tests"):
            shutil.copytree(ROOT / name, project / name, ignore=shutil.ignore_patterns("__pycache__"))
        for name in ("LICENSE", "README.md", "pyproject.toml", "requirements.lock"):
            shutil.copy(ROOT / name, project)
        (project.parent / "shared").symlink_to(ROOT.parent / "shared")
        site = windows.python.parent / "Lib" / "site-packages"
        shutil.copytree(ROOT / "facetop" / "lab", site / "facetop" / "lab")
        for names, flags in ((_TEST_TOOLS, []), (["pillow-heif"], ["--no-deps"])):
            pins = [f"{name}=={metadata.version(name)}" for name in names]
            run(*wheels.install_command("windows", tools), *flags, *pins, cwd=windows.drive)
        (site / "tests.pth").write_text("C:\\tools\nC:\\project\\facetop\n", encoding="utf-8")
        command = [windows.wine, str(windows.python), "-u", "-m", "pytest", *arguments]
        pipe = subprocess.PIPE
        with subprocess.Popen(
            command, env=windows.settings, cwd=project, stdin=pipe, stdout=pipe, stderr=subprocess.STDOUT
        ) as tests:
            for line in tests.stdout or ():
                print(line.decode("cp1252", errors="replace").rstrip(), flush=True)
        return tests.returncode


def compare_launches(download: Path, video: Path | None, card: str) -> None:
    """Print how long the Windows release takes to start under Wine, beside this source checkout there."""
    with _installed(download) as windows:
        film = trial.lay_out(folder := windows.drive / "trial", video, card).name
        shutil.copytree(windows.python.parent, plain := windows.drive / "checkout")
        remove(plain, "Lib/site-packages")
        (folder / "wanted.txt").write_text(wheels.requirements("windows", whole=True), encoding="utf-8")
        site = plain / "Lib" / "site-packages"
        run(*wheels.install_command("windows", site), "--no-deps", "--requirement", "wanted.txt", cwd=folder)
        (site / "facetop.pth").write_text(f"Z:{ROOT}\n", encoding="utf-8")
        judge, look = ("judge", f"photos/{card}.jpg"), ("visitor.py", film, card, "verdict")
        python = plain / "python.exe"
        for what, one, other in (
            ("facetop judge", [windows.program / "facetop.exe", *judge], [python, "-m", "facetop", *judge]),
            ("The window", [windows.python, *look], [python, *look]),
        ):
            commands = ([windows.wine, *map(str, command)] for command in (one, other))
            trial.compare_launches(what, *commands, env=windows.settings, cwd=folder)
