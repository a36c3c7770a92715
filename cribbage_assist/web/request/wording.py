"""Words that any page may need: a card's face, a number with its noun, and what a count assumed."""

from ...cards import AnyCard
from ...scoring.hand import Hand


def face(card: AnyCard) -> str:
    # The selector asks for the text form of the suit, which phones would otherwise draw as an emoji.
    return f"{card.rank.symbol}{card.suit.symbol}\ufe0e" if card.suit else str(card)


def plural(number: int, one: str, many: str = "") -> str:
    return f"{number:,} {one if number == 1 else many or one + 's'}"


def switched_off(hand: Hand) -> str:
    return f"Counted with no {' or '.join(hand.left_out)}." if hand.left_out else ""
