"""How alike two glyphs are: compare their edges, but discount the ways in which one label's glyphs vary.

An edge map is a long vector. Weight, serifs, blur and a slightly wrong box all change that vector, but mostly
along a few directions. scripts/measure_bank.py finds those directions. Shrinking the vector along them leaves
the differences that matter, such as those between a club and a spade.
"""

from dataclasses import dataclass
from functools import cache

import numpy as np

from .arrays import Glyphs, Numbers

DIRECTIONS = 8
STEP = 2  # Pixels between the samples of an edge map.
# Glyphs are processed this many pixels at a time, so that the working arrays stay in the processor's cache.
_CHUNK = 24_576
# How far an edge is blurred, in pixels, for a full glyph (32 px tall) and for a thumbnail (16 px).
_SPREAD = {32: 1.5, 16: 0.8}


@dataclass(frozen=True, slots=True)
class Likeness:
    """A weighting of edge maps: the part along each column of `directions` is multiplied by its `kept`."""

    directions: Numbers
    kept: Numbers

    def maps(self, glyphs: Glyphs) -> Numbers:
        """Each glyph's weighted edge map as a unit vector, so that a dot product of two is a correlation."""
        rows = edge_maps(glyphs)
        return unit(rows - (rows @ self.directions * (1 - self.kept)) @ self.directions.T)

    def sketches(self, glyphs: Glyphs) -> Numbers:
        """Like `maps`, but only the coordinates along `directions`, which make a far shorter vector."""
        along = edge_maps(glyphs) @ self.directions
        lost = np.square(along) @ (1 - np.square(self.kept))
        return np.asarray(along * self.kept / np.sqrt(1 - lost)[:, None])


def edge_maps(glyphs: Glyphs) -> Numbers:
    """Each glyph's edge map: how much edge faces in each of the DIRECTIONS at each place.

    A map has the shape (rows, DIRECTIONS, columns), flattened and scaled to unit length. Edges, unlike grey
    levels, stay about where they are whether the lettering is light or bold. The square root keeps a faint
    hairline from being drowned by a heavy stem.
    """
    count, height, width = glyphs.shape
    down, across = _pooling(height, _SPREAD[height]).T, _pooling(width, _SPREAD[height])
    maps = np.empty((count, len(down), DIRECTIONS, across.shape[1]), np.float32)
    parts, chunk = np.zeros((DIRECTIONS, _CHUNK), np.float32), _CHUNK // (height * width)
    for start in range(0, count, chunk):
        # Taking gradients on one flat array is several times faster. It gives false gradients where one row
        # or glyph runs into the next, but `_pooling` gives those no weight.
        grey = glyphs[start : start + chunk].astype(np.float32).ravel()
        falling, rising = grey[width + 1 :] - grey[: -width - 1], grey[1:-width] - grey[width:-1]
        # Each gradient is shared between the nearest axis and the nearest diagonal.
        dx, dy = falling + rising, falling - rising
        on_axis, on_diagonal = np.abs(dx) - np.abs(dy), np.abs(falling) - np.abs(rising)
        on_diagonal *= np.float32(2**0.5)
        part = parts[:, : len(dx)]
        np.copysign(np.maximum(on_axis, 0), dx, out=part[0])
        np.copysign(np.minimum(on_axis, 0), dy, out=part[1])
        np.copysign(np.maximum(on_diagonal, 0), falling, out=part[2])
        np.copysign(np.minimum(on_diagonal, 0), rising, out=part[3])
        np.negative(part[:4], out=part[4:])
        np.maximum(part, 0, out=part)
        columns = parts[:, : len(grey)].reshape(DIRECTIONS, -1, width) @ across
        pooled = down @ columns.reshape(DIRECTIONS, -1, height, across.shape[1])
        maps[start : start + chunk] = pooled.transpose(1, 2, 0, 3)
    return unit(np.sqrt(maps, out=maps).reshape(count, DIRECTIONS * height * width // STEP**2))


def unit(rows: Numbers) -> Numbers:
    rows -= rows.mean(1, keepdims=True)
    rows /= np.sqrt(np.einsum("ij,ij->i", rows, rows))[:, None] + 1e-6
    return rows


@cache
def _pooling(size: int, spread: float) -> Numbers:
    """The matrix that blurs one axis of a gradient image and keeps every `STEP`th value."""
    offsets = np.arange(1, size + 1)[:, None] - np.arange(STEP / 2, size, STEP)
    weights = np.exp(-0.5 * (offsets / spread) ** 2).round(3)
    weights[-1] = 0
    return np.asarray(weights, np.float32)
