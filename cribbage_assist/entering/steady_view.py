"""Putting together what the live camera read in its last few frames.

A card that one soft frame misses is usually read in the next. So for as long as the camera is held on the
same cards, a card that was read in any recent frame is taken to be there.
"""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from statistics import fmean, median

from ..cards import Card
from ..readings.advice import Advice
from ..readings.groups import apart
from ..readings.messages import PhotoReading
from ..readings.reading import Place, Reading

MOST_FRAMES = 5
# The camera is being held still if the cards move less than this share of the frame from one frame to the
# next. Frames are half a second or more apart, and a camera that is swinging into place moves much further.
_STILL = 0.06
# Two readings lie in one place if their middles are closer than this many card lengths.
_SAME_PLACE = 0.3
# A doubtful card is confirmed by readings of this weight. A soft frame's weighs 1, and a sharp frame's 2.
_CONFIRMED = 3

# For each card, its best reading, and the ages of the frames that read it. The newest frame's age is 0.
_Sightings = dict[Card, tuple[Reading, set[int]]]


@dataclass(frozen=True, slots=True)
class SteadyView:
    readings: tuple[Reading, ...]
    """From left to right, as they lie in the newest frame."""
    frames: Sequence[PhotoReading]
    """The frames for which the camera has been still, the newest first."""
    is_confirmed: bool
    """Whether each doubtful card has been read the same way often enough to be worth asking about."""

    @property
    def fullest(self) -> PhotoReading | None:
        """The frame that read all of these cards with least trouble, if any one frame read them all."""
        cards = {each.card for each in self.readings}
        full = (frame for frame in self.frames if cards <= {each.card for each in frame.readings})
        return min(full, key=lambda frame: frame.advice is not None, default=None)


def steady_view(frames: Sequence[PhotoReading]) -> SteadyView:
    """`frames` are the camera's last few, the newest first."""
    seen: _Sightings = {each.card: (each, {0}) for each in frames[0].readings}
    steady = 1
    for age, frame in enumerate(frames[1:MOST_FRAMES], 1):
        moves = [_move(each, seen[each.card][0]) for each in frame.readings if each.card in seen]
        move = [median(axis) for axis in zip(*moves, strict=True)]
        if not moves or math.hypot(*move[:2]) > _STILL * age:
            if any(each.sure for each in frame.readings):
                break
            continue  # It was too soft to say where the camera was pointing.
        steady = age + 1
        for each in frame.readings:
            newer, ages = seen.get(each.card, (None, set[int]()))
            seen[each.card] = (
                newer if newer and newer.sure >= each.sure else _moved(each, *move),
                ages | {age},
            )
    kept = _one_in_each_place(seen)
    readings = tuple(sorted((each for each, _ in kept), key=lambda each: each.place.x))
    weights = [1 if frame.advice is Advice.BLURRED else 2 for frame in frames]
    is_confirmed = all(each.sure or sum(weights[age] for age in ages) >= _CONFIRMED for each, ages in kept)
    return SteadyView(readings, frames[:steady], is_confirmed)


def _one_in_each_place(seen: _Sightings) -> list[tuple[Reading, set[int]]]:
    """Two names in one place that were never read together are one card, misread or since replaced.

    A sure name is preferred, and then a newer one. A doubtful card that came once and went is forgotten.
    """
    kept: list[tuple[Reading, set[int]]] = []
    for each, ages in sorted(seen.values(), key=lambda pair: (not pair[0].sure, min(pair[1]))):
        is_rival = any(
            apart(each.place, other.place) < _SAME_PLACE and not ages & theirs for other, theirs in kept
        )
        if not is_rival and (each.sure or 0 in ages or len(ages) > 1):
            kept.append((each, ages))
    return kept


def _move(old: Reading, new: Reading) -> list[float]:
    """How far a card has moved across and down: first in shares of the frame, and then in pixels."""
    before, after = ([*map(fmean, zip(*each.outline, strict=True)), *each.place[:2]] for each in (old, new))
    return [now - then for then, now in zip(before, after, strict=True)]


def _moved(reading: Reading, across: float, down: float, dx: float, dy: float) -> Reading:
    (x, y, length), outline = reading.place, tuple((x + across, y + down) for x, y in reading.outline)
    return replace(reading, outline=outline, place=Place(x + dx, y + dy, length))
