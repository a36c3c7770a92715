"""Stage 6: read each index by template matching, and keep the best reading at each place."""

from dataclasses import dataclass

import numpy as np

from ..cards import Suit
from .arrays import Array
from .bank import Bank, discounted
from .glyphs import cut, stretched
from .indices import Index, boxes, rivals
from .ink import Ink, sample
from .marks import Marks

_IS_RED = np.array([suit.is_red for suit in Suit])
# Below this an index is no help even as a card's second corner.
_FAINTEST = 0.7
# A box that was fitted freely flatters whatever is in it.
_GUESSED = 0.02
# A large pip is a perfect suit, which must not carry a "rank" that is only the card's edge above it.
_POOR_RANK = 0.68
# A suit that leads the next by less than this asks the pip beside it, which must itself be this clear.
_DOUBTFUL_SUIT, _CLEAR_PIP = 0.04, 0.85


@dataclass(frozen=True, slots=True)
class Corner:
    """An index as read: its two glyphs, and a score of at most 1 for each rank and each suit.

    `quality`, on the same scale, says how much it looks like an index at all.
    """

    index: Index
    glyphs: Array
    ranks: Array
    suits: Array
    quality: float


def read_corners(image: Array, ink: Ink, marks: Marks, indices: list[Index], bank: Bank) -> list[Corner]:
    """The corners, the clearest first."""
    indices = sorted((index for index in indices if index.fit > _FAINTEST), key=lambda index: -index.fit)
    # Matching is slow, so only the two best fits at a place get it.
    better_rivals = np.tril(rivals(indices), -1).sum(1)
    indices = [index for index, count in zip(indices, better_rivals, strict=True) if count < 2]
    if not indices:
        return []
    rank_glyphs = stretched(cut(ink, np.array([index.rank_box for index in indices])))
    suit_glyphs = stretched(cut(ink, np.array([index.suit_box for index in indices])))
    all_ranks, all_suits = bank.ranks.match(rank_glyphs), bank.suits.match(suit_glyphs)

    pip_likeness = bank.suits.fit(rank_glyphs)

    # Pale ink may be of any colour, and a black-and-white photo shows none.
    by_colour = not ink.pale and np.ptp(image[::16, ::16], axis=2).max() > 3
    corners = []
    for at, index in enumerate(indices):
        colour = _wrong_colour(image, index) if by_colour else np.zeros(len(Suit))
        ranks, suits = all_ranks[at, :-1], all_suits[at, :-1] - colour
        quality = (
            discounted(ranks.max(), all_ranks[at, -1]) + discounted(suits.max(), all_suits[at, -1])
        ) / 2
        quality -= _GUESSED * index.guessed + _clutter(ink, index) + 0.7 * max(_POOR_RANK - ranks.max(), 0)
        quality -= 1.5 * max(pip_likeness[at] - _CLEAR_PIP, 0)  # A spade above a spade passes for an ace.
        if quality > _FAINTEST:
            suits = _checked_by_large_pip(suits, colour, _pip_beside(ink, marks, index), bank)
            corners.append(
                Corner(index, np.stack([rank_glyphs[at], suit_glyphs[at]]), ranks, suits, float(quality))
            )

    corners.sort(key=lambda corner: -corner.quality)
    clashes = rivals([corner.index for corner in corners])
    kept: list[int] = []
    for at in range(len(corners)):
        if not clashes[at, kept].any():
            kept.append(at)
    return [corners[at] for at in kept]


def _wrong_colour(image: Array, index: Index) -> Array:
    """A penalty for each suit. Only the suit's ink is asked, as JPEG washes the red out of thin strokes."""
    steps = np.linspace(-0.6, 0.6, 12)
    grid = np.stack([np.ones((12, 12)), *np.meshgrid(steps, steps)], -1).reshape(1, -1, 3)
    pixels = sample(image, grid @ index.suit_box)[0].astype(np.float32)
    pixels = pixels[np.argsort(pixels[:, 1])]
    # The darkest sixth is ink and the palest quarter is paper, whose colour is the lamp's.
    _, green, red = 1 - (pixels[:24].mean(0) + 1) / (pixels[-36:].mean(0) + 1)
    # The share of the ink's darkness that the red channel lacks: under 0.1 for black, over 0.4 for red.
    redness = 1 - red / max(green, 0.05)
    if redness < -0.3:  # The blue or green of a four-colour deck.
        return np.zeros(len(Suit))
    lean = np.clip((redness - 0.25) / 0.15, -1, 1)
    return np.asarray(0.15 * np.maximum(np.where(_IS_RED, -lean, lean), 0))


def _clutter(ink: Ink, index: Index) -> float:
    """A penalty for an index without the bare margin that a card has above it and on its outer side."""
    rank, suit = index.rank_box, index.suit_box
    across, down = index.axes * index.height
    top, bottom = rank[0] - rank[2] / 2, suit[0] + suit[2] / 2
    half = max(np.hypot(*rank[1]), np.hypot(*suit[1])) / 2 / index.height
    # Lines at several distances, since the margin may be narrow and the glyphs blurred into it.
    along, out = np.linspace(0, 1, 20)[:, None], np.array([0.03, 0.09, 0.16, 0.26])[:, None, None]
    above = top + (2 * along - 1) * half * across - out * down
    sides = [top + along * (bottom - top) + side * (half + out) * across for side in (-1, 1)]
    lines = np.sort(sample(ink.darkness, np.concatenate([above, *sides])), 1).astype(float)
    paper, darkest = lines[:, 10].min(), float(sample(ink.darkness, suit[None, :1])[0, 0])
    dirt = (lines[:, -3] - paper) / max(darkest - paper, 1)
    # Nearly every true index has less than a tenth of its ink's darkness there, and most clutter has more.
    worst = max(dirt[: len(above)].min(), dirt[len(above) :].min())
    return float(np.clip(0.25 * (worst - 0.1), 0, 0.08))


def _pip_beside(ink: Ink, marks: Marks, index: Index) -> Array:
    """Glyphs of any large pip just inside the corner: too near to be on the next card of a fan."""
    across, down = ((marks.centre - index.rank_box[0]) @ np.linalg.inv(index.axes) / index.height).T
    larger = marks.size / np.linalg.norm(index.suit_box[1:], axis=1).max()
    near = (
        marks.solid
        & (across > 0.6)
        & (across < 1.9)
        & (down > 0)
        & (down < 2)
        & (larger > 1.3)
        & (larger < 3.5)
    )
    (across_x, across_y), (down_x, down_y) = index.axes
    pose = np.tile([np.arctan2(down_y, down_x), np.arctan2(across_x, -across_y)], (int(near.sum()), 1))
    return cut(ink, boxes(marks.outline[near], pose))


def _checked_by_large_pip(suits: Array, colour: Array, pips: Array, bank: Bank) -> Array:
    """Blur turns a small spade into a club long before it does a large one."""
    if not len(pips) or suits.max() - np.sort(suits)[-2] > _DOUBTFUL_SUIT:
        return suits
    scores = bank.suits.match(pips)[:, :-1] - colour
    pip = scores[scores.max(1).argmax()]
    if pip.max() < _CLEAR_PIP:
        return suits
    both = (suits + pip) / 2
    return np.asarray(both - both.max() + suits.max())
