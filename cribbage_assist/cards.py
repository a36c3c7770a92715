"""The 52 cards, and reading them as people type them."""

import re
import unicodedata
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from enum import IntEnum, StrEnum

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
        if card := _BY_NOTATION.get(text):
            return card
        cards = parse_cards(text)
        if len(cards) != 1:
            raise CribbageError(f"Give one card here, not {len(cards)}.")
        return cards[0]


DECK = tuple(Card(rank, suit) for rank in Rank for suit in Suit)
_BY_NOTATION = {str(card): card for card in DECK}

_RANKS = {word: rank for rank in Rank for word in (rank.symbol.lower(), rank.name.lower())}
_RANKS |= {"t": Rank.TEN, "deuce": Rank.TWO, "knave": Rank.JACK}
_SUITS = {
    word: suit
    for suit, outline in zip(Suit, "♧♢♡♤", strict=True)
    for word in (suit.lower(), suit.name.lower(), suit.name.lower()[:-1], suit.symbol, outline)
}
_SUITS["❤"] = Suit.HEARTS
_FILLERS = ("of", "and", "the")
# Longest first, so that "ace" is not read as an ace of clubs and a stray "e".
_WORD = re.compile("|".join(sorted((w for w in (*_RANKS, *_SUITS, *_FILLERS) if w.isalpha()), key=len)[::-1]))
_PIECE = re.compile(r"\d+|[^\W\d_]+|[^\w\s,;:/|+&.\-–—()\[\]'\"‘’“”]")
_LONGEST_ECHO = 12


def parse_cards(text: str) -> tuple[Card, ...]:
    """Read cards such as "5H 10c", "5♥J♦" or "jack of diamonds", in the order given.

    Raises CribbageError, naming the card, for one that is unreadable or repeated.
    """
    cards = []
    for rank, suit in _ranks_and_suits(text):
        if suit is None:
            raise CribbageError(f"{rank.symbol} has no suit. Add C, D, H or S, as in {rank.symbol}H.")
        cards.append(Card(rank, suit))
    return distinct(cards)


def parse_play(text: str) -> tuple[Card, ...]:
    """Read cards for the play, where suits never score: a bare rank gets any suit that is left."""
    typed = list(_ranks_and_suits(text))
    taken = set(distinct(Card(rank, suit) for rank, suit in typed if suit))
    cards = []
    for rank, suit in typed:
        suit = suit or next((spare for spare in Suit if Card(rank, spare) not in taken), None)
        if suit is None:
            raise CribbageError(f"{rank.symbol} is there five times, and a deck has only four.")
        cards.append(Card(rank, suit))
        taken.add(cards[-1])
    return tuple(cards)


def distinct(cards: Iterable[Card | str] | str) -> tuple[Card, ...]:
    """The cards, typed or already read, checked to come from one deck."""
    if isinstance(cards, str):
        return parse_cards(cards)
    read = tuple([card if isinstance(card, Card) else Card.parse(str(card)) for card in cards])
    if len({(card.rank, card.suit) for card in read}) < len(read):
        twice = next(card for place, card in enumerate(read) if card in read[:place])
        raise CribbageError(f"{twice} is there twice, and a deck has only one.")
    return read


def notation(cards: Iterable[Card]) -> str:
    """The writer to `parse_cards`."""
    return " ".join(map(str, cards))


def _ranks_and_suits(text: str) -> Iterator[tuple[Rank, Suit | None]]:
    """Pair each rank with the suit beside it, whichever of the two comes first."""
    rank: Rank | None = None
    suit: Suit | None = None
    for word in _words(text):
        if word in _RANKS:
            if rank:
                yield rank, None
            rank = _RANKS[word]
        elif word in _SUITS:
            if suit:
                break
            suit = _SUITS[word]
        else:
            raise _unreadable(word, after=rank)
        if rank and suit:
            yield rank, suit
            rank = suit = None
    if suit:
        raise CribbageError(f"{suit} has no rank. Add A, 2 to 10, J, Q or K, as in 5{suit}.")
    if rank:
        yield rank, None


def _words(text: str) -> Iterator[str]:
    # NFKC folds full-width letters. Marks and format characters (emoji selectors, a byte-order
    # mark, zero-width spaces) come along with pasted text and mean nothing.
    plain = unicodedata.normalize("NFKC", text).lower()
    plain = "".join(char for char in plain if unicodedata.category(char) not in ("Mn", "Cf"))
    for piece in _PIECE.findall(plain):
        words = _WORD.findall(piece)
        yield from (w for w in (words if "".join(words) == piece else [piece]) if w not in _FILLERS)


def _unreadable(word: str, after: Rank | None) -> CribbageError:
    shown = word[:_LONGEST_ECHO].upper()
    if "joker" in word or word == "🃏":
        return CribbageError("Cribbage has no jokers. Take that card out.")
    if word.isdigit():
        return CribbageError(f"There is no rank {shown}. Ranks are A, 2 to 10, J, Q and K.")
    if after:
        return CribbageError(f"There is no suit {shown} in {after.symbol}{shown}. Suits are C, D, H and S.")
    return CribbageError(f"{shown} is not a card. Type a rank and then a suit, as in 5H or JD.")
