"""Some of OpenCV's filters, worked out with numpy.

OpenCV.js has no SIMD, and would spend a quarter of a photo's time on these. numpy's maximum, minimum and
matrix product do have it here (see loops.py), and give the same results. To pick among a pixel's neighbours,
an image is padded and then flattened, so that a step to a neighbour is a slice.
"""

from functools import reduce
from typing import Any

import numpy as np
from numpy import maximum, minimum
from numpy.typing import NDArray

Array = NDArray[Any]


def dilate(image: Array, kernel: Array) -> Array:
    return _pick(maximum, image, kernel, outside=0)


def erode(image: Array, kernel: Array) -> Array:
    return _pick(minimum, image, kernel, outside=255)


def _pick(pick: np.ufunc, image: Array, kernel: Array, outside: int) -> Array:
    """Each row of the kernel must be one unbroken run, as in a rectangle or an ellipse."""
    margins = [(side // 2, side) for side in kernel.shape]
    padded = np.pad(image, margins, constant_values=outside)
    width, lengths = padded.shape[1], kernel.sum(1).tolist()
    # After each turn, `runs` holds the pick of the `length` pixels that start at each place.
    runs, result = padded.ravel(), np.full(len(image) * width, outside, np.uint8)
    for length in range(1, max(lengths) + 1):
        if length > 1:
            runs = pick(runs[:-1], runs[1:])
        for y in np.flatnonzero(np.equal(lengths, length)):
            pick(result, runs[y * width + kernel[y].argmax() :][: len(result)], out=result)
    return np.ascontiguousarray(result.reshape(-1, width)[:, : image.shape[1]])


def median_of_nine(image: Array) -> Array:
    """Of three sorted columns, it is the middle of the greatest low, the middle middle and the least high."""
    padded = np.pad(image, (1, 2), "edge")
    width, size = padded.shape[1], len(image) * padded.shape[1]
    column = [padded.ravel()[y * width :][: size + 2] for y in range(3)]
    lows, middles, highs = (
        [each[x:][:size] for x in range(3)]
        for each in (reduce(minimum, column), _middle(*column), reduce(maximum, column))
    )
    result = _middle(reduce(maximum, lows), _middle(*middles), reduce(minimum, highs))
    return np.ascontiguousarray(result.reshape(-1, width)[:, : image.shape[1]])


def _middle(first: Array, second: Array, third: Array) -> Array:
    return np.asarray(maximum(minimum(first, second), minimum(maximum(first, second), third)))


def correlations_down(image: Array, template: Array) -> Array:
    """The template's correlation with the image at each row. They must be equally wide."""
    centred, height = template - template.mean(), len(template)
    rows = np.arange(len(image) - height + 1)[:, None] + np.arange(height)
    products = (image @ centred.T)[rows, np.arange(height)].sum(1)
    ones = np.ones((image.shape[1], 1), np.float32)
    sums, squares = ((each @ ones)[rows, 0].sum(1) for each in (image, image * image))
    spread = (squares - sums * sums / template.size) * (centred * centred).sum()
    return np.asarray(products / np.sqrt(maximum(spread, 1e-12)))[:, None]
