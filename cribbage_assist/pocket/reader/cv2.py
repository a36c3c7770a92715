"""The part of OpenCV's Python interface that the reader uses, over OpenCV.js. It is imported as `cv2`.

OpenCV.js has a memory of its own, so each array is copied into a Mat there, and each result is copied back.
Nothing frees a Mat unless it is deleted.
"""

import io
import weakref
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from functools import cache
from itertools import pairwise
from typing import Any

import numpy as np
from browser import cv, packContours

from . import filters
from .filters import Array

Size = Sequence[int]

IMREAD_GRAYSCALE, IMREAD_COLOR, IMWRITE_JPEG_QUALITY = 0, 1, 1
_DEPTHS = {np.dtype(kind): depth for kind, depth in (("u1", 0), ("i4", 4), ("f4", 5), ("f8", 6))}
_KINDS = {depth: kind for kind, depth in _DEPTHS.items()}
# A Mat's type is its depth, plus this for each channel after the first.
_CHANNEL = cv.CV_8UC2 - cv.CV_8UC1
# Stands for the result among the arguments of `_call`, since OpenCV.js fills in a Mat that it is given.
_RESULT = object()
_SAMPLED: dict[int, Any] = {}


@cache
def __getattr__(name: str) -> int:
    """OpenCV's constants."""
    if not isinstance(value := getattr(cv, name), int):
        raise AttributeError(f"cv2.{name} is not in pocket/reader/cv2.py")
    return value


@contextmanager
def _owned(*things: Any) -> Iterator[list[Any]]:
    """A list of OpenCV.js objects, which are all deleted afterwards."""
    owned = list(things)
    try:
        yield owned
    finally:
        for each in owned:
            each.delete()


def _mat(array: Array) -> Any:
    rows, columns, channels = (*array.shape, 1, 1)[:3]
    mat = cv.Mat.new(rows, columns, _DEPTHS[array.dtype] + _CHANNEL * (channels - 1))
    mat.data.assign(np.ascontiguousarray(array).reshape(-1).view(np.uint8))
    return mat


def _sampled(image: Array) -> Any:
    """The Mat for an image from which many small parts are taken. It is kept for as long as the image is."""
    if (key := id(image)) not in _SAMPLED:
        image.flags.writeable = False  # A change would not reach the Mat.
        _SAMPLED[key] = _mat(image)
        weakref.finalize(image, lambda: _SAMPLED.pop(key).delete())
    return _SAMPLED[key]


def _array(mat: Any) -> Array:
    extra, depth = divmod(mat.type(), _CHANNEL)
    array = np.empty((mat.rows, mat.cols, extra + 1)[: 3 if extra else 2], _KINDS[depth])
    mat.data.assign_to(array.reshape(-1).view(np.uint8))
    return array


def _call(function: Any, *arguments: Any) -> Array:
    with _owned(result := cv.Mat.new()) as owned:
        given = []
        for each in arguments:
            if isinstance(each, np.ndarray):
                owned.append(each := _mat(each))
            elif isinstance(each, tuple | list):
                each = cv.Size.new(*each)
            given.append(result if each is _RESULT else each)
        function(*given)
        return _array(result)


def _plain(name: str, inputs: int) -> Callable[..., Array]:
    """A function whose arguments are Python's, except that the result goes after the first few."""
    function = getattr(cv, name)
    return lambda *given: _call(function, *given[:inputs], _RESULT, *given[inputs:])


GaussianBlur, blur = _plain("GaussianBlur", 1), _plain("blur", 1)
bitwise_not, flip, pyrDown = _plain("bitwise_not", 1), _plain("flip", 1), _plain("pyrDown", 1)
max, subtract = _plain("max", 2), _plain("subtract", 2)
addWeighted, LUT = _plain("addWeighted", 5), _plain("LUT", 2)
dilate = filters.dilate
erode = filters.erode


def morphologyEx(image: Array, operation: int, kernel: Array) -> Array:
    if operation == cv.MORPH_OPEN:
        return dilate(erode(image, kernel), kernel)
    return _call(cv.morphologyEx, image, _RESULT, operation, kernel)


def matchTemplate(image: Array, template: Array, method: int) -> Array:
    if method == cv.TM_CCOEFF_NORMED and image.shape[1] == template.shape[1]:
        return filters.correlations_down(image, template)
    return _call(cv.matchTemplate, image, template, _RESULT, method)


def medianBlur(image: Array, side: int) -> Array:
    return filters.median_of_nine(image) if side == 3 else _call(cv.medianBlur, image, _RESULT, side)


def convertScaleAbs(image: Array, *, alpha: float) -> Array:
    return _call(cv.convertScaleAbs, image, _RESULT, alpha)


def divide(first: Array, second: Array, *, scale: float) -> Array:
    return _call(cv.divide, first, second, _RESULT, scale)


def threshold(image: Array, level: float, high: float, kind: int) -> tuple[float, Array]:
    return level, _call(cv.threshold, image, _RESULT, level, high, kind)


def resize(image: Array, size: Size, *, interpolation: int = cv.INTER_LINEAR) -> Array:
    return _call(cv.resize, image, _RESULT, size, 0, 0, interpolation)


def remap(image: Array, xs: Array, ys: Array, interpolation: int, result: Array, border: int) -> None:
    result[...] = _call(cv.remap, _sampled(image), _RESULT, xs, ys, interpolation, border)


def warpAffine(image: Array, matrix: Array, size: Size, _: None, flags: int, border: int) -> Array:
    return _call(cv.warpAffine, _sampled(image), _RESULT, matrix, size, flags, border)


def warpPerspective(image: Array, matrix: Array, size: Size, _: None, flags: int, border: int) -> Array:
    return _call(cv.warpPerspective, image, _RESULT, matrix, size, flags, border)


def split(image: Array) -> list[Array]:
    with _owned(mat := _mat(image), planes := cv.MatVector.new()) as owned:
        cv.split(mat, planes)
        owned += [planes.get(at) for at in range(planes.size())]
        return [_array(plane) for plane in owned[2:]]


def getStructuringElement(shape: int, size: Size) -> Array:
    with _owned(element := cv.getStructuringElement(shape, cv.Size.new(*size))):
        return _array(element)


def findContours(mask: Array, mode: int, method: int) -> tuple[list[Array], None]:
    with _owned(mat := _mat(mask), contours := cv.MatVector.new(), hierarchy := cv.Mat.new()):
        cv.findContours(mat, contours, hierarchy, mode, method)
        points, ends = (np.frombuffer(each.to_bytes(), np.int32) for each in packContours(contours))
    points = points.reshape(-1, 1, 2)
    return [points[start:end] for start, end in pairwise([0, *ends.tolist()])], None


def from_canvas(pixels: Any, width: int, height: int) -> Array:
    """A canvas's RGBA pixels as a BGR image. Python's OpenCV has no such function."""
    with _owned(rgba := cv.Mat.new(height, width, cv.CV_8UC4)):
        rgba.data.set(pixels)
        return _call(cv.cvtColor, rgba, _RESULT, cv.COLOR_RGBA2BGR)


def imencode(extension: str, image: Array, settings: Sequence[int]) -> tuple[bool, Array]:
    """OpenCV.js knows no image formats, so every picture here is encoded in numpy's own format."""
    np.save(file := io.BytesIO(), image)
    return True, np.frombuffer(file.getvalue(), np.uint8)


def imdecode(encoded: Array | bytes, flags: int) -> Array:
    return np.asarray(np.load(io.BytesIO(bytes(encoded))))


def setNumThreads(count: int) -> None:
    """OpenCV.js has only one thread."""
