"""The same points, pegged on two phones."""

import pytest

from cribbage_assist.game.mending.twins import twins
from tests.game.table import Table


@pytest.mark.parametrize(
    ("side", "points", "phone", "at", "is_twin"),
    [
        (0, 2, "b", 3, True),
        (0, 2, "a", 3, False),
        (0, 2, "b", 30, False),
        (1, 2, "b", 3, False),
        (0, 3, "b", 3, False),
    ],
)
def test_twins_are_the_same_peg_from_two_phones_within_moments(side, points, phone, at, is_twin):
    table = Table()
    table.peg(0, 2, phone="a", at=0)
    table.peg(side, points, phone=phone, at=at)
    assert bool(twins(table.game)) == is_twin
