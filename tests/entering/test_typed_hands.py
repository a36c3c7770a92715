"""Hands as players write them."""

import random

import pytest

from cribbage_assist import CribbageError, parse_cards
from cribbage_assist.cards import notation
from cribbage_assist.entering.places import typed as fill
from cribbage_assist.entering.typed_play import parse_play
from cribbage_assist.scoring.hand import Hand


def parse_hand(text, starter=""):
    return fill(Hand(), text, starter)


@pytest.mark.parametrize(
    ("typed", "means"),
    [
        *((apart.join("44433"), "4 4 4 3 3") for apart in ("", *" -,./_–—−+;·\\\t\n", ", ", " - ")),
        ("0♦J♥Q♠A♣9♦", "10D JH QS AC 9D"),
        ("5♥5♦5♠J♣5♣", "5H 5D 5S JC 5C"),
        ("55105j", "5 5 10 5 J"),
        ("1010tJ0", "10 10 10 J 10"),
        ("akQjT", "A K Q J 10"),
        ("A23４５", "A 2 3 4 5"),
        ("5h 5 5 Jd 5D", "5H 5 5 JD 5D"),
        ("ace, two, three, four and king", "A 2 3 4 K"),
        ("5-5-5-J (4)", "5 5 5 J 4"),
        ("5 5 5 J with 4 cut", "5 5 5 J 4"),
        ("4 | 5 5 5 J", "5 5 5 J 4"),
        ("[4] 555J", "5 5 5 J 4"),
        ("Starter: 4, hand: 5 5 5 J", "5 5 5 J 4"),
        ("cut 4 5 5 5 J", "5 5 5 J 4"),
        ("cut a 5 5 5 j", "5 5 5 J A"),
        ("cut a 4, 5 5 5 J", "5 5 5 J 4"),
        ("a 2 3 a 4", "A 2 3 A 4"),
        ("aa 2 3 4", "A A 2 3 4"),
        ("2 7S 2 8S 9", "2 7S 2 8S 9"),
        ("Two sevens, two eights and a nine.", "7 7 8 8 9"),
        ("5D* JD 5C 5S 5H", "JD 5C 5S 5H 5D"),
        ("JD 5C (5D) 5S 5H", "JD 5C 5S 5H 5D"),
        ("hearts 3 6 7 Q clubs 9", "3H 6H 7H QH 9C"),
        ("4H\r\n5C\n6S\n10D\nJD", "4H 5C 6S 10D JD"),
        ("5 J555", "J 5 5 5 5"),
        ("234 4 5", "2 3 4 4 5"),
    ],
)
def test_a_hand_with_its_starter_last(typed, means):
    assert notation(parse_hand(typed).cards) == means


@pytest.mark.parametrize(
    ("typed", "names"),
    [
        ("1 2 3 4 5", "Type A for an ace"),
        ("12345", "Type A for an ace"),
        ("5 5 11 12", "no rank 11"),
        ("5-5-X-X", "say which: 10, J, Q or K"),
        ("three 5s J 5", "“three 5s” could be read in two ways"),
        ("5 5 jacks", "“jacks” is not a card. List each one, as in J J"),
        ("5 5 5 and a jack", "In “a jack”, “a” could be an ace"),
        ("5 ♥6 ♠7", "which cards “♥6” gives a suit to"),
        ("♥2 4 8 Q ♣6", "which cards “♥2” gives a suit to"),
        ("hearts 2 4 8 Q  6", "which cards “hearts” gives a suit to"),
        ("2 7s 2 8s 9", "“2 7s” could be read in two ways. Type 7 7, or 2 7S"),
        ("4 5 6 and a 10", "In “a 10”, “a” could be an ace"),
        ("4 5 6 J with a heart", "“a heart” is not a card"),
        ("4 5 6 J is 8", "“is” is not a card"),
        ("4 5 6 J = 8", "“=” is not a card"),
        ("crib 2H 4H 6H 8H QS", "“crib” is not a card"),
        ("4 5 Dad’s 6", "“Dad’s” is not a card"),
        ("10100tT", "10 is there five times"),
        ("5 5 5 5 5H", "5 is there five times"),
    ],
)
def test_a_hand_that_is_ambiguous_or_impossible_gets_a_sentence(typed, names):
    with pytest.raises(CribbageError, match=names):
        parse_hand(typed)


def test_any_text_is_cards_that_read_back_or_a_sentence():
    dice = random.Random(2)
    pieces = [*"A23456789TJQKCDHS10X ,-|(♥\0\ud800²٣<", "go", "last", "cut", "two ", "9" * 5000]
    for _ in range(3000):
        text = "".join(dice.choices(pieces, k=dice.randrange(9)))
        try:
            hand = parse_hand(text).cards
            assert parse_hand(notation(hand)).cards == hand
            parse_play(text)
        except CribbageError as error:
            assert len(str(error)) < 120


@pytest.mark.parametrize(
    "typed",
    [
        *(f"5D{gap}JD 5C 5S 5H" for gap in ("  ", "\t", " - ", ", ", "-", " * ", " \u00a0")),
        "5D JD5C5S5H", "5D JD-5C-5S-5H", "5D JD, 5C, 5S, 5H", "5♦  J♦ 5♣ 5♠ 5♥", "5 D  J D 5 C 5 S 5 H",
        "5H 5C 5S 5D (cut) JD", "JD 5C  5D  5S 5H", "JD 5C cut 5D 5S 5H",
        "5D  JD 5C 5S  5H", "~5D JD 5C 5S 5H",
        "JD 5C * 5D 5S 5H", "*5D *5C JD 5S 5H", "cut 5D 5C 5S 5H | JD",
    ],
)  # fmt: skip
def test_a_layout_that_singles_out_another_card_leaves_the_starter_unclear(typed):
    assert parse_hand(typed).is_loose


@pytest.mark.parametrize(
    "typed",
    [
        "JD 5C 5S 5H  5D", "JD  5C  5S  5H  5D", "JD 5C  5S 5H 5D", "JD,5C, 5S,5H,5D",
        "JD, 5C, 5S, 5H and 5D",
        "  JD 5C 5S 5H 5D ", "JD  5C 5S 5H | 5D", "J555 5", "J D 5 C 5 S 5 H 5 D", "5D | JD 5C  5S 5H",
    ],
)  # fmt: skip
def test_a_layout_that_does_not_is_read_with_no_question(typed):
    assert not parse_hand(typed).is_loose


def test_a_mark_holds_before_the_hand_is_whole_and_must_agree_with_the_starters_box():
    assert str(parse_hand("*9S 2H 4H").starter) == "9S"
    assert notation(parse_hand("*9S 2H 4H 8H QH", "9").cards) == "2H 4H 8H QH 9S"
    with pytest.raises(CribbageError, match="9S is marked as the starter, but its box has QH"):
        parse_hand("*9S 2H 4H 8H QH", "QH")
    with pytest.raises(CribbageError, match="9S is marked as the starter"):
        parse_cards("*9S 2H 4H 8H QH")


def test_an_article_is_asked_about_only_if_an_ace_would_make_a_whole_hand():
    assert notation(parse_hand("4 5 6 and a 10", "5").cards) == "4 5 6 10 5"
    for blank, text, starter in ((Hand(), "4 5 6 and a 10", "10"), (Hand(dealt=6), "3 4 5 6 and a 10", "")):
        with pytest.raises(CribbageError, match="could be an ace"):
            fill(blank, text, starter)


def test_the_starter_is_asked_about_if_what_was_said_of_suits_makes_it_matter():
    assert fill(Hand(nobs=True), "5  5 5 5 J", "").needs_starter
    assert not fill(Hand(), "5  5 5 5 J", "").needs_starter
