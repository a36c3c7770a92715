"""An itemized count."""

from dataclasses import dataclass

from .combinations import Combination
from .spoken import speak


@dataclass(frozen=True, slots=True)
class Count:
    combinations: tuple[Combination, ...]

    @property
    def total(self) -> int:
        return sum([combination.points for combination in self.combinations])

    @property
    def spoken(self) -> str:
        """The count as players say it."""
        return speak(self.combinations)
