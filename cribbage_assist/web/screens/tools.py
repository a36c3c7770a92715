"""The screens that need no game. Each is a plain link, so its answer can be shared."""

from flask import Blueprint, render_template, request
from flask.typing import ResponseReturnValue

from ...cards import parse_play
from ...errors import CribbageError
from ...game.disputes import judge, true_points
from ...game.events import Challenge, Evidence
from ...game.settings import Muggins
from ...scoring.discards import rank_discards
from ...scoring.muggins import check_points, hand_claim
from .. import forms, phrases
from ..forms import Typed
from ..views.count import itemized
from ..views.run import run_view

blueprint = Blueprint("tools", __name__)


def _page(template: str, refusal: str | None, **values: object) -> ResponseReturnValue:
    return render_template(f"tools/{template}.html", refusal=refusal, **values), 422 if refusal else 200


@blueprint.get("/count")
def count() -> ResponseReturnValue:
    typed = Typed.hand()
    evidence, refusal = typed.attempt()
    return _page("count", refusal, typed=typed, evidence=evidence, count=evidence and itemized(evidence))


@blueprint.get("/muggins")
def muggins() -> ResponseReturnValue:
    typed = Typed.hand_or_play()
    evidence, refusal = typed.attempt()
    try:
        verdict = _verdict(evidence) if evidence else None
    except CribbageError as error:
        verdict, refusal = None, str(error)
    return _page(
        "muggins",
        refusal,
        typed=typed,
        evidence=evidence,
        verdict=verdict,
        count=evidence and itemized(evidence),
    )


def _verdict(evidence: Evidence) -> str:
    claimed, called = forms.optional_number("claim"), forms.optional_number("called") or 0
    if claimed is None:
        raise CribbageError("Choose how many points were claimed.")
    check_points(claimed, "claim")
    rules = forms.choice("rules", Muggins) or Muggins.HOME
    # Under home rules the page hides the choice of call and its number, so they must not count.
    challenge = forms.choice("call", Challenge) if rules is Muggins.TOURNAMENT else None
    challenge, actual = challenge or Challenge.MUGGINS, true_points(evidence)
    ruling = judge(
        hand_claim(claimed), actual, challenge, rules, called if challenge is Challenge.MUGGINS else 0
    )
    return phrases.verdict(("The counter", "The caller"), challenge, evidence.kind, claimed, actual, ruling)


@blueprint.get("/play")
def play() -> ResponseReturnValue:
    try:
        view = run_view(parse_play(forms.cards_text("play")))
    except CribbageError as error:
        return _page("play", str(error))
    return _page("play", None, rows=view.rows, may_be_go=view.may_be_go)


@blueprint.get("/throw")
def throw() -> ResponseReturnValue:
    try:
        dealt = "" if "partial" in request.args else forms.cards_text("hand")
        own_crib = forms.flag("own_crib", default=True)
        throws = rank_discards(dealt, own_crib=own_crib) if dealt else []
    except CribbageError as error:
        return _page("throw", str(error))
    best = [phrases.starters(each.best_starters, each.kept + each.thrown) for each in throws]
    return _page("throw", None, best=best, throws=throws, own_crib=own_crib)
