"""The doctor's findings as a text to send to somebody. It holds no picture, name or path."""

import platform
import re
from collections.abc import Iterable

from facetop import __version__
from facetop.checks.doctor import Finding
from facetop.i18n import tr
from facetop.vision.cameras import CameraRequest, is_camera, list_cameras

# From a path's start to the end of the line, since a folder's name may hold any sign.
_PATH = re.compile(r"(?:\b[A-Za-z]:[\\/]|\\\\|(?<![\w/])~?/(?=\S)).*")
_MARKS = {True: "ok", False: "!!", None: "--"}


def report(findings: Iterable[Finding], source: str) -> str:
    """Format the findings of `facetop doctor` as text for a bug report, without personal details.

    Checks of the user's own files give only their outcome, since their texts quote folders, decks and models.
    Cameras go by their kind, since a phone's camera bears its owner's name.
    """
    devices = list_cameras()
    names = {device.name for device in devices} | {CameraRequest(source).name if is_camera(source) else ""}
    quoted = {tr("Window"), tr("Libraries"), tr("Voice"), tr("Light")}
    if is_camera(source):
        quoted.add(tr("Camera"))
    lines = [
        f"facetop {__version__}, Python {platform.python_version()}",
        f"{platform.system()} {platform.release()} {platform.machine()}",
        f"cameras: {', '.join(device.kind.name.lower() for device in devices) or 'none'}",
    ]
    for finding in findings:
        text = finding.text if finding.check in quoted else ""
        for name in sorted(filter(None, names), key=len, reverse=True):
            text = text.replace(name, "…")
        lines.append(report_line(finding._replace(text=text)))
    return "\n".join(lines)


def report_line(finding: Finding) -> str:
    """One finding as a line of the report, less any path. Its text must hold no name."""
    return f"{_MARKS[finding.ok]}  {finding.check}  {_PATH.sub('…', finding.text)}".rstrip()
