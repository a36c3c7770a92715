"""What to throw: exact expected points, with every unseen card equally likely.

A count is its rank points plus its flush plus its nobs, so each is averaged on its own, over
weighted sets of ranks or suits instead of over every set of cards.
"""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cache
from itertools import combinations, combinations_with_replacement
from math import comb, prod
from typing import TypeVar

from ..cards import DECK, Card, Rank, Suit, distinct
from ..errors import CribbageError
from .show import HAND_SIZE, count_hand, flush, is_nobs, rank_patterns

_Face = TypeVar("_Face", int, Suit)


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
    # The rest of the crib and the starter are drawn together, since fifteens, pairs and runs treat them
    # alike.
    ranks = _draws([int(card.rank) for card in unseen], HAND_SIZE - size + 1)

    throws = []
    for thrown in combinations(dealt, size):
        kept = tuple(card for card in dealt if card not in thrown)
        totals = {starter: count_hand(kept, starter).total for starter in unseen}
        hand = sum(totals.values()) / len(unseen)
        crib = _mean_rank_points(thrown, ranks) + _mean_flush(thrown, unseen) + _mean_nobs(thrown, unseen)
        highest = max(totals.values())
        best = tuple(starter for starter, total in totals.items() if total == highest)
        net = hand + crib if own_crib else hand - crib
        throws.append(Throw(thrown, kept, hand, crib, net, min(totals.values()), highest, best))
    # Rounded, so that throws of equal worth keep the order they were dealt in.
    return sorted(throws, key=lambda throw: -round(throw.net, 9))


def _draws(faces: Sequence[_Face], size: int) -> list[tuple[tuple[_Face, ...], float]]:
    """Every combination of ranks, or of suits, that a draw of `size` cards can have, with its chance."""
    left = Counter(faces)
    ways = comb(len(faces), size)
    return [
        (drawn, weight / ways)
        for drawn in combinations_with_replacement(sorted(left), size)
        if (weight := prod([comb(left[face], drawn.count(face)) for face in set(drawn)]))
    ]


@cache
def _rank_points(ranks: tuple[int, ...]) -> int:
    return sum([points for _, _, points in rank_patterns(ranks)])


def _mean_rank_points(thrown: Sequence[Card], draws: list[tuple[tuple[int, ...], float]]) -> float:
    ranks = tuple(int(card.rank) for card in thrown)
    return sum([chance * _rank_points(tuple(sorted(ranks + drawn))) for drawn, chance in draws])


def _mean_flush(thrown: Sequence[Card], unseen: Sequence[Card]) -> float:
    suits = [card.suit for card in unseen]
    mean = 0.0
    for starter, ways in Counter(suits).items():
        rest = list(suits)
        rest.remove(starter)
        for drawn, chance in _draws(rest, HAND_SIZE - len(thrown)):
            held = [*(card.suit for card in thrown), *drawn]
            mean += ways / len(unseen) * chance * flush(held, starter, crib=True)
    return mean


def _mean_nobs(thrown: Sequence[Card], unseen: Sequence[Card]) -> float:
    in_crib = (HAND_SIZE - len(thrown)) / (len(unseen) - 1)
    chances = dict.fromkeys(thrown, 1.0) | {card: in_crib for card in unseen if card.rank is Rank.JACK}
    return sum(
        chance
        for card, chance in chances.items()
        for starter in unseen
        if starter is not card and is_nobs(card, starter)
    ) / len(unseen)
