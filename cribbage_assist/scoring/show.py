"""The show: four cards and the starter.

Fifteens, pairs and runs depend on ranks alone, so they are found as places in a sorted tuple of
ranks. There are only 6,175 such tuples, and the discard ranking reuses the same functions.
"""

from collections.abc import Iterable, Sequence
from functools import cache
from itertools import combinations, product
from operator import attrgetter

from ..cards import AnyCard, Card, Rank, Suit, distinct
from ..errors import CribbageError
from .combinations import Combination, Kind
from .count import Count

HAND_SIZE = 4

Places = tuple[int, ...]
Pattern = tuple[Kind, Places, int]

_PIPS = {int(rank): rank.pips for rank in Rank}


def count_hand(hand: Iterable[Card | str] | str, starter: Card | str, *, crib: bool = False) -> Count:
    """Every combination in a hand, or a crib, with its starter.

    Raises CribbageError unless these are five different cards.
    """
    held = distinct(hand)
    cuts = (starter,) if isinstance(starter, Card) else distinct(starter or "")
    check_five(held, cuts)
    (cut,) = cuts
    length = flush([card.suit for card in held], cut.suit, crib=crib)
    return itemize((*held, cut), length, [card for card in held if is_nobs(card, cut)])


def itemize(five: tuple[AnyCard, ...], flush_length: int, nobs: Sequence[AnyCard]) -> Count:
    """The count of five cards, the starter last, once it is settled what their suits score."""
    cards = sorted(five, key=attrgetter("rank"))
    found = [
        Combination(kind, tuple([cards[place] for place in places]), points)
        for kind, places, points in _remembered_patterns(tuple([card.rank for card in cards]))
    ]
    if flush_length:
        found.append(Combination(Kind.FLUSH, five[:flush_length], flush_length))
    found += [Combination(Kind.NOBS, (card,), 1) for card in nobs]
    return Count(tuple(found))


def check_five(held: Sequence[AnyCard], cuts: Sequence[AnyCard]) -> None:
    """Check that a hand, and what was given as its starter, can be counted."""
    if len(held) != HAND_SIZE:
        raise CribbageError(f"A hand has four cards besides the starter, and this one has {len(held)}.")
    if len(cuts) != 1:
        raise CribbageError(f"There is one starter, not {len(cuts)}." if cuts else "Add the starter.")
    if cuts[0].suit and cuts[0] in held:
        raise CribbageError(f"{cuts[0]} is there twice: in the hand and as the starter.")


def rank_patterns(ranks: tuple[int, ...]) -> tuple[Pattern, ...]:
    """The fifteens, pairs and runs among sorted ranks."""
    return fifteens(tuple([_PIPS[rank] for rank in ranks])) + pairs(ranks) + runs(ranks)


_remembered_patterns = cache(rank_patterns)


@cache
def fifteens(pips: tuple[int, ...]) -> tuple[Pattern, ...]:
    return tuple(
        (Kind.FIFTEEN, places, 2)
        for size in range(2, len(pips) + 1)
        for places, chosen in zip(_places(len(pips), size), combinations(pips, size), strict=True)
        if sum(chosen) == 15
    )


def pairs(ranks: tuple[int, ...]) -> tuple[Pattern, ...]:
    return tuple([(Kind.PAIR, (a, b), 2) for a, b in _places(len(ranks), 2) if ranks[a] == ranks[b]])


def runs(ranks: tuple[int, ...]) -> tuple[Pattern, ...]:
    """Each longest run. Five cards have room for only one stretch of three ranks or more."""
    stretch: list[int] = []
    for rank in dict.fromkeys(ranks):
        if stretch and rank != stretch[-1] + 1:
            if len(stretch) >= 3:
                break
            stretch = []
        stretch.append(rank)
    if len(stretch) < 3:
        return ()
    choices = [[place for place, held in enumerate(ranks) if held == rank] for rank in stretch]
    return tuple([(Kind.RUN, places, len(places)) for places in product(*choices)])


def flush(held: Sequence[Suit], starter: Suit, *, crib: bool) -> int:
    """The flush's length. The starter never completes one, and a crib needs all five."""
    if len(set(held)) > 1:
        return 0
    if starter is held[0]:
        return HAND_SIZE + 1
    return 0 if crib else HAND_SIZE


def is_nobs(held: Card, starter: Card) -> bool:
    return held.suit is starter.suit and held.rank is Rank.JACK


def near_misses(hand: Sequence[AnyCard], starter: AnyCard | None, *, crib: bool) -> list[str]:
    """What players often expect to score in these cards, and why it does not."""
    notes = []
    suits = [card.suit for card in hand if card.suit]
    if len(suits) == HAND_SIZE and starter and starter.suit and not flush(suits, starter.suit, crib=crib):
        if len(set(suits)) == 1:
            notes.append("No flush: in the crib, the starter must be the same suit too.")
        elif suits.count(starter.suit) == HAND_SIZE - 1:
            notes.append("No flush: the starter cannot make up the four.")
    if starter and starter.rank is Rank.JACK:
        notes.append("The starter jack is not nobs. It was two for his heels, to the dealer.")
    if {Rank.QUEEN, Rank.KING, Rank.ACE} <= {card.rank for card in (*hand, starter) if card}:
        notes.append("Queen, king, ace is no run: the ace is always low.")
    return notes


@cache
def _places(among: int, size: int) -> tuple[Places, ...]:
    return tuple(combinations(range(among), size))
