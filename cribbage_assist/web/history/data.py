"""Players' own data: downloads, and loading one."""

from collections.abc import Iterable
from tempfile import SpooledTemporaryFile
from typing import IO

from flask import Blueprint, Response, render_template, request, send_file
from flask.typing import ResponseReturnValue
from werkzeug.exceptions import NotFound, RequestEntityTooLarge, TooManyRequests

from ...errors import CribbageError
from ...store.archive import load_archive, parts, readable, write_archive
from ..log.exports import spreadsheet
from ..request import forms
from ..request.context import await_cookie, browser, client, services
from ..request.errors import sentence_of, status_of
from ..request.limits import LARGEST_DOWNLOAD, MEGABYTE
from ..table.phrases import plural
from .records_view import clash_view

blueprint = Blueprint("data", __name__)


@blueprint.get("/data")
def page(**values: object) -> str:
    own = browser()
    return render_template(
        "history/data.html",
        size=own.size(),
        parts=len(parts(own)),
        damaged=own.damaged(),
        has_deck=bool(own.deck()),
        browser_id=own.id,
        **values,
    )


@blueprint.get("/data/games.json")
def download() -> Response:
    files, part = parts(browser()), forms.optional_number("part") or 1
    if not 1 <= part <= len(files):
        raise NotFound
    text = write_archive(
        readable(services().games, files[part - 1]), services().lists, browser().tallies.all()
    )
    name = f"cribbage-games-{part}-of-{len(files)}.json" if files[1:] else "cribbage-games.json"
    return _attachment(services().files.run(lambda: _spool(text)), name, "application/json")


@blueprint.get("/data/log.csv")
def download_log() -> Response:
    games = readable(services().games, [game_id for game_id, _ in browser().lengths()])
    text = spreadsheet(opened.game for opened in games)
    return _attachment(services().files.run(lambda: _spool(text)), "cribbage-log.csv", "text/csv")


@blueprint.get("/games/<game_id>/log.csv")
def download_one_log(game_id: str) -> Response:
    text = spreadsheet([services().games.load(game_id).game])
    return _attachment(_spool(text), "cribbage-log.csv", "text/csv")


def _spool(pieces: Iterable[str]) -> IO[bytes]:
    """Written whole before it is sent, so that a fault is an error page and never half a file."""
    file = SpooledTemporaryFile(MEGABYTE)  # noqa: SIM115 (the response closes it)
    for piece in pieces:
        file.write(piece.encode())
    file.flush()
    return file


def _attachment(file: IO[bytes], name: str, mimetype: str) -> Response:
    size = file.tell()
    file.seek(0)
    response = send_file(file, mimetype, as_attachment=True, download_name=name, conditional=False)
    response.content_length = size
    return response


@blueprint.post("/data/games")
def load() -> ResponseReturnValue:
    request.max_content_length = LARGEST_DOWNLOAD
    try:
        services().new_games.admit(client())
        file, own = request.files.get("file"), browser()
        if not file:
            raise CribbageError("Choose a file to load.")
        await_cookie()
        games, changed, tallies, clashes = services().files.run(lambda: load_archive(file.stream, own))
    except (CribbageError, TooManyRequests, RequestEntityTooLarge) as error:
        return page(refusal=f"{sentence_of(error)} Nothing was changed."), status_of(error)
    known = f" {plural(games - changed, 'was', 'were')} here already." if changed < games else ""
    also = f" and {plural(tallies, 'notebook')}" if tallies else ""
    return page(
        done=f"Loaded {plural(changed, 'game')}{also}.{known}", clashes=list(map(clash_view, clashes))
    )
