"""Home's rivalry, the notebook, and changing names and muggins."""

import re
import time

import pytest
from werkzeug.datastructures import MultiDict

from tests.web.player import SEVENTEEN, fields, refusal, tally_form, words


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
    assert "Games won Ann 3, Bob 1. Ann won the last 2 games. Play again Record a result" in home(ann)
    assert ann.match_points(second) == [0, 2]
    ann.peg(play_again(ann), 0, 7)
    assert "Ann won the last 2 games. Bob 7 Ann 0 Resume Record" in home(ann)


def test_a_guest_does_not_push_out_those_who_play_every_night(ann):
    for names in (("Ann", "Bob"), ("Ann", "Bob"), ("Cy", "Ann")):
        ann.finish(ann.start(*names), 0)
    assert re.search(r"Cy 1, Ann 0\..*Play again .*Games won Ann 2, Bob 0\.", home(ann))
    assert re.findall(r'name="name" value="(\w*)"', ann.get("/").text) == ["Cy", "Ann", "Bob", ""]


def test_players_with_no_names_have_no_rivalry(ann):
    ann.finish(ann.start("", ""), 0)
    assert "Play again" not in home(ann)


@pytest.mark.parametrize(("match_to", "stars"), [(0, [0, 0]), (5, [1, 0])])
def test_play_again_the_next_night_carries_on_only_a_match_with_a_total(ann, monkeypatch, match_to, stars):
    ann.finish(ann.start(match_to=match_to), 0)
    tomorrow = time.time() + 86_400
    monkeypatch.setattr("time.time", lambda: tomorrow)
    assert ann.match_points(play_again(ann)) == stars


def test_play_again_catches_up_with_games_played_on_another_phone(ann, bob):
    game = ann.finish(ann.start(), 0)
    second = bob.finish(bob.do(f"{game}/rematch"), 1)
    assert play_again(ann) == bob.do(f"{second}/again") != second


def test_a_notebook_counts_on_home_and_in_records_and_travels(ann, bob, elsewhere):
    ann.do("/notebook", name=["Ann", "Bob"], wins=[40, 38])
    assert "Ann 40, Bob 38. Wins from before the app are included. Play again" in home(ann)
    ann.finish(ann.start("bob", "Ann"), 1)
    assert "and 1 notebook" in words(elsewhere.load(ann.download()))
    bob.get(private := fields(ann.get("/data"))[None])
    bob.do(private)
    for player in (ann, bob, elsewhere):
        assert "Ann 41, bob 38." in home(player)
        assert "Games won 41 of 79 38 of 79 This year 1 of 1 0 of 1" in player.reads("/records")
        assert "This month 1 of 1 0 of 1 Winning streak 1 0" in player.reads("/records")


def change_tally(player, **sent):
    return player.post("/notebook", **tally_form(player), **sent)


def answer(player, question, label):
    """Taps that button under a question about two tallies."""
    form = next(form for form in re.findall(r"<form.*?</form>", question.text, re.S) if label in form)
    return player.do(
        "/notebook", **MultiDict(re.findall(r'name="(\w+)" value="([^"]*)"', form)).to_dict(flat=False)
    )


def test_a_notebook_is_changed_or_removed_and_an_old_download_does_not_change_it_back(ann):
    ann.do("/notebook", name=["Ann", "Bbo"], wins=[1, 2])
    change_tally(ann, name=["Ann", "Bob"], wins=[1, 2])
    old = ann.download()
    change_tally(ann, name=["Bob", "ANN"], wins=[5, 6])
    ann.load(old)
    assert "before the app ANN 6 Bob 5 Change Add" in ann.reads("/records")
    change_tally(ann, remove=1)
    assert "Left out 1 recorded result or tally that you have deleted" in words(ann.load(old))
    assert "No records yet" in ann.reads("/records")


def test_a_tally_keeps_its_identity_through_a_new_name_and_a_backup(ann, elsewhere):
    ann.do("/notebook", name=["Ann", "Bob"], wins=[40, 38])
    elsewhere.load(backup := ann.download())
    ann.do("/names", was="Bob", name="Robert")
    ann.load(backup)
    assert "Ann 40, Robert 38." in home(ann) and "Bob" not in ann.reads("/records")
    change_tally(elsewhere, name=["Bob", "Ann"], wins=[39, 40], skunks=[2, 5])
    ann.load(elsewhere.download())
    elsewhere.load(ann.download())
    for player in (ann, elsewhere):
        assert "Ann 40, Robert 39." in home(player)
        assert "Skunks given 5 2 Skunks taken 2 5" in player.reads("/records")
    assert "Ann can have up to 4" in refusal(
        change_tally(ann, name=["Ann", "Bob"], wins=[4, 3], skunks=[5, 0])
    )


def test_two_hosts_that_each_keep_their_own_tally_settle_on_one(ann, elsewhere):
    for player, wins in ((ann, [40, 38]), (elsewhere, [5, 6])):
        player.do("/notebook", name=["Ann", "Bob"], wins=wins)
    ours, theirs = ann.download(), elsewhere.download()
    answer(elsewhere, elsewhere.load(ours), "Keep")
    answer(ann, ann.load(theirs), "Keep")
    for taker, giver in ((ann, elsewhere), (elsewhere, ann)):
        assert "Two tallies" not in words(taker.load(giver.download()))
        assert "Ann 40, Bob 38." in home(taker)


@pytest.mark.parametrize(
    "spellings", [("O'Neil", "O’Neil"), ("Ann", "Ann."), ("Jo ❤", "Jo ❤\ufe0f"), ("Mary-Jo", "Mary–Jo")]
)
def test_a_name_that_two_keyboards_type_differently_is_one_player(ann, spellings):
    for name in spellings:
        ann.finish(ann.start(name, "Bob"), 0)
    assert "Games won 2 of 2 0 of 2" in ann.reads("/records") and " 2, Bob 0." in home(ann)


def test_names_that_differ_by_an_accent_are_offered_for_joining_unless_they_have_met(ann):
    for name in ("Zoë", "Zoe"):
        ann.finish(ann.start(name, "Bob"), 0)
    assert "Are Zoe and Zoë one player? Join as Zoe Join as Zoë" in ann.reads("/records")
    met = ann.start("Zoë", "Zoe")
    assert "one player?" not in ann.reads("/records")
    ann.do(f"{met}/deletion")
    ann.do("/names", was="Zoe", name="Zoë")
    assert "Zoë 2, Bob 0." in home(ann) and "one player?" not in ann.reads("/records")


def test_correcting_a_name_reaches_only_the_games_that_the_browser_had_a_hand_in(ann, bob):
    seen, pegged = ann.finish(ann.start(), 0), ann.start()
    for game in ("/", seen, pegged):
        bob.get(game)
    bob.peg(pegged, 0, 2)
    bob.load(bob.download())
    bob.do("/names", was="Bob", name="Robert")
    assert [ann.record(game)["settings"]["names"][1] for game in (seen, pegged)] == ["Bob", "Robert"]


def test_a_tally_is_saved_though_the_clock_has_gone_back(ann, monkeypatch):
    ann.do("/notebook", name=["Ann", "Bob"], wins=[1, 2])
    yesterday = time.time() - 86_400
    monkeypatch.setattr("time.time", lambda: yesterday)
    change_tally(ann, name=["Ann", "Bob"], wins=[4, 3])
    assert "Ann 4, Bob 3." in home(ann)


@pytest.mark.parametrize("way", ["typed", "older file", "newer file", "private link", "renamed"])
@pytest.mark.parametrize(
    ("label", "tally"), [("Change it", "Bob 6, Ann 5."), ("Add them", "Ann 45, Bob 44.")]
)
def test_a_second_tally_for_a_pair_replaces_nothing_until_the_players_say(ann, bob, way, label, tally):
    second = {"name": ["Rob" if way == "renamed" else "bob", "Ann"], "wins": [6, 5]}
    if way == "older file":
        bob.do("/notebook", **second)
    ann.do("/notebook", name=["Ann", "Bob"], wins=[40, 38])
    question = (ann if way in ("typed", "renamed") else bob).post("/notebook", **second)
    if way == "renamed":
        question = ann.post("/names", was="Rob", name="Bob")
    elif way != "typed":
        question = (
            ann.post(fields(bob.get("/data"))[None]) if way == "private link" else ann.load(bob.download())
        )
    assert "You have 40–38, and the other says 5–6." in words(question) and "and 1 notebook" not in words(
        question
    )
    assert "Ann 40 Bob 38 Change" in ann.reads("/records")
    for _ in range(2):
        answer(ann, question, label)
    assert tally in home(ann) and ann.reads("/records").count("Change") == 1


def test_a_page_that_showed_an_older_tally_neither_changes_nor_removes_a_newer(ann):
    ann.do("/notebook", name=["Ann", "Bob"], wins=[1, 2])
    stale = tally_form(ann)
    change_tally(ann, name=["Ann", "Bob"], wins=[7, 2])
    for sent in ({"name": ["Ann", "Bob"], "wins": [1, 3]}, {"remove": 1}):
        assert "changed to 7–2" in refusal(ann.post("/notebook", **stale, **sent))
    assert "Ann 7, Bob 2." in home(ann)


def test_a_private_link_replaces_a_learned_deck_only_if_that_is_ticked(app, ann, bob, sql):
    links = [fields(player.get("/data"))[None] for player in (ann, bob)]
    for link, deck in zip(links, (b"Ann's", b"Bob's"), strict=True):
        sql("INSERT INTO decks VALUES (?, ?)", link[-22:], deck)
    assert "in place of the one that this browser has learned" in bob.reads(links[0])
    for ticked, decks in ((0, {b"Ann's", b"Bob's"}), (1, {b"Ann's"})):
        bob.do(links[0], replace_deck=ticked)
        assert {deck for (deck,) in sql("SELECT glyphs FROM decks")} == decks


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
    assert "All the figures Bob Ann Games won 1 of 1" in ann.reads("/records") and "Bbo" not in ann.reads(
        "/history"
    )


def test_a_new_name_reaches_the_rematches_that_have_begun_but_not_earlier_games(ann):
    games = [ann.start("Ann", "Bbo")]
    for _ in range(3):
        games.append(ann.do(f"{ann.finish(games[-1], 0)}/rematch"))
    ann.do(f"{games[3]}/players", name=["Cy", "Bbo"])
    ann.do(f"{games[1]}/players", name=["Anne", "Bob"])
    names = [" ".join(ann.record(game)["settings"]["names"]) for game in games]
    assert names == ["Ann Bbo", "Anne Bob", "Anne Bob", "Cy Bob"]


def test_a_name_is_put_right_once_for_all_of_a_players_games_and_no_one_elses(ann, bob, elsewhere):
    first, other = ann.finish(ann.start("Ann", "Bbo"), 1), bob.start("Bbo", "Di")
    ann.do(f"{ann.finish(ann.do(f'{first}/rematch'), 1)}/deletion")
    ann.finish(ann.start("bbo", "Cy", "Di"), 0)
    ann.finish(ann.start("Ann", "Bob"), 0)
    ann.do("/notebook", name=["Ann", "Bbo"], wins=[4, 3])
    elsewhere.load(ann.download())
    assert "Ann bbo Bob Cy Di" in ann.reads("/names")
    assert "have played each other" in refusal(ann.post("/names", was="Bbo", name="Cy"))
    assert "1 to 60 characters" in refusal(ann.post("/names", was="Bbo", name=" "))
    for _ in range(2):
        ann.do("/names", was="Bbo", name="Bob")
    assert "Ann 5, Bob 4." in home(ann) and "Bob won 5 of 10" in ann.reads("/records")
    assert "bbo" not in (ann.reads("/history") + ann.reads("/records")).lower() and "Bbo" in bob.reads(other)
    elsewhere.load(ann.download())
    assert elsewhere.reads("/history") == ann.reads("/history")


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
