"""Where each hole, lane and skunk line goes in the drawing of the board."""

from dataclasses import dataclass
from functools import cache
from typing import NamedTuple

from ...game.settings import SKUNK_LINES

Point = tuple[float, float]

STREET = 30
_HOLE = 10
_BETWEEN_FIVES = 8
_LENGTH = (STREET - 1) * _HOLE + (STREET // 5 - 1) * _BETWEEN_FIVES
_OVERRUN = 4
_MARGIN = 9
# A lane's width and the gap between streets, by the number of lanes. More sides leave less room.
_SPACING = {2: (24, 20), 3: (16, 14), 4: (12, 12)}


class Lane(NamedTuple):
    track: str
    holes: list[Point]
    """The two starting holes, and then one for each point."""


class SkunkLine(NamedTuple):
    label: str
    inner: float
    outer: float
    y: float


@dataclass(frozen=True, slots=True)
class Board:
    box: tuple[float, float, float, float]
    lane_width: int
    lanes: list[Lane]
    numbers: list[tuple[Point, int]]
    skunk_lines: list[SkunkLine]


@cache
def board(sides: int, target: int) -> Board:
    """Streets of thirty holes that wind back and forth, so that each skunk line falls on a bend."""
    width, gap = _SPACING[sides]
    band = sides * width
    pitch = band + gap
    streets = target // STREET

    def place(hole: int, lane: float) -> Point:
        street, along = divmod(hole - 1, STREET)
        x = along * _HOLE + along // 5 * _BETWEEN_FIVES
        across = (lane + 0.5) * width
        # Lanes keep their order round a bend, so they swap sides on the way back.
        if street % 2:
            x, across = _LENGTH - x, band - across
        return x, street * pitch + across

    lanes = []
    for lane in range(sides):
        start = place(1, lane)[1]
        track = f"M-44 {start:g}"
        for street in range(streets - 1):
            y, turned = (place((street + step) * STREET + 1, lane)[1] for step in (0, 1))
            edge, radius = -_OVERRUN if street % 2 else _LENGTH + _OVERRUN, (turned - y) / 2
            track += f"H{edge}A{radius:g} {radius:g} 0 0 {1 - street % 2} {edge} {turned:g}"
        finish = (-28, (streets - 1) * pitch + band / 2)
        holes = [(-35, start), (-19, start), *(place(hole, lane) for hole in range(1, target)), finish]
        lanes.append(Lane(f"{track}H-8", holes))

    reach = _OVERRUN + band + gap / 2
    skunk_lines = []
    for line, label in zip(SKUNK_LINES[target], ("SKUNK", "DOUBLE SKUNK"), strict=False):
        bend = line // STREET
        inner, outer = (_LENGTH + _OVERRUN, _LENGTH + reach) if bend % 2 else (-_OVERRUN, -reach)
        skunk_lines.append(SkunkLine(label, inner, outer, bend * pitch - gap / 2))
    numbers = [
        ((place(hole, 0)[0], (hole - 1) // STREET * pitch - 2.5), hole) for hole in range(10, target, 10)
    ]
    left, top = -reach - _MARGIN, -gap / 2 - _MARGIN
    box = (left, top, _LENGTH - 2 * left, streets * pitch - gap - 2 * top)
    return Board(box, width, lanes, numbers, skunk_lines)
