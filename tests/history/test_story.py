"""Every number in a game's story, worked out again from the deals that were really played."""

import random
import re
from collections import Counter
from types import SimpleNamespace

import pytest

from cribbage_assist import win_chance
from cribbage_assist.game.dealing.knowledge import know
from cribbage_assist.game.muggins.calls import CallMade
from cribbage_assist.game.muggins.verdicts import Concede
from cribbage_assist.game.settings import Muggins
from cribbage_assist.history.recap import recap
from cribbage_assist.history.story import chapters
from cribbage_assist.web.recap.chances import margin_told
from cribbage_assist.web.table.story import story_of
from tests import dealing
from tests.game.dealing.test_careless_tables import App
from tests.rounds import rounds

NAMES = ("Ann", "Bob")
# From cribbage.org: the pone's hand, the dealer's hand and the crib.
AVERAGES = (8.1, 8.0, 4.7)
KINDS = {
    "odds": r"(\w+) had (?:an? |(under) a )(\d+)% chance "
    r"(?:before deal (\d+)|at (\d+) to (\d+))(?:, and then held (.*))?\.",
    "muggins": r"(\w+) gained (\d+) by muggins, and won by (\d+)\.",
    "cards": r"(\w+)’s hands and cribs were (\d+) (above|below) average\.",
    "play": r"(\w+) pegged (\d+) more than \w+ in the play\.",
    "comeback": r"(\w+) came back from (\d+) behind, at (\d+) to (\d+)\.",
    "ahead": r"(\w+) was never (?:more than (\d+) )?behind\.",
}


class Witnessed(dealing.Habit):
    """A table that keeps the truth: each deal's start and counts, and the scores after each peg."""

    def __init__(self, habit, seed, monkeypatch):
        self.misses = habit == "muggins"
        rules = {"muggins": Muggins.HOME if self.misses else Muggins.OFF, "target": 121 if seed % 5 else 61}
        name, app = "named" if self.misses else habit, App(2, dealer=None, **rules)
        super().__init__(name, random.Random(f"story {habit} {seed}"), app, 2, target=rules["target"])
        self.truth, self.steps, self.by_muggins = [], [(0, 0)], [0, 0]
        monkeypatch.setattr(dealing, "deal", self.deal)

    def deal(self, dice, seats, dealer, real=dealing.deal):
        starter, play, show = real(dice, seats, dealer)
        self.truth.append(SimpleNamespace(dealer=dealer, scores=tuple(self.scores), play=play, show=show[:]))
        return starter, play, show

    def count(self, step):
        if not (
            self.misses
            and 3 < step.points < 22
            and max(self.scores) < self.target - 33
            and self.dice.random() < 0.2
        ):
            return super().count(step)
        super().count(step._replace(points=step.points - 3))
        self.app.do(Concede([], CallMade(1 - step.seat, None, 0), 3, None))
        self.by_muggins[1 - step.seat] += 3
        return self.score(1 - step.seat, 3)

    def score(self, seat, points):
        try:
            super().score(seat, points)
        finally:
            self.steps.append(tuple(self.scores))

    def chance(self, deal, seat):
        on = 121 - self.target
        dealers = win_chance(deal.scores[deal.dealer] + on, deal.scores[1 - deal.dealer] + on)
        return dealers if seat == deal.dealer else 1 - dealers

    def taken(self):
        """Each step up to the win, with the holes that it moved and the average for it, if it is a count."""
        for deal in self.truth:
            scores = list(deal.scores)
            for step, average in [
                *((each, None) for each in deal.play),
                *zip(deal.show, AVERAGES, strict=True),
            ]:
                if self.target in scores:
                    return
                holes = min(step.points, self.target - scores[step.seat])
                scores[step.seat] += holes
                yield step, holes, average


def check_sentence(table, sentence):
    ((kind, found),) = (
        (kind, found) for kind, form in KINDS.items() if (found := re.fullmatch(form, sentence))
    )
    name, *said = found.groups()
    seat, winner = NAMES.index(name), table.scores.index(table.target)
    assert seat == winner or said[1] == "below"
    behind = max(scores[1 - seat] - scores[seat] for scores in table.steps)
    if kind == "odds":
        under, percent, number, own, other, held = said
        at = [
            each
            for each in table.truth
            if (each.scores[seat], each.scores[1 - seat]) == (int(own or -1), int(other or -1))
        ]
        (deal,) = [table.truth[int(number) - 1]] if number else at
        assert round(100 * table.chance(deal, seat)) == (0 if under else int(percent))
        counts = {
            f"{'a crib of ' * (step.what == 'crib')}{step.points}" for step in deal.show if step.seat == seat
        }
        assert not held or set(held.split(" and ")) <= counts
    elif kind == "muggins":
        gained = table.by_muggins[seat] - table.by_muggins[1 - seat]
        assert list(map(int, said)) == [gained, table.target - table.scores[1 - seat]]
    elif kind == "cards":
        above = sum(
            step.points - average for step, _, average in table.taken() if average and step.seat == seat
        )
        assert abs(above - int(said[0]) * (1 if said[1] == "above" else -1)) < 0.501
    elif kind == "play":
        pegged = [
            holes if step.seat == seat else -holes for step, holes, average in table.taken() if not average
        ]
        assert int(said[0]) == sum(pegged)
    else:
        assert int(said[0] or 0) == behind
        assert kind == "ahead" or (int(said[1]), int(said[2]))[:: 1 - 2 * seat] in table.steps
    return kind


def check_margin(table, sentence):
    winner = table.scores.index(table.target)
    parts = {
        where: int(size) * (1 if way == "more" else -1)
        for size, way, where in re.findall(r"(\d+) (more|fewer) ([^,.]+)", sentence)
    }
    assert (
        sum(parts.values()) == table.target - table.scores[1 - winner] == int(re.search(r"\d+", sentence)[0])
    )
    assert parts.get("by muggins", 0) == table.by_muggins[winner] - table.by_muggins[1 - winner]
    if table.name == "named" and "on the number keys" not in parts:
        pegged = [
            holes if step.seat == winner else -holes for step, holes, average in table.taken() if not average
        ]
        assert parts.get("in the play", 0) == sum(pegged)


@pytest.mark.parametrize("habit", [*dealing.HABITS, "muggins"])
def test_every_number_in_a_story_is_true(habit, monkeypatch):
    kinds = Counter()
    for seed in range(games := rounds(500, quick=25)):
        table = Witnessed(habit, seed, monkeypatch)
        table.play_game()
        game = table.app.game
        known = know(game)
        told, sides = chapters(game, known), recap(game, known)
        kinds[check_sentence(table, story_of(game, told, sides))] += 1
        if sentence := margin_told(game, sides):
            check_margin(table, sentence)
        starts = {each.scores: (number, each) for number, each in enumerate(table.truth, start=1)}
        for chapter in told:
            number, deal = starts[chapter.scores]
            assert (chapter.number in (None, number), chapter.dealer) == (True, deal.dealer), seed
            assert chapter.chances == pytest.approx([table.chance(deal, seat) for seat in (0, 1)])
    print(habit, kinds)
    if habit == "keys":
        assert set(kinds) == {"comeback", "ahead"}
    elif games == 500 and habit in ("named", "muggins"):
        assert set(kinds) == set(KINDS) - ({"muggins"} if habit == "named" else set())
