"""Words that any page may need: a card's face, and a number with its noun."""

from ...cards import AnyCard


def face(card: AnyCard) -> str:
    # The selector asks for the text form of the suit, which phones would otherwise draw as an emoji.
    return f"{card.rank.symbol}{card.suit.symbol}\ufe0e" if card.suit else str(card)


def plural(number: int, one: str, many: str = "") -> str:
    return f"{number:,} {one if number == 1 else many or one + 's'}"
