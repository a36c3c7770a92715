"""The arrays that the stages pass along. OpenCV's stubs lose element types, so the names carry them."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any, TypeAlias

from numpy.typing import NDArray
from threadpoolctl import ThreadpoolController  # type: ignore[import-untyped]

Image: TypeAlias = NDArray[Any]
"""Values from 0 to 255, shaped (height, width), or (height, width, 3) for blue, green and red."""
Points: TypeAlias = NDArray[Any]
"""Points or vectors. The last axis holds an x and a y, in pixels."""
Glyphs: TypeAlias = NDArray[Any]
"""(glyphs, height, width), with paper low and ink high."""
Numbers: TypeAlias = NDArray[Any]
"""A float for each thing, or for each pair of things."""
Rows: TypeAlias = NDArray[Any]
"""A choice of rows from another array, as row numbers or as a boolean mask."""

_POOLS = ThreadpoolController()


@contextmanager
def one_thread() -> Iterator[None]:
    """Keep numpy to one thread.

    The reader's matrices are too small to gain from more, and idle threads in numpy's pool burn CPU time.
    """
    with _POOLS.limit(limits=1):
        yield
