import pytest

from cribbage_assist.game import decide
from cribbage_assist.game.match import next_dealer, tally
from cribbage_assist.game.recap import recap
from cribbage_assist.game.records import records
from cribbage_assist.game.replay import replay
from cribbage_assist.game.settings import Muggins, Settings
from cribbage_assist.game.summary import summarize
from tests.game.table import EIGHT, SEVENTEEN, Table


def won(winner, losers, **rules):
    scores = [*losers[:winner], 0, *losers[winner:]]
    table = Table(len(scores) if not rules.get("teams") else 4, scores=scores, **rules)
    while table.game.winner is None:
        table.peg(winner, 29)
    return table


@pytest.mark.parametrize(("acc", "points"), [(False, (3, 3)), (True, (5, 3))])
def test_match_points_for_a_win_a_skunk_and_a_double_skunk(acc, points):
    games = [won(0, [100], acc_points=acc), won(0, [90], acc_points=acc), won(1, [60], acc_points=acc)]
    assert tally([summarize(each.game) for each in games]).tally == points


def test_with_several_losers_the_winner_takes_the_best_single_value():
    assert tally([summarize(won(0, [85, 70]).game)]).tally == (2, 0, 0)


def test_a_match_to_a_total_is_won_on_reaching_it():
    games = [summarize(won(1, [80], match_to=3).game)] * 2
    assert [tally(games[:played]).winner for played in (1, 2)] == [None, 1]


def test_the_lowest_score_deals_the_rematch():
    assert next_dealer(won(0, [100, 70]).game) == 2
    assert next_dealer(won(1, [100], teams=True).game) == 2


def test_the_recap_splits_only_the_deals_that_were_counted_in_full():
    table = Table(muggins=Muggins.HOME)
    table.peg(1, 2)
    table.peg(0, 1)
    table.do(decide.begin_show)
    table.peg(1, 14)
    table.dispute(SEVENTEEN)
    table.peg(0, 6)
    table.peg(0, 4)
    for side, points in ((0, 16), (1, 12)):  # A whole deal on the keys, with the guide ignored.
        table.peg(side, points)
    table.do(decide.begin_show)
    for side in (0, 1, 1):
        table.peg(side, 2)
    ann, bob = (made := recap(table.game)).sides
    assert made.known_deals == 1
    assert (ann.split, bob.split) == ({"play": 1, "hand": 6, "crib": 4}, {"play": 2, "hand": 14})
    assert (ann.par, bob.par) == (
        {"play": 3.5, "hand": 8.0, "crib": 4.7},
        {"play": 2.0, "hand": 8.1, "crib": 0},
    )
    assert (ann.muggins_won, ann.muggins_lost, bob.muggins_won, bob.muggins_lost) == (3, 0, 0, 3)
    assert (made.race[0], made.race[-1]) == ((0, 0), table.scores)


def test_records_match_names_whatever_their_case_or_spacing():
    first = Table(scores=(100, 50))
    first.do(decide.peg_cards, 1, EIGHT, None)
    first.do(decide.peg_cards, 0, SEVENTEEN, None)
    first.peg(0, 5, "crib")
    second = replay(Settings(("b o b", "ANN")), won(0, [95]).game.log)
    players = records(map(summarize, (first.game, second, Table(scores=(20, 20)).game)))
    ann, bob = players["ann"], players["bob"]
    assert (ann.games, ann.wins, ann.skunks_given, bob.skunks_taken, bob.skunks_given) == (2, 1, 1, 1, 0)
    assert (ann.average("hand"), ann.average("crib"), bob.average("crib")) == (17, 5, None)
    assert (ann.best.evidence, ann.beat, ann.lost_to) == (SEVENTEEN, {"bob": 1}, {"bob": 1})
