"""Getting games back, and erasing them for good."""

import random
import re
import shutil
import sqlite3

import pytest

from cribbage_assist.options import Options
from cribbage_assist.web import create_app
from tests.web.history.test_releases import RELEASES
from tests.web.player import Player, fields, refusal, tally_form, words

TABLES = ("games", "entries", "members", "results", "summaries", "starts", "tallies", "decks")


@pytest.fixture
def app(tmp_path):
    return create_app(
        Options(data_dir=tmp_path / "data", phones_key="key-from-the-console", games_per_minute=9999)
    )


@pytest.fixture
def is_empty(sql):
    return lambda: not any(sql(f"SELECT * FROM {table}") for table in TABLES)


@pytest.fixture
def careless_sqlite(monkeypatch):
    """As SQLite is built by default, though not by Debian."""
    connect = sqlite3.connect

    def without_secure_deletion(*arguments, **options):
        (db := connect(*arguments, **options)).execute("PRAGMA secure_delete = OFF")
        return db

    monkeypatch.setattr("sqlite3.connect", without_secure_deletion)


def test_the_person_at_the_computer_gives_a_phone_its_games_back_and_forgets_the_old_entry(
    app, ann, bob, is_empty
):
    game = ann.finish(ann.start(), 0)
    ann.do("/notebook", name=["Ann", "Bob"], wins=[4, 3])
    other = bob.start("Cy", "Di")
    arrival, computer = Player(app), Player(app)
    assert "Get your games back" in arrival.reads("/") and "Get your games back" not in ann.reads("/")
    assert "To give a phone its games back" in arrival.reads("/carry")

    phones = computer.get("/phones/key-from-the-console").text
    (entry,) = re.findall(r'href="([^"]*)">\s*<span[^>]*><bdi>Ann, Bob</bdi><small>1 game', phones)
    arrival.do(fields(computer.get(entry))[None])
    assert "Ann 5 , Bob 3" in arrival.reads("/") and other not in arrival.get("/history").text

    computer.do(f"{entry}/deletion")
    assert arrival.scores(game) == [121, 100] and "No games yet" in ann.reads("/history")
    arrival.do(f"{game}/deletion")
    arrival.do("/notebook", remove=1, **tally_form(arrival))
    bob.do(f"{other}/deletion")
    assert is_empty()


@pytest.mark.parametrize("holds", ["1 game", "1 paper tally", "learned deck"])
def test_the_only_entry_of_a_phone_knows_its_own_link_and_cannot_be_forgotten(app, ann, sql, holds):
    """As after a restart on another port, which leaves the phone its cookie."""
    link, computer = fields(ann.get("/data"))[None], Player(app)
    if holds == "1 game":
        ann.finish(ann.start(), 0)
    elif holds == "1 paper tally":
        ann.do("/notebook", name=["Ann", "Bob"], wins=[4, 3])
    else:
        sql("INSERT INTO decks VALUES (?, ?)", link[-22:], b"glyphs")
    before, entry = (
        [sql(f"SELECT * FROM {table}") for table in TABLES],
        f"/phones/key-from-the-console/{link[-22:]}",
    )
    assert "own link" in ann.reads(link) and "Add to this browser" not in ann.reads(link)
    ann.do(link)
    assert f"no other phone has its {holds}" in computer.reads(entry) and "Forget it" not in computer.reads(
        entry
    )
    assert "has been kept" in refusal(computer.post(f"{entry}/deletion"))
    assert [sql(f"SELECT * FROM {table}") for table in TABLES] == before


def test_the_delete_page_says_whether_this_is_the_last_copy(ann, bob):
    game = ann.start()
    assert "gone for good" in ann.reads(f"{game}/deletion")
    bob.get("/")
    bob.get(game)
    assert "Another browser has it too" in ann.reads(f"{game}/deletion")


@pytest.mark.parametrize("key", ["key", "é", "key-from-the-console-"])
def test_no_phone_gains_games_by_asking(ann, bob, elsewhere, key):
    game, browser = ann.start(), fields(ann.get("/data"))[None][-22:]
    for player in (bob, elsewhere):
        for reply in (player.get(f"/phones/{key}"), player.post(f"/phones/{key}/{browser}/deletion")):
            assert reply.status_code == 404
    for page in ("/", "/carry", "/history", "/data", "/names", "/results"):
        assert not re.search(f"{game}|{browser}|from-the-console|Ann", bob.get(page).text)


@pytest.mark.parametrize("made_by", ["start", "load", "result", "rematch"])
@pytest.mark.parametrize("erased_by", ["the program", "a phone"])
def test_a_game_made_with_no_cookie_can_be_erased(app, bob, elsewhere, sql, is_empty, made_by, erased_by):
    program = Player(app, use_cookies=False)
    if made_by == "load":
        elsewhere.finish(elsewhere.start(), 0)
        program.load(elsewhere.download())
    elif made_by == "result":
        program.do("/results", name=["Ann", "Bob"], winner=0, score=90)
    else:
        first = program.finish(program.start(request_id="once"), 0)
        if made_by == "rematch":
            program.do(f"{first}/rematch")
    player = program if erased_by == "the program" else bob
    player.get("/")
    for (game_id,) in sql("SELECT id FROM games"):
        player.get(f"/games/{game_id}")
        assert "Delete" in player.reads(
            f"/results/{game_id}" if made_by == "result" else f"/games/{game_id}/recap"
        )
        player.do(f"/games/{game_id}/deletion")
    assert is_empty()


@pytest.mark.parametrize("first_request", ["start", "load"])
def test_a_new_browser_that_comes_back_keeps_its_games_from_others_deletions(
    ann, bob, elsewhere, first_request
):
    games = [ann.start()] if first_request == "start" else [elsewhere.start() for _ in range(2)]
    if first_request == "load":
        ann.load(elsewhere.download())
    ann.get("/rules")
    for game in games:
        bob.do(f"{game}/deletion")
        assert ann.scores(game) == [0, 0]


def test_deleted_names_leave_the_file(careless_sqlite, ann, tmp_path):
    dice, games = random.Random(1), {}
    for place in range(60):
        games[f"Name{place}x"] = game = ann.start(f"Name{place}x", "Bob")
        ann.do(f"{game}/players", name=[f"Name{place}x B", "Bob"])
        ann.finish(game, 0, 25)
    ann.do("/notebook", name=["Paper", "Bob"], wins=[1, 2])
    ann.do("/notebook", remove=1, **tally_form(ann))
    for name in dice.sample(list(games), 45):
        ann.do(f"{games.pop(name)}/deletion")
    file = (tmp_path / "data" / "cribbage.sqlite3").read_bytes().decode("latin-1").lower()
    assert set(re.findall(r"name\d+x|paper", file)) == {name.lower() for name in games}


def test_names_that_an_earlier_release_deleted_leave_the_file_at_the_upgrade(
    careless_sqlite, ann, sql, tmp_path
):
    (tmp_path / "data").mkdir()
    file = shutil.copyfile(RELEASES[2] / "cribbage.sqlite3", tmp_path / "data" / "cribbage.sqlite3")
    sql("INSERT INTO notebooks VALUES ('b', 'r', 0, ?)", "Zebedee " * 9000)
    sql("DELETE FROM notebooks WHERE browser = 'b'")
    assert b"Zebedee" in file.read_bytes()
    assert "No games yet" in words(ann.get("/history")) and b"Zebedee" not in file.read_bytes()
