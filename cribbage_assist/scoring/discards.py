"""What to throw: the expected points of each hand and crib, against skilled players."""

from collections.abc import Iterable
from dataclasses import dataclass
from itertools import combinations

from ..cards import DECK, Card
from ..errors import CribbageError
from ..typed.grammar import distinct
from .crib import Crib, other_players
from .habits import DEALER, PONE
from .show import HAND_SIZE, count_hand


@dataclass(frozen=True, slots=True)
class Throw:
    thrown: tuple[Card, ...]
    kept: tuple[Card, ...]
    hand: float
    crib: float
    net: float
    """The hand's mean points, plus the crib's if it is the player's own, or minus the crib's if not."""
    lowest: int
    highest: int
    best_starters: tuple[Card, ...]


def rank_discards(cards: Iterable[Card | str] | str, *, own_crib: bool) -> list[Throw]:
    """Every throw from six cards (five with three or four players), best first.

    Raises CribbageError for any other number of cards, or a repeated one.
    """
    dealt = distinct(cards)
    if len(dealt) not in (5, 6):
        raise CribbageError(f"Give the six cards dealt (five with three or four players), not {len(dealt)}.")
    unseen = [card for card in DECK if card not in dealt]
    size = len(dealt) - HAND_SIZE
    cribs = Crib(dealt, size, other_players(size, DEALER, PONE, own_crib=own_crib))

    throws = []
    for thrown in combinations(dealt, size):
        kept = tuple(card for card in dealt if card not in thrown)
        totals = {starter: count_hand(kept, starter).total for starter in unseen}
        hand = sum(totals.values()) / len(unseen)
        crib = cribs.mean(thrown)
        highest = max(totals.values())
        best = tuple(starter for starter, total in totals.items() if total == highest)
        net = hand + crib if own_crib else hand - crib
        throws.append(Throw(thrown, kept, hand, crib, net, min(totals.values()), highest, best))
    # Rounded, so that throws of equal worth keep the order they were dealt in.
    return sorted(throws, key=lambda throw: -round(throw.net, 9))
