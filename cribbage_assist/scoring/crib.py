"""What a crib is worth on average, given what the other players are in the habit of throwing.

Every starter is equally likely. For each starter, the other unseen cards fill the crib with a chance that
follows those habits. A count is its rank points plus its flush plus its nobs, so each is averaged on its
own, over weighted sets of ranks instead of over every set of cards.
"""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from functools import cache
from itertools import combinations, combinations_with_replacement, permutations
from math import comb, prod

from ..cards import DECK, Card, Rank
from .show import HAND_SIZE, flush, is_nobs, rank_patterns

Ranks = tuple[int, ...]
"""The ranks of some cards, lowest first."""
Habits = Mapping[Ranks, tuple[int, tuple[int, ...]]]
"""For each throw, how often a player who is dealt those cards throws them. Then, for each rank from the ace
up, how often one given card of that rank is in the hand that was kept. All are out of `OUT_OF`."""
OUT_OF = 1000


class Crib:
    """The crib as it looks to a player who has seen only the `dealt` cards, and throws `size` of them."""

    def __init__(self, dealt: Sequence[Card], size: int, others: Sequence[Habits]) -> None:
        """`others` has the habits of each other player. The deck supplies any card that is still lacking."""
        self._unseen = [card for card in DECK if card not in dealt]
        self._jacks = [card for card in self._unseen if card.rank is Rank.JACK]
        # By the starter's rank, the chance that the rest of the crib is one given set of cards of some ranks.
        self._one_set: dict[int, dict[Ranks, float]] = {}
        # By the starter's rank, the chance that one given jack is in the rest of the crib.
        self._one_jack = defaultdict[int, float](float)
        # Fifteens, pairs and runs treat the starter like any other card, so here its rank joins the rest.
        self._with_starter = defaultdict[Ranks, float](float)
        in_deck = Counter(_ranks_of(self._unseen))
        for starter, starters in in_deck.items():
            left = in_deck - Counter([starter])
            weights = _weights(others, size, list(left), seen=(*_ranks_of(dealt), starter))
            sets = {ranks: count for ranks in weights if (count := ways(ranks, left))}
            total = sum([weights[ranks] * count for ranks, count in sets.items()])
            self._one_set[starter] = {ranks: weights[ranks] / total for ranks in sets}
            for ranks, count in sets.items():
                chance = count * weights[ranks] / total
                self._with_starter[tuple(sorted((*ranks, starter)))] += chance * starters / in_deck.total()
                if Rank.JACK in ranks:
                    self._one_jack[starter] += chance * ranks.count(Rank.JACK) / left[Rank.JACK]

    def mean(self, thrown: Sequence[Card]) -> float:
        ranks, rests = _ranks_of(thrown), self._with_starter.items()
        by_rank = sum([chance * rank_points(tuple(sorted(ranks + rest))) for rest, chance in rests])
        by_suit = sum(self._flush(thrown, starter) + self._nobs(thrown, starter) for starter in self._unseen)
        return by_rank + by_suit / len(self._unseen)

    def _flush(self, thrown: Sequence[Card], starter: Card) -> float:
        lacking = HAND_SIZE - len(thrown)
        points = flush([card.suit for card in thrown] + [starter.suit] * lacking, starter.suit, crib=True)
        if not points:
            return 0
        suited = _ranks_of(card for card in self._unseen if card.suit is starter.suit and card is not starter)
        return points * sum(self._one_set[starter.rank][ranks] for ranks in combinations(suited, lacking))

    def _nobs(self, thrown: Sequence[Card], starter: Card) -> float:
        if any(is_nobs(jack, starter) for jack in self._jacks if jack is not starter):
            return self._one_jack[starter.rank]
        return any(is_nobs(card, starter) for card in thrown)


def ways(ranks: Ranks, left: Counter[int]) -> int:
    """The number of sets of cards with these ranks, given how many cards of each rank are left."""
    return prod([comb(left[rank], ranks.count(rank)) for rank in set(ranks)])


@cache
def rank_points(ranks: Ranks) -> int:
    return sum([points for _, _, points in rank_patterns(*ranks)[0]])


def _ranks_of(cards: Iterable[Card]) -> Ranks:
    return tuple(sorted(int(card.rank) for card in cards))


def _weights(others: Sequence[Habits], size: int, left: list[int], seen: Ranks) -> dict[Ranks, float]:
    """For each choice of ranks, the relative chance that one given set of them is the rest of the crib."""
    rests = combinations_with_replacement(left, HAND_SIZE - size)
    if size == 2:
        (opponent,) = others
        return {ranks: _weight(opponent, ranks, seen) for ranks in rests}
    # Any two of the three cards can be the two that were thrown. The deck favours no card for the third.
    first, second = ({rank: _weight(habits, (rank,), seen) for rank in left} for habits in others)
    return {ranks: sum([first[a] * second[b] for a, b in permutations(ranks, 2)]) for ranks in rests}


def _weight(habits: Habits, thrown: Ranks, seen: Ranks) -> float:
    """How often a player makes this throw while keeping none of the cards that are seen to be elsewhere.

    Players keep cards that score together. So an 8 is thrown more often when the 7s are in other hands.
    """
    rate, kept = habits[thrown]
    return rate * prod([1 - kept[rank - 1] / OUT_OF for rank in seen])


def other_players(size: int, dealer: Habits, pone: Habits, *, own_crib: bool) -> list[Habits]:
    """The habits of the others who throw to the crib. A throw of one card is taken to mean three players."""
    first = pone if own_crib else dealer
    return [first] if size == 2 else [first, pone]
