"""Splitting the cards of one photo into hands, by where they lie.

A group costs the length of the shortest tree that joins its cards, so a row is as good a group as a fan.
"""

import math
import random
from collections.abc import Callable, Iterator, Sequence
from functools import cache
from itertools import combinations

from ..errors import CribbageError
from .reading import Place, Reading

_Group = frozenset[int]
_Cost = Callable[[_Group], float]

# The search can settle on a poor answer, even several times running. So it is run this many times from random
# starts, and the best answer is kept.
_TRIES = 24
# Each group that is not empty costs this much extra, in card lengths (measured from rank to rank). That is
# more than the step between cards in a row, and less than the step to the next hand. So when cards were
# missed, a hand is not broken up merely to put something in a group that is not in the photo.
_ANOTHER_GROUP = 1.1


def group_cards(readings: Sequence[Reading], sizes: Sequence[int]) -> list[list[Reading]]:
    """One photo's readings as groups of these sizes, in the order of the sizes.

    Groups of equal size are ordered from the top of the photo down. Within a group, the readings keep their
    order. Raises CribbageError unless the sizes add up to the number of readings.
    """
    if sum(sizes) != len(readings) or any(size < 0 for size in sizes):
        wanted = ", ".join(map(str, sizes))
        raise CribbageError(f"{len(readings)} cards were read, which cannot make groups of {wanted}.")
    return group_loosely(readings, sizes)


def group_loosely(readings: Sequence[Reading], sizes: Sequence[int]) -> list[list[Reading]]:
    """Like `group_cards`, but some cards may have been missed, so a group may be smaller than its size."""
    places = [reading.place for reading in readings]
    apart = [[_apart(one, other) for other in places] for one in places]
    cost = cache(lambda group: _tree(group, apart))
    # The search goes by the sorted sizes, so that the order in which they were given changes nothing.
    dice, in_order = random.Random(0), sorted(sizes, reverse=True)
    tries = (_improved(_grown(in_order, apart, dice), in_order, cost) for _ in range(_TRIES))
    best = min(tries, key=lambda groups: sum(map(cost, groups)))
    best.sort(key=lambda group: (-len(group), min((places[card].y for card in group), default=math.inf)))
    largest_first = sorted(range(len(sizes)), key=lambda at: -sizes[at])
    return [[readings[card] for card in sorted(best[largest_first.index(at)])] for at in range(len(sizes))]


def _apart(one: Place, other: Place) -> float:
    """The distance between two cards in card lengths, which is not shrunk by being far from the camera."""
    return math.hypot(one.x - other.x, one.y - other.y) * 2 / (one.length + other.length)


def _tree(group: _Group, apart: list[list[float]]) -> float:
    """A group's cost: _ANOTHER_GROUP plus the length of its minimum spanning tree, by Prim's algorithm."""
    if not group:
        return 0
    first, *rest = group
    nearest, total = {card: apart[first][card] for card in rest}, _ANOTHER_GROUP
    while nearest:
        joined = min(nearest, key=nearest.__getitem__)
        total += nearest.pop(joined)
        nearest = {card: min(way, apart[joined][card]) for card, way in nearest.items()}
    return total


def _grown(sizes: Sequence[int], apart: list[list[float]], dice: random.Random) -> list[_Group]:
    """A first guess: each group in turn starts from a random card, and takes the nearest until it is full."""
    left, groups = list(range(len(apart))), [_Group()] * len(sizes)
    for at in dice.sample(range(len(sizes)), len(sizes)):
        dice.shuffle(left)
        while left and len(groups[at]) < sizes[at]:
            nearest = min(left, key=lambda card: min((apart[card][each] for each in groups[at]), default=0))
            left.remove(nearest)
            groups[at] |= {nearest}
    return groups


def _improved(groups: list[_Group], sizes: Sequence[int], cost: _Cost) -> list[_Group]:
    """Trade cards between each pair of groups, for as long as a trade lowers their total cost."""
    is_settled = False
    while not is_settled:
        is_settled = True
        for one, other in combinations(range(len(groups)), 2):
            trades = _trades(groups[one], groups[other])
            fitting = (pair for pair in trades if len(pair[0]) <= sizes[one] and len(pair[1]) <= sizes[other])
            best = min(fitting, key=lambda pair: cost(pair[0]) + cost(pair[1]))
            is_settled &= best == (groups[one], groups[other])
            groups[one], groups[other] = best
    return groups


def _trades(one: _Group, other: _Group) -> Iterator[tuple[_Group, _Group]]:
    """Each way to give a card, take one or swap two. The first is to do nothing."""
    for given in (_Group(), *(_Group([card]) for card in one)):
        for taken in (_Group(), *(_Group([card]) for card in other)):
            yield one - given | taken, other - taken | given
