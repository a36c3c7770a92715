"""Results of games that were pegged on a real board, and the records that they join."""

import json
from datetime import date, timedelta

import pytest

from tests.web.player import fields, refusal, words

RESULT = {"name": ["Ann", "Bob"], "winner": 1, "score": 88}


def test_a_result_counts_like_any_game_travels_and_can_be_deleted(ann, elsewhere):
    ann.finish(ann.start(), 0)
    form = fields(page := ann.get("/results"))
    assert 'value="Ann"' in page.text and form["date"] == date.today().isoformat()
    for _ in range(2):
        history = ann.follow(ann.post("/results", **form | RESULT))
    assert "Ann skunked 88 Bob 121" in words(history) and "2 games" in ann.reads("/data")
    elsewhere.load(ann.download())
    game = f"/games/{json.loads(ann.download())['games'][1]['id']}"
    for player in (ann, elsewhere):
        assert "Ann 1 , Bob 1 . Bob won the last game." in player.reads("/")
        assert "Longest streak 1 1 Skunks given 0 1 Skunks taken 1 0" in player.reads("/records")
        assert (player.record(game)["winner"], player.record(game)["skunks"]) == (1, [1, 0])
        assert "Bob wins" in (recap := player.reads(f"{game}/recap")) and "came from" not in recap
        for page in ("", "/log", "/log/1", "/log.csv", "/muggins", "/play"):
            assert player.get(game + page).status_code == 200
        assert "nothing to undo" in refusal(player.post(f"{game}/undo"))
    ann.do(f"{game}/deletion")
    assert "Ann 1 , Bob 0" in ann.reads("/")


def test_results_take_their_place_in_streaks_by_date_and_then_as_entered(ann, elsewhere):
    for winner, day in ((0, ""), (1, "2020-03-01"), (0, "2020-03-01"), (0, "2020-03-01"), (1, "2019-01-31")):
        ann.do("/results", **RESULT | {"winner": winner, "date": day})
    elsewhere.load(ann.download())
    for player in (ann, elsewhere):
        assert "Ann 3 , Bob 2 . Ann won the last 3 games." in player.reads("/")
        assert "Games won 3 of 5 2 of 5 This year 1 of 1 0 of 1" in player.reads("/records")
    assert "31 Jan 2019" in ann.reads("/history")


@pytest.mark.parametrize("typed", ["30", " 30 ", "+30", "030", "３０"])
def test_a_score_as_people_type_it_in_a_game_to_61(ann, typed):
    assert "Ann skunked 30 Bob 61" in words(
        ann.follow(ann.post("/results", **RESULT | {"score": typed, "target": 61}))
    )


@pytest.mark.parametrize(
    ("wrong", "cause"),
    [
        ({"score": 121}, "the loser has 0 to 120"),
        ({"score": 61, "target": 61}, "the loser has 0 to 60"),
        ({"score": "121-88"}, "whole number"),
        ({"winner": ""}, "Say who won"),
        ({"name": ["Ann", " "]}, "both players’ names"),
        ({"name": ["Ann", "ANN"]}, "Two players are called"),
        ({"date": "1/3/2020"}, "year, month and day"),
        ({"date": "0026-01-01"}, "from 1971 up to today"),
        ({"date": str(date.today() + timedelta(days=3))}, "up to today"),
    ],
)
def test_a_bad_result_gets_its_cause_and_keeps_what_was_typed(ann, wrong, cause):
    page = ann.post("/results", **RESULT | wrong)
    assert cause in refusal(page) and fields(page)["score"] == str((RESULT | wrong)["score"])
    assert "No games yet" in ann.reads("/history")


def test_a_pair_reads_side_by_side_over_their_own_games(ann):
    for names, winner in ((["Ann", "Bob"], 0), (["bob", "Ann"], 1), (["Ann", "Cy"], 1)):
        ann.do("/results", name=names, winner=winner, score=100)
    page = ann.get("/records")
    assert "Head to head Cy Ann Games won 1 of 1 0 of 1" in words(page) and "Ann won 2 of 3 in all" in words(
        page
    )
    assert "/records?name=Ann&amp;name=bob" in page.text
    assert "Head to head Ann bob Games won 2 of 2 0 of 2" in ann.reads("/records?name=Ann&name=bob")
