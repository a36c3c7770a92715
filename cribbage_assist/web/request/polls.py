"""Answering "nothing has changed" from memory.

Every phone asks each second, and nearly always hears the same. Passing all of those through Flask and
SQLite would take most of a core in a full room.
"""

import time
from collections.abc import Iterable
from typing import Any
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment

from flask import Flask

from ...ids import ID, watch_id
from .context import OPENED

# How long an answer is remembered. A POST to a game drops that game's answers at once. A board can also
# change without one, as when an earlier game of its match is corrected, and then it is this late at most.
_TRUSTED_SECONDS = 5
_UNCHANGED = "204 NO CONTENT"
# Two polls get the same answer if they agree in all of these.
_ASKED = ("PATH_INFO", "QUERY_STRING", "HTTP_HOST", "HTTP_HX_REQUEST_TYPE")
# For each link, so that varying the query cannot fill the memory.
_ANSWERS_KEPT = 16

# The headers of a 204, by what was asked.
_Answers = dict[tuple[object, ...], list[tuple[str, str]]]


def install(app: Flask) -> None:
    app.wsgi_app = app.extensions["polls"] = _Remembering(app.wsgi_app)  # type: ignore[method-assign]


def _link_in(path: str) -> str:
    """The id in /games/<id>/… or /watch/<id>."""
    return f"{path}//".split("/")[2]


class _Remembering:
    """WSGI middleware that repeats the app's 204 to a poll, until a POST to that game or a few seconds pass.

    It needs no lock. A poll takes its game's dict of answers before it calls the app, and a POST removes
    that dict from `_by_link` after it has written. So a slow poll that read the game before the write puts
    its stale answer in the removed dict, where no later poll looks.
    """

    def __init__(self, app: WSGIApplication) -> None:
        self._app = app
        self._by_link: dict[str, tuple[float, _Answers]] = {}
        self._next_sweep = 0.0

    def __call__(self, environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        link = _link_in(environ.get("PATH_INFO", ""))
        if environ["REQUEST_METHOD"] == "POST":
            try:
                return self._app(environ, start_response)
            finally:
                self._by_link.pop(link, None)
                self._by_link.pop(watch_id(link), None)
        is_poll = environ["REQUEST_METHOD"] == "GET" and "version=" in environ.get("QUERY_STRING", "")
        # The app must see a request with the OPENED cookie, to add that game to the browser's list.
        if not is_poll or not ID.fullmatch(link) or OPENED in environ.get("HTTP_COOKIE", ""):
            return self._app(environ, start_response)

        answers, asked = self._answers(link), tuple(map(environ.get, _ASKED))
        if headers := answers.get(asked):
            start_response(_UNCHANGED, list(headers))
            return []

        def remember(status: str, headers: list[tuple[str, str]], *rest: Any) -> Any:
            if status == _UNCHANGED and len(answers) < _ANSWERS_KEPT:
                answers[asked] = [header for header in headers if header[0] != "Set-Cookie"]
            return start_response(status, headers, *rest)

        return self._app(environ, remember)

    def remembers(self, path: str, query: str) -> bool:
        """Whether this address is likely to be answered from memory.

        connections.py asks, so as to answer such a poll without a thread. A wrong yes costs only time,
        since the request still passes through `__call__`.
        """
        until, answers = self._by_link.get(_link_in(path), (0, {}))
        return time.monotonic() < until and any(asked[:2] == (path, query) for asked in list(answers))

    def _answers(self, link: str) -> _Answers:
        now = time.monotonic()
        if now >= self._next_sweep:
            self._next_sweep = now + _TRUSTED_SECONDS
            for old, (until, _) in self._by_link.copy().items():
                if until <= now:
                    self._by_link.pop(old, None)
        until, answers = self._by_link.get(link, (0, {}))
        if until <= now:
            self._by_link[link] = (now + _TRUSTED_SECONDS, answers := {})
        return answers
