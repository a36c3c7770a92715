"""A hand or crib that was entered without some of its suits, or without saying which card is the starter.

Only a flush and nobs depend on suits or on the starter, so a player is asked about those two and no more.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache
from itertools import product
from typing import NamedTuple

from ..cards import DECK, AnyCard, BareRank, Card, Rank, could_be, from_one_deck, have_suits
from ..errors import CribbageError
from .count import Count
from .show import HAND_SIZE, SHOW_SIZE, check_five, flush, is_nobs, itemize

ANY_FLUSH = 1


class SuitPoints(NamedTuple):
    flush: int = 0
    """The number of cards in the flush, or 0 if there is none."""
    nobs: bool = False


@dataclass(frozen=True)
class FiveCards:
    """Four cards and their starter, or five cards of which nobody said which is the starter."""

    held: tuple[AnyCard, ...]
    starter: AnyCard | None
    is_crib: bool = False

    @property
    def cards(self) -> tuple[AnyCard, ...]:
        return (*self.held, self.starter) if self.starter else self.held

    @property
    def lacks_suits(self) -> bool:
        return not have_suits(self.cards)

    @property
    def has_one_count(self) -> bool:
        """Nothing that was left unsaid could change the count."""
        return len(self.possible) == 1

    @property
    def needs_starter(self) -> bool:
        return self.starter is None and not self.has_one_count

    @cached_property
    def possible(self) -> frozenset[SuitPoints]:
        """Every outcome for flush and nobs, over all the ways to fill in the missing suits and starter."""
        cards = _simplest_alike(self.cards)
        places = [HAND_SIZE] if self.starter else range(SHOW_SIZE)
        return frozenset[SuitPoints]().union(
            *(_possible((*cards[:at], *cards[at + 1 :], cards[at]), self.is_crib) for at in places)
        )

    def check(self) -> None:
        if self.starter or len(self.held) != SHOW_SIZE:
            check_five(self.held, self.cards[len(self.held) :])
        from_one_deck(self.cards)
        if self.needs_starter:
            raise CribbageError("Say which card is the starter.")

    def nearest(self, said: SuitPoints) -> SuitPoints:
        """The flush and nobs that the player said, if possible, or else the least that these cards score.

        The flush is settled first, because a flush that holds a jack decides whether there is nobs.
        """
        lengths = {each.flush for each in self.possible}
        length = min(lengths - {0}, default=0) if said.flush == ANY_FLUSH else said.flush
        length = length if length in lengths else min(lengths)
        has_nobs = said.nobs if SuitPoints(length, said.nobs) in self.possible else not said.nobs
        return SuitPoints(length, has_nobs)

    def check_possible(self, said: SuitPoints) -> None:
        points = self.nearest(said)
        if said.flush and (not points.flush or points.flush < said.flush):
            raise CribbageError("Those cards cannot make that flush.")
        if said.nobs and not points.nobs:
            raise CribbageError("Those cards cannot have nobs, which is a held jack of the starter’s suit.")

    def left_out(self, said: SuitPoints) -> list[str]:
        """Which of "flush" and "nobs" these cards could score, but have not been counted for."""
        points = self.nearest(said)
        is_left_out = {
            "flush": not points.flush and any(each.flush for each in self.possible),
            "nobs": not points.nobs and SuitPoints(points.flush, True) in self.possible,
        }
        return [name for name, is_so in is_left_out.items() if is_so]

    def describe(self, points: SuitPoints) -> str:
        """Words that tell one possible outcome from the others: "with a flush", "with no flush or nobs"."""
        flushes = {HAND_SIZE: ["a flush"], SHOW_SIZE: ["a flush" if self.is_crib else "a flush of five"]}
        scored = flushes.get(points.flush, []) + (["nobs"] if points.nobs else [])
        return f"with {' and '.join(scored)}" if scored else f"with no {' or '.join(self.left_out(points))}"

    def assumption(self, said: SuitPoints) -> str:
        left_out = self.left_out(said)
        return f"Without suits, this assumes no {' or '.join(left_out)}." if left_out else ""

    def count(self, said: SuitPoints) -> Count:
        """Raises CribbageError unless these cards can be counted."""
        self.check()
        points, starter = self.nearest(said), self.cards[-1]
        nob = Card(Rank.JACK, starter.suit) if starter.suit else BareRank(Rank.JACK)
        jacks = sorted((card for card in self.held if could_be(card, nob)), key=lambda card: card != nob)
        return itemize(self.cards, points.flush, jacks[0] if points.nobs else None)


def _simplest_alike(cards: Sequence[AnyCard]) -> tuple[AnyCard, ...]:
    """Renumber the ranks, keeping jacks and equal ranks as such, so that many hands share a cached answer."""
    ranks = [card.rank for card in cards]
    lowest = [rank if rank is Rank.JACK else Rank(ranks.index(rank) + 1) for rank in ranks]
    return tuple(
        Card(rank, card.suit) if card.suit else BareRank(rank)
        for rank, card in zip(lowest, cards, strict=True)
    )


@lru_cache(maxsize=4096)
def _possible(cards: tuple[AnyCard, ...], is_crib: bool) -> frozenset[SuitPoints]:
    choices = [[card] if isinstance(card, Card) else [c for c in DECK if could_be(c, card)] for card in cards]
    return frozenset(
        SuitPoints(
            flush([card.suit for card in held], starter.suit, crib=is_crib),
            any(is_nobs(card, starter) for card in held),
        )
        for *held, starter in product(*choices)
        if len({*held, starter}) == SHOW_SIZE
    )
