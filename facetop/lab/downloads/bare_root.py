"""Trying the Linux download on the least that Debian installs, with no network, as a user with no rights."""

import os
import sys
import tempfile
from pathlib import Path

from facetop.lab.downloads import trial
from facetop.lab.downloads.shell import BuildError, program, run
from facetop.lab.downloads.trial import expect, lines

_NOBODY = 65534
_HOME = "home/Zoé et Noël"


def try_download(download: Path, root: Path, video: Path | None, card: str) -> None:
    """Unpack the Linux release archive in a minimal Debian root, and check that it works there.

    Args:
        download: The .tar.xz file.
        root: Made if it is not there, and kept for the next trial.
        video: Somebody who rests, then pulls `card`. By default, the demo's face.
        card: The card that must be awarded.
    """
    if os.geteuid():
        raise BuildError("Making and entering a bare root needs root's rights. Run this with sudo.")
    if not root.exists():
        run(program("debootstrap", "debootstrap"), "--variant=minbase", "bookworm", root)
    if not (root / "etc" / "debian_version").is_file():
        raise BuildError(f"{root} is not a Debian root. Name a folder that does not exist yet.")
    with tempfile.TemporaryDirectory(prefix=f"{_HOME} ", dir=root) as made:
        film = trial.lay_out(home := Path(made), video, card).name
        run("tar", "--extract", "--file", download, "--directory", home)
        os.chown(home, _NOBODY, _NOBODY)
        _try(root, home, film, card)


def _try(root: Path, folder: Path, film: str, card: str) -> None:
    home = f"/{folder.relative_to(root)}"
    # The new network has only its loopback, which the phones' server needs.
    no_network = (
        "unshare",
        "--net",
        "sh",
        "-c",
        '"$0" link set lo up && exec "$@"',
        program("ip", "iproute2"),
    )

    def inside(*command: str) -> str:
        alone = ("unshare", "--pid", "--fork", f"--root={root}", f"--wd={home}", "--mount-proc")
        user = (f"--setuid={_NOBODY}", f"--setgid={_NOBODY}")
        settings = (f"HOME={home}", "PATH=/usr/bin:/bin", "LANG=C.UTF-8", "QT_QPA_PLATFORM=offscreen")
        return run(*no_network, *alone, *user, "env", "-i", *settings, *command)

    def facetop(*arguments: str) -> str:
        return inside("facetop/facetop", *arguments)

    def python(*arguments: str) -> str:
        return inside("facetop/runtime/python", *arguments)

    expect("The root has no Python", not list(root.glob("usr/*/python*")))
    routes = inside("cat", "/proc/net/route").splitlines()[1:]
    expect("It has no network", not routes)
    awards = lines(facetop("judge", film, "--holds", "--json"))
    expect("The command awards the card on the video", card in [one["card"] for one in awards], awards)
    won, game = lines(python("visitor.py", film, card, "card", "party"))
    expect("The window awards it", won["won"], won)
    expect("A game of Top Face is played to its end", game["places"], game)
    trial.check_computer(facetop, python, film, card)
    trial.check_training(facetop, python, folder, card)


def compare_launches(download: Path, video: Path | None, card: str) -> None:
    """Print how long the Linux release archive's app takes to start, beside this source checkout."""
    with tempfile.TemporaryDirectory() as scratch:
        film = trial.lay_out(folder := Path(scratch), video, card)
        run("tar", "--extract", "--file", download, "--directory", folder)
        settings = {**os.environ, "FACETOP_HOME": str(folder / "data"), "QT_QPA_PLATFORM": "offscreen"}
        settings.pop("PYTHONDONTWRITEBYTECODE", None)  # the checkout may keep its compiled files too
        ours, python = folder / "facetop", Path(sys.executable)
        judge, look = ("judge", f"photos/{card}.jpg"), ("visitor.py", film.name, card, "verdict")
        for what, arguments, programs in (
            ("facetop judge", judge, (ours / "facetop", python.with_name("facetop"))),
            ("The window", look, (ours / "runtime" / "python", python)),
        ):
            commands = ([str(one), *arguments] for one in programs)
            trial.compare_launches(what, *commands, env=settings, cwd=folder)
