"""Stage 3: the patches of ink, on clean paper, that could be a rank or a suit."""

from dataclasses import dataclass

import cv2
import numpy as np

from .arrays import Array
from .glyphs import cross
from .ink import Ink, sample

# No one darkness suits every glyph: a low one keeps a faint rank whole, a high one parts it from a neighbour.
_LEVELS = (35, 60, 90, 125, 165)
# Wearing away thin strokes frees a suit from a frame or a card's edge that touches it.
_WORN_LEVEL, _WEAR = 100, cv2.getStructuringElement(cv2.MORPH_ELLIPSE, (7, 7))
# Under 8 px nothing is legible. Over 300 px is more than a jumbo index on a card that fills the photo.
_SMALLEST, _LARGEST = 8, 300
# An index may have a card's edge on two sides and a pip on a third, so little more than half is asked.
_CLEAN = 0.55
_POINTS = 48
# These bound the work on a busy table.
_MOST_AT_A_LEVEL, _MOST, _MOST_SPLIT = 5000, 500, 20
_COMPASS = np.stack([turn(np.arange(16) * np.pi / 8) for turn in (np.cos, np.sin)]).astype(np.float32)


@dataclass(frozen=True, slots=True)
class Marks:
    """A row a mark, the boldest first. `size` is its greatest extent; if `solid`, it could be a suit."""

    outline: Array
    centre: Array
    size: Array
    solid: Array


def find_marks(ink: Ink) -> Marks:
    outline, level = _outlines(ink)
    # Holes run the other way round, so their area is negative.
    inked = _area(outline) > 0
    outline, level = outline[inked], level[inked]
    centre, size, _, reach = _extents(outline)
    clean = _cleanness(ink, centre, size, reach, level)
    keep = np.flatnonzero((size >= _SMALLEST) & (size <= _LARGEST) & (clean >= _CLEAN))
    steepness = _steepness(ink, outline[keep])
    # Cleanness counts for much more than ink, or bold court art would crowd out an index under glare.
    boldest = np.argsort(-steepness * clean[keep] ** 4, kind="stable")[: 2 * _MOST]
    keep, steepness = keep[boldest], steepness[boldest]
    keep = keep[_sharpest_of_each(steepness, reach[keep], size[keep], centre[keep])][:_MOST]

    whole = outline[keep]
    (tens, of_ten), (halves, of_half) = _joined(whole), _split(whole)
    # A mark that is made from another takes its place in the order.
    order = np.argsort(np.concatenate([np.arange(len(whole)), of_half, of_ten]), kind="stable")
    outline = np.concatenate([whole, halves, tens])[order]
    centre, size, width, _ = _extents(outline)
    # A diamond fills half of its box and a thin club less, and a slanted view may halve the width.
    solid = (_area(outline) > 0.3 * size * width) & (width > 0.33 * size) & (order < len(whole) + len(halves))
    return Marks(outline, centre, size, solid)


def distances(first: Array, second: Array) -> Array:
    """From each of some points to each of some others."""
    dx, dy = (first[:, None, axis] - second[:, axis] for axis in (0, 1))
    return np.asarray(np.sqrt(dx * dx + dy * dy))


def _outlines(ink: Ink) -> tuple[Array, Array]:
    """Evenly spaced points round each blob at each level, so that the rest can be done on whole arrays."""
    contours, levels = [], []
    for level in (*_LEVELS, _WORN_LEVEL):
        _, mask = cv2.threshold(ink.darkness, level, 255, cv2.THRESH_BINARY)
        if level == _WORN_LEVEL:
            mask = cv2.morphologyEx(mask, cv2.MORPH_OPEN, _WEAR)
        elif level == _LEVELS[0]:
            mask = cv2.medianBlur(mask, 3)  # Sensor noise reaches this level, in thousands of specks.
        found, _ = cv2.findContours(mask, cv2.RETR_LIST, cv2.CHAIN_APPROX_NONE)
        sized = [contour for contour in found if 2.2 * _SMALLEST < len(contour) < 6 * _LARGEST]
        sized = sorted(sized, key=len)[-_MOST_AT_A_LEVEL:]
        contours += sized
        levels += [level] * len(sized)
    lengths = np.array([len(contour) for contour in contours], int)
    picks = (np.cumsum(lengths) - lengths)[:, None] + lengths[:, None] * np.arange(_POINTS) // _POINTS
    points = np.concatenate(contours).reshape(-1, 2) if contours else np.zeros((0, 2))
    return points.take(picks, 0).astype(np.float32), np.array(levels, int)


def _area(outline: Array) -> Array:
    return np.asarray(-cross(outline, np.roll(outline, -1, 1)).sum(1) / 2)


def _extents(outline: Array) -> tuple[Array, Array, Array, Array]:
    """Each outline's centre, greatest and least extent, and how far it goes in each compass direction."""
    reach = (np.ascontiguousarray(outline.transpose(1, 0, 2)) @ _COMPASS).max(0)
    spans = reach[:, :8] + reach[:, 8:] + 1
    return reach @ _COMPASS.T / 8, spans.max(1), spans.min(1), reach


def _cleanness(ink: Ink, centre: Array, size: Array, reach: Array, level: Array) -> Array:
    """The share of a ring just outside each mark that is paper. Wood grain and court art have little."""
    radius = reach - centre @ _COMPASS + (0.1 * size + 2)[:, None]
    ring = sample(ink.darkness, centre[:, None] + radius[..., None] * _COMPASS.T)
    return np.asarray((ring < np.minimum(level * 0.7, 90)[:, None]).mean(1))


def _steepness(ink: Ink, outline: Array) -> Array:
    """How much darker it is just inside each outline than just outside."""
    along = np.roll(outline, -1, 1) - np.roll(outline, 1, 1)
    length = np.hypot(along[..., :1], along[..., 1:]) + 1e-6
    normal = along[..., ::-1] * np.array([1.5, -1.5], np.float32) / length
    inside, outside = (sample(ink.darkness, outline + side * normal).mean(1) for side in (1, -1))
    return np.asarray(np.abs(inside - outside))


def _sharpest_of_each(steepness: Array, reach: Array, size: Array, centre: Array) -> Array:
    """A mask that keeps, of a mark found at several levels, the outline that lies on its steepest edge."""
    first, second = np.nonzero(distances(centre, centre) < 0.1 * size + 1)
    same = np.abs(reach[first] - reach[second]).max(1, initial=0) < 0.08 * size[first] + 1.5
    keep = np.ones(len(size), bool)
    keep[first[same & (steepness[second] > steepness[first])]] = False
    return keep


def _joined(outline: Array) -> tuple[Array, Array]:
    """What could be a 10, a thin mark close beside a wider one as tall, and the wider one's row."""
    centre, size, width, _ = _extents(outline)
    thin = np.flatnonzero(width < 0.5 * size)
    apart, ratio = distances(centre[thin], centre) / size, size[thin, None] / size
    beside = (apart > 0.2) & (apart < 0.95) & (ratio > 0.72) & (ratio < 1.25) & (width > width[thin, None])
    one, nought = (rows[:_MOST] for rows in np.nonzero(beside))
    return np.concatenate([outline[thin[one], ::2], outline[nought, ::2]], 1), nought


def _split(outline: Array) -> tuple[Array, Array]:
    """The parts of marks long enough to be a rank run into its suit, as a Q's tail is, and those marks' rows.

    The suit is a little over a third of the length, at one end or the other.
    """
    _, size, width, _ = _extents(outline)
    rows = np.flatnonzero((size > 4 * _SMALLEST) & (width < 0.55 * size) & (width > 0.22 * size))[
        :_MOST_SPLIT
    ]
    points = outline[rows]
    offsets = points - points.mean(1, keepdims=True)
    along = offsets @ np.linalg.eigh(offsets.transpose(0, 2, 1) @ offsets)[1][..., 1:]
    along = (along - along.min(1, keepdims=True)) / np.ptp(along, axis=1, keepdims=True)
    parts = []
    for from_end in (along, 1 - along):
        # The points beyond the cut collapse onto the last one before it.
        for share in (0.35, 0.63):
            last = np.where(from_end < share, from_end, -1).argmax(1)[:, None]
            parts.append(np.where(from_end < share, points, np.take_along_axis(points, last, 1)))
    return np.concatenate(parts), np.tile(rows, len(parts))
