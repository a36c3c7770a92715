"""Bringing in other phones, and the watch-only board."""

from flask import Blueprint, render_template, url_for
from flask.typing import ResponseReturnValue

from ...store.ids import rematch_id, watch_id
from ..context import is_partial, services
from ..table import Table, is_unchanged

blueprint = Blueprint("share", __name__)


@blueprint.get("/games/<game_id>/share")
def show(game_id: str) -> str:
    return Table.load(game_id).render(
        "game/share.html", watch=url_for("share.watch", watching=watch_id(game_id))
    )


@blueprint.get("/watch/<watching>")
def watch(watching: str) -> ResponseReturnValue:
    game_id = services().games.watched(watching)
    if is_unchanged(game_id):
        return "", 204
    table = Table.load(game_id)
    game = table.game
    # The template is given no `table`, so it has no way to write the playing link.
    return render_template(
        "game/_watch.html" if is_partial() else "game/watch.html",
        game=game,
        settings=game.settings,
        deal=game.deal,
        match=table.match,
        rematch=game.has_rematch and url_for("share.watch", watching=watch_id(rematch_id(game_id))),
    )
