"""facetop deck list | print | import"""

from argparse import Namespace

from facetop.checks import libraries
from facetop.cli.output import BAD_INPUT, note, print_json, print_table, progress
from facetop.deck import Deck, standard_deck
from facetop.deck.files import deck_export_notice, deck_path, keep_deck, open_deck, read_deck, write_deck
from facetop.i18n import tr
from facetop.outputs import check_output, saved_message


def _as_json(deck: Deck) -> list[dict[str, object]]:
    return [
        {"id": card.id, "name": card.name, "colour": card.colour, "parts": card.recipe.parts()}
        for card in deck
    ]


def list_cards(arguments: Namespace) -> int:
    """Run `facetop deck list`, which prints a table of a deck's cards. Returns the exit status."""
    deck = open_deck(arguments.deck)
    if arguments.json:
        print_json(_as_json(deck))
    else:
        print_table(
            [(c.id, c.name, c.colour, ", ".join(map(" ".join, c.recipe.moved().items()))) for c in deck]
        )
    return 0


def print_cards(arguments: Namespace) -> int:
    """Run `facetop deck print`, which writes a deck as a PDF to cut out. Returns the exit status."""
    libraries.require_qt()
    from facetop.deck.printing import is_printed_deck, pdf_privacy_notice, print_deck

    check_output(arguments.out, is_printed_deck, arguments.force)
    print_deck(deck := open_deck(arguments.deck), arguments.out, arguments.paper)
    note(saved_message(arguments.out, pdf_privacy_notice(deck)))
    return 0


def import_cards(arguments: Namespace) -> int:
    """Run `facetop deck import`, which makes a deck from photos or a deck file. Returns the exit status."""
    from facetop.deckmaker import confusions
    from facetop.deckmaker.sources import draft_from

    if arguments.out:
        check_output(arguments.out, read_deck, arguments.force)
    source = arguments.folder
    draft = draft_from(source, progress)
    if arguments.with_standard:
        draft.mix_in(list(standard_deck()))
    warnings = draft.left_out + confusions.warnings(draft.cards)
    for warning in warnings:
        note(warning)
    deck = draft.deck(arguments.name or (source.resolve().name if source.is_dir() else source.stem))
    if path := arguments.out:
        write_deck(deck, path)
        note(saved_message(path, deck_export_notice()))
    else:
        deck = keep_deck(deck)
        path = deck_path(deck.key)
    if arguments.json:
        print_json({"deck": deck.key, "file": str(path), "cards": _as_json(deck), "warnings": warnings})
    else:
        print(
            tr(
                'The deck "{name}" has {count} cards. It is the file {path}',
                name=deck.key,
                count=len(deck),
                path=path,
            )
        )
    return BAD_INPUT if draft.unread else 0
