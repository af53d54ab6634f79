"""facetop record"""

import sys
from argparse import Namespace
from contextlib import closing
from pathlib import Path

from tqdm import tqdm

from facetop.checks import libraries
from facetop.checks.doctor import chosen_camera
from facetop.cli.data import is_new_by
from facetop.cli.output import note, on_terminal
from facetop.deck import Deck
from facetop.deck.files import open_deck
from facetop.errors import FacetopError
from facetop.i18n import tr
from facetop.judge.prompter import Prompter
from facetop.training.labels import Labels
from facetop.training.record import Recorder, Taken, open_recording, prompt_for, scenes_of, still_to_do
from facetop.training.recording import SUFFIX, RecordingFile
from facetop.vision.cameras import is_camera


def run(arguments: Namespace) -> int:
    """Run `facetop record`, which records a person making each card, to train on. Returns the exit status."""
    deck = open_deck(arguments.deck)
    path = arguments.out if arguments.out.suffix.lower() == SUFFIX else Path(f"{arguments.out}{SUFFIX}")
    labels = Labels(deck, is_new_by(arguments))
    named = {labels.card(label, path): label for label in arguments.cards or deck.ids}
    # A new grimace is stored under its label as it was typed, which becomes the card's name.
    cards = [label if id in labels.new else id for id, label in named.items()]
    file = RecordingFile(path)
    recording = open_recording(path, arguments.person, arguments.force)
    prompter = Prompter(still_to_do(recording, cards), arguments.ready, arguments.take)
    if not prompter.steps:
        note(tr("{path} already holds these cards. Choose another file to record them again.", path=path))
        return 0
    source, recorder = arguments.source or chosen_camera(), Recorder(recording, prompter)
    if arguments.window:
        libraries.require_window()
        from facetop.ui.decks.recorder import record_in_window

        record_in_window(source, recorder, deck, file, _tell)
    else:
        try:
            _record_in_terminal(source, recorder, deck, file)
        except KeyboardInterrupt:
            note(tr("Stopped."))
    if file.path != path:
        note(tr("{path} was changed by another program meanwhile, and is kept as it is.", path=path))
    saved, total = recorder.kept, len(prompter.steps)
    note(tr("{done} of {total} takes are saved in {path}", done=saved, total=total, path=file.path))
    if saved:
        note(tr("It holds the person's name and face measurements, and no picture."))
    if prompter.step and is_camera(source):
        note(tr("Run the same command to go on."))
    elif prompter.step:  # the same video would give its first grimace the next card's label
        note(
            tr(
                'To go on, give a video that begins at rest and then shows "{card}".',
                card=next(iter(still_to_do(recording, cards)[1:]), "rest"),
            )
        )
    return 0


def _tell(news: Taken | str) -> None:
    if isinstance(news, str):
        if sys.stderr:
            tqdm.write(news, file=sys.stderr)
    elif news.again:
        _tell(tr('"{card}" did not show. Once more, and bolder.', card=news.step))
    elif not news.kept:
        _tell(tr('"{card}" did not show, and is left out.', card=news.step))


def _record_in_terminal(source: str, recorder: Recorder, deck: Deck, file: RecordingFile) -> None:
    prompter, prompted = recorder.prompter, -1
    with (
        tqdm(total=len(prompter.steps), disable=not on_terminal(), leave=False) as bar,
        closing(scenes_of(source)) as scenes,
    ):
        for scene in scenes:
            if prompted != prompter.index and prompter.step:
                prompted = prompter.index
                _tell(prompt_for(prompter.step, deck))
            bar.set_description(recorder.state(scene))
            if taken := recorder.see(scene):
                if taken.kept:
                    file.save(recorder.recording)
                _tell(taken)
                bar.update(not taken.again)
                if not bar.disable:
                    sys.stderr.write("\a")  # with shut eyes, nobody sees that the take is over
            if prompter.step is None:
                return
    if not recorder.kept:
        raise FacetopError(
            tr("No face was in view for a whole take. Use a longer video, or a shorter --ready.")
        )
