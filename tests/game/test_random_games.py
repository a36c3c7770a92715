"""Random legal games, beside a model that deals real hands and keeps plain running totals."""

import random

import pytest

from cribbage_assist.cards import DECK
from cribbage_assist.game import amend, decide, disputes
from cribbage_assist.game.events import Call, Evidence, PegKind
from cribbage_assist.game.replay import replay
from cribbage_assist.game.settings import Muggins
from tests.game.table import Table
from tests.scoring import naive

GAMES_OF_EACH_SIZE = 500


class WonError(Exception):
    pass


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

    def do(self, action, *args):
        self.states.append(state(self.table.game))
        return self.table.do(action, *args)

    def score(self, side, points):
        self.scores[side] = min(self.target, self.scores[side] + points)
        if self.scores[side] == self.target:
            raise WonError

    def deal(self):
        cards = self.dice.sample(DECK, 4 * self.seats + 5)
        hands = [cards[4 * seat : 4 * seat + 4] for seat in range(self.seats)]
        *crib, starter = cards[-5:]
        self.do(decide.cut, starter)
        if starter.rank == 11:
            self.do(decide.peg_heels, starter)
            self.score(self.side(self.dealer), 2)
        followed = self.dice.random() < 0.4
        self.play([list(hand) for hand in hands], followed)
        if not followed:
            self.do(decide.begin_show)
        for step in range(1, self.seats + 1):
            seat = (self.dealer + step) % self.seats
            self.show(seat, Evidence(PegKind.HAND, tuple(hands[seat]), starter), known=followed)
        self.show(self.dealer, Evidence(PegKind.CRIB, tuple(crib), starter), known=False)
        self.dealer = (self.dealer + 1) % self.seats
        assert list(self.table.scores) == self.scores

    def play(self, hands, followed):
        def peg(seat, points):
            if points and not followed:
                self.do(decide.peg, self.side(seat), points)
            self.score(self.side(seat), points)

        last = self.dealer
        while any(hands):
            pile, passed, seat, count = [], set(), last, 0
            while count < 31 and any(hand and at not in passed for at, hand in enumerate(hands)):
                seat = (seat + 1) % self.seats
                if seat in passed or not hands[seat]:
                    continue
                if fits := [card for card in hands[seat] if count + min(card.rank, 10) <= 31]:
                    card, last = self.dice.choice(fits), seat
                    hands[seat].remove(card)
                    pile.append(card)
                    count += min(card.rank, 10)
                    if followed:
                        self.do(decide.lay_card, card)
                    peg(seat, naive.play(pile))
                else:
                    passed.add(seat)
                    if followed:
                        self.do(decide.say_go, seat)
            peg(last, int(count < 31))

    def show(self, seat, evidence, known):
        dice, side = self.dice, self.side(seat)
        actual = naive.show(evidence.cards, evidence.starter, evidence.kind is PegKind.CRIB)
        claim = actual if dice.random() < 0.7 else dice.randrange(19)
        entry = self.do(decide.peg, side, claim)
        if dice.random() < 0.7:
            return self.score(side, claim)
        if self.muggins is Muggins.OFF:
            self.do(amend.correct, entry, entry, side, actual)
            return self.score(side, actual)
        caller = dice.choice([other for other in range(len(self.scores)) if other != side])
        called = dice.randint(1, 6)
        self.do(disputes.dispute, entry, caller, Call.MUGGINS, called, None if known else evidence)
        strict = self.muggins is Muggins.TOURNAMENT
        missed = min(actual, self.target - self.scores[side]) - claim
        self.score(side, min(claim, actual) + (called if strict and claim == actual else 0))
        if missed > 0:
            self.score(caller, min(called, missed) if strict else missed)
        elif strict and claim > actual:
            self.score(caller, claim - actual)
        return None


def state(game):
    return game.scores, game.back_pegs, game.winner, game.deal, game.lines, game.latest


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
            model.table.do(amend.undo)
            assert state(model.table.game) == before, seed
