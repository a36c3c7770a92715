"""Home's rivalry, the notebook, and changing names and muggins."""

import re
import time

import pytest

from tests.web.player import SEVENTEEN, fields, refusal, words


def home(player):
    return player.reads("/").replace(" ,", ",").replace(" .", ".")


def play_again(player):
    return player.do(re.search(r'action="([^"]*/again)"', player.get("/").text)[1])


def test_home_leads_with_the_rivalry_wherever_they_sat_and_however_they_typed(ann):
    ann.finish(ann.start("Bob", "ann"), 1)
    assert "Player" not in home(ann).split("New game")[0]
    ann.finish(ann.start("Ann", "Cy"), 1)
    ann.finish(ann.start("Ann", "Bob"), 1)
    ann.finish(ann.start("Bob", "Ann"), 1)
    ann.finish(second := play_again(ann), 1)
    assert "pegs. Ann 3, Bob 1. Ann won the last 2 games. Play again New game" in home(ann)
    assert ann.stars(second) == [0, 2]
    ann.peg(play_again(ann), 0, 7)
    assert "Ann won the last 2 games. Bob 7 Ann 0 Resume New game" in home(ann)


def test_a_guest_does_not_push_out_those_who_play_every_night(ann):
    for names in (("Ann", "Bob"), ("Ann", "Bob"), ("Cy", "Ann")):
        ann.finish(ann.start(*names), 0)
    assert re.search(r"Cy 1, Ann 0\..*Play again Ann 2, Bob 0\.", home(ann))
    assert re.findall(r'name="name" value="(\w*)"', ann.get("/").text) == ["Cy", "Ann", "Bob", ""]


def test_players_with_no_names_have_no_rivalry(ann):
    ann.finish(ann.start("", ""), 0)
    assert "Play again" not in home(ann)


@pytest.mark.parametrize(("match_to", "stars"), [(0, []), (5, [1, 0])])
def test_play_again_the_next_night_carries_on_only_a_match_with_a_total(ann, monkeypatch, match_to, stars):
    ann.finish(ann.start(match_to=match_to), 0)
    tomorrow = time.time() + 86_400
    monkeypatch.setattr("time.time", lambda: tomorrow)
    assert ann.stars(play_again(ann)) == stars


def test_play_again_catches_up_with_games_played_on_another_phone(ann, bob):
    game = ann.finish(ann.start(), 0)
    second = bob.finish(bob.do(f"{game}/rematch"), 1)
    assert play_again(ann) == bob.do(f"{second}/again") != second


def test_a_notebook_counts_on_home_and_in_records_and_travels(ann, bob, elsewhere):
    ann.do("/notebook", name=["Ann", "Bob"], wins=[40, 38])
    assert "Ann 40, Bob 38. Play again" in home(ann)
    ann.finish(ann.start("bob", "Ann"), 1)
    assert "and 1 notebook" in words(elsewhere.load(ann.download()))
    bob.get(private := fields(ann.get("/data"))[None])
    bob.do(private)
    for player in (ann, bob, elsewhere):
        assert "Ann 41, bob 38." in home(player)
        assert "Ann won 41 of 79 This month 1 of 1 This year 1 of 1 Winning streak 1" in player.reads(
            "/records"
        )


def test_a_notebook_is_changed_or_removed_and_an_old_download_does_not_change_it_back(ann):
    ann.do("/notebook", name=["Ann", "Bbo"], wins=[1, 2])
    ann.do("/notebook", name=["Ann", "Bob"], was=["Ann", "Bbo"], wins=[1, 2])
    old = ann.download()
    ann.do("/notebook", name=["Bob", "ANN"], wins=[5, 6])
    ann.load(old)
    assert "The old notebook Bob 5 ANN 6 Change Carry" in ann.reads("/records")
    ann.do("/notebook", name=["Bob", "ANN"], was=["Bob", "ANN"], remove=1)
    assert "No records yet" in ann.reads("/records")


def test_a_tally_is_saved_though_the_clock_has_gone_back(ann, monkeypatch):
    ann.do("/notebook", name=["Ann", "Bob"], wins=[1, 2])
    yesterday = time.time() - 86_400
    monkeypatch.setattr("time.time", lambda: yesterday)
    ann.do("/notebook", name=["Ann", "Bob"], wins=[4, 3])
    assert "Ann 4, Bob 3." in home(ann)


@pytest.mark.parametrize("typed", ["1204", " 1,204 ", "1 204", "1\u202f204", "1.204", "１２０４", "+1204"])
def test_wins_as_people_type_them(ann, typed):
    ann.do("/notebook", name=["Ann", "Bob"], wins=[typed, ""])
    assert "Ann 1,204, Bob 0." in home(ann)


@pytest.mark.parametrize(
    ("names", "wins", "cause"),
    [
        (["Ann", "Bob"], ["4.5", "7"], "whole number"),
        (["Ann", "Bob"], ["-1", "7"], "from 0 to"),
        (["Ann", " "], ["4", "7"], "both players’ names"),
        (["Ann", "ann"], ["4", "7"], "Two players are called Ann"),
    ],
)
def test_a_bad_tally_gets_its_cause_and_keeps_what_was_typed(ann, names, wins, cause):
    page = ann.post("/notebook", name=names, wins=wins)
    assert cause in refusal(page)
    assert all(f'value="{each}"' in page.text for each in (*names, *wins))


@pytest.mark.parametrize("other", ["Zoë", " ZOE\u0308", "z o ë", "Zo\u2060ë", "Ｚｏë"])
def test_two_players_cannot_share_a_name(ann, other):
    page = ann.post("/games", name=["Zoë", "Bob", other, "unused"], players=3, target=61)
    assert "Two players are called Zoë" in refusal(page)
    assert (fields(page)["players"], fields(page)["target"]) == ("3", "61")
    game = ann.do("/games", name=["Zoë", "Bob", other, other], players=2)
    assert "Two players are called" in refusal(ann.post(f"{game}/players", name=["Zoë", other]))


def test_a_new_name_holds_for_the_game_its_rematch_and_the_records(ann):
    ann.peg(game := ann.start("", "Bbo"), 1, 4)
    ann.do(f"{game}/players", name=["Ann", "Bob"])
    assert "Undo Bob +4" in ann.reads(game)
    ann.do(f"{game}/undo")
    ann.finish(game, 1)
    assert ann.record(ann.do(f"{game}/rematch"))["settings"]["names"] == ["Ann", "Bob"]
    assert "Bob won 1 of 1" in ann.reads("/records") and "Bbo" not in ann.reads("/history")


def test_two_phones_each_change_one_thing_from_the_same_page(ann, bob):
    game = ann.start()
    shown = {"was": ["Ann", "Bob"], "muggins_was": "off"}
    ann.do(f"{game}/players", name=["Annie", "Bob"], muggins="home", **shown)
    bob.do(f"{game}/players", name=["Ann", "Robert"], muggins="off", **shown)
    settings = ann.record(game)["settings"]
    assert (settings["names"], settings["muggins"]) == (["Annie", "Robert"], "home")


def test_muggins_switched_on_covers_the_claim_that_prompted_it_and_waits_for_an_open_call(ann):
    ann.peg(game := ann.start(), 1, 14, kind="hand")
    assert "without muggins" in refusal(ann.post(f"{game}/calls"))
    ann.do(f"{game}/players", muggins="home")
    ann.do(f"{game}/calls")
    assert "A call is open" in refusal(ann.post(f"{game}/players", muggins="off"))
    ann.do(f"{game}/disputes", **SEVENTEEN)
    ann.do(f"{game}/players", muggins="off")
    assert ann.scores(game) == [3, 14] and "Muggins 3 0" in ann.reads(f"{game}/recap")


def test_switching_muggins_off_to_see_a_count_gives_up_the_call(ann):
    game = ann.start(muggins="home")
    ann.do(f"{game}/counts", side=1, claim=14, **SEVENTEEN)
    ann.do(f"{game}/players", muggins="tournament")
    assert "count is hidden" in ann.reads(f"{game}/log/1")
    for muggins in ("off", "home"):
        ann.do(f"{game}/players", muggins=muggins)
    assert "has shown that count" in refusal(ann.post(f"{game}/calls", entry=1))
