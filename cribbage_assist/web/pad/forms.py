"""What a pad has sent: its boxes as typed, and the tap or photo that came with them."""

from collections.abc import Sequence
from dataclasses import replace

from flask import request

from ...cards import AnyCard, notation, only
from ...entering import places
from ...entering.photographed import with_photo
from ...entering.suggested import Suggestion
from ...entering.typed_play import EnteredPlay
from ...errors import CribbageError
from ...game.events import Evidence
from ...scoring.hand import Hand
from ...scoring.play import Ending
from ...typed.grammar import parse_any
from ..request import forms
from ..request.forms import Fields

# The fields that carry a hand from one page to the next.
HAND_FIELDS = ("hand", "starter", "crib", "loose", "flush", "nobs", "photos")


def read_hand(likely: Suggestion, fields: Fields | None = None) -> tuple[Hand, str | None]:
    """The hand in the request, or in `fields`. `likely` fills in whatever those do not mention.

    If typed text cannot be read, the hand holds what is legible, and comes with the reason.
    """
    sent, hand, refusal = request.values if fields is None else fields, likely.hand, None
    hand = replace(hand, is_crib=forms.flag("crib", hand.is_crib, sent))
    if forms.flag("clear", fields=sent):
        return places.with_cards(hand, (), hand.starter), None
    unsure = frozenset(_cards("unsure", sent))
    blank = replace(hand, is_loose=forms.flag("loose", fields=sent), unsure=unsure)
    if "hand" in sent:
        blank = replace(blank, flush=_number("flush", sent), nobs=bool(_number("nobs", sent)))
    try:
        hand = places.typed(blank, *boxes(hand, sent))
    except CribbageError as error:
        hand = places.legible(blank, *boxes(hand, sent))
        refusal = None if sent.keys() & {"read", "fix"} else str(error)
    return hand if refusal else _after_tap(hand, likely.starters, sent), refusal


def boxes(likely: Hand, sent: Fields) -> tuple[str, str]:
    """The text of the hand's box, and of the starter's."""
    held = forms.cards_text("hand", sent) if "hand" in sent else notation(likely.held)
    return held, forms.cards_text("starter", sent) if "starter" in sent else str(likely.starter or "")


def _after_tap(hand: Hand, starters: Sequence[AnyCard], sent: Fields) -> Hand:
    if switched := forms.number_list("suits", sent):  # A switch sends the flush and nobs that it leads to.
        hand = replace(hand, flush=switched[0], nobs=any(switched[1:]))
    if read := _cards("read", sent):
        hand = with_photo(hand, read, _cards("doubted", sent), starters)
    if fix := forms.cards_text("fix", sent):
        old, _, new = fix.partition("=")
        hand = places.fixed(hand, only(parse_any(old)), next(iter(parse_any(new)), None))
    if forms.flag("all_right", fields=sent):
        hand = replace(hand, unsure=frozenset())
    if mark := forms.text("mark", sent):
        hand = places.marked(hand, None if mark == "off" else only(_cards("mark", sent)))
    if cut := _cards("cut", sent):
        hand = places.with_starter(hand, only(cut))
    return hand


def _cards(name: str, sent: Fields) -> tuple[AnyCard, ...]:
    return parse_any(forms.cards_text(name, sent))


def _number(name: str, sent: Fields) -> int:
    return next(iter(forms.number_list(name, sent)), 0)


def read_play(*, is_likely: bool = False) -> EnteredPlay | None:
    """The cards of the play, unless the request is about a hand."""
    if "play" in request.values or (is_likely and not {"hand", "read"} & set(request.values)):
        return EnteredPlay(forms.cards_text("play"), forms.choice("go", Ending) or Ending.MORE_CARDS)
    return None


def counted_cards() -> Evidence:
    """The hand that a request is to peg or settle by. Raises CribbageError unless it can be counted."""
    hand, refusal = read_hand(Suggestion())
    if refusal:
        raise CribbageError(refusal)
    return Evidence.of(hand)


def carried() -> dict[str, str]:
    """The hand's fields as they came, for a page that only passes them on."""
    return {name: forms.text(name) for name in HAND_FIELDS if name in request.values and forms.text("hand")}
