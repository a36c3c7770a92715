"""Games that are carried to and fro between hosts, and changed on any of them."""

import json
import random
import re
import time
from itertools import count, permutations

import pytest

from cribbage_assist.ids import match_id
from cribbage_assist.options import Options
from cribbage_assist.web import create_app
from tests.rounds import rounds
from tests.web.player import Player, words

NOTES = ("Renamed", "MugginsChosen", "Rematched", "VersionChosen")


def games(player):
    return json.loads(player.download())["games"]


def exchange(*players):
    for giver, taker in permutations(players, 2):
        assert taker.load(giver.download()).status_code == 200


def finished(player):
    """How many games the records count, from the wins of every player."""
    page = player.reads("/records")
    wins = re.findall(r"won (\d+) of \d+ in all", page) or re.findall(
        r"(\d+) of \d+", page.split("This year")[0]
    )
    return sum(map(int, wins))


@pytest.fixture
def on_both(ann, elsewhere):
    ann.peg(game := ann.start(), 0, 20)
    ann.peg(game, 1, 25)
    elsewhere.load(ann.download())
    return game


def test_a_game_played_on_in_both_places_settles_at_two_and_each_link_keeps_its_game(ann, elsewhere, on_both):
    ann.win(on_both, 0)
    elsewhere.peg(on_both, 1, 4)
    ann.finish(second := ann.do(f"{on_both}/rematch"), 1)
    for _ in range(3):
        exchange(ann, elsewhere)
    assert (ann.scores(on_both), elsewhere.scores(on_both)) == ([121, 25], [20, 29])
    for player in (ann, elsewhere):
        assert (len(games(player)), finished(player), player.match_points(second)) == (3, 2, [3, 1])
        assert "taken back" not in player.reads(second)


def test_a_rename_in_one_place_and_pegs_in_the_other_settle_at_one(ann, elsewhere, on_both):
    ann.do(f"{on_both}/players", name=["Annie", "Bob"], muggins="home")
    elsewhere.peg(on_both, 1, 4)
    exchange(ann, elsewhere)
    assert ann.download() == elsewhere.download() and len(games(ann)) == 1
    record = ann.record(on_both)
    assert (record["scores"], record["settings"]["names"]) == ([20, 29], ["Annie", "Bob"])
    assert "Undo Bob +4" in ann.reads(on_both) and record["settings"]["muggins"] == "home"


def test_a_win_that_was_corrected_in_both_places_counts_once_as_it_was_last_changed(ann, elsewhere, on_both):
    ann.win(on_both, 0)
    exchange(ann, elsewhere)
    ann.do(f"{on_both}/log/2", revision=2, side=1, points=24)
    elsewhere.do(f"{on_both}/undo")
    elsewhere.win(on_both, 1)
    exchange(ann, elsewhere)
    for player in (ann, elsewhere):
        assert finished(player) == 1 and "Bob 1 , Ann 0" in player.reads("/")
        assert re.search(r"Another version, not counted · [\w ]+ Ann 121 ", player.reads("/history"))
    elsewhere.do(f"{on_both}/deletion")
    assert "Ann 1 , Bob 0" in elsewhere.reads("/") and "version" not in elsewhere.reads("/history")


@pytest.fixture
def finished_on_both(ann, elsewhere):
    """Ann wins it here, and later Bob wins it there. Returns this host's links to the two versions."""
    ann.peg(game := ann.start(match_to=5), 0, 20)
    elsewhere.load(ann.download())
    ann.finish(game, 0)
    elsewhere.finish(game, 1)
    exchange(ann, elsewhere)
    return game, f"/games/{games(ann)[1]['id']}"


def test_a_game_finished_on_both_is_one_win_and_the_players_choose_which(ann, elsewhere, finished_on_both):
    game, _ = finished_on_both
    for player in (ann, elsewhere):
        assert "Bob 1 , Ann 0" in player.reads("/") and finished(player) == 1
        assert "1 game, to 5 Match points Ann 0 Bob 1 Game 1 · " in player.reads("/history")
    assert "that version counts" in ann.reads(game)
    ann.do(re.search(r'action="([^"]*/choice)"', ann.get("/history").text)[1])
    exchange(ann, elsewhere)
    for player in (ann, elsewhere):
        assert "Ann 1 , Bob 0" in player.reads("/") and "Match points Ann 1 Bob 0" in player.reads("/history")


@pytest.mark.parametrize(
    ("deleted", "says", "standing"),
    [(0, "stay as they are", "Bob 1 , Ann 0"), (1, "may change", "Ann 1 , Bob 0")],
)
def test_a_version_that_is_deleted_stays_deleted(ann, elsewhere, finished_on_both, deleted, says, standing):
    backup = ann.download()
    assert says in ann.reads(f"{finished_on_both[deleted]}/deletion")
    ann.do(f"{finished_on_both[deleted]}/deletion")
    for file in (backup, elsewhere.download()):
        assert "Loaded 0 games" in words(ann.load(file))
    exchange(ann, elsewhere)
    assert len(games(ann)) == 1 and standing in ann.reads("/") and standing in elsewhere.reads("/")


def test_hosts_that_each_delete_the_others_version_still_agree(ann, elsewhere, finished_on_both):
    for player in (ann, elsewhere):
        player.do(f"/games/{games(player)[1]['id']}/deletion")
    exchange(ann, elsewhere)
    assert "Bob 1 , Ann 0" in ann.reads("/") and "Bob 1 , Ann 0" in elsewhere.reads("/")


def test_home_does_not_offer_to_resume_a_copy_of_a_game_that_was_finished_elsewhere(ann, elsewhere, on_both):
    elsewhere.win(on_both, 1)
    ann.peg(on_both, 0, 2)
    ann.load(elsewhere.download())
    assert "Resume" not in ann.reads("/") and "Bob 1 , Ann 0" in ann.reads("/")


def test_a_second_version_that_release_2_stored_is_recognised(ann, elsewhere, on_both):
    """It had an id and a match of its own."""
    ann.peg(on_both, 0, 1)
    elsewhere.peg(on_both, 1, 1)
    file = json.loads(elsewhere.download())
    file["games"][0] |= {"id": "c" * 22, "match": match_id("c" * 22)}
    ann.load(json.dumps(file).encode())
    exchange(ann, elsewhere)
    assert [len(games(player)) for player in (ann, elsewhere)] == [2, 2]


@pytest.mark.parametrize("old_has", ["the game", "its result"])
def test_an_old_download_does_not_overwrite_a_newer_result(ann, bob, elsewhere, old_has):
    first = ann.finish(ann.start(), 0)
    second = ann.do(f"{first}/rematch")
    bob.get(second)
    old = (ann if old_has == "the game" else bob).download()
    elsewhere.load(old)
    for _ in range(2):
        ann.do(f"{first}/undo")
    ann.win(first, 1)
    ann.do(f"{first}/deletion")
    newer = ann.match_points(second)
    elsewhere.load(ann.download())
    for player in (ann, elsewhere):
        player.load(old)
        assert player.match_points(second) == newer == [0, 2]


class Hosts:
    """Two or three hosts whose clocks disagree, and what was really done on them."""

    def __init__(self, folder, dice, monkeypatch):
        self.dice, self.requests, self.files = dice, count(), []
        self.players = [
            Player(create_app(Options(data_dir=folder / name))) for name in "abc"[: dice.choice([2, 3])]
        ]
        self.pegs, self.skew = set(), 0
        self.skews, clock = [dice.choice([0, 0, 90, -90]) for _ in self.players], time.time
        monkeypatch.setattr("time.time", lambda: clock() + self.skew)
        self.players[0].peg(self.players[0].start(target=61), 0, 20)

    def step(self):
        dice = self.dice
        player, self.skew = dice.choice(list(zip(self.players, self.skews, strict=True)))
        own, request = games(player), f"request-{next(self.requests)}"
        if not own or dice.random() < 0.3:
            self.files.append(dice.choice(self.players).download())
            assert player.load(dice.choice(self.files[-3:])).status_code == 200
            return
        game = f"/games/{dice.choice(own)['id']}"
        line = dice.choice(player.record(game)["pegs"] or [{"entry": 1}])["entry"]
        route, sent = dice.choice(
            [("pegs", {"side": dice.randrange(2), "points": dice.choice([2, 29, 29])})] * 6
            + [
                ("undo", {}),
                (f"log/{line}", {"revision": line, "side": dice.randrange(2), "points": 9}),
                ("players", {"name": [dice.choice(["Ann", "Anne", "Annie"]), "Bob"]}),
                ("players", {"muggins": dice.choice(["home", "off"])}),
                ("rematch", {"dealer": dice.randrange(2)}),
            ]
        )
        if player.post(f"{game}/{route}", request_id=request, **sent).status_code == 303 and route == "pegs":
            self.pegs.add(request)


def requests_in(record):
    return {entry["request_id"] for entry in record["log"]}


def records_of(player):
    return [player.record(f"/games/{game['id']}") for game in games(player)]


def scoring(record):
    return [(entry["at"], entry["event"]) for entry in record["log"] if entry["event"]["type"] not in NOTES]


@pytest.mark.parametrize("seed", [*range(rounds(10, quick=1)), 61, 105, 130])
def test_whatever_is_changed_and_carried_the_hosts_come_to_agree(tmp_path, monkeypatch, seed):
    hosts = Hosts(tmp_path, random.Random(seed), monkeypatch)
    for _ in range(45):
        hosts.step()
    for _ in range(2):
        exchange(*hosts.players)

    views = []
    for player in hosts.players:
        before, records = player.download(), records_of(player)
        for file in (*hosts.files, *(other.download() for other in hosts.players)):
            assert "Loaded 0 games" in words(player.load(file))
        assert player.download() == before
        assert hosts.pegs <= set().union(*map(requests_in, records))
        for one, other in permutations(map(scoring, records), 2):
            assert not one or one != other[: len(one)]
        won = {
            game["started"]
            for game, record in zip(games(player), records, strict=True)
            if record["winner"] is not None
        }
        assert finished(player) == len(won)
        tallies = sorted(re.findall(r"Match points \w+ (\d+) Bob (\d+)", player.reads("/history")))
        views.append(
            (sorted(repr((scoring(r), r["settings"])) for r in records), player.reads("/records"), tallies)
        )
    for view in views[1:]:
        assert view == views[0]
