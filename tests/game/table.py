"""A game played straight on the rules, with no store."""

from cribbage_assist.cards import Card
from cribbage_assist.game import amend, decide, disputes, heels
from cribbage_assist.game.disputes import CallMade
from cribbage_assist.game.events import CallKind, Entry, Evidence, Pegged, PegKind
from cribbage_assist.game.knowledge import know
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
            self.do(decide.begin_deal, 0)

    def do(self, action, *args, phone="", at=0.0, **kwargs):
        """Returns the number of the last entry written."""
        game, events = self.game, action(self.game, *args, **kwargs)
        events = events if isinstance(events, list) else [events]
        entries = [
            Entry(n, event, at, f"tap {game.version}", phone)
            for n, event in enumerate(events, game.version + 1)
        ]
        self.game = advance(game, entries)
        return self.game.version

    def peg(self, side, points, kind="unknown", seat=None, **by):
        return self.do(decide.peg, Pegged(side, points, PegKind(kind), seat=seat), **by)

    def peg_cards(self, side, evidence, claim=None):
        return self.do(decide.peg_cards, Pegged(side, 0, evidence.kind), evidence, claim)

    def correct(self, entry, side, points, kind=None):
        return self.do(
            amend.correct, entry, self.game.peg(entry).amended.revision, side, points, kind and PegKind(kind)
        )

    def cut(self, card):
        return self.do(heels.cut, Card.parse(card))

    def heels(self, card, **answer):
        return self.do(decide.peg_heels, Card.parse(card), heels.Answer(**answer))

    def play(self, cards):
        for word in cards.split():
            self.do(decide.say_go) if word == "go" else self.do(decide.lay_card, Card.parse(word))

    def dispute(self, evidence, *entries, caller=None, call=CallKind.MUGGINS, called=0):
        return self.do(disputes.reveal, entries, CallMade(caller, call, called), evidence)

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
