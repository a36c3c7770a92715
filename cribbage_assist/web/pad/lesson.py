"""What a learner is told about each answer that they could give for a count."""

from dataclasses import dataclass

from ...game.events import Evidence
from ...game.evidence import count_of, five_cards_of
from ...scoring.combinations import HIGHEST_COUNT
from ...scoring.missed import hint
from ...scoring.muggins import hand_claim


@dataclass(frozen=True, slots=True)
class Reply:
    is_right: bool
    words: str


def replies(evidence: Evidence) -> dict[int, Reply]:
    """Cards with no suits have several right answers, since only the learner can see a flush or nobs."""
    five, count = five_cards_of(evidence), count_of(evidence)
    right = {
        five.count(points).total: five.describe(points) for points in sorted(five.possible, reverse=True)
    }

    def reply(number: int) -> Reply:
        points = hand_claim(number)
        if points in right:
            return Reply(
                True, f"{number} is right!" if five.has_one_count else f"{number} is right, {right[points]}!"
            )
        if points > max(right):
            return Reply(False, f"Not {number}: that is too many. Try again.")
        nudge = hint(count, points) if points < min(right) else "Count it again, and look at the suits last."
        return Reply(False, f"Not {number}. {nudge}")

    return {number: reply(number) for number in range(HIGHEST_COUNT + 1)}
