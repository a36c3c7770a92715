"""Whole games of real deals, pegged as different tables peg them, and judged after every peg."""

import random
from collections import Counter

import pytest

from cribbage_assist.game.dealing.dealer import BeginDeal, NameDealer
from cribbage_assist.game.dealing.knowledge import know
from cribbage_assist.game.mending.race import racers
from cribbage_assist.game.mending.twins import twins
from cribbage_assist.game.pegging.heels import heels_owed_if_cut
from cribbage_assist.history.recap import recap
from cribbage_assist.history.summary import counts_of
from tests.dealing import HABITS, Habit
from tests.game.table import Table
from tests.rounds import rounds

GAMES = 60
TABLES = [(2, False), (3, False), (4, False), (4, True)]
# Shares of all pegs, and none for the habits not listed. A whole deal on the keys that scores no more than a
# play cannot be told from one. A hand that follows its crib and a go looks like the next deal's.
MOST_WRONG = {"keys": 0.0005, "named and keyed": 0.0005, "careless": 0.003}
MOST_MISFILED = {"named and keyed": 0.002, "careless": 0.01}


class App(Table):
    """The commands that the screens send for each tap."""

    def first_dealer(self, dealer):
        assert know(self.game).asks_first_dealer
        self.do(NameDealer(dealer))

    def key(self, side, points):
        self.peg(side, points)

    def new_deal(self, dealer):
        # If the board has another dealer in mind, the table puts that right with a second tap.
        stated = self.known[1]
        offered = dealer if stated is None else self.game.settings.left_of(stated)
        self.do(BeginDeal(offered))
        if offered != dealer:
            self.do(NameDealer(dealer))

    def jack(self, card, side):
        owed = heels_owed_if_cut(self.game, card)
        if owed and owed.is_certain:
            return self.heels(str(card), side=owed.sides[0])
        self.cut(str(card))
        # Where the board names only the wrong player, the table uses a key.
        asked = know(self.game).deal.heels
        return self.heels(str(card), side=side) if asked and side in asked.sides else self.key(side, 2)

    def count(self, step, side, dealer):
        # The gold button is used if what it assumes is true.
        if know(self.game).assumed_dealer == dealer and step.seat == self.game.settings.left_of(dealer):
            self.do(NameDealer(dealer))
        # The sheet names the partner, or for a crib in doubt asks which.
        is_named = self.game.settings.teams and (step.what == "crib" or self.known[1] is not None)
        self.peg(side, step.points, step.what, seat=step.seat if is_named else None)

    def count_wrongly(self, step, side, other):
        slip = (other, step.points, step.what) if step.points % 2 else (side, step.points)
        self.correct(self.peg(*slip), side, step.points, step.what)


def play(habit, seats, teams, seed, tally):
    app = App(seats, teams=teams, dealer=None)
    table = Habit(habit, random.Random(f"{habit}{seats}{teams}{seed}"), app, seats, teams)
    truth = {}

    def after_peg():
        known = know(app.game)
        truth[app.game.pegs[-1].number] = table.deals, table.dealer
        tally["pegs"] += 1
        tally["stated"] += known.deal.dealer is not None
        tally["wrong"] += known.deal.dealer not in (None, table.next_crib)
        tally["asked"] += bool(
            known.asks_first_dealer or known.deal.heels or racers(app.game) or twins(app.game)
        )

    table.play_game(after_peg)
    known = know(app.game)
    for peg in app.game.pegs[:-1]:
        deal, (number, dealer) = known.deal_of(peg), truth[peg.number]
        tally["filed"] += deal.number is not None
        tally["misfiled"] += deal.number not in (None, number) or deal.dealer not in (None, dealer)
    tally["wrong scores"] += list(app.game.scores) != table.scores
    tally["wrong counts"] += [(c.side, c.kind, c.points) for c in counts_of(app.game)] != table.counts
    assert [sum(side.holes.values()) for side in recap(app.game, know(app.game))] == list(app.game.scores), (
        seed
    )


@pytest.mark.parametrize(("seats", "teams"), TABLES)
@pytest.mark.parametrize("habit", HABITS)
def test_nothing_is_stated_or_filed_that_the_table_did_not_say(habit, seats, teams):
    # One muddled deal misfiles several pegs at once, so a share is always judged over all the games.
    judges_a_share = habit in MOST_WRONG or habit in MOST_MISFILED or (habit, seats) == ("named", 2)
    tally = Counter()
    for seed in range(GAMES if judges_a_share else rounds(GAMES, quick=5)):
        play(habit, seats, teams, seed, tally)
    assert (tally["wrong scores"], tally["wrong counts"], tally["asked"]) == (0, 0, 0)
    assert tally["wrong"] <= MOST_WRONG.get(habit, 0) * tally["pegs"]
    assert tally["misfiled"] <= MOST_MISFILED.get(habit, 0) * tally["pegs"]
    if (habit, seats) == ("named", 2):
        assert tally["stated"] >= 0.96 * tally["pegs"]
