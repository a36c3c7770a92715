"""Settle muggins, for a game on a real board. The page is a plain link, so its verdict can be shared."""

from dataclasses import replace

from flask import Blueprint, render_template, request
from flask.typing import ResponseReturnValue

from ...entering.suggested import Suggestion
from ...errors import CribbageError
from ...game.events import CallKind, PegKind
from ...game.muggins.judging import judge
from ...game.settings import Muggins
from ...scoring.muggins import check_points, hand_claim
from ..pad.counter import step_of
from ..pad.forms import HAND_FIELDS
from ..pad.itemized import itemized
from ..pad.pads import either_pad
from ..request import forms
from .verdicts import verdict

blueprint = Blueprint("settle", __name__)

_NAMELESS = ("The player", "The opponent")
# The fields that carry the cards past the question of the claim, whether or not they are complete.
_CARDS = (*HAND_FIELDS, "pad", "unsure", "play", "go")


@blueprint.get("/muggins")
def page() -> ResponseReturnValue:
    """The claim is asked for before the cards, and under tournament rules so is the call."""
    pad, claimed = either_pad(Suggestion()), None if forms.flag("change") else forms.optional_number("claim")
    rules, called = forms.choice("rules", Muggins) or Muggins.HOME, forms.optional_number("called") or 0
    # Home rules have no choice of call, so one that is left in the address does not count.
    call = (forms.choice("call", CallKind) if rules is Muggins.TOURNAMENT else None) or CallKind.MUGGINS
    asks_call = rules is Muggins.TOURNAMENT and call is CallKind.MUGGINS and not called
    ruled = count = None
    if (evidence := pad.evidence) and claimed is not None and not asks_call:
        try:
            check_points(claimed, "claim")
            points, actual = hand_claim(claimed), evidence.true_points
            settlement = judge(points, actual, call, rules, called)
            ruled = verdict(_NAMELESS, call, evidence, points, actual, settlement, said=claimed)
            count = itemized(evidence, points)
        except CribbageError as error:
            pad = replace(pad, refusal=str(error))
    step = step_of(evidence.starter if evidence else None, is_crib=pad.kind is PegKind.CRIB)
    return render_template(
        "muggins/settle.html", pad=pad, claimed=claimed, asks_call=asks_call, verdict=ruled, count=count,
        step=step, cards={name: forms.text(name) for name in _CARDS if name in request.args},
    ), 422 if pad.refusal else 200  # fmt: skip
