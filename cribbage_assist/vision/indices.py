"""Stage 4: a suit with a rank above it is an index. Find each one, and the view that reads it best."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from .arrays import Array
from .bank import Bank, Templates
from .glyphs import cut
from .ink import Ink
from .marks import Marks, distances

# Each sieve keeps enough for about twenty cards, and bounds the work on a page of print.
_MOST_PAIRS, _MOST_SUITS, _MOST_POSED = 2500, 800, 130
# Fits before the pose is refined, which can add 0.1, so these are well below what a reading needs.
_LEAST_SUIT_FIT, _LEAST_FIT = 0.72, 0.675
# Changes to a pose's two angles, in radians: first turns and slants, then finer ones.
_SEARCH = (
    ((0, 0), (0.12, 0.12), (-0.12, -0.12), (0, 0.28), (0, -0.28)),
    ((0, 0), (0.08, -0.08), (-0.08, 0.08), (0, 0.2), (0, -0.2)),
    ((0, 0), (0.06, 0), (-0.06, 0), (0, 0.1), (0, -0.1)),
)


@dataclass(frozen=True)
class Index:
    """A corner of a card. Each box is a centre, a width vector and a height vector, as `glyphs.cut` takes.

    `fit` is its quick score. It is `guessed` if one box was fitted without a mark to go by.
    """

    rank_box: Array
    suit_box: Array
    fit: float
    guessed: bool = False

    @cached_property
    def height(self) -> float:
        return float(np.hypot(*self.rank_box[2]))

    @cached_property
    def axes(self) -> Array:
        """Unit vectors across and down the card."""
        return np.asarray(self.rank_box[1:] / np.linalg.norm(self.rank_box[1:], axis=1, keepdims=True))


def rivals(indices: list[Index]) -> Array:
    """(n, n): which indices share a glyph, as when a 10 is also read as its 0."""
    centres = np.array([(index.rank_box[0], index.suit_box[0]) for index in indices]).reshape(-1, 2)
    heights = np.array([index.height for index in indices])
    apart = distances(centres, centres).reshape(len(indices), 2, len(indices), 2).min((1, 3))
    return np.asarray(apart < 0.4 * np.minimum.outer(heights, heights))


def find_indices(ink: Ink, marks: Marks, bank: Bank) -> list[Index]:
    rank, suit = _neighbours(marks)
    ranks, suits = marks.outline[rank], marks.outline[suit]
    # A pose is two angles: of the card's long side, and of the normal to its short side. They differ in a
    # slanted view. The line from rank to suit gives the first, so a 6 is never taken for a 9.
    down = marks.centre[suit] - marks.centre[rank]
    pose = np.repeat(np.arctan2(down[:, 1], down[:, 0])[:, None], 2, 1)
    keep = np.flatnonzero(_proportioned(boxes(ranks, pose), boxes(suits, pose)))[:_MOST_PAIRS]
    ranks, suits, pose = ranks[keep], suits[keep], pose[keep]

    # Suits have few templates, so they are the cheap first sieve.
    poses = np.stack([pose, levelled(suits, pose)], 1)
    fits = fit_outlines(ink, suits, poses, bank.suits)
    keep = best_of(fits.max(1), _LEAST_SUIT_FIT, _MOST_SUITS)
    ranks, suits, poses, fits = ranks[keep], suits[keep], poses[keep], fits[keep]
    fits = fits + fit_outlines(ink, ranks, poses, bank.ranks)
    keep = best_of(fits.max(1) / 2, _LEAST_FIT, _MOST_POSED)
    ranks, suits, pose = ranks[keep], suits[keep], poses[keep, fits[keep].argmax(1)]

    for changes in _SEARCH:
        poses = pose[:, None] + changes
        fits = fit_outlines(ink, ranks, poses, bank.ranks) + fit_outlines(ink, suits, poses, bank.suits)
        pose = poses[np.arange(len(poses)), fits.argmax(1)]
    found = zip(boxes(ranks, pose), boxes(suits, pose), (fits.max(1) / 2).tolist(), strict=True)
    return [Index(*parts) for parts in found]


def boxes(outlines: Array, pose: Array) -> Array:
    """The tight box of each outline, with its sides along the pose's axes."""
    across = np.stack([np.sin(pose[:, 1]), -np.cos(pose[:, 1])], 1)
    down = np.stack([np.cos(pose[:, 0]), np.sin(pose[:, 0])], 1)
    axes = np.stack([across, down], 1).astype(np.float32)
    upright = (outlines @ np.linalg.inv(axes)).transpose(1, 0, 2).copy()  # Points first reduces fastest.
    low, high = upright.min(0), upright.max(0)
    # An outline runs through the middle of its pixels, half a pixel inside the edge.
    return np.concatenate([(low + high)[:, None] / 2 @ axes, axes * (high - low + 1)[..., None]], 1)


def _neighbours(marks: Marks) -> tuple[Array, Array]:
    """Rows of ranks and of suits that are near enough, in size and place, to be worth boxing."""
    solid = np.flatnonzero(marks.solid)
    size = marks.size[solid]
    ratio = marks.size[:, None] / size
    apart = distances(marks.centre, marks.centre[solid]) / (marks.size[:, None] + size)
    rank, suit = np.nonzero((ratio > 0.8) & (ratio < 3) & (apart > 0.28) & (apart < 0.95))
    return rank, solid[suit]


def _proportioned(rank: Array, suit: Array) -> Array:
    """Whether the boxes stand as an index's do, allowing for a view that halves either dimension."""
    (rank_width, rank_height), (suit_width, suit_height) = (
        np.linalg.norm(box[:, 1:], axis=2).T for box in (rank, suit)
    )
    gap = np.linalg.norm(rank[:, 0] - suit[:, 0], axis=1) - (rank_height + suit_height) / 2
    limits = (
        (gap / rank_height, -0.12, 0.7),
        (rank_height / suit_height, 0.8, 2.8),
        (rank_width / suit_width, 0.5, 2.6),
        (rank_width / rank_height, 0.22, 2.0),
        (suit_width / suit_height, 0.35, 2.2),
    )
    return np.asarray(np.all([(low < value) & (value < high) for value, low, high in limits], 0))


def levelled(suits: Array, pose: Array) -> Array:
    """The pose with the slant that makes each suit symmetric, as every suit is when seen square on."""
    angle = pose[:, :1]
    dx, dy = (suits - suits.mean(1, keepdims=True)).transpose(2, 0, 1)
    x, y = dx * np.sin(angle) - dy * np.cos(angle), dx * np.cos(angle) + dy * np.sin(angle)
    slant = np.arctan((x * y).sum(1) / ((x * x).sum(1) + 1e-6))
    return np.stack([pose[:, 0], pose[:, 0] + np.clip(slant, -0.8, 0.8)], 1)


def fit_outlines(ink: Ink, outlines: Array, poses: Array, templates: Templates) -> Array:
    """(n, poses): how well each outline's glyph fits the templates in each of its poses."""
    count = poses.shape[1]
    glyphs = cut(ink, boxes(np.repeat(outlines, count, 0), poses.reshape(-1, 2)))
    return templates.fit(glyphs).reshape(-1, count)


def best_of(scores: Array, least: float, most: int) -> Array:
    """The places of at most `most` scores above `least`, the best first."""
    order = np.argsort(-scores, kind="stable")[:most]
    return order[scores[order] > least]
