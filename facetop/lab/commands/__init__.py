"""The table of `python -m facetop.lab`'s commands, and the modules of those that only parse and print.

To add a command, give a module a docstring for its --help and a function `main(parser, argv)`, and list it
here. `main` adds its arguments to the empty `parser`, and parses `argv` with it. The module is imported only
when its command runs.
"""

from typing import NamedTuple


class Command(NamedTuple):
    """One subcommand of the developer tools: its module's path under `facetop.lab`, and its --help line."""

    module: str
    summary: str


COMMANDS = {
    "bench-cards": Command("commands.bench_cards", "time adding a card to a deck"),
    "bench-onlookers": Command("room.bench", "time five players with three onlookers, and alone"),
    "bench-oversized": Command("oversized", "time the refusal of files that are huge once read"),
    "bench-phones": Command("commands.bench_phones", "time a tap's way to 8 phones"),
    "bench-progress": Command("commands.bench_progress", "time the progress page with a long history"),
    "bench-scaling": Command("commands.bench_scaling", "compare an input with ten times as much"),
    "bench-show": Command("commands.bench_show", "count late frames in a Showdown"),
    "bench-teach": Command("commands.bench_teach", "time fitting a personal model"),
    "bench-training": Command("commands.bench_training", "time training on few photos, again, and on many"),
    "bench-window": Command("commands.bench_window", "time the window on a video"),
    "draw-cards": Command("commands.draw_cards", "redraw card_images/"),
    "draw-demo": Command("commands.draw_demo", "render models/demo.zip"),
    "draw-readme": Command("commands.draw_readme", "film the README's pictures"),
    "film-party": Command("commands.film_party", "film a party game"),
    "film-practice": Command("practice.film", "film the first run, a lesson and a drill"),
    "fit-model": Command("commands.fit_model", "fit every .npz file of models/"),
    "lock-conda": Command("commands.lock_conda", "update the downloads' conda.lock"),
    "measure-coach": Command("practice.coaching", "measure the warm-up, hints and a drill on real people"),
    "measure-evening": Command("room.whole_evening", "time a sofa of real people through a Showdown"),
    "measure-laughs": Command("figures.laughs", "measure Don't laugh on real grins, rest and talk"),
    "measure-pointing": Command("room.pointing", "measure picking a card with the head"),
    "measure-judge": Command("commands.measure_judge", "measure the judge on Yale, other photos or renders"),
    "measure-learning": Command("practice.learning", "measure what learning in play does to a model"),
    "measure-own-cards": Command("commands.measure_own_cards", "measure own cards on real people"),
    "measure-parts": Command("commands.measure_parts", "score the judge on labelled real people"),
    "measure-room": Command("room.measure", "play Showdown or practice with a sofa of real people"),
    "measure-rules": Command("commands.measure_rules", "switch each of the judge's rules off in turn"),
    "measure-sides": Command("practice.sides", "measure how often the drills tell left from right"),
    "measure-strength": Command("practice.strength", "measure the drills' strength figure on real clips"),
    "measure-training": Command("commands.measure_training", "measure training on real people"),
    "package": Command("commands.package", "build the download for Windows or Linux"),
    "refresh-texts": Command("commands.refresh_texts", "refresh the translation catalogues"),
    "try-download": Command("commands.try_download", "install and run a download"),
}
