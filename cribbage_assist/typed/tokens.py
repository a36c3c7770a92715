"""Cutting typed text into tokens. Nothing is dropped or refused here: that is the grammar's job."""

import re
import unicodedata
from collections.abc import Sequence
from enum import Enum, auto
from typing import NamedTuple

from ..cards import AnyCard, BareRank, Card, Rank, Suit
from ..errors import CribbageError

# A whole deck, with every card spelt out, is half of this.
LONGEST_TEXT = 2000
MARKS = frozenset(",;:/\\|+.-_~*^†!?·•、<>→()[]{}'\"")

RANK_NAMES = {rank.name.lower(): rank for rank in Rank} | {"deuce": Rank.TWO, "knave": Rank.JACK}
_RANKS = RANK_NAMES | {rank.symbol.lower(): rank for rank in Rank} | {"t": Rank.TEN, "0": Rank.TEN}
_PLURALS = {f"{name}'s": rank for name, rank in _RANKS.items()}
_PLURALS |= {"sixes" if name == "six" else f"{name}s": rank for name, rank in RANK_NAMES.items()}
SUITS = {"❤": Suit.HEARTS} | {
    word: suit
    for suit, outline in zip(Suit, "♧♢♡♤", strict=True)
    for word in (suit.lower(), suit.name.lower(), suit.name.lower()[:-1], suit.symbol, outline)
}
_STRAIGHT = str.maketrans("‘’ʼ`“”‐–—−", "''''\"\"----")
# "Go" ends a word only beside a digit, as in "7k72go6", and so "ago" stays whole.
_GO = r"(?<=\d)go|go(?=\d)"
_WORD = rf"(?:(?!{_GO})[^\W_]|[♣♦♥♠♧♢♡♤❤]|(?<=\w)'(?=\w))+"
_TOKEN = re.compile(rf"(\s*)(w/|{_GO}|{_WORD}|\S)|\s+", re.IGNORECASE)
# A rank or suit that is spelt out cannot touch other letters, so "tenth" is not a ten and a ten of hearts.
_NAMES = "|".join(name for name in (*_RANKS, *SUITS) if name.isalpha() and len(name) > 1)
_PART = re.compile(rf"(?<![a-z])(?:{_NAMES})(?![a-z])|10|.")


class Kind(Enum):
    RANK = auto()
    """One rank with no suit: "5", "J", "jack"."""
    CARDS = auto()
    """Any other word that is wholly cards: "5H", "♥5", "555J"."""
    SUIT = auto()
    PLURAL = auto()
    """Several of one rank: "sevens", "7's"."""
    MARK = auto()
    WORD = auto()
    """Anything else, whether or not the grammar knows it."""


class Token(NamedTuple):
    kind: Kind
    text: str
    """In lower case, with straight quotes and plain dashes."""
    typed: str
    space: str
    """The white space before it."""
    cards: tuple[AnyCard, ...] = ()
    shape: str = ""
    """How its cards are written, with r for each rank and s for each suit: "5H" is "rs"."""

    @property
    def quoted(self) -> str:
        return f"“{self.typed[:20]}{'…' if self.typed[20:] else ''}”"


def tokens(text: str) -> list[Token]:
    if len(text) > LONGEST_TEXT:
        raise CribbageError("That is too long to be a list of cards.")
    # NFKC folds full-width letters. It takes each character alone, since its time on a whole text can grow
    # with the square of the length. Emoji selectors, a byte-order mark and zero-width spaces mean nothing.
    text = "\n".join(text.splitlines())
    visible = (char for char in text if unicodedata.category(char) not in ("Mn", "Me", "Cf"))
    text = "".join(unicodedata.normalize("NFKC", char) for char in visible)
    found = _TOKEN.finditer(text.translate(_STRAIGHT))
    return [_token(each[2].lower(), text[slice(*each.span(2))], each[1]) for each in found if each[2]]


def _token(word: str, typed: str, space: str) -> Token:
    if word in _PLURALS:
        return Token(Kind.PLURAL, word, typed, space, (BareRank(_PLURALS[word]),))
    parts = _PART.findall(word)
    shape = "".join("r" if part in _RANKS else "s" if part in SUITS else "?" for part in parts)
    if not re.fullmatch("(rs?)+|(sr)+", shape):
        kind = Kind.SUIT if shape == "s" else Kind.MARK if word in MARKS else Kind.WORD
        return Token(kind, word, typed, space, shape="s" if kind is Kind.SUIT else "")
    step = -1 if shape[0] == "s" else 1  # From a rank to its suit.
    cards = tuple(
        card(_RANKS[part], SUITS.get(parts[at + step]) if at + step < len(parts) else None)
        for at, part in enumerate(parts)
        if part in _RANKS
    )
    return Token(Kind.RANK if shape == "r" else Kind.CARDS, word, typed, space, cards, shape)


def joined(found: Sequence[Token]) -> Token:
    """Several tokens as one, for a phrase or for quoting them in a refusal."""
    typed = "".join(each.space + each.typed for each in found).lstrip()
    shape = "".join(each.shape for each in found)
    return Token(Kind.CARDS, typed.lower(), typed, found[0].space, shape=shape)


def card(rank: Rank, suit: Suit | None) -> AnyCard:
    return Card(rank, suit) if suit else BareRank(rank)
