"""The screens that need no game. Each is a plain link, so its answer can be shared."""

from dataclasses import replace
from random import SystemRandom

from flask import Blueprint, redirect, render_template, url_for
from flask.typing import ResponseReturnValue

from ...cards import DECK, notation
from ...entering.suggested import Suggestion
from ...entering.written_play import parse_play
from ...errors import CribbageError
from ...game.events import CallKind, Evidence
from ...game.muggins.judging import judge
from ...game.settings import Muggins
from ...scoring.hand import DEALT, Hand
from ...scoring.muggins import check_points, hand_claim
from ...scoring.show import SHOW_SIZE
from ...scoring.written_play import score_written
from ..pad.itemized import itemized
from ..pad.pads import either_pad, hand_pad
from ..request import forms
from ..table.verdicts import Verdict, verdict
from .play import play_view
from .throws import choices

blueprint = Blueprint("tools", __name__)


def _page(template: str, refusal: str | None, **values: object) -> ResponseReturnValue:
    return render_template(template, refusal=refusal, **values), 422 if refusal else 200


@blueprint.get("/count")
def count() -> ResponseReturnValue:
    pad = hand_pad(Suggestion())
    return _page("pad/count_a_hand.html", pad.refusal, pad=pad, count=pad.evidence and itemized(pad.evidence))


@blueprint.get("/practice")
def practice() -> ResponseReturnValue:
    """The hand that is dealt goes in the address, so that Back and a reload keep it."""
    pad = hand_pad(Suggestion())
    if pad.evidence is None:
        return redirect(url_for("tools.practice", hand=notation(SystemRandom().sample(DECK, SHOW_SIZE))), 303)
    return _page("tools/practice.html", None, pad=pad, count=itemized(pad.evidence))


@blueprint.get("/muggins")
def muggins() -> ResponseReturnValue:
    pad, claimed, ruled = either_pad(Suggestion()), forms.optional_number("claim"), None
    try:
        ruled = _verdict(pad.evidence, claimed) if pad.evidence and claimed is not None else None
    except CribbageError as error:
        pad = replace(pad, refusal=str(error))
    count = pad.evidence and itemized(pad.evidence, None if claimed is None else hand_claim(claimed))
    return _page("tools/muggins.html", pad.refusal, pad=pad, claimed=claimed, verdict=ruled, count=count)


def _verdict(evidence: Evidence, claimed: int) -> Verdict:
    called = forms.optional_number("called") or 0
    check_points(claimed, "claim")
    rules = forms.choice("rules", Muggins) or Muggins.HOME
    # Under home rules the page hides the choice of call and its number, so they must not count.
    call_kind = forms.choice("call", CallKind) if rules is Muggins.TOURNAMENT else None
    call_kind, actual = call_kind or CallKind.MUGGINS, evidence.true_points
    ruling = judge(claimed, actual, call_kind, rules, called)
    return verdict(("The counter", "The caller"), call_kind, evidence, claimed, actual, ruling)


@blueprint.get("/play")
def play() -> ResponseReturnValue:
    try:
        view = play_view(score_written(parse_play(forms.cards_text("play"))))
    except CribbageError as error:
        return _page("tools/play.html", str(error))
    return _page("tools/play.html", None, view=view)


@blueprint.get("/throw")
def throw() -> ResponseReturnValue:
    own_crib = forms.flag("own_crib", default=True)
    pad = hand_pad(Suggestion(Hand(dealt=DEALT)))
    throws = choices(pad.hand.held, own_crib=own_crib) if pad.is_done else []
    return _page("tools/throw.html", pad.refusal, pad=pad, throws=throws, own_crib=own_crib)
