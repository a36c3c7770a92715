"""Splitting the cards of one photo into hands, by where they lie.

A group costs the length of the shortest tree that joins its cards, so a row is as good a group as a fan.
"""

import math
import random
from collections.abc import Callable, Iterator, Sequence
from functools import cache
from itertools import chain, combinations
from statistics import median

from ..errors import CribbageError
from .reading import Place, Reading

_Group = frozenset[int]
_Cost = Callable[[_Group], float]

# The search can settle on a poor answer, even several times running. So it is run this many times from random
# starts, and the best answer is kept.
_TRIES = 24
# Cards that are further apart than this many steps lie in different groups. A step is a card's length, from
# rank to rank, which is also about the distance between the middles of two cards that lie side by side.
GAP = 1.25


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
    distances = [[apart(one, other) for other in places] for one in places]
    gap = GAP * step_of(readings)
    cost = cache(lambda group: _tree(group, distances, gap))
    # The search goes by the sorted sizes, so that the order in which they were given changes nothing.
    dice, in_order = random.Random(0), sorted(sizes, reverse=True)
    tries = (_improved(_grown(in_order, distances, dice), in_order, cost) for _ in range(_TRIES))
    best = min(tries, key=lambda groups: sum(map(cost, groups)))
    best.sort(key=lambda group: (-len(group), min((places[card].y for card in group), default=math.inf)))
    largest_first = sorted(range(len(sizes)), key=lambda at: -sizes[at])
    return [[readings[card] for card in sorted(best[largest_first.index(at)])] for at in range(len(sizes))]


def step_of(readings: Sequence[Reading]) -> float:
    """A step in this photo, in card lengths. It is longer where most cards lie well apart from the next."""
    places = [reading.place for reading in readings]
    nearest = [min((apart(one, other) for other in places if other is not one), default=1) for one in places]
    return max(1, median(nearest or [1]))


def clusters(readings: Sequence[Reading], gap: float) -> list[list[Reading]]:
    """Split the cards wherever none is within `gap` card lengths of the rest. The largest part is first."""
    found: list[list[Reading]] = []
    for reading in readings:
        near = [each for each in found if any(apart(reading.place, other.place) < gap for other in each)]
        found = [*(each for each in found if each not in near), [*chain(*near), reading]]
    return sorted(found, key=len, reverse=True)


def apart(one: Place, other: Place) -> float:
    """The distance between two cards in card lengths, which is not shrunk by being far from the camera."""
    return math.hypot(one.x - other.x, one.y - other.y) * 2 / (one.length + other.length)


def _tree(group: _Group, distances: list[list[float]], gap: float) -> float:
    """A group's cost: one gap, plus the length of its minimum spanning tree by Prim's algorithm.

    The gap makes each group that is not empty cost extra. So when cards were missed, a hand is not broken up
    merely to put something in a group that is not in the photo.
    """
    if not group:
        return 0
    first, *rest = group
    nearest, total = {card: distances[first][card] for card in rest}, gap
    while nearest:
        joined = min(nearest, key=nearest.__getitem__)
        total += nearest.pop(joined)
        nearest = {card: min(way, distances[joined][card]) for card, way in nearest.items()}
    return total


def _grown(sizes: Sequence[int], distances: list[list[float]], dice: random.Random) -> list[_Group]:
    """A first guess: each group in turn starts from a random card, and takes the nearest until it is full."""
    left, groups = list(range(len(distances))), [_Group()] * len(sizes)
    for at in dice.sample(range(len(sizes)), len(sizes)):
        dice.shuffle(left)
        while left and len(groups[at]) < sizes[at]:
            nearest = min(
                left, key=lambda card: min((distances[card][each] for each in groups[at]), default=0)
            )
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
