"""The letters that decks print for their aces and courts, and which alphabet a photo's deck uses."""

from typing import NamedTuple

import numpy as np

from ..cards import Rank
from .arrays import Numbers


class Alphabet(NamedTuple):
    name: str
    aces: str
    jack: str
    queen: str
    king: str
    rarity: float
    """What must be made up in score before a deck is taken to use it."""

    def symbols(self, rank: Rank) -> tuple[str, ...]:
        letters = {Rank.ACE: self.aces, Rank.JACK: self.jack, Rank.QUEEN: self.queen, Rank.KING: self.king}
        return tuple(letters.get(rank, [rank.symbol]))


# A letter that is new here needs templates too: scripts/build_bank.py draws them from this table.
ALPHABETS = (
    Alphabet("English", "A", "J", "Q", "K", rarity=0),
    Alphabet("French", "1A", "V", "D", "R", rarity=0.03),
    Alphabet("German", "A", "B", "D", "K", rarity=0.03),
    Alphabet("Dutch", "A", "B", "V", "H", rarity=0.04),
)
SYMBOLS = tuple(dict.fromkeys(s for alphabet in ALPHABETS for rank in Rank for s in alphabet.symbols(rank)))
# For each alphabet, rank and symbol: 0 if that is how the rank is printed, and otherwise minus infinity.
_PRINTS = np.array(
    [[[0 if s in a.symbols(rank) else -np.inf for s in SYMBOLS] for rank in Rank] for a in ALPHABETS]
)
_RARITIES = np.array([alphabet.rarity for alphabet in ALPHABETS])
# For each symbol, the rarity of the commonest alphabet that has it.
SYMBOL_RARITIES = (_RARITIES[:, None] - _PRINTS.max(1)).min(0)

# One card's word against an alphabet is capped, so that one misreading cannot overrule the rest. So is the
# learned deck's, since the table may have opened another deck. Both are enough to make a V sure.
_MOST_FROM_A_CARD, _MOST_FROM_THE_DECK = 0.14, 0.1


def by_alphabet(symbols: Numbers) -> Numbers:
    """From scores (n, symbols) to scores (n, alphabets, ranks)."""
    return np.asarray((symbols[:, None, None] + _PRINTS).max(-1))


def likeliest_symbols(symbols: Numbers, ranks: Numbers) -> Numbers:
    """Of glyphs whose ranks are known (0 for an ace), the symbol that each is printed with."""
    return np.asarray((symbols - SYMBOL_RARITIES + _PRINTS.max(0)[ranks]).argmax(1))


def deck_objections(symbols: Numbers, ranks: Numbers) -> Numbers:
    """How much a learned deck's glyphs count against each alphabet."""
    against = _objections(by_alphabet(symbols)[np.arange(len(ranks)), :, ranks]).sum(0)
    return np.asarray(np.minimum(against - against.min(), _MOST_FROM_THE_DECK))


def rank_scores(symbols: Numbers, trust: Numbers, deck: Numbers) -> Numbers:
    """Each card's score for each rank, in whichever alphabet suits it best given the other cards.

    A letter is marked down by all that counts against its alphabet. So a V beside an R is a jack, and a
    lone V is as much a Dutch queen. `trust` is 0 to 1 for each card, and `deck` is the deck's objections.
    """
    scores = by_alphabet(symbols)
    own = _objections(scores.max(2)) * trust[:, None]
    against = _RARITIES + deck + own.sum(0) - own
    return np.asarray((scores - (against - against.min(1, keepdims=True))[..., None]).max(1))


def _objections(fits: Numbers) -> Numbers:
    return np.asarray(np.minimum(fits.max(1, keepdims=True) - fits, _MOST_FROM_A_CARD))
