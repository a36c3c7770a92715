"""Correcting and removing scores."""

import pytest

from cribbage_assist import CribbageError
from cribbage_assist.game.mending.scores import Correct, Remove
from cribbage_assist.game.mending.undo import Undo
from tests.game.table import Table, show


def test_a_correction_that_moves_the_win_earlier_voids_what_follows():
    table = Table(scores=(110, 110))
    entry = table.peg(0, 2)
    table.peg(1, 12)
    table.do(Correct(entry, entry, 0, 12))
    assert (table.game.winner, table.scores, table.game.pegs[-1].is_void) == (0, (121, 110), True)
    table.do(Undo())
    assert (table.game.winner, table.scores) == (1, (112, 121))


def test_an_entry_can_be_given_to_another_side_or_removed_but_not_from_a_stale_view():
    table = Table(3)
    entry = table.peg(0, 8)
    table.peg(1, 2)
    revision = table.do(Correct(entry, entry, 2, 8))
    assert table.scores == (0, 2, 8)
    with pytest.raises(CribbageError, match="another phone"):
        table.do(Correct(entry, entry, 1, 6))
    table.do(Remove(entry, revision))
    assert table.scores == (0, 2, 0)
    table.do(Undo())
    assert table.scores == (0, 2, 8)


def test_a_count_moved_to_the_other_side_puts_the_deal_right():
    table = Table()
    hand, _, crib = show(table, (0, 8, "hand"), (0, 6, "hand"), (1, 4, "crib"))
    table.correct(hand, 1, 8)
    table.correct(crib, 0, 4)
    assert (table.scores, table.known, table.game.deals[0].to_count) == ((10, 8), (2, 1), [])


def test_a_changed_kind_puts_the_deal_right():
    table = Table()
    _, hand, crib = show(table, (1, 8, "hand"), (0, 6, "crib"), (0, 4))
    table.correct(hand, 0, 6, "hand")
    table.correct(crib, 0, 4, "crib")
    assert (table.known, [peg.deal for peg in table.game.pegs]) == ((2, 1), [1, 1, 1])
    table.do(Remove(crib, table.game.version))
    assert (table.known, table.game.deal.to_count) == ((1, 0), [(0, "crib")])
