"""Stage 5: read each index, and keep the best reading at each place."""

from dataclasses import dataclass

import numpy as np

from ..cards import Suit
from .arrays import Array
from .bank import Bank, discounted
from .glyphs import cut, stretched
from .indices import Index
from .ink import Ink, sample

_IS_RED = np.array([suit.is_red for suit in Suit])
# Below this an index is not worth a second look, even beside others that vouch for it.
_FAINTEST = 0.7


@dataclass(frozen=True, slots=True)
class Corner:
    """An index as read: its two glyphs, and a score from 0 to 1 for each rank and each suit.

    `quality`, on the same scale, says how much it looks like an index at all.
    """

    index: Index
    glyphs: Array
    ranks: Array
    suits: Array
    quality: float


def read_corners(image: Array, ink: Ink, indices: list[Index], bank: Bank) -> list[Corner]:
    indices = [index for index in indices if index.fit > _FAINTEST]
    if not indices:
        return []
    glyphs = stretched(cut(ink, np.concatenate([(index.rank_box, index.suit_box) for index in indices])))
    pairs = glyphs.reshape(-1, 2, *glyphs.shape[1:])
    scored = zip(indices, pairs, bank.ranks.match(pairs[:, 0]), bank.suits.match(pairs[:, 1]), strict=True)
    corners = [_read(image, ink, *parts) for parts in scored]
    kept: list[Corner] = []
    for corner in sorted(corners, key=lambda corner: -corner.quality):
        if corner.quality > _FAINTEST and not any(corner.index.overlaps(other.index) for other in kept):
            kept.append(corner)
    return kept


def _read(image: Array, ink: Ink, index: Index, glyphs: Array, ranks: Array, suits: Array) -> Corner:
    if not ink.pale:
        suits[:-1] -= _wrong_colour(image, index)
    quality = (discounted(ranks[:-1].max(), ranks[-1]) + discounted(suits[:-1].max(), suits[-1])) / 2
    return Corner(index, glyphs, ranks[:-1], suits[:-1], float(quality) - 0.02 * index.guessed)


def _wrong_colour(image: Array, index: Index) -> Array:
    """A penalty for each suit. Only the suit's ink is asked, as JPEG washes the red out of thin strokes."""
    steps = np.linspace(-0.6, 0.6, 12)
    grid = np.stack([np.ones((12, 12)), *np.meshgrid(steps, steps)], -1).reshape(1, -1, 3)
    pixels = sample(image, grid @ index.suit_box)[0].astype(np.float32)
    pixels = pixels[np.argsort(pixels[:, 1])]
    _, green, red = 1 - (pixels[:24].mean(0) + 1) / (pixels[-36:].mean(0) + 1)
    # The share of the ink's darkness that is missing in the red channel: about 0 for black, over 0.4 for red.
    redness = 1 - red / max(green, 0.05)
    lean = np.clip((redness - 0.25) / 0.15, -1, 1)
    return np.asarray(0.15 * np.maximum(np.where(_IS_RED, -lean, lean), 0))
