"""What every screen with a pad does with the request."""

from ...entering.entered import EnteredHand, EnteredPlay
from ..request import forms
from . import learning
from .forms import hand
from .view import PadView, RunPadView, pad_view, run_pad_view


def hand_pad(entered: EnteredHand, refusal: str | None = None) -> PadView:
    pad = pad_view(entered, learning.photos(), refusal)
    if pad.is_done and not refusal:
        learning.learn(entered.slots.cards, only_corrected=True)
    return pad


def learn_from_pad() -> None:
    """Pegging or revealing a pad's cards confirms them."""
    if forms.text("photos"):
        learning.learn(hand().slots.cards)


def either_pad(entered: EnteredHand | EnteredPlay, refusal: str | None = None) -> PadView | RunPadView:
    return hand_pad(entered, refusal) if isinstance(entered, EnteredHand) else run_pad_view(entered, refusal)
