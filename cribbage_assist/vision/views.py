"""Views of a photo: scaled, mirrored, or redrawn as if the camera were straight above the table."""

from dataclasses import dataclass, replace

import cv2
import numpy as np

from .arrays import Image, Numbers, Points
from .corners import Corner
from .faces import Face
from .geometry import Box
from .sizes import resized

# Seen from straight above, a suit is about this wide for its height. Most are between 0.75 and 1.
_SUIT_SHAPE = 0.87
# Suits that lie close together say little about perspective. Their spread must pass this share of the
# photo's long side before half of the change in their sizes is put down to it.
_LEAST_SPREAD = 0.1
# The view from above takes in this many rank heights round the cards that were read, which is about three
# cards' lengths. It leaves out whatever is over _FARTHEST times as far away as they are.
_AROUND, _FARTHEST = 25, 2
# It is scaled so that a rank is this many pixels tall, unless it would then have more than _MOST_PIXELS.
_RANK_HEIGHT, _MOST_PIXELS = 40, 2_000_000


@dataclass(frozen=True, slots=True)
class View:
    """`matrix` is the perspective transform from the decoded photo's pixels to those of `image`."""

    image: Image
    matrix: Numbers

    @property
    def scale(self) -> float:
        """How many of its pixels span one pixel of the photo, at its middle."""
        pixel = Box(np.vstack([np.divide(self.image.shape[1::-1], 2), np.eye(2)]))
        return float(_moved_box(pixel, np.linalg.inv(self.matrix)).area ** -0.5)

    def zoomed(self, zoom: float) -> "View":
        image = resized(self.image, zoom)
        stretch = np.diag([*np.divide(image.shape[1::-1], self.image.shape[1::-1]), 1])
        return View(image, stretch @ self.matrix)

    def mirrored(self) -> "View":
        flip = np.array([(-1, 0, self.image.shape[1] - 1), (0, 1, 0), (0, 0, 1)])
        return View(cv2.flip(self.image, 1), flip @ self.matrix)

    def in_photo(self, points: Points) -> Points:
        return _moved(points, np.linalg.inv(self.matrix))

    def carried(self, corner: Corner, source: "View") -> Corner:
        """A corner that was read in another view, as it lies in this one."""
        matrix, index = self.matrix @ np.linalg.inv(source.matrix), corner.index
        rank, suit = _moved_box(index.rank, matrix), _moved_box(index.suit, matrix)
        return replace(corner, index=replace(index, rank=rank, suit=suit))


def squash(faces: list[Face]) -> float:
    """How far the camera's tilt squashes these cards: 1 from straight above, 1.4 at 45° and 2 at 60°."""
    return float(np.linalg.cond(_unsquashing(_suits(faces))))


def from_above(photo: Image, view: View, faces: list[Face]) -> View:
    """The table round the faces that were read in `view`, redrawn so that their suits are square and equal.

    It is drawn from the photo itself, which may have more detail of the far cards than `view` kept.
    """
    suits = _suits(faces)
    middle, side = suits.centre.mean(0), max(view.image.shape)
    # On a flat table, the cube root of a thing's area in the photo changes linearly with its place there.
    offsets, nearness = suits.centre - middle, np.cbrt(suits.area)
    spread = offsets.T @ offsets + (_LEAST_SPREAD * side) ** 2 * np.eye(2)
    slope = np.linalg.inv(spread) @ offsets.T @ (nearness / nearness.mean() - 1)
    matrix = np.array([(1, 0, 0), (0, 1, 0), (*slope, 1)]) @ _shift(-middle)
    matrix[:2] = _unsquashing(_moved_box(suits, matrix)) @ matrix[:2]

    # The photo's corners may lie beyond the table's horizon, so its extent is measured on a grid of points.
    grid = np.indices((33, 33)).reshape(2, -1).T / 32 * view.image.shape[1::-1]
    table = _moved(grid[1 + (grid - middle) @ slope > 1 / _FARTHEST], matrix)
    ranks = _moved_box(Box.stack(face.index.rank for face in faces), matrix)
    height = np.median(ranks.height)
    low = np.maximum(table.min(0), ranks.centre.min(0) - _AROUND * height)
    high = np.minimum(table.max(0), ranks.centre.max(0) + _AROUND * height)
    zoom = min(_RANK_HEIGHT / height, np.sqrt(_MOST_PIXELS / np.prod(high - low)))
    matrix = np.diag([zoom, zoom, 1]) @ _shift(-low) @ matrix @ view.matrix
    size = np.ceil((high - low) * zoom).astype(int).tolist()
    return View(
        cv2.warpPerspective(photo, matrix, size, None, cv2.INTER_LINEAR, cv2.BORDER_REPLICATE), matrix
    )


def _suits(faces: list[Face]) -> Box:
    return Box.stack(corner.index.suit for face in faces for corner in face.corners)


def _unsquashing(suits: Box) -> Numbers:
    """The stretch that brings these boxes nearest to the usual shape of a suit, and keeps their area."""
    sides = suits.matrix[:, 1:] / np.array([[_SUIT_SHAPE], [1]])
    squares, axes = np.linalg.eigh((sides.transpose(0, 2, 1) @ sides / suits.area[:, None, None]).mean(0))
    return np.asarray(axes * (squares.prod() ** 0.25 / squares**0.5) @ axes.T)


def _shift(by: Points) -> Numbers:
    return np.array([(1, 0, by[0]), (0, 1, by[1]), (0, 0, 1)])


def _moved(points: Points, matrix: Numbers) -> Points:
    moved = points @ matrix[:, :2].T + matrix[:, 2]
    return np.asarray(moved[..., :2] / moved[..., 2:])


def _moved_box(box: Box, matrix: Numbers) -> Box:
    middle, halves = box.matrix[..., :1, :], box.matrix[..., 1:, :] / 2
    sides = _moved(middle + halves, matrix) - _moved(middle - halves, matrix)
    return Box(np.concatenate([_moved(middle, matrix), sides], -2))
