"""Glyphs: a rank or a suit cut upright to one small size."""

import numpy as np

from .arrays import Array
from .ink import Ink, sample

# A glyph's tight box is stretched to the cell less a margin, so wide and narrow lettering look alike.
WIDTH, HEIGHT, MARGIN = 24, 32, 2

_ACROSS = (np.arange(WIDTH) + 0.5 - WIDTH / 2) / (WIDTH - 2 * MARGIN)
_DOWN = (np.arange(HEIGHT) + 0.5 - HEIGHT / 2) / (HEIGHT - 2 * MARGIN)
_GRID = (
    np.stack([np.ones((HEIGHT, WIDTH)), *np.meshgrid(_ACROSS, _DOWN)], -1).reshape(-1, 3).astype(np.float32)
)


def cut(ink: Ink, boxes: Array) -> Array:
    """Glyphs (n, HEIGHT, WIDTH), ink high, from boxes (n, 3, 2): a centre, a width and a height vector."""
    step = np.sqrt(np.abs(cross(boxes[:, 1], boxes[:, 2])) / (WIDTH * HEIGHT))
    # The level of the pyramid on which samples are 0.8 to 1.7 pixels apart.
    level = np.clip(np.log2(np.maximum(step, 1) * 1.2).astype(int), 0, len(ink.tops) - 1)
    shrunk = (boxes / 2.0 ** level[:, None, None]).astype(np.float32)
    shrunk[:, 0, 1] += ink.tops[level]
    return sample(ink.pyramid, (shrunk.transpose(2, 0, 1) @ _GRID.T).transpose(1, 2, 0)).reshape(
        -1, HEIGHT, WIDTH
    )


def cross(first: Array, second: Array) -> Array:
    product: Array = first[..., 0] * second[..., 1] - first[..., 1] * second[..., 0]
    return product


def stretched(glyphs: Array) -> Array:
    """The glyphs as bytes, each from 0 on its paper to 255 on its darkest ink."""
    low, high = glyphs.min((1, 2), keepdims=True), glyphs.max((1, 2), keepdims=True)
    return np.asarray(np.rint((glyphs - low) * (255 / np.maximum(high - low, 1))), np.uint8)
