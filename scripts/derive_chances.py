"""Work out the chance of winning from each pair of scores, and write cribbage_assist/scoring/chance_table.py.

    python -m scripts.derive_chances

Two skilled players are dealt many deals, and each deal's points are kept in the order in which they are
pegged. Near the end of the board, that order decides who goes out. Otherwise the deal passes, and the chance
is one that has been worked out already, for scores that are nearer the end. The players take no notice of
the score, and no published table is used.
"""

import random
from base64 import b64encode
from collections import Counter
from collections.abc import Iterator, Sequence
from functools import cache
from itertools import combinations, product
from pathlib import Path
from textwrap import fill

import numpy as np
from numpy.typing import NDArray

from cribbage_assist.cards import DECK, BareRank, Card, Rank
from cribbage_assist.game.deal import HEELS_POINTS
from cribbage_assist.scoring import habits
from cribbage_assist.scoring.chances import CERTAIN, GAME
from cribbage_assist.scoring.crib import Ranks, other_players
from cribbage_assist.scoring.play import LIMIT, score_last
from cribbage_assist.scoring.show import HAND_SIZE, count_hand
from scripts.derive_throws import FULL_DECK, mean_crib, mean_hand

TABLE = Path(__file__).resolve().parent.parent / "cribbage_assist/scoring/chance_table.py"
HEADER = '"""The table for `chances.py`. scripts/derive_chances.py writes this file, so do not edit it."""'
DEALS = 100_000
DEALER, PONE = 0, 1
# Who pegs, and how many.
Peg = tuple[int, int]


@cache
def crib_worth(thrown: Ranks, player: int) -> float:
    mean = mean_crib(thrown, other_players(2, habits.DEALER, habits.PONE, own_crib=player == DEALER))
    return mean if player == DEALER else -mean


def best_hand(dealt: list[Card], player: int) -> tuple[Card, ...]:
    """The four cards that make the most points on average, with the crib."""
    starters = list((FULL_DECK - Counter(int(card.rank) for card in dealt)).elements())

    def worth(kept: tuple[Card, ...]) -> float:
        thrown = tuple(sorted(int(card.rank) for card in dealt if card not in kept))
        suited = sum(card.suit is kept[0].suit for card in dealt)
        is_flush = len({card.suit for card in kept}) == 1
        flush = is_flush * (HAND_SIZE + (len(Rank) - suited) / len(starters))
        mean = mean_hand(tuple(int(card.rank) for card in kept), starters)
        return round(mean + flush + crib_worth(thrown, player), 9)  # Ties then fall alike on every machine.

    return max(combinations(dealt, HAND_SIZE), key=worth)


def fits(pile: tuple[Rank, ...], rank: Rank) -> bool:
    return sum(each.pips for each in pile) + rank.pips <= LIMIT


@cache
def points(pile: tuple[Rank, ...]) -> int:
    return score_last(tuple(map(BareRank, pile))).total


def reply(pile: tuple[Rank, ...], unseen: Counter[Rank], cards: int) -> float:
    """The mean points of the best reply, from an opponent who holds so many of the unseen cards."""
    replies = sorted((points((*pile, rank)), unseen[rank]) for rank in +unseen if fits(pile, rank))
    mean, left, lacks_better = 0.0, unseen.total(), 1.0
    for scored, copies in reversed(replies):
        lacks = lacks_better
        for drawn in range(cards):
            lacks *= max(left - copies - drawn, 0) / (left - drawn)
        mean, left, lacks_better = mean + scored * (lacks_better - lacks), left - copies, lacks
        if not scored:
            break
    return mean


def play(hands: list[list[Rank]], unseen: list[Counter[Rank]]) -> Iterator[Peg]:
    """Each card is chosen for its points, less what the reply might score. A tie goes to the highest."""
    pile, last = tuple[Rank, ...](), DEALER
    while any(hands):
        able = [player for player in (1 - last, last) if any(fits(pile, rank) for rank in hands[player])]
        if not able:
            yield last, int(fits(pile, Rank.ACE))
            pile = ()
            continue
        last = able[0]
        worth = {
            rank: points((*pile, rank)) - reply((*pile, rank), unseen[last], len(hands[1 - last]))
            for rank in hands[last]
            if fits(pile, rank)
        }
        _, rank = max((round(mean, 9), rank) for rank, mean in worth.items())
        hands[last].remove(rank)
        unseen[1 - last][rank] -= 1
        pile = (*pile, rank)
        yield last, points(pile)
    yield last, int(fits(pile, Rank.ACE))


def deal(dice: random.Random) -> list[Peg]:
    starter, *cards = dice.sample(DECK, 13)
    dealt = [cards[:6], cards[6:]]
    hands = [best_hand(dealt[player], player) for player in (DEALER, PONE)]
    crib = [card for card in cards if card not in hands[DEALER] + hands[PONE]]
    unseen = [Counter(card.rank for card in DECK if card not in six and card != starter) for six in dealt]
    return [
        (DEALER, HEELS_POINTS * (starter.rank is Rank.JACK)),
        *play([[card.rank for card in hand] for hand in hands], unseen),
        (PONE, count_hand(hands[PONE], starter).total),
        (DEALER, count_hand(hands[DEALER], starter).total),
        (DEALER, count_hand(crib, starter, crib=True).total),
    ]


def chances(deals: Sequence[list[Peg]]) -> NDArray[np.float64]:
    """The dealer's chance, by the dealer's score and then the pone's."""
    # For each player, number of points and deal: the peg that takes the player that far, if any does.
    never = max(map(len, deals))
    out_at = np.full((2, GAME + 1, len(deals)), never, np.int8)
    totals = np.zeros((GAME, GAME))
    for number, pegs in enumerate(deals):
        scores = [0, 0]
        for place, (player, pegged) in enumerate(pegs):
            out_at[player, scores[player] + 1 : scores[player] + pegged + 1, number] = place
            scores[player] += pegged
        totals[scores[DEALER], scores[PONE]] += 1

    table = np.zeros((GAME, GAME))
    for dealer, pone in sorted(product(range(GAME), repeat=2), key=sum, reverse=True):
        goes_out = np.count_nonzero(out_at[DEALER, GAME - dealer] < out_at[PONE, GAME - pone])
        # If neither goes out, the pone deals next. No deal scores nothing, so that chance is known already.
        wins_later = (totals[: GAME - dealer, : GAME - pone] * (1 - table[pone:, dealer:].T)).sum()
        table[dealer, pone] = (goes_out + wins_later) / len(deals)
    return table


def source() -> str:
    dice = random.Random(121)
    table = np.rint(CERTAIN * chances([deal(dice) for _ in range(DEALS)])).astype(np.uint8)
    return f'{HEADER}\n\nTABLE = """\n{fill(b64encode(table.tobytes()).decode(), 110)}\n"""\n'


if __name__ == "__main__":
    TABLE.write_text(source(), encoding="utf-8")
