"""What a learner is told about each answer that they could give for a count."""

from dataclasses import dataclass

from ...scoring.combinations import HIGHEST_COUNT
from ...scoring.hand import Hand
from ...scoring.missed import hint
from ...scoring.muggins import hand_claim


@dataclass(frozen=True, slots=True)
class Reply:
    is_right: bool
    words: str
    switches_on: bool = False
    """The answer is right with a flush or nobs that is still switched off, so the hand is counted again."""


def replies(hand: Hand) -> dict[int, Reply]:
    """Cards with no suits have several right answers, since only the learner can see a flush or nobs."""
    count = hand.count()
    right = {each.count().total: each for each in reversed(hand.at_least_as_said)}

    def reply(number: int) -> Reply:
        points = hand_claim(number)
        if points in right:
            return Reply(True, f"{number} is right{_suits(right[points])}!", points != count.total)
        if points > max(right):
            return Reply(False, f"Not {number}: that is too many. Try again.")
        nudge = hint(count, points) if points < min(right) else "Count it again, and look at the suits last."
        return Reply(False, f"Not {number}. {nudge}")

    return {number: reply(number) for number in range(HIGHEST_COUNT + 1)}


def _suits(hand: Hand) -> str:
    """What an answer takes the unknown suits to score."""
    scored = " and ".join(["a flush"] * bool(hand.flush) + ["nobs"] * hand.nobs)
    return "" if hand.has_one_count else f", with {scored or 'no ' + ' or '.join(hand.left_out)}"
