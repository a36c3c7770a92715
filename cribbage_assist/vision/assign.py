"""Stage 8: name each physical card, and no two alike."""

from collections.abc import Collection
from dataclasses import dataclass

import numpy as np

from ..cards import DECK, Card
from ..scoring.unsaid import SHOW_SIZE
from .arrays import Numbers
from .faces import SUIT_WEIGHT, SURE, SURE_MARGIN, Face

_KNOWN = SURE_MARGIN / 2  # So the starter and the seen cards together cannot overturn a sure reading.
_OFFERED = 4


@dataclass(frozen=True, slots=True)
class Named:
    face: Face
    likeliest: tuple[Card, ...]
    sure: bool


def assign(faces: list[Face], starter: Card | None, seen: Collection[Card]) -> list[Named]:
    known = np.array([-_KNOWN * (card in seen and card != starter) for card in DECK])
    if starter and len(faces) >= SHOW_SIZE:
        known[DECK.index(starter)] = _KNOWN
    named, scored = [], [(face, _scores(face)) for face in faces]
    for face, scores in sorted(scored, key=lambda pair: -pair[0].quality - _margin(pair[1])):
        order = np.argsort(-(scores + known), kind="stable")
        lost = -scores[order[0]]
        # A deck has one of each card. A second that cannot well be another card is the same one again.
        is_repeat = np.isinf(known[scores.argmax()])
        if is_repeat and (lost > SURE_MARGIN or face.quality < SURE):
            continue
        sure = lost == 0 and face.quality > SURE and _margin(scores) > SURE_MARGIN and face.has_clear_suit
        named.append(Named(face, tuple(DECK[at] for at in order[:_OFFERED]), bool(sure)))
        known[order[0]] = -np.inf
    return named


def _scores(face: Face) -> Numbers:
    """For each card of the deck, with 0 for the best."""
    assert face.ranks is not None
    scores = np.add.outer(face.ranks, SUIT_WEIGHT * face.suits).ravel()
    return np.asarray(scores - scores.max())


def _margin(scores: Numbers) -> float:
    return -float(np.sort(scores)[-2])
