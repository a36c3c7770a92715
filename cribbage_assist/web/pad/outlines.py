"""Marks for the page to draw over a photo. The photo itself stays in the page that took it.

Every point here is given as fractions of the photo's width and height.
"""

import math
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass, replace
from statistics import fmean

from ...cards import AnyCard
from ...readings.reading import Reading
from ..request.recent_photos import RecentPhoto
from ..request.wording import face

Point = tuple[float, float]

# An outline joins the corners that lie furthest in each of these directions.
_DIRECTIONS = [(math.cos(math.tau * step / 48), math.sin(math.tau * step / 48)) for step in range(48)]
# A picture that is cut down to its cards keeps this much more on each side, as a share of their extent.
_MARGIN = 0.15
# A label's middle stays this far inside the picture.
_EDGE = 0.06


@dataclass(frozen=True, slots=True)
class Mark:
    """An outline round some cards."""

    points: tuple[Point, ...]
    label: str
    label_at: Point
    presses: tuple[str, object] | None = None
    """The name and value of the page's button that a tap inside the outline stands for."""

    @property
    def label_in_view(self) -> Point:
        x, y = (min(max(each, _EDGE), 1 - _EDGE) for each in self.label_at)
        return x, y


@dataclass(frozen=True, slots=True)
class Picture:
    photo_id: str
    marks: list[Mark]
    window: tuple[float, float, float, float] = (0, 0, 1, 1)
    """The left, top, width and height of the part that is shown. The marks are placed within that part."""


def group_mark(
    photo: RecentPhoto, cards: Collection[AnyCard], label: str = "", presses: tuple[str, object] | None = None
) -> Mark | None:
    """None if the photo shows none of these cards."""
    corners = [corner for each in photo.readings if each.card in cards for corner in each.outline]
    if not corners:
        return None
    furthest = (_furthest(corners, *direction) for direction in _DIRECTIONS)
    x, y = (fmean(axis) for axis in zip(*corners, strict=True))
    return Mark(tuple(dict.fromkeys(furthest)), label, (x, y), presses)


def _furthest(corners: list[Point], across: float, down: float) -> Point:
    return max(corners, key=lambda corner: corner[0] * across + corner[1] * down)


def card_marks(readings: Iterable[Reading]) -> list[Mark]:
    """Each card's name goes just above its corner, so that the two can be compared even in a fan."""
    marks = []
    for each in readings:
        corner, across, _, down = each.outline
        x, y = (
            at + (beside - at) / 6 - (below - at) / 8
            for at, beside, below in zip(corner, across, down, strict=True)
        )
        marks.append(Mark(each.outline, face(each.card) + ("" if each.sure else "?"), (x, y)))
    return marks


def hand_pictures(
    photos: Sequence[RecentPhoto], cards: Collection[AnyCard], *, is_done: bool
) -> list[Picture]:
    """The photo that shows the most of a pad's cards. Once none is missing, it is cut down to those cards."""
    shown = {
        photo.id: card_marks(each for each in photo.readings if each.card in cards)
        for photo in reversed(photos)
    }
    best = max(shown, key=lambda photo_id: len(shown[photo_id]), default=None)
    if best is None or not shown[best]:
        return []
    return [_cut_down(Picture(best, shown[best])) if is_done else Picture(best, shown[best])]


def _cut_down(picture: Picture) -> Picture:
    xs, ys = zip(*(point for mark in picture.marks for point in mark.points), strict=True)
    (left, width), (top, height) = _span(xs), _span(ys)

    def within(point: Point) -> Point:
        return (point[0] - left) / width, (point[1] - top) / height

    marks = [
        replace(mark, points=tuple(map(within, mark.points)), label_at=within(mark.label_at))
        for mark in picture.marks
    ]
    return Picture(picture.photo_id, marks, (left, top, width, height))


def _span(values: Sequence[float]) -> tuple[float, float]:
    margin = _MARGIN * (max(values) - min(values))
    start = max(min(values) - margin, 0)
    return start, min(max(values) + margin, 1) - start
