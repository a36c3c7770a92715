"""What has spoiled a photo. The reader makes allowance for these flaws, and the advice names them."""

from dataclasses import dataclass

import numpy as np

from .arrays import Image
from .ink import Ink, sample_at
from .marks import Marks

# In a usable photo, the brightest half percent of the pixels are card, and are at least this bright.
_DIMMEST_PAPER = 70
# A pixel is clipped if it is as white as the camera can record. Too much light is blamed for a failure if the
# first share of a photo is clipped, as glare does. From the second share, the cards are taken to be so.
_WHITEST, GLARING, OVEREXPOSED = 250, 0.01, 0.05

# Blur is measured at points round the outlines of this many of the boldest marks.
_BOLDEST = 48
# A shake leaves the edges that run along it sharp. So the ink is sampled through each point along lines in
# six directions, at these distances in pixels.
_HEADINGS, _DISTANCES = np.arange(6) * np.pi / 6, np.arange(-9, 10, 1.5)
_LINES = _DISTANCES[:, None, None] * np.stack([np.cos(_HEADINGS), np.sin(_HEADINGS)], 1)
# An edge's steepness is the share of its contrast that it crosses between two samples, which is nearly half
# if it is sharp. A photo is soft if, in some direction, even the steepest tenth of its edges are under _SOFT.
_SOFT = 0.3
# It needs smeared templates if they are under _SMEARED, and under the share _LOPSIDED of those in its best
# direction. A photo that is merely out of focus is equally soft in all, and the usual templates suit it.
_SMEARED, _LOPSIDED = 0.25, 0.74
# Enlarging a photo by up to this much leaves its edges sharp enough to pass.
_HARMLESS_SCALE = 2.5
# This is added to each edge's contrast, so that sensor noise does not pass for a sharp edge.
_NOISE = 20


def is_dark(image: Image) -> bool:
    return bool(np.percentile(image[::8, ::8, 1], 99.5) < _DIMMEST_PAPER)


def clipped_share(image: Image) -> float:
    return float(np.mean(np.ascontiguousarray(image[::8, ::8].T).min(0) >= _WHITEST))


@dataclass(frozen=True, slots=True)
class Edges:
    """How steep a photo's edges are, in its softest direction and in its sharpest."""

    softest: float
    sharpest: float

    @property
    def are_shaken(self) -> bool:
        return self.softest < min(_SMEARED, _LOPSIDED * self.sharpest)

    def are_soft(self, scale: float) -> bool:
        """`scale` is how much the photo was enlarged, which softens its edges too."""
        return self.softest * max(scale / _HARMLESS_SCALE, 1) < _SOFT


def edges_of(ink: Ink, marks: Marks) -> Edges:
    """A photo with no marks, such as one of a bare table, has no edges to find fault with."""
    points = marks.outline[:_BOLDEST, ::4].reshape(-1, 2)
    if not len(points):
        return Edges(1, 1)
    samples = sample_at(ink.darkness, _LINES.reshape(-1, 1, 2).astype(np.float32) + points)
    lines = samples.reshape(len(_DISTANCES), len(_HEADINGS), -1).astype(np.float32)
    steepness = np.abs(np.diff(lines, axis=0)).max(0) / (np.ptp(lines, axis=0).max(0) + _NOISE)
    by_direction = np.percentile(steepness, 90, axis=1).tolist()
    return Edges(min(by_direction), max(by_direction))
