"""Stage 6: gather the corners into physical cards, and name each card once."""

from collections.abc import Collection
from dataclasses import dataclass

import numpy as np

from ..cards import DECK, Card
from .arrays import Array
from .corners import Corner

_BELIEVED = 0.86
_SURE_QUALITY, _SURE_MARGIN = 0.87, 0.03


@dataclass(frozen=True, slots=True)
class Named:
    """A physical card: its corners, the clearest first, and the cards it may be, the likeliest first."""

    corners: tuple[Corner, ...]
    likeliest: tuple[Card, ...]
    sure: bool


def assign(corners: list[Corner], starter: Card | None, seen: Collection[Card]) -> list[Named]:
    named: dict[Card, Named] = {}
    for corner in corners:
        scores = _scores(corner)
        order = np.argsort(-scores)
        if corner.quality > _BELIEVED:
            sure = corner.quality > _SURE_QUALITY and scores[order[0]] - scores[order[1]] > _SURE_MARGIN
            named.setdefault(DECK[order[0]], Named((corner,), tuple(DECK[i] for i in order[:4]), bool(sure)))
    return list(named.values())


def _scores(corner: Corner) -> Array:
    """A score for each card of DECK."""
    return np.add.outer(corner.ranks, corner.suits).ravel()
