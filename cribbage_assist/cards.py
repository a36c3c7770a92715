"""The 52 cards, cards known by rank alone, and reading them as people type them."""

import re
import unicodedata
from collections.abc import Iterable, Iterator, Sequence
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
        """Read exactly one card."""
        return _BY_NOTATION.get(text) or only(parse_cards(text))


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
_BY_NOTATION = {str(card): card for card in DECK}

_RANKS = {word: rank for rank in Rank for word in (rank.symbol.lower(), rank.name.lower())}
_RANKS |= {"t": Rank.TEN, "0": Rank.TEN, "deuce": Rank.TWO, "knave": Rank.JACK}
_SUITS = {
    word: suit
    for suit, outline in zip(Suit, "♧♢♡♤", strict=True)
    for word in (suit.lower(), suit.name.lower(), suit.name.lower()[:-1], suit.symbol, outline)
}
_SUITS["❤"] = Suit.HEARTS
_FILLERS = ("of", "and", "the", "with", "hand", "starter", "cut")
# Longest first, so that "ace" is not read as an ace of clubs and a stray "e".
_SPELLINGS = sorted((*_RANKS, *_SUITS, *_FILLERS), key=len, reverse=True)
_WORD = re.compile("|".join(_SPELLINGS))
_PIECE = re.compile(r"\d+|[^\W\d_]+|[^\w\s,;:/\\|+&.\-‐–—−~*·•、>→()\[\]{}'\"‘’“”]")
_NAMES = "|".join(rank.name.lower() for rank in Rank)
# "Three 5s" could be a three and the five of spades, "jacks" the jack of spades, and "a king" two cards.
_PROSE = re.compile(rf"\b((two|three|four) (\d+|[ajqk])['’]?s|({_NAMES})e?s|an? ({_NAMES}))\b")
_SUIT_FIRST = re.compile(r"(^|[\s,])([♣♦♥♠]\w|[cdhs]\d)")
_LONGEST_ECHO = 12
# A whole deck, with every card spelt out, is half of this.
LONGEST_TEXT = 2000


def parse_cards(text: str) -> tuple[Card, ...]:
    """Read cards such as "5H 10c", "5♥J♦" or "jack of diamonds", in the order given.

    Raises CribbageError, naming the card, for one that is unreadable or repeated.
    """
    cards = []
    for card in _read(plain(text)):
        if isinstance(card, BareRank):
            raise CribbageError(f"{card} has no suit. Add C, D, H or S, as in {card}H.")
        cards.append(card)
    return from_one_deck(cards)


def parse_any(text: str) -> tuple[AnyCard, ...]:
    """Read cards as `parse_cards` does, but allow a rank with no suit: "4-4-4-3", "55jq", "5H 7"."""
    text = plain(text)
    if prose := _PROSE.search(text):
        raise CribbageError(f"“{prose[0]}” could be read in two ways. List each card, as in 5 5 5 J.")
    cards = tuple(_read(text))
    if _SUIT_FIRST.search(text) and not have_suits(cards):
        raise CribbageError("It is not clear which card each suit is for. Put it after its rank, as in 5H.")
    return from_one_deck(cards)


def plain(text: str) -> str:
    """The text in lower case, without the invisible characters and variant forms that pasting brings."""
    if len(text) > LONGEST_TEXT:  # The time to normalise a text grows with the square of its length.
        raise CribbageError("That is too long to be a list of cards.")
    # NFKC folds full-width letters. Marks and format characters (emoji selectors, a byte-order
    # mark, zero-width spaces) mean nothing.
    folded = unicodedata.normalize("NFKC", text).lower()
    return "".join(char for char in folded if unicodedata.category(char) not in ("Mn", "Cf"))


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


def distinct(cards: Iterable[Card | str] | str) -> tuple[Card, ...]:
    """The cards, typed or already read, checked to come from one deck."""
    if isinstance(cards, str):
        return parse_cards(cards)
    return from_one_deck([card if isinstance(card, Card) else Card.parse(str(card)) for card in cards])


def notation(cards: Iterable[AnyCard]) -> str:
    """Write cards as text that `parse_cards` or `parse_any` can read back."""
    return " ".join(map(str, cards))


def _read(text: str) -> Iterator[AnyCard]:
    """Pair each rank with the suit beside it, whichever of the two comes first."""
    rank: Rank | None = None
    suit: Suit | None = None
    for word in _words(text):
        if word in _RANKS:
            if rank:
                yield BareRank(rank)
            rank = _RANKS[word]
        elif word in _SUITS:
            if suit:
                break
            suit = _SUITS[word]
        else:
            raise _unreadable(word, after=rank)
        if rank and suit:
            yield Card(rank, suit)
            rank = suit = None
    if suit:
        raise CribbageError(f"{suit} has no rank. Add A, 2 to 10, J, Q or K, as in 5{suit}.")
    if rank:
        yield BareRank(rank)


def _words(text: str) -> Iterator[str]:
    for piece in _PIECE.findall(text):
        words = _WORD.findall(piece)
        yield from (w for w in (words if "".join(words) == piece else [piece]) if w not in _FILLERS)


def _unreadable(word: str, after: Rank | None) -> CribbageError:
    shown = word[:_LONGEST_ECHO].upper()
    if "joker" in word or word == "🃏":
        return CribbageError("Cribbage has no jokers. Take that card out.")
    if word.isdigit() and "1" in word and len(word) != 2:
        return CribbageError("There is no rank 1. Type A for an ace, and 10 for a ten.")
    if word.isdigit():
        return CribbageError(f"There is no rank {shown}. Ranks are A, 2 to 10, J, Q and K.")
    if set(word) == {"x"}:
        return CribbageError("There is no suit X. If it is a ten-card, say which: 10, J, Q or K.")
    if after:
        return CribbageError(f"There is no suit {shown} in {after.symbol}{shown}. Suits are C, D, H and S.")
    return CribbageError(f"{shown} is not a card. Type a rank and then a suit, as in 5H or JD.")
