"""facetop evaluate"""

from argparse import Namespace
from contextlib import ExitStack, closing
from dataclasses import astuple, fields
from functools import partial

from facetop.cli.data import is_new_by, read_data
from facetop.cli.output import BAD_INPUT, note, print_json, print_table, progress
from facetop.csv_files import has_headings, write_csv
from facetop.errors import FacetopError
from facetop.i18n import tr
from facetop.judge import Judge, library
from facetop.outputs import check_output, saved_message
from facetop.training.dataset import Dataset
from facetop.training.evaluate import Scores, cross_fitted, judge_all, people
from facetop.training.held_out import seen_by, without_seen
from facetop.training.labels import Labels
from facetop.training.pictures import add_trials
from facetop.training.predictions import Prediction, confusion_matrix, rate_right
from facetop.training.report import is_report, write_report
from facetop.training.train import Trainer, require_labels

_HEADINGS = [field.name for field in fields(Prediction)]


def run(arguments: Namespace) -> int:
    """Run `facetop evaluate`, which reports a model's accuracy on labelled faces. Returns the exit status."""
    check_output(arguments.out, is_report, arguments.force)
    if arguments.predictions:
        check_output(arguments.predictions, partial(has_headings, headings=_HEADINGS), arguments.force)
    judge = Judge(*library.find_both(arguments.deck, arguments.model))
    with ExitStack() as stack:
        blendshapes = None
        if arguments.landmarker:
            from facetop.vision.mesh import Landmarker  # MediaPipe is not needed for cached faces

            blendshapes = stack.enter_context(closing(Landmarker(arguments.landmarker))).blendshapes
        labels = Labels(judge.deck, is_new_by(arguments) if arguments.fit else None)
        dataset, judges = _to_score(arguments, read_data(arguments, labels), judge)
        if arguments.stress or blendshapes:
            add_trials(dataset.items, arguments.stress, blendshapes, progress)
    scores = Scores(dataset, judge_all(dataset, judges))
    tables, predictions = scores.tables(), scores.predictions
    name = arguments.model.name if arguments.model else judge.deck.key if judge.model.fitted_on else "shipped"
    write_report(arguments.out, scores, tables, f"{name}, fitted {arguments.fit}" if arguments.fit else name)
    right = rate_right(predictions)
    if arguments.json:
        print_json(
            {**tables, "right": right, "confusion": confusion_matrix(predictions), "predictions": predictions}
        )
    else:
        overall = tables["overall"]
        rows = ((rate, *(group[rate] for group in overall.values())) for rate in overall["all"])
        print_table([("", *overall), *rows, ("right, with resting faces", right)])
    note(saved_message(arguments.out, tr("It holds the names of people and files, and the worst photos.")))
    if arguments.predictions:
        write_csv(arguments.predictions, _HEADINGS, map(astuple, predictions))
        note(saved_message(arguments.predictions, tr("It holds the names of people and files.")))
    return BAD_INPUT if dataset.unread else 0


def _to_score(arguments: Namespace, dataset: Dataset, judge: Judge) -> tuple[Dataset, dict[str, Judge]]:
    """The faces that may be scored, and for each person a judge that has not seen theirs."""
    trainer = Trainer(judge.model, alone=arguments.fit == "alone", seed=arguments.seed)
    test, said = dataset.test_split(), len(dataset.skipped)
    if test:
        note(tr("Only the test side of the data is scored."))
        if arguments.fit:
            learning = dataset.training_side(test)
            require_labels(learning, trainer.alone)
            judge = trainer.judge_for(learning)
        dataset = dataset.scoring(test)
    elif trainer.alone:  # only the deck is left of what was made before
        judge = Judge(judge.deck)
    unseen = without_seen(dataset, seen_by(judge, dataset))
    if dataset.items and not unseen.items:
        raise FacetopError(
            tr("The model or the deck was made from all these people. Give other people's faces.")
        )
    for reason in unseen.skipped[said:]:
        note(reason)
    if arguments.fit and not test:
        return unseen, cross_fitted(unseen, trainer, progress)
    return unseen, dict.fromkeys(people(unseen), judge)
