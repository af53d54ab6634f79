"""The `facetop judge` command, which names the cards on the faces of photos and videos."""

from argparse import Namespace
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from typing import Any

from threadpoolctl import threadpool_limits

from facetop.cli.output import BAD_INPUT, note, print_json
from facetop.errors import FacetopError
from facetop.i18n import tr
from facetop.judge import Judge, RestingFace, Scene, Seen, Watcher, library
from facetop.judge.hints import TROUBLES
from facetop.tracking.awards import Hint, awards, party_awards
from facetop.tracking.numbering import PeopleNumbers
from facetop.vision import Frame, read_frames, read_photo
from facetop.vision.crop import turned_back
from facetop.vision.finder import MAX_FACES
from facetop.vision.photos import no_face


def judge(arguments: Namespace) -> int:
    """Run `facetop judge` on each file, and return the exit status. A bad file does not stop the others."""
    deck, model = library.find_both(arguments.deck, arguments.model)
    card = deck[arguments.card].id if arguments.card is not None else None
    status = 0
    with threadpool_limits(1), Watcher(Judge(deck, model), MAX_FACES) as watcher:
        rests = _resting_faces(watcher, arguments.neutral) if arguments.neutral else []
        for name in arguments.files:
            try:
                if arguments.holds or arguments.players:
                    _play_file(watcher, name, card, rests, arguments.players, arguments.json)
                else:
                    _judge_file(watcher, name, card, rests, arguments.json)
            except FacetopError as error:
                note(str(error))
                status = BAD_INPUT
    return status


def _resting_faces(watcher: Watcher, photo: Path) -> list[RestingFace]:
    faces = watcher.finder.find(read_photo(photo))
    if not faces:
        raise FacetopError(no_face(photo))
    widest = max(face.box_xywh[2] for face in faces)
    # A group at rest stands for the same group, left to right. People far behind are not of it.
    return [RestingFace.of(face) for face in faces if face.box_xywh[2] > widest / 2]


def _set_rests(watcher: Watcher, rests: list[RestingFace], numbers: dict[int, int]) -> None:
    """Give one resting face to everybody, or a group's to each face id by its person's number."""
    if len(rests) == 1:
        watcher.players.set_rest(rests[0])
    else:
        watcher.players.replace({id: rests[n] for id, n in numbers.items() if n < len(rests)}, {}, ())


def _play_file(
    watcher: Watcher,
    name: str,
    card: str | None,
    rests: list[RestingFace],
    players: int | None,
    as_json: bool,
) -> None:
    def frames() -> Iterator[Frame]:
        for frame in read_frames(name):
            if frame.time_s is None:
                raise FacetopError(tr("{path} is a photo. Give a video, or leave out --holds.", path=name))
            yield frame

    deck, any_award = watcher.judge.deck, False
    cards = [card] if card else deck.ids
    if players:
        events = party_awards(watcher, frames(), cards, players, rests[:players])
    else:
        events = awards(watcher, frames(), cards, rests[0] if len(rests) == 1 else None)
    for event in events:
        where = f"{name} {event.time_s:.2f} s" + (f" [{event.player}]" if players else "")
        if isinstance(event, Hint):
            note(f"{where}: {tr(TROUBLES[event.trouble])}")
            continue
        any_award = True
        if as_json:
            who = {"player": event.player} if players else {}
            when = round(event.time_s, 4)
            print_json({"file": name, "time_s": when, **who, "card": event.card, "score": event.score})
        else:
            print(f"{where}: {event.card} ({deck[event.card].name}), {event.score}/100")
    if not any_award:
        note(
            tr("No card was held in {path}. Begin with two seconds at rest, then hold a grimace.", path=name)
        )


def _judge_file(
    watcher: Watcher, name: str, card: str | None, rests: list[RestingFace], as_json: bool
) -> None:
    watcher.forget()
    said, any_face, people = None, False, PeopleNumbers()
    _set_rests(watcher, rests, {number: number for number in range(len(rests))})
    for frame in read_frames(name):
        scene = watcher.watch(frame)
        faces = scene.faces
        if frame.time_s is not None:
            numbers = people.update(scene)
            _set_rests(watcher, rests, numbers)
            faces = [replace(seen, face=replace(seen.face, id=numbers[seen.face.id])) for seen in faces]
        any_face = any_face or bool(faces)
        if as_json:
            when = {} if frame.time_s is None else {"time_s": round(frame.time_s, 4)}
            found = [_as_json(seen, card, scene, frame) for seen in faces]
            print_json({"file": name, **when, "faces": found})
            continue
        gist = [(seen.face.id, seen.verdict.card, card and seen.verdict.target(card).match) for seen in faces]
        if gist != said:  # of a video, people want to read only what changes
            said = gist
            where = name if frame.time_s is None else f"{name} {frame.time_s:.2f} s"
            for line in [_as_text(seen, card, watcher, len(faces) > 1) for seen in faces] or [tr("no face")]:
                print(f"{where}: {line}")
    if not any_face:
        note(
            tr(
                "No face was found in {path}. It should be seen from the front, lit, and 60 px wide or more.",
                path=name,
            )
        )


def _as_json(seen: Seen, card: str | None, scene: Scene, frame: Frame) -> dict[str, Any]:
    verdict, (x, y, width, height) = (
        seen.verdict,
        turned_back(seen.face, scene.frame_bgr.shape, scene.turns).box_xywh,
    )
    left, top, shape = max(x, 0), max(y, 0), frame.frame_bgr.shape
    box = left, top, min(x + width, shape[1]) - left, min(y + height, shape[0]) - top
    result: dict[str, Any] = {
        "id": seen.face.id,
        "box": [length * frame.shrunk for length in box],
        "card": verdict.card,
        "parts": verdict.parts,
        "top": [rank._asdict() for rank in verdict.top],
    }
    if verdict.trouble:
        result["trouble"] = verdict.trouble
    if verdict.visibility.hidden:
        result["hidden"] = dict(verdict.visibility.hidden)
    if card:
        target = verdict.target(card)
        result["target"] = {"card": card, "score": target.score, "match": target.match, "hint": target.hint}
    return result


def _as_text(seen: Seen, card: str | None, watcher: Watcher, numbered: bool) -> str:
    verdict, deck = seen.verdict, watcher.judge.deck
    if verdict.card in deck:
        text = f"{verdict.card} ({deck[verdict.card].name}), {verdict.top[0].score}/100"
    else:
        text = verdict.card + (f" ({tr(TROUBLES[verdict.trouble])})" if verdict.trouble else "")
    if card:
        target = verdict.target(card)
        outcome = tr("a match") if target.match else target.hint
        text += f" | {card} {target.score}/100: {outcome}"
    return f"[{seen.face.id}] {text}" if numbered else text
