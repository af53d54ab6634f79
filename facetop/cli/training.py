"""facetop record | train | evaluate"""

import sys
from argparse import Namespace
from contextlib import ExitStack, closing
from pathlib import Path

from tqdm import tqdm

from facetop import paths
from facetop.checks.doctor import chosen_camera
from facetop.cli.output import BAD_INPUT, note, print_json, print_table, progress
from facetop.deck import Deck
from facetop.deck.files import open_deck, safe_name
from facetop.errors import FacetopError
from facetop.files import ZIP_SIGNATURE, check_output
from facetop.i18n import tr
from facetop.judge import Model, hint_for, library
from facetop.judge.model import shipped_model
from facetop.judge.prompter import Prompter
from facetop.training import listing
from facetop.training.dataset import Dataset, Reader
from facetop.training.recording import SUFFIX


def _prompt(step: str, deck: Deck) -> str:
    if step not in deck:
        return tr("Relax your face and look at the camera")
    return f"{deck[step].name}: " + ". ".join(hint_for(*moved) for moved in deck[step].recipe.moved().items())


def record(arguments: Namespace) -> int:
    from facetop.training.record import open_recording, record, still_to_do

    deck = open_deck(arguments.deck)
    cards = [deck[id].id for id in arguments.cards or deck.ids if id != "rest"]
    path = arguments.out if arguments.out.suffix.lower() == SUFFIX else Path(f"{arguments.out}{SUFFIX}")
    recording = open_recording(path, arguments.person)
    prompter = Prompter(still_to_do(recording, cards), arguments.ready, arguments.take)
    if not prompter.steps:
        note(tr("{path} already holds these cards. Choose another file to record them again.", path=path))
        return 0
    source, saved, prompted = arguments.source or chosen_camera(), 0, -1
    with tqdm(total=len(prompter.steps), disable=None, leave=False) as bar:

        def show(prompter: Prompter, face: bool) -> None:
            nonlocal prompted
            if prompted != prompter.index and prompter.step:
                prompted = prompter.index
                bar.write(_prompt(prompter.step, deck), file=sys.stderr)
            bar.set_description(
                tr("no face") if not face else tr("Hold it!") if prompter.taking else tr("Get ready…")
            )

        try:
            for _ in record(recording, path, source, prompter, show):
                saved += 1
                bar.update()
                if not bar.disable:
                    sys.stderr.write("\a")  # with shut eyes, nobody sees that the take is over
        except KeyboardInterrupt:
            note(tr("Stopped."))
        else:
            if not saved:
                raise FacetopError(
                    tr("No face was in view for a whole take. Use a longer video, or a shorter --ready.")
                )
    note(tr("{done} of {total} takes are saved in {path}", done=saved, total=len(prompter.steps), path=path))
    if prompter.step and source.isdecimal():
        note(tr("Run the same command to go on."))
    elif prompter.step:  # the same video would give its first grimace the next card's label
        note(
            tr(
                'To go on, give a video that begins at rest and then shows "{card}".',
                card=next(iter(still_to_do(recording, cards)[1:]), "rest"),
            )
        )
    return 0


def _read(arguments: Namespace, reader: Reader) -> Dataset:
    entries = [entry for source in arguments.data for entry in listing.entries(source)]
    dataset = reader.read(progress(entries, tr("Reading faces")))
    for reason in dataset.skipped:
        note(tr("Skipped: {reason}", reason=reason))
    return dataset


def _base(arguments: Namespace) -> Model:
    return Model.load(arguments.model) if arguments.model else shipped_model()


def train(arguments: Namespace) -> int:
    from facetop.training.fit import STEPS
    from facetop.training.train import train

    if arguments.alone and arguments.model:
        raise FacetopError(tr("--alone starts from no model. Leave out --alone or --model."))
    base = None if arguments.alone else _base(arguments)
    replacing = arguments.out and check_output(arguments.out, ZIP_SIGNATURE)
    if replacing:
        Model.load(
            arguments.out
        )  # a newer model, or an archive of another kind, is refused and left as it is
    dataset = _read(arguments, Reader(open_deck(arguments.deck)))
    if dataset.unread and replacing:
        raise FacetopError(
            tr(
                "{path} is kept as it is, since some input was skipped. Mend that, or choose another --out.",
                path=arguments.out,
            )
        )
    with tqdm(total=STEPS, desc=tr("Fitting"), disable=None, leave=False) as bar:
        model = train(dataset, base, arguments.seed, step=bar.update)
    path = arguments.out or paths.unused(
        library.folder() / f"{safe_name(arguments.data[0].resolve().stem)}.npz"
    )
    model.save(path)
    faces = sum(item.features is not None for item in dataset.items)
    if arguments.json:
        print_json({"model": str(path), "faces": faces, "skipped": dataset.skipped})
    elif arguments.out:
        print(
            tr(
                "Fitted on {count} faces: {path}. "
                'Use it with --model, or add it in the app, under "Decks & models".',
                count=faces,
                path=path,
            )
        )
    else:
        print(
            tr(
                'Fitted on {count} faces: {path}. Select it in the app, under "Decks & models".',
                count=faces,
                path=path,
            )
        )
    return BAD_INPUT if dataset.unread else 0


def evaluate(arguments: Namespace) -> int:
    from facetop.training.evaluate import Scores, cross_fitted, people, read_all, without_seen
    from facetop.training.report import OPENING, write_report
    from facetop.vision.mesh import Landmarker

    check_output(arguments.out, OPENING.encode())
    base, deck = _base(arguments), open_deck(arguments.deck)
    with ExitStack() as stack:
        landmarker = (
            stack.enter_context(closing(Landmarker(arguments.landmarker))) if arguments.landmarker else None
        )
        dataset = _read(
            arguments, Reader(deck, True, landmarker.blendshapes if landmarker else None, arguments.stress)
        )
    if arguments.fit != "alone":
        said, dataset = len(dataset.skipped), without_seen(dataset, base)
        for reason in dataset.skipped[said:]:
            note(reason)
    if arguments.fit:
        models = cross_fitted(dataset, None if arguments.fit == "alone" else base, arguments.seed, progress)
    else:
        models = dict.fromkeys(people(dataset), base)
    scores = Scores(dataset, read_all(dataset, models))
    tables = scores.tables()
    name = arguments.model.name if arguments.model else "shipped"
    write_report(
        arguments.out, scores, tables, f"{name}, fitted {arguments.fit} by person" if arguments.fit else name
    )
    if arguments.json:
        print_json(tables)
    else:
        overall = tables["overall"]
        print_table(
            [
                ("", *overall),
                *((rate, *(group[rate] for group in overall.values())) for rate in overall["all"]),
            ]
        )
    note(tr("Saved {path}", path=arguments.out))
    return BAD_INPUT if dataset.unread else 0
