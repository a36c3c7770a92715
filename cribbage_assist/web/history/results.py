"""Recording the result of a game that was pegged on a real board."""

from datetime import date, datetime, time, timedelta

from flask import Blueprint, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue
from werkzeug.exceptions import TooManyRequests

from ...errors import CribbageError
from ...game.decide import record_result
from ...game.settings import Settings, check_distinct, tidy_name
from ..request import forms
from ..request.context import browser, client, services, start_game
from ..request.errors import sentence_of, status_of

blueprint = Blueprint("results", __name__)

_EARLIEST = date(1971, 1, 1)  # Windows cannot convert a moment from before 1970.


@blueprint.get("/results")
def page(refusal: str | None = None) -> str:
    names = request.form.getlist("name") or browser().latest_pair()
    sent, today = request.form, date.today().isoformat()
    return render_template("history/result.html", names=names, sent=sent, today=today, refusal=refusal)


@blueprint.post("/results")
def record() -> ResponseReturnValue:
    try:
        names = tuple(map(tidy_name, request.form.getlist("name")))
        if len(names) != 2 or not all(names):
            raise CribbageError("Give both players’ names.")
        check_distinct(names)
        settings = Settings(names, dealer=None, target=forms.optional_number("target") or 121)
        if (winner := forms.optional_side("winner", settings)) is None:
            raise CribbageError("Say who won.")
        events, started = record_result(settings, winner, forms.number("score")), _started()
        services().new_games.admit(client())
        start_game(settings, events, started)
    except (CribbageError, TooManyRequests) as error:
        return page(sentence_of(error)), status_of(error)
    return redirect(url_for("history.page"), 303)


def _started() -> float | None:
    """None for today. Another day's game is put at noon, which is that same day in most time zones."""
    today = date.today()
    try:
        day = date.fromisoformat(forms.text("date") or today.isoformat())
    except ValueError:
        raise CribbageError(f"Give the date as year, month and day, as in {today}.") from None
    # A phone's today can be the server's tomorrow.
    if not _EARLIEST <= day <= today + timedelta(days=1):
        raise CribbageError(f"Give a date from {_EARLIEST.year} up to today.")
    return None if day >= today else datetime.combine(day, time(12)).timestamp()
