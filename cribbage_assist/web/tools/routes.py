"""The screens that need no game. Each is a plain link, so its answer can be shared."""

from dataclasses import replace
from random import SystemRandom

from flask import Blueprint, redirect, render_template, url_for
from flask.typing import ResponseReturnValue

from ...cards import DECK, notation
from ...entering.suggested import Suggestion
from ...entering.typed_play import parse_play
from ...errors import CribbageError
from ...scoring.hand import DEALT, Hand
from ...scoring.show import SHOW_SIZE
from ...scoring.written_play import score_written
from ...typed.grammar import parse_any
from ..pad.counter import draw_counter, step_of
from ..pad.itemized import itemized
from ..pad.pads import hand_pad
from ..request import forms
from .scored_play import play_view
from .throws import ranking

blueprint = Blueprint("tools", __name__)


def _page(template: str, refusal: str | None, **values: object) -> ResponseReturnValue:
    return render_template(template, refusal=refusal, **values), 422 if refusal else 200


@blueprint.get("/count")
def count() -> ResponseReturnValue:
    pad = hand_pad(Suggestion())
    return draw_counter(pad), 422 if pad.refusal else 200


@blueprint.get("/practice")
def practice() -> ResponseReturnValue:
    """The hand that is dealt goes in the address, so that Back and a reload keep it."""
    pad = hand_pad(Suggestion())
    if pad.evidence is None:
        return redirect(url_for("tools.practice", hand=notation(SystemRandom().sample(DECK, SHOW_SIZE))), 303)
    return _page("tools/practice.html", None, pad=pad, count=itemized(pad.evidence))


@blueprint.get("/play")
def play() -> ResponseReturnValue:
    try:
        view = play_view(score_written(parse_play(forms.cards_text("play"))))
    except CribbageError as error:
        return _page("tools/play.html", str(error))
    return _page("tools/play.html", None, view=view)


@blueprint.get("/throw")
def throw() -> ResponseReturnValue:
    """After a count, `kept` has the four cards that were kept, and `turned` has the deal's starter."""
    own_crib, kept = forms.flag("own_crib", default=True), parse_any(forms.cards_text("kept"))
    pad = hand_pad(Suggestion(Hand(dealt=DEALT)))
    if kept and pad.hand.held == kept and not pad.photos:  # The page asks for the cards that were thrown.
        pad = replace(pad, prompt="")
    ranked = pad.is_done and ranking(pad.hand.held, kept, own_crib=own_crib, is_suited=forms.flag("suited"))
    step = step_of(next(iter(parse_any(forms.cards_text("turned"))), None), is_crib=False)
    return _page("tools/throw.html", pad.refusal, pad=pad, ranked=ranked, own_crib=own_crib, step=step)
