"""What a pad has sent: its boxes as typed, and the tap or photo that came with them."""

from collections.abc import Sequence
from dataclasses import replace

from flask import request

from ...cards import AnyCard, from_one_deck, notation, only, parse_any
from ...entering.entered import EnteredHand, EnteredPlay
from ...entering.slots import Slots
from ...errors import CribbageError
from ...game.events import PegKind
from ...scoring.play import Ending
from ...scoring.unsaid import SuitPoints
from ..request import forms

# The fields that carry a hand from one page to the next.
HAND_FIELDS = ("hand", "starter", "crib", "loose", "flush", "nobs", "suits", "photos")


def hand_or_play(likely: EnteredHand | None = None) -> EnteredHand | EnteredPlay:
    """The cards that were sent.

    If the form does not say whether they are a hand or the play, `likely` does.
    """
    is_likely = (
        likely is not None and likely.kind is PegKind.PLAY and not {"hand", "read"} & set(request.values)
    )
    if "play" in request.values or is_likely:
        return EnteredPlay(forms.cards_text("play"), forms.choice("go", Ending) or Ending.MORE_CARDS)
    return hand(likely)


def hand(likely: EnteredHand | None = None) -> EnteredHand:
    likely = likely or EnteredHand(PegKind.HAND, Slots())
    entered = replace(
        likely,
        kind=PegKind.CRIB if forms.flag("crib", likely.kind is PegKind.CRIB) else PegKind.HAND,
        said=_said() if "hand" in request.values else likely.said,
        are_suits_said=bool({"suits", "flush", "nobs"} & set(request.values)),
        photos=tuple(forms.text("photos").split()),
        wants_starter=likely.wants_starter or forms.text("mark") == "off",
        is_link=not (forms.flag("pad") or forms.text("photos")),
    )
    if forms.flag("clear"):
        return replace(entered, slots=replace(likely.slots, held=()), photos=())
    suggested = {"hand": notation(likely.slots.held), "starter": str(likely.slots.starter or "")}
    held, cut = (forms.cards_text(box) if box in request.values else text for box, text in suggested.items())
    blank = Slots(size=likely.slots.size, is_loose=forms.flag("loose"), unsure=_cards("unsure"))
    try:
        slots = blank.typed(held, cut)
    except CribbageError as error:
        slots = blank.legible(held, cut)
        if not {"read", "fix"} & set(request.values):
            return replace(entered, slots=slots, unreadable=str(error), boxes=(held, cut))
    slots = _after_tap(slots, likely.starters)
    try:
        from_one_deck(slots.cards)  # A photo can bring a fifth card of a rank that was entered without suits.
    except CribbageError as error:
        return replace(entered, slots=slots, unreadable=str(error))
    return replace(entered, slots=slots)


def _said() -> SuitPoints:
    """A button gives the flush and nobs together, in `suits`. The last value is the one just tapped."""
    if tapped := request.values.getlist("suits")[-1:]:
        flush, nobs, *_ = *forms.number_list("suits", {"suits": tapped[0]}), 0, 0
        return SuitPoints(flush, bool(nobs))
    return SuitPoints(forms.optional_number("flush") or 0, bool(forms.optional_number("nobs")))


def _after_tap(slots: Slots, starters: Sequence[AnyCard]) -> Slots:
    if read := _cards("read"):
        slots = slots.with_photo(read, (*starters, *filter(None, [slots.starter])))
        # A card that a second photo reads surely is in doubt no longer.
        unsure = (*(card for card in slots.unsure if card not in read), *_cards("doubted"))
        slots = replace(slots, unsure=unsure)
    if fix := forms.cards_text("fix"):
        old, _, new = fix.partition("=")
        slots = slots.fixed(only(parse_any(old)), next(iter(parse_any(new)), None))
    if forms.flag("all_right"):
        slots = replace(slots, unsure=())
    if forms.text("mark"):
        slots = slots.marked(None if forms.text("mark") == "off" else forms.any_card("mark"))
    if forms.text("cut"):
        slots = slots.with_starter(forms.any_card("cut"))
    return slots


def _cards(name: str) -> tuple[AnyCard, ...]:
    return parse_any(forms.cards_text(name))


def carried() -> dict[str, str]:
    """The hand's fields as they came, for a page that only passes them on."""
    return {name: forms.text(name) for name in HAND_FIELDS if name in request.values and forms.text("hand")}
