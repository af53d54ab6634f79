"""An entry in the applications menu of a Linux desktop."""

import re
import sys
from pathlib import Path

import platformdirs

from facetop import paths
from facetop.errors import FacetopError
from facetop.i18n import tr


def install_entry() -> Path:
    if sys.platform != "linux":
        raise FacetopError(
            tr("Menu entries are for Linux. Elsewhere, make a shortcut to the facetop command.")
        )
    icon = paths.home() / "icon.png"
    with paths.replacing(icon) as scratch:
        scratch.write_bytes((paths.CARD_IMAGES / "icon.png").read_bytes())
    folder = platformdirs.user_data_path() / "applications"
    folder.mkdir(parents=True, exist_ok=True)
    # The Desktop Entry Specification quotes an argument, then escapes the whole value again.
    python = re.sub(r'(["`$\\])', r"\\\1", sys.executable).replace("\\", "\\\\").replace("%", "%%")
    lines = (
        "[Desktop Entry]",
        "Type=Application",
        "Name=facetop",
        "Comment=Grimace trainer and party referee",
        "Comment[fr]=Entraîneur de grimaces et arbitre de soirée",
        f'Exec="{python}" -m facetop',
        f"Icon={icon}",
        "Categories=Game;CardGame;",
        "StartupWMClass=facetop",
    )
    with paths.replacing(folder / "facetop.desktop") as scratch:
        scratch.write_text("\n".join(lines) + "\n", encoding="utf-8")
    return folder / "facetop.desktop"
