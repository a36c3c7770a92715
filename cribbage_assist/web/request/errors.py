"""Every refusal and fault as a sentence, in a page or a fragment."""

import errno

from flask import Flask, jsonify, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue
from werkzeug.exceptions import HTTPException

from ...errors import CribbageError, OutOfTurnError
from ...store.database import StorageError
from ...store.rows import DamagedGameError, NoSuchGameError
from .context import is_partial
from .limits import MEGABYTE

TEMPORARY_DISK_FULL = (
    "The server has no room for temporary files. Nothing saved is lost: free some space and try again."
)
_GONE = "There is no game at that link. It has been deleted, or part of the link is missing."
_SENTENCES = {
    404: "There is nothing at that address.",
    405: "That address cannot be used in that way.",
    500: "Something went wrong in the app. Your games are safe: go back and try again.",
}


class RecordedResultError(Exception):
    """A recorded result was asked for as if it were a game that could be pegged."""


def install(app: Flask) -> None:
    app.register_error_handler(CribbageError, lambda error: _say(str(error), status_of(error)))
    app.register_error_handler(StorageError, lambda error: _say(str(error), 503))
    app.register_error_handler(NoSuchGameError, lambda _: _say(_GONE, 404, page="request/gone.html"))
    app.register_error_handler(
        DamagedGameError, lambda error: _say(str(error), 409, page="request/damaged.html")
    )
    app.register_error_handler(RecordedResultError, lambda _: _to_the_results_form())
    app.register_error_handler(HTTPException, _say_http)


def _to_the_results_form() -> ResponseReturnValue:
    game_id = (request.view_args or {}).get("game_id")  # A watch link must not be given the id behind it.
    if game_id and request.method == "GET" and not is_partial():
        return redirect(url_for("results.page", game_id=game_id), 303)
    return _say("That is a recorded result. To correct it, open it in History.", 409)


def status_of(error: Exception) -> int:
    if isinstance(error, HTTPException):
        return error.code or 400
    return 409 if isinstance(error, OutOfTurnError) else 422


def sentence_of(error: Exception) -> str:
    if not isinstance(error, HTTPException):
        return str(error)
    if error.code == 413:
        return f"That is too large to send. The most is {(request.max_content_length or 0) / MEGABYTE:g} MB."
    return _SENTENCES.get(status_of(error), error.description or error.name)


def _say_http(error: HTTPException) -> ResponseReturnValue:
    if _is_no_room(getattr(error, "original_exception", None)):
        return _say(TEMPORARY_DISK_FULL, 503)
    headers = {name: value for name, value in error.get_headers() if name != "Content-Type"}
    return _say(sentence_of(error), status_of(error), headers)


def _is_no_room(error: object) -> bool:
    """Uploads and downloads pass through temporary files, the only ones written outside SQLite."""
    if not isinstance(error, OSError):
        return False
    # `tempfile` tries a write in each folder, and says this if they all fail.
    return error.errno in (errno.ENOSPC, errno.EDQUOT, errno.EFBIG) or "No usable temporary" in str(error)


def _say(
    sentence: str, status: int, headers: dict[str, str] | None = None, page: str = "request/error.html"
) -> ResponseReturnValue:
    if request.path.endswith(".json") and request.endpoint != "data.download":
        return jsonify(error=sentence), status, headers or {}
    template = "request/_refusal.html" if is_partial() else page
    return render_template(template, refusal=sentence), status, headers or {}
