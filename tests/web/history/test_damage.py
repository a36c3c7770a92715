"""Stored games and downloads that have been spoilt."""

import json
import random
import re
import shutil
from dataclasses import make_dataclass
from unittest.mock import Mock

import pytest

from cribbage_assist.options import Options
from cribbage_assist.store.checks import reader_for
from cribbage_assist.web import create_app
from tests.web.history.test_data import play_every_event
from tests.web.history.test_releases import GAMES, RELEASES
from tests.web.player import PARTIAL, Player, refusal, words

THIRD = "WHERE game = 1 AND number = 3"
DAMAGE = [
    f"""UPDATE entries SET event = '{{"type":"Pegged","side":9,"points":2,"kind":"unknown"}}' {THIRD}""",
    f"""UPDATE entries SET event = '{{"type":"Pegged","side":0,"points":30,"kind":"hand"}}' {THIRD}""",
    f"UPDATE entries SET event = CAST(x'ff' AS TEXT) || event {THIRD}",
    f"UPDATE entries SET event = x'00ff' {THIRD}",
    f"UPDATE entries SET event = '[]' {THIRD}",
    "UPDATE entries SET at = 'noon' WHERE game = 1",
    f"UPDATE entries SET at = 1e300 {THIRD}",
    f"UPDATE entries SET number = 'three' {THIRD}",
    f"UPDATE entries SET game = 999 {THIRD}",
    f"DELETE FROM entries {THIRD}",
    "UPDATE games SET settings = CAST(x'ff' AS TEXT) WHERE key = 1",
    "UPDATE games SET started = 'today' WHERE key = 1",
]


def costs_that_game_alone(player, game, others, elsewhere):
    for page in ("/", "/records", "/data"):
        assert "1 game is damaged" in player.reads(page)
    assert player.reads("/history").count("This game is damaged") == 1
    for page in ("", "/recap", "/log"):
        assert "This game is damaged" in refusal(player.get(game + page))
    assert "damaged" in refusal(player.get(f"{game}?version=1", headers=PARTIAL))
    assert "damaged" in refusal(player.post(f"{game}/pegs", PARTIAL, side=0, points=1))
    assert player.get("/data/log.csv").status_code == 200
    assert f"Loaded {others} game" in words(elsewhere.load(player.download()))
    assert "Delete this game?" in player.reads(f"{game}/deletion")
    assert "damaged" not in words(player.follow(player.post(f"{game}/deletion")))
    assert player.get(game).status_code == 404


@pytest.mark.parametrize("damage", DAMAGE)
def test_damage_costs_one_game_visibly_and_it_can_be_deleted(ann, elsewhere, sql, damage):
    first = ann.finish(ann.start(), 0)
    second = ann.finish(ann.do(f"{first}/rematch"), 1)
    sql(damage)
    assert "Game 1 damaged 121 100" in ann.reads(f"{second}/recap")
    assert "Bob wins" in ann.reads(second) and ann.match_points(second) == [1, 1]
    costs_that_game_alone(ann, first, 1, elsewhere)
    assert ann.match_points(second) == elsewhere.match_points(second) == [1, 1]


def test_a_tally_says_so_if_nothing_is_known_of_a_damaged_game(ann, sql):
    """As for one that was damaged before results were kept."""
    second = ann.do(f"{ann.finish(ann.start(), 0)}/rematch")
    sql(DAMAGE[0])
    sql("DELETE FROM results")
    for page in (second, f"{second}/recap", "/history"):
        assert "match points are incomplete" in ann.reads(page)


@pytest.mark.parametrize("damage", DAMAGE)
def test_the_same_when_it_is_met_while_migrating(ann, elsewhere, sql, tmp_path, damage):
    (tmp_path / "data").mkdir()
    shutil.copyfile(RELEASES[1] / "cribbage.sqlite3", tmp_path / "data" / "cribbage.sqlite3")
    sql(damage)
    ann.client.set_cookie("cribbage", "a-browser-of-release-1")
    assert ann.scores(f"/games/{GAMES[1][1]['id']}") == GAMES[1][1]["record"]["scores"]
    costs_that_game_alone(ann, f"/games/{GAMES[1][0]['id']}", 18, elsewhere)


@pytest.mark.real_disk  # The store notices by the file's time, so the commits keep their real pace.
def test_a_byte_that_changes_on_the_disk_is_listed_once_the_game_is_opened(ann, tmp_path):
    ann.peg(game := ann.start(), 1, 17)
    path = tmp_path / "data" / "cribbage.sqlite3"
    path.write_bytes(path.read_bytes().replace(b'"side":1', b'"side":9'))
    assert "in entry 1, “side” cannot be 9" in refusal(ann.get(game))
    assert "1 game is damaged" in ann.reads("/")


def test_a_download_mends_a_damaged_game_and_a_watcher_is_not_given_its_link(ann, bob, sql):
    game = ann.finish(ann.start(), 0)
    watch, backup = re.search(r"/watch/[\w-]+", ann.get(f"{game}/share").text)[0], ann.download()
    sql(DAMAGE[0])
    assert "damaged" in refusal(page := bob.get(watch)) and game not in page.text
    assert "Loaded 1 game" in words(ann.load(backup))
    assert ann.scores(game) == [121, 100] and "damaged" not in ann.reads("/history")


def test_an_undo_that_would_uncover_an_edited_call_is_refused_and_the_game_stays_sound(ann, sql):
    ann.peg(game := ann.start(muggins="home"), 1, 14)
    ann.do(f"{game}/calls", called=3)
    ann.do(f"{game}/disputes", agreed=3)
    sql("UPDATE entries SET event = json_set(event, '$.claim', 2) WHERE number = 2")
    assert "cannot be stored" in refusal(ann.post(f"{game}/undo"))
    assert ann.scores(game) == [3, 14]


def test_a_spoilt_summary_is_made_again(ann, sql, tmp_path):
    ann.finish(ann.start(), 0)
    before = ann.reads("/records")
    sql("UPDATE summaries SET packed = substr(packed, 1, 40) || x'00' || substr(packed, 42)")
    restarted = Player(create_app(Options(data_dir=tmp_path / "data")))
    restarted.client.set_cookie("cribbage", ann.client.get_cookie("cribbage").value)
    assert restarted.reads("/records") == before


@pytest.mark.parametrize("kind", [int, float | None, tuple[int, ...], list[str]])
def test_a_field_with_no_rule_cannot_be_stored(kind):
    with pytest.raises(TypeError, match="no rule"):
        reader_for(make_dataclass("NewEvent", [("bonus", kind)]))


@pytest.mark.parametrize("bug", [TypeError, AttributeError, KeyError, ValueError, ZeroDivisionError])
@pytest.mark.parametrize("rule", ["store.saved.replay", "game.settings.Settings.seat"])
def test_a_bug_in_a_rule_is_not_blamed_on_the_game_or_the_file(ann, monkeypatch, rule, bug):
    ann.peg(game := ann.start(), 0, 2)
    download = ann.download()
    with monkeypatch.context() as broken:
        broken.setattr(f"cribbage_assist.{rule}", Mock(side_effect=bug("a bug")))
        for reply in (ann.get(game), ann.load(download)):
            assert reply.status_code == 500 and "damaged" not in words(reply)
    assert "damaged" not in ann.reads("/history")


def places(value):
    """Every place in a document that holds a value."""
    for key, inner in value.items() if isinstance(value, dict) else enumerate(value):
        yield value, key
        if isinstance(inner, dict | list):
            yield from places(inner)


ODD = [None, -1, 30, 58, 10**30, 1.5, float("nan"), "", "\ud800", [], {}, [[]], True]
LIKELY = {
    int: [0, 1, 2, 3, 9, 10, 11, 12, 13, 16, 19, 20, 21, 26, 29, 61],
    bool: [True, False],
    str: [
        "5S",
        "J",
        "play",
        "hand",
        "crib",
        "heels",
        "unknown",
        "check",
        "too-many",
        "off",
        "Removed",
        "Undone",
    ],
    list: [[], [1], [10], [13, 16], ["5", "5", "5", "5", "J"]],
    type(None): [0, 1, 10, 13, "5S", "J", "hand"],
}


def alter(document, dice):
    """Mostly into what could be right, since only a file that loads can break a page."""
    entries = document["games"][0]["entries"]
    if dice.random() < 0.25:
        dice.choice(entries)["event"] = dice.choice(entries)["event"]
    if dice.random() < 0.5:
        del entries[dice.randrange(9, len(entries)) :]
    events = [entry["event"] for entry in entries]
    for _ in range(dice.choice([1, 1, 2])):
        holder, key = dice.choice(list(places(dice.choice([document, *[events] * 3]))))
        holder[key] = dice.choice(LIKELY.get(type(holder[key]), ODD) if dice.random() < 0.8 else ODD)


def fuzz(ann, elsewhere, attempts, seed):
    first = play_every_event(ann)
    ann.finish(second := ann.do(f"{first}/rematch"), 1, 25)
    ann.do(f"{second}/rematch")
    ann.do(f"{second}/deletion")
    ann.do("/notebook", name=["Zoë B", "=Bob"], wins=[3, 4])
    dice, original, loaded = random.Random(seed), ann.download().decode(), 0
    for attempt in range(attempts):
        # Each attempt is a match of its own, in a browser of its own.
        document = json.loads(re.sub(r'("(?:id|match)": ").{6}', rf"\g<1>{attempt:06}", original))
        alter(document, dice)
        elsewhere.client.delete_cookie("cribbage")
        response = elsewhere.load(json.dumps(document).encode())
        assert response.status_code in (200, 422), attempt
        if response.status_code == 200:
            loaded += 1
            open_every_page(elsewhere, f"/games/{attempt:06}{first[13:]}", dice)
    return loaded


def open_every_page(player, game, dice):
    for page in ("/", "/history", "/records", "/notebook", "/data", "/data/log.csv"):
        assert "damaged" not in player.reads(page)
    assert "Loaded 0 games" in words(player.load(player.download()))
    if (record := player.get(f"{game}.json")).status_code == 404:
        return
    pages = ["", "/play", "/log", "/recap", "/muggins", "/players", "/share", "/starter", "/deletion"]
    pages += [
        "/whole-show",
        "/count?side=1",
        "/log.csv",
        *(f"/log/{p['entry']}" for p in record.json["pegs"]),
    ]
    for page in pages:
        assert player.get(game + page).status_code == 200, (game, page)
    # What an undo uncovers must be sound too.
    for route in dice.choices(["undo", "undo", "disputes?agreed=1", "pegs?side=0&points=2"], k=3):
        assert player.post(f"{game}/{route}", PARTIAL).status_code < 500, (game, route)
    assert player.get(f"{game}/recap").status_code == 200, game


def test_every_page_opens_for_whatever_altered_file_loads(ann, elsewhere):
    assert fuzz(ann, elsewhere, 150, seed=3) > 30
