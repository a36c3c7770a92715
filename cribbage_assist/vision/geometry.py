"""Boxes and poses, many at a time. x runs right and y down, and angles are in radians."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from .arrays import Numbers, Points, Rows


@dataclass(frozen=True)
class Pose:
    """How a card lies in the photo."""

    turn: Numbers
    """The direction of the card's long side, from its top to its bottom."""
    slant: Numbers
    """The angle by which its short side is off square to its long side, as in a view from one side."""

    @staticmethod
    def of(box: "Box", copies: int) -> "Pose":
        (down_x, down_y), (across_x, across_y) = box.down, box.across
        turn = np.full(copies, np.arctan2(down_y, down_x))
        return Pose(turn, np.arctan2(across_x, -across_y) - turn)

    def __getitem__(self, rows: Rows) -> "Pose":
        return Pose(self.turn[rows], self.slant[rows])

    def varied(self, turns: Iterable[float], slants: Iterable[float]) -> "Pose":
        """Each pose with each of these changes, along a new last axis."""
        return Pose(self.turn[..., None] + list(turns), self.slant[..., None] + list(slants))

    def best(self, scores: Numbers) -> "Pose":
        """For each pose, the one of its variations that has the highest score."""
        rows, picks = np.arange(len(scores)), scores.argmax(1)
        return Pose(self.turn[rows, picks], self.slant[rows, picks])


@dataclass(frozen=True)
class Box:
    """A parallelogram, or an array of them. The rows of `matrix` are its centre and its two sides."""

    matrix: Points

    @staticmethod
    def stack(boxes: Iterable["Box"]) -> "Box":
        return Box(np.array([box.matrix for box in boxes]).reshape(-1, 3, 2))

    @staticmethod
    def around(outlines: Points, pose: Pose) -> "Box":
        """The tight box of each outline (n, points, 2) in each of its poses (n, poses)."""
        level = pose.turn + pose.slant
        across = np.stack([np.sin(level), -np.cos(level)], -1).astype(np.float32)
        down = np.stack([np.cos(pose.turn), np.sin(pose.turn)], -1).astype(np.float32)
        # Each ruler is perpendicular to one side of the box, so that a dot product with it measures distance
        # along the other side, even when the box is slanted.
        rulers = np.concatenate([down[..., ::-1] * (1, -1), across[..., ::-1] * (-1, 1)], 1, dtype=np.float32)
        rulers /= np.tile(np.cos(pose.slant), 2)[..., None]
        # The points go along the first axis, where numpy finds their least and greatest most quickly.
        along = np.empty((outlines.shape[1], *rulers.shape[:2]), np.float32)
        np.matmul(outlines, rulers.transpose(0, 2, 1), out=along.transpose(1, 0, 2))
        (left, top), (right, bottom) = (
            np.split(end[..., None], 2, 1) for end in (along.min(0), along.max(0))
        )
        centre = (across * (left + right) + down * (top + bottom)) / 2
        # An outline runs through the middle of its pixels, half a pixel inside the edge.
        return Box(np.stack([centre, across * (right - left + 1), down * (bottom - top + 1)], -2))

    def __len__(self) -> int:
        return len(self.matrix)

    def __getitem__(self, rows: Rows | int) -> "Box":
        return Box(self.matrix[rows])

    @property
    def centre(self) -> Points:
        return self.matrix[..., 0, :]

    @property
    def across(self) -> Points:
        return self.matrix[..., 1, :]

    @property
    def down(self) -> Points:
        return self.matrix[..., 2, :]

    @property
    def top(self) -> Points:
        return np.asarray(self.centre - self.down / 2)

    @property
    def bottom(self) -> Points:
        return np.asarray(self.centre + self.down / 2)

    @cached_property
    def width(self) -> Numbers:
        return length(self.across)

    @cached_property
    def height(self) -> Numbers:
        return length(self.down)

    @property
    def extent(self) -> Numbers:
        return np.asarray(np.maximum(self.width, self.height))

    @property
    def area(self) -> Numbers:
        return np.asarray(np.abs(cross(self.across, self.down)))

    @property
    def corners(self) -> Points:
        return self.points(np.array([-0.5, 0.5, 0.5, -0.5]), np.array([-0.5, -0.5, 0.5, 0.5]))

    def points(self, across: Numbers, down: Numbers) -> Points:
        """The points of the photo that lie these fractions of the box's width and height from its centre."""
        return np.asarray(np.stack([np.ones_like(across), across, down], -1) @ self.matrix)

    def fractions(self, points: Points) -> tuple[Numbers, Numbers]:
        """The reverse of `points`: how far across and down from the centre each point is, in box sizes."""
        offsets, area = points - self.centre, cross(self.across, self.down)
        return cross(offsets, self.down) / area, cross(self.across, offsets) / area

    def holds(self, points: Points, margin: float) -> Rows:
        """Which points lie in the box, or within `margin` pixels of it."""
        across, down = np.abs(self.fractions(points))
        return np.asarray((across < 0.5 + margin / self.width) & (down < 0.5 + margin / self.height))

    def varied(self, changes: Iterable[Numbers]) -> "Box":
        """Each box with each `change`, along a new last axis."""
        return Box(np.array(changes, np.float32) @ self.matrix[..., None, :, :])

    def best(self, scores: Numbers) -> "Box":
        """For each box, the one of its variations that has the highest score."""
        return Box(self.matrix[np.arange(len(scores)), scores.argmax(1)])


def change(
    x: float = 0, y: float = 0, width: float = 0, height: float = 0, lean: float = 0, slant: float = 0
) -> Numbers:
    """The matrix that moves and reshapes a box, in fractions of its own size."""
    return np.array([(1, x, y), (0, 1 + width, slant), (0, lean, 1 + height)])


def cross(first: Points, second: Points) -> Numbers:
    return np.asarray(first[..., 0] * second[..., 1] - first[..., 1] * second[..., 0])


def length(vectors: Points) -> Numbers:
    return np.asarray(np.hypot(vectors[..., 0], vectors[..., 1]))


def distances(first: Points, second: Points) -> Numbers:
    """The matrix of distances from each point in `first` to each point in `second`."""
    dx, dy = (first[:, None, axis] - second[:, axis] for axis in (0, 1))
    return np.asarray(np.sqrt(dx * dx + dy * dy))


def near_pairs(first: Points, second: Points, reach: Numbers) -> tuple[Rows, Rows]:
    """Every pair of a point in `first` and a point in `second` that lies within the first one's `reach`.

    The pairs are returned as two arrays of row numbers. Sorting along x saves comparing every pair.
    """
    order = np.argsort(second[:, 0])
    low, high = (np.searchsorted(second[order, 0], first[:, 0] + side * reach) for side in (-1, 1))
    rows = np.repeat(np.arange(len(first)), high - low)
    others = order[np.arange(len(rows)) + (high - np.cumsum(high - low))[rows]]
    is_near = length(first[rows] - second[others]) < reach[rows]
    return rows[is_near], others[is_near]


def within(values: Numbers, limits: tuple[float, float]) -> Rows:
    low, high = limits
    return np.asarray((low < values) & (values < high))


def best_of(scores: Numbers, least: float, most: int) -> Rows:
    """The places of at most `most` scores above `least`, the best first."""
    order = np.argsort(-scores, kind="stable")[:most]
    return order[scores[order] > least]
