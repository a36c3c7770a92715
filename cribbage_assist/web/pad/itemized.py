"""A count with every point shown."""

from copy import copy
from dataclasses import dataclass, replace
from itertools import accumulate

from ...cards import AnyCard, BareRank
from ...game.events import Evidence, PegKind
from ...scoring.combinations import Combination
from ...scoring.missed import surely_missed
from ...scoring.rarity import rarity
from ...scoring.show import near_misses
from ...scoring.spoken import explain
from ..request.wording import plural, switched_off


@dataclass(frozen=True, slots=True)
class Row:
    name: str
    cards: tuple[AnyCard, ...]
    places: tuple[int, ...]
    """The positions of its cards among the five, so that the page can light them."""
    why: str
    points: int
    running: int
    is_missed: bool


@dataclass(frozen=True, slots=True)
class Itemized:
    total: int
    spoken: str
    rows: tuple[Row, ...]
    missed: str
    """What the claim must have left out, if anything is certain."""
    notes: tuple[str, ...] = ()
    left_out: str = ""
    """Says so if unknown suits could add a flush or nobs."""
    rarity: str = ""


def itemized(evidence: Evidence, claimed: int | None = None) -> Itemized:
    """With a claim, the combinations that it must have missed are marked."""
    # Two cards of one rank with no suits are equal, so each is copied, and then found by identity.
    evidence = replace(evidence, cards=tuple(map(copy, evidence.cards)), starter=copy(evidence.starter))
    count, total, hand = evidence.count(), evidence.true_points, evidence.hand
    said = count.spoken
    if total > count.total:
        said = f"{said} One for the go." if count.total else "One for the go."
    # The point for a go is no combination, and it might be what was missed.
    missed = [] if claimed is None or total > count.total else surely_missed(count, claimed)
    named = _name_missed(missed, total - (claimed or 0))
    totals = accumulate(each.points for each in count.combinations)
    rows = tuple(
        _row(each, evidence, running, is_missed=any(each is one for one in missed))
        for each, running in zip(count.combinations, totals, strict=True)
    )
    if evidence.kind is PegKind.PLAY:
        return Itemized(total, said, rows, named)
    return Itemized(
        total, said, rows, named,
        notes=tuple(near_misses(hand.held, hand.starter, crib=hand.is_crib)),
        left_out=switched_off(hand),
        rarity=rarity(total, crib=hand.is_crib),
    )  # fmt: skip


def _name_missed(missed: list[Combination], points: int) -> str:
    more = points - sum(each.points for each in missed)
    names = [each.name for each in missed] + ([f"and {plural(more, 'more point')}"] if more > 0 else [])
    return f"Missed: {', '.join(names)}" if missed else ""


def _row(combination: Combination, evidence: Evidence, running: int, *, is_missed: bool) -> Row:
    cards, among = combination.cards, evidence.hand.cards
    places = tuple(place for place, card in enumerate(among) if any(card is each for each in cards))
    if evidence.kind is PegKind.PLAY:  # Suits never matter in the play.
        cards = tuple(BareRank(card.rank) for card in cards)
    return Row(
        combination.name.capitalize(),
        cards,
        places,
        explain(combination),
        combination.points,
        running,
        is_missed,
    )
