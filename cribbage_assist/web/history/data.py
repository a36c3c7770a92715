"""Players' own data: downloads, and loading one."""

from flask import Blueprint, Response, render_template, request
from flask.typing import ResponseReturnValue
from werkzeug.exceptions import NotFound, RequestEntityTooLarge, TooManyRequests

from ...errors import CribbageError
from ...store.downloads import Loaded, load_download, parts, readable, write_download
from ..request import forms
from ..request.context import await_cookie, browser, client, services
from ..request.downloads import attachment, spool
from ..request.errors import sentence_of, status_of
from ..request.limits import LARGEST_DOWNLOAD
from ..request.wording import plural
from .tallies import clash_view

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
    text = write_download(readable(services().games, files[part - 1]), services().lists, browser())
    name = f"cribbage-games-{part}-of-{len(files)}.json" if files[1:] else "cribbage-games.json"
    return attachment(services().files.run(lambda: spool(text)), name, "application/json")


@blueprint.post("/data/deck/deletion")
def forget_deck() -> str:
    browser().keep_deck(None)
    return page(done="The learned deck has been forgotten.")


@blueprint.post("/data/games")
def load() -> ResponseReturnValue:
    request.max_content_length = LARGEST_DOWNLOAD
    try:
        services().new_games.admit(client())
        file, own = request.files.get("file"), browser()
        if not file:
            raise CribbageError("Choose a file to load.")
        await_cookie()
        loaded = services().files.run(lambda: load_download(file.stream, own))
    except (CribbageError, TooManyRequests, RequestEntityTooLarge) as error:
        return page(refusal=f"{sentence_of(error)} Nothing was changed."), status_of(error)
    return page(done=_said(loaded), clashes=list(map(clash_view, loaded.clashes)))


def _said(loaded: Loaded) -> str:
    also = f" and {plural(loaded.tallies, 'notebook')}" if loaded.tallies else ""
    typed_in = "recorded result or tally", "recorded results or tallies"
    sentences = [
        (True, f"Loaded {plural(loaded.changed, 'game')}{also}."),
        (known := loaded.games - loaded.changed, f"{plural(known, 'was', 'were')} here already."),
        (loaded.deleted, f"Removed {plural(loaded.deleted, *typed_in)} that had been deleted there."),
        (loaded.left_deleted, f"Left out {plural(loaded.left_deleted, *typed_in)} that you have deleted."),
    ]
    return " ".join(sentence for applies, sentence in sentences if applies)
