"""Where each hole, lane and skunk line goes in the drawing of the board."""

from dataclasses import dataclass
from functools import cache
from typing import NamedTuple

from ...game.settings import SKUNK_LINES

Point = tuple[float, float]

_HOLE = 12
_BETWEEN_FIVES = 6
_OVERRUN = 3
# A lane's width and the gap between streets, by the number of lanes. More sides leave less room.
_SPACING = {2: (17, 14), 3: (15, 14), 4: (12, 13)}


class Lane(NamedTuple):
    track: str
    holes: list[Point]
    """The two starting holes, and then one for each point."""


class SkunkLine(NamedTuple):
    label: str
    label_x: float
    x: float
    top: float
    height: float


@dataclass(frozen=True, slots=True)
class Board:
    box: tuple[float, float, float, float]
    lane_width: int
    lanes: list[Lane]
    numbers: list[tuple[Point, int]]
    skunk_lines: list[SkunkLine]


@cache
def board(sides: int, target: int) -> Board:
    """Streets of holes that wind back and forth, and end at the left, under the start.

    Two sides leave room for a tall board, whose streets are shorter and whose holes are therefore larger.
    """
    width, gap = _SPACING[sides]
    band = sides * width
    pitch = band + gap
    streets = {(2, 121): 6, (2, 61): 4}.get((sides, target), target // 30)
    per_street = target // streets

    def along(hole: float) -> float:
        return hole * _HOLE + hole // 5 * _BETWEEN_FIVES

    length = along(per_street - 1)

    def place(hole: int, lane: float) -> Point:
        street, step = divmod(hole - 1, per_street)
        x, across = along(step), (lane + 0.5) * width
        # Lanes keep their order round a bend, so they swap sides on the way back.
        if street % 2:
            x, across = length - x, band - across
        return x, street * pitch + across

    lanes = []
    for lane in range(sides):
        start = place(1, lane)[1]
        track = f"M-34 {start:g}"
        for street in range(streets - 1):
            y, turned = (place((street + step) * per_street + 1, lane)[1] for step in (0, 1))
            edge, radius = -_OVERRUN if street % 2 else length + _OVERRUN, (turned - y) / 2
            track += f"H{edge}A{radius:g} {radius:g} 0 0 {1 - street % 2} {edge} {turned:g}"
        finish = (-26, (streets - 1) * pitch + band / 2)
        holes = [(-32, start), (-20, start), *(place(hole, lane) for hole in range(1, target)), finish]
        lanes.append(Lane(f"{track}H-2", holes))

    # A skunk line crosses the street just after its last hole, and its label goes in the gap above.
    skunk_lines = []
    for line, label in zip(SKUNK_LINES[target], ("SKUNK", "DOUBLE SKUNK"), strict=False):
        street = (line - 1) // per_street
        ahead = -1 if street % 2 else 1
        x = place(line, 0)[0] + ahead * (_HOLE + _BETWEEN_FIVES) / 2
        skunk_lines.append(SkunkLine(label, min(max(x, 20), length - 20), x, street * pitch, band))
    numbered = (hole for hole in range(10, target, 10) if hole not in SKUNK_LINES[target])
    numbers = [((place(hole, 0)[0], (hole - 1) // per_street * pitch - 3.0), hole) for hole in numbered]
    left = -max(_OVERRUN + band + gap / 2, 42) - 3
    return Board((left, -gap - 2, length - 2 * left, streets * pitch + 9), width, lanes, numbers, skunk_lines)
