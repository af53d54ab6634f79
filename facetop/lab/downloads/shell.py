"""Running the programs that a build needs."""

import shutil
import subprocess
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from facetop.errors import FacetopError
from facetop.files import explain_os_error

ROOT = Path(__file__).resolve().parents[3]


class BuildError(FacetopError):
    """Raised when building or testing a release package fails. The message says how to fix it."""


@contextmanager
def explained() -> Iterator[None]:
    """A context that turns a failure into an exit with its message, and no traceback."""
    try:
        yield
    except FacetopError as error:
        sys.exit(str(error))
    except OSError as error:
        sys.exit(explain_os_error(error))


def program(name: str, debian_package: str) -> str:
    """The path of a program. Raises BuildError, naming the package to install, if it is missing."""
    if not (found := shutil.which(name)):
        raise BuildError(f"{name} is missing. Run: sudo apt install {debian_package}")
    return found


def run(*command: str | Path, **options: Any) -> str:
    """Run a command, and return what it prints. Raises BuildError, with its output, if it fails."""
    done = subprocess.run(command, capture_output=True, encoding="utf-8", errors="replace", **options)
    if done.returncode:
        words = " ".join(map(str, command))
        raise BuildError(f"{words} ended with {done.returncode}:\n{done.stdout[-2000:]}{done.stderr[-2000:]}")
    return done.stdout


def remove(folder: Path, *patterns: str) -> None:
    """Delete the files and folders in `folder` that match these glob patterns."""
    for path in [path for pattern in patterns for path in folder.glob(pattern)]:
        if path.is_dir() and not path.is_symlink():
            shutil.rmtree(path)
        else:
            path.unlink(missing_ok=True)
