"""A phone that follows the stages' links states what the server will, for taps in any order."""

import random

import pytest

from cribbage_assist.game import decide
from cribbage_assist.game.knowledge import know
from cribbage_assist.phones.stages import stage_of, stages
from tests.game.table import Table
from tests.rounds import rounds


@pytest.mark.parametrize(("seats", "teams"), [(2, False), (3, False), (4, False), (4, True)])
@pytest.mark.parametrize("seed", range(rounds(10, quick=2)))
def test_the_links_lead_where_the_rules_do(seats, teams, seed):
    dice, table, found = random.Random(seed), Table(seats, teams=teams, dealer=None), stages(seats, teams)
    stage, keyed = stage_of(table.game, know(table.game)), 0
    for _ in range(150):
        seat, kind = dice.randrange(seats), dice.choices(["key", "hand", "crib", "deal"], [8, 6, 2, 1])[0]
        side, points = seat % 2 if teams else seat, dice.randint(1, 6)
        if kind == "key":
            table.peg(side, points)
            name, keyed = "key", keyed + points
        elif kind == "deal":
            table.do(decide.begin_deal, seat)
            name = f"deal {seat}"
        else:
            table.peg(side, dice.choice([0, 1]), kind, seat=seat if teams else None)
            name = f"{kind} {side} {seat}" if teams else f"{kind} {side}"
        if table.game.winner is not None:
            break
        stage = found[stage.links.get(name, 0)]
        if kind == "key" and keyed > stage.keys_limit:
            stage = found[stage.links.get("many keys", 0)]
        keyed *= not stage.is_untouched
        known = know(table.game)
        due = None if stage.dealer is None else table.game.deal.order[stage.due]
        assert (stage.dealer, due) == (known.deal.dealer, known.due)
