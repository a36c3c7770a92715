"""Stage 3: the patches of ink, on clean paper, that could be a rank or a suit."""

from dataclasses import dataclass
from functools import cached_property

import cv2
import numpy as np

from .arrays import Numbers, Points, Rows
from .geometry import cross, length, near_pairs, within
from .ink import Ink, near_paper, sample_at

# The ink is outlined at each of these darkness thresholds, because no one threshold suits every glyph. A low
# one keeps a faint rank whole, and a high one separates a glyph from its neighbour.
_LEVELS = (40, 75, 115, 165)
# At these thresholds thin strokes are also worn away, which frees a suit from a frame or a card's edge that
# touches it.
_WORN_LEVELS, _WEAR = (100,), cv2.getStructuringElement(cv2.MORPH_ELLIPSE, (7, 7))
# Under 8 px nothing is legible. Over 300 px is more than a jumbo index on a card that fills the photo.
_SMALLEST, _LARGEST = 8, 300
_SHORTEST_OUTLINE, _LONGEST_OUTLINE = 2.2 * _SMALLEST, 6 * _LARGEST
_POINTS = 48
# To bound the work on a busy table, these limit the outlines at each threshold, the marks that are kept, and
# the marks that are split in two.
_MOST_AT_A_LEVEL, _MOST, _MOST_SPLIT = 5000, 1000, 20
_COMPASS = np.stack([turn(np.arange(16) * np.pi / 8) for turn in (np.cos, np.sin)]).astype(np.float32)

# A small distance: this share of a mark's size, plus this many pixels. Two outlines that are closer than that
# belong to the same mark. The paper round a mark is sampled on a ring that far outside it.
_NEAR, _NEAR_PIXELS = 0.08, 2
# The share _CLEAN of that ring must be paper. It is little more than half, since an index may have the card's
# edge on two sides and a pip on a third. A point is paper if its darkness is under the share _PAPER of the
# threshold at which the mark was found.
_CLEAN, _PAPER = 0.55, 0.7
# Marks are ranked by the steepness of their edges times their cleanness to this power. Cleanness has to count
# for much more, or bold court art would crowd out an index that glare has made faint.
_CLEANNESS_POWER = 4
# A suit must fill this share of its box, and be this wide for its length. Both are low, because a diamond
# fills only half of its box and a thin club less, and a slanted view may halve a suit's width.
_SOLID_FILL, _SOLID_WIDTH = 0.3, 0.33
# The limits for the 1 of a 10: its width as a share of its own height, and then its height and its distance
# from the 0, both as shares of the 0's height.
_THIN, _ONE_HEIGHT, _ONE_APART = 0.5, (0.72, 1.25), (0.2, 0.95)
# A mark whose width is within these shares of its length may be a rank that has run into its suit. It is cut
# at each of the _CUTS, which are shares of its length from either end.
_RUN_TOGETHER_WIDTH, _CUTS = (0.22, 0.55), (0.35, 0.63)


@dataclass(frozen=True)
class Marks:
    """Patches of ink, one to a row, with the boldest first. An outline is a list of evenly spaced points."""

    outline: Points

    def __getitem__(self, rows: Rows) -> "Marks":
        return Marks(self.outline[rows])

    @cached_property
    def reach(self) -> Numbers:
        """How far each outline reaches in each of the 16 directions of _COMPASS, from the image's origin."""
        # A few points are taken at a time, since a busy table has tens of thousands of outlines.
        parts = np.split(np.ascontiguousarray(self.outline.transpose(1, 0, 2)), 4)
        return np.asarray(np.max([(points @ _COMPASS).max(0) for points in parts], 0))

    @cached_property
    def centre(self) -> Points:
        return np.asarray(self.reach @ _COMPASS.T * 2 / _COMPASS.shape[1])

    @cached_property
    def size(self) -> Numbers:
        """The greatest extent."""
        return np.asarray(self._spans.max(1))

    @cached_property
    def width(self) -> Numbers:
        """The least extent."""
        return np.asarray(self._spans.min(1))

    @property
    def area(self) -> Numbers:
        """Negative for a hole, whose outline runs the other way round."""
        return np.asarray(-cross(self.outline, np.roll(self.outline, -1, 1)).sum(1) / 2)

    @cached_property
    def solid(self) -> Rows:
        """Which marks are filled in and wide enough to be a suit."""
        return np.asarray(
            (self.area > _SOLID_FILL * self.size * self.width) & (self.width > _SOLID_WIDTH * self.size)
        )

    @property
    def _spans(self) -> Numbers:
        one_way, other_way = np.split(self.reach, 2, 1)
        return np.asarray(one_way + other_way + 1)


def find_marks(ink: Ink) -> Marks:
    blobs, level = _blobs(ink)
    is_inked = blobs.area > 0
    blobs, level = blobs[is_inked], level[is_inked]
    clean = _cleanness(ink, blobs, level)
    keep = np.flatnonzero(within(blobs.size, (_SMALLEST - 1, _LARGEST)) & (clean >= _CLEAN))
    steepness = _steepness(ink, blobs.outline[keep])
    boldest = np.argsort(-steepness * clean[keep] ** _CLEANNESS_POWER, kind="stable")[: 2 * _MOST]
    bold = blobs[keep[boldest]]
    whole = bold[np.flatnonzero(_sharpest_of_each(bold, steepness[boldest]))[:_MOST]]

    (tens, of_ten), (halves, of_half) = _joined(whole), _split(whole)
    # A joined or split mark is put straight after the mark that it was made from, to keep the boldest first.
    order = np.argsort(np.concatenate([np.arange(len(whole.outline)), of_half, of_ten]), kind="stable")
    return Marks(np.concatenate([whole.outline, halves, tens])[order])


def _blobs(ink: Ink) -> tuple[Marks, Numbers]:
    """The outline of every blob at every darkness threshold, and the threshold at which each was found."""
    contours, levels, darkness = [], [], near_paper(ink)
    for level in (*_LEVELS, *_WORN_LEVELS):
        _, mask = cv2.threshold(darkness, level, 255, cv2.THRESH_BINARY)
        if level in _WORN_LEVELS:
            mask = cv2.morphologyEx(mask, cv2.MORPH_OPEN, _WEAR)
        elif level == _LEVELS[0]:
            mask = cv2.medianBlur(mask, 3)  # Sensor noise reaches this level, in thousands of specks.
        found, _ = cv2.findContours(mask, cv2.RETR_LIST, cv2.CHAIN_APPROX_NONE)
        sized = [contour for contour in found if _SHORTEST_OUTLINE < len(contour) < _LONGEST_OUTLINE]
        sized = sorted(sized, key=len)[-_MOST_AT_A_LEVEL:]
        contours += sized
        levels += [level] * len(sized)
    lengths = np.array([len(contour) for contour in contours], int)
    picks = (np.cumsum(lengths) - lengths)[:, None] + lengths[:, None] * np.arange(_POINTS) // _POINTS
    points = np.concatenate(contours).reshape(-1, 2) if contours else np.zeros((0, 2))
    return Marks(points.take(picks, 0).astype(np.float32)), np.array(levels, int)


def _cleanness(ink: Ink, marks: Marks, level: Numbers) -> Numbers:
    """The share of a ring just outside each mark that is paper. Wood grain and court art have little."""
    radius = marks.reach - marks.centre @ _COMPASS + (_NEAR * marks.size + _NEAR_PIXELS)[:, None]
    ring = sample_at(ink.darkness, marks.centre[:, None] + radius[..., None] * _COMPASS.T)
    return np.asarray((ring < _PAPER * np.minimum(level, 128)[:, None]).mean(1))


def _steepness(ink: Ink, outline: Points) -> Numbers:
    """How much darker it is just inside each outline than just outside."""
    along = np.roll(outline, -1, 1) - np.roll(outline, 1, 1)
    normal = along[..., ::-1] * np.array([1.5, -1.5], np.float32) / (length(along)[..., None] + 1e-6)
    inside, outside = (sample_at(ink.darkness, outline + side * normal).mean(1) for side in (1, -1))
    return np.asarray(np.abs(inside - outside))


def _sharpest_of_each(marks: Marks, steepness: Numbers) -> Rows:
    """A mask that keeps one outline of a mark found at several thresholds: that on the steepest edge."""
    near = _NEAR * marks.size + _NEAR_PIXELS - 0.5
    first, second = near_pairs(marks.centre, marks.centre, near)
    same = np.abs(marks.reach[first] - marks.reach[second]).max(1, initial=0) < near[first]
    keep = np.ones(len(steepness), bool)
    keep[first[same & (steepness[second] > steepness[first])]] = False
    return keep


def _joined(marks: Marks) -> tuple[Points, Rows]:
    """The outline of each possible 10, and the row of the mark that is its 0.

    A possible 10 is a thin mark close beside a wider mark of about the same height.
    """
    nought, one = near_pairs(marks.centre, marks.centre, max(_ONE_APART) * marks.size)
    size, width = marks.size, marks.width
    beside = within(length(marks.centre[one] - marks.centre[nought]) / size[nought], _ONE_APART)
    beside &= within(size[one] / size[nought], _ONE_HEIGHT)
    beside &= width[one] < np.minimum(_THIN * size[one], width[nought])
    one, nought = one[beside][:_MOST], nought[beside][:_MOST]
    return np.concatenate([marks.outline[one, ::2], marks.outline[nought, ::2]], 1), nought


def _split(marks: Marks) -> tuple[Points, Rows]:
    """Cut up each mark that is long enough to be a rank run into its suit, as a Q's tail may be.

    Returns the outlines of the parts, and the row of the mark that each part came from.
    """
    is_long = (marks.size > 4 * _SMALLEST) & within(marks.width / marks.size, _RUN_TOGETHER_WIDTH)
    rows = np.flatnonzero(is_long)[:_MOST_SPLIT]
    points = marks.outline[rows]
    offsets = points - points.mean(1, keepdims=True)
    along = offsets @ np.linalg.eigh(offsets.transpose(0, 2, 1) @ offsets)[1][..., 1:]
    along = (along - along.min(1, keepdims=True)) / np.ptp(along, axis=1, keepdims=True)
    parts = []
    for from_end in (along, 1 - along):
        # The points beyond the cut collapse onto the last one before it.
        for share in _CUTS:
            last = np.where(from_end < share, from_end, -1).argmax(1)[:, None]
            parts.append(np.where(from_end < share, points, np.take_along_axis(points, last, 1)))
    return np.concatenate(parts), np.tile(rows, len(parts))
