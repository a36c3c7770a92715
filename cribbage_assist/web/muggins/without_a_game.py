"""Settle muggins, for a game on a real board. The page is a plain link, so its verdict can be shared."""

from dataclasses import replace

from flask import Blueprint, render_template
from flask.typing import ResponseReturnValue

from ...entering.suggested import Suggestion
from ...errors import CribbageError
from ...game.events import CallKind, Evidence
from ...game.muggins.judging import judge
from ...game.settings import Muggins
from ...scoring.muggins import check_points, hand_claim
from ..pad.itemized import itemized
from ..pad.pads import either_pad
from ..request import forms
from .verdicts import Verdict, verdict

blueprint = Blueprint("settle", __name__)


@blueprint.get("/muggins")
def page() -> ResponseReturnValue:
    pad, claimed, ruled = either_pad(Suggestion()), forms.optional_number("claim"), None
    try:
        ruled = _verdict(pad.evidence, claimed) if pad.evidence and claimed is not None else None
    except CribbageError as error:
        pad = replace(pad, refusal=str(error))
    count = pad.evidence and itemized(pad.evidence, None if claimed is None else hand_claim(claimed))
    values = {"pad": pad, "claimed": claimed, "verdict": ruled, "count": count}
    return render_template("muggins/settle.html", refusal=pad.refusal, **values), 422 if pad.refusal else 200


def _verdict(evidence: Evidence, claimed: int) -> Verdict:
    called = forms.optional_number("called") or 0
    check_points(claimed, "claim")
    rules = forms.choice("rules", Muggins) or Muggins.HOME
    # Under home rules the page hides the choice of call and its number, so they must not count.
    call_kind = forms.choice("call", CallKind) if rules is Muggins.TOURNAMENT else None
    call_kind, actual = call_kind or CallKind.MUGGINS, evidence.true_points
    settlement = judge(claimed, actual, call_kind, rules, called)
    return verdict(("The counter", "The caller"), call_kind, evidence, claimed, actual, settlement)
