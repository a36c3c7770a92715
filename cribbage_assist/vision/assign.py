"""Stage 8: give each physical card a name, and never give two of them the same name."""

from collections.abc import Collection
from dataclasses import dataclass

import numpy as np

from ..cards import DECK, Card
from ..readings.advice import Advice
from ..scoring.show import SHOW_SIZE
from .arrays import Numbers
from .faces import CLOSE_CALL, SUIT_WEIGHT, SURE, Face

# A sure reading must lead the next likeliest card by this. A clear card leads by about 0.25.
_SURE_MARGIN = 0.1
# A shake makes the suits more alike, so there it must lead by more.
_SHAKEN_MARGIN = 0.14
# The starter's score is raised by this, and the score of a card already shown is lowered by it. It is half of
# a sure lead, so the two together cannot overturn a sure reading.
_KNOWN = _SURE_MARGIN / 2
# A shake or too much light can turn a 4 into an ace at every corner of a card alike, so that a second corner
# is no check on the first. In such a photo a sure card needs one corner of this quality.
_SURE_DESPITE_A_FLAW = 0.865
# A reading offers this many cards: the likeliest, and its alternatives.
_OFFERED = 4


@dataclass(frozen=True, slots=True)
class Named:
    face: Face
    likeliest: tuple[Card, ...]
    sure: bool


def assign(
    faces: list[Face], starter: Card | None, seen: Collection[Card], flaw: Advice | None = None
) -> list[Named]:
    """Name the faces, starting with the clearest. A name that one face takes is closed to the rest."""
    known = np.array([-_KNOWN if card in seen and card != starter else 0.0 for card in DECK])
    # The starter is expected only in a photo with enough cards to be a hand and its starter.
    if starter and len(faces) >= SHOW_SIZE:
        known[DECK.index(starter)] = _KNOWN
    lead = _SHAKEN_MARGIN if flaw is Advice.BLURRED else _SURE_MARGIN
    named, scored = [], [(face, _scores(face)) for face in faces]
    for face, scores in sorted(scored, key=lambda pair: -pair[0].quality - _margin(pair[1])):
        order = np.argsort(-(scores + known), kind="stable")
        lost = -scores[order[0]]
        # A deck has one of each card. If this face's best name is taken, and the face is unclear or no other
        # name fits nearly as well, it is taken for another corner of the card already named, and is dropped.
        is_repeat = np.isinf(known[scores.argmax()])
        if is_repeat and (lost > CLOSE_CALL or face.quality < SURE):
            continue
        sure = lost == 0 and face.is_clear and _margin(scores) > lead
        sure &= not flaw or face.corners[0].quality > _SURE_DESPITE_A_FLAW
        named.append(Named(face, tuple(DECK[at] for at in order[:_OFFERED]), bool(sure)))
        known[order[0]] = -np.inf
    return named


def _scores(face: Face) -> Numbers:
    """How well the face fits each card of the deck: 0 for the best, and negative for the others."""
    assert face.ranks is not None
    scores = np.add.outer(face.ranks, SUIT_WEIGHT * face.suits).ravel()
    return np.asarray(scores - scores.max())


def _margin(scores: Numbers) -> float:
    return -float(np.sort(scores)[-2])
