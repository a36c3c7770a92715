"""Cribbage for real cards.

The names in `__all__` here and in `cribbage_assist.vision` are the public interface, and keep
working from release to release. Every other module is internal.
"""

from .errors import CribbageError
from .scoring.chances import win_chance
from .scoring.discards import rank_discards
from .scoring.muggins import settle_muggins
from .scoring.play import score_play
from .scoring.show import count_hand
from .typed.grammar import parse_cards

__all__ = [
    "CribbageError",
    "count_hand",
    "parse_cards",
    "rank_discards",
    "score_play",
    "settle_muggins",
    "win_chance",
]
