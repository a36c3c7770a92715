"""The array type that the stages pass along."""

from typing import Any

from numpy.typing import NDArray

# OpenCV's stubs do not carry element types through, so each docstring gives shape and range instead.
Array = NDArray[Any]
