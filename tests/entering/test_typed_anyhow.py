"""Cards in every accepted style read back as themselves, and other words never turn them into other cards.

Set WORDS to a file with a word on each line to try all of those words as well.
"""

import os
import random
import re
from contextlib import suppress
from pathlib import Path

import pytest

from cribbage_assist import CribbageError, parse_cards
from cribbage_assist.cards import DECK, BareRank, Rank, notation
from cribbage_assist.entering.places import typed
from cribbage_assist.entering.typed_play import parse_play
from cribbage_assist.scoring.hand import Hand
from cribbage_assist.typed.tokens import RANK_NAMES, SUITS
from tests.rounds import rounds

# Many are spelt with the letters of ranks and suits, or begin with the name of a rank.
_WORDS = """at as ah ad that task ask act attack tact hat cat sat had has ha Dad dash cash Kat Kath Tad Thad
Asa Taj Jac aha aka ta tenth sixth eighth tent aced hearth Jackie 7th 10th 2nd it's
Ann's I I'd an and the then of on with is was my for to too ate go ago last card cut hand crib pair run nobs
points Ada DJ St Bob Zoë O'Neil please well hmm ok"""
WORDS = _WORDS.split()
MARKS = [*",;:/|+&.-–_~*!?()[]'\"=#@…", "?!", "--"]
# A word that names a card is a card, wherever it stands. So is "as" among cards that have suits.
CARD_WORDS = {
    *RANK_NAMES,
    *SUITS,
    *"atjqk",
    "sixes",
    *(f"{name}{s}" for name in RANK_NAMES for s in ("s", "'s")),
    *(rank + suit for rank in "tjqk" for suit in "cdhs"),
}


def spelt(card, dice):
    return f"{card.rank.name} {dice.choice(['of ', ''])}{card.suit.name}" if card.suit else card.rank.name


CARD_STYLES = [
    lambda card, _: str(card),
    lambda card, dice: str(card).replace("10", dice.choice("T0")),
    lambda card, _: f"{card.rank.symbol}{card.suit.symbol if card.suit else ''}",
    lambda card, _: f"{card.rank.symbol} {card.suit or ''}".strip(),
    spelt,
]
SUIT_FIRST = [
    lambda card, _: f"{card.suit.symbol}{card.rank.symbol}",
    lambda card, _: f"{card.suit}{card.rank.symbol}",
    lambda card, _: f"{card.suit.name} {card.rank.symbol}",
]
LAYOUTS = [
    *("{held}{apart}{cut}", "{held}  {cut}", "{held} | {cut}", "{held} ({cut})", "{held} and {cut}"),
    *("{held} with a {cut}", "{held} w/ {cut}", "{held} on an {cut}", "{held}, cut is {cut}"),
    *("{held} with {cut} cut", "{held}, and the starter was the {cut}", "{held} *{cut}"),
    *("{cut} | {held}", "[{cut}] {held}", "*{cut} {held}", "{cut} (cut) {held}", "cut {cut} | {held}"),
    *("Starter: {cut}, hand: {held}", "{cut} is the cut card; my hand is {held}"),
]


def dealt(dice, size, suits):
    return [card if dice.random() < suits else BareRank(card.rank) for card in dice.sample(DECK, size)]


def test_any_hand_in_any_accepted_style_reads_back_as_itself():
    dice = random.Random(1)
    for _ in range(rounds(20_000, quick=3000)):
        suits = dice.choice([0, 1, 1, 0.5])
        *held, cut = cards = dealt(dice, 5, suits)
        style = dice.choice(CARD_STYLES + SUIT_FIRST * (suits == 1))
        words = [style(card, dice) for card in cards]
        is_short = style in CARD_STYLES[:3] + SUIT_FIRST[:2]
        apart = dice.choice([" ", ", ", ",", "\t", " - ", *(["", "-", "."] if is_short else [])])
        layouts = [each for each in LAYOUTS if style is not SUIT_FIRST[2] or " a " not in each]
        text = dice.choice(layouts).format(held=apart.join(words[:4]), apart=apart, cut=words[4])
        text = dice.choice([str.upper, str.lower])(text) + dice.choice(["", "", "?", "!", ".", " "])
        try:
            hand = typed(Hand(), text, "")
        except CribbageError as error:
            # Only a mixture can bring a question: among ranks alone, "2 7s" may be two sevens.
            assert suits == 0.5 and re.search("two ways|could be", str(error)), text
        else:
            assert (list(hand.held), hand.starter) == (held, cut), text


def with_noise(dice, cards, word):
    """The cards as text, with the word and perhaps more words or marks put anywhere."""
    parts = (
        [dice.choice([str, str.lower])(str(card)) for card in cards] if cards[0].suit else [*map(str, cards)]
    )
    if not cards[0].suit:  # After "and", a small a is an article.
        parts = [part if part == "A" else part.lower() for part in parts]
    for extra in [word, *dice.choices(WORDS + MARKS, k=dice.randrange(3))]:
        at = dice.randrange(len(parts) + 1)
        if extra in MARKS and at < len(parts) and dice.random() < 0.5:
            parts[at] = dice.choice([extra + parts[at], parts[at] + extra])
        elif not (cards[0].suit and extra.lower() in ("as", "ah", "ad", "ac")):
            parts.insert(at, extra)
    # Brackets that close round a number make it a play's count, so those are left open.
    return re.sub(r"(?<=[(\[])(\W*\d+[^\w)\]]*)[)\]]", r"\1", " ".join(parts))


def read_hand(text):
    hand = typed(Hand(), text, "")
    if hand.missing:
        raise CribbageError("Not a whole hand, so there is no total.")
    return sorted(map(str, hand.cards))


@pytest.mark.parametrize(
    ("read", "order", "suits"),
    [
        (read_hand, sorted, 0),
        (read_hand, sorted, 1),
        (lambda text: [str(each.card) for each in parse_play(text)], list, 0),
        (lambda text: [str(each.card) for each in parse_play(text)], list, 1),
        (lambda text: notation(parse_cards(text)).split(), list, 1),
    ],
)
def test_words_and_marks_put_anywhere_give_the_same_cards_or_a_refusal(read, order, suits):
    dice, wrong, same = random.Random(2), [], 0
    more = Path(os.environ["WORDS"]).read_text(encoding="utf-8").split() if "WORDS" in os.environ else []
    for word in (WORDS + MARKS) * rounds(100, quick=20) + [
        each for each in more * 4 if each.lower() not in CARD_WORDS
    ]:
        cards = dealt(dice, 5 if order is sorted else dice.randrange(2, 9), suits)
        text = with_noise(dice, cards, word)
        with suppress(CribbageError):
            if read(text) == order(map(str, cards)):
                same += 1
            else:
                wrong.append(text)
    assert not wrong and same, wrong


@pytest.mark.parametrize("count", [2, 3, 4])
def test_several_of_a_rank(count):
    for rank in Rank:
        several = [BareRank(rank)] * count
        plural = "sixes" if rank is Rank.SIX else f"{rank.name}s"
        for text in (f"{count} {rank.symbol}’s", f"{count} {rank.name}'s", f"{Rank(count).name} {plural}"):
            assert [each.card for each in parse_play(text)] == several
        with pytest.raises(CribbageError, match="two ways"):
            parse_play(f"{count} {rank.symbol}s")
