"""The screens that need no game. Each is a plain link, so its answer can be shared."""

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
from ..pad.itemized import itemized
from ..pad.pads import hand_pad
from ..request import forms
from .scored_play import play_view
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
