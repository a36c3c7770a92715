import random

import pytest

from cribbage_assist import CribbageError
from cribbage_assist.cards import DECK, BareRank
from cribbage_assist.scoring.hand import Hand
from cribbage_assist.scoring.show import count_hand
from cribbage_assist.typed.grammar import parse_any


def show(cards, crib=False, **said):
    *held, starter = parse_any(cards)
    return Hand(tuple(held), starter, crib, **said)


def deals(seed, number):
    """Drawn from few suits and with the jacks to hand, so that flushes and nobs are common."""
    dice = random.Random(seed)
    for _ in range(number):
        pool = [card for card in DECK if card.suit in dice.choice(["C", "CCH", "CDHS"]) or card.rank == 11]
        yield dice.sample(pool, 5), dice.random() < 0.5, dice


def test_whatever_suits_are_left_out_two_switches_at_most_reach_the_true_count():
    for (*held, starter), crib, dice in deals(1, 400):
        true = count_hand(held, starter, crib=crib)
        points = {each.kind: each.points for each in true.combinations}
        is_so = {
            "flush": "flush" in points,
            "nobs": "nobs" in points,
            "flush of five": points.get("flush") == 5,
        }
        *bare, cut = (BareRank(card.rank) if dice.random() < 0.7 else card for card in (*held, starter))
        hand = Hand(tuple(bare), cut, crib)
        assert not any(each.is_on for each in hand.switches)
        for _ in range(2):
            assert len(hand.switches) <= 2
            unset = [each for each in hand.switches if each.is_on != is_so[each.name]]
            hand = dice.choice(unset).flipped if unset else hand
        assert hand.count().spoken == true.spoken


def test_the_starter_is_needed_exactly_when_it_changes_the_total():
    for five, crib, _ in deals(2, 400):
        totals = {count_hand(set(five) - {cut}, cut, crib=crib).total for cut in five}
        unmarked = Hand(tuple(five), None, crib)
        if len(totals) > 1:
            with pytest.raises(CribbageError, match="which card is the starter"):
                unmarked.count()
        else:
            assert {unmarked.count().total} == totals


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
    hand = show(cards, crib)
    assert (sorted({each.flush for each in hand.outcomes} - {0}), hand.left_out) == (flushes, left_out)


@pytest.mark.parametrize(
    ("cards", "said", "total"),
    [
        ("J J J J 2", {}, 13),  # One of four jacks must be of the starter's suit.
        ("2 4 6 J K", {"flush": 5}, 6),  # So must a jack in a flush of five.
        ("2 4 6 J K", {"flush": 4, "nobs": True}, 4),
        ("2 2 6 8 K", {"flush": 4, "nobs": True}, 2),
        ("2H 4H 6H 8H K", {}, 4),
    ],
)
def test_no_count_is_given_that_real_cards_could_not_make(cards, said, total):
    assert show(cards, **said).count().total == total
