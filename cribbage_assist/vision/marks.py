"""Stage 3: the patches of ink, on clean paper, that could be a rank or a suit."""

from dataclasses import dataclass

import cv2
import numpy as np

from .arrays import Array
from .glyphs import cross
from .ink import Ink, sample

# No one level suits every glyph: a low one keeps a faint rank whole, a high one parts a suit from a frame.
_LEVELS = (40, 65, 95, 130, 170)
# Under 8 px nothing is legible. Over 300 px is more than a jumbo index on a card that fills the photo.
_SMALLEST, _LARGEST = 8, 300
_POINTS = 48
# Bounds the work on a busy table. The marks on the cleanest paper are kept.
_MOST = 900
_COMPASS = np.stack([f(np.arange(16) * np.pi / 8) for f in (np.cos, np.sin)]).astype(np.float32)


@dataclass(frozen=True, slots=True)
class Marks:
    """A row for each mark. `size` is its greatest extent, and `solid` says that it could be a suit."""

    outline: Array
    centre: Array
    size: Array
    solid: Array


def find_marks(ink: Ink) -> Marks:
    outline, level = _outlines(ink)
    area = -cross(outline, np.roll(outline, -1, 1)).sum(1) / 2
    # Holes run the other way round, so their area is negative.
    outline, level, area = outline[area > 0], level[area > 0], area[area > 0]
    centre, size, width, reach = _extents(outline)

    clean = _cleanness(ink, centre, size, reach, level)
    keep = np.flatnonzero((size >= _SMALLEST) & (size <= _LARGEST) & (clean >= 0.55))
    keep = keep[np.argsort(-clean[keep], kind="stable")[: 2 * _MOST]]
    keep = keep[_sharpest_of_each(ink, outline[keep], reach[keep], size[keep], centre[keep])][:_MOST]

    outline, centre, size, width, area = (values[keep] for values in (outline, centre, size, width, area))
    # A diamond fills half of its box, and a slanted view halves its width.
    solid = (area > 0.36 * size * width) & (width > 0.33 * size)
    pairs = _side_by_side(outline, centre, size, width)
    joined = np.concatenate([outline[pairs[:, 0], ::2], outline[pairs[:, 1], ::2]], 1)
    joined_centre, joined_size, _, _ = _extents(joined)
    return Marks(
        np.concatenate([outline, joined]),
        np.concatenate([centre, joined_centre]),
        np.concatenate([size, joined_size]),
        np.concatenate([solid, np.zeros(len(joined), bool)]),
    )


def distances(first: Array, second: Array) -> Array:
    """From each of some points to each of some others."""
    dx, dy = (first[:, None, axis] - second[:, axis] for axis in (0, 1))
    return np.asarray(np.sqrt(dx * dx + dy * dy))


def _outlines(ink: Ink) -> tuple[Array, Array]:
    """Evenly spaced points round each blob at each level, so that the rest can be done on whole arrays."""
    contours, levels = [], []
    for level in _LEVELS:
        _, mask = cv2.threshold(ink.darkness, level, 255, cv2.THRESH_BINARY)
        found, _ = cv2.findContours(mask, cv2.RETR_LIST, cv2.CHAIN_APPROX_NONE)
        sized = [contour for contour in found if 2.2 * _SMALLEST < len(contour) < 6 * _LARGEST]
        contours += sized
        levels += [level] * len(sized)
    lengths = np.array([len(contour) for contour in contours], int)
    picks = (np.cumsum(lengths) - lengths)[:, None] + lengths[:, None] * np.arange(_POINTS) // _POINTS
    points = np.concatenate(contours).reshape(-1, 2) if contours else np.zeros((0, 2))
    return points[picks].astype(np.float32), np.array(levels, int)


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


def _sharpest_of_each(ink: Ink, outline: Array, reach: Array, size: Array, centre: Array) -> Array:
    """A mask that keeps, of a mark found at several levels, the outline that lies on its steepest edge."""
    along = np.roll(outline, -1, 1) - np.roll(outline, 1, 1)
    normal = 1.5 * along[..., ::-1] * (1, -1) / (np.linalg.norm(along, axis=2, keepdims=True) + 1e-6)
    inside, outside = (sample(ink.darkness, outline + side * normal).mean(1) for side in (1, -1))
    steepness = np.abs(inside - outside)
    first, second = np.nonzero(distances(centre, centre) < 0.1 * size + 1)
    same = np.abs(reach[first] - reach[second]).max(1, initial=0) < 0.08 * size[first] + 1.5
    keep = np.ones(len(outline), bool)
    keep[first[same & (steepness[second] > steepness[first])]] = False
    return keep


def _side_by_side(outline: Array, centre: Array, size: Array, width: Array) -> Array:
    """Pairs that could be a 10: a thin mark, and close beside it a wider one of the same height."""
    thin = np.flatnonzero(width < 0.5 * size)
    apart = distances(centre[thin], centre) / size
    ratio = size[thin, None] / size
    one, nought = np.nonzero(
        (apart > 0.2) & (apart < 0.95) & (ratio > 0.72) & (ratio < 1.25) & (width > width[thin, None])
    )
    return np.stack([thin[one], nought], 1)[:_MOST]
