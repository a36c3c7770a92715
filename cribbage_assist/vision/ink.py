"""Stage 2: how dark each pixel is against the paper around it, whatever the light."""

from dataclasses import dataclass

import cv2
import numpy as np

from .arrays import Array

# The paper level is found at an eighth of the size, by closing over anything narrower than 13 of those
# pixels. That is wider than the suit in an index, even on a card that fills the photo.
_SHRINK = 8
_CLOSING = np.ones((13, 13), np.uint8)
# Paper darker than this is mostly sensor noise, which dividing would blow up into ink.
_DARKEST_PAPER = 40
_HALVINGS = 3


@dataclass(frozen=True, slots=True)
class Ink:
    """`darkness` is 0 on paper and 255 on the blackest ink.

    `pyramid` holds it at full, half, quarter and eighth size, one below another from the rows `tops`, so
    that one call can sample glyphs of every size without aliasing.
    """

    darkness: Array
    pyramid: Array
    tops: Array
    pale: bool


def find_ink(image: Array, *, pale: bool = False) -> Ink:
    """Dark ink on pale cards or, with `pale`, pale ink on black cards."""
    blue, green, red = cv2.split(image)
    # Red ink is as dark as black in the green channel. Pale ink may be of any colour.
    grey = green
    if pale:
        brightest = cv2.max(cv2.max(blue, green), red)
        grey = cv2.bitwise_not(
            cv2.convertScaleAbs(brightest, alpha=255 / max(int(brightest[::4, ::4].max()), 1))
        )
    grey = cv2.GaussianBlur(grey, (3, 3), 0.6)
    height, width = grey.shape
    # The brightest pixel of each block, so that the narrow margin of a card still counts as paper.
    brightest = cv2.dilate(cv2.blur(grey, (5, 5)), np.ones((_SHRINK, _SHRINK), np.uint8))
    small = cv2.resize(
        brightest, (width // _SHRINK + 1, height // _SHRINK + 1), interpolation=cv2.INTER_NEAREST_EXACT
    )
    paper = cv2.resize(cv2.morphologyEx(small, cv2.MORPH_CLOSE, _CLOSING), (width, height))
    darkness = cv2.divide(cv2.subtract(paper, grey), np.maximum(paper, _DARKEST_PAPER), scale=255)

    levels = [darkness]
    for _ in range(_HALVINGS):
        levels.append(cv2.pyrDown(levels[-1]))
    tops = np.cumsum([0, *(len(level) for level in levels)])
    pyramid = np.zeros((tops[-1], width), np.uint8)
    for top, level in zip(tops, levels, strict=False):
        pyramid[top : top + len(level), : level.shape[1]] = level
    return Ink(darkness, pyramid, tops[:-1], pale)


def sample(image: Array, points: Array) -> Array:
    """The image's values at points of shape (n, m, 2), each an x and a y."""
    if not len(points):
        return np.zeros(points.shape[:2] + image.shape[2:], image.dtype)
    xs, ys = (np.ascontiguousarray(points[..., axis], np.float32) for axis in (0, 1))
    # OpenCV remaps at most 32,767 rows at once.
    chunks = (slice(start, start + 30_000) for start in range(0, len(points), 30_000))
    return np.concatenate(
        [
            cv2.remap(image, xs[rows], ys[rows], cv2.INTER_LINEAR, None, cv2.BORDER_REPLICATE)
            for rows in chunks
        ]
    )
