"""The one value for a hand or crib, however it was entered and however much of it is known.

Only a flush and nobs depend on suits, or on which card is the starter. So where those are not known, a player
is asked about a flush and nobs and nothing more.
"""

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache
from itertools import product
from typing import NamedTuple

from ..cards import DECK, AnyCard, BareRank, Card, Rank, could_be, from_one_deck, have_suits
from ..errors import CribbageError
from .count import Count
from .show import HAND_SIZE, SHOW_SIZE, check_five, flush, is_nobs, itemize

DEALT = 6
FLUSH, NOBS, LONG_FLUSH = "flush", "nobs", "flush of five"


class Switch(NamedTuple):
    """A question about suits that the cards leave open. It is off until the player switches it on."""

    name: str
    points: int
    is_on: bool
    flipped: "Hand"
    """The hand as it would be with the other answer."""


@dataclass(frozen=True)
class Hand:
    held: tuple[AnyCard, ...] = ()
    """Four cards once it is whole, or all five if nobody has said which is the starter."""
    starter: AnyCard | None = None
    is_crib: bool = False
    flush: int = 0
    """The length of the flush that the player said there is. Suits that are known overrule it."""
    nobs: bool = False
    """Whether the player said that there is nobs. Suits that are known overrule it."""
    is_loose: bool = False
    """Some held cards came in no particular order, as from a photo, so one of them may be the starter."""
    unsure: frozenset[AnyCard] = frozenset()
    """Cards from a photo that a player has still to confirm."""
    dealt: int = 0
    """How many cards there should be if they have no starter, as when a throw is chosen from those dealt."""

    @property
    def cards(self) -> tuple[AnyCard, ...]:
        return (*self.held, self.starter) if self.starter else self.held

    @property
    def size(self) -> int:
        return self.dealt or SHOW_SIZE

    @property
    def missing(self) -> int:
        """How many more cards are needed, which is negative if there are too many."""
        return self.size - len(self.cards)

    @property
    def doubtful(self) -> list[AnyCard]:
        return [card for card in self.cards if card in self.unsure]

    @property
    def lacks_suits(self) -> bool:
        return not have_suits(self.cards)

    @property
    def is_unmarked(self) -> bool:
        """Any of the cards may be the starter."""
        return (self.is_loose or self.missing <= 0) and self.starter is None and not self.dealt

    @property
    def maybe_starters(self) -> list[AnyCard]:
        """Photographed cards that may be the same card as a starter that is known only by its rank."""
        starter = self.starter if self.is_loose else None
        return [card for card in self.held if card.suit and BareRank(card.rank) == starter]

    @property
    def ranks(self) -> Counter[Rank]:
        return Counter(card.rank for card in self.cards)

    def could_be(self, other: "Hand") -> bool:
        """Whether the two may be the same five cards."""
        with_suits = {card for card in (*self.cards, *other.cards) if card.suit}
        return self.ranks == other.ranks and Counter(card.rank for card in with_suits) <= self.ranks

    def without_suits(self) -> "Hand":
        starter = self.starter and BareRank(self.starter.rank)
        return replace(self, held=tuple(BareRank(card.rank) for card in self.held), starter=starter)

    # What follows needs all five cards.

    @cached_property
    def outcomes(self) -> tuple["Hand", ...]:
        """This hand with each flush and nobs that its unknown suits and starter allow, the lowest first."""
        cards = _simplest_alike(self.cards)
        places = [HAND_SIZE] if self.starter else range(SHOW_SIZE)
        orders = ((*cards[:at], *cards[at + 1 :], cards[at]) for at in places)
        possible = {each for order in orders for each in _flush_and_nobs(order, self.is_crib)}
        return tuple(replace(self, flush=length, nobs=nobs) for length, nobs in sorted(possible))

    @property
    def has_one_count(self) -> bool:
        """Nothing that was left unsaid could change the count."""
        return len(self.outcomes) == 1

    @property
    def needs_starter(self) -> bool:
        return self.starter is None and not self.has_one_count

    def check(self) -> None:
        """Raises CribbageError unless these cards can be counted."""
        if self.starter or len(self.held) != SHOW_SIZE:
            check_five(self.held, self.cards[len(self.held) :])
        from_one_deck(self.cards)
        if self.needs_starter or self.maybe_starters:
            raise CribbageError("Say which card is the starter.")

    @property
    def as_counted(self) -> "Hand":
        """The outcome that the player said. An answer that these cards cannot have is dropped.

        The flush is settled first, because a flush that holds a jack decides whether there is nobs.
        """
        said = [each for each in self.outcomes if each.flush == self.flush]
        return min(said or self.outcomes, key=lambda each: (each.flush, each.nobs != self.nobs))

    def count(self) -> Count:
        """Raises CribbageError unless these cards can be counted."""
        self.check()
        counted, starter = self.as_counted, self.cards[-1]
        nob = Card(Rank.JACK, starter.suit) if starter.suit else BareRank(Rank.JACK)
        jacks = sorted((card for card in self.held if could_be(card, nob)), key=lambda card: card != nob)
        return itemize(self.cards, counted.flush, jacks[0] if counted.nobs else None)

    @property
    def at_least_as_said(self) -> list["Hand"]:
        """The outcomes that have all that the player said, and perhaps more."""
        return [each for each in self.outcomes if each.flush >= self.flush and each.nobs >= self.nobs]

    def as_claimed(self, points: int) -> "Hand":
        """The hand with a flush or nobs switched on, if that makes this claim right."""
        return next((each for each in self.at_least_as_said if each.count().total == points), self)

    @property
    def switches(self) -> list[Switch]:
        """At most two. With a jack in a flush, nobs also says that the starter makes it a flush of five."""
        now, found = self.as_counted, []

        def offer(name: str, points: int, is_on: Callable[[Hand], bool], keeps_nobs: bool = True) -> None:
            if others := [each for each in self.outcomes if is_on(each) != is_on(now)]:
                nobs, has_flush = now.nobs and keeps_nobs, bool(now.flush)
                nearest = min(others, key=lambda each: (bool(each.flush) != has_flush, each.nobs != nobs))
                found.append(Switch(name, points, is_on(now), nearest))

        # A crib's flush brings nobs with it, so switching that flush off switches nobs off too.
        length, is_crib_flush = SHOW_SIZE if self.is_crib else HAND_SIZE, self.is_crib and bool(now.flush)
        offer(FLUSH, length, lambda each: bool(each.flush), keeps_nobs=not is_crib_flush)
        if any(card.rank is Rank.JACK for card in self.held):
            offer(NOBS, 2 if now.flush and not self.is_crib else 1, lambda each: each.nobs)
        elif now.flush and not self.is_crib:
            offer(LONG_FLUSH, 1, lambda each: each.flush == SHOW_SIZE)
        return found

    @property
    def left_out(self) -> list[str]:
        """The names of the switches that are off."""
        return [each.name for each in self.switches if not each.is_on]


def _simplest_alike(cards: Sequence[AnyCard]) -> tuple[AnyCard, ...]:
    """Renumber the ranks, keeping jacks and equal ranks as such, so that many hands share a cached answer."""
    ranks = [card.rank for card in cards]
    lowest = [rank if rank is Rank.JACK else Rank(ranks.index(rank) + 1) for rank in ranks]
    return tuple(
        Card(rank, card.suit) if card.suit else BareRank(rank)
        for rank, card in zip(lowest, cards, strict=True)
    )


@lru_cache(maxsize=4096)
def _flush_and_nobs(cards: tuple[AnyCard, ...], is_crib: bool) -> frozenset[tuple[int, bool]]:
    """What five cards, the starter last, score for their suits in each way of filling in the unknown ones."""
    choices = [[card] if isinstance(card, Card) else [c for c in DECK if could_be(c, card)] for card in cards]
    return frozenset(
        (
            flush([card.suit for card in held], starter.suit, crib=is_crib),
            any(is_nobs(card, starter) for card in held),
        )
        for *held, starter in product(*choices)
        if len({*held, starter}) == SHOW_SIZE
    )
