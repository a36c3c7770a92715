"""The show: four cards and the starter.

Fifteens, pairs and runs depend on ranks alone, so they are found as places among the cards once those are
sorted by rank. There are only 6,175 sets of ranks, so each is worked out once and then remembered.
"""

from collections.abc import Callable, Iterable, Sequence
from functools import cache
from itertools import accumulate, combinations, pairwise
from operator import attrgetter, itemgetter
from typing import Any

from ..cards import AnyCard, Card, Rank, Suit
from ..errors import CribbageError
from ..typed.grammar import distinct
from .combinations import Combination, Kind
from .count import Count

HAND_SIZE = 4
SHOW_SIZE = HAND_SIZE + 1

# A combination's kind, a function that picks its cards out of the sorted five, and its points.
Pattern = tuple[Kind, Callable[[Sequence[Any]], tuple[Any, ...]], int]

_RANK = attrgetter("rank")
_JACK = Rank.JACK
_PIPS = {int(rank): rank.pips for rank in Rank}
# The step from one sorted rank to the next. A pair needs 0 and a run needs 1, so all longer steps are alike.
_STEP = [min(step, 2) for step in range(len(Rank))]
_SUBSETS = [itemgetter(*places) for size in (2, 3, 4, 5) for places in combinations(range(SHOW_SIZE), size)]
# This makes a NamedTuple in half the time of its own constructor, which is written in Python.
_make = tuple.__new__
# Hands with the same kinds of combination have the same total and sentence, which are kept here.
_told: dict[object, tuple[int, str]] = {}


def count_hand(hand: Iterable[Card | str] | str, starter: Card | str, *, crib: bool = False) -> Count:
    """Every combination in a hand, or a crib, with its starter.

    Raises CribbageError unless these are five different cards.
    """
    a, b, c, d, cut = five = _five_cards(hand if isinstance(hand, str) else [*hand], starter)
    jack = None
    for card in (a, b, c, d):
        if card.rank is _JACK and is_nobs(card, cut):
            jack = card
    return itemize(five, flush((a.suit, b.suit, c.suit, d.suit), cut.suit, crib=crib), jack)


def _five_cards(hand: Sequence[Any], starter: Any) -> tuple[Card, ...]:
    """The hand and then its starter. Five different `Card`s, which is the usual case, need no reading."""
    try:
        a, b, c, d = hand
        if (a.bit | b.bit | c.bit | d.bit | starter.bit).bit_count() == SHOW_SIZE:
            return a, b, c, d, starter
    except (ValueError, AttributeError):
        pass  # They are text, or there are not four.
    held, cuts = distinct(hand), distinct([starter] if isinstance(starter, Card) else starter or "")
    check_five(held, cuts)
    return *held, *cuts


def itemize(five: tuple[AnyCard, ...], flush_length: int, nobs: AnyCard | None) -> Count:
    """The count of five cards, the starter last, once it is settled what their suits score."""
    a, b, c, d, e = cards = sorted(five, key=_RANK)
    patterns, shape = rank_patterns(a.rank, b.rank, c.rank, d.rank, e.rank)
    found = []
    for kind, pick, points in patterns:
        found.append(_make(Combination, (kind, pick(cards), points)))
    if flush_length:
        found.append(Combination(Kind.FLUSH, five[:flush_length], flush_length))
    if nobs:
        found.append(Combination(Kind.NOBS, (nobs,), 1))
    key = shape, flush_length, nobs is None
    total, spoken = _told.get(key) or _told.setdefault(key, Count.of(found)[1:])
    return _make(Count, (tuple(found), total, spoken))


def check_five(held: Sequence[AnyCard], cuts: Sequence[AnyCard]) -> None:
    """Check that a hand, and what was given as its starter, can be counted."""
    if len(held) != HAND_SIZE:
        raise CribbageError(f"A hand has four cards besides the starter, and this one has {len(held)}.")
    if len(cuts) != 1:
        raise CribbageError(f"There is one starter, not {len(cuts)}." if cuts else "Add the starter.")
    if cuts[0].suit and cuts[0] in held:
        raise CribbageError(f"{cuts[0]} is there twice: in the hand and as the starter.")


@cache
def rank_patterns(a: int, b: int, c: int, d: int, e: int) -> tuple[tuple[Pattern, ...], object]:
    """The fifteens, pairs and runs among sorted ranks, and a key shared by ranks that count alike."""
    fifteens = _fifteens(_PIPS[a], _PIPS[b], _PIPS[c], _PIPS[d], _PIPS[e])
    steps = _STEP[b - a], _STEP[c - b], _STEP[d - c], _STEP[e - d]
    return fifteens + _runs_and_pairs(steps), (len(fifteens), steps)


@cache
def _fifteens(*pips: int) -> tuple[Pattern, ...]:
    return tuple([(Kind.FIFTEEN, pick, 2) for pick in _SUBSETS if sum(pick(pips)) == 15])


@cache
def _runs_and_pairs(steps: tuple[int, ...]) -> tuple[Pattern, ...]:
    """Runs come before pairs, as they do when a count is spoken."""
    ranks = list(accumulate(steps, initial=0))
    pairs = [(a, b) for a, b in combinations(range(SHOW_SIZE), 2) if ranks[a] == ranks[b]]
    return (
        *((Kind.RUN, itemgetter(*places), len(places)) for places in _runs(ranks)),
        *((Kind.PAIR, itemgetter(*places), 2) for places in pairs),
    )


def _runs(ranks: Sequence[int]) -> list[tuple[int, ...]]:
    """The places of each longest run."""
    for length in (5, 4, 3):
        places = combinations(range(SHOW_SIZE), length)
        if runs := [run for run in places if all(ranks[b] == ranks[a] + 1 for a, b in pairwise(run))]:
            return runs
    return []


def flush(held: Sequence[Suit], starter: Suit, *, crib: bool) -> int:
    """The flush's length. The starter never completes one, and a crib needs all five."""
    a, b, c, d = held
    if not (a is b is c is d):
        return 0
    if starter is a:
        return SHOW_SIZE
    return 0 if crib else HAND_SIZE


def is_nobs(held: Card, starter: Card) -> bool:
    return held.suit is starter.suit and held.rank is _JACK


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
