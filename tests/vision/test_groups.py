import random
from itertools import permutations

import pytest

from benchmarks.photos import load
from cribbage_assist import CribbageError
from cribbage_assist.cards import DECK, notation
from cribbage_assist.vision import group_cards, read_cards
from tests.shared import SHARED, needs_shared

from .scenes import draw_scene, draw_show, names


@pytest.mark.parametrize("seed", range(6))
def test_a_whole_show_is_read_and_grouped_in_rows_and_fans_facing_either_way(seed):
    dice, players = random.Random(seed), 2 + seed % 3
    deck = dice.sample(DECK, 4 * players + 5)
    groups = [notation(deck[at : at + 4]) for at in range(0, len(deck), 4)]
    sizes = [len(group.split()) for group in groups]
    dice.shuffle(groups)
    turned, fanned = (dice.sample(range(len(groups)), len(groups) // 2) for _ in range(2))
    found = group_cards(read_cards(draw_show(*groups, turned=turned, fanned=fanned)), sizes)
    assert [len(group) for group in found] == sizes
    assert {frozenset(names(group).split()) for group in found} == {
        frozenset(each.split()) for each in groups
    }


def test_rows_that_lie_close_together_stay_rows():
    readings = read_cards(draw_scene("AS 2S 3S 4S 5S AH 2H 3H 4H 5H"))
    assert list(map(names, group_cards(readings, [5, 5]))) == ["AS 2S 3S 4S 5S", "AH 2H 3H 4H 5H"]


def test_sizes_that_do_not_fit_get_a_sentence():
    assert group_cards([], []) == []
    with pytest.raises(CribbageError, match="2 cards were read"):
        group_cards(read_cards(draw_scene("AS 2S")), [4, 1])


@needs_shared
def test_real_tables_are_grouped_rightly_whatever_the_order_of_the_sizes():
    for photo in (each for each in load(SHARED / "photos-more") if each.groups):
        readings = read_cards(photo.path.read_bytes())
        if {reading.card for reading in readings} == photo.cards:
            for sizes in set(permutations(map(len, photo.groups))):
                found = group_cards(readings, sizes)
                assert {frozenset(each.card for each in group) for group in found} == photo.groups
