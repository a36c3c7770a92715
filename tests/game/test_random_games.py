"""Random legal games, beside a model that deals real hands and keeps plain running totals."""

import random

import pytest

from cribbage_assist.game.dealing.starter import CutStarter
from cribbage_assist.game.events import Evidence, Pegged, PegKind
from cribbage_assist.game.mending.scores import Correct
from cribbage_assist.game.mending.undo import Undo
from cribbage_assist.game.muggins.calls import CallMade
from cribbage_assist.game.muggins.verdicts import Reveal
from cribbage_assist.game.pegging.card_by_card import LayCard, SayGo
from cribbage_assist.game.pegging.heels import HeelsAnswer, PegHeels
from cribbage_assist.game.pegging.points import PegPoints
from cribbage_assist.game.replay import replay
from cribbage_assist.game.settings import Muggins
from tests.dealing import WonError, deal
from tests.game.table import Table
from tests.rounds import rounds

GAMES_OF_EACH_SIZE = rounds(500, quick=25)


class Model:
    def __init__(self, dice, seats, teams):
        self.dice, self.seats, self.teams = dice, seats, teams
        self.target = dice.choice([61, 61, 61, 121])
        self.muggins = dice.choice(list(Muggins))
        self.dealer = dice.randrange(seats)
        self.scores = [0] * (2 if teams else seats)
        self.table = Table(seats, teams=teams, dealer=self.dealer, target=self.target, muggins=self.muggins)
        self.states = []

    def side(self, seat):
        return seat % 2 if self.teams else seat

    def do(self, action, *args, **options):
        self.states.append(state(self.table.game))
        return self.table.do(action, *args, **options)

    def score(self, side, points):
        self.scores[side] = min(self.target, self.scores[side] + points)
        if self.scores[side] == self.target:
            raise WonError

    def deal(self):
        starter, play, show = deal(self.dice, self.seats, self.dealer)
        self.do(PegHeels(starter, HeelsAnswer())) if starter.rank == 11 else self.do(CutStarter(starter))
        followed = self.dice.random() < 0.4
        for step in play:
            if followed and step.what == "card":
                self.do(LayCard(step.cards[0]))
            elif followed and step.what == "go":
                self.do(SayGo(step.seat))
            elif step.points and not followed and step.what != "heels":
                self.do(PegPoints(Pegged(self.side(step.seat), step.points, PegKind.PLAIN)))
            self.score(self.side(step.seat), step.points)
        for step in show:
            evidence = Evidence(PegKind(step.what), step.cards, starter)
            self.show(step.seat, evidence, step.points, known=followed and step.what == "hand")
        self.dealer = (self.dealer + 1) % self.seats
        assert list(self.table.scores) == self.scores

    def show(self, seat, evidence, actual, known):
        dice, side = self.dice, self.side(seat)
        claim = actual if dice.random() < 0.7 else dice.randrange(19)
        entry = self.do(PegPoints(Pegged(side, claim, evidence.kind)))
        if dice.random() < 0.7:
            return self.score(side, claim)
        if self.muggins is Muggins.OFF:
            self.do(Correct(entry, entry, side, actual))
            return self.score(side, actual)
        caller = dice.choice([other for other in range(len(self.scores)) if other != side])
        called = dice.randint(1, 6)
        self.do(Reveal([entry], CallMade(caller, None, called), None if known else evidence))
        strict = self.muggins is Muggins.TOURNAMENT
        missed = min(actual, self.target - self.scores[side]) - claim
        self.score(side, min(claim, actual) + (called if strict and claim == actual else 0))
        if missed > 0:
            self.score(caller, min(called, missed) if strict else missed)
        elif strict and claim > actual:
            self.score(caller, claim - actual)
        return None


def state(game):
    return game.scores, game.winner, game.deal, game.pegs, game.latest


@pytest.mark.parametrize(("seats", "teams"), [(2, False), (3, False), (4, False), (4, True)])
def test_the_same_scores_and_winner_and_undo_restores_each_state(seats, teams):
    for seed in range(GAMES_OF_EACH_SIZE):
        model = Model(random.Random(f"{seats}{teams}{seed}"), seats, teams)
        with pytest.raises(WonError):
            while True:
                model.deal()
        game = model.table.game
        assert (list(game.scores), game.winner) == (model.scores, model.scores.index(model.target)), seed
        assert replay(game.settings, game.log) == game, seed
        # Every game's win is undone, and every fiftieth game all the way back to its start.
        for before in reversed(model.states[0 if seed % 50 == 0 else -1 :]):
            model.table.do(Undo())
            assert state(model.table.game) == before, seed
