"""Glyphs: a rank or a suit cut upright to one small size, and the edge maps that they are compared by."""

import numpy as np

from .arrays import Array
from .ink import Ink, sample

# A glyph's tight box is stretched to the cell less a margin, so wide and narrow lettering look alike.
WIDTH, HEIGHT, MARGIN = 24, 32, 2
DIRECTIONS = 8

_ACROSS = (np.arange(WIDTH) + 0.5 - WIDTH / 2) / (WIDTH - 2 * MARGIN)
_DOWN = (np.arange(HEIGHT) + 0.5 - HEIGHT / 2) / (HEIGHT - 2 * MARGIN)
_GRID = (
    np.stack([np.ones((HEIGHT, WIDTH)), *np.meshgrid(_ACROSS, _DOWN)], -1).reshape(-1, 3).astype(np.float32)
)


def cut(ink: Ink, boxes: Array) -> Array:
    """Glyphs (n, HEIGHT, WIDTH), ink high, from boxes (n, 3, 2): a centre, a width and a height vector."""
    step = np.sqrt(np.abs(cross(boxes[:, 1], boxes[:, 2])) / (WIDTH * HEIGHT))
    level = np.clip(np.log2(np.maximum(step, 1) * 1.2).astype(int), 0, len(ink.tops) - 1)
    shrunk = (boxes / 2.0 ** level[:, None, None]).astype(np.float32)
    shrunk[:, 0, 1] += ink.tops[level]
    return sample(ink.pyramid, _GRID @ shrunk).reshape(-1, HEIGHT, WIDTH)


def cross(first: Array, second: Array) -> Array:
    product: Array = first[..., 0] * second[..., 1] - first[..., 1] * second[..., 0]
    return product


def stretched(glyphs: Array) -> Array:
    """The glyphs as bytes, each from 0 on its paper to 255 on its darkest ink."""
    low, high = glyphs.min((1, 2), keepdims=True), glyphs.max((1, 2), keepdims=True)
    return np.asarray(np.rint((glyphs - low) * (255 / np.maximum(high - low, 1))), np.uint8)


def edge_maps(glyphs: Array, step: int, blur: float) -> Array:
    """(n, DIRECTIONS, rows, columns): how much edge faces each way near every `step`th pixel.

    Edges, unlike grey levels, stay in about the same place whether the lettering is light or bold. The
    square root keeps a faint hairline from being drowned by a heavy stem.
    """
    rows, columns = _pooling(HEIGHT, step, blur), _pooling(WIDTH, step, blur).T
    maps = np.empty((len(glyphs), DIRECTIONS, len(rows), columns.shape[1]), np.float32)
    chunk = 32  # Small enough for the working arrays to stay in the processor's cache.
    for start in range(0, len(glyphs), chunk):
        grey = glyphs[start : start + chunk].astype(np.float32)
        falling, rising = grey[:, 1:, 1:] - grey[:, :-1, :-1], grey[:, :-1, 1:] - grey[:, 1:, :-1]
        dx, dy = falling + rising, falling - rising
        # Each gradient is shared between the nearest axis and the nearest diagonal.
        diagonal = np.float32(2**0.5)
        ax, ay = np.abs(dx), np.abs(dy)
        parts = np.stack([
            dx - ay, -dx - ay, dy - ax, -dy - ax,
            np.minimum(dx, dy) * diagonal, np.minimum(dx, -dy) * diagonal,
            np.minimum(-dx, dy) * diagonal, np.maximum(dx, dy) * -diagonal,
        ], 1)  # fmt: skip
        np.maximum(parts, 0, out=parts)
        narrowed = (parts.reshape(-1, WIDTH - 1) @ columns).reshape(len(grey), DIRECTIONS, HEIGHT - 1, -1)
        maps[start : start + chunk] = rows @ narrowed
    return np.sqrt(maps, out=maps)


def features(glyphs: Array) -> Array:
    """Coarse edge maps as unit rows, so that a matrix product correlates many glyphs with a whole bank."""
    rows = edge_maps(glyphs, step=4, blur=1.8).reshape(len(glyphs), DIRECTIONS * HEIGHT * WIDTH // 16)
    rows -= rows.mean(1, keepdims=True)
    rows /= np.linalg.norm(rows, axis=1, keepdims=True) + 1e-6
    return rows


def _pooling(size: int, step: int, blur: float) -> Array:
    """The matrix that blurs one axis of a gradient image and keeps every `step`th value."""
    offsets = np.arange(1, size) - np.arange(step / 2, size, step)[:, None]
    return np.asarray(np.exp(-0.5 * (offsets / blur) ** 2), np.float32)
