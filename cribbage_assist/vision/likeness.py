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
# Each gradient is shared between the nearest side and the nearest corner. This matrix takes from a corner's
# part what went to the two sides beside it, and scales each share to its true length.
_BESIDE = np.eye(4) + np.roll(np.eye(4), 1, 1)
_SHARING = np.block([[2**0.5 * np.eye(4), np.zeros((4, 4))], [-(2**0.5) * _BESIDE, 2 * np.eye(4)]]).astype(
    np.float32
)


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

    A map has the shape (rows, columns, DIRECTIONS), flattened and scaled to unit length. Edges, unlike grey
    levels, stay about where they are whether the lettering is light or bold. The square root keeps a faint
    hairline from being drowned by a heavy stem.
    """
    count, height, width = glyphs.shape
    down, across = _pooling(height, _SPREAD[height]), _pooling(width, _SPREAD[height])
    maps, chunk = (
        np.empty((count, DIRECTIONS * height * width // STEP**2), np.float32),
        _CHUNK // (height * width),
    )
    for start in range(0, count, chunk):
        # With the glyphs along the last axis, each step below runs over long, unbroken rows of numbers.
        grey = np.ascontiguousarray(glyphs[start : start + chunk].transpose(1, 2, 0), np.float32)
        parts = np.empty((DIRECTIONS, height - 1, width - 1, grey.shape[2]), np.float32)
        # The first four parts are how much darker it grows towards each corner, going round clockwise.
        corners = grey[:-1, :-1], grey[:-1, 1:], grey[1:, 1:], grey[1:, :-1]
        for at in (0, 1):
            darker = np.maximum(corners[at], corners[at + 2])
            np.subtract(darker, corners[at + 2], out=parts[at])
            np.subtract(darker, corners[at], out=parts[at + 2])
        # What two neighbouring corners have in common is an edge that faces the side between them.
        np.minimum(parts[:3], parts[1:4], out=parts[4:7])
        np.minimum(parts[3], parts[0], out=parts[7])
        pooled = parts.reshape(DIRECTIONS, height - 1, -1).transpose(0, 2, 1) @ down
        pooled = pooled.reshape(DIRECTIONS, width - 1, -1).transpose(0, 2, 1) @ across
        np.matmul(
            pooled.reshape(DIRECTIONS, -1).T,
            _SHARING,
            out=maps[start : start + chunk].reshape(-1, DIRECTIONS),
        )
    return unit(np.sqrt(np.abs(maps, out=maps), out=maps))


def unit(rows: Numbers) -> Numbers:
    rows -= rows.mean(1, keepdims=True)
    rows /= np.sqrt(np.einsum("ij,ij->i", rows, rows))[:, None] + 1e-6
    return rows


@cache
def _pooling(size: int, spread: float) -> Numbers:
    """The matrix that blurs one axis of a gradient image and keeps every `STEP`th value."""
    offsets = np.arange(1, size)[:, None] - np.arange(STEP / 2, size, STEP)
    weights = np.exp(-0.5 * (offsets / spread) ** 2).round(3)
    return np.asarray(weights, np.float32)
