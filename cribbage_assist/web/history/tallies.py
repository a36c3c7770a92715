"""The wins that are carried in from paper."""

import time
from typing import NamedTuple

from flask import Blueprint, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue
from werkzeug.exceptions import TooManyRequests

from ...errors import CribbageError, OutOfTurnError
from ...game.settings import check_distinct, tidy_name
from ...history.tallies import Tally, corrected
from ...ids import just_after, new_id
from ...store.checks import is_moment
from ...store.deletions import Deletion
from ...store.tallies import Clash
from ..request import forms
from ..request.context import browser, client, services
from ..request.errors import sentence_of, status_of

blueprint = Blueprint("tallies", __name__)


class ClashView(NamedTuple):
    here: Tally
    offered: Tally
    """Its players are in the same order."""
    answers: list[tuple[str, tuple[int, ...], tuple[int, ...]]]
    """Each answer's label, with the wins and the skunks that it stores under the ids of both tallies."""


def clash_view(clash: Clash) -> ClashView:
    here, offered = clash.here, clash.offered.in_order_of(clash.here.names)
    wins, skunks = (
        (a[0] + b[0], a[1] + b[1]) for a, b in ((here.wins, offered.wins), (here.skunks, offered.skunks))
    )
    answers = [("Keep", here.wins, here.skunks), ("Change it to", offered.wins, offered.skunks)]
    return ClashView(here, offered, [*answers, ("Add them up:", wins, skunks)])


def _stored() -> list[Tally]:
    """The tallies that the request names by their ids."""
    ids = request.values.getlist("id")
    found = (tally for tally in browser().tallies.all() if set(tally.ids) & set(ids))
    return sorted(found, key=lambda tally: ids[0] not in tally.ids)


@blueprint.get("/notebook")
def page(refusal: str | None = None) -> str:
    kept, sent = next(iter(_stored()), None), request.form
    boxes = [sent.getlist(name) for name in ("name", "wins", "skunks")] if sent else None
    blank = (() if browser().tallies.all() else browser().latest_pair()), (), ()
    names, wins, skunks = boxes or ((kept.names, kept.wins, kept.skunks) if kept else blank)
    return render_template(
        "history/tally.html", kept=kept, names=names, wins=wins, skunks=skunks, refusal=refusal
    )


@blueprint.post("/notebook")
def write() -> ResponseReturnValue:
    try:
        services().new_games.admit(client())
        clashes = _write(_stored())
    except (CribbageError, TooManyRequests) as error:
        return page(sentence_of(error)), status_of(error)
    if clashes:
        return render_template("history/clashes.html", clashes=list(map(clash_view, clashes))), 409
    return redirect(url_for("records.page"), 303)


def _write(stored: list[Tally]) -> list[Clash]:
    """The form sends `seen`, the time of the tally that it showed, so as not to overwrite a newer one."""
    seen = request.form.get("seen", 0.0, type=float)
    seen = seen if is_moment(seen + 1) else 0
    at, entered = just_after(max([seen, *(each.changed for each in stored)]), time.time()), None
    if not forms.flag("remove"):
        ids, names = request.form.getlist("id") or [new_id()], map(tidy_name, request.form.getlist("name"))
        entered = Tally(tuple(ids), tuple(names), forms.totals("wins"), at, forms.totals("skunks") or (0, 0))
        check_distinct(entered.names)
    for each in stored:
        if each.changed > seen and not (entered and each.has_figures_of(entered)):
            raise OutOfTurnError(
                f"This tally has just been changed to {each.wins[0]}–{each.wins[1]}. Check it, and try again."
            )
    if entered and any(entered.wins):
        return browser().tallies.keep([corrected(stored[0], entered) if stored else entered])
    browser().take_deletions([Deletion(each, at) for tally in stored for each in tally.ids])
    return []
