"""Real deals on two phones, one of which loses its signal for whole deals. Every count must land once, in its
true deal, once the table has truthfully answered what it is asked."""

import random
from collections import Counter
from itertools import count

import pytest

from cribbage_assist.game.dealing.dealer import NameDealer
from cribbage_assist.game.dealing.knowledge import know
from cribbage_assist.game.events import Entry, Pegged, PegKind
from cribbage_assist.game.mending.doubtful_counts import PlaceCount, doubtful_count
from cribbage_assist.game.mending.scores import Remove
from cribbage_assist.game.mending.twins import twins
from cribbage_assist.game.pegging.points import PegPoints
from cribbage_assist.game.replay import advance, replay
from cribbage_assist.game.settings import Settings
from cribbage_assist.phones.landing import Tap, land
from tests.dealing import Habit
from tests.game.dealing.test_careless_tables import TABLES
from tests.rounds import rounds

# Which phones a count is pegged on: the side's own, either one, both, or any of those from count to count.
WAYS = ("own", "either", "both", "any")


class TwoPhones:
    def __init__(self, seats, teams, way, dice, tally):
        self.game = replay(Settings(tuple("ABCD"[:seats]), teams=teams, dealer=None), [])
        self.way, self.dice, self.tally, self.clock = way, dice, tally, count(0, 30)
        self.cut_off, self.waiting, self.truth, self.table = None, [], {}, None

    def tap(self, phone, command, truth=None):
        is_waiting = phone == "A" and self.cut_off is not None
        tap = Tap(phone, next(self.clock), self.cut_off if is_waiting else self.game.version)
        self.waiting.append((tap, command, truth)) if is_waiting else self.deliver(tap, command, truth)

    def deliver(self, tap, command, truth):
        events = enumerate(land(self.game, tap, command), start=self.game.version + 1)
        self.game = advance(self.game, [Entry(n, event, tap.at, None, tap.phone) for n, event in events])
        self.truth[self.game.version] = truth

    def showing(self, phone):
        is_cut_off = phone == "A" and self.cut_off is not None
        return know(replay(self.game.settings, self.game.log[: self.cut_off]) if is_cut_off else self.game)

    def at_cut(self):
        if self.dice.random() < 0.4:
            self.come_back() if self.cut_off is not None else setattr(self, "cut_off", self.game.version)

    def come_back(self):
        for each in self.waiting:
            self.deliver(*each)
        self.cut_off, self.waiting = None, []
        while self.answer():
            self.tally["asked"] += 1

    def answer(self):
        if peg := doubtful_count(self.game):
            true = self.truth[peg.number]
            stays = true == self.truth[peg.repeats] if peg.repeats else true[0] == peg.deal
            self.tap("B", PlaceCount(peg.number, true[-1] if stays else None))
            return True
        taken = Counter(self.truth[each.number] for each in self.game.taken)
        for twin in twins(self.game):
            if self.truth[twin.number] and taken[self.truth[twin.number]] > 1:
                self.tap("B", Remove(twin.number, twin.number))
                return True
        return False

    def first_dealer(self, dealer):
        self.tap("B", NameDealer(dealer))

    def key(self, side, points):
        phone = "AB"[side % 2] if self.way == "own" else self.dice.choice("AB")
        self.tap(phone, PegPoints(Pegged(side, points, PegKind.PLAIN)))

    def count(self, step, side, dealer):
        way = self.dice.choice(WAYS[:-1]) if self.way == "any" else self.way
        phones = {"own": "AB"[side % 2], "either": self.dice.choice("AB"), "both": self.dice.sample("AB", 2)}[
            way
        ]
        # Players can see a count on a phone that has a signal, so they repeat it only while one has none.
        for phone in phones if self.cut_off is not None else phones[:1]:
            is_first = step.seat == self.game.settings.left_of(dealer)
            if is_first and self.showing(phone).assumed_dealer == dealer:
                self.tap(phone, NameDealer(dealer))  # The gold button, after a long play.
            is_named = (
                self.game.settings.teams and self.cut_off is None and know(self.game).deal.dealer is not None
            )
            said = Pegged(side, step.points, PegKind(step.what), seat=step.seat if is_named else None)
            self.tap(phone, PegPoints(said), (self.table.deals, step.seat, step.what, step.points))


def play(way, seats, teams, seed, tally):
    dice = random.Random(f"{way}{seats}{teams}{seed}")
    app = TwoPhones(seats, teams, way, dice, tally)
    app.table = table = Habit("named", dice, app, seats, teams)
    table.play_game(at_cut=app.at_cut)
    app.come_back()
    counts = [peg for peg in app.game.taken if peg.event.kind.is_count]
    landed = Counter((peg.deal, *app.truth[peg.number]) for peg in counts)
    true = Counter((each[0], *each) for each in set(app.truth.values()) if each)
    tally["counts"] += len(true)
    tally["wrong"] += (landed - true).total() + (true - landed).total()
    tally["wrong scores"] += list(app.game.scores) != table.scores


@pytest.mark.parametrize(("seats", "teams"), TABLES)
@pytest.mark.parametrize("way", WAYS)
def test_every_count_lands_once_in_its_true_deal_or_the_table_is_asked(way, seats, teams):
    tally = Counter()
    for seed in range(rounds(20, quick=3)):
        play(way, seats, teams, seed, tally)
    assert (tally["wrong"], tally["wrong scores"]) == (0, 0) and tally["counts"]
    if way == "own" or (way == "both" and not teams):
        assert tally["asked"] == 0
