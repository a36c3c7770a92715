"""Results of games that were pegged on a real board, and the records that they join."""

import json
import re
import time
from datetime import UTC, date, datetime, timedelta
from types import SimpleNamespace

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
        for page in ("", "/recap", "/log", "/log/1", "/muggins", "/play", "/players"):
            assert player.get(game + page).location == f"/results/{game[7:]}"
        for route, sent in (
            ("undo", {}),
            ("log/2", {"revision": 2, "side": 1, "points": 5}),
            ("rematch", {}),
        ):
            assert "recorded result" in refusal(player.post(f"{game}/{route}", **sent))
        assert player.scores(game) == [88, 121]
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


@pytest.mark.parametrize(
    "typed", ["30", " 30 ", "030", "３０", "+31", "by 31", "-31", "61-30", "30 – 61", "61 to 30", "63/30"]
)
def test_a_score_as_people_type_it_in_a_game_to_61(ann, typed):
    assert "Ann skunked 30 Bob 61" in words(
        ann.follow(ann.post("/results", **RESULT | {"score": typed, "target": 61}))
    )


@pytest.mark.parametrize(
    ("wrong", "cause"),
    [
        ({"score": 121}, "the loser has 0 to 120"),
        ({"score": 61, "target": 61}, "the loser has 0 to 60"),
        ({"score": "lots"}, "as in 47, 121-47 or +74"),
        ({"score": "61-45"}, "the winner has 121, not 61"),
        ({"score": "+0"}, "the loser has 0 to 120"),
        ({"score": "88-121", "winner": 0}, "reads as a loss for Ann"),
        ({"score": 97, "skunk": 1}, "90 or less"),
        ({"score": "", "skunk": 2, "target": 61}, "no such skunk"),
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
    assert "All the figures Cy Ann Games won 1 of 1 0 of 1" in words(
        page
    ) and "Ann won 2 of 3 in all" in words(page)
    assert "/records?name=Ann&amp;name=bob" in page.text
    assert "All the figures Ann bob Games won 2 of 2 0 of 2" in ann.reads("/records?name=Ann&name=bob")


def result_pages(player):
    return re.findall(r'href="(/results/[\w-]+)"', player.get("/history").text)


def correct(player, page, **changes):
    shown = player.get(page)
    lists = {name: re.findall(f'name="{name}" value="([^"]*)"', shown.text) for name in ("name", "scores")}
    return player.do(page, **fields(shown) | lists | changes)


def test_a_result_is_corrected_on_its_form_and_the_correction_and_a_new_name_both_travel(ann, elsewhere):
    ann.do("/results", **RESULT)
    elsewhere.load(backup := ann.download())
    correct(ann, *result_pages(ann), winner=0, score="121-97", date="2020-03-01")
    elsewhere.do("/names", was="Bob", name="Robert")
    for taker, file in ((ann, backup), (ann, elsewhere.download()), (elsewhere, None)):
        taker.load(file or ann.download())
    for player in (ann, elsewhere):
        assert player.reads("/history").endswith("Record a result 01 Mar 2020 · recorded Ann 121 Robert 97")


def test_a_result_that_is_deleted_and_recorded_again_is_one_result_on_both_hosts(ann, elsewhere):
    ann.do("/results", **RESULT)
    elsewhere.load(ann.download())
    ann.do(result_pages(ann)[0].replace("results", "games") + "/deletion")
    ann.do("/results", **RESULT | {"winner": 0})
    assert "Left out 1 recorded result" in words(ann.load(elsewhere.download()))
    assert "Removed 1 recorded result" in words(elsewhere.load(ann.download()))
    for player in (ann, elsewhere):
        assert "Ann 1 , Bob 0" in player.reads("/") and len(result_pages(player)) == 1


@pytest.mark.parametrize(
    ("sent", "listed", "scores", "skunks"),
    [
        ({"score": ""}, "Ann Bob 121", [None, 121], [0, 0]),
        ({"score": "", "skunk": 1}, "Ann skunked Bob 121", [None, 121], [1, 0]),
        ({"players": "teams", "winner": 3}, "Ann & Cy skunked 88 Bob & Di 121", [88, 121], [1, 0]),
        (
            {"players": 3, "scores": ["", "", "100"], "skunk": 2},
            "Ann double skunked Bob 121 Cy 100",
            [None, 121, 100],
            [2, 0, 0],
        ),
        (
            {"players": 4, "winner": 0, "scores": ["121", "90", "+4", ""]},
            "Ann 121 Bob skunked 90 Cy 117 Di",
            [121, 90, 117, None],
            [0, 1, 0, 0],
        ),
    ],
)
def test_results_for_any_table_with_or_without_scores(ann, elsewhere, sent, listed, scores, skunks):
    ann.do("/results", **RESULT | {"name": ["Ann", "Bob", "Cy", "Di"], "players": 2} | sent)
    correct(ann, page := result_pages(ann)[0])  # Saving its form as it opens changes nothing.
    elsewhere.load(ann.download())
    record = elsewhere.record(page.replace("results", "games"))
    assert elsewhere.reads("/history").endswith(listed) and (record["scores"], record["skunks"]) == (
        scores,
        skunks,
    )
    assert "Play again" in ann.reads("/") and ",120," not in ann.get("/data/log.csv").text


def test_play_again_after_a_result_is_a_new_match_with_the_house_rules_of_the_last_game(ann):
    ann.finish(ann.start("Cy", "Di", muggins="home", match_to=5), 0)
    for day in ("2020-03-01", ""):
        ann.do("/results", **RESULT | {"date": day})
    home = ann.get("/")
    assert fields(home)["muggins"] == "home" and "/results?name=Ann&amp;name=Bob" in home.text
    form = SimpleNamespace(text=re.search(r"<form.*?Play again", home.text, re.S)[0])
    game = ann.do("/games", **fields(form) | {"name": ["Ann", "Bob"]})
    assert ann.match_points(game) == [0, 0] and ann.record(game)["settings"]["muggins"] == "home"
    assert ",2020-03-01," in ann.get("/data/log.csv").text


def test_a_result_on_a_phone_whose_date_is_behind_the_servers_follows_that_evenings_game(ann, monkeypatch):
    clock = time.time
    shift = datetime(2026, 3, 2, 3, tzinfo=UTC).timestamp() - clock()
    monkeypatch.setattr("time.time", lambda: clock() + shift)
    ann.finish(ann.start(), 0)
    assert "up to today" in refusal(ann.post("/results", **RESULT, date="2026-03-02", zone=-480))
    ann.do("/results", **RESULT, date="2026-03-01", zone=-480)
    assert "Bob won the last game." in ann.reads("/") and "01 Mar 2026 · recorded" in ann.reads("/history")
