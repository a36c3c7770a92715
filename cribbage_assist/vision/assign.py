"""Stage 6: gather the corners into physical cards, and name each card once."""

from collections.abc import Collection
from dataclasses import dataclass
from itertools import combinations

import numpy as np

from ..cards import DECK, Card
from .arrays import Array
from .corners import Corner

_BELIEVED = 0.82
_SURE_QUALITY, _SURE_MARGIN = 0.85, 0.06
_KNOWN = 0.03


@dataclass(frozen=True, slots=True)
class Named:
    """A physical card: its corners, the clearest first, and the cards it may be, the likeliest first."""

    corners: tuple[Corner, ...]
    likeliest: tuple[Card, ...]
    sure: bool


def assign(corners: list[Corner], starter: Card | None, seen: Collection[Card]) -> list[Named]:
    groups = _believed(_gather(corners))
    prior = np.array([-_KNOWN * (card in seen and card != starter) for card in DECK])
    if starter and len(groups) >= 5:
        prior[DECK.index(starter)] = _KNOWN
    named: list[Named] = []
    taken = np.zeros(len(DECK), bool)
    for group in sorted(groups, key=lambda group: -_quality(group) - _margin(_pooled(group))):
        scores = _pooled(group)
        order = np.argsort(-np.where(taken, -np.inf, scores + prior), kind="stable")
        lost = scores.max() - scores[order[0]]
        if lost > 0.06:
            continue
        sure = lost == 0 and _quality(group) > _SURE_QUALITY and _margin(scores) > _SURE_MARGIN
        named.append(Named(tuple(group), tuple(DECK[at] for at in order[:4]), bool(sure)))
        taken[order[0]] = True
    return named


def _gather(corners: list[Corner]) -> list[list[Corner]]:
    groups = [[corner] for corner in corners]
    for tolerance in (0, 0.05):
        for first, second in combinations(groups, 2):
            if (
                first
                and second
                and _disagreement(first, second) <= tolerance
                and _one_card(first, second, tolerance)
            ):
                first += second
                second.clear()
    return [sorted(group, key=lambda corner: -corner.quality) for group in groups if group]


def _one_card(first: list[Corner], second: list[Corner], tolerance: float) -> bool:
    places = [_place(one, other) for one in first for other in second]
    return all(places) and len(first) + len(second) <= 4 and (tolerance == 0 or "opposite" in places)


def _place(one: Corner, other: Corner) -> str | None:
    a, b = one.index, other.index
    if not 0.6 < a.height / b.height < 1 / 0.6:
        return None
    axes, theirs = (i.rank_box[1:] / np.linalg.norm(i.rank_box[1:], axis=1, keepdims=True) for i in (a, b))
    facing = float(axes[1] @ theirs[1])
    if abs(facing) < 0.8:
        return None
    x, y = (
        (b.rank_box[0] - a.rank_box[0])
        @ np.linalg.inv(axes + np.sign(facing) * theirs)
        * 4
        / (a.height + b.height)
    )
    if abs(x) > 16:
        return None
    if facing > 0:
        return "beside" if abs(x) > 2 and abs(y) < 0.5 * abs(x) else None
    if not 2.5 < y < 16:
        return None
    return "opposite" if abs(x) > 0.25 * y else "below"


def _believed(groups: list[list[Corner]]) -> list[list[Corner]]:
    if not groups:
        return []
    weights = np.array([max(_quality(group) - _BELIEVED, 1e-6) for group in groups])
    sizes = np.log([group[0].index.height for group in groups])
    usual = sizes[(np.abs(sizes[:, None] - sizes) @ weights).argmin()]
    odd = 0.15 * np.maximum(np.abs(sizes - usual) - 0.3, 0)
    return [
        group for group, penalty in zip(groups, odd, strict=True) if _quality(group) - penalty > _BELIEVED
    ]


def _quality(group: list[Corner]) -> float:
    return max(corner.quality for corner in group) + 0.04 * (len(group) > 1)


def _disagreement(first: list[Corner], second: list[Corner]) -> float:
    one, other = _pooled(first), _pooled(second)
    return float(((one.max() - one) + (other.max() - other)).min())


def _margin(scores: Array) -> float:
    runner_up, best = np.sort(scores)[-2:]
    return float(best - runner_up)


def _pooled(group: list[Corner]) -> Array:
    """A score for each card of DECK."""
    scores = [np.add.outer(corner.ranks, 4 * corner.suits).ravel() for corner in group]
    return np.asarray(np.average(scores, 0, [np.exp(20 * corner.quality) for corner in group]))
