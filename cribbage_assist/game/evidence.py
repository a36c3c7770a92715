"""Counting the cards that lie behind a claim."""

from ..scoring.count import Count
from ..scoring.play import Ending, reasons_to_peg, score_last
from .events import Evidence, PegKind


def count_of(evidence: Evidence) -> Count:
    if evidence.kind is PegKind.PLAY:
        return score_last(evidence.cards)
    return evidence.hand.count()


def true_points(evidence: Evidence) -> int:
    if evidence.go:
        return sum(points for _, points in reasons_to_peg(evidence.cards, Ending.GO))
    return count_of(evidence).total
