"""Stage 7: gather the corners into physical cards, and name each card once."""

from collections.abc import Collection
from dataclasses import dataclass
from functools import cached_property
from itertools import combinations

import cv2
import numpy as np

from ..cards import DECK, Card
from .arrays import Array
from .corners import Corner
from .glyphs import cross
from .indices import Index

# Qualities. Clear indices score 0.86 to 0.97, and clutter hardly ever reaches 0.80.
_SURE = 0.85
_BELIEVED_ALONE = 0.81
_BELIEVED_IN_COMPANY = 0.76  # Beside a good index of the same size.
_CLEAR_SUIT = 0.86
_SECOND_CORNER = 0.04  # Clutter does not repeat itself a card's length away.
_ODD_SIZE = 0.1  # At most, so that a clear starter on the table still counts behind a hand held close.
_ON_ANOTHER_CARD = 0.06  # Court art, or a misread corner of a card that is already counted.

# Margins between two cards' scores. A clear card leads the next by about 0.25.
_SURE_MARGIN = 0.07
_KNOWN = _SURE_MARGIN / 2  # So the starter and the seen cards together cannot overturn a sure reading.
# Suits look more like one another than ranks do, so their differences count for more.
_SUIT_WEIGHT = 4


@dataclass(frozen=True, slots=True)
class Named:
    """A physical card: its corners, the clearest first, and the four cards it may be, the likeliest first."""

    corners: tuple[Corner, ...]
    likeliest: tuple[Card, ...]
    sure: bool


@dataclass(frozen=True)
class _Group:
    """Corners of one card, the clearest first, and their pooled score for each card of DECK."""

    corners: tuple[Corner, ...]
    scores: Array

    @staticmethod
    def of(*corners: Corner) -> "_Group":
        scores = [np.add.outer(corner.ranks, _SUIT_WEIGHT * corner.suits).ravel() for corner in corners]
        # A corner that is 0.05 clearer counts nearly three times as much.
        pooled = np.average(scores, 0, [np.exp(20 * corner.quality) for corner in corners])
        return _Group(tuple(sorted(corners, key=lambda corner: -corner.quality)), pooled - pooled.max())

    @property
    def quality(self) -> float:
        return self.corners[0].quality + _SECOND_CORNER * self.is_whole

    @cached_property
    def size(self) -> float:
        """The logarithm of the suit's size, which unlike the rank's does not depend on the card."""
        return float(np.log(abs(cross(*self.corners[0].index.suit_box[1:]))) / 2)

    @property
    def margin(self) -> float:
        return -float(np.sort(self.scores)[-2])

    @property
    def has_clear_suit(self) -> bool:
        """Print is full of ranks, so only a suit shows that there are cards in the photo at all."""
        return self.is_whole or any(corner.suits.max() > _CLEAR_SUIT for corner in self.corners)

    @cached_property
    def is_whole(self) -> bool:
        return any(_opposite(one.index, other.index) for one, other in combinations(self.corners, 2))


def assign(corners: list[Corner], starter: Card | None, seen: Collection[Card]) -> list[Named]:
    believed = _believed(_gather(corners))
    known = np.array([-_KNOWN * (card in seen and card != starter) for card in DECK])
    if starter and len(believed) >= 5:
        known[DECK.index(starter)] = _KNOWN
    named = []
    for group, quality in sorted(believed, key=lambda pair: -pair[1] - pair[0].margin):
        order = np.argsort(-(group.scores + known), kind="stable")
        lost = -group.scores[order[0]]
        # A deck has one of each card. A second that cannot well be another card is the same one again.
        is_repeat = np.isinf(known[group.scores.argmax()])
        if is_repeat and (lost > _SURE_MARGIN or quality < _SURE):
            continue
        sure = lost == 0 and quality > _SURE and group.margin > _SURE_MARGIN and group.has_clear_suit
        named.append(Named(group.corners, tuple(DECK[at] for at in order[:4]), bool(sure)))
        known[order[0]] = -np.inf
    return named


def _gather(corners: list[Corner]) -> list[_Group]:
    """First join the corners that agree, and then give a doubtful one to the card that it completes."""
    groups = [_Group.of(corner) for corner in corners]
    for belong in (_agree, _complete_each_other):
        gathered: list[_Group] = []
        for group in groups:
            for at, other in enumerate(gathered):
                if belong(other, group):
                    gathered[at] = _Group.of(*other.corners, *group.corners)
                    break
            else:
                gathered.append(group)
        groups = gathered
    return groups


def _agree(first: _Group, second: _Group) -> bool:
    return bool(first.scores.argmax() == second.scores.argmax()) and all(
        _within_a_card(one.index, other.index) for one in first.corners for other in second.corners
    )


def _complete_each_other(first: _Group, second: _Group) -> bool:
    pairs = [(one.index, other.index) for one in first.corners for other in second.corners]
    weaker = min(first.quality, second.quality)
    disagreement = -(first.scores + second.scores).max()
    # Three corners that agree leave no room for another card at the fourth.
    outvoted = {len(first.corners), len(second.corners)} == {1, 3} and weaker < _SURE
    return (
        (outvoted or disagreement < _SURE_MARGIN + 2 * max(_SURE - weaker, 0))
        and any(_opposite(*pair) for pair in pairs)
        and all(_within_a_card(*pair) for pair in pairs)
        and not (first.is_whole and second.is_whole)
    )


def _offset(one: Index, other: Index) -> tuple[float, float, float] | None:
    """From one index to the other, across and down in rank heights, and the cosine between their axes.

    None if they differ more in size or direction than perspective and a curl can explain.
    """
    facing = float(one.axes[1] @ other.axes[1])
    if abs(facing) < 0.85 or not 0.6 < one.height / other.height < 1 / 0.6:
        return None
    axes = (one.axes + np.sign(facing) * other.axes) * (one.height + other.height) / 4
    across, down = (other.rank_box[0] - one.rank_box[0]) @ np.linalg.inv(axes)
    return abs(float(across)), float(down), facing


def _within_a_card(one: Index, other: Index) -> bool:
    """Whether they could be any two corners of a card, which is 3 (jumbo) to 12 rank heights long."""
    if not (offset := _offset(one, other)):
        return False
    across, down, facing = offset
    return across < 12 and (across > 2 and abs(down) < across / 2 if facing > 0 else 2.5 < down < 14)


def _opposite(one: Index, other: Index) -> bool:
    """Whether they lie as a card's diagonal corners do. A card is 0.7 as wide as it is long."""
    if not (offset := _offset(one, other)):
        return False
    across, down, facing = offset
    return facing < -0.96 and 2.5 < down < 13 and 0.4 < across / down < 1.2


def _believed(groups: list[_Group]) -> list[tuple[_Group, float]]:
    """The groups that are cards, each with its quality in the light of the others."""
    good = [group for group in groups if group.quality > _BELIEVED_ALONE and group.has_clear_suit]
    if not good:
        return []
    faces = [(group, _face(group)) for group in good if group.is_whole]
    judged = []
    for group in groups:
        index = group.corners[0].index
        # A deck's suits are all one size, and a slanted view changes that by about a quarter.
        odd = min((abs(group.size - o.size) for o in good if o.quality > group.quality), default=0)
        quality = group.quality - min(0.15 * max(odd - 0.25, 0), _ODD_SIZE)
        place = index.rank_box[0].tolist()
        covered = any(
            other.quality > group.quality and cv2.pointPolygonTest(face, place, True) > -0.4 * index.height
            for other, face in faces
        )
        if quality - _ON_ANOTHER_CARD * covered > _BELIEVED_IN_COMPANY:
            judged.append((group, quality))
    # Something like one doubtful corner turns up by chance in any busy picture.
    is_stray = len(judged) == 1 and len(judged[0][0].corners) == 1 and judged[0][1] < _SURE
    return [] if is_stray else judged


def _face(group: _Group) -> Array:
    """The parallelogram whose diagonal joins a whole card's opposite ranks."""
    indices = [corner.index for corner in group.corners]
    one, other = next(pair for pair in combinations(indices, 2) if _opposite(*pair))
    axes = (one.axes - other.axes) / 2
    sides = ((other.rank_box[0] - one.rank_box[0]) @ np.linalg.inv(axes))[:, None] * axes
    return np.asarray(one.rank_box[0] + np.array([(0, 0), (1, 0), (1, 1), (0, 1)]) @ sides, np.float32)
