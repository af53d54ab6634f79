"""An entry in the applications menu of a Linux desktop, which also opens a deck on a double click."""

import re
import subprocess
import sys
from pathlib import Path

import platformdirs

from facetop import paths
from facetop.errors import FacetopError
from facetop.i18n import tr

MIME_TYPE = "application/x-facetop-deck"
# As a kind of zip, it keeps its type with file managers that also look at the content.
_MIME_INFO = f"""\
<?xml version="1.0" encoding="UTF-8"?>
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="{MIME_TYPE}">
    <comment>facetop deck</comment>
    <comment xml:lang="fr">Paquet facetop</comment>
    <sub-class-of type="application/zip"/>
    <glob pattern="*.facedeck"/>
  </mime-type>
</mime-info>
"""
# Each tool, its package on Debian and Fedora alike, and the folder that it indexes.
_INDEXERS = (
    ("update-mime-database", "shared-mime-info", "mime"),
    ("update-desktop-database", "desktop-file-utils", "applications"),
)


def install_entry() -> list[Path]:
    """Install the Linux menu entry and the MIME type of deck files, and return both files.

    Raises:
        FacetopError: This is not Linux, or a file cannot be written.
    """
    if sys.platform != "linux":
        raise FacetopError(
            tr("Menu entries are for Linux. Elsewhere, make a shortcut to the facetop command.")
        )
    icon = paths.home() / "icon.png"
    with paths.replacing(icon) as scratch:
        scratch.write_bytes((paths.CARD_IMAGES / "icon.png").read_bytes())
    # The Desktop Entry Specification quotes an argument, then escapes the whole value again.
    python = re.sub(r'(["`$\\])', r"\\\1", sys.executable).replace("\\", "\\\\").replace("%", "%%")
    lines = (
        "[Desktop Entry]",
        "Type=Application",
        "Name=facetop",
        "Comment=Grimace trainer and party referee",
        "Comment[fr]=Entraîneur de grimaces et arbitre de soirée",
        # Without -P, a Python file that lies beside the deck could be taken for a library.
        f'Exec="{python}" -P -m facetop %f',
        f"MimeType={MIME_TYPE};",
        f"Icon={icon}",
        "Categories=Game;CardGame;",
        "StartupWMClass=facetop",
    )
    share = platformdirs.user_data_path()
    texts = {
        share / "applications" / "facetop.desktop": "\n".join(lines) + "\n",
        share / "mime" / "packages" / "facetop.xml": _MIME_INFO,
    }
    for path, text in texts.items():
        path.parent.mkdir(parents=True, exist_ok=True)
        with paths.replacing(path) as scratch:
            scratch.write_text(text, encoding="utf-8")
    return list(texts)


def refresh_databases() -> list[str]:
    """Update the Linux desktop's MIME and menu caches after `install_entry`.

    Returns a message for each tool that did not run.
    """
    problems = []
    for tool, package, folder in _INDEXERS:
        try:
            subprocess.run([tool, platformdirs.user_data_path() / folder], check=True, capture_output=True)
        except (OSError, subprocess.CalledProcessError):
            problems.append(
                tr(
                    "{tool} did not run, so a double click may not open a deck. "
                    "Install {package}, then run this again.",
                    tool=tool,
                    package=package,
                )
            )
    return problems
