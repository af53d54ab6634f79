"""A profile as one file, and a history as CSV."""

import base64
import hashlib
import json
from collections.abc import Iterator
from dataclasses import asdict, dataclass, fields
from datetime import datetime
from pathlib import Path
from typing import Any

from facetop import paths
from facetop.csv_files import write_csv
from facetop.deck.cards import STANDARD
from facetop.errors import FacetopError
from facetop.i18n import tr
from facetop.outputs import verifying
from facetop.profiles.database import LAST_TIME
from facetop.profiles.preferences import Preferences
from facetop.profiles.profile import Profile, new_guest
from facetop.profiles.results import DrillScore, Result, Rush

FORMAT, VERSION = "facetop-profile", 4
# About half a million attempts.
MAX_FILE_BYTES = 100_000_000
# Parsing takes time and memory for each value, however short. A real file has at most a comma in 16 bytes
# and a bracket in 64, so it meets the limit on its size first.
_MAX_COMMAS, _MAX_BRACKETS = 7_000_000, 1_700_000
# Windows has no local time for the first day of 1970.
_FIRST_TIME = 86_400 * 2
_MAX_COUNT = 10**6
_LONGEST_TEXT = 1000
_SLICE_ROWS = 1000


@dataclass(frozen=True)
class ProfileData:
    """All of a player's data that an export holds: everything but their album."""

    name: str
    rest: bytes | None
    personal: bytes | None
    skipped: str
    aside: list[tuple[str, str]]
    results: list[Result]
    rushes: list[Rush]
    preferences: Preferences
    # Each own deck's label in the history, and its identity.
    decks: list[tuple[str, str]]
    drills: list[DrillScore]
    # The labels of histories that do not yet say which of their cards are standard: see `merging`.
    unmerged: list[str]
    # Each day's ordinal, and the seconds played on it.
    play_time: list[tuple[int, float]]


def profile_data(profile: Profile) -> ProfileData:
    """Read from a profile everything that an export holds."""

    def rows(columns: str, table: str, key: str = "profile") -> list[Any]:
        return profile.store.read(f"SELECT {columns} FROM {table} WHERE {key} = ?", (profile.id,))

    face = rows("CAST(rest AS BLOB), CAST(personal AS BLOB), skipped", "profiles", "id")
    rest, personal, skipped = face[0] if face else (None, None, "")
    aside = [(str(deck), str(card)) for deck, card in rows("deck, card", "aside")]
    rushes = [Rush(str(deck), *numbers) for deck, *numbers in rows(", ".join(Rush._fields), "rushes")]
    decks = [(str(label), str(identity)) for label, identity in rows("deck, identity", "decks")]
    results = list(profile.history())
    return ProfileData(
        profile.name,
        rest,
        personal,
        skipped,
        aside,
        results,
        rushes,
        profile.preferences,
        decks,
        profile.drills(),
        [str(label) for (label,) in rows("deck", "unmerged")],
        rows("day, seconds", "play_time"),
    )


def profile_in_memory(exported: ProfileData) -> Profile:
    """Build a profile in memory from exported data, with its totals worked out."""
    profile = new_guest()
    with profile.writing() as db:
        db.execute(
            "UPDATE profiles SET (rest, personal, skipped, preferences) = (?, ?, ?, ?)",
            (exported.rest, exported.personal, exported.skipped, exported.preferences.to_json()),
        )
        for table, rows in (
            ("aside", exported.aside),
            ("decks", exported.decks),
            ("play_time", exported.play_time),
        ):
            db.executemany(f"REPLACE INTO {table} VALUES (?, ?, ?)", [(profile.id, *row) for row in rows])
        db.executemany(
            "REPLACE INTO unmerged VALUES (?, ?, 0)", [(profile.id, one) for one in exported.unmerged]
        )
    profile.add([*exported.results, *exported.rushes, *exported.drills])
    return profile


def export_profile(profile: Profile, path: Path) -> None:
    """Write a player's `ProfileData` as JSON.

    Raises:
        FacetopError: The file cannot be written, or `read_profile` would refuse it.
    """
    exported = profile_data(profile)
    content = {
        "format": FORMAT,
        "version": VERSION,
        "name": exported.name,
        "rest": base64.b64encode(exported.rest).decode() if exported.rest else None,
        "personal": base64.b64encode(exported.personal).decode() if exported.personal else None,
        "skipped": exported.skipped,
        "preferences": asdict(exported.preferences),
        "decks": exported.decks,
        "unmerged": exported.unmerged,
        "play_time": exported.play_time,
        "drills": [drill._asdict() for drill in exported.drills],
        "aside": exported.aside,
        "rushes": [rush._asdict() for rush in exported.rushes],
        "attempts": [_attempt(result) for result in exported.results],
    }
    data = json.dumps({**content, "checksum": _checksum(content)}).encode()
    with verifying():
        _parse(data, tr("The new file"))
    paths.write_bytes(path, data)


def profile_export_notice(profile: Profile) -> str:
    """The sentence that tells the user what personal data a player's export holds."""
    if profile.has_measurements:
        return tr("It holds the player's name, results and face measurements, and no picture.")
    return tr("It holds the player's name and results, and nothing of their face.")


def read_profile(path: Path) -> ProfileData:
    """Read and check an exported player. Raises FacetopError if it is damaged, newer or too large."""
    try:
        with path.open("rb") as file:
            data = file.read(MAX_FILE_BYTES + 1)
    except OSError as error:
        raise FacetopError(
            tr("Cannot read {path}: {reason}. Choose another file.", path=path, reason=error.strerror)
        ) from error
    return _parse(data, path)


def _attempt(result: Result) -> dict[str, Any]:
    """An attempt's fields, less `mixed_in` where it is false, as it mostly is."""
    return {key: value for key, value in vars(result).items() if key != "mixed_in" or value}


def _checksum(content: dict[str, Any]) -> str:
    """The SHA-256 of the values alone, so that an editor may change the file's layout or encoding."""
    digest = hashlib.sha256()
    for key, value in sorted(content.items()):
        # A long list goes in slices, since other threads wait while one value is encoded.
        starts = range(0, len(value) + 1, _SLICE_ROWS) if isinstance(value, list) else None
        for piece in [value] if starts is None else (value[at : at + _SLICE_ROWS] for at in starts):
            digest.update(json.dumps([key, piece], sort_keys=True).encode())
    return digest.hexdigest()


def _parse(data: bytes, name: object) -> ProfileData:
    if len(data) > MAX_FILE_BYTES:
        raise FacetopError(
            tr(
                "{path} is larger than {limit} MB, the most for a profile. Choose another file.",
                path=name,
                limit=MAX_FILE_BYTES // 10**6,
            )
        )
    if data.count(b",") > _MAX_COMMAS or data.count(b"[") + data.count(b"{") > _MAX_BRACKETS:
        raise FacetopError(tr("{path} holds more values than a profile can. Choose another file.", path=name))
    try:
        # With no hook in Python, the parser would keep every other thread waiting until it is done.
        content = json.loads(data, object_hook=lambda value: value)
        if content["format"] != FORMAT:
            raise ValueError
        version, checksum = _number(content["version"], 1, float("inf")), content.pop("checksum", None)
        if version > VERSION:
            raise FacetopError(
                tr(
                    "{path} is a profile from a newer facetop (format {found}). Update facetop to open it.",
                    path=name,
                    found=version,
                )
            )
        # Before the checksum, which takes long over a file that is full of something else.
        exported = _profile_data_in(_upgraded(dict(content)))
        if (version >= 3 or checksum is not None) and checksum != _checksum(content):
            raise FacetopError(
                tr("{path} is damaged, or was edited after its export. Export it again.", path=name)
            )
        return exported
    except (ValueError, TypeError, KeyError, AttributeError, RecursionError, MemoryError) as error:
        raise FacetopError(
            tr("{path} is not a facetop profile, or it is damaged. Export it again.", path=name)
        ) from error


def _upgraded(content: dict[str, Any]) -> dict[str, Any]:
    """An export of any version, with the fields of the present one."""
    if content["version"] < 2:
        content |= {"preferences": {}, "decks": [], "drills": []}
    if content["version"] < 3:
        labels = {row["deck"] for row in content["attempts"]} | {deck for deck, _ in content["aside"]}
        content["unmerged"] = sorted(labels - {STANDARD})
    if content["version"] < 4:
        content["play_time"] = []
    return content


def _profile_data_in(content: dict[str, Any]) -> ProfileData:
    from facetop.judge import PersonalModel, RestingFace

    if not content.keys() <= {
        "format",
        "version",
        "attempts",
        *(field.name for field in fields(ProfileData)),
    }:
        raise ValueError
    rest, personal = (
        None if content[key] is None else base64.b64decode(content[key], validate=True)
        for key in ("rest", "personal")
    )
    if rest is not None:
        RestingFace.from_bytes(rest)
    if personal is not None:
        PersonalModel.from_bytes(personal)
    return ProfileData(
        name=_text(content["name"]),
        rest=rest,
        personal=personal,
        skipped=_text(content["skipped"]),
        aside=[(_text(deck), _text(card)) for deck, card in content["aside"]],
        results=[_result(row) for row in content["attempts"]],
        rushes=[_rush(row) for row in content["rushes"]],
        preferences=Preferences.from_json(json.dumps(content["preferences"])),
        decks=[(_text(label), _text(identity)) for label, identity in content["decks"]],
        drills=[_drill(row) for row in content["drills"]],
        unmerged=[_text(label) for label in content["unmerged"]],
        play_time=[
            (round(_number(day, 1, 3e6)), _number(seconds, 0, _MAX_COUNT))
            for day, seconds in content["play_time"]
        ],
    )


def _text(value: Any) -> str:
    if len(value) > _LONGEST_TEXT:
        raise ValueError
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
        mixed_in=row.get("mixed_in") is True,
    )


def _rush(row: Any) -> Rush:
    counts = (round(_number(row[key], 0, _MAX_COUNT)) for key in ("score", "cards", "streak"))
    return Rush(_text(row["deck"]), _number(row["at"], _FIRST_TIME, LAST_TIME), *counts)


def _drill(row: Any) -> DrillScore:
    at, figure = _number(row["at"], _FIRST_TIME, LAST_TIME), _number(row["figure"], 0, _MAX_COUNT)
    return DrillScore(_text(row["drill"]), at, figure)


def export_csv(profile: Profile, path: Path) -> None:
    """Write every attempt, for a spreadsheet. Raises FacetopError if the file cannot be written."""

    def rows() -> Iterator[list[object]]:
        for r in profile.history():
            time = datetime.fromtimestamp(r.at).astimezone().isoformat(timespec="seconds")
            yield [
                profile.name,
                time,
                r.deck,
                r.card,
                r.mode,
                int(r.matched),
                r.score,
                f"{r.time_s:.2f}",
                r.stars,
            ]

    headings = ["player", "time", "deck", "card", "mode", "matched", "likeness", "seconds", "stars"]
    write_csv(path, headings, rows())
