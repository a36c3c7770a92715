"""The cards of a whole show as they lie on the table, in groups, with a guess at whose each group is."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from itertools import combinations
from statistics import fmean
from typing import TYPE_CHECKING, TypeVar

from ..cards import Card, from_one_deck, notation
from ..errors import CribbageError
from ..scoring.show import HAND_SIZE

if TYPE_CHECKING:
    from ..vision.reading import Reading

# Two hands and the starter. Fewer cards than this are one count, with something else in view.
FEWEST_CARDS = 2 * HAND_SIZE + 1
PLAYERS = range(2, 5)
_EMPTY = "_"
_Item = TypeVar("_Item")


@dataclass(frozen=True, slots=True)
class GroupedShow:
    slots: tuple[Card | None, ...]
    """Four slots for each group, then the starter's, and then any cards that are not part of the show."""
    turns: tuple[int, ...]
    """Each group's place in the order of counting, in which the crib is last."""
    unsure: frozenset[Card] = frozenset()
    claims: Mapping[int, int] = field(default_factory=dict)
    """The points claimed, by place in the order of counting."""

    @staticmethod
    def blank(players: int) -> "GroupedShow":
        return GroupedShow((None,) * (HAND_SIZE * (players + 1) + 1), tuple(range(players + 1)))

    @staticmethod
    def parse(slots: str, turns: Sequence[int]) -> "GroupedShow":
        cards = tuple(None if word == _EMPTY else Card.parse(word) for word in slots.split())
        from_one_deck([card for card in cards if card])
        is_whole = len(turns) - 1 in PLAYERS and len(cards) > HAND_SIZE * len(turns)
        if not is_whole or sorted(turns) != list(range(len(turns))):
            raise CribbageError("That link does not hold a whole show. Take the photo again.")
        return GroupedShow(cards, tuple(turns))

    @property
    def notation(self) -> str:
        return " ".join(str(card or _EMPTY) for card in self.slots)

    @property
    def cards(self) -> list[Card]:
        """The cards in the groups and the starter, without any others that were in view."""
        return [card for card in self.slots[: self.starter_slot + 1] if card]

    @property
    def doubtful(self) -> list[Card]:
        return [card for card in self.cards if card in self.unsure]

    @property
    def starter_slot(self) -> int:
        return HAND_SIZE * len(self.turns)

    @property
    def starter(self) -> Card | None:
        """None while it is missing or in doubt."""
        card = self.slots[self.starter_slot]
        return None if card in self.unsure else card

    def slots_of(self, group: int) -> range:
        return range(HAND_SIZE * group, HAND_SIZE * (group + 1))

    @property
    def groups(self) -> list[list[Card | None]]:
        return [[self.slots[at] for at in self.slots_of(group)] for group in range(len(self.turns))]

    @property
    def hands(self) -> dict[int, list[Card]]:
        """The groups that have four sure cards, by place in the order of counting."""
        sure = ([card for card in group if card and card not in self.unsure] for group in self.groups)
        return {turn: cards for turn, cards in zip(self.turns, sure, strict=True) if len(cards) == HAND_SIZE}

    def named(self, group: int, turn: int) -> "GroupedShow":
        """Give `group` this turn. The group that had the turn gets `group`'s old one."""
        return replace(self, turns=_swapped(self.turns, group, self.turns.index(turn)))

    def swapped(self, one: int, other: int) -> "GroupedShow":
        return replace(self, slots=_swapped(self.slots, one, other))

    def put(self, slot: int, card: Card | None) -> "GroupedShow":
        """Confirm a slot's card, replace it, or with None empty it. A card in another slot is swapped in."""
        grouped = replace(self, unsure=self.unsure - {self.slots[slot], card})
        if card and card in self.slots:
            return grouped.swapped(slot, self.slots.index(card))
        return replace(grouped, slots=(*self.slots[:slot], card, *self.slots[slot + 1 :]))


def players_for(cards: int) -> int:
    """How many are playing, going by the number of cards in view."""
    return min(PLAYERS, key=lambda players: abs(len(GroupedShow.blank(players).slots) - cards - 0.5))


def laid_out(
    readings: Sequence["Reading"], players: int, starter: Card | None, held: Mapping[int, frozenset[Card]]
) -> GroupedShow:
    """Arrange a photo's cards as a `GroupedShow`.

    `held` has the cards that the game already knows for each turn. A turn that was counted without its cards
    has an empty set.
    """
    from ..vision.groups import group_loosely  # Nothing but photos needs OpenCV.

    others = [each for each in readings if each.card != starter]
    is_starter_seen, groups = len(others) < len(readings), players + 1
    alone = max(len(others) - HAND_SIZE * groups, 0 if is_starter_seen else 1)
    found = group_loosely(others, [HAND_SIZE] * groups + [1] * alone)
    # A lone card is never taken as part of a hand. It is taken as the starter only if there is no other.
    loners = [group[0].card for group in found if len(group) == 1]
    hands = [group if len(group) > 1 else [] for group in found[:groups]]
    cut = loners.pop() if len(loners) == 1 and not is_starter_seen else starter
    slots = [
        card for hand in hands for card in [*(each.card for each in hand), *[None] * (HAND_SIZE - len(hand))]
    ]
    unsure = frozenset(each.card for each in others if not each.sure)
    return GroupedShow((*slots, cut, *loners), _likely_turns(hands, held), unsure)


def _likely_turns(
    groups: Sequence[Sequence["Reading"]], held: Mapping[int, frozenset[Card]]
) -> tuple[int, ...]:
    """Guess each group's turn: by its cards if the game knows them, or else by where the group lies."""
    turns = {
        group: turn
        for turn, cards in held.items()
        for group, readings in enumerate(groups)
        if sum(each.card in cards for each in readings) > HAND_SIZE / 2
    }
    order = [group for group in _as_counted(groups) if group not in turns]
    free = [turn for turn in range(len(groups)) if turn not in turns.values()]
    if not all(groups):  # A hand that has been counted may have been picked up.
        free.sort(key=lambda turn: turn in held)
    turns |= dict(zip(order, free, strict=True))
    return tuple(turns[group] for group in range(len(groups)))


def _as_counted(groups: Sequence[Sequence["Reading"]]) -> list[int]:
    """Guess the order of counting from where the groups lie.

    The two closest groups are taken to be the dealer's hand and the crib, with the crib nearer the middle.
    The other hands are counted first, clockwise from the dealer.
    """
    at = {
        group: (fmean(each.place.x for each in readings), fmean(each.place.y for each in readings))
        for group, readings in enumerate(groups)
        if readings
    }
    if len(at) < len(groups):
        return sorted(range(len(groups)), key=lambda group: group not in at)
    x, y = (fmean(axis) for axis in zip(*at.values(), strict=True))
    pair = min(combinations(at, 2), key=lambda pair: math.dist(at[pair[0]], at[pair[1]]))
    crib, dealer = sorted(pair, key=lambda group: math.dist(at[group], (x, y)))
    bearing = {group: math.atan2(down - y, across - x) for group, (across, down) in at.items()}
    rest = sorted(set(at) - set(pair), key=lambda group: (bearing[group] - bearing[dealer]) % math.tau)
    return [*rest, dealer, crib]


def _swapped(items: tuple[_Item, ...], one: int, other: int) -> tuple[_Item, ...]:
    changed = list(items)
    changed[one], changed[other] = items[other], items[one]
    return tuple(changed)


def show_fields(grouped: GroupedShow) -> dict[str, object]:
    """The fields that carry a whole show from one page to the next."""
    return {
        "cards": grouped.notation,
        "turns": " ".join(map(str, grouped.turns)),
        "unsure": notation(sorted(grouped.unsure)) or None,
        "claims": " ".join(f"{turn} {claim}" for turn, claim in grouped.claims.items()) or None,
    }
