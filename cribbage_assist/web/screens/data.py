"""Players' own data: downloads, loading one, moving to another browser, and the learned deck."""

import re
from collections.abc import Iterable
from tempfile import SpooledTemporaryFile
from typing import IO

from flask import Blueprint, Response, redirect, render_template, request, send_file, url_for
from flask.typing import ResponseReturnValue
from werkzeug.exceptions import NotFound, RequestEntityTooLarge, TooManyRequests

from ...errors import CribbageError
from ...store.archive import load_archive, parts, readable, write_archive
from ...store.browsers import Shelf
from ...store.ids import ID
from .. import forms
from ..context import browser, client, has_cookie, services, shelf
from ..errors import sentence_of, status_of
from ..exports import spreadsheet
from ..limits import LARGEST_DOWNLOAD, MEGABYTE
from ..phrases import plural

blueprint = Blueprint("data", __name__)


@blueprint.get("/data")
def show(**values: object) -> str:
    own = shelf()
    return render_template(
        "history/data.html",
        size=own.size(),
        parts=len(parts(own)),
        damaged=own.damaged(),
        has_deck=bool(own.deck()),
        private=url_for("data.offer", source=own.browser),
        **values,
    )


@blueprint.get("/data/games.json")
def download() -> Response:
    files, part = parts(shelf()), forms.optional_number("part") or 1
    if not 1 <= part <= len(files):
        raise NotFound
    text = write_archive(readable(services().games, files[part - 1]), services().lists, shelf().notebooks())
    name = f"cribbage-games-{part}-of-{len(files)}.json" if files[1:] else "cribbage-games.json"
    return _attachment(services().files.run(lambda: _spool(text)), name, "application/json")


@blueprint.get("/data/log.csv")
def download_log() -> Response:
    games = readable(services().games, [game_id for game_id, _ in shelf().lengths()])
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
        file, own = request.files.get("file"), shelf()
        if not file:
            raise CribbageError("Choose a file to load.")
        games, changed, notebooks = services().files.run(lambda: load_archive(file.stream, own))
    except (CribbageError, TooManyRequests, RequestEntityTooLarge) as error:
        return show(refusal=f"{sentence_of(error)} Nothing was changed."), status_of(error)
    known = f" {plural(games - changed, 'was', 'were')} here already." if changed < games else ""
    also = f" and {plural(notebooks, 'notebook')}" if notebooks else ""
    return show(done=f"Loaded {plural(changed, 'game')}{also}.{known}")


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
def offer(source: str, refusal: str | None = None) -> str:
    other = _shelf_at(source)
    browser()  # This gives it the cookie that it must send back to be given the games.
    held = {"size": other.size(), "notebooks": len(other.notebooks()), "has_deck": bool(other.deck())}
    return render_template("history/carry.html", refusal=refusal, **held)


@blueprint.post("/carry/<source>")
def carry(source: str) -> ResponseReturnValue:
    if not has_cookie():
        # The games would go on a shelf that nobody can reach, and could then never be erased.
        return offer(
            source, "This browser sent no cookie, so it cannot keep games. Allow cookies and try again."
        ), 422
    services().new_games.admit(client())
    shelf().copy_from(_shelf_at(source))
    return redirect(url_for("history.show"), 303)


def _shelf_at(source: str) -> Shelf:
    if not ID.fullmatch(source):
        raise NotFound
    return shelf(of=source)
