"""Who was right about a claim, and what each side pegs. It needs no game, so Settle muggins uses it too."""

from enum import Enum, auto

from ...errors import CribbageError
from ...scoring.muggins import Settlement, check_points, hand_claim, settle_points
from ..events import CallKind
from ..settings import Muggins


class Finding(Enum):
    RIGHT = auto()
    SHORT = auto()
    TOO_HIGH = auto()
    FALSE_CALL = auto()
    """The claim was right, and under tournament rules the caller pays for the call."""
    NOT_TOO_MANY = auto()
    """The claim was short, but the call was "too many", which wins nothing."""
    CORRECTED = auto()
    """A check put the claim right, with no penalty."""


def judge(
    claimed: int, actual: int, call_kind: CallKind, rules: Muggins, called: int, *, is_one_number: bool = True
) -> Settlement:
    """What each side pegs. A claim of "nineteen" means no points, but taps that add up to 19 are 19."""
    check_call(rules, call_kind, called)
    claimed = hand_claim(claimed) if is_one_number else claimed
    if call_kind is CallKind.CHECK:
        return Settlement(actual, 0)
    if call_kind is CallKind.TOO_MANY and claimed <= actual:
        return Settlement(claimed, 0)  # A call of "too many" that proves wrong costs nothing.
    return settle_points(claimed, actual, rules is Muggins.TOURNAMENT, called)


def finding(claimed: int, actual: int, call_kind: CallKind, settlement: Settlement) -> Finding:
    """What a settlement amounts to, for putting it into words."""
    if call_kind is CallKind.CHECK and claimed != actual:
        return Finding.CORRECTED
    if settlement.counter < actual:
        return Finding.NOT_TOO_MANY if call_kind is CallKind.TOO_MANY else Finding.SHORT
    if settlement.counter > actual:
        return Finding.FALSE_CALL
    was_nineteen_for_nothing = hand_claim(claimed) == actual and not settlement.caller
    return Finding.TOO_HIGH if claimed > actual and not was_nineteen_for_nothing else Finding.RIGHT


def check_call(rules: Muggins, call_kind: CallKind, called: int) -> None:
    check_points(called, "call")
    if rules is Muggins.TOURNAMENT and call_kind is CallKind.MUGGINS and not called:
        raise CribbageError("Under tournament rules, first say how many points were missed.")
