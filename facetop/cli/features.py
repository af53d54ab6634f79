"""facetop features"""

from argparse import Namespace
from functools import partial

from facetop.cli.data import read_data
from facetop.cli.output import BAD_INPUT, note
from facetop.csv_files import has_headings, write_csv
from facetop.deck import standard_deck
from facetop.i18n import tr
from facetop.outputs import check_output, saved_message
from facetop.training.faces import as_bunch
from facetop.training.labels import Labels

_HEADINGS = ("file", "person", "label", "is_test")


def run(arguments: Namespace) -> int:
    """Run `facetop features`, which writes what `load_faces` gives as a CSV file. Returns the exit status."""
    check_output(arguments.out, partial(has_headings, headings=_HEADINGS), arguments.force)
    dataset = read_data(arguments, Labels(standard_deck(), is_new=lambda *_: True))
    faces = as_bunch(dataset)
    described = zip(faces.filenames, faces.groups, faces.target, faces.is_test.astype(int), strict=True)
    rows = (
        [*texts, *numbers] for texts, numbers in zip(described, faces.data.round(5).tolist(), strict=True)
    )
    write_csv(arguments.out, [*_HEADINGS, *faces.feature_names], rows)
    note(saved_message(arguments.out, tr("It holds the names of people and files, and face measurements.")))
    return BAD_INPUT if dataset.unread else 0
