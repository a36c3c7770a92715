"""Players' own data: downloads, loading one, moving to another browser, and the learned deck."""

import re

from flask import Blueprint, Response, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue
from werkzeug.exceptions import NotFound, RequestEntityTooLarge, TooManyRequests

from ...errors import CribbageError
from ...store.archive import read_archive, write_archive
from ...store.browsers import Shelf
from ...store.ids import ID
from .. import forms
from ..context import client, services, shelf
from ..errors import sentence_of, status_of
from ..exports import spreadsheet
from ..limits import LARGEST_DOWNLOAD
from ..phrases import plural

blueprint = Blueprint("data", __name__)


@blueprint.get("/data")
def show(**values: object) -> str:
    own = shelf()
    link = url_for("data.offer", source=own.browser)
    return render_template(
        "history/data.html", size=own.size(), has_deck=bool(own.deck()), private=link, **values
    )


@blueprint.get("/data/games.json")
def download() -> Response:
    return _attachment("".join(write_archive(shelf().saved())), "cribbage-games.json", "application/json")


@blueprint.get("/data/log.csv")
def download_log() -> Response:
    return _attachment("".join(spreadsheet(shelf().saved())), "cribbage-log.csv", "text/csv")


@blueprint.get("/games/<game_id>/log.csv")
def download_one_log(game_id: str) -> Response:
    return _attachment("".join(spreadsheet([services().games.load(game_id)])), "cribbage-log.csv", "text/csv")


def _attachment(text: str, name: str, mimetype: str) -> Response:
    """Built whole, so that a fault is an error page and never half a file."""
    return Response(text, mimetype=mimetype, headers={"Content-Disposition": f"attachment; filename={name}"})


@blueprint.post("/data/games")
def load() -> ResponseReturnValue:
    request.max_content_length = LARGEST_DOWNLOAD
    try:
        services().new_games.admit(client())
        file = request.files.get("file")
        if not file:
            raise CribbageError("Choose a file to load.")
        games = services().uploads.run(lambda: read_archive(file.read()))
        loaded = shelf().load(games)
    except (CribbageError, TooManyRequests, RequestEntityTooLarge) as error:
        return show(refusal=f"{sentence_of(error)} Nothing was changed."), status_of(error)
    known = f" {plural(len(games) - loaded, 'was', 'were')} here already." if loaded < len(games) else ""
    return show(done=f"Loaded {plural(loaded, 'game')}.{known}")


@blueprint.post("/data/deck/deletion")
def forget_deck() -> str:
    shelf().keep_deck(None)
    return show(done="The learned deck has been forgotten.")


@blueprint.get("/carry")
def follow() -> ResponseReturnValue:
    """A private link from an address that this server no longer has."""
    if found := re.search(rf"/carry/({ID.pattern})", forms.text("link")):
        return redirect(url_for("data.offer", source=found[1]), 303)
    return show(refusal="That is not a private link. One ends in /carry/ and a code."), 422


@blueprint.get("/carry/<source>")
def offer(source: str) -> str:
    other = _shelf_at(source)
    return render_template("history/carry.html", size=other.size(), has_deck=bool(other.deck()))


@blueprint.post("/carry/<source>")
def carry(source: str) -> ResponseReturnValue:
    shelf().copy_from(_shelf_at(source))
    return redirect(url_for("history.show"), 303)


def _shelf_at(source: str) -> Shelf:
    if not ID.fullmatch(source):
        raise NotFound
    return shelf(of=source)
