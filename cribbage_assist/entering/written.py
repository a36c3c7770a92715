"""A whole hand, as players write it down."""

import re
from contextlib import suppress
from itertools import pairwise
from typing import NamedTuple

from ..cards import AnyCard, parse_any, plain
from ..errors import CribbageError
from ..scoring.show import HAND_SIZE, SHOW_SIZE

_SETS_APART = re.compile(r"[|+/;:()\[\]]|\b(?:hand|starter|cut|with)\b")
_GAP = re.compile(r"(?:[^\w♣♦♥♠♧♢♡♤❤]|_|\b(?:starter|cut)\b)+")
_STARTER_FIRST = re.compile(r"\W*(the )?(starter|cut)\b")


class WrittenHand(NamedTuple):
    cards: tuple[AnyCard, ...]
    """In the order given, except that a starter which is set apart at the front goes last."""
    is_starter_unclear: bool = False
    """There are five cards, and their layout suggests that the last may not be the starter."""


def parse_hand(text: str) -> WrittenHand:
    cards, text = parse_any(text), plain(text)
    sizes = [len(group) for part in _SETS_APART.split(text) if (group := parse_any(part))]
    if sizes == [1, HAND_SIZE] or (sizes == [SHOW_SIZE] and _STARTER_FIRST.match(text)):
        return WrittenHand((*cards[1:], cards[0]))
    if len(cards) != SHOW_SIZE or sizes == [HAND_SIZE, 1]:
        return WrittenHand(cards)
    return WrittenHand(cards, _singles_out_another(_gaps(text, cards)))


def _gaps(text: str, cards: tuple[AnyCard, ...]) -> list[str]:
    """What is written between each card and the next."""
    gaps = [""] * (len(cards) + 1)
    for gap in _GAP.finditer(text):
        with suppress(CribbageError):  # A gap inside a card, as in "5 H", leaves half a card on each side.
            before = parse_any(text[: gap.start()])
            if before + parse_any(text[gap.end() :]) == cards:
                gaps[len(before)] += gap[0]
    return gaps[1:-1]


def _singles_out_another(gaps: list[str]) -> bool:
    """Whether the first four cards have unlike marks between them, or one has unusual space all round it.

    Extra space on only one side of a card in the middle is a slip, and singles out nothing.
    """
    usual = min(gaps, key=lambda gap: (-gaps.count(gap), len(gap)))
    is_unusual = [True, *(gap != usual for gap in gaps)]
    has_unlike_marks = len({gap.strip() for gap in gaps[:-1]}) > 1
    return has_unlike_marks or any(before and after for before, after in pairwise(is_unusual))
