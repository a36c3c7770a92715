"""A play, as players write it down."""

import re
from dataclasses import dataclass

from ..cards import from_one_deck, parse_any, plain
from ..errors import CribbageError
from ..game.events import Evidence, PegKind
from ..scoring.play import Ending, check_go, running_count, score_last
from ..scoring.written_play import WrittenCard, last_count

_GO = r"(?:go|pass(?:es|ed)?)!*"
_GAP = rf"(?:[\s,:;/=+\-‐–—−]|for|{_GO})"
# The count, and then perhaps the points: "(27)", "(15-2)", "[31 for 2]", "(30, go)". The key that takes back
# a card takes back one word, so the last bracket may be left open.
_BRACKET = rf"[(\[]\s*(?P<count>\d\d?)(?:{_GAP}+(?P<points>\d\d?))?{_GAP}*(?:[)\]]|$)"
_REMARK = re.compile(rf"{_BRACKET}|{_GO}|(?P<last>last(?:\W*card)?)!*")
_CARDS_IN_BRACKETS = re.compile(r"[(\[][^\w)\]]*\w")
# Among cards that are written apart, 23 is likelier to be the running count than a 2 and a 3.
_BARE_COUNT = re.compile(r"(?<!\w)(2\d|3[01])(?![\w♣♦♥♠])")


@dataclass(frozen=True, slots=True)
class EnteredPlay:
    text: str
    ending: Ending = Ending.MORE_CARDS

    def read(self) -> Evidence:
        """The last count, which ends with the card in dispute."""
        cards, typed = last_count(parse_play(self.text))
        ending = self.ending if typed is Ending.MORE_CARDS else typed
        score_last(cards)
        if ending is Ending.GO:
            check_go(running_count(cards))
        return Evidence(PegKind.PLAY, cards, go=ending is not Ending.MORE_CARDS)


def parse_play(text: str) -> list[WrittenCard]:
    """The cards of a play such as "K 10 7 go 4 (31-2) 9 last", each with what is written after it."""
    text = plain(text)
    remarks = list(_REMARK.finditer(text))
    _check_counts(text, has_counts=any(remark["count"] for remark in remarks))
    written = list[WrittenCard]()
    start = 0
    for remark in remarks:
        written += map(WrittenCard, parse_any(text[start : remark.start()]))
        start = remark.end()
        if written:
            written[-1] = _with_remark(written[-1], remark)
        elif remark["count"]:
            raise CribbageError("A number in brackets is the count, so it goes after a card, as in 7 8 (15).")
    written += map(WrittenCard, parse_any(text[start:]))
    from_one_deck([each.card for each in written])
    return written


def _check_counts(text: str, *, has_counts: bool) -> None:
    """Refuse a text in which a running count could be taken for cards, or a card for a count."""
    cards = _REMARK.sub(" ", text)
    if (number := _BARE_COUNT.search(cards)) and number[0] != text.strip():
        raise CribbageError(
            f"{number[0]} could be the count or two cards. Put a count in brackets, and space cards apart."
        )
    if has_counts and _CARDS_IN_BRACKETS.search(cards):
        raise CribbageError("Keep brackets for the count and its points, as in 7 8 (15-2).")


def _with_remark(card: WrittenCard, remark: re.Match[str]) -> WrittenCard:
    if remark["count"]:
        if card.running_count is not None:
            raise CribbageError(f"The {card.card.name} has two brackets. Use one, as in 7 8 (15-2).")
        points = int(remark["points"]) if remark["points"] else None
        card = card._replace(running_count=int(remark["count"]), points=points)
    return card._replace(
        go=card.go or bool(re.search(_GO, remark[0])), last=card.last or bool(remark["last"])
    )
