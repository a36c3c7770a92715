import pytest

from cribbage_assist import CribbageError
from cribbage_assist.game import amend
from cribbage_assist.game.knowledge import know
from cribbage_assist.game.moves import moves_in
from cribbage_assist.web.board import phrases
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
    table.do(amend.undo)
    assert (table.scores, table.game.winner) == ((118, 0), None)


def test_a_correction_that_moves_the_win_earlier_voids_what_follows():
    table = Table(scores=(110, 110))
    entry = table.peg(0, 2)
    table.peg(1, 12)
    table.do(amend.correct, entry, entry, 0, 12)
    assert (table.game.winner, table.scores, table.game.pegs[-1].is_void) == (0, (121, 110), True)
    table.do(amend.undo)
    assert (table.game.winner, table.scores) == (1, (112, 121))


def test_an_entry_can_be_given_to_another_side_or_removed_but_not_from_a_stale_view():
    table = Table(3)
    entry = table.peg(0, 8)
    table.peg(1, 2)
    revision = table.do(amend.correct, entry, entry, 2, 8)
    assert table.scores == (0, 2, 8)
    with pytest.raises(CribbageError, match="another phone"):
        table.do(amend.correct, entry, entry, 1, 6)
    table.do(amend.remove, entry, revision)
    assert table.scores == (0, 2, 0)
    table.do(amend.undo)
    assert table.scores == (0, 2, 8)


def test_quick_plain_taps_for_one_side_are_one_move():
    table = Table()
    for side, points, at in ((1, 6, 0), (1, 6, 3), (1, 2, 6), (1, 1, 11), (0, 2, 12), (1, 2, 13)):
        table.peg(side, points, at=at)
    table.peg(1, 8, "hand", at=14)
    assert [sum(peg.holes for peg in move) for move in moves_in(table.game.pegs)] == [14, 1, 2, 2, 8]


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
    assert bool(know(table.game).twins) == is_twin


@pytest.mark.parametrize(
    ("scores", "note"),
    [
        ((60, 40), ""),
        ((110, 82), "Bob needs 9 to pass the skunk line"),
        ((110, 58), "Bob needs 3 to pass the double skunk line"),
        ((110, 100), "Ann needs 11 to win"),
    ],
)
def test_near_the_end_the_board_says_what_matters(scores, note):
    assert phrases.goal(Table(scores=scores).game) == note
