"""The log: every point, one entry's count or verdict, corrections, and exports."""

from flask import Blueprint, Response, jsonify
from flask.typing import ResponseReturnValue

from ...game.events import PegKind
from ...game.mending.scores import Correct, Remove
from ...store.downloads import readable
from ..request import forms
from ..request.context import browser, services
from ..request.downloads import attachment, spool
from ..table.acting import act, on_refusal, reply, seating
from ..table.live import Screen
from ..table.table import Table
from .exports import record, spreadsheet
from .view import entry_view, log_view

blueprint = Blueprint("log", __name__)


@blueprint.get("/games/<game_id>.json")
def as_json(game_id: str) -> ResponseReturnValue:
    return jsonify(record(services().games.load(game_id).game))


@blueprint.get("/games/<game_id>/log")
def page(game_id: str) -> str:
    table = Table.load(game_id)
    return table.page("log/log.html", view=log_view(table.game, table.known))


@blueprint.get("/games/<game_id>/log/<int:entry>")
def entry(game_id: str, entry: int) -> str:
    table = Table.load(game_id)
    if entry <= table.game.version and all(peg.number != entry for peg in table.game.pegs):
        # Back leads here from an entry that has just been removed.
        return table.page("log/log.html", view=log_view(table.game, table.known), is_after_removal=True)
    view = entry_view(table, entry)
    return table.page("log/entry.html", Screen.VERDICT if view.verdict else Screen.NEWS, view=view)


@blueprint.post("/games/<game_id>/log/<int:entry>")
@on_refusal()
def correct(game_id: str, entry: int) -> ResponseReturnValue:
    revision = forms.number("revision")
    if forms.flag("remove"):
        return reply(act(game_id, Remove(entry, revision)))
    side, kind = seating(game_id).side(forms.number("side")), forms.choice("kind", PegKind)
    return reply(act(game_id, Correct(entry, revision, side, forms.number("points"), kind)))


@blueprint.get("/data/log.csv")
def download_log() -> Response:
    games = readable(services().games, [game_id for game_id, _ in browser().lengths()])
    text = spreadsheet(games)
    return attachment(services().files.run(lambda: spool(text)), "cribbage-log.csv", "text/csv")


@blueprint.get("/games/<game_id>/log.csv")
def download_one_log(game_id: str) -> Response:
    text = spreadsheet([services().games.load(game_id)])
    return attachment(spool(text), "cribbage-log.csv", "text/csv")
