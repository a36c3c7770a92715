import random
from collections import Counter
from itertools import combinations, permutations

import pytest

from cribbage_assist import CribbageError, count_hand, parse_cards
from cribbage_assist.cards import DECK, Suit, notation
from cribbage_assist.scoring import rarity
from cribbage_assist.scoring.show import near_misses
from tests.dealing import deal
from tests.scoring import naive
from tests.shared import OWN_CASES, cases, needs_shared


@needs_shared
def test_hands_from_other_scorers_tests():
    for case in cases("peer_hands.csv"):
        (starter,) = parse_cards(case["starter"])
        count = count_hand(parse_cards(case["hand"]), starter, crib=case["is_crib"] == "1")
        assert count.total == int(case["total"]), case


def test_the_whole_distribution():
    """Hands that differ only by renaming suits score alike, so one of each is counted and weighted."""
    alike = {}
    for hand in combinations(DECK, 4):
        by_suit = dict.fromkeys(Suit, 0)
        for card in hand:
            by_suit[card.suit] |= 1 << card.rank
        alike.setdefault(tuple(sorted(by_suit.values())), [hand, 0])[1] += 1
    hands, cribs = Counter(), Counter()
    for hand, weight in alike.values():
        one_suit = len({card.suit for card in hand}) == 1
        for starter in set(DECK) - set(hand):
            total = count_hand(hand, starter).total
            hands[total] += weight
            # A crib differs only in its flush. The naive scorer's test covers the other cribs.
            cribs[count_hand(hand, starter, crib=True).total if one_suit else total] += weight
    assert hands.total() == cribs.total() == 12_994_800
    assert tuple(hands[score] for score in range(30)) == rarity.HANDS
    assert tuple(cribs[score] for score in range(30)) == rarity.CRIBS


def test_the_rarity_table_is_the_published_one():
    """Hands: Lumetta's table. Cribs: an independent enumeration."""
    published = cases("distribution.csv", OWN_CASES)
    assert tuple(int(row["hands"]) for row in published) == rarity.HANDS
    assert tuple(int(row["cribs"]) for row in published) == rarity.CRIBS


def test_rarity_is_told_only_when_rare():
    assert rarity.rarity(29, crib=False) == "Five random cards count 29 once in 3,248,700."
    assert rarity.rarity(24, crib=False) == "Five random cards count 24 or more once in 3,456."
    assert [rarity.rarity(total, crib=True) for total in (0, 8, 16, 20)] == [""] * 4
    dice = random.Random(5)
    kept = [step.points for _ in range(1500) for step in deal(dice, 2, 0)[2] if step.what == "hand"]
    assert 0 < sum(bool(rarity.rarity(points, crib=False)) for points in kept) < len(kept) / 100


def test_the_combinations_come_in_the_order_in_which_they_are_spoken():
    dice, words = random.Random(6), {"nobs": "his nob"}
    for _ in range(3000):
        *hand, starter = dice.sample(DECK, 5)
        count = count_hand(hand, starter)
        places = [count.spoken.lower().find(words.get(each.kind, each.kind)) for each in count.combinations]
        # A pair that doubles a run is spoken as part of it, and so follows it.
        places = [count.spoken.index("run") if place < 0 else place for place in places]
        assert places == sorted(places)
        assert "pair run" not in " ".join(each.kind for each in count.combinations)


def test_agrees_with_a_naive_scorer_and_lists_real_combinations():
    dice = random.Random(2)
    for _ in range(4000):
        *hand, starter = dice.sample(dice.choice([DECK, DECK[12:28], DECK[::4]]), 5)
        crib = dice.random() < 0.5
        count = count_hand(hand, starter, crib=crib)
        assert count.total == naive.show(hand, starter, crib)
        assert len(set(count.combinations)) == len(count.combinations)
        for kind, cards, _points in count.combinations:
            assert set(cards) <= {*hand, starter}
            assert kind != "fifteen" or sum(card.rank.pips for card in cards) == 15
            assert kind != "run" or naive.is_run([card.rank for card in cards])
        assert count.spoken.endswith(".")


def test_the_order_of_the_cards_changes_nothing():
    assert {count_hand(hand, "5S").total for hand in permutations(parse_cards("4C 5D 6H JS"))} == {17}


@pytest.mark.parametrize(
    ("hand", "starter", "crib", "total", "note"),
    [
        ("2C 4D 6S 8H", "JH", False, 0, "not nobs"),
        ("2H 4H 6H 8S", "QH", False, 0, "cannot make up the four"),
        ("2H 4H 6H 8H", "QS", False, 4, None),
        ("2H 4H 6H 8H", "QS", True, 0, "in the crib"),
        ("2H 4H 6H 8H", "QH", True, 5, None),
        ("QH KS AD 2C", "9C", False, 0, "ace is always low"),
    ],
)
def test_mistakes_that_other_scorers_have_made(hand, starter, crib, total, note):
    assert count_hand(hand, starter, crib=crib).total == total
    notes = near_misses(parse_cards(hand), *parse_cards(starter), crib=crib)
    assert note in notes[0] if note else not notes


@pytest.mark.parametrize(
    ("cards", "ending"),
    [
        ("4C 5D 6H JS 5S", "fifteen eight, and a double run is sixteen, and one for his nob is seventeen."),
        ("4C 4D 5H 5S 6S", "fifteen eight, and a double double run is twenty-four."),
        ("3C 3D 3H 4S 5S", "fifteen six, and a triple run is twenty-one."),
        ("10C JD QH KS KC", "A double run of four is ten."),
        ("10C JD QH 2S 2C", "A run of three is three, and a pair is five."),
        ("KC KD KH 2S 2C", "A pair royal and a pair is eight."),
        ("2H 4H 8H JH 6H", "A flush is five, and one for his nob is six."),
        ("2C 4D 6S 8H QH", "No points."),
    ],
)
def test_the_spoken_count(cards, ending):
    *hand, starter = parse_cards(cards)
    assert count_hand(hand, starter).spoken.endswith(ending)


def test_each_combination_has_its_cards():
    found = [
        (each.kind, notation(each.cards), each.points)
        for each in count_hand("7C 8D 9H JS", "7S").combinations
    ]
    assert found == [
        ("fifteen", "7C 8D", 2),
        ("fifteen", "7S 8D", 2),
        ("run", "7C 8D 9H", 3),
        ("run", "7S 8D 9H", 3),
        ("pair", "7C 7S", 2),
        ("nobs", "JS", 1),
    ]


@pytest.mark.parametrize(
    ("hand", "starter", "names"),
    [
        ("5H 6H 7H", "8H", "has 3"),
        ("5H 6H 7H 8H", "5H", "5H is there twice"),
        ("5H 6H 7H 8H", "", "Add the starter"),
    ],
)
def test_a_wrong_hand_is_refused(hand, starter, names):
    with pytest.raises(CribbageError, match=names):
        count_hand(hand, starter)
