"""Stage 2: how dark each pixel is against the paper around it, whatever the light."""

import math
from dataclasses import dataclass

import cv2
import numpy as np

from ..readings.advice import Advice
from .arrays import Image, Numbers, Points, Rows

# The paper's brightness is estimated on a copy an eighth of the size. A morphological closing wipes out
# anything dark that is narrower than 13 of that copy's pixels. That is wider than the suit in an index, even
# on a card that fills the photo.
_SHRINK = 8
_CLOSING = np.ones((13, 13), np.uint8)
# Paper darker than this is mostly sensor noise, which dividing would blow up into ink.
_DARKEST_PAPER = 40
# The green channel is used because red ink is as dark as black in it. Yellow diamonds are pale in green, so
# this share of the blue channel is mixed in.
_BLUE = 0.25
# A shake and too much light both leave thin strokes faint or broken. For each flaw, the first number is the
# sigma of a blur that spreads the ink, and the second is a gamma that then darkens it.
_ALLOWANCES = {None: (0.6, 1), Advice.BLURRED: (0.6, 1.8), Advice.BRIGHT: (1, 5.5)}
_HALVINGS = 4
# A block of _SHRINK pixels square is bare paper if its mean darkness is under this. Ink on a card is always
# within five blocks of some.
_BARE, _BESIDE_BARE = 45, np.ones((11, 11), np.uint8)
_MOST_ROWS = 30_000  # OpenCV remaps at most 32,767 at once.


@dataclass(frozen=True, slots=True)
class Ink:
    """`darkness` is 0 on paper and 255 on the blackest ink.

    `pyramid` holds it at full size, half, a quarter and so on, one below another from the rows `tops`, so
    that one call can sample glyphs of every size without aliasing.
    """

    darkness: Image
    pyramid: Image
    tops: Rows
    pale: bool


def find_ink(image: Image, *, pale: bool = False, flaw: Advice | None = None) -> Ink:
    """Dark ink on pale cards or, with `pale`, pale ink on black cards."""
    spread, gamma = _ALLOWANCES[None if pale else flaw]
    darkness = _darkness(cv2.GaussianBlur(_grey(image, pale), (1 + 2 * math.ceil(1.5 * spread),) * 2, spread))
    if gamma != 1:
        darkness = cv2.LUT(darkness, np.rint(255 - 255 * np.linspace(1, 0, 256) ** gamma).astype(np.uint8))

    levels = [darkness]
    for _ in range(_HALVINGS):
        levels.append(cv2.pyrDown(levels[-1]))
    tops = np.cumsum([0, *(len(level) for level in levels)])
    pyramid = np.zeros((tops[-1], image.shape[1]), np.uint8)
    for top, level in zip(tops, levels, strict=False):
        pyramid[top : top + len(level), : level.shape[1]] = level
    return Ink(pyramid[: len(darkness)], pyramid, tops[:-1], pale)


def _grey(image: Image, pale: bool) -> Image:
    blue, green, red = cv2.split(image)
    if not pale:
        return cv2.addWeighted(green, 1 - _BLUE, blue, _BLUE, 0)
    brightest = cv2.max(cv2.max(blue, green), red)  # Pale ink may be of any colour.
    return cv2.bitwise_not(cv2.convertScaleAbs(brightest, alpha=255 / max(int(brightest[::4, ::4].max()), 1)))


def _darkness(grey: Image) -> Image:
    height, width = grey.shape
    # Each block is shrunk to its brightest pixel, so that the narrow margin of a card still counts as paper.
    brightest = cv2.dilate(cv2.blur(grey, (5, 5)), np.ones((_SHRINK, _SHRINK), np.uint8))
    small = cv2.resize(
        brightest, (width // _SHRINK + 1, height // _SHRINK + 1), interpolation=cv2.INTER_NEAREST_EXACT
    )
    paper = cv2.resize(cv2.morphologyEx(small, cv2.MORPH_CLOSE, _CLOSING), (width, height))
    return cv2.divide(cv2.subtract(paper, grey), np.maximum(paper, _DARKEST_PAPER), scale=255)


def near_paper(ink: Ink) -> Image:
    """The darkness, wiped wherever no bare paper is near. A cloth or a carpet is slow to outline."""
    (height, width), (top, bottom) = ink.darkness.shape, ink.tops[-2:]
    palest = cv2.erode(ink.pyramid[top:bottom, : math.ceil(width / _SHRINK)], _BESIDE_BARE)
    ceiling = np.where(palest < _BARE, 255, 0).astype(np.uint8).repeat(_SHRINK, 1).repeat(_SHRINK, 0)
    return np.asarray(np.minimum(ink.darkness, ceiling[:height, :width]))


def sample(image: Image, xs: Numbers, ys: Numbers) -> Numbers:
    """The image's values at points given as two float32 arrays of shape (n, m)."""
    values = np.empty(xs.shape + image.shape[2:], image.dtype)
    for start in range(0, len(xs), _MOST_ROWS):
        rows = slice(start, start + _MOST_ROWS)
        cv2.remap(image, xs[rows], ys[rows], cv2.INTER_LINEAR, values[rows], cv2.BORDER_REPLICATE)
    return values


def sample_at(image: Image, points: Points) -> Numbers:
    xs, ys = np.ascontiguousarray(points.transpose(2, 0, 1), np.float32)
    return sample(image, xs, ys)
