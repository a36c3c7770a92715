import random

import pytest

from cribbage_assist import CribbageError, parse_cards
from cribbage_assist.cards import DECK, Card, notation
from tests.shared import OWN_CASES, cases


def test_cards_as_people_type_them():
    for case in cases("typed_cards.csv", OWN_CASES):
        if case["means"].startswith("error"):
            with pytest.raises(CribbageError):
                parse_cards(case["typed"])
        else:
            assert notation(parse_cards(case["typed"])) == case["means"]


@pytest.mark.parametrize(
    ("typed", "means"),
    [
        ("", ""),
        ("\ufeff5h\r\n10 S\u00a0jd\u200b", "5H 10S JD"),
        ("５Ｈ，ＪＤ", "5H JD"),
        ("AsAcAdAh", "AS AC AD AH"),
        ("tstdkh", "10S 10D KH"),
        ("H5 S10", "5H 10S"),
        ("the Queen of Hearts & 2❤️.", "QH 2H"),
        ("['5H', '6C']", "5H 6C"),
    ],
)
def test_pasted_and_run_together(typed, means):
    assert notation(parse_cards(typed)) == means


@pytest.mark.parametrize(
    ("typed", "names"),
    [
        ("5H 5h", "5H is there twice"),
        ("5H 7", "7 has no suit"),
        ("7 5H", "7 has no suit"),
        ("11H", "no rank 11"),
        ("1S", "no rank 1"),
        ("5X", "no suit X"),
        ("5H D", "D has no rank"),
        ("Joker", "no jokers"),
        ("5H banana", "“banana” is not a card"),
    ],
)
def test_a_refusal_names_the_card(typed, names):
    with pytest.raises(CribbageError, match=names):
        parse_cards(typed)


def test_every_card_reads_back_from_its_notation_name_and_repr():
    for card in DECK:
        assert parse_cards(str(card)) == parse_cards(card.name) == (card,)
        assert eval(repr(card), {"Card": Card}) == card


def test_any_text_is_cards_or_a_sentence():
    dice = random.Random(1)
    pieces = [*"A23456789TJQKCDHS10 ,-♥♠\0\ud800²٣ßİ<", "of", "ten", "hearts", "9" * 5000]
    for _ in range(5000):
        try:
            cards = parse_cards("".join(dice.choices(pieces, k=dice.randrange(8))))
        except CribbageError as error:
            assert len(str(error)) < 120
        else:
            assert parse_cards(notation(cards)) == cards
