"""This browser's games, and each player's record."""

from math import ceil

from flask import Blueprint, redirect, render_template, url_for
from flask.typing import ResponseReturnValue

from ...history.records import records
from .. import forms
from ..context import shelf
from ..table import Table
from ..views.results import scoreline

blueprint = Blueprint("history", __name__)

PAGE = 20


@blueprint.get("/history")
def show() -> str:
    size = shelf().size()
    pages = max(1, ceil(size / PAGE))
    page = min(max(1, forms.optional_number("page") or 1), pages)
    games = shelf().history(PAGE, (page - 1) * PAGE)
    return render_template("history/games.html", games=games, size=size, page=page, pages=pages)


@blueprint.get("/records")
def players() -> str:
    return render_template(
        "history/records.html", records=records(each.summary for each in shelf().history())
    )


@blueprint.get("/games/<game_id>/deletion")
def confirm_deletion(game_id: str) -> str:
    table = Table.load(game_id)
    return table.page("history/delete.html", started=table.saved.started, scores=scoreline(table.game))


@blueprint.post("/games/<game_id>/deletion")
def delete(game_id: str) -> ResponseReturnValue:
    shelf().delete(game_id)
    return redirect(url_for("history.show"), 303)
