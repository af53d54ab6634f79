"""The rules: moves in, per-seat views out. No clock, no I/O, seeded."""

from facetop.games.base import HOST, Game, IllegalMove, Move
from facetop.games.solo import Solo

__all__ = ["HOST", "Game", "IllegalMove", "Move", "Solo"]
