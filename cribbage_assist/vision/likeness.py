"""What makes two glyphs alike: their edges, less the ways in which glyphs of one label differ anyway.

Weight, serifs, blur and a slightly wrong box all change a glyph's edge maps, but in few directions. Those
directions are measured on the bank itself and played down, which leaves what tells a club from a spade.
"""

from dataclasses import dataclass
from functools import cache

import cv2
import numpy as np

from .arrays import Array
from .glyphs import HEIGHT, WIDTH

DIRECTIONS = 8
_VARIATIONS = 64
_CHUNK = 32  # Glyphs at a time, so that the working arrays stay in the processor's cache.


@dataclass(frozen=True, slots=True)
class Likeness:
    """Edge maps sampled every `step` pixels, from which the rows of `variations` are partly removed."""

    step: int
    variations: Array

    @staticmethod
    def measured(glyphs: Array, labels: Array, *, step: int, tolerance: float) -> "Likeness":
        """From examples of each label. A variation `tolerance` times the average loses 30% of its weight."""
        rows = _unit(edge_maps(glyphs, step))
        for label in np.unique(labels):
            rows[labels == label] -= rows[labels == label].mean(0)
        # Two rounds of subspace iteration find the main directions in a tenth of the time of a full SVD.
        basis = rows[:: len(rows) // _VARIATIONS][:_VARIATIONS].T
        for _ in range(2):
            basis = np.linalg.qr(rows.T @ (rows @ basis))[0]
        along = rows @ basis
        energy, turn = np.linalg.eigh(along.T @ along)
        floor = tolerance * np.square(rows).sum() / rows.shape[1]
        removed = 1 - np.sqrt(floor / (energy + floor))
        return Likeness(step, (basis @ turn * np.sqrt(removed)).T.astype(np.float32))

    def maps(self, glyphs: Array) -> Array:
        """A unit row for each glyph, so that a dot product is a correlation."""
        rows = _unit(edge_maps(glyphs, self.step))
        return _unit(rows - rows @ self.variations.T @ self.variations)


def edge_maps(glyphs: Array, step: int) -> Array:
    """For each glyph a flat (rows, DIRECTIONS, columns): how much edge faces each way near each place.

    Edges, unlike grey levels, stay about where they are whether the lettering is light or bold. The
    square root keeps a faint hairline from being drowned by a heavy stem.
    """
    down, across = _pooling(HEIGHT, step).T, _pooling(WIDTH, step)
    maps = np.empty((len(glyphs), len(down), DIRECTIONS, across.shape[1]), np.float32)
    parts = np.zeros((DIRECTIONS, _CHUNK * HEIGHT * WIDTH), np.float32)
    for start in range(0, len(glyphs), _CHUNK):
        # Flat arrays are several times faster. The pooling ignores gradients that wrap round an edge.
        grey = glyphs[start : start + _CHUNK].astype(np.float32).ravel()
        falling, rising = grey[WIDTH + 1 :] - grey[: -WIDTH - 1], grey[1:-WIDTH] - grey[WIDTH:-1]
        # Each gradient is shared between the nearest axis and the nearest diagonal.
        dx, dy = falling + rising, falling - rising
        on_axis, on_diagonal = np.abs(dx) - np.abs(dy), np.abs(falling) - np.abs(rising)
        part = parts[:, : len(dx)]
        np.copysign(np.maximum(on_axis, 0), dx, out=part[0])
        np.copysign(np.minimum(on_axis, 0), dy, out=part[1])
        np.copysign(np.maximum(on_diagonal, 0), falling, out=part[2])
        np.copysign(np.minimum(on_diagonal, 0), rising, out=part[3])
        part[2:4] *= np.float32(2**0.5)
        np.negative(part[:4], out=part[4:])
        np.maximum(part, 0, out=part)
        pooled = down @ (parts[:, : len(grey)].reshape(DIRECTIONS, -1, WIDTH) @ across).reshape(
            DIRECTIONS, -1, HEIGHT, across.shape[1]
        )
        maps[start : start + _CHUNK] = pooled.transpose(1, 2, 0, 3)
    return np.sqrt(maps).reshape(len(glyphs), DIRECTIONS * HEIGHT * WIDTH // step**2)


def photographed(glyphs: Array) -> Array:
    """Each glyph as a camera might give it: askew, fatter or thinner, beside a frame, noisy and blurred."""
    random = np.random.default_rng(0)
    middle = np.array([WIDTH - 1, HEIGHT - 1]) / 2
    spoiled = np.empty(glyphs.shape, np.float32)
    for at, glyph in enumerate(glyphs):
        askew = np.eye(2) + random.normal(0, 0.045, (2, 2))
        view = np.column_stack([askew, middle - askew @ middle + random.normal(0, 0.5, 2)])
        grey = (cv2.warpAffine(glyph, view, (WIDTH, HEIGHT)) / 255) ** random.lognormal(0, 0.4)
        if random.random() < 0.4:
            grey[:, -random.integers(2)] = random.uniform(0.2, 1.5)
        grey += random.normal(0, random.uniform(0, 0.1), grey.shape)
        blur_x, blur_y = random.uniform(0.4, 1.5, 2)
        spoiled[at] = cv2.GaussianBlur(grey.astype(np.float32), (7, 7), blur_x, None, blur_y)
    return spoiled


@cache
def _pooling(size: int, step: int) -> Array:
    """The matrix that blurs one axis of a gradient image and keeps every `step`th value."""
    offsets = np.arange(1, size + 1)[:, None] - np.arange(step / 2, size, step)
    weights = np.exp(-0.5 * (offsets / (1.2 + 0.15 * step)) ** 2)
    # Exact zeros, as the tiny tail would otherwise become subnormal numbers, which are slow.
    weights[weights < 1e-3] = weights[-1] = 0
    return np.asarray(weights, np.float32)


def _unit(rows: Array) -> Array:
    rows -= rows.mean(1, keepdims=True)
    rows /= np.sqrt(np.einsum("ij,ij->i", rows, rows))[:, None] + 1e-6
    return rows
