"""Each player's record, the wins that are carried in from paper, and putting a name right."""

import time
from datetime import datetime

from flask import Blueprint, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue
from werkzeug.exceptions import TooManyRequests

from ...errors import CribbageError
from ...game.settings import read_name, tidy_name
from ...history.records import player_names
from ...history.rivalry import Tally, settings_of
from ...history.summary import Summary, counted_once
from ...store.renaming import rename_everywhere
from ...store.tallies import mark_of
from ..request import forms
from ..request.context import browser, client, phone, services
from ..request.errors import sentence_of, status_of
from .records_view import clash_view, records_view

blueprint = Blueprint("records", __name__)


@blueprint.get("/records")
def page() -> str:
    listed, tallies = browser().history(), browser().tallies.all()
    names = list(map(tidy_name, request.args.getlist("name")))
    view = records_view(counted_once(reversed(listed)), tallies, names, datetime.now())
    damaged = [game for game in listed if not isinstance(game, Summary)]
    return render_template("history/records.html", view=view, tallies=tallies, damaged=damaged)


@blueprint.get("/notebook")
def tally() -> str:
    """The form for the tally of the two players named, or else for a new one."""
    names, tallies = request.args.getlist("name"), browser().tallies.all()
    kept = next((each for each in tallies if list(each.names) == names), None)
    return render_template(
        "history/tally.html",
        names=names or (() if tallies else browser().latest_pair()),
        wins=kept.wins if kept else (),
        replacing=[mark_of(kept)] if kept else [],
    )


@blueprint.post("/notebook")
def write_tally() -> ResponseReturnValue:
    names, replacing = request.form.getlist("name"), request.form.getlist("replacing")
    try:
        services().new_games.admit(client())
        is_removal = forms.flag("remove")
        new = None if is_removal else Tally(tuple(map(tidy_name, names)), forms.totals("wins"), time.time())
        clash = browser().tallies.keep(new, replacing)
    except (CribbageError, TooManyRequests) as error:
        sent = {"names": names, "wins": request.form.getlist("wins"), "replacing": replacing}
        return render_template("history/tally.html", refusal=sentence_of(error), **sent), status_of(error)
    if clash:
        return render_template("history/clashes.html", clashes=[clash_view(clash)]), 409
    return redirect(url_for("records.page"), 303)


@blueprint.get("/names")
def choose_name(refusal: str | None = None) -> str:
    games = [game for game in browser().history() if isinstance(game, Summary)]
    names = player_names(settings_of(games, browser().tallies.all()))
    return render_template("history/names.html", names=names, refusal=refusal)


@blueprint.post("/names")
def rename() -> ResponseReturnValue:
    try:
        services().new_games.admit(client())
        old, new = read_name(forms.text("was")), read_name(forms.text("name"))
        games, own, by = services().games, browser(), phone()
        clashes = services().files.run(lambda: rename_everywhere(games, own, old, new, by))
    except (CribbageError, TooManyRequests) as error:
        return choose_name(sentence_of(error)), status_of(error)
    if clashes:
        done = f"{old} is {new} in every game now."
        return render_template("history/clashes.html", clashes=list(map(clash_view, clashes)), done=done)
    return redirect(url_for("records.page"), 303)
