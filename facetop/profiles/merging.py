"""Merging the histories that formats 1 and 2 kept apart.

Those formats did not say which attempts in an own deck were at a standard card, and gave a deck a new
identity each time it came from a file. Only the deck's own file can settle either, so the migration lists
such histories in the table `unmerged`, and the work is done here.
"""

import json
import re
import sqlite3
from collections import defaultdict
from collections.abc import Iterable, Sequence

from facetop.deck import Card, Deck, standard_deck
from facetop.deck.cards import STANDARD, VERSION_1_PREFIX
from facetop.profiles.database import rebuild_totals


def merge_histories(db: sqlite3.Connection, profile: str, decks: Sequence[Deck], erase_albums: bool) -> None:
    """Merge one player's histories, as far as `decks` allow.

    Args:
        db: An open transaction.
        profile: The player's id.
        decks: The user's own decks.
        erase_albums: Whether a deck that is not among `decks` was deleted, so that its pictures must go.
    """
    identities = dict(db.execute("SELECT deck, identity FROM decks WHERE profile = ?", (profile,)))
    present = {deck.identity: deck for deck in decks}
    query = "SELECT DISTINCT deck FROM attempts WHERE profile = ? AND deck != ?"
    played = [label for (label,) in db.execute(query, (profile, STANDARD))]
    changed = False
    for label in played:
        if identities.get(label) not in present and (deck := _imported_again(db, profile, label, decks)):
            _tie(db, profile, label, deck)
            changed = True

    identities = dict(db.execute("SELECT deck, identity FROM decks WHERE profile = ?", (profile,)))
    query = "SELECT deck FROM unmerged WHERE profile = ? AND NOT guessed"
    for (label,) in db.execute(query, (profile,)).fetchall():
        if deck := present.get(identities.get(label, "")):
            changed |= _merge_standard_cards(db, profile, label, deck)
            continue
        # A deck of version 1 had no standard cards.
        if label in identities and not identities[label].startswith(VERSION_1_PREFIX):
            moves = _moves_by_card(db, profile, label)
            changed |= _mark_mixed_in(db, profile, label, _alike(moves, standard_deck()))
        if erase_albums:
            db.execute("DELETE FROM album WHERE (profile, deck) = (?, ?)", (profile, label))
        db.execute("UPDATE unmerged SET guessed = 1 WHERE (profile, deck) = (?, ?)", (profile, label))
    if changed:
        rebuild_totals(db, profile)


def correct_guess(db: sqlite3.Connection, profile: str, label: str, deck: Deck) -> None:
    """The deck of an unmerged history has turned up, and says which of its cards are standard."""
    if _merge_standard_cards(db, profile, label, deck):
        rebuild_totals(db, profile)


def _merge_standard_cards(db: sqlite3.Connection, profile: str, label: str, deck: Deck) -> bool:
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


def _imported_again(db: sqlite3.Connection, profile: str, label: str, decks: Sequence[Deck]) -> Deck | None:
    """The deck that has the name of this history, and every one of its cards, under another identity."""
    names = (label, re.sub(r" \(\d+\)$", "", label))
    namesakes = [deck for deck in decks if deck.key in names]
    moves = _moves_by_card(db, profile, label) if namesakes else {}
    return next((deck for deck in namesakes if _alike(moves, deck) == moves.keys()), None)


def _tie(db: sqlite3.Connection, profile: str, label: str, deck: Deck) -> None:
    """Give the history of `label` to `deck`, together with any that the deck has gathered since."""
    query = "SELECT deck FROM decks WHERE (profile, identity) = (?, ?)"
    for (later,) in db.execute(query, (profile, deck.identity)).fetchall():
        for table in ("attempts", "rushes", "unmerged", "aside", "album"):
            db.execute(
                f"UPDATE OR REPLACE {table} SET deck = ? WHERE (profile, deck) = (?, ?)",
                (label, profile, later),
            )
    db.execute("REPLACE INTO decks VALUES (?, ?, ?)", (profile, label, deck.identity))
