"""Merging the histories that formats 1 and 2 kept apart.

Those formats did not say which attempts in an own deck were at a standard card, and gave a deck a new
identity each time it came from a file. Only the deck's own file can settle either, so the migration lists
such histories in the table `unmerged`, and the work is done here. Each function takes an open
transaction and a player's id; `decks` are the user's own.
"""

import json
import re
import sqlite3
from collections import defaultdict
from collections.abc import Iterable, Sequence

from facetop.deck import Card, Deck, standard_deck
from facetop.deck.cards import STANDARD, VERSION_1_PREFIX
from facetop.profiles.database import rebuild_totals


def rejoin_imported_decks(db: sqlite3.Connection, profile: str, decks: Sequence[Deck]) -> None:
    """Link a player's history of a missing deck to a saved deck with the same name and most of its cards."""
    for label in _unmerged(db, profile):
        if _deck_of(db, profile, label, decks) is None:
            moves = _moves_by_card(db, profile, label)
            for deck in _namesakes(label, decks):
                if len(_alike(moves, deck)) > len(moves) / 2:
                    join_history(db, profile, label, deck)
                    break


def erase_orphaned_pictures(db: sqlite3.Connection, profile: str, decks: Sequence[Deck]) -> None:
    """Erase a player's album photos of user-made cards that no longer exist in any of `decks`."""
    query = "SELECT rowid, deck, card FROM album WHERE profile = ? AND deck != ?"
    for row, label, card in db.execute(query, (profile, STANDARD)).fetchall():
        deck = _deck_of(db, profile, label, decks)
        if not any(card in one for one in ([deck] if deck else _namesakes(label, decks))):
            db.execute("DELETE FROM album WHERE rowid = ?", (row,))


def merge_standard_cards(db: sqlite3.Connection, profile: str, decks: Sequence[Deck]) -> None:
    """Migrate old history: count standard cards played in a user's deck toward the standard deck.

    Where that deck is gone, which cards were standard is guessed.
    """
    changed = False
    for label in _unmerged(db, profile):
        if deck := _deck_of(db, profile, label, decks):
            changed |= _merge_by_deck(db, profile, label, deck)
            continue
        # A deck of version 1 had no standard cards.
        if not all(identity.startswith(VERSION_1_PREFIX) for identity in _identities(db, profile, label)):
            moves = _moves_by_card(db, profile, label)
            changed |= _mark_mixed_in(db, profile, label, _alike(moves, standard_deck()))
        db.execute("UPDATE unmerged SET guessed = 1 WHERE (profile, deck) = (?, ?)", (profile, label))
    if changed:
        rebuild_totals(db, profile)


def join_history(db: sqlite3.Connection, profile: str, label: str, deck: Deck) -> None:
    """Link the player's history stored under `label` to `deck`, merging in any that the deck already has."""
    query = "SELECT deck FROM decks WHERE (profile, identity) = (?, ?) AND deck != ?"
    for (later,) in db.execute(query, (profile, deck.identity, label)).fetchall():
        for table in ("attempts", "rushes", "unmerged", "aside", "album", "decks"):
            update = f"UPDATE OR REPLACE {table} SET deck = ? WHERE (profile, deck) = (?, ?)"
            db.execute(update, (label, profile, later))
        rebuild_totals(db, profile)
    db.execute("REPLACE INTO decks VALUES (?, ?, ?)", (profile, label, deck.identity))


def correct_guess(db: sqlite3.Connection, profile: str, label: str, deck: Deck) -> None:
    """Redo the guess of which cards in an old history were standard, now that its `deck` is available."""
    if _merge_by_deck(db, profile, label, deck):
        rebuild_totals(db, profile)


def _merge_by_deck(db: sqlite3.Connection, profile: str, label: str, deck: Deck) -> bool:
    """Returns whether any attempt has moved to another history."""
    # A standard card may have been taken out of the deck since it was played.
    removed = _alike(_moves_by_card(db, profile, label), standard_deck()) - set(deck.ids)
    standard = removed | {card.id for card in deck if card.is_standard}
    rows = [(profile, label, card) for card in standard]
    # Of two pictures of one card, the album keeps the better.
    db.executemany(
        f"INSERT INTO album SELECT profile, '{STANDARD}', card, score, jpeg FROM album "
        "WHERE (profile, deck, card) = (?, ?, ?) ON CONFLICT DO UPDATE "
        "SET score = excluded.score, jpeg = excluded.jpeg WHERE excluded.score > album.score",
        rows,
    )
    db.executemany(
        f"UPDATE OR REPLACE aside SET deck = '{STANDARD}' WHERE (profile, deck, card) = (?, ?, ?)", rows
    )
    db.executemany("DELETE FROM album WHERE (profile, deck, card) = (?, ?, ?)", rows)
    db.execute("DELETE FROM unmerged WHERE (profile, deck) = (?, ?)", (profile, label))
    return _mark_mixed_in(db, profile, label, standard)


def _mark_mixed_in(db: sqlite3.Connection, profile: str, label: str, standard: set[str]) -> bool:
    is_standard = "(card IN (SELECT value FROM json_each(:standard)))"
    update = (
        f"UPDATE attempts SET mixed_in = {is_standard} "
        f"WHERE profile = :profile AND deck = :label AND mixed_in != {is_standard}"
    )
    return (
        db.execute(update, {"standard": json.dumps([*standard]), "profile": profile, "label": label}).rowcount
        > 0
    )


def _moves_by_card(db: sqlite3.Connection, profile: str, label: str) -> dict[str, set[str]]:
    """For each card of a history, the moves that its attempts were scored on, such as "mouth:kiss"."""
    query = (
        "SELECT DISTINCT card, move.key FROM attempts "
        "LEFT JOIN json_each(IIF(json_valid(parts), parts, '{}')) AS move WHERE profile = ? AND deck = ?"
    )
    moves: dict[str, set[str]] = defaultdict(set)
    for card, move in db.execute(query, (profile, label)):
        moves[card].update([move] if move else [])
    return moves


def _alike(moves: dict[str, set[str]], cards: Iterable[Card]) -> set[str]:
    """The ids of those `cards` that were played under the same id, and scored on the same moves."""
    return {
        card.id
        for card in cards
        if moves.get(card.id) == {f"{part}:{value}" for part, value in card.recipe.moved().items()}
    }


def _unmerged(db: sqlite3.Connection, profile: str) -> list[str]:
    query = "SELECT deck FROM unmerged WHERE profile = ? AND NOT guessed ORDER BY deck"
    return [label for (label,) in db.execute(query, (profile,))]


def _identities(db: sqlite3.Connection, profile: str, label: str) -> set[str]:
    query = "SELECT identity FROM decks WHERE (profile, deck) = (?, ?)"
    return {identity for (identity,) in db.execute(query, (profile, label))}


def _deck_of(db: sqlite3.Connection, profile: str, label: str, decks: Sequence[Deck]) -> Deck | None:
    identities = _identities(db, profile, label)
    return next((deck for deck in decks if deck.identity in identities), None)


def _namesakes(label: str, decks: Sequence[Deck]) -> list[Deck]:
    """The decks whose name is the label, less any number that the label was given."""
    return [deck for deck in decks if deck.key in (label, re.sub(r" \(\d+\)$", "", label))]
