"""The arrays that the stages pass along. OpenCV's stubs lose element types, so the names carry them."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any, TypeAlias

from numpy.typing import NDArray
from threadpoolctl import ThreadpoolController  # type: ignore[import-untyped]

Image: TypeAlias = NDArray[Any]
"""(height, width), or with a last axis of blue, green and red. 0 to 255."""
Points: TypeAlias = NDArray[Any]
"""The last axis is an x and a y, in pixels. Vectors are the same."""
Glyphs: TypeAlias = NDArray[Any]
"""(glyphs, height, width), with paper low and ink high."""
Numbers: TypeAlias = NDArray[Any]
"""A float for each thing, or for each pair of things."""
Rows: TypeAlias = NDArray[Any]
"""Some rows of another array: their numbers, or a mask."""

_POOLS = ThreadpoolController()


@contextmanager
def one_thread() -> Iterator[None]:
    """These matrices are too small to gain from numpy's pool of threads, whose idle workers spin."""
    with _POOLS.limit(limits=1):
        yield
