"""Filling a hand's places by typing and tapping, and the form fields that hold the result.

A change to the cards clears what was said of a flush and nobs, since that was said of other cards.
"""

import re
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import replace

from ..cards import AnyCard, could_be, from_one_deck, notation, parse_any, without
from ..errors import CribbageError
from ..scoring.hand import Hand
from ..scoring.show import HAND_SIZE, SHOW_SIZE, check_five
from .written import parse_hand


def hand_fields(hand: Hand) -> dict[str, object]:
    """The form fields from which a hand that is ready to count can be read again."""
    return {
        "hand": notation(hand.held),
        "starter": str(hand.starter or ""),
        "crib": int(hand.is_crib),
        "loose": None if hand.starter else 1,
        "flush": hand.flush or None,
        "nobs": int(hand.nobs) or None,
    }


def typed(blank: Hand, held_box: str, starter_box: str) -> Hand:
    """Raises CribbageError for text that is not cards of one deck."""
    held, is_unclear = (parse_any(held_box), False) if blank.dealt else parse_hand(held_box)
    cuts = parse_any(starter_box)
    if len(cuts) > 1:
        raise CribbageError(f"There is one starter, not {len(cuts)}.")
    if len(held) == HAND_SIZE and cuts:
        check_five(held, cuts)
    if is_unclear and not any(card.suit for card in cuts):
        named = {card for card in held for cut in cuts if could_be(card, cut)}
        return marked(replace(blank, held=held), named.pop() if len(named) == 1 else None)
    if len(held) == SHOW_SIZE and not blank.dealt and (cuts or not blank.is_loose):
        # All five are in the hand's box. The starter is the last, unless its own box names another.
        if not cuts or could_be(held[-1], cuts[0]):
            held, cuts = held[:-1], cuts if cuts and cuts[0].suit else held[-1:]
        elif cuts[0].suit:
            held = without(held, cuts[0])
    from_one_deck((*held, *cuts))
    return replace(blank, held=held, starter=next(iter(cuts), None))


def legible(blank: Hand, held_box: str, starter_box: str) -> Hand:
    """Whatever can be read of text that was refused, to show beside the refusal."""
    held = _legible(held_box, ())
    return with_cards(blank, held, next(iter(_legible(starter_box, held)), None))


def _legible(text: str, entered: tuple[AnyCard, ...]) -> tuple[AnyCard, ...]:
    found: tuple[AnyCard, ...] = ()
    with suppress(CribbageError):
        return from_one_deck((*entered, *parse_any(text)))[len(entered) :]
    for word in re.split(r"[\s,;-]+", text):
        with suppress(CribbageError):
            found = from_one_deck((*entered, *found, *parse_any(word)))[len(entered) :]
    return found


def with_cards(hand: Hand, held: Iterable[AnyCard], starter: AnyCard | None) -> Hand:
    return replace(hand, held=tuple(held), starter=starter, flush=0, nobs=False)


def marked(hand: Hand, card: AnyCard | None) -> Hand:
    """Make one of the cards the starter, or with None take the mark off."""
    # If the card is the one that the starter's rank stood for, that rank is not a further card.
    cards = hand.held if card in hand.maybe_starters else hand.cards
    starter = card if card in cards else None
    return replace(with_cards(hand, without(cards, starter), starter), is_loose=starter is None)


def with_starter(hand: Hand, card: AnyCard) -> Hand:
    """Name the starter. If it must be one of the cards it is marked, unless two of them could be it."""
    if card.suit and card in hand.cards:
        return marked(hand, card)
    same = {each for each in hand.held if could_be(each, card)}
    if hand.starter or hand.missing > 0 or not same:
        return with_cards(hand, hand.held, card)
    return marked(hand, same.pop()) if len(same) == 1 else hand


def fixed(hand: Hand, old: AnyCard, new: AnyCard | None) -> Hand:
    """Replace `old` with `new`, confirm it if the two are the same, or remove it if `new` is None."""
    hand = replace(hand, unsure=hand.unsure - {old})
    if new and new.suit and new in without(hand.cards, old):
        new = None
    if old not in hand.held:
        return with_cards(hand, hand.held, new) if old == hand.starter else hand
    at = hand.held.index(old)
    return with_cards(hand, filter(None, (*hand.held[:at], new, *hand.held[at + 1 :])), hand.starter)
