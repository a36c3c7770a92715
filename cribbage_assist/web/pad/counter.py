"""Count a hand, for players who peg on a real board. It steps through a deal: hand, hand, crib, new deal."""

from typing import NamedTuple

from flask import render_template, request, url_for

from ...cards import AnyCard, notation
from ..request import forms
from .itemized import itemized
from .view import PadView

_HANDS = ("Hand", "Second hand", "Another hand")


class Step(NamedTuple):
    counted: int
    """How many of this deal's hands came before these cards."""
    name: str
    """What the cards are called if they are a hand."""
    next_label: str
    next_url: str


def step_of(starter: AnyCard | None, *, is_crib: bool) -> Step:
    """The crib is taken to follow the second hand, and any later one, since nobody says how many play."""
    counted = min(max([0, *forms.number_list("counted", request.args)]), len(_HANDS) - 1)
    if is_crib:
        return Step(counted, _HANDS[counted], "New deal", url_for("tools.count"))
    following = url_for("tools.count", starter=starter, counted=counted + 1, crib=1 if counted else None)
    return Step(counted, _HANDS[counted], "Next hand or crib" if counted else "Next hand", following)


def draw_counter(pad: PadView) -> str:
    hand, count = pad.hand, pad.evidence and itemized(pad.evidence)
    step = step_of(hand.starter, is_crib=hand.is_crib)
    check = _check_link(pad, step) if count and not hand.is_crib else None
    return render_template("pad/counter.html", pad=pad, count=count, step=step, check=check)


def _check_link(pad: PadView, step: Step) -> str:
    """The first hand to be counted is never the dealer's, so it threw to another's crib."""
    hand = pad.hand
    if hand.starter is None:  # It made no difference to the count, but it shows which four were kept.
        return url_for("tools.count", mark="off", counted=step.counted, hand=notation(hand.held), loose=1)
    kept, own_crib = notation(hand.held), int(step.counted > 0)
    suited = 1 if hand.as_counted.flush else None
    return url_for(
        "tools.throw", hand=kept, kept=kept, suited=suited, own_crib=own_crib, turned=hand.starter,
        counted=step.counted,
    )  # fmt: skip
