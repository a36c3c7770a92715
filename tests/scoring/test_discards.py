from itertools import combinations
from statistics import fmean

import pytest

from cribbage_assist import CribbageError, count_hand, parse_cards, rank_discards
from cribbage_assist.cards import DECK, notation
from tests.shared import cases, needs_shared


@needs_shared
def test_matches_the_enumeration_by_cribbage_scorer():
    rows = cases("discards.csv")
    throws = rank_discards(parse_cards(rows[0]["deal"]), own_crib=True)
    assert [notation(throw.thrown) for throw in throws] == [row["thrown"] for row in rows]
    for throw, row in zip(throws, rows, strict=True):
        assert (throw.hand, throw.crib) == pytest.approx((float(row["hand"]), float(row["crib"])), abs=5e-5)


def test_their_crib_counts_against_the_hand():
    throws = rank_discards("5H 5C 6D 7S KD QD", own_crib=False)
    nets = [throw.hand - throw.crib for throw in throws]
    assert nets == pytest.approx(sorted(nets, reverse=True))
    assert all(throw.crib > 0 for throw in throws)
    assert notation(throws[0].thrown) == "KD QD"


@pytest.mark.parametrize(("dealt", "thrown"), [("JH 5H 2C 9D JS KS", "JH 5H"), ("JH 5H 2C 9D KS", "JH")])
def test_the_crib_is_the_plain_average_with_flushes_and_nobs(dealt, thrown, monkeypatch):
    # A third of the deck, with every suit and two jacks, keeps the plain enumeration quick.
    cards = parse_cards(dealt)
    unseen = [card for card in DECK if card not in cards and (card.suit == "H" or card.rank in (5, 11))]
    monkeypatch.setattr("cribbage_assist.scoring.discards.DECK", unseen)
    (throw,) = (each for each in rank_discards(cards, own_crib=True) if notation(each.thrown) == thrown)
    cribs = [
        count_hand(throw.thrown + others, starter, crib=True).total
        for others in combinations(unseen, 4 - len(throw.thrown))
        for starter in unseen
        if starter not in others
    ]
    assert throw.crib == pytest.approx(fmean(cribs))


def test_the_hands_range_and_best_starters():
    best = rank_discards("5H 5C 5S JD 2C", own_crib=True)[0]
    assert (notation(best.thrown), best.lowest, best.highest, notation(best.best_starters)) == (
        "2C",
        14,
        29,
        "5D",
    )


def test_only_five_or_six_cards():
    with pytest.raises(CribbageError, match="not 4"):
        rank_discards("5H 5C 5S JD", own_crib=True)
