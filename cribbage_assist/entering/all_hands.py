"""All the hands as they lie on the table: a starter, a list of hands, and any cards that are left over.

Every card here has its suit. A *place* is the number of a hand, or the next number for the starter. A *turn*
is a position in the order of counting, in which the crib is last.
"""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace

from ..cards import AnyCard, Card, from_one_deck, notation
from ..errors import CribbageError
from ..scoring.hand import Hand
from ..scoring.show import HAND_SIZE

PLAYERS = range(2, 5)
_EMPTY = "_"
# The table is kept in its page's address, which must stay short.
_MOST_LEFT_OVER = 12


@dataclass(frozen=True, slots=True)
class AllHands:
    hands: tuple[Hand, ...]
    """Each group of cards, without the starter."""
    turns: tuple[int | None, ...]
    """Each hand's turn, or None until that is known."""
    starter: AnyCard | None = None
    left_over: tuple[AnyCard, ...] = ()
    unsure: frozenset[AnyCard] = frozenset()
    claims: Mapping[int, int] = field(default_factory=dict)
    """The points claimed, by turn."""

    @staticmethod
    def of(groups: Sequence[Sequence[AnyCard]], players: int | None) -> "AllHands":
        """A table of these groups, with empty hands added until there is one for each player and the crib."""
        absent = (players or min(PLAYERS)) + 1 - len(groups)
        hands = (*(Hand(tuple(group)) for group in groups), *[Hand()] * absent)
        return AllHands(hands, (None,) * len(hands))

    @staticmethod
    def parse(places: str, turns: str) -> "AllHands":
        """Read what `fields` wrote: four cards for each hand, then the starter, and then those left over."""
        cards = [None if word == _EMPTY else Card.parse(word) for word in places.split()]
        from_one_deck([card for card in cards if card])
        words = turns.split()
        named, end = [word for word in words if word != _EMPTY], HAND_SIZE * len(words)
        is_whole = len(words) - 1 in PLAYERS and len(cards) > end
        if not is_whole or len(set(named) & set(map(str, range(len(words))))) < len(named):
            raise CribbageError("That link does not hold a table’s hands. Take the photo again.")
        hands = (Hand(tuple(filter(None, cards[at : at + HAND_SIZE]))) for at in range(0, end, HAND_SIZE))
        order = (None if word == _EMPTY else int(word) for word in words)
        return AllHands(tuple(hands), tuple(order), cards[end], tuple(filter(None, cards[end + 1 :])))

    @property
    def fields(self) -> dict[str, object]:
        """The form fields that carry all of this from one page to the next."""
        held = (card for hand in self.hands for card in (*hand.held, *[None] * (HAND_SIZE - len(hand.held))))
        return {
            "cards": _written((*held, self.starter, *self.left_over[-_MOST_LEFT_OVER:])),
            "turns": _written(self.turns),
            "unsure": notation(card for card in (*self.cards, *self.left_over) if card in self.unsure)
            or None,
            "claims": " ".join(f"{turn} {claim}" for turn, claim in self.claims.items()) or None,
        }

    @property
    def cards(self) -> list[AnyCard]:
        """The hands' cards and the starter, without those that are left over."""
        return [*(card for hand in self.hands for card in hand.held), *filter(None, [self.starter])]

    @property
    def doubtful(self) -> list[AnyCard]:
        return [card for card in self.cards if card in self.unsure]

    @property
    def sure_starter(self) -> AnyCard | None:
        """None while the starter is missing or in doubt, because nothing may be pegged on a doubtful card."""
        return None if self.starter in self.unsure else self.starter

    @property
    def starter_place(self) -> int:
        return len(self.hands)

    @property
    def short(self) -> list[int]:
        """The places of the hands that lack cards."""
        return [place for place, hand in enumerate(self.hands) if len(hand.held) < HAND_SIZE]

    def place_of(self, card: AnyCard) -> int:
        """The place that holds this card. A card that is left over is given the starter's place."""
        return next((at for at, hand in enumerate(self.hands) if card in hand.held), self.starter_place)

    def to_count(self, place: int) -> Hand | None:
        """A hand with the starter, once all five cards are there and none is in doubt."""
        hand = Hand(self.hands[place].held, self.starter, is_crib=self.turns[place] == len(self.turns) - 1)
        return None if hand.missing or self.unsure & set(hand.cards) else hand

    @property
    def by_turn(self) -> dict[int, Hand]:
        """The hands that can be pegged."""
        named = ((turn, self.to_count(place)) for place, turn in enumerate(self.turns))
        return {turn: hand for turn, hand in named if turn is not None and hand}

    def unnamed(self) -> "AllHands":
        return replace(self, turns=(None,) * len(self.turns))

    def without_spare_hands(self) -> "AllHands":
        """Drop any hand that is empty. This is for a table with no game to say how many are playing."""
        kept = AllHands.of([hand.held for hand in self.hands if hand.held], None)
        return (
            self if len(kept.hands) == len(self.hands) else replace(self, hands=kept.hands, turns=kept.turns)
        )

    def swapped(self, one: AnyCard, other: AnyCard | None) -> "AllHands":
        """Exchange two cards. If `other` is not on the table it replaces `one`, and None removes `one`."""
        return self._with_each(lambda card: other if card == one else one if card == other else card)

    def moved(self, card: AnyCard, place: int) -> "AllHands":
        """Put a card in an empty place, from wherever it was."""
        rest = self.swapped(card, None)
        if place == self.starter_place and self.starter is None:
            return replace(rest, starter=card)
        return rest.with_hand(place, (*rest.hands[place].held, card)) if place in self.short else self

    def with_hand(self, place: int, held: Sequence[AnyCard]) -> "AllHands":
        """Make these cards a hand, wherever they were. Any other card that the hand had is left over."""
        rest = self._with_each(lambda card: None if card in held else card)
        hands = (*rest.hands[:place], Hand(tuple(held)), *rest.hands[place + 1 :])
        return replace(rest, hands=hands, left_over=(*rest.left_over, *rest.hands[place].held))

    def with_starter(self, card: AnyCard) -> "AllHands":
        """Make one of the cards the starter.

        If every hand is whole and just one card is left over, the two lay in one row of five. So that card
        goes into the hand that the starter came from.
        """
        if not self.short and len(self.left_over) == 1 and self.starter is None:
            self = self.swapped(card, self.left_over[0])
        return self.moved(card, self.starter_place)

    def _with_each(self, change: Callable[[AnyCard], AnyCard | None]) -> "AllHands":
        return replace(
            self,
            hands=tuple(Hand(tuple(filter(None, map(change, hand.held)))) for hand in self.hands),
            starter=self.starter and change(self.starter),
            left_over=tuple(filter(None, map(change, self.left_over))),
        )


def _written(items: Sequence[AnyCard | int | None]) -> str:
    return " ".join(_EMPTY if item is None else str(item) for item in items)
