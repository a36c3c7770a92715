"""Matches, through deletions, undone wins and changes of terms."""

import re
import time

import pytest

from cribbage_assist.ids import rematch_id, watch_id
from tests.web.player import PARTIAL, Player, fields, refusal, words


def play_match(player, *winners, **rules):
    games = [player.finish(player.start(**rules), winners[0])]
    for winner in winners[1:]:
        games.append(player.finish(player.do(f"{games[-1]}/rematch"), winner))
    return games


def poll_of(page, path):
    version, stamp = re.search(r'data-version="(\d+)" data-stamp="([^"]+)"', page.text).groups()
    return f"{path}?version={version}&stamp={stamp}"


def test_rematches_form_a_match_and_two_phones_get_the_same_one(ann, bob):
    first = ann.start(match_to=4, dealer=1)
    assert "not over" in refusal(ann.post(f"{first}/rematch"))
    ann.win(first, 0)
    second = ann.do(f"{first}/rematch")
    assert bob.do(f"{first}/rematch") == second
    assert (ann.record(second)["dealer"], ann.match_points(second)) == (1, [3, 0])
    ann.win(second, 0)
    assert "Ann took the match" in ann.reads(second)
    assert ann.match_points(ann.do(f"{second}/rematch")) == [0, 0]


def test_history_gathers_a_match_even_around_another_game(ann):
    (first,) = play_match(ann, 1, match_to=2)
    ann.start("Cy", "Di")
    ann.finish(ann.do(f"{first}/rematch"), 1)
    listed = r"Bob took the match 2 games, to 2 Match points Ann 0 Bob 2 Game 2 .* Game 1 .* Cy"
    assert re.search(listed, ann.reads("/history"))


def test_an_earlier_game_shows_the_match_as_it_left_it(ann):
    first, second, third = play_match(ann, 1, 0, 0, match_to=2)
    assert [ann.match_points(game) for game in (first, second, third)] == [[0, 1], [1, 1], [2, 1]]
    assert ["took the match" in ann.reads(game) for game in (first, second, third)] == [False, False, True]


def test_a_deleted_game_stays_in_its_match_here_and_in_a_download(ann, elsewhere):
    first, second, third = play_match(ann, 1, 0, 0, match_to=2)
    assert "the winner stay as they are" in ann.reads(f"{second}/deletion")
    ann.do(f"{second}/deletion")
    elsewhere.load(ann.download())
    for player in (ann, elsewhere):
        assert player.get(second).status_code == 404
        assert player.match_points(third) == [2, 1] and "Ann took the match" in player.reads(third)
        assert "Game 2 not kept 121 100" in player.reads(f"{third}/recap")
        assert "Games won 1 of 2 1 of 2" in player.reads("/records")
        assert player.do(f"{first}/rematch") == third


def test_deleting_the_deciding_game_leaves_the_winner_and_the_next_game_is_a_new_match(ann):
    first, second = play_match(ann, 0, 0, match_to=2)
    ann.do(f"{second}/deletion")
    assert "Ann took the match" in ann.reads("/history")
    assert (third := ann.do(f"{first}/again")) != second and ann.match_points(third) == [0, 0]


def test_a_rematch_begun_by_mistake_and_deleted_leaves_no_gap(ann):
    (first,) = play_match(ann, 0)
    ann.do(f"{ann.do(f'{first}/rematch')}/deletion")
    assert ann.match_points(first) == [0, 0]
    assert ann.match_points(ann.do(f"{first}/rematch")) == [1, 0]


def test_a_download_from_a_phone_that_joined_late_has_the_whole_tally(ann, bob, elsewhere):
    *_, last = play_match(ann, 0, 0, 1)
    bob.get(last)
    assert "Loaded 1 game." in words(elsewhere.load(bob.download()))
    assert elsewhere.match_points(last) == [2, 1]


def test_undoing_a_win_after_the_next_game_began_warns_and_keeps_both_true(ann, monkeypatch):
    (first,) = play_match(ann, 0, match_to=5)
    ann.peg(second := ann.do(f"{first}/rematch"), 0, 4)
    poll = poll_of(ann.get(second), second)
    assert ann.get(poll, headers=PARTIAL).status_code == 204
    assert f"{first}/reopening" in ann.get(first).text
    warning = ann.get(f"{first}/reopening")
    assert "The next game has begun" in words(warning)
    ann.do(f"{first}/undo", **fields(warning))

    assert "This one counts once it is won" in ann.reads(first)
    later = time.monotonic() + 6
    monkeypatch.setattr("time.monotonic", lambda: later)
    assert "Game 1’s win was taken back" in words(ann.get(poll, headers=PARTIAL))
    assert ann.match_points(second) == [0, 0]
    ann.win(first, 1)
    assert "Bob wins" in ann.reads(first) and 'data-follow=""' in ann.get(first).text
    assert (ann.match_points(second), ann.scores(second)) == ([0, 1], [4, 0])
    assert "taken back" not in ann.reads(second)


@pytest.mark.parametrize(("worth", "stars"), [("home", [3, 1]), ("acc", [3, 2]), ("pub", [1, 1])])
def test_what_a_double_skunk_and_a_win_are_worth(ann, elsewhere, worth, stars):
    first = ann.finish(ann.start(match_points=worth), 0, 50)
    second = ann.finish(ann.do(f"{first}/rematch"), 1)
    elsewhere.load(ann.download())
    assert ann.match_points(second) == elsewhere.match_points(second) == stars
    assert fields(ann.get("/"))["match_points"] == fields(ann.get(f"{second}/recap"))["match_points"] == worth
    assert ann.match_points(ann.do(f"{second}/rematch", match_points="pub")) == [1, 1]


def test_a_total_that_is_reached_already_begins_a_new_match(ann):
    *_, last = play_match(ann, 0, 0, 0)
    following = ann.do(f"{last}/rematch", match_to=3)
    assert (ann.match_points(last), ann.match_points(following)) == ([3, 0], [0, 0])
    ann.finish(following, 1)
    assert "took the match" not in ann.reads(following)


def test_a_total_still_to_be_reached_carries_the_match_on(ann):
    *_, last = play_match(ann, 0, 0)
    assert "Ann took the match" in ann.reads(ann.finish(ann.do(f"{last}/rematch", match_to=3), 0))


def test_a_remembered_answer_to_a_poll_never_hides_a_peg(ann, bob):
    game = ann.start()
    watch = re.search(r"/watch/[\w-]+", ann.get(f"{game}/share").text)[0]
    for path in (game, f"{game}/play", watch):
        poll = poll_of(ann.get(path), path)
        assert [ann.get(poll, headers=PARTIAL).status_code for _ in range(2)] == [204, 204]
        assert ann.get(poll).status_code == 200
        bob.peg(game, 0, 1)
        assert ann.get(poll, headers=PARTIAL).status_code == 200


def a_month_later(monkeypatch):
    clock = time.time
    monkeypatch.setattr("time.time", lambda: clock() + 30 * 86_400)


@pytest.mark.parametrize("guest_taps_first", [False, True])
@pytest.mark.parametrize("match_to", [0, 1])
def test_a_link_opens_no_later_match_but_both_players_phones_follow(
    app, ann, bob, monkeypatch, match_to, guest_taps_first
):
    guest, game = Player(app), ann.start(match_to=match_to)
    watch = re.search(r"/watch/[\w-]+", ann.get(f"{game}/share").text)[0]
    for player in (bob, guest):
        player.get(game)
    bob.peg(game, 1, 2)
    ann.finish(game, 0)
    a_month_later(monkeypatch)
    apart = guest.do(f"{game}/again") if guest_taps_first else None
    following = ann.do(f"{game}/again")
    assert (
        f'data-follow="{following}"' in bob.get(game).text and bob.do(f"{game}/again") == following != apart
    )

    guest.do(f"{game}/players", name=["Eve", "Bob"])
    assert following[7:] != rematch_id(game[7:]) and ann.record(following)["settings"]["names"] == [
        "Ann",
        "Bob",
    ]
    for page in (
        game,
        f"{game}/recap",
        f"{game}/log",
        f"{game}.json",
        watch,
        "/",
        "/history",
        "/data/games.json",
    ):
        assert not re.search(f"{following[7:]}|{watch_id(following[7:])}", guest.get(page).text), page
    assert following not in (guest.do(f"{game}/again"), guest.do(f"{game}/rematch"))
    assert ann.do(f"{game}/again") == following


def test_a_new_match_is_still_the_next_game_on_another_host(ann, elsewhere):
    (first,) = play_match(ann, 0, match_to=1)
    second = ann.do(f"{first}/rematch")
    elsewhere.load(ann.download())
    assert elsewhere.do(f"{first}/rematch") == second


def test_history_says_why_match_points_are_not_the_games_listed_and_no_lost_rematch_is_offered(ann):
    first = ann.finish(ann.start(), 0, 75)
    ann.do(f"{ann.finish(ann.do(f'{first}/rematch'), 1)}/deletion")
    history = ann.reads("/history")
    assert "Games won: Ann 1, Bob 1. A win is worth 1 match point, a skunk 2" in history
    assert "Game 2 was deleted" in history
    for page in (first, f"{first}/recap"):
        assert "Go to the rematch" not in ann.reads(page) and 'data-follow=""' in ann.get(page).text


def test_nothing_that_is_zero_is_shown(ann):
    game = ann.start(muggins="home", pennies=1, match_to=5)
    pages = " ".join(ann.reads(path) for path in (game, f"{game}/recap", "/history"))
    assert not any(said in pages for said in ("atch point", "came from", "Lost", "pennies"))
    ann.finish(game, 0)
    assert "Cribs" not in ann.reads(f"{game}/recap") and "Skunks" not in ann.reads("/records")


def test_a_winning_peg_in_the_play_is_filed_under_the_play_if_every_count_was_named(ann):
    game = ann.start(target=61)
    ann.peg(game, 0, 2)
    for side, points, kind in ((1, 8, "hand"), (0, 29, "hand"), (0, 28, "crib")):
        ann.peg(game, side, points, kind=kind)
    ann.peg(game, 0, 2)
    recap = ann.reads(f"{game}/recap")
    assert "Ann wins" in recap and "Play 4" in recap and "umber keys" not in recap
