"""The part that runs under Pyodide. It gives the worker's requests to the app, as a WSGI server would."""

import gc
import io
import json
import sys
from pathlib import Path
from urllib.parse import unquote, urlsplit
from wsgiref.types import WSGIEnvironment

from werkzeug import Response

from ..options import Options
from ..store.database import StorageError
from ..web import create_app
from ..web.request.context import COOKIE, Services
from ..web.request.templating import compile_templates

OPTIONS = Options(data_dir=Path("/games"), joins_phones=False, on_phone=True)
# The app tells browsers apart by a cookie, but a service worker can neither read nor set one. A worker serves
# only one browser, so every request is given this fixed cookie. Stored games belong to its value, so the
# value must never change.
_COOKIE = f"{COOKIE}=the-one-pocket-browser"
_NO_ROOM = "This phone has no room to keep that. Nothing saved is lost: free some space and try again."
_NO_STORAGE = "The browser would not open or save your games. Nothing saved is lost: try again shortly."

Reply = tuple[int, list[tuple[str, str]], bytes]


class Pocket:
    """The Flask app, as worker/app.js calls it.

    Each request is a JSON object with its `method`, `url` and `headers`, and the site's `root` address.
    """

    def __init__(self) -> None:
        self.app = create_app(OPTIONS)
        services: Services = self.app.extensions["cribbage"]
        self._database = services.database
        self.database_path = str(self._database.path)

    def respond(self, request: str, body: bytes = b"") -> Reply:
        return _reply(Response.from_app(self.app, _environ(request, body), buffered=True))

    def refuse(self, request: str, is_full: bool) -> Reply:
        """The reply to a request whose changes the browser would not store."""
        with self.app.request_context(_environ(request, b"")):
            refusal = self.app.handle_user_exception(StorageError(_NO_ROOM if is_full else _NO_STORAGE))
            return _reply(self.app.finalize_request(refusal))

    def close(self) -> None:
        self._database.close()

    def warm_up(self) -> None:
        """Do now, before the snapshot is taken, what a phone would otherwise do at every start.

        A snapshot holds no files, so this is also the only time that the templates can be read.
        """
        compile_templates(self.app)
        game = dict(self._ask("POST", "/games", "name=Ann&name=Bob")[1])["Location"]
        self._ask("POST", f"{game}/counts", "side=1&hand=4C+5D+6H+JS&starter=5S")
        for _ in range(30):
            self._ask("POST", f"{game}/pegs", "side=0&points=4")
            self._ask("GET", game)
        self._ask("POST", f"{game}/pegs", "side=0&points=1")
        pages = ("/", "/count?hand=4C5D6HJS5S", "/throw?hand=4C5D6HJS5SKD", "/history", "/records")
        for page in (*pages, f"{game}/log", f"{game}/recap", "/data/games.json"):
            self._ask("GET", page)
        self.close()
        # Every object that is left lasts as long as the app, so the garbage collector need never scan it
        # again.
        gc.collect()
        gc.freeze()

    def _ask(self, method: str, path: str, form: str = "") -> Reply:
        root, headers = "https://localhost/", {"content-type": "application/x-www-form-urlencoded"}
        request = {"method": method, "url": root + path[1:], "root": root, "headers": headers}
        reply = self.respond(json.dumps(request), form.encode())
        if reply[0] >= 400:
            raise RuntimeError(f"{method} {path} was answered with {reply[0]}")
        return reply


def _environ(request: str, body: bytes) -> WSGIEnvironment:
    asked = json.loads(request)
    url, root = urlsplit(asked["url"]), urlsplit(asked["root"]).path.removesuffix("/")
    headers = {f"HTTP_{name}".upper().replace("-", "_"): value for name, value in asked["headers"].items()}
    return headers | {
        "REQUEST_METHOD": asked["method"],
        # The root stays percent-encoded, since Flask puts it in front of each link unchanged.
        "SCRIPT_NAME": root,
        "PATH_INFO": unquote(url.path.removeprefix(root), "latin-1"),
        "QUERY_STRING": url.query,
        "CONTENT_TYPE": headers.get("HTTP_CONTENT_TYPE", ""),
        "CONTENT_LENGTH": str(len(body)),
        "HTTP_HOST": url.netloc,
        "HTTP_COOKIE": _COOKIE,
        "wsgi.url_scheme": url.scheme,
        "wsgi.input": io.BytesIO(body),
        "wsgi.errors": sys.stderr,
    }


def _reply(response: Response) -> Reply:
    return response.status_code, response.headers.to_wsgi_list(), response.get_data()
