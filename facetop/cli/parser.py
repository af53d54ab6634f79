"""Every command and flag. They are a contract: add to them, and change none."""

import argparse
from collections.abc import Callable, Sequence
from pathlib import Path
from textwrap import dedent, indent
from typing import Any

from facetop import __version__
from facetop.i18n import LANGUAGES, gettext_noop, tr

_DECK_SUFFIX = ".facedeck"  # `deck.files` has it too, but loads Pillow
_DATA_HELP = gettext_noop(
    "folders or zips of photos and videos (person/card/photo.jpg or card/photo.jpg), recordings, "
    "or CSV lists (file,card,person)"
)


def _between(kind: type, low: float, high: float) -> Callable[[str], Any]:
    def number(text: str) -> Any:
        if not low <= (value := kind(text)) <= high:
            raise argparse.ArgumentTypeError(tr("give a number from {low} to {high}", low=low, high=high))
        return value

    return number


def _add_lang(parser: argparse.ArgumentParser) -> None:
    # SUPPRESS keeps a value that was given before the command's name.
    parser.add_argument(
        "--lang", choices=LANGUAGES, default=argparse.SUPPRESS, help=tr("language of names and messages")
    )


def _command(
    commands: Any, name: str, run: str, summary: str, examples: str = "", *shared: str
) -> argparse.ArgumentParser:
    parser: argparse.ArgumentParser = commands.add_parser(
        name,
        help=summary,
        description=summary[0].upper() + summary[1:] + ".",
        epilog=tr("examples:") + "\n" + indent(dedent(examples).strip("\n"), "  ") if examples else None,
        formatter_class=argparse.RawDescriptionHelpFormatter,
    )
    parser.set_defaults(run=run)
    _add_lang(parser)
    flags: dict[str, dict[str, Any]] = {
        "--json": {"action": "store_true", "help": tr("print JSON alone on stdout")},
        "--force": {"action": "store_true", "help": tr("replace a file that facetop did not write")},
        "--deck": {"default": "standard", "help": tr("one of your decks, by name or file")},
        "--model": {
            "type": Path,
            "metavar": "NAME|FILE",
            "help": tr("a trained model, in place of the deck's or the shipped one"),
        },
        "--new": {
            "action": "append",
            "default": [],
            "metavar": "LABEL",
            "help": tr("this label is a new grimace, and no slip"),
        },
        "--no-cache": {
            "action": "store_true",
            "help": tr("measure every picture anew, and keep no measurement"),
        },
        "--seed": {
            "type": _between(int, 0, 2**32 - 1),
            "default": 0,
            "help": tr("the same seed gives the same model"),
        },
        "--source": {
            "default": argparse.SUPPRESS,
            "metavar": "CAMERA|VIDEO",
            "help": tr("a camera's number, or a video"),
        },
        "--landmarker": {
            "type": Path,
            "metavar": "FILE",
            "help": tr("MediaPipe's face_landmarker.task, to compare with"),
        },
    }
    for flag in shared:
        parser.add_argument(flag, **flags[flag])
    return parser


def parse(argv: Sequence[str]) -> argparse.Namespace:
    """Parse a command line. A deck file's path is accepted in place of a command, as after a double click."""
    ahead = argparse.ArgumentParser(add_help=False)
    for flag in ("--source", "--lang", "--deck"):
        ahead.add_argument(flag, nargs="?")
    ahead.add_argument("words", nargs="*")
    words = ahead.parse_known_args(argv)[0].words
    if not (words and words[0].lower().endswith(_DECK_SUFFIX)):
        return build_parser().parse_args(argv)
    parser = _app_parser()
    parser.add_argument("deck_file", type=Path, metavar="FILE.facedeck", help=tr("a deck to add to yours"))
    return parser.parse_args(argv)


def _app_parser() -> argparse.ArgumentParser:
    examples = ("--source demo", "cousins.facedeck", "judge me.jpg", "train --help")
    parser = argparse.ArgumentParser(
        prog="facetop",
        description=tr("A grimace trainer and party referee. With no command, it opens the app."),
        epilog=tr("examples:") + "".join(f"\n  facetop {example}" for example in examples),
        formatter_class=argparse.RawDescriptionHelpFormatter,
    )
    parser.add_argument("--version", action="version", version=f"facetop {__version__}")
    parser.add_argument(
        "--source", metavar="CAMERA|VIDEO", help=tr('a camera\'s number, a video file, or "demo"')
    )
    parser.add_argument("--lang", choices=LANGUAGES, help=tr("by default, the system's"))
    parser.set_defaults(run="machine:app", deck_file=None, deck_in_play=None)
    return parser


def build_parser() -> argparse.ArgumentParser:
    """Build the parser of every command and flag, with its help in the present language."""
    parser = _app_parser()
    parser.add_argument(
        "--deck", dest="deck_in_play", metavar="NAME", help=tr("put one of your decks in play")
    )
    commands = parser.add_subparsers(title=tr("commands"), metavar="COMMAND")

    judge = _command(
        commands, "judge", "judge:judge", tr("name the card on each face of photos or videos"),
        "facetop judge kiss.jpg --neutral rest.jpg\nfacetop judge party.mp4 --card wink --json",
        "--json", "--deck", "--model",
    )  # fmt: skip
    judge.add_argument("files", nargs="+", metavar="FILE")
    judge.add_argument("--neutral", type=Path, metavar="PHOTO", help=tr("the same person at rest"))
    judge.add_argument("--card", metavar="ID", help=tr("also score each face against this card"))
    judge.add_argument(
        "--holds", action="store_true", help=tr("play a video as in practice, and name each card that is won")
    )
    judge.add_argument(
        "--players",
        type=_between(int, 1, 8),
        metavar="N",
        help=tr("with --holds: the first N faces play, from left to right, and later ones watch"),
    )

    _add_deck(commands)
    _add_training(commands)

    bench = _command(
        commands, "bench", "machine:bench", tr("time the judge beside MediaPipe's own calls"),
        "facetop bench me.mp4 --landmarker face_landmarker.task", "--json", "--landmarker", "--source",
    )  # fmt: skip
    bench.add_argument(
        "video", nargs="?", type=Path, metavar="VIDEO", help=tr("by default, the demo's rendered face")
    )
    bench.add_argument(
        "--frames", type=_between(int, 1, 100_000), default=300, help=tr("how many to time (300)")
    )
    _command(
        commands,
        "doctor",
        "machine:doctor",
        tr("check camera, light, libraries and models"),
        "facetop doctor --source 1",
        "--json",
        "--source",
    )
    _command(
        commands,
        "desktop",
        "machine:desktop",
        tr("add facetop to the applications menu, and open decks with it (Linux)"),
    )
    return parser


def _add_deck(commands: Any) -> None:
    deck = commands.add_parser("deck", help=tr("list, print or import cards"))
    _add_lang(deck)
    actions = deck.add_subparsers(title="actions", metavar="ACTION", required=True)
    _command(
        actions,
        "list",
        "deck:list_cards",
        tr("list the cards"),
        "facetop deck list --lang fr --json",
        "--json",
        "--deck",
    )
    printing = _command(
        actions, "print", "deck:print_cards", tr("write a PDF of both sets, with cut marks"),
        "facetop deck print cards.pdf --paper letter", "--deck", "--force",
    )  # fmt: skip
    printing.add_argument("out", type=Path, metavar="OUT.pdf")
    printing.add_argument("--paper", type=str.lower, choices=("a4", "letter"), default="a4")
    importing = _command(
        actions, "import", "deck:import_cards", tr("make a deck of your own"),
        """
        facetop deck import family/                  a card for each photo; rest.jpg is the resting face
        facetop deck import table.jpg --name Box     a photo of cards on a table
        facetop deck import cousins.facedeck         a deck that somebody sent
        """,
        "--json", "--force",
    )  # fmt: skip
    importing.add_argument("folder", type=Path, metavar="FOLDER|PHOTO|DECK")
    importing.add_argument("--with-standard", action="store_true", help=tr("add the 62 standard cards"))
    importing.add_argument("--name", help=tr("by default, the folder's"))
    importing.add_argument(
        "--out", type=Path, metavar="FILE", help=tr("write the deck here, and not among the app's decks")
    )


def _add_training(commands: Any) -> None:
    record = _command(
        commands, "record", "record:run",
        tr("prompt grimaces and save labelled samples, with no picture"),
        """
        facetop record ana.facerec                   every card; Ctrl+C stops, the same command goes on
        facetop record ana.facerec --cards kiss fishlips
        facetop record ana.facerec --source kiss.mp4 --cards kiss --ready 0.5 --take 1
        """,
        "--source", "--deck", "--force", "--new",
    )  # fmt: skip
    record.add_argument("out", nargs="?", type=Path, default=Path("me.facerec"), metavar="OUT.facerec")
    record.add_argument("--window", action="store_true", help=tr("show the card and the live picture"))
    record.add_argument("--person", help=tr("by default, the file's name"))
    record.add_argument(
        "--cards",
        nargs="+",
        metavar="ID",
        help=tr("cards or new grimaces; by default, the whole deck; rest always comes first"),
    )
    record.add_argument(
        "--ready",
        type=_between(float, 0, 60),
        default=3.0,
        metavar="S",
        help=tr("seconds before each take (3)"),
    )
    record.add_argument(
        "--take",
        type=_between(float, 0.05, 60),
        default=1.0,
        metavar="S",
        help=tr("seconds of each take (1)"),
    )

    train = _command(
        commands, "train", "train:run", tr("fit a model on your own faces"),
        """
        facetop train ana.facerec photos/            on top of the shipped model, for the app to select
        facetop train list.csv --alone --seed 1 --out mine.npz
        """,
        "--json", "--deck", "--model", "--seed", "--force", "--new", "--no-cache",
    )  # fmt: skip
    train.add_argument("data", nargs="+", type=Path, metavar="DATA", help=tr(_DATA_HELP))
    train.add_argument("--alone", action="store_true", help=tr("fit from scratch, on this data only"))
    train.add_argument("--insist", action="store_true", help=tr("keep faces that contradict their label"))
    train.add_argument(
        "--keep-worse", action="store_true", help=tr("save the model even if it checks out worse")
    )
    train.add_argument("--out", type=Path, metavar="FILE", help=tr("by default, among the app's models"))

    evaluate = _command(
        commands, "evaluate", "evaluate:run",
        tr("score a model on unseen people, and write a report"),
        """
        facetop evaluate photos/ --stress --landmarker face_landmarker.task
        facetop evaluate photos/ --fit on-top        what training on such photos would give
        """,
        "--json", "--deck", "--model", "--seed", "--landmarker", "--force", "--new", "--no-cache",
    )  # fmt: skip
    evaluate.add_argument("data", nargs="+", type=Path, metavar="DATA", help=tr(_DATA_HELP))
    evaluate.add_argument(
        "--out", type=Path, default=Path("report.html"), metavar="FILE", help="(report.html)"
    )
    evaluate.add_argument(
        "--fit", choices=("on-top", "alone"), help=tr("train too, leaving a fifth of the people out in turn")
    )
    evaluate.add_argument(
        "--stress", action="store_true", help=tr("also judge each photo mirrored, dark, small and compressed")
    )
    evaluate.add_argument(
        "--predictions", type=Path, metavar="FILE.csv", help=tr("also write each face's prediction")
    )

    features = _command(
        commands, "features", "features:run", tr("write each face's measurements as a table"),
        "facetop features photos/ --out faces.csv", "--force", "--new", "--no-cache",
    )  # fmt: skip
    features.add_argument("data", nargs="+", type=Path, metavar="DATA", help=tr(_DATA_HELP))
    features.add_argument("--out", type=Path, default=Path("faces.csv"), metavar="FILE", help="(faces.csv)")
