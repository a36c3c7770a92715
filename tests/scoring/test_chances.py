import random
from itertools import pairwise
from pathlib import Path
from statistics import fmean

import pytest

from cribbage_assist import CribbageError, win_chance
from cribbage_assist.scoring import chance_table
from scripts import derive_chances
from scripts.derive_chances import DEALER, PONE
from tests.shared import cases, needs_shared


@needs_shared
def test_the_chances_are_close_to_those_of_another_program():
    rows = cases("win_chances.csv")
    gaps = [abs(win_chance(int(row["dealer"]), int(row["pone"])) - float(row["dealer_wins"])) for row in rows]
    assert len(gaps) == 65 and fmean(gaps) <= 0.01 and max(gaps) <= 0.06


def test_the_first_dealer_has_the_known_edge_and_more_points_never_lower_a_chance():
    assert 0.55 <= win_chance(0, 0) <= 0.57
    for score in range(121):
        for lower, higher in pairwise(range(121)):
            assert 0 <= win_chance(lower, score) <= win_chance(higher, score) <= 1
            assert win_chance(score, lower) >= win_chance(score, higher)
    assert Path(chance_table.__file__).stat().st_size <= 30_000


@pytest.mark.parametrize("score", [-1, 121, 1.5, "7", None])
def test_a_score_that_is_not_on_the_board_is_refused(score):
    for scores in ((score, 0), (0, score)):
        with pytest.raises(CribbageError, match="0 to 120"):
            win_chance(*scores)


def test_the_order_of_pegging_decides_the_end_of_the_board():
    table = derive_chances.chances([[(PONE, 2), (DEALER, 9)], [(DEALER, 1), (PONE, 9)]])
    assert (table[120, 120], table[120, 118], table[119, 118], table[119, 119]) == (0.5, 1, 0.5, 0)


def test_a_small_derivation_comes_close_to_the_stored_table():
    dice = random.Random(3)
    table = derive_chances.chances([derive_chances.deal(dice) for _ in range(1000)])
    gaps = [
        abs(table[dealer, pone] - win_chance(dealer, pone)) for dealer in range(121) for pone in range(121)
    ]
    assert fmean(gaps) < 0.015
