"""A second scorer, written the slow and obvious way, that shares nothing with the product's."""

from itertools import combinations


def is_run(ranks):
    return len(ranks) >= 3 and sorted(ranks) == list(range(min(ranks), min(ranks) + len(ranks)))


def show(hand, starter, crib=False):
    ranks = [int(card.rank) for card in (*hand, starter)]
    subsets = [each for size in range(2, 6) for each in combinations(ranks, size)]
    points = 2 * sum(sum(min(rank, 10) for rank in each) == 15 for each in subsets)
    points += 2 * sum(len(each) == 2 and each[0] == each[1] for each in subsets)
    runs = [len(each) for each in subsets if is_run(each)]
    points += sum(length for length in runs if length == max(runs))
    suits = {card.suit for card in hand}
    if len(suits) == 1:
        points += 5 if starter.suit in suits else 0 if crib else 4
    return points + sum(card.rank == 11 and card.suit == starter.suit for card in hand)


def play(cards):
    ranks = [int(card.rank) for card in cards]
    points = 2 * (sum(min(rank, 10) for rank in ranks) in (15, 31))
    points += max(
        worth for size, worth in ((1, 0), (2, 2), (3, 6), (4, 12)) if ranks[-size:] == ranks[-1:] * size
    )
    return points + max((size for size in range(len(ranks) + 1) if size and is_run(ranks[-size:])), default=0)
