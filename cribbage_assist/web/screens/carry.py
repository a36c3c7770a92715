"""The private link, which carries a browser's games to another on the same server."""

import re

from flask import Blueprint, redirect, render_template, url_for
from flask.typing import ResponseReturnValue
from werkzeug.exceptions import NotFound

from ...store.browsers import Shelf
from ...store.ids import ID
from .. import forms
from ..context import browser, client, has_cookie, services, shelf
from . import data

blueprint = Blueprint("carry", __name__)


@blueprint.get("/carry")
def follow() -> ResponseReturnValue:
    """A private link from an address that this server no longer has."""
    if found := re.search(rf"/carry/({ID.pattern})", forms.text("link")):
        return redirect(url_for("carry.offer", source=found[1]), 303)
    return data.show(refusal="That is not a private link. One ends in /carry/ and a code."), 422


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
