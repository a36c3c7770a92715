"""Each player's record, the wins that are carried in from a notebook, and putting a name right."""

import time
from datetime import datetime

from flask import Blueprint, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue
from werkzeug.exceptions import TooManyRequests

from ...errors import CribbageError
from ...game.settings import tidy_name
from ...history.records import player_names, records
from ...history.rivalry import Notebook, latest_pair, settings_of, table_of
from ...history.summary import Summary, counted_once
from ...store.notebooks import mark_of
from ...store.renaming import rename_everywhere
from ..request import forms
from ..request.context import client, phone, services, shelf
from ..request.errors import sentence_of, status_of
from .records_view import clash_view, records_table

blueprint = Blueprint("records", __name__)


@blueprint.get("/records")
def show() -> str:
    """First the players who are named, or else the latest pair, over the games between just them."""
    listed, notebooks, now = shelf().history(), shelf().notebooks.all(), datetime.now()
    games = counted_once(reversed(listed))
    names = list(map(tidy_name, request.args.getlist("name"))) or latest_pair(games[::-1], notebooks)
    table = table_of(names)
    rivals = records(
        [game for game in games if table_of(game.settings.names) == table],
        [each for each in notebooks if table_of(each.names) == table],
        now,
    )
    tables = {table_of(each.names) for each in settings_of(games, notebooks)}
    everyone = {} if tables == {table} else records(games, notebooks, now)
    return render_template(
        "history/records.html",
        rivals=records_table(list(rivals.values())) if rivals else None,
        everyone={key: records_table([record]) for key, record in everyone.items()},
        tables=tables,
        table_of=table_of,
        notebooks=notebooks,
        damaged=[game for game in listed if not isinstance(game, Summary)],
    )


@blueprint.get("/notebook")
def notebook() -> str:
    """The form for the tally of the two players named, or else for a new one."""
    names, notebooks = request.args.getlist("name"), shelf().notebooks.all()
    kept = next((each for each in notebooks if list(each.names) == names), None)
    return render_template(
        "history/notebook.html",
        names=names or (() if notebooks else shelf().latest_pair()),
        wins=kept.wins if kept else (),
        replacing=[mark_of(kept)] if kept else [],
    )


@blueprint.post("/notebook")
def write_notebook() -> ResponseReturnValue:
    names, replacing = request.form.getlist("name"), request.form.getlist("replacing")
    try:
        services().new_games.admit(client())
        is_removal = forms.flag("remove")
        new = (
            None if is_removal else Notebook(tuple(map(tidy_name, names)), forms.totals("wins"), time.time())
        )
        clash = shelf().notebooks.keep(new, replacing)
    except (CribbageError, TooManyRequests) as error:
        sent = {"names": names, "wins": request.form.getlist("wins"), "replacing": replacing}
        return render_template("history/notebook.html", refusal=sentence_of(error), **sent), status_of(error)
    if clash:
        return render_template("history/clashes.html", clashes=[clash_view(clash)]), 409
    return redirect(url_for("records.show"), 303)


@blueprint.get("/names")
def choose_name(refusal: str | None = None) -> str:
    games = [game for game in shelf().history() if isinstance(game, Summary)]
    names = player_names(settings_of(games, shelf().notebooks.all()))
    return render_template("history/names.html", names=names, refusal=refusal)


@blueprint.post("/names")
def rename() -> ResponseReturnValue:
    try:
        services().new_games.admit(client())
        old, new = forms.name("was"), forms.name("name")
        games, own, by = services().games, shelf(), phone()
        clashes = services().files.run(lambda: rename_everywhere(games, own, old, new, by))
    except (CribbageError, TooManyRequests) as error:
        return choose_name(sentence_of(error)), status_of(error)
    if clashes:
        done = f"{old} is {new} in every game now."
        return render_template("history/clashes.html", clashes=list(map(clash_view, clashes)), done=done)
    return redirect(url_for("records.show"), 303)
