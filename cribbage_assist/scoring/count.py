"""An itemized count."""

from collections.abc import Sequence
from typing import NamedTuple

from .combinations import Combination
from .spoken import speak


class Count(NamedTuple):
    combinations: tuple[Combination, ...]
    total: int
    spoken: str
    """The count as players say it."""

    @staticmethod
    def of(found: Sequence[Combination]) -> "Count":
        return Count(tuple(found), sum([each.points for each in found]), speak(found))
