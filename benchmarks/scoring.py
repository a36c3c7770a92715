"""Counting and ranking throws, beside the `cribbage-scorer` package in the same run."""

import random
import subprocess
import sys
import time
from itertools import combinations
from statistics import fmean, median
from timeit import repeat

from cribbage_scorer.cribbage_scorer import show_calc_score

from cribbage_assist import count_hand, parse_cards, win_chance
from cribbage_assist.cards import DECK
from tests.scoring.test_discards import errors_from_schell
from tests.shared import SHARED, cases

HANDS = 30_000
DEAL = "4C 5D 6H 10S 10C JD"
# In a new process, so that nothing has been remembered from an earlier call.
FIRST_CALL = f"""
import time
from cribbage_assist import win_chance, parse_cards, rank_discards
start = time.perf_counter()
rank_discards(parse_cards({DEAL!r}), own_crib=True)
print(time.perf_counter() - start)
"""


def theirs(cards):
    return [(int(card.rank), str(card.suit)) for card in cards]


def counting():
    """It runs first, so nothing has been remembered from an earlier count. The hands differ each time."""
    dice = random.Random()
    hands = [dice.sample(DECK, 5) for _ in range(HANDS)]
    converted = [theirs(cards) for cards in hands]
    start = time.perf_counter()
    counts = (count_hand(cards[:4], cards[4]) for cards in hands)
    ours = [(count.total, count.spoken, len(count.combinations)) for count in counts]
    middle = time.perf_counter()
    peer = [show_calc_score(cards[4], cards[:4]) for cards in converted]
    end = time.perf_counter()
    assert [total for total, *_ in ours] == [total for total, _ in peer]
    ours, peer = (1e6 * seconds / HANDS for seconds in (middle - start, end - middle))
    print(f"An itemized, spoken count: {ours:.1f} µs; peer {peer:.1f} µs ({peer / ours:.1f} times as long)")


def throwing():
    dealt = theirs(parse_cards(DEAL))
    unseen = [card for card in theirs(DECK) if card not in dealt]
    start = time.perf_counter()
    for thrown in combinations(dealt, 2):
        kept = [card for card in dealt if card not in thrown]
        for starter in unseen:
            show_calc_score(starter, kept)
            for others in combinations([card for card in unseen if card != starter], 2):
                show_calc_score(starter, [*thrown, *others], crib=True)
    peer = time.perf_counter() - start
    ours = median(float(subprocess.check_output([sys.executable, "-c", FIRST_CALL])) for _ in range(5))
    print(f"15 throws, first call: {ours * 1000:.0f} ms; peer {peer:.1f} s ({peer / ours:.0f} times as long)")


def cribs():
    for whose, own_crib in (("Own", True), ("Opponent's", False)):
        errors = errors_from_schell(own_crib=own_crib, deals=10)
        print(
            f"{whose} crib less Schell's: mean {fmean(errors):+.3f}; absolute {fmean(map(abs, errors)):.3f}"
        )


def chances():
    rows = [
        (int(row["dealer"]), int(row["pone"]), float(row["dealer_wins"])) for row in cases("win_chances.csv")
    ]
    gaps = [abs(win_chance(dealer, pone) - theirs) for dealer, pone, theirs in rows]
    took = min(repeat(lambda: win_chance(60, 70), number=10_000)) * 100
    print(f"win_chance: {took:.2f} µs; gap from cribbager's: mean {fmean(gaps):.3f}, largest {max(gaps):.3f}")


if __name__ == "__main__":
    counting()
    throwing()
    if SHARED.is_dir():
        cribs()
        chances()
