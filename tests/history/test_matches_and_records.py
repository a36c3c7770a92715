import itertools
from datetime import UTC, datetime

import pytest

from cribbage_assist.game.dealing.dealer import BeginDeal
from cribbage_assist.game.dealing.knowledge import know
from cribbage_assist.game.replay import replay
from cribbage_assist.game.settings import Muggins, Settings
from cribbage_assist.history.course import running_scores
from cribbage_assist.history.match import match_of, next_dealer
from cribbage_assist.history.recap import recap
from cribbage_assist.history.records import records
from cribbage_assist.history.summary import counted_once, summarize
from cribbage_assist.ids import new_id
from tests.game.table import EIGHT, SEVENTEEN, Table

CLOCK = itertools.count()


def summary(game, name=None, started=None):
    """Each begins at a moment of its own, since two that begin together in one match are one game."""
    return summarize(game, name or new_id(), "match", next(CLOCK) if started is None else started)


def match(*tables, of=-1, **options):
    series = [summary(table.game, str(place)) for place, table in enumerate(tables)]
    return match_of(series, series[of].id, series[of].settings, **options)


def won(winner, losers, **rules):
    scores = [*losers[:winner], 0, *losers[winner:]]
    table = Table(len(scores) if not rules.get("teams") else 4, scores=scores, **rules)
    while table.game.winner is None:
        table.peg(winner, 29)
    return table


@pytest.mark.parametrize(("acc", "points"), [(False, (3, 3)), (True, (5, 3))])
def test_match_points_for_a_win_a_skunk_and_a_double_skunk(acc, points):
    games = [won(0, [100], acc_points=acc), won(0, [90], acc_points=acc), won(1, [60], acc_points=acc)]
    assert match(*games).points == points


def test_with_several_losers_the_winner_takes_the_best_single_value():
    assert match(won(0, [85, 70])).points == (2, 0, 0)


def test_a_match_to_a_total_is_won_on_reaching_it():
    games = [won(1, [80], match_to=3)] * 2
    assert [match(*games, of=place, so_far=True).winner for place in (0, 1)] == [None, 1]
    assert match(*games, of=0).winner == 1


def test_games_that_were_stored_in_a_match_after_it_was_won_form_the_next():
    games = [won(0, [50], match_to=3), won(1, [100], match_to=3), won(1, [80], match_to=3)]
    first, second = match(*games, of=0), match(*games, of=1)
    assert (len(first.games), first.points, first.winner) == (1, (3, 0), 0)
    assert (len(second.games), second.points, second.winner) == (2, (0, 3), 1)


def test_the_lowest_score_deals_the_rematch():
    assert next_dealer(won(0, [100, 70]).game) == 2
    assert next_dealer(won(1, [100], teams=True).game) == 2


def test_the_recap_adds_up_to_the_scores_with_the_last_deal_and_points_of_unknown_kind():
    table = Table(muggins=Muggins.HOME, target=61)
    for count in ((1, 2), (0, 1), (1, 14, "hand")):
        table.peg(*count)
    table.dispute(SEVENTEEN)
    for count in ((0, 6, "hand"), (0, 4, "crib"), (0, 16), (1, 29)):
        table.peg(*count)
    table.do(BeginDeal(0))
    for count in ((1, 3), (1, 24, "hand")):
        table.peg(*count)
    ann, bob = recap(table.game, know(table.game))
    assert (ann.holes, ann.muggins_won) == ({"play": 1, "hand": 6, "crib": 4, "unknown": 16}, 3)
    assert (bob.holes, bob.muggins_lost) == ({"play": 5, "hand": 27, "unknown": 29}, 3)
    assert (ann.par, bob.par) == ({"play": 7.0, "hand": 8.0, "crib": 4.7}, {"play": 4.0, "hand": 16.2})
    assert (running_scores(table.game)[0], running_scores(table.game)[-1]) == ((0, 0), (30, 61))


def test_records_match_names_whatever_their_case_or_spacing():
    first = Table(scores=(100, 50))
    first.peg_cards(1, EIGHT)
    first.peg_cards(0, SEVENTEEN)
    first.peg(0, 5, "crib")
    second = replay(Settings(("b o b", "ANN")), won(0, [95]).game.log)
    players = records(
        counted_once(map(summary, (first.game, second, Table(scores=(20, 20)).game))), [], datetime.now()
    )
    ann, bob = players["ann"], players["bob"]
    assert (ann.ever.games, ann.ever.wins, ann.skunks_given, bob.skunks_taken, bob.skunks_given) == (
        2,
        1,
        1,
        1,
        0,
    )
    assert (ann.average_hand, ann.average_crib, bob.average_crib) == (17, 5, None)
    assert (ann.best.evidence, ann.beat, ann.lost_to) == (SEVENTEEN, {"bob": 1}, {"bob": 1})


@pytest.mark.parametrize(
    ("today", "month", "year"),
    [("2026-12-25", (1, 3), (4, 6)), ("2026-11-30", (1, 1), (4, 6)), ("2027-01-01", (0, 0), (0, 0))],
)
def test_streaks_and_this_month_and_year(today, month, year):
    played = {
        "2025-12-31 23:59": 0, "2026-01-01 00:00": 0, "2026-06-01": 0, "2026-11-30 23:59": 0,
        "2026-12-01 00:00": 1, "2026-12-02": 1, "2026-12-31 23:59": 0,
    }  # fmt: skip
    games = [
        summary(won(winner, [100]).game, started=datetime.fromisoformat(day).replace(tzinfo=UTC).timestamp())
        for day, winner in played.items()
    ]
    players = records(counted_once(games), [], datetime.fromisoformat(today).replace(tzinfo=UTC))
    ann, bob = players["ann"], players["bob"]
    assert (ann.streak, ann.best_streak, bob.streak, bob.best_streak) == (1, 4, 0, 2)
    assert [(each.wins, each.games) for each in (ann.this_month, ann.this_year)] == [month, year]
