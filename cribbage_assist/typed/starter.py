"""Which typed card is the starter, from what is written between the cards.

Gap n lies before card n, and the last gap follows the last card. Each function gives the places of the cards
that may be the starter, the likeliest first. One place is an answer, and several are a question.
"""

import re
from collections import Counter
from collections.abc import Sequence
from itertools import pairwise

from .phrases import STARTER_WORDS

_LABEL = f"(?:{'|'.join(STARTER_WORDS)})"
# A label that is closed off from the next card, as in "5D (cut) JD", is about the card before it.
_LABEL_AFTER = re.compile(rf"{_LABEL}( card)?\s*[)\]}},;|/.]|(is|was) (the )?{_LABEL}")
_DIVIDER = re.compile(r"[|+/;:()\[\]]|hand|with")


def labelled(gaps: Sequence[str]) -> list[int]:
    """The cards that a label names, that a star touches, or that stand alone in brackets."""
    last = len(gaps) - 2
    places = [
        place
        for place, (before, after) in enumerate(pairwise(gaps))
        if re.search(r"[*^†]$", before)
        or re.match(r"[*^†]", after)
        or (re.search(r"[(\[{<]\s*$", before) and re.match(r"\s*[)\]}>]", after))
    ]
    if len(places) > 2:  # On so many cards, a mark is only a separator.
        places = []
    for gap, text in enumerate(gaps):
        if re.search(_LABEL, text):
            is_after = _LABEL_AFTER.search(text) or (gap == 1 and last > 1)
            beside = [each for each in ((gap - 1, gap) if is_after else (gap, gap - 1)) if 0 <= each <= last]
            # The starter is usually written first or last. Elsewhere, the label could be about either card.
            places += beside[:1] if beside[:1] in ([0], [last]) else beside
    return list(dict.fromkeys(places))


def singled_out(gaps: Sequence[str]) -> list[int]:
    """The starter among all five cards of a hand: one that is marked or set apart, or else the last."""
    last, inner = len(gaps) - 2, gaps[1:-1]
    divided = [gap for gap, text in enumerate(inner, start=1) if _DIVIDER.search(text)]
    set_apart = [0] if divided == [1] else [last] if divided == [last] else []
    if named := list(dict.fromkeys([*labelled(gaps), *set_apart])):
        return named
    # Nothing names the starter, so any card that is written unlike the others may be it. Extra space on only
    # one side of a card in the middle is a slip, and the gap before the last card is always free.
    counts = Counter(inner)
    usual = min(inner, key=lambda text: (-counts[text], len(text)))
    is_wide = [True, *(text not in usual for text in inner)]
    is_first_marked = bool(gaps[0][-1:].strip()) and not gaps[-1]
    has_mark = [is_first_marked, *(text != "" and text.strip() != usual.strip() for text in inner[:-1])]
    odd = [
        place for place in range(last) if all(is_wide[place : place + 2]) or any(has_mark[place : place + 2])
    ]
    return [last, *odd] if is_wide[last] or odd[:1] != [0] else [*odd, last]
