import re

import pytest

from tests.web.player import PARTIAL, SEVENTEEN, Player, fields, poll_of, refusal, words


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
    assert bob.get(poll := poll_of(bob, game), headers=PARTIAL).status_code == 204
    assert bob.get(f"{game}?version=0", headers=PARTIAL).status_code == 200
    response = ann.post(f"{game}/pegs", PARTIAL, side=0, points=2)
    assert (response.status_code, "<html" in response.text) == (200, False)
    assert "Undo Ann +2" in words(bob.get(poll, headers=PARTIAL))


def test_a_stale_undo_or_correction_is_refused_with_the_fresh_board(ann, bob):
    game = ann.start()
    ann.peg(game, 0, 2)
    bob.peg(game, 1, 4)
    bob.do(f"{game}/log/1", revision=1, side=0, points=6)
    bob.do(f"{game}/counts", side=1, **SEVENTEEN)
    for path, data in (
        ("undo", {"entry": 1}),
        ("log/1", {"revision": 1, "side": 1, "points": 2}),
    ):
        response = ann.post(f"{game}/{path}", PARTIAL, **data)
        assert refusal(response) and response.status_code == 409
        assert 'data-score="21"' in response.text
    assert ann.scores(game) == [6, 21]


def test_a_hand_that_another_phone_pegs_while_its_cards_are_entered_counts_once(ann, bob):
    game = ann.start()
    opened = fields(ann.get(f"{game}/count?side=1"))
    bob.get("/")
    bob.peg(game, 1, 17, kind="hand")
    counting = fields(ann.get(f"{game}/count", query_string=opened | SEVENTEEN))
    assert "Two phones" not in words(ann.follow(ann.post(f"{game}/counts", **counting)))
    assert ann.scores(game) == [0, 17] and "pegged on another phone too" in ann.reads(f"{game}/log")


def deal_of(player, game):
    record = player.record(game)
    return record["deal"], record["dealer"], record["dealer_known"]


def test_the_record_and_every_page_state_a_deal_only_while_it_is_known(ann):
    game = ann.start("Ann", "Bob", "Cy")
    assert "Deal 1" in words(ann.get(game)) and "Ann deals" in words(ann.get(game))
    ann.peg(game, 1, 29, 29, 29)
    assert (
        deal_of(ann, game) == (1, 0, False)
        and "?" not in words(ann.get(game)).partition("Menu")[0].partition("Undo")[0]
    )
    assert [peg["deal_known"] for peg in ann.record(game)["pegs"]] == [False] * 3
    watch = re.search(r"/watch/[\w-]+", ann.get(f"{game}/share").text)[0]
    for page in (game, watch, f"{game}/log", f"{game}/log/1", f"{game}/play"):
        assert not re.search(
            r"Deal \d|’s crib| deals|(Ann|Bob|Cy) dealt", words(ann.get(page)).partition("Undo")[0]
        ), page
    ann.do(f"{game}/deals")
    assert deal_of(ann, game) == (2, 1, True)
    ann.do(f"{game}/deals", dealer=0)
    assert deal_of(ann, game) == (3, 0, True)
    assert "seat from 0 to 2" in refusal(ann.post(f"{game}/deals", dealer=3))
    ann.win(game, 1)
    assert "Game over" in words(ann.get(game)) and "in deal" not in words(ann.get(game))
    assert "Number keys 0 121 0 Total 0 121 0" in words(ann.get(f"{game}/recap"))


def test_the_dealing_partner_is_named_near_the_end_too(ann):
    game = ann.start("Ann", "Bob", "Cy", "Di", teams=1)
    ann.peg(game, 0, 29, 29, 29, 29)
    ann.do(f"{game}/deals", dealer=3)
    board = ann.get(game)
    assert re.findall(r'(\w+)</bdi>\s*<span class="token"', board.text) == ["Di"]
    assert "Bob & Di need 61 to pass the double skunk line" in words(board)


@pytest.mark.parametrize("points", [0, 19])
def test_a_hand_corrected_to_nothing_pegs_0_with_no_word_of_nineteen(ann, points):
    game = ann.start()
    ann.peg(game, 1, 8, kind="hand")
    assert "19 nothing" in ann.reads(f"{game}/log/1")
    assert "Nineteen" not in words(ann.follow(ann.post(f"{game}/log/1", revision=1, side=1, points=points)))
    assert ann.scores(game) == [0, 0]


def test_a_hand_after_the_crib_is_not_asked_for_but_keeps_its_starter(ann):
    game = ann.start()
    ann.do(f"{game}/counts", side=0, crib=1, hand="2C 9D KH 7H", starter="5S")
    assert 'class="notice"' not in ann.get(game).text
    assert fields(ann.get(f"{game}/count?side=1"))["starter"] == "5S"
    ann.do(f"{game}/counts", side=1, **SEVENTEEN)
    assert [peg["deal"] for peg in ann.record(game)["pegs"]] == [1, 1]


def test_a_watcher_is_not_given_the_latest_taps_request_id(ann, bob):
    game = ann.start()
    watch = re.search(r"/watch/[\w-]+", ann.get(f"{game}/share").text)[0]
    ann.peg(game, 0, 2, request_id="secret-request")
    assert "secret-request" in ann.get(game).text and "secret-request" not in bob.get(watch).text


def test_the_watch_link_follows_the_game_and_gives_nothing_away(ann, bob):
    game = ann.start()
    watch = re.search(r"/watch/[\w-]+", ann.get(f"{game}/share").text)[0]
    ann.peg(game, 0, 2, request_id="secret-request")
    ann.win(game, 0)
    rematch = ann.do(f"{game}/rematch")
    page = bob.get(watch)
    onward = re.search(r'data-follow="(/watch/[\w-]+)"', page.text)[1]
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
