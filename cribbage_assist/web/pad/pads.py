"""What every screen with a pad does with the request."""

from dataclasses import replace

from flask import request

from ...entering.suggested import Suggestion
from ..request import forms
from . import learning
from .forms import boxes, read_hand, read_play
from .view import PadView, RunPadView, pad_view, run_pad_view, why_not_counted


def hand_pad(likely: Suggestion, refusal: str | None = None) -> PadView:
    hand, unreadable = read_hand(likely)
    if unreadable:  # The text stays in its boxes, so that the refusal loses nothing.
        return PadView(hand, likely, refusal or unreadable, boxes=boxes(likely.hand, request.values))
    if forms.flag("only_five") and hand.dealt and hand.missing == 1:
        hand = replace(hand, dealt=len(hand.held))
    # A pad that is being filled may lack cards, but a link to a count may not.
    is_link = forms.text("hand") and not (forms.flag("pad") or forms.text("photos") or hand.dealt)
    if is_link and hand.missing and not hand.doubtful:
        return PadView(hand, likely, refusal or why_not_counted(hand))
    if (answer := forms.optional_number("answer")) is not None and not why_not_counted(hand):
        hand = hand.as_claimed(answer)
    named = forms.any_card("cut") if forms.text("cut") else None
    view = PadView(hand, likely, refusal)
    if not forms.flag("clear"):  # Cards that are tapped in after Clear say nothing about an earlier photo.
        view = replace(view, photo_ids=forms.text("photos"), photos=learning.photos())
    view = pad_view(view, named, wants_starter=likely.is_sealed or forms.text("mark") == "off")
    if view.is_done and not refusal:
        learning.learn(hand.cards, only_corrected=True)
    return view


def either_pad(likely: Suggestion, refusal: str | None = None) -> PadView | RunPadView:
    play = read_play(is_likely=likely.is_play)
    return run_pad_view(play, refusal) if play else hand_pad(likely, refusal)


def learn_from_pad() -> None:
    """Pegging or revealing a pad's cards confirms them."""
    if forms.text("photos"):
        learning.learn(read_hand(Suggestion())[0].cards)
