"""Real deals, played out by a model that shares no rule with the product."""

from functools import cache
from itertools import combinations
from typing import NamedTuple

from cribbage_assist.cards import DECK
from tests.scoring import naive


class Step(NamedTuple):
    """One thing that happens: heels, a card, a go, the point for a count's last card, a hand or the crib."""

    what: str
    seat: int
    points: int = 0
    cards: tuple = ()


def deal(dice, seats, dealer):
    """The starter, the play and the show. Players keep good cards and lay the best they can."""
    deck = dice.sample(DECK, 22)
    starter, crib, hands = deck.pop(), [deck.pop()] * (seats == 3), []
    for _ in range(seats):
        dealt = [deck.pop() for _ in range(6 if seats == 2 else 5)]
        hands.append(max(combinations(dealt, 4), key=_promise))
        crib += [card for card in dealt if card not in hands[-1]]
    play = [Step("heels", dealer, 2)] * (starter.rank == 11) + list(_play(list(map(list, hands)), dealer))
    order = [(dealer + step) % seats for step in range(1, seats + 1)]
    show = [Step("hand", seat, naive.show(hands[seat], starter), hands[seat]) for seat in order]
    return starter, play, [*show, Step("crib", dealer, naive.show(crib, starter, True), tuple(crib))]


def _promise(hand):
    return _promise_of_ranks(*sorted(int(card.rank) for card in hand))


@cache  # A deal weighs up to 30 hands, and there are only 1,820 sets of four ranks.
def _promise_of_ranks(*ranks):
    pairs = sum(2 * (a == b or min(a, 10) + min(b, 10) == 15) for a, b in combinations(ranks, 2))
    return pairs + sum(3 * naive.is_run(three) for three in combinations(ranks, 3))


def _play(hands, last):
    while any(hands):
        pile, passed, seat, count = [], set(), last, 0
        while count < 31 and any(hand and at not in passed for at, hand in enumerate(hands)):
            seat = (seat + 1) % len(hands)
            if seat in passed or not hands[seat]:
                continue
            if fits := [card for card in hands[seat] if count + min(card.rank, 10) <= 31]:
                card, last = max(fits, key=lambda card: naive.play([*pile, card])), seat
                hands[seat].remove(card)
                pile.append(card)
                count += min(card.rank, 10)
                yield Step("card", seat, naive.play(pile), (card,))
            else:
                passed.add(seat)
                yield Step("go", seat)
        if count < 31:
            yield Step("last", last, 1)


def in_taps(points):
    """On keys that go up to 6."""
    return [6] * (points // 6) + [points % 6] * bool(points % 6)


class WonError(Exception):
    pass


HABITS = ("named", "keys", "keys and New deal", "named and keyed", "careless")


class Habit:
    """How a table uses the app, a whole game long. `app` is told what the players would tap.

    named: the gold button, or Hand and Crib, for every count. keys: only the keys. keys and New deal: the
    keys, and New deal at each cut. named and keyed: each count one way or the other, by chance.
    careless: any of those from deal to deal, with zero counts left out, late goes, the crib first, slips,
    and jacks entered as the starter. Every table answers what it is asked, truthfully.
    """

    def __init__(self, name, dice, app, seats, teams=False, target=121):
        self.name, self.dice, self.app, self.seats, self.teams = name, dice, app, seats, teams
        self.target, self.scores = target, [0] * (2 if teams else seats)
        self.dealer, self.deals = dice.randrange(seats), 1
        # Once a crib has been named, the next crib is the next dealer's, whatever else is still to peg.
        self.next_crib = self.dealer
        self.counts = []

    def side(self, seat):
        return seat % 2 if self.teams else seat

    def play_game(self, after_peg=lambda: None, at_cut=lambda: None):
        self.after_peg = after_peg
        self.app.first_dealer(self.dealer)
        try:
            while True:
                at_cut()
                self.play_deal()
                self.dealer = self.next_crib = (self.dealer + 1) % self.seats
                self.deals += 1
        except WonError:
            return

    def sometimes(self, chance):
        return self.name == "careless" and self.dice.random() < chance

    def play_deal(self):
        way = self.dice.choice(["named", *HABITS[:-1]]) if self.name == "careless" else self.name
        starter, play, show = deal(self.dice, self.seats, self.dealer)
        steps = [step for step in play if step.points]
        if self.sometimes(0.15):
            show.insert(0, show.pop())
        if steps[-1].what == "last" and self.sometimes(0.2):
            show.insert(1, steps.pop())
        for step in steps + show:
            is_named = way == "named" or (way == "named and keyed" and self.dice.random() < 0.5)
            if step.what == "heels" and self.sometimes(0.5):
                self.app.jack(starter, self.side(step.seat))
                self.score(step.seat, step.points)
            elif step.what not in ("hand", "crib") or not is_named:
                for points in in_taps(step.points):
                    self.app.key(self.side(step.seat), points)
                    self.score(step.seat, points)
            elif step.points or not self.sometimes(0.5):
                self.count(step)
        if way == "keys and New deal":
            self.app.new_deal((self.dealer + 1) % self.seats)

    def count(self, step):
        side, other = self.side(step.seat), self.side((step.seat + 1) % self.seats)
        self.counts.append((side, step.what, step.points))
        if max(self.scores) + step.points < self.target and self.sometimes(0.1):
            self.app.count_wrongly(step, side, other)
        else:
            self.app.count(step, side, self.dealer)
        if step.what == "crib":
            self.next_crib = (self.dealer + 1) % self.seats
        self.score(step.seat, step.points)

    def score(self, seat, points):
        side = self.side(seat)
        self.scores[side] = min(self.target, self.scores[side] + points)
        if self.scores[side] == self.target:
            raise WonError
        self.after_peg()
