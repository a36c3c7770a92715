"""Each player's record, and the wins that are carried in from a notebook."""

import time
from datetime import datetime

from flask import Blueprint, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue
from werkzeug.exceptions import TooManyRequests

from ...errors import CribbageError
from ...game.settings import tidy_name
from ...history.records import records
from ...history.rivalry import RECENT_GAMES, Notebook, likely_rivals
from ...history.summary import Summary
from .. import forms
from ..context import client, services, shelf
from ..errors import sentence_of, status_of

blueprint = Blueprint("records", __name__)


@blueprint.get("/records")
def show() -> str:
    games, notebooks = shelf().history(), shelf().notebooks()
    sound = [game for game in reversed(games) if isinstance(game, Summary)]
    return render_template(
        "history/records.html",
        records=records(sound, notebooks, datetime.now()),
        notebooks=notebooks,
        damaged=[game for game in games if not isinstance(game, Summary)],
    )


@blueprint.get("/notebook")
def notebook() -> str:
    """The form for the two players named, or else for those who played last."""
    names, notebooks = request.args.getlist("name"), shelf().notebooks()
    if not names and not notebooks:
        recent = likely_rivals([game for game in shelf().history(RECENT_GAMES) if isinstance(game, Summary)])
        names = next((list(game.settings.names) for game in recent if game.settings.seats == 2), [])
    kept = next((each for each in notebooks if list(each.names) == names), None)
    return render_template(
        "history/notebook.html", names=names, wins=kept.wins if kept else (), was=names if kept else ()
    )


@blueprint.post("/notebook")
def write_notebook() -> ResponseReturnValue:
    names, was = tuple(map(tidy_name, request.form.getlist("name"))), request.form.getlist("was")
    try:
        services().new_games.admit(client())
        written = [] if forms.flag("remove") else [Notebook(names, forms.totals("wins"), time.time())]
        # What is typed here stands, even over a notebook that a wrong clock has dated later.
        shown = [each for each in shelf().notebooks() if list(each.names) == was]
        shelf().keep_notebooks(written, replacing=shown + written)
    except (CribbageError, TooManyRequests) as error:
        sent = {name: request.form.getlist(field) for name, field in (("names", "name"), ("wins", "wins"))}
        page = render_template("history/notebook.html", was=was, refusal=sentence_of(error), **sent)
        return page, status_of(error)
    return redirect(url_for("records.show"), 303)
