"""Where each hole, lane and skunk line goes in the drawing of the board."""

from dataclasses import dataclass
from functools import cache
from itertools import accumulate, pairwise, starmap
from math import pi
from typing import NamedTuple

from ...game.settings import SKUNK_LINES

Point = tuple[float, float]

_BETWEEN_FIVES = 6
_OVERRUN = 3
_FIRST_HOLE = -33
_BETWEEN_STREETS = 13
# A lane's width and the step from hole to hole, by the number of lanes. A front peg is as wide as its lane,
# and a back peg is half that. So a step of three quarters of the width keeps any two pegs apart.
_SPACING = {2: (18, 13.5), 3: (16, 12), 4: (13, 12)}


class Lane(NamedTuple):
    track: str
    holes: list[Point]
    """The two starting holes, and then one for each point."""
    reach: list[int]
    """How far along the track each hole but the last lies, to light the lane as far as its front peg."""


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
    (width, step), gap = _SPACING[sides], _BETWEEN_STREETS
    band = sides * width
    pitch = band + gap
    streets = target // 30 + 2 * (sides == 2)
    per_street = target // streets

    def along(hole: float) -> float:
        return hole * step + hole // 5 * _BETWEEN_FIVES

    length = along(per_street - 1)

    def place(hole: int, lane: float) -> Point:
        street, steps = divmod(hole - 1, per_street)
        x, across = along(steps), (lane + 0.5) * width
        # Lanes keep their order round a bend, so they swap sides on the way back.
        if street % 2:
            x, across = length - x, band - across
        return x, street * pitch + across

    lanes = []
    for lane in range(sides):
        start = place(1, lane)[1]
        track = f"M{_FIRST_HOLE} {start:g}"
        for street in range(streets - 1):
            y, turned = (place((street + later) * per_street + 1, lane)[1] for later in (0, 1))
            edge, radius = -_OVERRUN if street % 2 else length + _OVERRUN, (turned - y) / 2
            track += f"H{edge}A{radius:g} {radius:g} 0 0 {1 - street % 2} {edge} {turned:g}"
        finish = (-26, (streets - 1) * pitch + band / 2)
        holes = [(_FIRST_HOLE, start), (_FIRST_HOLE + step, start)]
        holes += [*(place(hole, lane) for hole in range(1, target)), finish]
        reach = accumulate(starmap(_distance, pairwise(holes[:-1])), initial=0.0)
        lanes.append(Lane(f"{track}H-2", holes, list(map(round, reach))))

    # A skunk line crosses the street just after its last hole, and its label goes in the gap above.
    skunk_lines = []
    for line, label in zip(SKUNK_LINES[target], ("SKUNK", "DOUBLE SKUNK"), strict=False):
        street = (line - 1) // per_street
        ahead = -1 if street % 2 else 1
        x = place(line, 0)[0] + ahead * (step + _BETWEEN_FIVES) / 2
        skunk_lines.append(SkunkLine(label, min(max(x, 20), length - 20), x, street * pitch, band))
    numbered = (hole for hole in range(10, target, 10) if hole not in SKUNK_LINES[target])
    numbers = [((place(hole, 0)[0], (hole - 1) // per_street * pitch - 3.0), hole) for hole in numbered]
    left = -max(_OVERRUN + band + gap / 2, 42) - 6
    return Board((left, -gap - 2, length - 2 * left, streets * pitch + 9), width, lanes, numbers, skunk_lines)


def _distance(hole: Point, following: Point) -> float:
    """Along a street, or round the bend to the next."""
    across, down = (abs(a - b) for a, b in zip(hole, following, strict=True))
    return 2 * _OVERRUN + pi * down / 2 if down else across
