"""facetop train"""

import sys
from argparse import Namespace
from dataclasses import replace
from pathlib import Path

from tqdm import tqdm

from facetop import paths
from facetop.cli.output import BAD_INPUT, note, on_terminal, print_json, print_table
from facetop.cli.training import read_data
from facetop.deck import PARTS, Deck
from facetop.deck.files import (
    SUFFIX,
    deck_export_notice,
    deck_path,
    keep_deck,
    open_deck,
    safe_name,
    write_deck,
)
from facetop.deckmaker.confusions import confusions
from facetop.errors import FacetopError
from facetop.i18n import tr, trn
from facetop.judge import Judge, Model, library
from facetop.judge.adapt import blend_models
from facetop.outputs import check_output
from facetop.training.check import TEMPERS, BeforeAfter, check, choose_blend
from facetop.training.dataset import Dataset, Reader
from facetop.training.doubts import doubts
from facetop.training.fit import PROGRESS_STEPS
from facetop.training.labels import folded
from facetop.training.train import require_labels, train, with_own_cards


def run(arguments: Namespace) -> int:
    """Run `facetop train`, which fits a model on labelled faces. Returns the exit status."""
    if arguments.alone and arguments.model:
        raise FacetopError(tr("--alone starts from no model. Leave out --alone or --model."))
    base, name = library.find(arguments.model), safe_name(arguments.data[0].resolve().stem)
    dataset, doubted = _usable_data(arguments, base)

    def trained(data: Dataset) -> tuple[Model, Deck | None, list[str]]:
        said = []
        with tqdm(total=PROGRESS_STEPS, desc=tr("Fitting"), disable=not on_terminal(), leave=False) as bar:
            model = train(data, None if arguments.alone else base, arguments.seed, step=bar.update)
        if not (arguments.alone or arguments.keep_worse or model.nets is base.nets):
            blend = choose_blend(base, model)
            model = blend_models(base, model, *blend)
            if blend != TEMPERS[0]:
                said.append(
                    tr("To spare other people, it learnt less than it could. --keep-worse learns all.")
                )
        deck, unused = with_own_cards(data, model, name)
        return model, deck, said + unused

    def trial(data: Dataset) -> Judge:
        model, deck, _ = trained(data)
        return Judge(deck or data.deck, model)

    model, deck, unused = trained(dataset)
    checked = check(dataset, Judge(dataset.deck, base), model, trial)
    warnings = [*unused, *_confused(deck), *(_lost_cards(dataset) if arguments.alone else [])]
    for warning in warnings:
        note(warning)
    if deck is None and model.nets is base.nets:
        raise FacetopError(tr("No usable face was found. Mend what was skipped, and try again."))
    # To fit from scratch is to ask for a model that knows less.
    refused = checked.faults() and not (arguments.keep_worse or arguments.alone)
    model_path, deck_file = (None, None) if refused else _save(arguments.out, name, model, deck)
    faces = sum(item.features is not None for item in dataset.items)
    if arguments.json:
        files = {"model": model_path and str(model_path), "deck": deck_file and str(deck_file)}
        said = {"skipped": dataset.skipped, "doubted": doubted, "warnings": warnings}
        print_json({**files, "faces": faces, **said, "check": checked, "worse": checked.faults()})
    else:
        _print_check(checked)
        _print_saved(faces, model_path, deck_file, in_library=not arguments.out)
    if refused:
        note(
            tr(
                "Nothing is saved, because the new model is worse: {faults}. "
                "Add more faces and people, or save it anyway with --keep-worse.",
                faults="; ".join(checked.faults()),
            )
        )
    return BAD_INPUT if dataset.unread or refused else 0


def _usable_data(arguments: Namespace, base: Model) -> tuple[Dataset, list[str]]:
    def is_new(label: str, close: str) -> bool:
        if folded(label) in map(folded, arguments.new):
            return True
        if not (sys.stdin and sys.stdin.isatty()):
            return False
        note(tr('"{label}" is close to "{card}". Is it a new grimace? [y/N]', label=label, card=close))
        return sys.stdin.readline().strip().lower()[:1] in ("y", tr("yes")[0])

    replacing = arguments.out and check_output(arguments.out, Model.load, arguments.force)
    dataset = read_data(arguments, Reader(open_deck(arguments.deck), is_new=is_new))
    if dataset.unread and replacing:
        raise FacetopError(
            tr(
                "{path} is kept as it is, since some input was skipped. Mend that, or choose another --out.",
                path=arguments.out,
            )
        )
    doubted = doubts(dataset, base)
    for sentence in doubted.values():
        note(sentence)
    if doubted and not arguments.insist:
        note(
            trn(
                "That face is left out. If its label is right, add --insist.",
                "Those {n} faces are left out. If their labels are right, add --insist.",
                len(doubted),
            )
        )
        dataset = replace(dataset, items=[item for item in dataset.items if item not in doubted])
    require_labels(dataset, arguments.alone)
    return dataset, list(doubted.values())


def _confused(deck: Deck | None) -> list[str]:
    own = [card for card in deck or () if card.examples]
    return [confusion.text(own) for confusion in confusions(own)]


def _lost_cards(dataset: Dataset) -> list[str]:
    labels = dataset.samples(lambda item: not dataset.is_own(item)).labels
    known = {
        (part, PARTS[part][n]) for part, column in zip(PARTS, labels.T, strict=True) for n in column if n >= 0
    }
    lost = sum(not card.examples and not card.recipe.moved().items() <= known for card in dataset.deck)
    text = tr(
        "With --alone, the model knows only what your data shows: {lost} of the {count} cards can never "
        "be won. Leave out --alone to keep them.",
        lost=lost,
        count=len(dataset.deck),
    )
    return [text] if lost else []


def _save(out: Path | None, name: str, model: Model, deck: Deck | None) -> tuple[Path, Path | None]:
    model.save(path := out or paths.unused(library.folder() / f"{name}.npz"))
    if deck and out:
        write_deck(deck, deck_file := paths.unused(out.with_suffix(SUFFIX)))
        return path, deck_file
    return path, deck_path(keep_deck(deck).key) if deck else None


def _print_check(checked: BeforeAfter) -> None:
    titles = {
        "own": tr("Your people, kept back: right")
        if checked.held_out == "people"
        else tr("Your takes, kept back: right"),
        "strangers_given_a_card": tr("Other people at rest: given a card"),
        "strangers_parts_read": tr("Other people's grimaces: parts read"),
    }
    rows = [
        (title, *(f"{rate.hits}/{rate.total}" if rate.total else tr("too few") for rate in rates))
        for key, title in titles.items()
        for rates in [(getattr(checked.before, key), getattr(checked.after, key))]
    ]
    print_table([("", tr("before"), tr("after")), *rows])


def _print_saved(faces: int, model: Path | None, deck: Path | None, in_library: bool) -> None:
    if model and in_library:
        print(
            tr(
                'Fitted on {count} faces: {path}. Select it in the app, under "Decks & models".',
                count=faces,
                path=model,
            )
        )
    elif model:
        print(
            tr(
                "Fitted on {count} faces: {path}. "
                'Use it with --model, or add it in the app, under "Decks & models".',
                count=faces,
                path=model,
            )
        )
    if model:
        note(tr("The model holds numbers that were measured on these faces, and no picture."))
    if deck:
        print(tr("Your own grimaces are in the deck {path}. Use it with --deck, or in the app.", path=deck))
        note(deck_export_notice())
