"""The private link, which carries a browser's games to another on the same server."""

import re

from flask import Blueprint, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue
from werkzeug.exceptions import NotFound

from ...ids import ID
from ...store.browser import Browser
from ...store.carrying import copy_browser
from ..request import forms
from ..request.context import browser, client, has_cookie, services
from .tallies import clash_view

blueprint = Blueprint("carry", __name__)

_NO_COOKIE = "This browser sent no cookie, so it cannot keep games. Allow cookies and try again."


@blueprint.get("/carry")
def get_back() -> ResponseReturnValue:
    """How a phone gets its games back. It takes a private link from an address that the server has lost."""
    if "link" not in request.args:
        return render_template("history/get_back.html")
    if found := re.search(rf"/carry/({ID.pattern})", forms.text("link")):
        return redirect(url_for("carry.offer", source=found[1]), 303)
    refusal = "That is not a private link. One ends in /carry/ and a code."
    return render_template("history/get_back.html", refusal=refusal), 422


@blueprint.get("/carry/<source>")
def offer(source: str, refusal: str | None = None) -> str:
    other = browser_at(source)
    deck, own_deck = other.deck(), browser().deck()
    held = {"size": other.size(), "tallies": len(other.tallies.all()), "has_deck": bool(deck)}
    has_other_deck = bool(deck and own_deck and deck != own_deck)
    return render_template(
        "history/carry.html",
        refusal=refusal,
        has_other_deck=has_other_deck,
        is_own=source == browser().id,
        **held,
    )


@blueprint.post("/carry/<source>")
def carry(source: str) -> ResponseReturnValue:
    if not has_cookie():
        return offer(source, _NO_COOKIE), 422
    services().new_games.admit(client())
    if clashes := copy_browser(
        services().database, browser_at(source), browser(), replace_deck=forms.flag("replace_deck")
    ):
        done = "The games are in this browser now."
        return render_template("history/clashes.html", clashes=list(map(clash_view, clashes)), done=done)
    return redirect(url_for("history.page"), 303)


def browser_at(source: str) -> Browser:
    if not ID.fullmatch(source):
        raise NotFound
    return Browser(services().database, source)
