"""What matters near the end of a game."""

import pytest

from cribbage_assist.game.dealing.knowledge import know
from cribbage_assist.game.events import Pegged, PegKind
from cribbage_assist.game.pegging.endgame import counts_first
from cribbage_assist.web.board.wording import goal
from tests.game.table import Table, show

BOB_FIRST = 1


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
    assert goal(Table(scores=scores).game) == note


@pytest.mark.parametrize(
    ("bob", "pegs", "before_hand", "before_crib"),
    [
        (115, [], {0: BOB_FIRST}, {0: BOB_FIRST}),
        (80, [], {}, {}),
        (102, [(1, 13)], {0: BOB_FIRST, 1: None}, {0: BOB_FIRST}),
        (80, [(1, 29), (1, 2, "hand")], {}, {}),
    ],
)
def test_the_order_matters_while_an_earlier_counter_is_in_reach(bob, pegs, before_hand, before_crib):
    table = Table(scores=(118, bob))
    show(table, *pegs)
    firsts = [
        counts_first(table.game, know(table.game).deal, Pegged(0, 0, PegKind(kind)))
        for kind in ("hand", "crib")
    ]
    assert firsts == [before_hand, before_crib]
