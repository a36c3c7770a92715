"""Filling a hand's places by typing and tapping, and the form fields that hold the result.

A change to the cards clears what was said of a flush and nobs, since that was said of other cards.
"""

from collections.abc import Iterable, Sequence
from dataclasses import replace

from ..cards import AnyCard, could_be, from_one_deck, is_one_deck, notation, without
from ..errors import CribbageError
from ..scoring.hand import Hand
from ..scoring.show import HAND_SIZE, SHOW_SIZE, check_five
from ..typed.grammar import parse_any, parse_list
from ..typed.phrases import phrases, with_doubts
from ..typed.starter import labelled, singled_out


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
    cuts = parse_any(starter_box)
    if len(cuts) > 1:
        raise CribbageError(f"There is one starter, not {len(cuts)}.")
    held, gaps = parse_list(held_box, [blank.size - len(cuts)])
    if cuts and held and could_be(held[-1], cuts[0]):
        # The starter may have been typed in both boxes, so refuse text that could mean four cards or five.
        parse_list(held_box, [HAND_SIZE, SHOW_SIZE])
    hand, places = replace(blank, held=held, starter=None), [] if blank.dealt else labelled(gaps)
    if cuts and places and not any(could_be(held[at], cuts[0]) for at in places):
        raise CribbageError(f"{held[places[0]]} is marked as the starter, but its box has {cuts[0]}.")
    if len(held) == SHOW_SIZE and not blank.dealt and (cuts or not blank.is_loose):
        places = singled_out(gaps)
    if cuts:
        return _with_box(hand, cuts[0], [held[at] for at in places])
    choices = [replace(hand, held=held[:at] + held[at + 1 :], starter=held[at]) for at in places]
    if len(choices) < 2:
        return next(iter(choices), hand)
    # The text singles out more than one card, so the starter is left unmarked and the pad will ask. It need
    # not ask if each of those cards gives the same total.
    is_moot = not hand.missing and hand.needs_starter and len({each.count().total for each in choices}) == 1
    return choices[0] if is_moot else replace(hand, is_loose=True)


def _with_box(hand: Hand, cut: AnyCard, named: Sequence[AnyCard]) -> Hand:
    """Add the card from the starter's box, `cut`, to the hand.

    The hand's box may have `named` a starter too. If that is the same card, it is counted once.
    """
    same = {card for card in named if could_be(card, cut)}
    if len(same) > 1 and not cut.suit:
        return marked(hand, None)
    if same:
        card = cut if cut in same else same.pop()
        hand, cut = replace(hand, held=without(hand.held[::-1], card)[::-1]), cut if cut.suit else card
    elif cut.suit and named:
        hand = replace(hand, held=without(hand.held, cut))
    if len(hand.held) == HAND_SIZE:
        check_five(hand.held, [cut])
    from_one_deck((*hand.held, cut))
    return replace(hand, starter=cut)


def legible(blank: Hand, held_box: str, starter_box: str) -> Hand:
    """Whatever can be read of text that was refused, to show beside the refusal."""
    held = _legible(held_box, ())
    return with_cards(blank, held, next(iter(_legible(starter_box, held)), None))


def _legible(text: str, entered: tuple[AnyCard, ...]) -> tuple[AnyCard, ...]:
    found = entered
    for phrase in with_doubts(phrases(text)):
        if not phrase.doubt and is_one_deck((*found, *phrase.cards)):
            found += phrase.cards
    return found[len(entered) :]


def with_cards(hand: Hand, held: Iterable[AnyCard], starter: AnyCard | None) -> Hand:
    return replace(hand, held=tuple(held), starter=starter, flush=0, nobs=False)


def marked(hand: Hand, card: AnyCard | None) -> Hand:
    """Make one of the cards the starter, or with None take the mark off."""
    # If the starter was tapped as a rank and this photographed card is that starter, the two are one card.
    cards = hand.held if card in hand.maybe_starters else hand.cards
    starter = card if card in cards else None
    return replace(with_cards(hand, without(cards, starter), starter), is_loose=starter is None)


def with_starter(hand: Hand, card: AnyCard) -> Hand:
    """Say which card is the starter.

    If all five cards have been entered it must be one of them, so that one is marked. Nothing changes if two
    of them could be it.
    """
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
