"""The licences of all that a download holds. A build stops at one that is unknown, or conflicts with ours."""

import csv
import re
import shutil
from collections.abc import Sequence
from dataclasses import dataclass
from fnmatch import fnmatch
from importlib import metadata
from pathlib import Path

from facetop.lab.downloads.shell import ROOT, BuildError

# The C libraries that wheels carry, by their files' names in lower case.
INSIDE = Path(__file__).with_name("inside.csv")
# Each lets an MIT program be passed on with it. The LGPL's libraries stay in files that can be replaced.
_ALLOWED = {
    *("0BSD", "AFL-2.1", "Apache-2.0", "BSD", "BSD-2-Clause", "BSD-3-Clause", "FTL", "HPND"),
    *("HPND-sell-variant", "IJG", "ISC", "MIT", "MIT-0", "MIT-CMU", "MIT-open-group", "MPL-2.0", "OpenSSL"),
    *("PSF-2.0", "Python-2.0", "Unicode-DFS-2016", "Zlib", "blessing", "bzip2-1.0.6", "libpng-2.0"),
    *("libtiff", "zlib-acknowledgement", "CPL-1.0 WITH LZMA-exception"),
    *("LGPL-2.1-only", "LGPL-2.1-or-later", "LGPL-3.0-only", "LGPL-3.0-or-later"),
    *("GPL-3.0-or-later WITH GCC-exception-3.1", "LicenseRef-libglvnd", "OFL-1.1"),
    *("LicenseRef-IntelSimplifiedSoftwareLicense", "LicenseRef-MicrosoftVisualCpp2015-2022Runtime"),
}
# How wheels that give no SPDX name spell theirs.
_SPELLINGS = {
    "3-Clause BSD License": "BSD-3-Clause",
    "Apache 2.0": "Apache-2.0",
    "BSD 3-Clause License": "BSD-3-Clause",
    "BSD License": "BSD",
    "MIT License": "MIT",
    "PSF": "PSF-2.0",
    "SIL OFL 1.1": "OFL-1.1",
}
_SOURCE_LINK = "(?i)(source|repository|github: repo|github,|code|home)"
# Qt's wheels hold no copy of these, and the LGPL asks for both.
_COMMON = [Path("/usr/share/common-licenses", name) for name in ("GPL-3", "LGPL-2.1", "LGPL-3")]
_PREFACE = """\
facetop is under the MIT licence. This download also holds the parts below, unchanged but for files left out.
Each line gives a part, its licence, and where its source is. The texts are in the folder "licences"; those
of a library inside a Python package are with that package's. You may replace any library under the LGPL with
your own build of it: they are all separate files in the folder "runtime".
Portions of this software are copyright © The FreeType Project (www.freetype.org). All rights reserved.
This software is based in part on the work of the Independent JPEG Group.
"""


@dataclass(frozen=True)
class Part:
    """One third-party component of a release package, with its licence, its source and its licence files."""

    name: str
    version: str
    licence: str
    source: str
    texts: Sequence[Path] = ()


def chosen(part: Part) -> str:
    """The licence under which we redistribute a component: the first that it offers and we allow."""
    for offer in part.licence.split(" OR "):
        if all(term in _ALLOWED for term in offer.split(" AND ")):
            return offer
    raise BuildError(
        f"{part.name} is under {part.licence or 'no stated licence'}, which is not known to suit ours. "
        "Leave it out of the download, or read its terms and add them to licences.py."
    )


def of_wheels(site: Path) -> list[Part]:
    """The licence details of every wheel that is installed in `site`."""
    return [_of_wheel(one, site) for one in metadata.distributions(path=[str(site)])]


def _of_wheel(wheel: metadata.Distribution, site: Path) -> Part:
    def fields(name: str) -> list[str]:
        return wheel.metadata.get_all(name) or []

    # Some put a whole licence in the field for its name.
    names = [*fields("License-Expression"), *(text for text in fields("License") if "\n" not in text)]
    names += [text.rpartition(" :: ")[2] for text in fields("Classifier") if text.startswith("License")]
    sources = (text for text in fields("Project-URL") if re.match(_SOURCE_LINK, text))
    links = [*(text.rpartition(" ")[2] for text in sources), *fields("Home-page")]
    files = [site / str(file) for file in wheel.files or ()]
    texts = [
        file for file in files if re.match("(?i)licen[cs]e|copying|notice|ofl", file.name) and file.is_file()
    ]
    name = next(iter(names), "")
    return Part(wheel.name, wheel.version, _SPELLINGS.get(name, name), next(iter(links), ""), texts)


def _is_library(file: Path) -> bool:
    """As against a Python module or a Qt plug-in, which are under the licence of their wheel."""
    module = re.search(r"\.(pyd|cpython-.*\.so|abi3\.so)$", file.name)
    return not module and "plugins" not in file.parts


def inside_wheels(binaries: Sequence[Path]) -> list[Part]:
    """The licence details of the C libraries among these files. Raises BuildError for an unknown one."""
    with INSIDE.open(encoding="utf-8", newline="") as table:
        rows = list(csv.DictReader(table))
    parts = set()
    for file in binaries:
        name = file.name.lower()
        fitting = [row for row in rows if any(fnmatch(name, pattern) for pattern in row["files"].split())]
        if not fitting and _is_library(file):
            raise BuildError(
                f"No licence is known for {file.name}. Leave it out, or add it to {INSIDE.name}."
            )
        # FFmpeg can be built under several licences, and says which.
        if any(row["name"] == "FFmpeg" for row in fitting) and b" license: LGPL " not in file.read_bytes():
            raise BuildError(f"{file.name} is not an LGPL build of FFmpeg. Take another wheel of OpenCV.")
        parts |= {Part(row["name"], "", row["licence"], row["source"]) for row in fitting}
    return list(parts)


def write(parts: Sequence[Part], folder: Path) -> None:
    """Write LICENCES.txt, and each part's own texts under licences/."""
    if missing := [str(text) for text in _COMMON if not text.is_file()]:
        raise BuildError(f"{', '.join(missing)} must go into the download. Build it on Debian or Ubuntu.")
    lines = []
    for part in sorted(parts, key=lambda part: part.name.lower()):
        lines.append(
            f"{part.name} {part.version}".strip() + f" | {chosen(part)} | {part.source}".rstrip(" |")
        )
        _copy(part.texts, folder / "licences" / part.name)
    _copy(_COMMON, folder / "licences")
    # The README credits the data from which the models are made.
    credits = (ROOT / "README.md").read_text(encoding="utf-8").partition("## Credits\n")[2]
    text = "\n".join([_PREFACE, *lines, re.sub(r"\[(.*?)\]\((.*?)\)", r"\1 (\2)", credits)])
    (folder / "LICENCES.txt").write_text(text, encoding="utf-8")


def _copy(texts: Sequence[Path], folder: Path) -> None:
    for number, text in enumerate(texts):
        folder.mkdir(parents=True, exist_ok=True)
        name = f"{number}-{text.name}" if (folder / text.name).exists() else text.name
        shutil.copyfile(text, folder / name)
