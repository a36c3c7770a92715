"""Whose each hand on the table is. Cards that the game has seen can say, and otherwise the player does.

It is never guessed from where a group lies. A *turn* here is a place in the order of counting.
"""

from collections import Counter
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import replace

from ..cards import AnyCard
from ..scoring.show import HAND_SIZE
from .all_hands import AllHands


def named(table: AllHands, answers: Iterable[tuple[int, int]]) -> AllHands:
    """Apply the answers, each a group's place and its turn.

    An answer is ignored if its group or its turn is taken already. The last group gets the turn that is left.
    """
    turns, every = list(table.turns), range(len(table.turns))
    for group, turn in answers:
        if group in every and turn in every and turns[group] is None and turn not in turns:
            turns[group] = turn
    if turns.count(None) == 1:
        turns[turns.index(None)] = next(turn for turn in every if turn not in turns)
    return replace(table, turns=tuple(turns))


def recognized(table: AllHands, known: Mapping[int, Sequence[AnyCard]]) -> AllHands:
    """Name the groups that hold the cards which the game has seen for a turn."""
    answers, groups = [], [hand.held for hand in table.hands]
    for turn, seen in known.items():
        # A card may have been misread, so most of a hand is enough if its suits are known. Ranks alone can
        # coincide, so they name a group only if no other could be that hand.
        same = [at for at, group in enumerate(groups) if len(set(group) & set(seen)) > HAND_SIZE / 2]
        possible = same or [at for at, group in enumerate(groups) if _could_hold(group, seen)]
        if len(possible) == 1:
            answers.append((possible[0], turn))
    return named(table, answers)


def _could_hold(group: Sequence[AnyCard], seen: Sequence[AnyCard]) -> bool:
    """Whether each of the group's cards was seen, if only by its rank."""
    return Counter(card.rank for card in group if card not in seen) <= Counter(
        card.rank for card in seen if not card.suit
    )


def to_ask(table: AllHands, counted: Collection[int]) -> list[int]:
    """The turns that the player must still point out, in order. Those that are `counted` are not needed."""
    return [turn for turn in range(len(table.turns)) if turn not in table.turns and turn not in counted]
