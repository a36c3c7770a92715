"""Every refusal and fault as a sentence, in a page or a fragment."""

import errno

from flask import Flask, jsonify, render_template, request
from flask.typing import ResponseReturnValue
from werkzeug.exceptions import HTTPException

from ..errors import CribbageError, OutOfTurnError
from ..store.database import DISK_FULL, StorageError
from ..store.games import NoSuchGameError
from .context import is_partial
from .limits import MEGABYTE

_SENTENCES = {
    404: "There is nothing at that address.",
    405: "That address cannot be used in that way.",
    500: "Something went wrong in the app. Your games are safe: go back and try again.",
}


def install(app: Flask) -> None:
    app.register_error_handler(CribbageError, lambda error: _say(str(error), status_of(error)))
    app.register_error_handler(StorageError, lambda error: _say(str(error), 503))
    app.register_error_handler(NoSuchGameError, lambda _: _say("There is no game at that link.", 404))
    app.register_error_handler(HTTPException, _say_http)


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
    # An upload is spooled to a temporary file, so a full disk can show there first.
    if getattr(getattr(error, "original_exception", None), "errno", None) == errno.ENOSPC:
        return _say(DISK_FULL, 503)
    headers = {name: value for name, value in error.get_headers() if name != "Content-Type"}
    return _say(sentence_of(error), status_of(error), headers)


def _say(sentence: str, status: int, headers: dict[str, str] | None = None) -> ResponseReturnValue:
    if request.path.endswith(".json"):
        return jsonify(error=sentence), status, headers or {}
    template = "_refusal.html" if is_partial() else "error.html"
    return render_template(template, refusal=sentence), status, headers or {}
