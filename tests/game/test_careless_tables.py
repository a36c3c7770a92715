"""Whole games of real deals, pegged as different tables peg them."""

import random
from collections import Counter

import pytest

from cribbage_assist.game import decide, doubt
from cribbage_assist.history.recap import recap
from cribbage_assist.history.summary import counts_of
from tests.dealing import Habit
from tests.game.table import Table

GAMES = 100
TABLES = [(2, False), (3, False), (4, False), (4, True)]


class App(Table):
    def key(self, side, points):
        self.peg(side, points)

    def marker(self, dealer):
        self.do(decide.name_dealer, dealer)

    def count(self, step, side):
        # The sheet names the partner, or for a crib in doubt asks which.
        is_named = self.game.settings.teams and (step.what == "crib" or self.known.dealer is not None)
        self.peg(side, step.points, step.what, seat=step.seat if is_named else None)

    def count_wrongly(self, step, side, other):
        slip = (other, step.points, step.what) if step.points % 2 else (side, step.points)
        self.correct(self.peg(*slip), side, step.points, step.what)
        if step.what == "crib" and self.game.settings.teams and self.known.dealer is None:
            self.marker((step.seat + 1) % 4)  # The log has no way to say which partner, so the board asks.


def play(habit, seats, teams, seed, tally):
    app = App(seats, teams=teams)
    table = Habit(habit, random.Random(f"{habit}{seats}{teams}{seed}"), app, seats, teams)

    def at_cut(was_told):
        number, dealer = app.known
        tally["cuts"] += 1
        tally["unknown"] += dealer is None
        tally["wrong"] += dealer not in (None, table.dealer)
        tally["wrong number"] += number not in (None, table.deals)
        tally["told, but not right"] += was_told and dealer != table.dealer
        tally["not numbered"] += number is None

    table.play_game(at_cut)
    return app.game, table


@pytest.mark.parametrize(("seats", "teams"), TABLES)
@pytest.mark.parametrize("habit", ["told", "keys", "marker", "mixed"])
def test_nothing_is_stated_or_filed_that_the_table_did_not_say(habit, seats, teams):
    tally = Counter()
    for seed in range(GAMES):
        game, table = play(habit, seats, teams, seed, tally)
        assert list(game.scores) == table.scores, seed
        assert [(count.side, count.kind, count.points) for count in counts_of(game)] == table.counts, seed
        assert [sum(side.holes.values()) for side in recap(game)] == table.scores, seed
        ended_in = doubt.known_deals(game)[game.winning_claim.deal].number
        tally["wrong last deal"] += ended_in not in (None, table.deals)
    assert tally["told, but not right"] == 0
    assert max(tally["wrong"], tally["wrong number"]) <= 0.03 * tally["cuts"]
    assert tally["wrong last deal"] <= 0.03 * GAMES
    if habit == "told":
        assert tally["not numbered"] <= 0.03 * tally["cuts"]
