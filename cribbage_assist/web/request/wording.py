"""Words that any page may need: a card's face, a number with its noun, and what a count assumed."""

from ...cards import AnyCard
from ...scoring.hand import FLUSH, Hand


def face(card: AnyCard) -> str:
    # The selector asks for the text form of the suit, which phones would otherwise draw as an emoji.
    return f"{card.rank.symbol}{card.suit.symbol}\ufe0e" if card.suit else str(card)


def plural(number: int, one: str, many: str = "") -> str:
    return f"{number:,} {one if number == 1 else many or one + 's'}"


def switched_off(hand: Hand) -> str:
    rule = " A crib’s flush needs the starter too." if hand.is_crib and FLUSH in hand.left_out else ""
    return f"Counted with no {' or '.join(hand.left_out)}.{rule}" if hand.left_out else ""
