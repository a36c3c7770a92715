"""The log: every point, one entry's count or verdict, corrections, and the record as JSON."""

from flask import Blueprint, jsonify
from flask.typing import ResponseReturnValue

from ...game import amend
from ...game.events import Event, PegKind, Settled
from ...game.state import Game
from .. import forms
from ..exports import record
from ..table import Table, act

blueprint = Blueprint("log", __name__, url_prefix="/games")


@blueprint.get("/<game_id>.json")
def as_json(game_id: str) -> ResponseReturnValue:
    return jsonify(record(Table.load(game_id).game))


@blueprint.get("/<game_id>/log")
def show(game_id: str) -> str:
    return Table.load(game_id).render("game/log.html")


@blueprint.get("/<game_id>/log/<int:entry>")
def entry(game_id: str, entry: int) -> str:
    table = Table.load(game_id)
    line = table.game.line(entry)
    event = line.entry.event
    claim = table.game.line(event.claim) if isinstance(event, Settled) else line
    return table.render("game/entry.html", line=line, claim=claim)


@blueprint.post("/<game_id>/log/<int:entry>")
def correct(game_id: str, entry: int) -> ResponseReturnValue:
    def change(game: Game) -> Event:
        if forms.flag("remove"):
            return amend.remove(game, entry, forms.number("revision"))
        return amend.correct(
            game,
            entry,
            forms.number("revision"),
            forms.number("side"),
            forms.number("points"),
            forms.choice("kind", PegKind),
        )

    return act(game_id, change)
