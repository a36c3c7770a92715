"""A typed hand, or any other list of cards. Every word must have a place here, or the text is refused.

    list   = before phrase (after before phrase)... after
    before = [join] [["the" | "my"] label ["card"] ["is" | "was"]] ["the"]      with the cut is
    after  = [["is" | "was"] ["the"] label ["card"]]                            is the starter
    join   = "and" | "&" | "then" | "plus" | "with" | "w/" | "on"
    label  = "hand" | "starter" | "cut"

Marks such as commas, dashes and brackets may stand anywhere among these words. `phrases` has the ways to
write the cards themselves, and `starter` finds which card the labels, marks and spacing single out.
"""

import re
from collections.abc import Collection, Iterable, Sequence
from typing import NamedTuple

from ..cards import NOTATION, AnyCard, BareRank, Card, from_one_deck, only
from ..errors import CribbageError
from .phrases import JOINS, STARTER_WORDS, phrases, settled, unplaced
from .starter import labelled
from .tokens import LONGEST_TEXT, Kind, Token

_LABEL = f"(hand|{'|'.join(STARTER_WORDS)}) (card )?"
_BEFORE = f"(({'|'.join(JOINS)}) )?((the |my )?{_LABEL}(is |was )?)?(the )?"
_AFTER = f"((is |was )?(the )?{_LABEL})?"


class TypedCards(NamedTuple):
    cards: tuple[AnyCard, ...]
    """In the order given."""
    gaps: Sequence[str]
    """What is written before each card, and then what is written after the last."""


def parse_list(text: str, whole: Collection[int] = ()) -> TypedCards:
    """`whole` is how many cards would make a whole hand, which can settle a word that has two readings."""
    # The app's own notation, which is what taps and links send, has no word with two readings.
    words = text.split(" ")
    if len(text) <= LONGEST_TEXT and all(word in NOTATION for word in words):
        return TypedCards(
            from_one_deck([NOTATION[word] for word in words]), ["", *" " * (len(words) - 1), ""]
        )
    found, gaps, between = phrases(text), [""], list[Token]()
    for token, cards, _ in found:
        gaps[-1] += token.space + ("" if cards else token.text)
        if cards:
            _check(between, _AFTER + _BEFORE if gaps[1:] else _BEFORE)
            gaps, between = gaps + [""] * len(cards), []
        elif token.kind is not Kind.MARK:
            between.append(token)
    _check(between, _AFTER + _BEFORE if gaps[1:] else _BEFORE)
    return TypedCards(settled(found, whole), gaps)


def _check(words: list[Token], grammar: str) -> None:
    """Refuse the first word that the grammar has no place for."""
    text = "".join(f"{word.text} " for word in words)
    if not re.fullmatch(grammar, text):
        placed = re.match(grammar, text)
        raise unplaced(words[placed[0].count(" ") if placed else 0])


def parse_any(text: str) -> tuple[AnyCard, ...]:
    """Read cards as `parse_cards` does, but allow a rank with no suit: "4-4-4-3", "55jq", "5H 7"."""
    cards, gaps = parse_list(text)
    if (starters := labelled(gaps)) and starters != [len(cards) - 1]:
        raise CribbageError(
            f"{cards[starters[0]]} is marked as the starter. Put it last, or take the mark off."
        )
    return cards


def parse_cards(text: str) -> tuple[Card, ...]:
    """Read cards such as "5H 10c", "5♥J♦" or "jack of diamonds", in the order given.

    Raises CribbageError, naming the word, for one that is unreadable or a card that is repeated.
    """
    cards = []
    for card in parse_any(text):
        if isinstance(card, BareRank):
            raise CribbageError(f"{card} has no suit. Add C, D, H or S, as in {card}H.")
        cards.append(card)
    return tuple(cards)


def parse_card(text: str) -> Card:
    card = NOTATION.get(text)
    return card if isinstance(card, Card) else only(parse_cards(text))


def distinct(cards: Iterable[Card | str] | str) -> tuple[Card, ...]:
    """The cards, typed or already read, checked to come from one deck."""
    if isinstance(cards, str):
        return parse_cards(cards)
    return from_one_deck([card if isinstance(card, Card) else parse_card(str(card)) for card in cards])
