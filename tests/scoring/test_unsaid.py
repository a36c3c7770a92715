import random

import pytest

from cribbage_assist import CribbageError
from cribbage_assist.cards import DECK, BareRank, parse_any
from cribbage_assist.scoring.show import count_hand
from cribbage_assist.scoring.unsaid import ANY_FLUSH, FiveCards, SuitPoints


def show(cards, crib=False):
    *held, starter = parse_any(cards)
    return FiveCards(tuple(held), starter, crib)


def deals(seed, number):
    """Drawn from few suits and with the jacks to hand, so that flushes and nobs are common."""
    dice = random.Random(seed)
    for _ in range(number):
        pool = [card for card in DECK if card.suit in dice.choice(["C", "CCH", "CDHS"]) or card.rank == 11]
        yield dice.sample(pool, 5), dice.random() < 0.5, dice


def test_whatever_suits_are_left_out_the_player_can_say_the_true_count():
    for (*held, starter), crib, dice in deals(1, 400):
        true = count_hand(held, starter, crib=crib)
        points = {each.kind: each.points for each in true.combinations}
        said = SuitPoints(points.get("flush", 0), "nobs" in points)
        *bare, cut = (BareRank(card.rank) if dice.random() < 0.7 else card for card in (*held, starter))
        told = FiveCards(tuple(bare), cut, crib)
        assert told.count(said).spoken == true.spoken
        assert told.assumption(SuitPoints()) or told.count(SuitPoints()).total == true.total


def test_the_starter_is_needed_exactly_when_it_changes_the_total():
    for five, crib, _ in deals(2, 400):
        totals = {count_hand(set(five) - {cut}, cut, crib=crib).total for cut in five}
        unmarked = FiveCards(tuple(five), None, crib)
        if len(totals) > 1:
            with pytest.raises(CribbageError, match="which card is the starter"):
                unmarked.count(SuitPoints())
        else:
            assert {unmarked.count(SuitPoints()).total} == totals


@pytest.mark.parametrize(
    ("cards", "crib", "flushes", "left_out"),
    [
        ("4 4 4 3 3", False, [], []),
        ("5 5 5 J 5", False, [], ["nobs"]),
        ("2 4 6 8 J", False, [4, 5], ["flush"]),
        ("2 4 6 8 8", False, [4], ["flush"]),
        ("2 4 6 8 8", True, [], []),
        ("2 4 6 J 9", True, [5], ["flush", "nobs"]),
        ("2 4 J J J", False, [], []),
        ("2H 4S 6 JD 9C", False, [], []),
    ],
)
def test_only_what_the_ranks_allow_is_left_open(cards, crib, flushes, left_out):
    five = show(cards, crib)
    assert (sorted({each.flush for each in five.possible} - {0}), five.left_out(SuitPoints())) == (
        flushes,
        left_out,
    )
    assert len({five.describe(each) for each in five.possible}) == len(five.possible)


@pytest.mark.parametrize(
    ("cards", "said", "total"),
    [
        ("J J J J 2", SuitPoints(), 13),  # One of four jacks must be of the starter's suit.
        ("2 4 6 J K", SuitPoints(5, False), 6),  # So must a jack in a flush of five.
        ("2 4 6 J K", SuitPoints(4, True), 4),
        ("2 4 6 J K", SuitPoints(ANY_FLUSH), 4),
        ("2 2 6 8 K", SuitPoints(4, True), 2),
    ],
)
def test_no_count_is_given_that_real_cards_could_not_make(cards, said, total):
    assert show(cards).count(said).total == total
