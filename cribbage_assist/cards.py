"""The 52 cards, and cards that are known by rank alone."""

from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from enum import IntEnum, StrEnum
from typing import TypeVar

from .errors import CribbageError


class Rank(IntEnum):
    """A card's place in a run. Pairs and runs go by rank; fifteens go by `pips`."""

    ACE = 1
    TWO = 2
    THREE = 3
    FOUR = 4
    FIVE = 5
    SIX = 6
    SEVEN = 7
    EIGHT = 8
    NINE = 9
    TEN = 10
    JACK = 11
    QUEEN = 12
    KING = 13

    @property
    def pips(self) -> int:
        return min(int(self), 10)

    @property
    def symbol(self) -> str:
        return str(int(self)) if Rank.TWO <= self <= Rank.TEN else self.name[0]


class Suit(StrEnum):
    CLUBS = "C"
    DIAMONDS = "D"
    HEARTS = "H"
    SPADES = "S"

    @property
    def symbol(self) -> str:
        return "♣♦♥♠"["CDHS".index(self)]

    @property
    def is_red(self) -> bool:
        return self in (Suit.DIAMONDS, Suit.HEARTS)


@dataclass(frozen=True, slots=True, order=True)
class Card:
    """`str(card)` is the one notation for tests, links and storage: "10H", "AS", "JD"."""

    rank: Rank
    suit: Suit
    bit: int = field(init=False, compare=False)
    """Each of the 52 cards has its own bit, so that a repeated card is found quickly."""

    def __post_init__(self) -> None:
        object.__setattr__(self, "bit", 1 << 4 * self.rank + "CDHS".index(self.suit))

    def __str__(self) -> str:
        return f"{self.rank.symbol}{self.suit}"

    def __repr__(self) -> str:
        return f"Card.parse({str(self)!r})"

    @property
    def name(self) -> str:
        return f"{self.rank.name} of {self.suit.name}".lower()

    @staticmethod
    def parse(text: str) -> "Card":
        """Read one card in the app's own notation. `typed` reads cards as people write them."""
        if text not in _CARDS:
            raise CribbageError(f"“{text[:20]}” is not a card. Cards are written as 10H, AS or JD.")
        return _CARDS[text]


@dataclass(frozen=True, slots=True)
class BareRank:
    """A card whose suit was not said. It is written as its rank: "10", "A", "J"."""

    rank: Rank

    def __str__(self) -> str:
        return self.rank.symbol

    @property
    def suit(self) -> None:
        return None

    @property
    def name(self) -> str:
        return self.rank.name.lower()


AnyCard = Card | BareRank
_Card = TypeVar("_Card", bound=AnyCard)

DECK = tuple(Card(rank, suit) for rank in Rank for suit in Suit)
_CARDS = {str(card): card for card in DECK}
NOTATION: dict[str, AnyCard] = {**_CARDS, **{rank.symbol: BareRank(rank) for rank in Rank}}


def only(cards: Sequence[_Card]) -> _Card:
    if len(cards) != 1:
        raise CribbageError(f"Give one card here, not {len(cards)}.")
    return cards[0]


def have_suits(cards: Iterable[AnyCard]) -> bool:
    return all(card.suit for card in cards)


def could_be(one: AnyCard, other: AnyCard) -> bool:
    """Whether the two could be one card: their ranks match, and so do their suits if both are known."""
    return one.rank is other.rank and (one.suit is other.suit or not have_suits((one, other)))


def from_one_deck(cards: Sequence[_Card]) -> tuple[_Card, ...]:
    for place, card in enumerate(cards):
        if card.suit and card in cards[:place]:
            raise CribbageError(f"{card} is there twice, and a deck has only one.")
        if sum(each.rank is card.rank for each in cards[:place]) == len(Suit):
            raise CribbageError(f"{card.rank.symbol} is there five times, and a deck has only four.")
    return tuple(cards)


def without(cards: Iterable[AnyCard], card: AnyCard | None) -> tuple[AnyCard, ...]:
    """Remove only one copy of the card, since cards with no suits may be equal."""
    rest = list(cards)
    if card in rest:
        rest.remove(card)
    return tuple(rest)


def is_one_deck(cards: Sequence[AnyCard]) -> bool:
    with suppress(CribbageError):
        from_one_deck(cards)
        return True
    return False


def notation(cards: Iterable[AnyCard]) -> str:
    """Write cards as text that `parse_cards` or `parse_any` can read back."""
    return " ".join(map(str, cards))
