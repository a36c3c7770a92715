"""What is refused before any view runs, and the headers on every reply."""

import ipaddress
import socket
from urllib.parse import urlsplit

from flask import Flask, Response, request
from werkzeug.exceptions import BadRequest, Forbidden

from .context import services

_HEADERS = {
    "Content-Security-Policy": (
        "default-src 'self'; img-src 'self' data:; object-src 'none'; "
        "base-uri 'none'; form-action 'self'; frame-ancestors 'none'"
    ),
    # A game's address is its key. "no-referrer" would also blank the Origin that writes are checked by.
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
}
# Nobody can register a name under these, so no other site can point one at this server.
_LOCAL_SUFFIXES = (".local", ".localhost", ".home.arpa")


def install(app: Flask) -> None:
    app.before_request(_check_origin)
    app.after_request(_add_headers)


def host_name() -> str:
    try:
        return (urlsplit(f"//{request.host}").hostname or "").removesuffix(".")
    except ValueError:
        return ""


def check_host() -> None:
    """This stops DNS rebinding. Any IP address is accepted, since a home router may change the server's."""
    name = host_name()
    known = ("localhost", socket.gethostname(), *services().options.host_names)
    if name in map(str.lower, known) or name.endswith(_LOCAL_SUFFIXES):
        return
    try:
        ipaddress.ip_address(name)
    except ValueError:
        sentence = "This server does not answer to that name. Use its address, or start it with --host-name."
        raise BadRequest(sentence) from None


def _check_origin() -> None:
    """Refuse a write that another site's page has sent.

    Browsers send Sec-Fetch-Site only over HTTPS, so over plain http the Origin header is checked. A program
    sends neither header, and is let through.
    """
    if request.method in ("GET", "HEAD", "OPTIONS"):
        return
    if site := request.headers.get("Sec-Fetch-Site"):
        is_ours = site in ("same-origin", "none")
    else:
        origin = request.headers.get("Origin")
        is_ours = origin is None or origin.partition("://")[2].lower() == request.host.lower()
    if not is_ours:
        raise Forbidden("That request came from another site, so nothing was changed.")


def _add_headers(response: Response) -> Response:
    response.headers.update(_HEADERS)
    if request.endpoint != "static":
        response.headers["Cache-Control"] = "no-store"
        response.vary.add("HX-Request-Type")
    return response
