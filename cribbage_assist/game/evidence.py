"""Counting the cards that lie behind a claim."""

from ..scoring.count import Count
from ..scoring.play import Ending, reasons_to_peg, score_last
from ..scoring.unsaid import FiveCards, SuitPoints
from .events import Evidence, PegKind


def five_cards_of(evidence: Evidence) -> FiveCards:
    return FiveCards(evidence.cards, evidence.starter, evidence.kind is PegKind.CRIB)


def suit_points(evidence: Evidence) -> SuitPoints:
    return SuitPoints(evidence.flush, evidence.nobs)


def count_of(evidence: Evidence) -> Count:
    if evidence.kind is PegKind.PLAY:
        return score_last(evidence.cards)
    return five_cards_of(evidence).count(suit_points(evidence))


def true_points(evidence: Evidence) -> int:
    if evidence.go:
        return sum(points for _, points in reasons_to_peg(evidence.cards, Ending.GO))
    return count_of(evidence).total
