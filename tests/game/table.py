"""A game played straight on the rules, with no store."""

from cribbage_assist.cards import Card
from cribbage_assist.game.dealing.dealer import BeginDeal
from cribbage_assist.game.dealing.knowledge import know
from cribbage_assist.game.dealing.starter import CutStarter
from cribbage_assist.game.events import CallKind, Entry, Evidence, Pegged, PegKind
from cribbage_assist.game.mending.scores import Correct
from cribbage_assist.game.muggins.calls import CallMade
from cribbage_assist.game.muggins.verdicts import Reveal
from cribbage_assist.game.pegging.card_by_card import LayCard, SayGo
from cribbage_assist.game.pegging.heels import HeelsAnswer, PegHeels
from cribbage_assist.game.pegging.points import PegCards, PegPoints
from cribbage_assist.game.replay import advance, replay
from cribbage_assist.game.settings import Settings
from cribbage_assist.typed.grammar import parse_cards

NAMES = ("Ann", "Bob", "Cy", "Di")


def five(cards, kind=PegKind.HAND):
    *hand, starter = parse_cards(cards)
    return Evidence(kind, tuple(hand), starter)


SEVENTEEN = five("4C 5D 6H JS 5S")
EIGHT = five("10C JD QH QS 2C")


class Table:
    def __init__(self, seats=2, scores=(), **rules):
        """With `scores`, the game is brought to them on the keys, and the first seat is about to deal."""
        self.game = replay(Settings(NAMES[:seats], **rules), [])
        for side, score in enumerate(scores):
            while self.game.scores[side] < score:
                self.peg(side, min(18, score - self.game.scores[side]))
        if scores and self.game.winner is None:
            self.do(BeginDeal(0))

    def do(self, command, phone="", at=0.0):
        """Returns the number of the last entry written."""
        game, events = self.game, command.decide(self.game)
        entries = [
            Entry(n, event, at, f"tap {game.version}", phone)
            for n, event in enumerate(events, game.version + 1)
        ]
        self.game = advance(game, entries)
        return self.game.version

    def peg(self, side, points, kind="unknown", seat=None, **by):
        return self.do(PegPoints(Pegged(side, points, PegKind(kind), seat=seat)), **by)

    def peg_cards(self, side, evidence, claim=None):
        return self.do(PegCards(Pegged(side, 0, evidence.kind), evidence, claim))

    def correct(self, entry, side, points, kind=None):
        return self.do(
            Correct(entry, self.game.peg(entry).amended.revision, side, points, kind and PegKind(kind))
        )

    def cut(self, card):
        return self.do(CutStarter(Card.parse(card)))

    def heels(self, card, **answer):
        return self.do(PegHeels(Card.parse(card), HeelsAnswer(**answer)))

    def play(self, cards):
        for word in cards.split():
            self.do(SayGo()) if word == "go" else self.do(LayCard(Card.parse(word)))

    def dispute(self, evidence, *entries, caller=None, call=CallKind.MUGGINS, called=0):
        return self.do(Reveal(entries, CallMade(caller, call, called), evidence))

    @property
    def scores(self):
        return self.game.scores

    @property
    def known(self):
        deal = know(self.game).deal
        return deal.number, deal.dealer

    @property
    def starter(self):
        return str(know(self.game).deal.starter or "")


def show(table, *counts):
    return [table.peg(*count) for count in counts]
