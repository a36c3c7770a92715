import re

import pytest

from cribbage_assist.options import Options
from cribbage_assist.web import create_app
from tests.web.player import PARTIAL, SEVENTEEN, Player, fields, link_named, poll_of, refusal, words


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


def test_a_hand_that_two_phones_both_count_is_offered_back(ann, bob):
    game = ann.start()
    counting = fields(ann.get(f"{game}/count", query_string={"side": 1, **SEVENTEEN}))
    bob.do(f"{game}/counts", **counting | {"request_id": "bob"})
    assert "Two phones pegged 17 for Bob." in words(ann.follow(ann.post(f"{game}/counts", **counting)))
    ann.do(f"{game}/twins")
    assert ann.scores(game) == [0, 17]


def test_a_game_survives_a_restart_and_home_offers_only_this_browsers(app, ann, bob, tmp_path):
    game = ann.start("Ann", "Bob", target=61, muggins="home")
    ann.peg(game, 1, 7)
    restarted = Player(create_app(Options(data_dir=tmp_path / "data")))
    restarted.client.set_cookie("cribbage", ann.client.get_cookie("cribbage").value)
    home = restarted.get("/")
    assert game in home.text and "Bob 7 Resume" in words(home)
    assert 'value="Ann"' in home.text and "To 61 · muggins" in words(home)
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


JACK_HAND = {"side": 1, "hand": "2C 4D 6S 8H", "starter": "JH"}


@pytest.mark.parametrize(("answer", "score"), [("Add 2 for Ann", 4), ("Pegged already", 2)])
def test_a_jack_entered_with_a_hand_cannot_be_pegged_past_its_question(ann, answer, score):
    game = ann.start()
    ann.peg(game, 0, 2)
    offer = ann.get(f"{game}/count", query_string=JACK_HAND)
    assert "two for his heels" in words(offer) and "/counts" not in offer.text
    back = ann.get(link_named(offer, answer))
    assert "Peg 0 for Bob" in words(back) and "Pegged already" not in words(back)
    ann.do(f"{game}/counts", **fields(back))
    assert "A jack" not in words(ann.get(game)) + ann.reads(f"{game}/count?side=0&hand=2D+4H+6C+8S")
    assert ann.scores(game) == [score, 0]


def test_a_jack_entered_with_a_hand_pegs_his_heels_once_where_they_cannot_be_on_the_keys(ann):
    game = ann.start()
    ann.peg(game, 1, 2)
    offer = ann.get(f"{game}/count", query_string=JACK_HAND)
    assert "Peg 0 for Bob, and 2 for Ann" in words(offer)
    ann.do(f"{game}/counts", **fields(offer))
    assert "Undo the hand and his heels" in ann.reads(game)
    offer = ann.get(f"{game}/count?side=0&hand=2D+4H+6C+8S")
    assert words(offer).endswith("Peg 0 for Ann")
    ann.do(f"{game}/counts", **fields(offer))
    assert ann.scores(game) == [2, 2]


def test_after_an_unpegged_crib_of_nothing_a_jack_asks_who_dealt(ann):
    game = ann.start()
    assert "A jack pegs 2 for Ann" in ann.reads(f"{game}/starter")
    ann.peg(game, 1, 8, kind="hand")
    ann.peg(game, 0, 6, kind="hand")
    assert "/heels" not in ann.get(f"{game}/starter").text
    board = ann.follow(ann.post(f"{game}/starter", card="JD"))
    assert "Who dealt? Peg 2 for Ann Peg 2 for Bob Pegged already" in words(board)
    board = ann.follow(ann.post(f"{game}/heels", starter="JD", heels_for=1))
    assert "pegged for Bob" in words(board) and ann.scores(game) == [6, 10]
    ann.peg(game, 0, 2)
    assert "Bob deals" in ann.reads(game), "the answer also said who dealt"


def test_a_winning_count_on_the_pad_asks_for_a_hidden_dealer(ann):
    game = ann.start(target=61)
    ann.peg(game, 0, 29, 23)
    ann.peg(game, 1, 29, 25)
    offer = ann.get(f"{game}/count", query_string={"side": 0, **SEVENTEEN})
    assert "Whose crib is it?" in words(offer) and "/counts" not in offer.text
    assert "Bob counts first and needs 7. Count Bob’s hand" in ann.reads(link_named(offer, "Ann’s crib"))
    in_turn = ann.reads(link_named(offer, "Bob’s crib"))
    assert "counts first" not in in_turn and in_turn.endswith("Peg 17 for Ann")


def test_card_by_card_asks_for_a_hidden_dealer_and_keeps_the_answer(ann):
    game = ann.start()
    ann.peg(game, 1, 29)
    assert "Who dealt?" in ann.reads(f"{game}/play")
    ann.do(f"{game}/dealer", seat=1)
    for card in ("10H", "KH", "9H"):
        ann.do(f"{game}/cards", card=card)
    ann.do(f"{game}/go")
    assert "Ann says go: 1 for Ann" in ann.reads(f"{game}/play")


def test_a_plain_19_is_nineteen_points_and_the_show_route_is_gone(ann):
    game = ann.start()
    assert ann.post(f"{game}/show").status_code == 404
    ann.peg(game, 1, 19)
    assert ann.scores(game) == [0, 19]


def test_a_program_that_cuts_a_jack_pegs_his_heels_itself_unless_it_wins(ann):
    game = ann.start(target=61)
    ann.do(f"{game}/starter", card="JH")
    assert ann.scores(game) == [0, 0]
    ann.peg(game, 0, 29, 29, 1)
    ann.peg(game, 1, 29, 29, 2)
    ann.do(f"{game}/deals", dealer=0)
    ann.do(f"{game}/starter", card="JD")
    ann.do(f"{game}/heels", starter="JD")
    assert (ann.scores(game), ann.record(game)["winner"]) == ([61, 60], 0)


def test_a_program_that_sends_each_starter_has_its_heels_pegged_for_the_right_dealer(ann):
    game = ann.start()
    for first, starter in ((1, "2C"), (0, "3C"), (1, "4C")):
        ann.do(f"{game}/starter", card=starter)
        for side, points in ((first, 9), (1 - first, 4), (1 - first, 2)):
            ann.peg(game, side, points)
    ann.do(f"{game}/starter", card="JD")
    ann.do(f"{game}/heels", starter="JD")
    assert ann.scores(game) == [21, 26]


def deal_of(player, game):
    record = player.record(game)
    return record["deal"], record["dealer"], record["dealer_known"]


def test_the_record_and_every_page_state_a_deal_only_while_it_is_known(ann):
    game = ann.start("Ann", "Bob", "Cy")
    assert "Deal 1" in words(ann.get(game)) and "Ann’s crib" in words(ann.get(game))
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
    assert re.findall(r'data-seat="(\d)"[^>]*"has the crib">', board.text) == ["3"]
    assert "Bob & Di need 61 to pass the double skunk line" in words(board)


def test_a_hand_corrected_to_19_says_that_it_pegs_0(ann):
    game = ann.start()
    ann.peg(game, 1, 8, kind="hand")
    assert "19 is 0" in ann.reads(f"{game}/log/1")
    assert "Bob’s hand now pegs 0" in words(
        ann.follow(ann.post(f"{game}/log/1", revision=1, side=1, points=19))
    )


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
