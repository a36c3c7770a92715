import pytest

from cribbage_assist import CribbageError
from cribbage_assist.game.mending.undo import Undo
from cribbage_assist.game.pegging.moves import moves_in
from tests.game.table import Table


@pytest.mark.parametrize(
    ("target", "loser", "skunks"),
    [(121, 60, 2), (121, 61, 1), (121, 90, 1), (121, 91, 0), (61, 30, 1), (61, 31, 0), (61, 0, 1)],
)
def test_the_skunk_lines(target, loser, skunks):
    assert Table(scores=(loser, target), target=target).game.outcome == (1, (skunks, 0))


def test_with_three_sides_each_loser_is_judged_alone():
    assert Table(3, scores=(85, 70, 121)).game.outcome == (2, (1, 1, 0))


def test_the_peg_stops_at_121_the_log_keeps_the_count_and_later_pegs_are_refused():
    table = Table(scores=(118, 0))
    table.peg(0, 12)
    assert (table.scores, table.game.pegs[-1].event.points) == ((121, 0), 12)
    with pytest.raises(CribbageError, match="Ann won"):
        table.peg(1, 2)
    table.do(Undo())
    assert (table.scores, table.game.winner) == ((118, 0), None)


def test_quick_plain_taps_for_one_side_are_one_move():
    table = Table()
    for side, points, at in ((1, 6, 0), (1, 6, 3), (1, 2, 6), (1, 1, 11), (0, 2, 12), (1, 2, 13)):
        table.peg(side, points, at=at)
    table.peg(1, 8, "hand", at=14)
    assert [sum(peg.holes for peg in move) for move in moves_in(table.game.pegs)] == [14, 1, 2, 2, 8]
