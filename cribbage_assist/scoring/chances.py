"""The chance of winning a two-player game, from the scores as a deal begins."""

from binascii import a2b_base64

from ..errors import CribbageError
from .chance_table import TABLE

GAME = 121
# The table has a byte for each of the dealer's scores and each of the pone's. This value is a certain win.
CERTAIN = 255
_CHANCES = a2b_base64(TABLE)


def win_chance(dealer_score: int, pone_score: int) -> float:
    """The chance that the player about to deal wins a game to 121. For a game to 61, add 60 to each score.

    Raises CribbageError for a score outside 0 to 120.
    """
    if not all(isinstance(score, int) and 0 <= score < GAME for score in (dealer_score, pone_score)):
        raise CribbageError(f"A score is a whole number from 0 to {GAME - 1}.")
    return _CHANCES[GAME * dealer_score + pone_score] / CERTAIN
