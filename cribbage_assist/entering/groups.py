"""The cards of a whole show as they lie on the table: groups, the starter, and whatever is left over."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace

from ..cards import Card, from_one_deck, notation
from ..errors import CribbageError
from ..game.events import PegKind
from ..scoring.show import HAND_SIZE

PLAYERS = range(2, 5)
_EMPTY = "_"


@dataclass(frozen=True, slots=True)
class GroupedShow:
    slots: tuple[Card | None, ...]
    """Four slots for each group, then the starter's, and then any cards that are not part of the show."""
    turns: tuple[int | None, ...]
    """Each group's place in the order of counting, in which the crib is last. None until that is known."""
    unsure: frozenset[Card] = frozenset()
    claims: Mapping[int, int] = field(default_factory=dict)
    """The points claimed, by place in the order of counting."""

    @staticmethod
    def of(
        groups: Sequence[Sequence[Card]], starter: Card | None = None, left_over: Sequence[Card] = ()
    ) -> "GroupedShow":
        slots = (card for group in groups for card in (*group, *[None] * (HAND_SIZE - len(group))))
        return GroupedShow((*slots, starter, *left_over), (None,) * len(groups))

    @staticmethod
    def blank(players: int | None) -> "GroupedShow":
        return GroupedShow.of([()] * ((players or min(PLAYERS)) + 1))

    @staticmethod
    def parse(slots: str, turns: str) -> "GroupedShow":
        cards = tuple(None if word == _EMPTY else Card.parse(word) for word in slots.split())
        from_one_deck([card for card in cards if card])
        words = turns.split()
        named = [word for word in words if word != _EMPTY]
        is_whole = len(words) - 1 in PLAYERS and len(cards) > HAND_SIZE * len(words)
        if not is_whole or len(set(named) & set(map(str, range(len(words))))) < len(named):
            raise CribbageError("That link does not hold a table’s hands. Take the photo again.")
        return GroupedShow(cards, tuple(None if word == _EMPTY else int(word) for word in words))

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
    def cut(self) -> Card | None:
        """The card in the starter's slot, even if it is in doubt."""
        return self.slots[self.starter_slot]

    @property
    def starter(self) -> Card | None:
        """None while it is missing or in doubt."""
        return None if self.cut in self.unsure else self.cut

    @property
    def left_over(self) -> list[Card]:
        return [card for card in self.slots[self.starter_slot + 1 :] if card]

    def slots_of(self, group: int) -> range:
        return range(HAND_SIZE * group, HAND_SIZE * (group + 1))

    @property
    def groups(self) -> list[list[Card]]:
        return [
            [card for at in self.slots_of(group) if (card := self.slots[at])]
            for group in range(len(self.turns))
        ]

    @property
    def has_whole_groups(self) -> bool:
        return all(self.slots[: self.starter_slot])

    def kinds(self, group: int) -> list[PegKind]:
        """Whether a group is a hand or the crib, or both while it may be either."""
        crib = len(self.turns) - 1
        if crib in self.turns:
            return [PegKind.CRIB if self.turns[group] == crib else PegKind.HAND]
        return [PegKind.HAND, PegKind.CRIB] if self.turns[group] is None else [PegKind.HAND]

    def hand(self, group: int) -> list[Card] | None:
        """A group's cards, if it has four and none is in doubt."""
        sure = [card for card in self.groups[group] if card not in self.unsure]
        return sure if len(sure) == HAND_SIZE else None

    @property
    def hands(self) -> dict[int, list[Card]]:
        """The groups that can be pegged, by place in the order of counting."""
        return {
            turn: hand
            for group, turn in enumerate(self.turns)
            if turn is not None and (hand := self.hand(group))
        }

    def unnamed(self) -> "GroupedShow":
        return replace(self, turns=(None,) * len(self.turns))

    def swapped(self, one: int, other: int) -> "GroupedShow":
        slots = list(self.slots)
        slots[one], slots[other] = slots[other], slots[one]
        return replace(self, slots=tuple(slots))

    def put(self, slot: int, card: Card | None) -> "GroupedShow":
        """Confirm a slot's card, replace it, or with None empty it. A card in another slot is swapped in."""
        grouped = replace(self, unsure=self.unsure - {self.slots[slot], card})
        if card and card in self.slots:
            return grouped.swapped(slot, self.slots.index(card))
        return replace(grouped, slots=(*self.slots[:slot], card, *self.slots[slot + 1 :]))

    def with_starter(self, card: Card) -> "GroupedShow":
        """Make one of the cards the starter.

        If it came from one of the groups, and they are all whole with one card left over, then that card was
        mistaken for it, and takes its place.
        """
        slot = self.slots.index(card)
        chosen = self.swapped(self.starter_slot, slot)
        if self.has_whole_groups and len(chosen.left_over) == 1 and slot < self.starter_slot:
            return chosen.swapped(slot, chosen.slots.index(chosen.left_over[0]))
        return chosen


def show_fields(grouped: GroupedShow) -> dict[str, object]:
    """The fields that carry a whole show from one page to the next."""
    return {
        "cards": _written(grouped.slots),
        "turns": _written(grouped.turns),
        "unsure": notation(sorted(grouped.unsure)) or None,
        "claims": " ".join(f"{turn} {claim}" for turn, claim in grouped.claims.items()) or None,
    }


def _written(items: Sequence[Card | int | None]) -> str:
    return " ".join(_EMPTY if item is None else str(item) for item in items)
