"""A game played straight on the rules, with no store."""

from cribbage_assist.cards import Card, parse_cards
from cribbage_assist.game import decide, disputes
from cribbage_assist.game.events import Call, Entry, Evidence, PegKind
from cribbage_assist.game.replay import advance, replay
from cribbage_assist.game.settings import Settings

NAMES = ("Ann", "Bob", "Cy", "Di")


def shown(cards, kind=PegKind.HAND):
    *hand, starter = parse_cards(cards)
    return Evidence(kind, tuple(hand), starter)


SEVENTEEN = shown("4C 5D 6H JS 5S")
EIGHT = shown("10C JD QH QS 2C")


class Table:
    def __init__(self, seats=2, scores=(), **rules):
        self.game = replay(Settings(NAMES[:seats], **rules), [])
        for side, score in enumerate(scores):
            while self.game.scores[side] < score:
                self.peg(side, min(18, score - self.game.scores[side]))

    def do(self, action, *args, phone="", at=0.0, **kwargs):
        game = self.game
        entry = Entry(game.version + 1, action(game, *args, **kwargs), game.deal.number, at, None, phone)
        self.game = advance(game, entry)
        return entry.number

    def peg(self, side, points, kind=None, **by):
        return self.do(decide.peg, side, points, kind and PegKind(kind), **by)

    def play(self, cards):
        for word in cards.split():
            self.do(decide.say_go) if word == "go" else self.do(decide.lay_card, Card.parse(word))

    def dispute(self, evidence, claim=None, caller=None, call=Call.MUGGINS, called=0):
        return self.do(disputes.dispute, claim, caller, call, called, evidence)

    @property
    def scores(self):
        return self.game.scores
