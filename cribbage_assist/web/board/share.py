"""Bringing in other phones, and the watch-only board."""

from flask import Blueprint, render_template
from flask.typing import ResponseReturnValue

from ..request.context import is_partial, services
from ..table.live import Screen
from ..table.table import Table, is_unchanged
from .view import board_view

blueprint = Blueprint("share", __name__)


@blueprint.get("/games/<game_id>/share")
def page(game_id: str) -> str:
    return Table.load(game_id).page("board/share.html")


@blueprint.get("/watch/<watching>")
def watch(watching: str) -> ResponseReturnValue:
    game_id = services().games.watched(watching)
    if is_unchanged(game_id):
        return "", 204
    # The template is not given the game's links, so it cannot leak the playing link to a watcher.
    view = board_view(Table.load(game_id), Screen.WATCH)
    return render_template("board/_watch.html" if is_partial() else "board/watch.html", view=view)
