"""facetop train"""

from argparse import Namespace
from collections import defaultdict
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import NamedTuple

from threadpoolctl import threadpool_limits
from tqdm import tqdm

from facetop import paths
from facetop.cli.data import is_new_by, read_data
from facetop.cli.output import BAD_INPUT, note, on_terminal, print_json, print_table
from facetop.deck import Deck, archive
from facetop.deck.files import SUFFIX, deck_export_notice, deck_path, safe_name, write_deck
from facetop.deckmaker import confusions
from facetop.errors import FacetopError
from facetop.i18n import tr, trn
from facetop.judge import Judge, Model, library
from facetop.outputs import check_output
from facetop.training.check import BeforeAfter, Figures
from facetop.training.dataset import Dataset, Item
from facetop.training.doubts import Doubt, doubts
from facetop.training.entry import SPLITS
from facetop.training.held_out import hold_out, seen_by, without_seen
from facetop.training.labels import Labels, folded
from facetop.training.predictions import Prediction, confusion_matrix, predict
from facetop.training.train import Trained, Trainer, require_labels


class _Outcome(NamedTuple):
    """A training, and what its check found."""

    trained: Trained
    checked: BeforeAfter
    predictions: list[Prediction]  # for the held-out faces
    doubted: dict[Item, Doubt]


def run(arguments: Namespace) -> int:
    """Run `facetop train`, which fits a model on labelled faces. Returns the exit status."""
    if arguments.alone and arguments.model:
        raise FacetopError(tr("--alone starts from no model. Leave out --alone or --model."))
    if arguments.out and arguments.out.suffix.lower() == SUFFIX:
        raise FacetopError(tr("--out names the model, such as mine.npz. Its deck is written beside it."))
    before = Judge(*library.find_both(arguments.deck, arguments.model))
    replacing = arguments.out and check_output(arguments.out, Model.load, arguments.force)
    dataset = read_data(arguments, Labels(before.deck, is_new_by(arguments)))
    if dataset.unread and replacing:
        raise FacetopError(
            tr(
                "{path} is kept as it is, since some input was skipped. Mend that, or choose another --out.",
                path=arguments.out,
            )
        )
    trained, checked, predictions, doubted = _train_and_check(arguments, dataset, before)
    warnings = trained.warnings + confusions.warnings(list(trained.deck or ()))
    for warning in warnings:
        note(warning)
    if trained.deck is None and trained.model.nets is before.model.nets:
        raise FacetopError(tr("There is nothing new to learn from these faces. Add photos of grimaces."))
    # To fit from scratch is to ask for a model that knows less.
    refused = checked.faults() and not (arguments.keep_worse or arguments.alone)
    # A deck that came with the old model goes on with the new one.
    deck = trained.deck or (before.deck if before.deck.model_digest else None)
    model_path, deck_file = (None, None) if refused else _save(arguments, trained.model, deck)
    if arguments.json:
        files = {"model": model_path and str(model_path), "deck": deck_file and str(deck_file)}
        said = {
            "skipped": dataset.skipped,
            "doubted": [doubt.reason for doubt in doubted.values()],
            "believed": [item.name for item, doubt in doubted.items() if doubt.believed],
            "warnings": warnings,
        }
        scores = {"check": checked, "worse": checked.faults(), "confusion": confusion_matrix(predictions)}
        print_json({**files, "faces": trained.faces, **said, **scores, "predictions": predictions})
    else:
        _print_check(checked)
        if model_path:
            _print_saved(trained.faces, model_path, deck_file, in_library=not arguments.out)
    if refused:
        note(
            tr(
                "Nothing is saved, because the new model is worse: {faults}. "
                "Add more faces and people, or save it anyway with --keep-worse.",
                faults="; ".join(checked.faults()),
            )
        )
    return BAD_INPUT if dataset.unread or refused else 0


def _train_and_check(arguments: Namespace, dataset: Dataset, before: Judge) -> _Outcome:
    """Train on a dataset, and score the judges of before and after on faces that neither has learnt."""
    learning = _learning_side(dataset)
    with (
        tqdm(desc=tr("Fitting"), disable=not (arguments.alone and on_terminal()), leave=False) as bar,
        threadpool_limits(1),  # the matrices are small, and the second core has the trial to fit
        ThreadPoolExecutor(1, "trial") as second_core,
    ):
        flags = arguments.alone, arguments.insist, arguments.keep_worse
        trainer = Trainer(before.model, *flags, arguments.seed, bar.update)
        how, test = hold_out(dataset)
        # The saved model learns from the held-out faces too, unless the user has set them aside.
        needs_trial = how in ("people", "takes")
        trial: Callable[[], Judge] = partial(trainer.judge_for, dataset.training_side(test))
        if needs_trial and not arguments.alone:  # Ctrl+C could not stop a long fit on another thread
            trial = second_core.submit(trial).result
        doubted = doubts(learning, before.model)
        _tell_doubts(doubted, arguments.insist)
        require_labels(trainer.usable(learning, doubted), arguments.alone)
        trained = trainer.train(learning, doubted)
        after = trial() if needs_trial else Judge(trained.deck or before.deck, trained.model)
        scored = _scored(dataset.scoring(test), after, whole_people=how == "people")
        predictions = predict(scored, after)
        figures = Figures.of(before.model, predict(scored, before)), Figures.of(trained.model, predictions)
    return _Outcome(trained, BeforeAfter(how, *figures), predictions, doubted)


def _learning_side(dataset: Dataset) -> Dataset:
    """The dataset less the user's test faces. A copy of one is left out too, with a note."""
    learning = dataset.training_side(test := dataset.test_split())
    if copies := len(dataset.items) - len(test) - len(learning.items):
        note(
            trn(
                "{n} training face is among the test faces too, and is not learnt.",
                "{n} training faces are among the test faces too, and are not learnt.",
                copies,
            )
        )
    return learning


def _tell_doubts(doubted: dict[Item, Doubt], insist: bool) -> None:
    """Name the doubted faces, one for each file, and say what becomes of them."""
    for believed in (True, False):
        by_file = defaultdict(list)
        for item, doubt in doubted.items():
            if doubt.believed == believed:
                by_file[item.file].append(doubt.reason)
        for first, *others in by_file.values():
            more = trn("{n} more frame of it is doubted.", "{n} more frames of it are doubted.", len(others))
            note(f"{first} {more}" if others else first)
        count = sum(map(len, by_file.values()))
        if count and believed:
            note(
                trn(
                    "That face is learnt as labelled. If its label is wrong, move it and train again.",
                    "Those {n} faces are learnt as labelled. If that is wrong, move them and train again.",
                    count,
                )
            )
        elif count and not insist:
            note(
                trn(
                    "That face is left out. If its label is right, add --insist.",
                    "Those {n} faces are left out. If their labels are right, add --insist.",
                    count,
                )
            )


def _scored(held_out: Dataset, judge: Judge, whole_people: bool) -> Dataset:
    """The held-out faces, less any that an earlier run has already taught this judge."""
    unseen = without_seen(held_out, seen_by(judge, held_out), whole_people)
    for reason in unseen.skipped[len(held_out.skipped) :]:
        note(tr("Not scored: {reason}", reason=reason))
    return unseen


def _save(arguments: Namespace, model: Model, deck: Deck | None) -> tuple[Path, Path | None]:
    """Write the model, and the deck that names it, under one name."""
    if path := arguments.out:
        deck_file = path.with_suffix(SUFFIX)
        if not _goes_with(deck_file, path):
            deck_file = paths.unused(deck_file)
        elif deck is None:
            note(tr("{path} is kept, but the model that came with it is replaced.", path=deck_file))
    else:
        path, deck_file = _unused_pair(_name_of(arguments.data[0]))
    model.save(path)
    if deck is None:
        return path, None
    write_deck(Deck(deck, deck.key, deck.identity, deck.retired_ids, library.digest(path)), deck_file)
    return path, deck_file


def _goes_with(deck_file: Path, model_file: Path) -> bool:
    """Whether the run that wrote a model also wrote this deck, so that the next run replaces both."""
    with suppress(FacetopError):
        return model_file.exists() and archive.model_digest_in(deck_file) == library.digest(model_file)
    return False


def _name_of(source: Path) -> str:
    source = source.resolve()
    return safe_name((source.parent if folded(source.stem) in SPLITS else source).stem)


def _unused_pair(name: str) -> tuple[Path, Path]:
    """The paths of a model and a deck, under the first of `name`, "name-2" and so on that neither has."""
    pairs = ((library.folder() / f"{stem}.npz", deck_path(stem)) for stem in paths.numbered(name))
    return next(pair for pair in pairs if not any(path.exists() for path in pair))


def _print_check(checked: BeforeAfter) -> None:
    own = {"split": tr("Your test faces: right"), "people": tr("Your people, kept back: right")}
    titles = {
        "own": own.get(checked.held_out, tr("Your takes, kept back: right")),
        "strangers_given_a_card": tr("Other people at rest: given a card"),
        "strangers_parts_read": tr("Other people's grimaces: parts read"),
    }
    rows = [
        (title, *(f"{rate.hits}/{rate.total}" if rate.total else tr("too few") for rate in rates))
        for key, title in titles.items()
        for rates in [(getattr(checked.before, key), getattr(checked.after, key))]
    ]
    print_table([("", tr("before"), tr("after")), *rows])


def _print_saved(faces: int, model: Path, deck: Path | None, in_library: bool) -> None:
    print(tr("Fitted on {count} faces: {path}", count=faces, path=model))
    note(tr("The model holds numbers that were measured on these faces, and no picture."))
    if deck:
        print(tr("Your own grimaces are in its deck: {path}", path=deck))
        note(deck_export_notice())
    chosen = deck or model
    flag = f'--{"deck" if deck else "model"} "{chosen.stem if in_library else chosen}"'
    if in_library:
        print(
            tr(
                'Choose "{name}" in the app, under "Decks & models", or use {flag}.',
                name=chosen.stem,
                flag=flag,
            )
        )
    else:
        print(tr('Use it with {flag}, or add it in the app, under "Decks & models".', flag=flag))
