"""The evaluation as one HTML file that needs no other."""

import base64
from collections import Counter
from html import escape
from pathlib import Path

import cv2
import numpy as np

from facetop import paths
from facetop.training.evaluate import Judged, Scores, Table, people
from facetop.training.pictures import portraits
from facetop.training.predictions import rate_right

_OPENING = '<!doctype html><html lang="en"><meta charset="utf-8">'
_TITLE = "<title>facetop evaluation</title>"
_WORST, _THUMBNAIL_PX = 24, 150
_CELL_PX, _LABELS_PX = 22, 90
_NOTES = {
    "overall": (
        "Overall",
        "Read right: the card that wins, out of the whole deck, has the part that was asked for. "
        "First place: it is the very card. Accepted: asked for that card, the referee says yes. "
        "No resting face: read right without the person's resting photo. "
        "Plain: grin, gape, kiss, sleep, surprise. Subtle: angry, sad, disgust.",
    ),
    "false accepts": (
        "False accepts",
        "Each photo is tried against every card that it does not show. Lower is better. "
        'The row "at rest" needs two resting photos of a person.',
    ),
    "baselines": (
        "Beside the baselines",
        "Read right. A baseline learns from the other people here, so it chooses among these labels only. "
        "By landmarks and by blendshapes, it takes the label of the nearest face. "
        "The blendshapes need --landmarker, and photos rather than recordings.",
    ),
    "stress": ("Spoilt photos", "Read right, with the photo and its resting photo spoilt alike."),
    "parts": ("Each part", ""),
    "cards": ("Each card", ""),
    "people": ("Each person", ""),
    "groups": ("Each group", "From the list's other columns."),
}
_STYLE = """
body { font: 15px/1.45 system-ui, sans-serif; color: #241a3d; background: #fffaf0;
  max-width: 70em; margin: 2em auto; padding: 0 1em }
h1, h2 { color: #6d35c9 } table { border-collapse: collapse } tbody tr:nth-child(odd) { background: #f1e9ff }
th, td { padding: .3em .8em; text-align: left } td { white-space: nowrap } small, p { color: #554b6e }
figure { display: inline-block; width: 130px; margin: 6px; vertical-align: top; overflow-wrap: anywhere }
img { border-radius: 8px } svg { max-width: 100%; height: auto; font-size: 11px }
"""


def is_report(path: Path) -> bool:
    """Whether `write_report` wrote this file."""
    with path.open("rb") as file:
        return _TITLE.encode() in file.read(256)


def write_report(path: Path, scores: Scores, tables: dict[str, Table], model_name: str) -> None:
    """Write an evaluation as one self-contained HTML file.

    Args:
        path: Where to write.
        scores: Gives the confusion matrix and the worst photos.
        tables: From `scores.tables()`.
        model_name: What the report calls the model.
    """
    dataset, count = scores.dataset, len(people(scores.dataset))
    worst = scores.worst(_WORST)
    thumbnails = portraits((one.item for one in worst), _THUMBNAIL_PX)
    confusion = Counter((one.label, one.predicted) for one in scores.predictions)
    parts = [
        _OPENING,
        f"{_TITLE}<style>{_STYLE}</style>",
        f"<h1>facetop evaluation</h1><p>Model: {escape(model_name)}. {len(dataset.items)} faces of "
        f"{count} {'person' if count == 1 else 'people'}, judged out of {len(dataset.deck)} cards. "
        "Each rate is followed by its count and its 95% Wilson interval.</p>",
        f"<p>Right: <b>{rate_right(scores.predictions)}</b>. A grimace is right if it would win its card, "
        "and a resting face if it gets none.</p>",
        *(
            f"<h2>{_NOTES[name][0]}</h2><p>{_NOTES[name][1]}</p>{_table(table)}"
            for name, table in tables.items()
        ),
        f"<h2>Confusion</h2><p>Rows were asked for; columns won.</p>{_confusion(confusion)}",
        "<h2>The worst photos</h2>"
        + ("".join(_figure(one, thumbnails.get(one.item)) for one in worst) or "<p>None was misread.</p>"),
    ]
    if dataset.skipped:
        parts.append(
            "<h2>Skipped</h2><ul>" + "".join(f"<li>{escape(note)}</li>" for note in dataset.skipped) + "</ul>"
        )
    with paths.replacing(path) as scratch:
        scratch.write_text("\n".join(parts), encoding="utf-8", errors="replace")


def _table(table: Table) -> str:
    head = "".join(f"<th>{column}</th>" for column in next(iter(table.values())))
    rows = (
        f"<tr><th>{escape(name)}</th>"
        + "".join(
            "<td><b>{}</b> <small>{}</small></td>".format(*str(rate).partition(" ")[::2])
            for rate in rates.values()
        )
        for name, rates in table.items()
    )
    return f"<table><thead><tr><th></th>{head}</thead><tbody>{''.join(rows)}</tbody></table>"


def _confusion(counts: Counter[tuple[str, str]]) -> str:
    rows = list(dict.fromkeys(asked for asked, _ in counts))
    columns = list(dict.fromkeys([*rows, *sorted(won for _, won in counts)]))

    def at(index: int) -> int:
        return _LABELS_PX + index * _CELL_PX

    shapes = [
        f'<text x="{_LABELS_PX - 6}" y="{at(i) + 15}" text-anchor="end">{escape(name)}</text>'
        for i, name in enumerate(rows)
    ]
    shapes += [
        f'<text transform="translate({at(i) + 15} {_LABELS_PX - 6}) rotate(-90)">{escape(name)}</text>'
        for i, name in enumerate(columns)
    ]
    for (asked, won), count in counts.items():
        share = count / sum(n for (row, _), n in counts.items() if row == asked)
        x, y = at(columns.index(won)), at(rows.index(asked))
        shapes.append(
            f'<rect x="{x}" y="{y}" width="21" height="21" fill="{"#6d35c9" if asked == won else "#e8590c"}" '
            f'opacity="{0.15 + 0.85 * share:.2f}"/><text x="{x + 10}" y="{y + 15}" text-anchor="middle" '
            f'fill="{"white" if share > 0.5 else "black"}">{count}</text>'
        )
    width, height = at(len(columns)), at(len(rows))
    size = f'width="{width}" viewBox="0 0 {width} {height}"'
    return f'<svg role="img" aria-label="Confusion" {size}>{"".join(shapes)}</svg>'


def _figure(one: Judged, thumbnail_bgr: np.ndarray | None) -> str:
    item, picture = one.item, ""
    if thumbnail_bgr is not None:
        jpeg = base64.b64encode(cv2.imencode(".jpg", thumbnail_bgr)[1].tobytes()).decode()
        picture = f'<img alt="" src="data:image/jpeg;base64,{jpeg}">'
    won = one.card() if item.features is not None else "no face"
    return (
        f"<figure>{picture}<figcaption>{escape(item.card)} → <b>{escape(won)}</b><br>"
        f"<small>{escape(item.person)}: {escape(Path(item.name).name)}</small></figcaption></figure>"
    )
