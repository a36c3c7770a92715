"""A careless player who gets real hands counted, in any order and by any mixture of taps and photos.

The player answers every question truly, and checks each total that is offered against a naive scorer. A total
may be wrong only while the newest photo is itself wrong, or a switch in view has not been set yet.

The player uses a `screen`, which tests/web drives through the routes and tests/browser in a real browser:
`open`, `start`, `send`, `html`, `press`, `key`, `remove` and `photograph`.
"""

import re
from collections import Counter
from typing import NamedTuple

from cribbage_assist.cards import DECK, BareRank, could_be, only, without
from cribbage_assist.typed.grammar import parse_any
from tests.scoring import naive

MOST_STEPS = 60


class Photo(NamedTuple):
    groups: list
    """The cards as they lie, with None for one that the reader will miss."""
    doubted: frozenset = frozenset()


def together(groups):
    return [card for group in groups for card in group]


def cards_in(html):
    return [only(parse_any(card)) for card in re.findall(r'data-card="(\w+)"', html)]


def slots(html, kind):
    return re.findall(rf'class="slot\b{kind}[^"]*"[^>]*>(.*?)</button>', html, re.S)


class Careless:
    def __init__(self, screen, dice, tally=None):
        self.screen, self.dice, self.tally = screen, dice, Counter() if tally is None else tally
        self.players = dice.choice([2, 2, 3, 4])
        self.game = screen.start(self.players) if dice.random() < 0.6 else None
        self.told = dice.choice([None, "rank", "card"]) if self.game else None
        self.deal()

    def deal(self):
        """One deal in four comes from two suits, so that flushes and nobs are common."""
        deck = [card for card in DECK if card.suit in ("CH" if self.chance(0.25) else "CDHS")]
        self.starter, *rest = self.dice.sample(deck, 4 * self.players + 5)
        self.hands = [rest[at : at + 4] for at in range(0, len(rest), 4)]
        if self.told:
            self.screen.send(
                "starter", card=self.starter if self.told == "card" else self.starter.rank.symbol
            )

    def chance(self, share):
        return self.dice.random() < share

    def other_card(self):
        return self.dice.choice(
            [card for card in DECK if card != self.starter and card not in together(self.hands)]
        )

    def shoot(self, groups, missed=0):
        """A photo that lacks so many cards. It may doubt one, which it may have read wrongly."""
        cards = self.dice.sample(together(groups), len(together(groups)))
        read = dict.fromkeys(cards[:missed])
        if self.screen.can_doubt and self.chance(0.15):
            read[cards[-1]] = self.dice.choice([cards[-1], self.other_card()])
        self.tally["photos"] += 1
        shown = [[read.get(card, card) for card in group] for group in groups]
        self.screen.photograph(Photo(shown, frozenset(filter(None, read.values()))))

    def shoot_wrongly_and_again(self, groups):
        """The first photo has a wrong card, or two cards in each other's hands, so it is not checked."""
        wrong = [list(group) for group in groups]
        if len(groups) > 2 and self.chance(0.5):
            wrong[0][0], wrong[1][0] = wrong[1][0], wrong[0][0]
        else:
            wrong[0][0] = self.other_card()
        self.tally["wrong photos"] += 1
        self.screen.photograph(Photo(wrong))
        self.open_the_pad(wrong[0][0])
        self.shoot(groups)

    def open_the_pad(self, keeping=None):
        """A pad that is done has no camera until a card is taken out."""
        if 'class="pad done' in (html := self.screen.html()):
            self.screen.remove(
                self.dice.choice([c for c in cards_in("".join(slots(html, " held"))) if c != keeping])
            )

    def answer_doubt(self, html, true):
        (card, *_) = cards_in(re.search(r'class="panel doubt".*', html, re.S)[0])
        self.tally["doubts"] += 1
        self.screen.press("fix", f"{card}={card if card in true else ''}")

    def check(self, total, hand, *, crib):
        self.tally["totals"] += 1
        assert total == naive.show(hand, self.starter, crib), (hand, self.starter, self.screen.address())

    # One hand on a pad.

    def count_hands(self):
        """A hand, and then the next on the same pad without clearing it. With no game it is a new deal."""
        crib = self.chance(0.3)
        self.screen.open(f"{self.game}/count?side=1&crib={crib:d}" if self.game else f"count?crib={crib:d}")
        self.count_hand(self.hands[0], crib)
        self.open_the_pad()
        if not self.game:
            self.deal()
        self.shoot([self.hands[1], [self.starter]])
        self.count_hand(self.hands[1], crib)

    def count_hand(self, hand, crib):
        five = [*hand, self.starter]
        for _ in range(MOST_STEPS):
            html = self.screen.html()
            if total := re.search(r'<p class="total">(\d+)', html):
                if not self.set_a_switch(html, hand, crib):
                    return self.check(int(total[1]), hand, crib=crib)
            elif self.chance(0.3):
                self.photograph_hand(hand)
            elif re.search(r'class="panel doubt"(?![^>]*hidden)', html):
                self.answer_doubt(html, five)
            elif asked := re.search(r'is-starter"(?![^>]* hidden).*?</section>', html, re.S):
                *cards, rank = re.findall(r'name="mark" value="(\w+)"', asked[0])
                self.tally["asked if it is the starter"] += 1
                self.screen.press("mark", self.starter if str(self.starter) in cards else rank)
            elif 'class="pad asking' in html:
                self.tally["asked which is the starter"] += 1
                shown, rank = cards_in("".join(slots(html, ""))), BareRank(self.starter.rank)
                is_keyed = Counter(card.rank for card in shown)[rank.rank] == 1 and self.chance(0.5)
                self.screen.press(
                    "cut" if is_keyed else "mark",
                    rank if is_keyed or self.starter not in shown else self.starter,
                )
            else:
                self.tap_a_card(html, hand)
        raise AssertionError(f"No total for {five} at {self.screen.address()}")

    def set_a_switch(self, html, hand, crib):
        suits = {card.suit for card in hand}
        is_five = suits == {self.starter.suit}
        is_so = {
            "All": is_five if crib else len(suits) == 1,
            "The": is_five,
            "Jack": any(card.rank == 11 and card.suit is self.starter.suit for card in hand),
        }
        found = re.findall(r'value="([^"]*)" role="switch" aria-checked="(\w+)"><span>(\w+)', html)
        if unset := [value for value, state, word in found if (state == "true") != is_so[word]]:
            self.tally["switches"] += 1
            self.screen.press("suits", self.dice.choice(unset))
        return unset

    def photograph_hand(self, hand):
        groups = self.dice.choice(
            [[hand], [hand, [self.starter]], [self.dice.sample([*hand, self.starter], 5)]]
        )
        if self.chance(0.2):
            self.shoot_wrongly_and_again(groups)
        else:
            self.shoot(groups, missed=self.dice.choice([0, 0, 1, 1, 2, 3]))

    def tap_a_card(self, html, hand):
        """Take out a wrong card, or else add one that the pad lacks, by its rank or in full."""
        held, place = cards_in("".join(slots(html, " held"))), slots(html, " starter")
        if cut := [card for card in cards_in("".join(place)) if not could_be(card, self.starter)]:
            return self.screen.remove(cut[0], is_starter=True)
        lacking = tuple(hand) if place else (*hand, self.starter)
        for card in sorted(held, key=lambda card: not card.suit):
            if not (same := [each for each in lacking if could_be(each, card)]):
                return self.screen.remove(card)
            lacking = without(lacking, same[0])
        card = self.dice.choice([*lacking, *[self.starter] * (place == [""])])
        self.tally["taps"] += 1
        is_starter = bool(place) and card == self.starter
        return self.screen.key(BareRank(card.rank) if self.chance(0.6) else card, is_starter=is_starter)

    # All the hands.

    def count_tables(self):
        """A table, and then the next deal's without clearing it."""
        self.screen.open(f"{self.game}/count?side=1" if self.game else "count")
        for _ in range(2):
            self.photograph_table()
            self.count_table()
            self.deal()

    def photograph_table(self):
        groups = [*self.dice.sample(self.hands, len(self.hands)), [self.starter]]
        if self.chance(0.25):
            self.shoot_wrongly_and_again(groups)
        else:
            self.shoot(groups, missed=self.dice.choice([0, 1, 1, 2, 2, 3]))

    def count_table(self):
        for _ in range(MOST_STEPS):
            html = self.screen.html()
            sections = re.findall(r'<div class="held">(.*?)</div>', html, re.S)
            groups = [cards_in(each) for each in sections]
            own = [
                next((hand for hand in self.hands if group and {*group} <= {*hand}), None) for group in groups
            ]
            totals = [re.search(r'class="total">(\d+)', each) for each in sections]
            for group, hand, total in zip(groups, own, totals, strict=True):
                if total:
                    assert hand, (group, self.screen.address())
                    self.check(int(total[1]), hand, crib=hand is self.hands[-1])
            if all(totals) and len(totals) == len(self.hands):
                return
            true = [*together(self.hands), self.starter]
            if 'class="panel doubt"' in html:
                self.answer_doubt(html, true)
            elif "Tap the starter" in html and self.chance(0.8):
                self.tally["asked which is the starter"] += 1
                if self.starter in cards_in("".join(slots(html, ""))):
                    self.screen.press("starter", self.starter)
                else:
                    self.screen.press("place", len(groups))
                    self.fill([self.starter], [self.starter])
            elif len(groups) != len(self.hands) or None in own or len(set(map(id, own))) < len(own):
                self.photograph_table()  # The player can see that the groups are not the hands.
            elif short := [at for at, group in enumerate(groups) if len(group) < 4]:
                at = self.dice.choice(short)
                lacking = [card for card in own[at] if card not in groups[at]]
                if self.chance(0.25):
                    self.shoot([[card for card in true if card not in together(groups)][:4]])
                else:
                    self.screen.press("place", re.search(r'name="place" value="(\d)', sections[at])[1])
                    self.fill(lacking, own[at])
            elif asked := re.search(r'role="status">Tap (the crib|\w+’s \w+)', html):
                names = [*["Bob", "Cy", "Di"][: self.players - 1], "Ann"]
                hand = self.hands[-1 if "crib" in asked[1] else names.index(asked[1].partition("’")[0])]
                self.screen.press("tapped", re.search(r'value="(\d)', sections[own.index(hand)])[1])
        raise AssertionError(f"The table was never counted: {self.screen.address()}")

    def fill(self, lacking, hand):
        """Fill the empty place that has been tapped, from the keys or with a close-up."""
        if self.chance(0.4) and lacking[0] not in cards_in("".join(slots(self.screen.html(), ""))):
            self.screen.press("pick", lacking[0])
        else:
            self.tally["close-ups"] += 1
            cards = self.dice.choice([lacking, hand])
            self.shoot([cards], missed=self.dice.randrange(min(len(cards), 2)))
