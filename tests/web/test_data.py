import csv
import io
import json
import random
import shutil
import unicodedata
from typing import get_args

import pytest

from cribbage_assist.game.events import Event
from cribbage_assist.options import Options
from cribbage_assist.web import create_app
from tests.web.player import SEVENTEEN, Player, fields, refusal, words


def play_every_event(player):
    game = player.start("Zoë", "=Bob", muggins="home", pennies=1, target=61)
    for path, data in (
        ("dealer", {"seat": 1}),
        ("deals", {}),
        ("starter", {"card": "5S"}),
        *(("cards", {"card": card}) for card in ("KH", "QH", "10H")),
        ("go", {}),
        ("go", {}),
        ("show", {}),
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
        ("hands/26/deal", {"new_deal": 0}),
        ("pegs", {"side": 1, "points": 29}),
    ):
        player.do(f"{game}/{path}", **data)
    player.win(game, 0)
    player.peg(game, 1, 29, waited=60)
    player.do(f"{game}/race", side=0)
    player.do(f"{game}/rematch")
    return game


@pytest.fixture
def elsewhere(tmp_path):
    return Player(create_app(Options(data_dir=tmp_path / "elsewhere", games_per_minute=1000)))


def download(player):
    return player.get("/data/games.json").data


def load(player, data):
    return player.upload("/data/games", "file", data)


def test_games_load_whole_on_another_install_and_twice_makes_no_copies(ann, elsewhere):
    game = play_every_event(ann)
    types = {entry["event"]["type"] for entry in ann.record(game)["log"]}
    assert types == {kind.__name__ for kind in get_args(Event)}
    assert "Loaded 2 games." in words(load(elsewhere, download(ann)))
    assert "Loaded 0 games. 2 were here already." in words(load(elsewhere, download(ann)))
    assert download(elsewhere) == download(ann)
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
    load(elsewhere, save(download(ann).decode()))
    assert download(elsewhere) == download(ann)


def test_a_later_download_extends_a_game_and_one_played_on_in_both_places_is_kept_twice(ann, elsewhere):
    game = ann.start()
    load(elsewhere, early := download(ann))
    ann.peg(game, 0, 2)
    load(elsewhere, download(ann))
    load(elsewhere, early)
    assert elsewhere.scores(game) == [2, 0]
    ann.peg(game, 0, 3)
    elsewhere.peg(game, 1, 4)
    for _ in range(2):
        load(elsewhere, download(ann))
    kept = [elsewhere.scores(f"/games/{each['id']}") for each in json.loads(download(elsewhere))["games"]]
    assert kept == [[2, 4], [5, 0]]


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda data: b"", "empty"),
        (lambda data: data[:-30], "cut short"),
        (lambda data: data.decode().encode("latin-1"), "UTF-8"),
        (lambda data: b"[" * 100_000, "not a download"),
        (lambda data: b'{"games": []}', "not a download"),
        (lambda data: data.replace(b'"version": 2', b'"version": 3'), "newer version"),
        (lambda data: data.replace(b'"points": 29', b'"points": "29"'), "expected a whole number"),
        (lambda data: data.replace(b'"side": 1', b'"side": 7'), "side is out of range"),
        (lambda data: data.replace(b'"4C"', b'"4X"'), "no suit X"),
        (lambda data: data.replace(b"ShowBegun", b"Cheated"), "Game 2 in that file is damaged: 'Cheated'"),
    ],
)
def test_a_bad_file_is_refused_with_its_cause_and_changes_nothing(ann, elsewhere, spoil, cause):
    ann.start()
    play_every_event(ann)
    assert cause in refusal(load(elsewhere, spoil(download(ann))))
    assert json.loads(download(elsewhere))["games"] == []


def test_no_altered_file_gives_a_500_then_or_later(ann, elsewhere):
    play_every_event(ann)
    dice, original = random.Random(3), download(ann)
    odd = [
        None,
        -1,
        0,
        1,
        2,
        3,
        11,
        12,
        58,
        10**30,
        1.5,
        float("nan"),
        "",
        "5S",
        "play",
        "crib",
        "\ud800",
        [],
        {},
        True,
    ]
    for attempt in range(400):
        document = json.loads(original)
        game = document["games"][0]
        del document["games"][1:]
        game["id"] = f"{attempt:022}"
        parts = [game, game["settings"], *game["entries"], *(entry["event"] for entry in game["entries"] * 3)]
        parts += [inner for part in parts for inner in part.values() if isinstance(inner, dict)]
        part = dice.choice(parts)
        part[dice.choice(list(part))] = dice.choice(odd)
        response = load(elsewhere, json.dumps(document).encode())
        assert response.status_code in (200, 422), part
        if response.status_code == 200:
            for page in (
                "",
                ".json",
                "/log",
                "/recap",
                "/muggins",
                "/play",
                "/log.csv",
                "/log/10",
                "/log/12",
            ):
                assert elsewhere.get(f"/games/{game['id']}{page}").status_code < 500, (part, page)
    assert elsewhere.get("/records").status_code == 200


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
    assert "Delete this game?" in words(ann.get(f"{game}/deletion"))
    assert "No games yet" in words(ann.follow(ann.post(f"{game}/deletion")))
    assert bob.scores(game) == [0, 0]
    bob.do(f"{game}/deletion")
    assert bob.get(f"{game}.json").status_code == 404


def test_history_is_paged_newest_first(ann):
    games = [ann.start() for _ in range(21)]
    first, second = ann.get("/history").text, ann.get("/history?page=2").text
    assert games[-1] in first and games[0] not in first and games[0] in second
