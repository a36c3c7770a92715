"""What a short count must have left out, and the hints for a learner."""

import random
from itertools import combinations

import pytest

from cribbage_assist import count_hand
from cribbage_assist.cards import DECK
from cribbage_assist.scoring.missed import hint, surely_missed


def counted(cards):
    *held, starter = cards.split()
    return count_hand(" ".join(held), starter)


@pytest.mark.parametrize(
    ("cards", "claimed", "names"),
    [
        ("4C 5D 6H JS 5S", 16, ["his nob"]),
        ("4C 5D 6H JS 5S", 14, []),  # A run, or a fifteen and nobs.
        ("2H 4H 6H 8H KS", 0, ["flush of 4"]),
        ("5H 10C KD 2S 9H", 0, ["fifteen", "fifteen"]),
        ("5H 10C KD 2S 9H", 2, []),
        ("5H 10C KD 2S 9H", 3, []),  # No way of counting gives 3.
        ("5H 10C KD 2S 9H", 6, []),
        ("10C JS QD KH 2S", 4, []),  # Nobs, or the run of four counted as three.
    ],
)
def test_a_combination_is_named_only_if_the_claim_leaves_no_doubt(cards, claimed, names):
    assert [each.name for each in surely_missed(counted(cards), claimed)] == names


def test_nothing_that_was_counted_is_ever_said_to_be_missed():
    dice = random.Random(1)
    for _ in range(150):
        *held, starter = dice.sample(DECK, 5)
        count = count_hand(held, starter)
        for found in combinations(count.combinations, dice.randint(0, len(count.combinations))):
            assert not set(found) & set(surely_missed(count, sum(each.points for each in found)))


@pytest.mark.parametrize(
    ("cards", "answer", "words"),
    [
        ("5H 10C KD 2S 9H", 2, "There is another fifteen."),
        ("5H 10C KD 2S 9H", 0, "There is a fifteen."),
        ("2H 2C 6D 8S KH", 0, "There is a pair."),
        ("4C 5D 6H JS 5S", 16, "Look at the jack, and at the starter’s suit."),
        ("2H 4H 6H 8H KS", 0, "Look at the suits."),
        ("10C JH QD KH 2S", 3, "Look at how long a run can be."),
        ("6H 9C 2D 2S KH", 2, "There is more. Look again at the fifteens and the pairs."),
    ],
)
def test_a_hint_points_at_what_is_short(cards, answer, words):
    assert hint(counted(cards), answer) == words
