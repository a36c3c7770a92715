import re

import pytest

from cribbage_assist.options import Options
from cribbage_assist.web import create_app
from tests.web.player import PARTIAL, SEVENTEEN, Player, fields, refusal, words


def test_a_whole_game_with_plain_forms_and_no_cookies(app):
    script = Player(app, use_cookies=False)
    game = script.start("Ann", "Bob", "Cy", dealer=2)
    assert re.fullmatch(r"/games/[\w-]{22}", game)
    script.peg(game, 1, 29, 29, 27)
    script.peg(game, 2, 29, 29, 2)
    script.peg(game, 0, 29, 29, 29, 29, 12)
    record = script.record(game)
    assert (record["scores"], record["winner"], record["skunks"]) == ([121, 85, 60], 0, [0, 1, 2])
    assert "Ann wins Bob is skunked Cy is double skunked" in words(script.get(game))
    assert "game is over" in refusal(script.post(f"{game}/pegs", side=1, points=2))
    script.do(f"{game}/undo")
    assert (script.scores(game), script.record(game)["winner"]) == ([116, 85, 60], None)


def test_teams_share_a_score(ann):
    game = ann.start("Ann", "Bob", "Cy", "Di", teams=1)
    assert ann.scores(game) == [0, 0]
    assert "Ann & Cy" in words(ann.get(game))


@pytest.mark.parametrize("cookies", [True, False])
def test_a_repeated_request_changes_nothing(app, cookies):
    phone = Player(app, use_cookies=cookies)
    game = phone.start(request_id="start")
    assert phone.start(request_id="start") == game
    phone.peg(game, 0, 3)
    phone.peg(game, 0, 2, 2, request_id="x" * 64)
    assert phone.scores(game) == [5, 0]
    for _ in range(2):
        phone.do(f"{game}/undo", request_id="u")
    phone.peg(game, 0, 2, request_id="x" * 64)
    assert phone.scores(game) == [3, 0]


def test_a_repeat_of_the_winning_peg_is_not_refused(ann):
    game = ann.start(target=61)
    ann.peg(game, 0, 29, 29)
    ann.peg(game, 0, 3, 3, request_id="win")
    assert len(ann.record(game)["pegs"]) == 3


def test_a_request_id_does_not_open_another_browsers_game(ann, bob):
    bob.get("/")
    assert ann.start(request_id="1") != bob.start(request_id="1")


@pytest.mark.parametrize(
    ("data", "names"),
    [
        ({"side": 2, "points": 2}, "sides are 0 to 1"),
        ({"side": -1, "points": 2}, "sides are 0 to 1"),
        ({"side": 0, "points": 30}, "0 to 29"),
        ({"side": 0, "points": "two"}, "whole number"),
        ({"points": 2}, "side"),
        ({"side": 0, "points": 2, "kind": "bonus"}, "kind is one of"),
        ({"side": 0, "points": 2, "request_id": "x" * 65}, "1 to 64"),
    ],
)
def test_a_bad_peg_is_refused_with_a_sentence(ann, data, names):
    game = ann.start()
    assert names in refusal(ann.post(f"{game}/pegs", **data))
    assert ann.record(game)["log"] == []


@pytest.mark.parametrize(
    ("data", "names"),
    [
        ({"name": ["Zed"]}, "not 1"),
        ({"name": ["Zed", *"abcd"]}, "not 5"),
        ({"name": ["Zed", "b"], "teams": 1}, "four players"),
        ({"name": ["Zed", "b"], "dealer": 2}, "seat from 0 to 1"),
        ({"name": ["Zed", "b" * 61]}, "60 characters"),
        ({"name": ["Zed", "b"], "muggins": "maybe"}, "one of"),
    ],
)
def test_a_bad_start_is_refused_and_keeps_the_names(ann, data, names):
    response = ann.post("/games", **data)
    assert names in refusal(response)
    assert 'value="Zed"' in response.text


def test_htmx_gets_the_fragment_and_a_poll_gets_nothing_until_there_is_news(ann, bob):
    game = ann.start()
    assert bob.get(f"{game}?version=0", headers=PARTIAL).status_code == 204
    response = ann.post(f"{game}/pegs", PARTIAL, side=0, points=2)
    assert (response.status_code, "<html" in response.text) == (200, False)
    assert "Undo Ann +2" in words(bob.get(f"{game}?version=0", headers=PARTIAL))


def test_a_stale_undo_correction_or_count_is_refused_with_the_fresh_board(ann, bob):
    game = ann.start()
    ann.peg(game, 0, 2)
    bob.peg(game, 1, 4)
    bob.do(f"{game}/log/1", revision=1, side=0, points=6)
    counting = fields(ann.get(f"{game}/count", query_string={"side": 1, **SEVENTEEN}))
    bob.do(f"{game}/counts", **counting | {"request_id": "bob"})
    for path, data in (
        ("undo", {"entry": 1}),
        ("log/1", {"revision": 1, "side": 1, "points": 2}),
        ("counts", counting),
    ):
        response = ann.post(f"{game}/{path}", PARTIAL, **data)
        assert refusal(response) and response.status_code == 409
        assert 'data-score="21"' in response.text
    assert ann.scores(game) == [6, 21]


def test_a_game_survives_a_restart_and_home_offers_only_this_browsers(app, ann, bob, tmp_path):
    game = ann.start("Ann", "Bob", target=61, muggins="home")
    ann.peg(game, 1, 7)
    restarted = Player(create_app(Options(data_dir=tmp_path / "data")))
    restarted.client.set_cookie("cribbage", ann.client.get_cookie("cribbage").value)
    home = restarted.get("/")
    assert game in home.text and "Bob 7 Resume" in words(home)
    assert 'value="Ann"' in home.text and "To 61 · home muggins" in words(home)
    assert game not in bob.get("/").text
    bob.get(game)
    assert game in bob.get("/").text


def test_the_starter_is_remembered_and_the_log_keeps_the_cards(ann):
    game = ann.start()
    ann.do(f"{game}/starter", card="5S")
    assert fields(ann.get(f"{game}/count?side=1"))["starter"] == "5S"
    ann.do(f"{game}/counts", side=1, **SEVENTEEN)
    assert 'aria-label="jack of spades"' in ann.get(f"{game}/log").text
    assert "one for his nob is seventeen" in words(ann.get(f"{game}/log/2"))
    assert "pegged already: 17 for Bob" in words(
        ann.get(f"{game}/count", query_string={"side": 1, **SEVENTEEN})
    )
    again = ann.get(f"{game}/count", query_string={"side": 0, "hand": "4C 2D 3H KS", "starter": "5S"})
    assert "in another hand of this deal" in words(again)


def test_a_jack_entered_with_a_hand_offers_heels_once(ann):
    game = ann.start()
    offer = ann.get(f"{game}/count", query_string={"side": 1, "hand": "2C 4D 6S 8H", "starter": "JH"})
    assert "Peg 2 for Ann" in words(offer)
    back = ann.follow(ann.post(f"{game}/heels", **fields(offer)))
    assert "Peg 0 for Bob" in words(back) and "Peg 2" not in words(back)
    assert ann.scores(game) == [2, 0]


def test_the_watch_link_follows_the_game_and_gives_nothing_away(ann, bob):
    game = ann.start()
    watch = re.search(r"/watch/[\w-]+", ann.get(f"{game}/share").text)[0]
    ann.peg(game, 0, 2, request_id="secret-request")
    ann.win(game, 0)
    rematch = ann.do(f"{game}/rematch")
    page = bob.get(watch)
    onward = re.search(r'href="(/watch/[\w-]+)" data-follow', page.text)[1]
    assert "Ann wins" in words(page)
    for response in (
        page,
        bob.get(watch, headers=PARTIAL),
        bob.get(onward),
        bob.get("/"),
        bob.get("/history"),
    ):
        assert response.status_code == 200
        for secret in (game[7:], rematch[7:], "secret-request"):
            assert secret not in response.text + str(response.headers)
    assert "<form" not in page.text
    assert bob.post(f"/games/{watch[7:]}/pegs", side=0, points=2).status_code == 404
    assert bob.post(watch).status_code == 405


def test_rematches_form_a_match_and_two_phones_get_the_same_one(ann, bob):
    first = ann.start(match_to=4, dealer=1)
    assert "not over" in refusal(ann.post(f"{first}/rematch"))
    ann.win(first, 0)
    second = ann.do(f"{first}/rematch")
    assert bob.do(f"{first}/rematch") == second
    assert ann.record(second)["dealer"] == 1
    assert 'aria-label="Match points: 3"' in ann.get(second).text
    ann.win(second, 0)
    assert "Ann took the match" in words(ann.get(second))
    assert 'aria-label="Match points: 6"' not in ann.get(ann.do(f"{second}/rematch")).text
