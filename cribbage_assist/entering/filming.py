"""When the live camera has seen enough, and what to tell the player until it has.

The camera settles when it has been held still on cards that make a whole hand or a whole show.
"""

from collections.abc import Sequence

from ..readings.advice import Advice
from ..readings.reading import Reading
from ..scoring.hand import Hand
from ..scoring.show import HAND_SIZE, SHOW_SIZE
from .all_hands import AllHands
from .steady_view import SteadyView

# The camera must be still for two frames if one of them read every card with no trouble, and otherwise three.
_FRAMES_IF_CLEAR, _FRAMES_IF_NOT = 2, 3
_HOLD_STILL = "Hold still"
_CURES = {
    Advice.DARK: "More light",
    Advice.BRIGHT: "Too much light",
    Advice.BLURRED: _HOLD_STILL,
    Advice.FAR: "Move closer",
}


def hint(view: SteadyView, lacks: str | None) -> str | None:
    """What the player should do, or None if the camera can settle. `lacks` is why the cards are not whole."""
    cause = view.frames[0].advice or view.frames[0].flaw
    cure = _CURES.get(cause) if cause else None
    if not view.readings:
        return cure or "Point at one hand, or at all the hands"
    if lacks:
        return f"{lacks}. {cure}" if cure else lacks
    needed = _FRAMES_IF_CLEAR if view.fullest and not view.fullest.advice else _FRAMES_IF_NOT
    return None if len(view.frames) >= needed and view.is_confirmed else cure or _HOLD_STILL


def hand_lacks(filled: Hand, readings: Sequence[Reading]) -> str | None:
    """Why these cards do not complete a pad, or None if they do. `filled` is the pad with them in it."""
    seen = len(readings)
    # A pad may be full of ranks already, from the play. The camera is then there to give their suits.
    missing = filled.missing or sum(not card.suit for card in filled.held)
    # A throw is from six cards or five. So the camera settles on five, and the pad asks if there is a sixth.
    if seen not in (filled.size, SHOW_SIZE) and missing:
        return f"{seen} of {seen + missing} cards" if missing > 0 else "Show one hand, or all the hands"
    return None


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
