"""The play: what one card scores as it is laid."""

from collections.abc import Iterable, Sequence
from enum import StrEnum
from itertools import takewhile

from ..cards import AnyCard, Card, Rank
from ..errors import CribbageError
from ..typed.grammar import distinct
from .combinations import Combination, Kind
from .count import Count

LIMIT = 31


class Ending(StrEnum):
    """What followed a card of the play."""

    MORE_CARDS = "0"
    GO = "1"
    END_OF_PLAY = "last"


def score_play(cards: Iterable[Card | str] | str) -> Count:
    """What the last of one count's cards scores. 31 is 2, and there is no point for the go.

    Raises CribbageError for no cards, a repeated card, or a count past 31.
    """
    return score_last(distinct(cards))


def score_last(laid: tuple[AnyCard, ...]) -> Count:
    """Score as `score_play` does, but allow cards with no suits, since suits never score in the play."""
    if not laid:
        raise CribbageError("Give the cards of the count, in the order they were laid.")
    count = 0
    for card in laid:
        if count + card.rank.pips > LIMIT:
            raise CribbageError(f"That {card.rank.name.lower()} would pass {LIMIT}. The count stays {count}.")
        count += card.rank.pips

    found = [Combination(Kind.FIFTEEN, laid, 2)] if count == 15 else []
    alike = len(list(takewhile(lambda card: card.rank is laid[-1].rank, reversed(laid))))
    if alike > 1:
        found.append(Combination(Kind.PAIR, laid[-alike:], alike * (alike - 1)))
    if run := next((laid[start:] for start in range(len(laid) - 2) if _is_run(laid[start:])), None):
        found.append(Combination(Kind.RUN, run, len(run)))
    if count == LIMIT:
        found.append(Combination(Kind.THIRTY_ONE, laid, 2))
    return Count.of(found)


def reasons_to_peg(laid: tuple[AnyCard, ...], ending: Ending) -> list[tuple[str, int]]:
    """Everything that the last of these cards pegs, by name, with the point for a go or the last card."""
    reasons = [(each.name, each.points) for each in score_last(laid).combinations]
    if ending is not Ending.MORE_CARDS and (point := go_point(laid)):
        reasons.append(("go" if ending is Ending.GO else "last card", point))
    return reasons


def running_count(cards: Iterable[AnyCard]) -> int:
    return sum(card.rank.pips for card in cards)


def any_card_fits(count: int) -> bool:
    """Whether even a ten-card can be laid on this count, in which case nobody can say go."""
    return count + Rank.KING.pips <= LIMIT


def check_go(count: int) -> None:
    if any_card_fits(count):
        raise CribbageError(f"Any card fits on {count}, so nobody can say go. Was it the last card of all?")


def go_point(cards: Sequence[AnyCard]) -> int:
    """The point for laying a count's last card: 1, or 0 if it made 31, which has scored its 2 already."""
    return int(running_count(cards) < LIMIT)


def _is_run(cards: Sequence[AnyCard]) -> bool:
    ranks = {card.rank for card in cards}
    return len(ranks) == len(cards) == max(ranks) - min(ranks) + 1
