"""A typed play. Every word must have a place here, or the text is refused.

    play    = (["and" | "then"] ["the"] phrase remark...)...
    remark  = "go" | "pass" | "last" ["card"] | "(" score ")"
    score   = count [["for" | "+"] points] | ("for" | "+") points        (27)  (15-2)  (15 for two)  (+2)

Marks such as commas and dashes may stand anywhere, and so may "go" inside a score. `typed.phrases` has the
ways to write the cards. Outside brackets, a number that could be a score is refused.
"""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise

from ..errors import CribbageError
from ..game.events import Evidence, PegKind
from ..scoring.play import LIMIT, Ending, check_go, running_count, score_last
from ..scoring.spoken import NUMBERS
from ..scoring.written_play import WrittenCard, last_count
from ..typed.phrases import Phrase, phrases, settled, unplaced
from ..typed.tokens import Kind, Token, joined

_GO = ("go", "pass", "passes", "passed")
_NUMBERS = {
    word: number for number, name in enumerate(NUMBERS) for word in (str(number), name.replace("-", " "))
}
_NUMBER = "|".join(sorted(_NUMBERS, key=len, reverse=True))
_SCORE = re.compile(
    rf"(?:(?P<count>{_NUMBER}) )?(?:(?:for |\+ |= )?(?P<points>{_NUMBER}) (?:points? |pts? )?)?"
)
_BRACKETS = "Keep brackets for the count and its points, as in 7 8 (15-2)."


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
    found, at = phrases(text), 0
    written, listed = list[WrittenCard](), list[Phrase]()
    while at < len(found):
        token, cards, _ = found[at]
        if bracket := _score_at(found, at):
            written[-1:] = [_with_score(written, bracket)]
        elif token.text in _GO:
            written[-1:] = [each._replace(go=True) for each in written[-1:]]
        elif token.text == "last" or (token.text == "card" and at and found[at - 1].token.text == "last"):
            written[-1:] = [each._replace(last=True) for each in written[-1:]]
        elif token.text.isdecimal() and 10 < int(token.text[:3]) <= LIMIT and found[1:]:
            raise CribbageError(
                f"{token.quoted} could be the count. Put a count in brackets, and space cards apart."
            )
        elif not (cards or token.kind is Kind.MARK or token.text in ("and", "&", "then", "the")):
            raise unplaced(token)
        if not bracket:
            written += map(WrittenCard, cards)
            listed.append(found[at])
        at += len(bracket) or 1
    _check_ties(listed, has_scores=len(listed) < len(found))
    settled(listed)
    return written


def _score_at(found: Sequence[Phrase], at: int) -> list[Token]:
    """The tokens of the bracket that opens here, if it begins as a score does. Otherwise none."""
    ahead = [each.token for each in found[at : at + 16]]
    if ahead[0].text not in "([" or not ahead[1:] or ahead[1].text not in (*_NUMBERS, "+", "for"):
        return []
    end = next((place for place, each in enumerate(ahead) if each.text in ")]"), None)
    # The last bracket may be left open, so long as its number cannot be a card.
    if end is None and (found[at + 16 :] or _NUMBERS.get(ahead[1].text, 0) <= 10):
        raise CribbageError(f"{joined(ahead[:2]).quoted} is not closed. {_BRACKETS}")
    return ahead if end is None else ahead[: end + 1]


def _with_score(written: Sequence[WrittenCard], bracket: Sequence[Token]) -> WrittenCard:
    quoted = joined(bracket).quoted
    words = [each.text for each in bracket if each.kind is not Kind.MARK or each.text == "+"]
    if not (score := _SCORE.fullmatch("".join(f"{word} " for word in words if word not in _GO))):
        raise CribbageError(f"{quoted} is not a score. {_BRACKETS}")
    if not written:
        raise CribbageError(f"{quoted} is a score, so it goes after a card, as in 7 8 (15).")
    card, count, points = written[-1], _NUMBERS.get(score["count"]), _NUMBERS.get(score["points"])
    if card.points is not None or (card.running_count and count is not None):
        raise CribbageError(f"The {card.card.name} has two brackets. Use one, as in 7 8 (15-2).")
    go = card.go or any(word in _GO for word in words)
    return card._replace(running_count=card.running_count or count, points=points, go=go)


def _check_ties(listed: Sequence[Phrase], *, has_scores: bool) -> None:
    """Refuse what may be a score that is tied to its card by a mark, as in "7 7 +2" or "4/4 3/7".

    A mark that also joins the play's first three cards, as in "7-8-9", is only a separator. So is a pause
    such as a comma.
    """
    places = [at for at, each in enumerate(listed) if each.cards]
    steps = [[each.token for each in listed[start : end + 1]] for start, end in pairwise(places)]
    ties = ["".join(each.space + each.text for each in step[1:-1]) + step[-1].space for step in steps]
    for step, tie in zip(steps, ties, strict=True):
        if has_scores and re.search(r"[(\[]\s*$", tie):
            raise CribbageError(f"{step[-1].quoted} is a card in brackets. {_BRACKETS}")
        is_pause = not tie.strip() or re.search(r"[a-z&,;>→()\[\]]|[.|/]\s", tie)
        if step[-1].text in _NUMBERS and not is_pause and set(ties[:2]) != {tie}:
            raise CribbageError(
                f"{joined(step).quoted} could be two cards, or a card and its score. "
                "Space cards apart, and put a score in brackets."
            )
