import csv
import io
import json
import shutil
import unicodedata

import pytest

from cribbage_assist.options import Options
from cribbage_assist.store.codec import STORED_EVENTS
from cribbage_assist.web import create_app
from tests.web.player import PARTIAL, SEVENTEEN, Player, fields, poll_of, refusal, words


def play_every_event(player):
    game = player.start("Zoë", "=Bob", muggins="home", pennies=1, target=61)
    for path, data in (
        ("dealer", {"seat": 1}),
        ("deals", {}),
        ("starter", {"card": "5S"}),
        *(("cards", {"card": card}) for card in ("KH", "QH", "10H")),
        ("go", {}),
        ("go", {}),
        ("dealer", {"seat": 0}),
        ("counts", {"side": 1, "claim": 14, **SEVENTEEN}),
        ("calls", {}),
        ("disputes", {}),
        ("counts", {"side": 0, "claim": 2, "hand": "2C 9D KD 7H", "starter": "5S"}),
        ("claims/13/acceptance", {}),
        ("log/13", {"revision": 13, "side": 0, "points": 4}),
        ("pegs", {"side": 1, "points": 6}),
        ("log/16", {"revision": 16, "remove": 1}),
        ("undo", {}),
        ("calls", {"entry": "missed", "side": 0, "kind": "play"}),
        ("disputes", {"play": "7 8"}),
        ("deals", {"dealer": 1}),
        ("starter", {"card": "JS"}),
        ("heels", {"starter": "JS", "keyed": 1}),
        *[("pegs", {"side": 0, "points": 2, "kind": "hand"})] * 2,
        ("pegs", {"side": 1, "points": 29}),
    ):
        player.do(f"{game}/{path}", **data)
    other = Player(player.client.application)
    other.peg(game, 0, 3, kind="hand", seen=player.record(game)["version"] - 3)
    player.do(f"{game}/counts/{player.record(game)['version']}/place")
    player.do(f"{game}/players", name=["Zoë B", "=Bob"], muggins="tournament")
    player.win(game, 0)
    player.do(f"{game}/undo", waited=5)
    player.win(game, 0)
    other.peg(game, 1, 29, waited=60, seen=player.record(game)["log"][-2]["number"])
    player.do(f"{game}/race", side=0)
    player.do(f"{game}/rematch")
    return game


def test_games_load_whole_on_another_install_and_twice_makes_no_copies(ann, elsewhere):
    game = play_every_event(ann)
    types = {entry["event"]["type"] for entry in ann.record(game)["log"]}
    ann.do("/results", name=["Ann", "Bob"], winner=0, score=90)
    # These come only from a migration, a recorded result and a game with two versions.
    assert types == {kind.__name__ for kind in STORED_EVENTS} - {"Retired", "Recorded", "VersionChosen"}
    assert "Loaded 3 games." in words(elsewhere.load(ann.download()))
    assert "Loaded 0 games. 3 were here already." in words(elsewhere.load(ann.download()))
    assert elsewhere.download() == ann.download()
    assert words(elsewhere.get(f"{game}/recap")) == words(ann.get(f"{game}/recap"))


@pytest.mark.parametrize(
    "save",
    [
        lambda text: text.encode("utf-8-sig"),
        lambda text: text.replace("\n", "\r\n").encode(),
        lambda text: text.replace("\n", "\r").encode(),
        lambda text: text.encode("utf-16"),
        lambda text: unicodedata.normalize("NFD", text).encode(),
        lambda text: json.dumps(json.loads(text), indent=4, sort_keys=True).encode(),
    ],
)
def test_a_file_that_an_editor_saved_again_loads_the_same(ann, elsewhere, save):
    play_every_event(ann)
    elsewhere.load(save(ann.download().decode()))
    assert elsewhere.download() == ann.download()


def test_a_later_download_extends_a_game_and_one_played_on_in_both_places_is_kept_twice(ann, elsewhere):
    game = ann.start()
    elsewhere.load(early := ann.download())
    ann.peg(game, 0, 2)
    elsewhere.load(ann.download())
    elsewhere.load(early)
    assert elsewhere.scores(game) == [2, 0]
    ann.peg(game, 0, 3)
    elsewhere.peg(game, 1, 4)
    for _ in range(2):
        elsewhere.load(ann.download())
    kept = [elsewhere.scores(f"/games/{each['id']}") for each in json.loads(elsewhere.download())["games"]]
    assert kept == [[2, 4], [5, 0]]


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda data: b"", "empty"),
        (lambda data: data[:-30], "cut short"),
        (lambda data: data.decode().encode("latin-1"), "UTF-8"),
        (lambda data: b"[" * 100_000, "not a download"),
        (lambda data: b'{"games": []}', "not a download"),
        (lambda data: data.replace(b'"version": 4', b'"version": 5'), "newer version"),
        (lambda data: data.replace(b'"points": 29', b'"points": "29"'), "“points” cannot be '29'"),
        (lambda data: data.replace(b'"side": 1', b'"side": 7'), "“side” cannot be 7"),
        (lambda data: data.replace(b'"points": 29', b'"points": 30'), "“points” cannot be 30"),
        (lambda data: data.replace(b'"hand"', b'"HAND"'), "'HAND' is not one of: play, heels, hand"),
        (lambda data: data.replace(b'"phone"', b'"fone"'), "'fone' does not belong"),
        (lambda data: data.replace(b'"games": [', b'"games": [{},'), "Game 1 in that file is damaged"),
        (lambda data: data.replace(b'"4C"', b'"4X"'), "no suit X"),
        (
            lambda data: data.replace(b"StarterCut", b"Cheated"),
            "Game 2 in that file is damaged: in entry 3, 'Cheated'",
        ),
    ],
)
def test_a_bad_file_is_refused_with_its_cause_and_changes_nothing(ann, elsewhere, spoil, cause):
    ann.start()
    play_every_event(ann)
    assert cause in refusal(elsewhere.load(spoil(ann.download())))
    assert json.loads(elsewhere.download())["games"] == []


@pytest.mark.parametrize(
    "name", ["Ann \u200b Lee", "Ann\u202a \ufeff\tLee", "Zoe\u200b\u0308", "\u200b Ann \0"]
)
def test_loading_ones_own_download_adds_nothing_whatever_is_in_a_name(ann, sql, name):
    ann.peg(game := ann.start(name, "Bob"), 0, 2)
    ann.do(f"{game}/players", name=["Cy", name])
    assert "Loaded 0 games" in words(ann.load(ann.download()))
    # Release 1 left two spaces where it had taken out what was between them.
    sql("UPDATE games SET settings = replace(settings, 'Bob', 'Bob  Lee')")
    assert "Loaded 0 games" in words(ann.load(ann.download().replace(b"Bob Lee", b"Bob  Lee")))


@pytest.mark.parametrize("then", ["nothing", "another dealer", "play on", "correct"])
def test_a_rematch_on_both_installs_doubles_nothing(ann, elsewhere, then):
    game = ann.finish(ann.start(), 0)
    elsewhere.load(ann.download())
    second = ann.do(f"{game}/rematch")
    if then == "correct":
        elsewhere.do(f"{game}/log/1", revision=1, side=1, points=24)
    elsewhere.do(f"{game}/rematch", dealer=0 if then == "another dealer" else "")
    if then != "nothing":
        elsewhere.peg(second, 0, 2)
    for _ in range(2):
        ann.load(elsewhere.download())
        elsewhere.load(ann.download())
    for player in (ann, elsewhere):
        assert "2 games" in player.reads("/data") and "Go to the rematch" in player.reads(game)
        assert player.scores(game) == [121, 99 if then == "correct" else 100]
        assert player.scores(second) == [0 if then == "nothing" else 2, 0]


def test_games_from_a_clock_near_1970_load(ann, elsewhere, monkeypatch):
    monkeypatch.setattr("time.time", lambda: 5.0)
    ann.peg(game := ann.start(), 0, 2, waited=600)
    monkeypatch.undo()
    assert "Loaded 1 game" in words(elsewhere.load(ann.download()))
    assert "1969-12-31 23:50:05" in elsewhere.get(f"{game}/log.csv").text


def test_more_games_than_a_file_holds_come_in_parts(ann, elsewhere, monkeypatch):
    monkeypatch.setattr("cribbage_assist.store.downloads.ENTRIES_IN_A_PART", 30)
    games = [ann.finish(ann.start(), 0) for _ in range(3)]
    assert "part 2 of 2" in ann.reads("/data")
    for part in (2, 1):
        elsewhere.load(ann.get(f"/data/games.json?part={part}").data)
    assert [elsewhere.scores(game) for game in games] == [[121, 100]] * 3


@pytest.mark.parametrize("indent", [None, 2])
def test_a_file_longer_than_what_is_held_at_once_loads_and_names_its_faults(
    ann, elsewhere, monkeypatch, indent
):
    monkeypatch.setattr("cribbage_assist.store.jsonstream.LONGEST_VALUE", 8000)
    for _ in range(12):
        ann.finish(ann.start(), 0)
    text = json.dumps(json.loads(ann.download()), indent=indent)
    spoilt = "nul".join(text.rsplit("null", 1))
    with pytest.raises(json.JSONDecodeError) as fault:
        json.loads(spoilt)
    assert f"line {fault.value.lineno}, column {fault.value.colno}." in refusal(
        elsewhere.load(spoilt.encode())
    )
    assert "0 games" in elsewhere.reads("/data")
    elsewhere.load(text.encode())
    assert elsewhere.download() == ann.download()


@pytest.mark.parametrize("entries", [6000, 30_000])
def test_a_game_with_too_many_entries_is_refused_as_too_large(ann, elsewhere, entries):
    ann.peg(ann.start(), 0, 0)
    file = json.loads(ann.download())
    file["games"][0]["entries"] = [file["games"][0]["entries"][0] | {"number": n + 1} for n in range(entries)]
    assert "is too large" in refusal(elsewhere.load(json.dumps(file).encode()))


def test_a_visit_with_no_cookie_leaves_nothing_behind(app, ann, sql):
    game = ann.finish(ann.start(), 0)
    private = fields(ann.get("/data"))[None]
    second = ann.do(f"{game}/rematch")
    preview = Player(app, use_cookies=False)
    assert "Ann wins" in preview.reads(game) and "2 games" in preview.reads(private)
    assert preview.do(f"{game}/rematch") == second
    assert "no cookie" in refusal(preview.post(private))
    assert len(sql("SELECT * FROM members")) == 2
    for each in (game, second):
        ann.do(f"{each}/deletion")
    assert [sql(f"SELECT * FROM {table}") for table in ("games", "entries", "members", "results")] == [[]] * 4


def test_a_new_phone_keeps_the_game_that_it_first_opened(ann, bob):
    bob.get(game := ann.start())
    assert game in bob.get("/").text
    bob.do(f"{game}/deletion")
    assert game not in bob.get("/").text


def test_back_after_removing_an_entry_or_deleting_a_game_is_no_error(ann):
    ann.peg(game := ann.start(), 0, 2, 3)
    ann.do(f"{game}/log/1", revision=1, remove=1)
    assert "no longer on the board" in ann.reads(f"{game}/log/1")
    for _ in range(2):
        assert ann.do(f"{game}/deletion") == ann.get(f"{game}/deletion").location == "/history"
    for page in ("", "/recap", "/log"):
        assert "No game here" in (said := words(ann.get(game + page))) and "did not work" not in said


def test_a_copy_of_the_data_folder_is_a_backup(ann, tmp_path):
    ann.peg(game := ann.start(), 0, 8)
    shutil.copytree(tmp_path / "data", tmp_path / "back up?#é")
    assert Player(create_app(Options(data_dir=tmp_path / "back up?#é"))).scores(game) == [8, 0]


@pytest.mark.parametrize("name", ["=1+1", "+SUM(A1)", "-2", "@cmd", 'a;=1,"b"', "＝1"])
def test_in_the_csv_a_name_is_never_a_formula(ann, name):
    ann.peg(game := ann.start("Zoë", name), 1, 2)
    ann.peg(game, 0, 3)
    data = ann.get("/data/log.csv").data
    assert data.startswith(b"\xef\xbb\xbf") and data.endswith(b"\r\n")
    rows = list(csv.DictReader(io.StringIO(data.decode("utf-8-sig"), newline="")))
    assert [(row["side"].replace("'", ""), row["points"]) for row in rows] == [(name, "2"), ("Zoë", "3")]
    assert not any(cell.startswith(tuple("=+-@＝")) for cell in rows[0]["side"].split(";"))


def test_a_private_link_carries_games_even_from_an_old_address(ann, bob):
    theirs, own = ann.start(), bob.start()
    link = fields(ann.get("/data"))[None].replace("localhost", "192.168.1.9:8121")
    offer = bob.get("/carry", query_string={"link": link})
    assert "holds 1 game" in words(bob.follow(offer))
    history = bob.follow(bob.post(offer.location)).text
    assert theirs in history and own in history
    assert own not in ann.get("/history").text


def test_deleting_a_game_leaves_it_for_other_browsers_until_the_last_goes(ann, bob):
    game = ann.start()
    bob.get(game)
    assert bob.get(poll_of(ann, game), headers=PARTIAL).status_code == 204  # The page's first poll.
    assert "Delete this game?" in words(ann.get(f"{game}/deletion"))
    assert "No games yet" in words(ann.follow(ann.post(f"{game}/deletion")))
    assert bob.scores(game) == [0, 0]
    bob.do(f"{game}/deletion")
    assert bob.get(f"{game}.json").status_code == 404


def test_history_is_paged_newest_first(ann):
    games = [ann.start() for _ in range(21)]
    first, second = ann.get("/history").text, ann.get("/history?page=2").text
    assert games[-1] in first and games[0] not in first and games[0] in second
