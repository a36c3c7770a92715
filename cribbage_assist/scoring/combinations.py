"""The things that score."""

from enum import StrEnum
from typing import NamedTuple

from ..cards import AnyCard

HIGHEST_COUNT = 29


class Kind(StrEnum):
    FIFTEEN = "fifteen"
    PAIR = "pair"
    RUN = "run"
    FLUSH = "flush"
    NOBS = "nobs"
    THIRTY_ONE = "thirty-one"


class Combination(NamedTuple):
    kind: Kind
    cards: tuple[AnyCard, ...]
    points: int

    @property
    def name(self) -> str:
        size = len(self.cards)
        if self.kind is Kind.PAIR:
            return ("pair", "pair royal", "double pair royal")[size - 2]
        if self.kind in (Kind.RUN, Kind.FLUSH):
            return f"{self.kind} of {size}"
        return "his nob" if self.kind is Kind.NOBS else str(self.kind)
