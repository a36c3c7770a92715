"""The log: every point, one entry's count or verdict, corrections, and the record as JSON."""

from flask import Blueprint, jsonify
from flask.typing import ResponseReturnValue

from ...game import amend
from ...game.events import Event, PegKind
from ...game.state import Game
from ..request import forms
from ..table.table import Table, act
from .exports import record
from .view import entry_view, log_view

blueprint = Blueprint("log", __name__, url_prefix="/games")


@blueprint.get("/<game_id>.json")
def as_json(game_id: str) -> ResponseReturnValue:
    return jsonify(record(Table.load(game_id).game))


@blueprint.get("/<game_id>/log")
def page(game_id: str) -> str:
    table = Table.load(game_id)
    return table.page("log/log.html", view=log_view(table.game, table.known))


@blueprint.get("/<game_id>/log/<int:entry>")
def entry(game_id: str, entry: int) -> str:
    table = Table.load(game_id)
    if entry <= table.game.version and all(peg.number != entry for peg in table.game.pegs):
        # Back leads here from an entry that has just been removed.
        return table.page("log/log.html", view=log_view(table.game, table.known), is_after_removal=True)
    view = entry_view(table.game, table.known, entry)
    return table.page("log/entry.html", "verdict" if view.verdict else "news", view=view)


@blueprint.post("/<game_id>/log/<int:entry>")
def correct(game_id: str, entry: int) -> ResponseReturnValue:
    def change(game: Game) -> list[Event]:
        if forms.flag("remove"):
            return amend.remove(game, entry, forms.number("revision"))
        return amend.correct(
            game,
            entry,
            forms.number("revision"),
            game.settings.side(forms.number("side")),
            forms.number("points"),
            forms.choice("kind", PegKind),
        )

    return act(game_id, change)
