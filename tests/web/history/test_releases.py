"""What each release stored, and the requests that it took. The files in formats/ are never edited."""

import json
import re
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from cribbage_assist.ids import derived_id
from cribbage_assist.options import Options
from cribbage_assist.vision import LearnedDeck
from cribbage_assist.web import create_app
from tests.web.player import Player, fields, words

FORMATS = Path(__file__).parent / "formats"
RELEASES = {number: FORMATS / f"release-{number}" for number in (1, 2, 3)}
GAMES = {number: json.loads((folder / "games.json").read_bytes()) for number, folder in RELEASES.items()}
# Each release also stored one rematch that has no pegs, and release 3 stored two recorded results.
STORED = {number: len(games) + (3 if number == 3 else 1) for number, games in GAMES.items()}
PEG = ("entry", "side", "points", "kind", "cards", "starter", "void")


def result(record):
    return record["scores"], record["winner"], record["skunks"]


def pegs(record):
    return [[peg[field] for field in PEG] for peg in record["pegs"]]


def deals(record):
    return record["deal"], record["dealer"], [peg["deal"] for peg in record["pegs"]]


def assert_whole(game, now):
    then = game["record"]
    assert (result(now), pegs(now)) == (result(then), pegs(then)), game["habit"]
    assert not game["tidy"] or deals(now) == deals(then), game["habit"]


@pytest.fixture(params=RELEASES)
def release(request):
    return request.param


@pytest.fixture
def upgraded(tmp_path, release):
    """The browser that played that release's games, on a server that has been given their database."""
    shutil.copy(RELEASES[release] / "cribbage.sqlite3", tmp_path)
    player = Player(create_app(Options(data_dir=tmp_path)))
    player.client.set_cookie("cribbage", "a-browser-of-release-1")
    return player


def load(player, path):
    return words(player.upload("/data/games", "file", path.read_bytes()))


def test_the_database_and_the_download_give_every_game_whole(release, upgraded, ann):
    assert f"Loaded {STORED[release]} games" in load(ann, RELEASES[release] / "download.json")
    for player in (upgraded, ann):
        assert f"{STORED[release]} games" in words(player.get("/data"))
        assert "Zoë" in words(player.get("/records"))
        for game in GAMES[release]:
            path = f"/games/{game['id']}"
            assert_whole(game, player.record(path))
            for page in ("", "/log", "/recap", "/play", "/muggins", "/log.csv"):
                assert player.get(path + page).status_code == 200


@pytest.mark.parametrize("release", [2, 3])
def test_a_paper_tally_and_a_new_name_are_kept(release, upgraded, ann):
    load(ann, RELEASES[release] / "download.json")
    for player in (upgraded, ann):
        (tally,) = json.loads(player.download())["notebooks"]
        assert (tally["names"], tally["wins"]) == (["Ann", "Bob"], [412, 398])
        assert player.record(f"/games/{GAMES[release][2]['id']}")["settings"]["names"] == ["Anne", "Bob"]


def test_an_old_download_doubles_nothing_after_a_name_is_corrected(release, upgraded):
    upgraded.do("/names", was="Bob", name="Robert")
    before = upgraded.reads("/records")
    assert "Two tallies" not in load(upgraded, RELEASES[release] / "download.json")
    assert upgraded.reads("/records") == before and "Bob" not in before


@pytest.mark.parametrize("release", [3])
def test_recorded_results_keep_their_dates_and_can_be_corrected(release, upgraded, ann):
    load(ann, RELEASES[release] / "download.json")
    for player in (upgraded, ann):
        history = player.reads("/history") + player.reads("/history?page=2")
        assert re.search(
            r"24 Dec 2026 · recorded Ann 117 Bob 121 .*30 Nov 2026 · recorded Ann 121 Bob skunked 88", history
        )
        game_id = "Asvp0pcaaeeWlL9Qgs2bzg"
        player.do(
            f"/results/{game_id}",
            **fields(player.get(f"/results/{game_id}")) | {"name": ["Ann", "Bob"], "winner": 1},
        )
        assert "Loaded 0 games" in load(player, RELEASES[release] / "download.json")
        assert player.scores(f"/games/{game_id}") == [88, 121] and "30 Nov 2026" in player.reads(
            "/history?page=2"
        )


def test_versions_that_earlier_releases_stored_count_once_and_a_guest_stays_a_guest(tmp_path, sql, ann, bob):
    """Release 3 gave a second version a new id in the same match, and release 2 a match of its own too."""
    (tmp_path / "data").mkdir()
    shutil.copyfile(RELEASES[3] / "cribbage.sqlite3", tmp_path / "data" / "cribbage.sqlite3")
    for key, match in ((101, "match_id"), (102, f"'{'m' * 22}'")):
        sql(
            f"INSERT INTO games SELECT {key}, '{key:022}', 'w{key}', {match}, started, settings, NULL"
            " FROM games WHERE key = 1"
        )
        sql(
            f"INSERT INTO entries SELECT {key}, number, event, at + (number > 9) * {key}, request_id, phone"
            " FROM entries WHERE game = 1"
        )
        sql(f"INSERT INTO members SELECT browser, {key}, opened, 1 FROM members WHERE game = 1")
    sql("INSERT INTO members VALUES (?, 2, 1900000000, 1)", derived_id("browser", "g" * 22))
    ann.client.set_cookie("cribbage", "a-browser-of-release-1")
    bob.client.set_cookie("cribbage", "g" * 22)
    plain = Player(create_app(Options(data_dir=tmp_path / "plain")))
    load(plain, RELEASES[3] / "download.json")
    assert ann.reads("/records") == plain.reads("/records")
    bob.do("/names", was="Bob", name="Robert")
    assert "Robert" not in ann.reads("/records")
    ann.do("/names", was="Bob", name="Robert")
    assert "Bob" not in ann.reads("/records")


def test_an_old_download_of_games_that_are_here_makes_no_copies(release, upgraded):
    said = load(upgraded, RELEASES[release] / "download.json")
    assert "Loaded 0 games" in said and f"{STORED[release]} were here already." in said


def test_an_unfinished_game_plays_on(release, upgraded):
    for game in (each for each in GAMES[release] if each["record"]["winner"] is None):
        path, before = f"/games/{game['id']}", game["record"]["scores"]
        upgraded.peg(path, 0, 2)
        assert upgraded.scores(path) == [before[0] + 2, *before[1:]]
        upgraded.do(f"{path}/undo")
        assert upgraded.scores(path) == before


# The requests of the games left out name entry numbers, which a later release may give differently.
@pytest.mark.parametrize(
    "game",
    [
        pytest.param(game, id=f"{number}-{game['habit']}")
        for number, games in GAMES.items()
        for game in games
        if game["habit"] not in ("amended", "agreed")
    ],
)
def test_the_same_requests_give_the_same_result(ann, game):
    path = ann.do("/games", **game["start"])
    for route, sent, status in game["sent"]:
        if status < 400 and route != "show":
            ann.do(f"{path}/{route}", **sent)
    assert result(ann.record(path)) == result(game["record"])


def test_a_game_with_every_kind_of_event_opens_whole(ann, tmp_path):
    then = json.loads((FORMATS / "record-1.json").read_bytes())
    game = f"/games/{json.loads((FORMATS / 'games-1.json').read_bytes())['games'][0]['id']}"
    with closing(sqlite3.connect(tmp_path / "cribbage.sqlite3")) as db:
        db.executescript((FORMATS / "database-1.sql").read_text(encoding="utf-8"))
    load(ann, FORMATS / "games-1.json")
    for player in (ann, Player(create_app(Options(data_dir=tmp_path)))):
        now = player.record(game)
        assert (result(now), pegs(now)) == (result(then), pegs(then))


def test_the_learned_deck_opens():
    assert len(LearnedDeck.from_bytes((RELEASES[1] / "deck.bin").read_bytes())) == 20


def test_missed_scores_and_passed_deals_open_as_they_stood(ann):
    """Calls on a missed score that were left open, withdrawn, settled, undone and removed."""
    load(ann, FORMATS / "missed-1.json")
    for game, then in json.loads((FORMATS / "missed-1-records.json").read_bytes()).items():
        now = ann.record(game)
        assert (result(now), pegs(now), deals(now)) == (result(then), pegs(then), deals(then))
        assert ("called muggins" in words(ann.get(game))) == then["is_called"]
        if then["is_called"]:
            ann.do(f"{game}/disputes", play="7 8")
            assert sum(ann.scores(game)) == sum(then["scores"]) + 2


def test_release_2s_games_with_every_kind_of_event_open_whole_and_play_on(ann, tmp_path):
    """They hold the two events that have been retired, a deal that was told late, and a late hand."""
    with closing(sqlite3.connect(tmp_path / "cribbage.sqlite3")) as db:
        db.executescript((FORMATS / "database-3.sql").read_text(encoding="utf-8"))
    upgraded = Player(create_app(Options(data_dir=tmp_path)))
    upgraded.client.set_cookie("cribbage", "a-browser-of-release-1")
    assert "Loaded 0 games" in load(upgraded, FORMATS / "games-2.json")
    load(ann, FORMATS / "games-2.json")
    for player in (ann, upgraded):
        for game, then in json.loads((FORMATS / "records-2.json").read_bytes()).items():
            now = player.record(game)
            assert (result(now), pegs(now), deals(now)) == (result(then), pegs(then), deals(then))
        assert "More of the hand" in player.reads(f"{game}/log")
        player.do(f"{game}/undo")
        assert player.scores(game) == [then["scores"][0] - 2, then["scores"][1]]


@pytest.mark.parametrize(("late", "deal"), [(True, 1), (False, 2)])
def test_a_hand_that_release_2_corrected_into_the_previous_deal_stays_there(ann, elsewhere, late, deal):
    """Ann dealt, and pegged her crib and a go of the next deal. Only then did she key her hand."""
    pegs = [(1, 8, "hand"), (0, 4, "crib"), (1, 1, "unknown"), (0, 6, "unknown")]
    events = [{"type": "Pegged", "side": side, "points": points, "kind": kind} for side, points, kind in pegs]
    events.append({"type": "Corrected", "entry": 4, "side": 0, "points": 6, "kind": "hand", "late": late})
    game = {"id": "g" * 22, "match": "m" * 22, "started": 1798191000.0, "settings": {"names": ["Ann", "Bob"]}}
    game["entries"] = [{"number": number, "event": event} for number, event in enumerate(events, start=1)]
    old = json.dumps({"format": "cribbage-assist", "version": 2, "games": [game]}).encode()
    ann.load(old)
    elsewhere.load(ann.download())
    for player in (ann, elsewhere):
        assert player.record(f"/games/{game['id']}")["pegs"][-1]["deal"] == deal
        assert "Loaded 0 games" in words(player.load(old))


def test_a_phone_that_pegged_under_release_3s_short_mark_is_not_taken_for_a_second_phone(ann, sql):
    ann.peg(game := ann.start(), 0, 2)
    sql("UPDATE entries SET phone = substr(phone, 1, 6)")
    ann.do(f"{game}/pegs", side=0, points=2, seen=0)
    assert ann.scores(game) == [4, 0] and "Two phones" not in ann.reads(game)


def test_late_pegs_that_release_2_sorted_by_their_times_keep_that_order(ann):
    """Three phones' pegs for Bob were held up, and arrived after Ann's win with the earliest last."""
    pegs = [(0, 29, 1, None), (0, 29, 2, None), (0, 3, 50, None), (1, 3, 30, 3), (1, 4, 40, 3), (1, 2, 20, 3)]
    entries = [
        {
            "number": number,
            "at": 1798191000.0 + seconds,
            "phone": f"phone{number}",
            "event": {"type": "Pegged", "side": side, "points": points, "kind": "unknown", "before": before},
        }
        for number, (side, points, seconds, before) in enumerate(pegs, start=1)
    ]
    settings = {"names": ["Ann", "Bob"], "target": 61}
    game = {
        "id": "g" * 22,
        "match": "m" * 22,
        "started": 1798191000.0,
        "settings": settings,
        "entries": entries,
    }
    ann.load(json.dumps({"format": "cribbage-assist", "version": 2, "games": [game]}).encode())
    assert [peg["points"] for peg in ann.record(f"/games/{game['id']}")["pegs"]] == [29, 29, 2, 3, 4, 3]
