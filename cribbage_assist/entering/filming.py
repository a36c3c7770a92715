"""When the live camera has seen enough, and what to tell the player until it has.

The camera settles when frames in a row show the same cards in the same places, those cards make a whole hand
or a whole show, and nothing else in view looks like a card.
"""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from statistics import fmean

from ..readings.advice import Advice
from ..readings.groups import GAP, clusters, step_of
from ..readings.messages import PhotoReading
from ..readings.reading import Reading
from ..scoring.hand import Hand
from ..scoring.show import HAND_SIZE, SHOW_SIZE
from .all_hands import AllHands

# A card that moves less than this share of the frame is being held still. Frames are half a second or more
# apart, and a camera that is swinging into place moves much further.
_STILL = 0.06
# A doubtful card gets one more frame in which to be read surely. After that, the player is asked about it.
_FRAMES_IF_SURE, _FRAMES_IF_DOUBTFUL = 2, 3
# However carelessly a hand is laid down, each of its cards is within this many steps of another. A step is
# the usual distance between neighbouring cards in the photo: see `step_of`.
_SCATTERED = 2.2
# If a card had a neighbour in its row, the gap between them would be less than this share of its size.
_BESIDE = 0.15
_HOLD_STILL = "Hold still"
_HINTS = {
    Advice.DARK: "More light",
    Advice.BLURRED: _HOLD_STILL,
    Advice.FAR: "Move closer",
    Advice.UNREAD: "A card is not clear. Check for glare",
    Advice.NOTHING: "Point at one hand, or at all the hands",
}


@dataclass(frozen=True, slots=True)
class Glimpse:
    """What is remembered of the last frame. The phone sends it back with the next one."""

    middles: Mapping[str, Sequence[float]] = field(default_factory=dict)
    """Where each card was, as fractions of the frame."""
    frames: int = 0
    """How many frames in a row have agreed on that."""

    def then(self, photo: PhotoReading) -> "Glimpse":
        middles = {
            str(each.card): [round(fmean(axis), 3) for axis in zip(*each.outline, strict=True)]
            for each in photo.readings
        }
        is_same = middles.keys() == self.middles.keys()
        is_still = is_same and all(math.dist(at, self.middles[card]) < _STILL for card, at in middles.items())
        return Glimpse(middles, self.frames + 1 if is_still else 1)


def hint(photo: PhotoReading, glimpse: Glimpse, lacks: str | None) -> str | None:
    """What the player should do, or None if the camera can settle. `lacks` is why the cards are not whole."""
    trouble = _HINTS.get(photo.advice) if photo.advice else None
    if lacks and photo.advice in (None, Advice.HIDDEN, Advice.UNREAD):
        return lacks
    needed = _FRAMES_IF_DOUBTFUL if photo.advice else _FRAMES_IF_SURE
    return trouble or (_HOLD_STILL if glimpse.frames < needed else None)


def hand_lacks(filled: Hand, readings: Sequence[Reading]) -> str | None:
    """Why these cards do not complete a pad, or None if they do. `filled` is the pad with them in it."""
    seen = len(readings)
    # A pad may be full of ranks already, from the play. The camera is then there to give their suits.
    missing = filled.missing or sum(not card.suit for card in filled.held)
    # A throw is from six cards or five. So the camera settles on five, and the pad asks if there is a sixth.
    if seen not in (filled.size, SHOW_SIZE) and missing:
        return f"{seen} of {seen + missing} cards" if missing > 0 else "Show one hand, or all the hands"
    return None if filled.dealt or seen < HAND_SIZE or _is_one_hand(readings) else "Move back a little"


def _is_one_hand(readings: Sequence[Reading]) -> bool:
    """Whether the cards are one hand, and not parts of several that the edge of the frame has cut off.

    Four must lie together. Any card that is not close to the rest must have bare table in view all round it.
    """
    hand, *others = clusters(readings, GAP)
    apart = readings if len(hand) < HAND_SIZE else [each for cluster in others for each in cluster]
    return len(clusters(readings, _SCATTERED * step_of(readings))[0]) >= HAND_SIZE and all(
        map(_is_clear_of_the_edge, apart)
    )


def _is_clear_of_the_edge(reading: Reading) -> bool:
    """Whether a card that lay beside this one would be in the frame."""
    spans = ((min(axis), max(axis)) for axis in zip(*reading.outline, strict=True))
    return all(min(low, 1 - high) > _BESIDE * (high - low) for low, high in spans)


def table_lacks(table: AllHands, counted: int) -> str | None:
    """Why a table is not whole, or None if it is. The `counted` hands may have been picked up."""
    sizes = sorted(len(hand.held) for hand in table.hands)
    on_the_table = [size for at, size in enumerate(sizes) if size or at >= counted]
    wanted, seen = HAND_SIZE * len(on_the_table) + 1, len(table.cards) + len(table.left_over)
    if seen < wanted:
        return f"{seen} of {wanted} cards"
    return None if min(on_the_table, default=0) == HAND_SIZE else "Leave a gap round each hand"


def close_up_lacks(before: AllHands, after: AllHands) -> str | None:
    """A close-up is enough once it completes a hand, or gives the starter."""
    is_enough = set(before.short) - set(after.short) or after.starter != before.starter
    return None if is_enough else "Point at the missing cards, or at all the hands"
