"""A profile as one file, and a history as CSV."""

import base64
import csv
import json
from dataclasses import asdict, dataclass
from datetime import datetime
from pathlib import Path
from typing import Any

from facetop import paths
from facetop.errors import FacetopError
from facetop.i18n import tr
from facetop.judge import Personal, RestingFace
from facetop.practice.database import LAST_TIME
from facetop.practice.profile import Profile, Rush
from facetop.practice.results import Result

FORMAT, VERSION = "facetop-profile", 1
# About half a million attempts.
MAX_FILE_BYTES = 100_000_000
# Windows has no local time for the first day of 1970.
_FIRST_TIME = 86_400 * 2
_MAX_COUNT = 10**6


@dataclass(frozen=True)
class Belongings:
    name: str
    rest: bytes | None
    personal: bytes | None
    skipped: str
    aside: list[tuple[str, str]]
    results: list[Result]
    rushes: list[Rush]


def belongings(profile: Profile) -> Belongings:
    def rows(columns: str, table: str, key: str = "profile") -> list[Any]:
        return profile.store.read(f"SELECT {columns} FROM {table} WHERE {key} = ?", (profile.id,))

    face = rows("CAST(rest AS BLOB), CAST(personal AS BLOB), skipped", "profiles", "id")
    rest, personal, skipped = face[0] if face else (None, None, "")
    aside = [(str(deck), str(card)) for deck, card in rows("deck, card", "aside")]
    rushes = [Rush(str(deck), *numbers) for deck, *numbers in rows(", ".join(Rush._fields), "rushes")]
    return Belongings(profile.name, rest, personal, skipped, aside, list(profile.history()), rushes)


def export_profile(profile: Profile, path: Path) -> None:
    owns = belongings(profile)
    content = {
        "format": FORMAT,
        "version": VERSION,
        "name": owns.name,
        "rest": base64.b64encode(owns.rest).decode() if owns.rest else None,
        "personal": base64.b64encode(owns.personal).decode() if owns.personal else None,
        "skipped": owns.skipped,
        "aside": owns.aside,
        "rushes": [rush._asdict() for rush in owns.rushes],
        "attempts": [asdict(result) for result in owns.results],
    }
    with paths.replacing(path) as scratch, scratch.open("w", encoding="utf-8") as file:
        json.dump(content, file)


def read_profile(path: Path) -> Belongings:
    try:
        if path.stat().st_size > MAX_FILE_BYTES:
            raise FacetopError(
                tr(
                    "{path} is larger than {limit} MB, the most for a profile. Choose another file.",
                    path=path,
                    limit=MAX_FILE_BYTES // 10**6,
                )
            )
        with path.open("rb") as file:
            content = json.loads(file.read(MAX_FILE_BYTES))
        if content["format"] != FORMAT:
            raise ValueError
        if _number(content["version"], 1, float("inf")) > VERSION:
            raise FacetopError(
                tr(
                    "{path} is a profile from a newer facetop (format {found}). Update facetop to open it.",
                    path=path,
                    found=content["version"],
                )
            )
        rest, personal = (
            None if content[key] is None else base64.b64decode(content[key], validate=True)
            for key in ("rest", "personal")
        )
        if rest is not None:
            RestingFace.from_bytes(rest)
        if personal is not None:
            Personal.from_bytes(personal)
        return Belongings(
            name=_text(content["name"]),
            rest=rest,
            personal=personal,
            skipped=_text(content["skipped"]),
            aside=[(_text(deck), _text(card)) for deck, card in content["aside"]],
            results=[_result(row) for row in content["attempts"]],
            rushes=[_rush(row) for row in content["rushes"]],
        )
    except OSError as error:
        raise FacetopError(
            tr("Cannot read {path}: {reason}. Choose another file.", path=path, reason=error.strerror)
        ) from error
    except (ValueError, TypeError, KeyError, AttributeError, RecursionError) as error:
        raise FacetopError(
            tr("{path} is not a facetop profile, or it is damaged. Export it again.", path=path)
        ) from error


def _text(value: Any) -> str:
    # Encoding refuses what is not text, and half characters that SQLite cannot store.
    return str(value.encode().decode())


def _number(value: Any, least: float, most: float) -> float:
    if type(value) not in (int, float) or not least <= value <= most:
        raise ValueError
    return value


def _result(row: Any) -> Result:
    if not isinstance(row["matched"], bool):
        raise ValueError
    return Result(
        deck=_text(row["deck"]),
        card=_text(row["card"]),
        mode=_text(row["mode"]),
        at=_number(row["at"], _FIRST_TIME, LAST_TIME),
        matched=row["matched"],
        score=round(_number(row["score"], 0, 100)),
        time_s=_number(row["time_s"], 0, _MAX_COUNT),
        parts={_text(part): round(_number(score, 0, 100)) for part, score in row["parts"].items()},
    )


def _rush(row: Any) -> Rush:
    counts = (round(_number(row[key], 0, _MAX_COUNT)) for key in ("score", "cards", "streak"))
    return Rush(_text(row["deck"]), _number(row["at"], _FIRST_TIME, LAST_TIME), *counts)


def _cell(text: str) -> str:
    """A spreadsheet would run text that starts like a formula."""
    return f"'{text}" if text.lstrip().startswith(("=", "+", "-", "@")) or text[:1] in ("\t", "\r") else text


def export_csv(profile: Profile, path: Path) -> None:
    name = _cell(profile.name)
    # The byte-order mark is what makes Excel read accents.
    with paths.replacing(path) as scratch, scratch.open("w", encoding="utf-8-sig", newline="") as file:
        writer = csv.writer(file)
        writer.writerow(["player", "time", "deck", "card", "mode", "matched", "likeness", "seconds", "stars"])
        for r in profile.history():
            time = datetime.fromtimestamp(r.at).astimezone().isoformat(timespec="seconds")
            words = map(_cell, (r.deck, r.card, r.mode))
            writer.writerow([name, time, *words, int(r.matched), r.score, f"{r.time_s:.2f}", r.stars])
