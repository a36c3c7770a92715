"""A couple's evenings on two or three hosts, beside a plain list of who really won."""

import random
import re
import time

import pytest

from cribbage_assist.options import Options
from cribbage_assist.web import create_app
from tests.rounds import rounds
from tests.web.history.test_carrying import exchange, games
from tests.web.history.test_results import correct
from tests.web.player import Player, tally_form

BOBS = ("Bob", "Robert", "Rob")
STEPS = 70


class Couple:
    """The hosts' clocks disagree by minutes, and the couple does one thing every ten."""

    def __init__(self, folder, dice, monkeypatch):
        self.dice, self.files, self.ahead = dice, [], 0
        self.hosts = [
            Player(create_app(Options(data_dir=folder / name))) for name in "abc"[: dice.choice([2, 3])]
        ]
        self.skews, clock = [dice.choice([0, 90, -90]) for _ in self.hosts], time.time
        monkeypatch.setattr("time.time", lambda: clock() + self.ahead)
        self.winners = {}  # Who wins each real game, by the moment at which it began.
        self.results = {}  # Who won each recorded result, by its id, as it was last entered.
        self.paper = None

    def step(self, number):
        self.host, skew = self.dice.choice(list(zip(self.hosts, self.skews, strict=True)))
        self.ahead = 600 * number + skew
        stored = games(self.host)
        self.recorded = [game for game in stored if is_recorded(game)]
        self.played = [game for game in stored if not is_recorded(game)]
        often = [self.load, self.load, self.play, self.play]
        self.dice.choice(
            [*often, *often, self.record, self.change_a_result, self.tally, self.rename, self.tidy]
        )()

    def load(self):
        self.files.append(self.dice.choice(self.hosts).download())
        assert self.host.load(self.dice.choice(self.files[-3:])).status_code == 200

    def play(self):
        """The same real game may be pegged on, and finished, on any host that has it."""
        if not self.played or self.dice.random() < 0.1:
            return self.host.start(target=61)
        game = self.dice.choice(self.played[-3:])
        path, winner = (
            f"/games/{game['id']}",
            self.winners.setdefault(game["started"], self.dice.randrange(2)),
        )
        if self.host.record(path)["winner"] is not None:
            return self.host.do(f"{path}/{self.dice.choice(['rematch', 'again'])}")
        self.host.peg(path, winner, 2)
        return self.dice.random() < 0.5 and self.host.win(path, winner)

    def record(self):
        winner, day = self.dice.randrange(2), self.dice.choice(["", "2020-03-01"])
        self.host.do(
            "/results", name=["Ann", "Bob"], winner=winner, score=self.dice.choice(["", 97]), date=day
        )
        (new,) = {game["id"] for game in games(self.host) if is_recorded(game)} - {
            g["id"] for g in self.recorded
        }
        self.results[new] = winner

    def change_a_result(self):
        for game in self.dice.sample(self.recorded, bool(self.recorded)):
            winner = self.results[game["id"]] = self.dice.choice([0, 1, None])
            if winner is None:
                self.host.do(f"/games/{game['id']}/deletion")
            else:
                correct(self.host, f"/results/{game['id']}", winner=winner)

    def tally(self):
        wins = [self.dice.randrange(1, 500), self.dice.randrange(500)] if self.dice.random() < 0.8 else [0, 0]
        is_here = "/notebook?" in self.host.get("/records").text
        if is_here or (self.paper is None and any(wins)):
            self.host.do(
                "/notebook", name=["Ann", "Bob"], wins=wins, **tally_form(self.host) if is_here else {}
            )
            self.paper = wins

    def rename(self):
        was, name = self.dice.sample(BOBS, 2)
        self.host.do("/names", was=was, name=name)

    def tidy(self):
        """Choose between two finished versions of a game, or delete a game or a version."""
        for game in self.dice.sample(self.played, bool(self.played)):
            is_won = self.host.record(f"/games/{game['id']}")["winner"] is not None
            versions = [each for each in self.played if each["started"] == game["started"]]
            if is_won and versions[1:]:
                self.host.do(f"/games/{game['id']}/choice")
            elif not versions[1:] or self.is_won_here(game):
                self.host.do(f"/games/{game['id']}/deletion")

    def is_won_here(self, game):
        versions = (each for each in games(self.host) if each["started"] == game["started"])
        return any(self.host.record(f"/games/{each['id']}")["winner"] is not None for each in versions)

    def true_wins(self):
        """A game that has been deleted from every host is gone."""
        won = set()
        for host in self.hosts:
            self.host = host
            won |= {
                game["started"]
                for game in games(self.host)
                if not is_recorded(game) and self.is_won_here(game)
            }
        winners = [*(self.winners[game] for game in won), *self.results.values()]
        return [winners.count(side) + (self.paper or [0, 0])[side] for side in (0, 1)]


def is_recorded(game):
    return any(entry["event"]["type"] == "Recorded" for entry in game["entries"])


@pytest.mark.parametrize("seed", [*range(rounds(12, quick=2)), 76])
def test_every_host_ends_with_each_players_true_wins(tmp_path, monkeypatch, seed):
    couple = Couple(tmp_path, random.Random(seed), monkeypatch)
    for number in range(STEPS):
        couple.step(number)
    ann, bob = couple.true_wins()
    couple.ahead += 600
    for _ in range(2):
        exchange(*couple.hosts)
    for name in BOBS[1:]:
        couple.hosts[0].do("/names", was=name, name="Bob")
    exchange(*couple.hosts)
    for host in couple.hosts:
        home = dict(re.findall(r"(Ann|Bob) (\d+) [,.]", host.reads("/")))
        assert home == {"Ann": str(ann), "Bob": str(bob)}
        first, second = re.search(r"Games won (\d+) of \d+ (\d+) of", host.reads("/records")).groups()
        assert [int(first), int(second)] == sorted((ann, bob), reverse=True)
