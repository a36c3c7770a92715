"""Each player's record, and putting a name right."""

from datetime import datetime

from flask import Blueprint, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue
from werkzeug.exceptions import TooManyRequests

from ...errors import CribbageError
from ...game.settings import read_name, tidy_name
from ...history.records import alike_names, player_names
from ...history.rivalry import settings_of
from ...history.summary import Summary, counted_once
from ...store.renaming import rename_everywhere
from ..request import forms
from ..request.context import browser, client, phone, services
from ..request.errors import sentence_of, status_of
from .records_view import records_view
from .tallies import clash_view

blueprint = Blueprint("records", __name__)


@blueprint.get("/records")
def page() -> str:
    listed, tallies = browser().history(), browser().tallies.all()
    names = list(map(tidy_name, request.args.getlist("name")))
    view = records_view(counted_once(listed[::-1]), tallies, names, datetime.now())
    damaged = [game for game in listed if not isinstance(game, Summary)]
    alike = alike_names(settings_of(browser().with_a_say(listed), tallies))
    return render_template("history/records.html", view=view, tallies=tallies, alike=alike, damaged=damaged)


@blueprint.get("/names")
def choose_name(refusal: str | None = None) -> str:
    games = browser().with_a_say(browser().history())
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
