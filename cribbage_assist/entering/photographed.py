"""What a photo of one hand does to the pad. A view on which the live camera settles is a photo too.

1. Its cards are added if, with the pad's, they make no more than a hand. Otherwise they replace the pad's,
   apart from a starter that the game knows.
2. A card that it shows, and a rank that was tapped without a suit, are one card. If that rank was the
   starter's and cards are still missing, the card may be held instead, so the pad asks: see `maybe_starters`.

`photographed_table.py` has the rules for a photo of the whole table.
"""

from collections.abc import Collection, Sequence
from dataclasses import replace

from ..cards import AnyCard, BareRank, without
from ..scoring.hand import Hand
from ..scoring.show import HAND_SIZE
from .places import with_cards


def with_photo(
    pad: Hand, seen: Sequence[AnyCard], doubted: Collection[AnyCard] = (), starters: Sequence[AnyCard] = ()
) -> Hand:
    """The reader was unsure of the `doubted` cards. The game knows the starter to be one of `starters`."""
    without_doubts = replace(pad, held=tuple(card for card in pad.held if card not in pad.unsure))
    cleared = Hand(starter=starters[0] if len(starters) == 1 else None, is_crib=pad.is_crib, dealt=pad.dealt)
    pad = next((each for each in (pad, without_doubts) if len(_together(each, seen)) <= pad.size), cleared)

    cards, has_new = _together(pad, seen), any(card not in pad.cards for card in seen)
    unsure = {card for card in pad.doubtful if card not in seen} | set(doubted) - {pad.starter}
    if pad.is_loose and len(seen) >= pad.size - 1:
        # This may be a retake, so a card that only an earlier photo showed may have been misread.
        unsure |= {card for card in pad.held if card.suit and card not in seen}
    starter = None if pad.dealt else _starter(pad, cards, starters, all_are_sure=not unsure)
    hand = with_cards(pad, without(cards, starter), starter)
    return replace(hand, is_loose=pad.is_loose or has_new, unsure=frozenset(unsure))


def _together(pad: Hand, seen: Sequence[AnyCard]) -> list[AnyCard]:
    """The fewest cards that can be both the pad's and the photo's, so that none is ever counted twice."""
    cards = list(pad.held if pad.maybe_starters else pad.cards)
    for card in seen:
        if card not in cards:
            cards = [*without(cards, BareRank(card.rank)), card]
    return cards


def _starter(
    pad: Hand, cards: list[AnyCard], starters: Sequence[AnyCard], *, all_are_sure: bool
) -> AnyCard | None:
    """The starter among these cards, if only one can be it.

    A starter that was tapped as a rank gets no suit until all five cards are here, since a card of that rank
    in the photo may be one of the held cards.
    """
    starter, is_whole = pad.starter, len(cards) >= pad.size
    surely_held = () if pad.is_loose else pad.held
    if starter is None and len(surely_held) == HAND_SIZE and is_whole:
        starter = BareRank(next(iter(Hand(tuple(cards)).ranks - pad.ranks)))  # The fifth card's rank.
    possible: set[AnyCard]
    if starter is None:
        possible = {card for card in cards if card.suit and card in starters}
    elif starter.suit or not is_whole:
        return starter
    else:
        possible = {c for c in cards if c.rank is starter.rank and not (c.suit and c in surely_held)}
        if not all_are_sure and possible != {starter}:
            return None  # A doubtful card may turn out to have that rank.
    return possible.pop() if len(possible) == 1 else None
