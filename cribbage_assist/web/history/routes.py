"""This browser's games, and deleting one."""

from functools import cache
from math import ceil

from flask import Blueprint, redirect, render_template, url_for
from flask.typing import ResponseReturnValue

from ...history.match import by_match
from ..request import forms
from ..request.context import browser, services
from ..table.results import listed
from .view import group

blueprint = Blueprint("history", __name__)

PAGE = 20


@blueprint.get("/history")
def page() -> str:
    size = browser().size()
    pages = max(1, ceil(size / PAGE))
    page = min(max(1, forms.optional_number("page") or 1), pages)
    matches = by_match(browser().history(PAGE, (page - 1) * PAGE), cache(services().lists.match_games))
    groups = [group(match, games) for match, games in matches]
    return render_template("history/games.html", groups=groups, size=size, page=page, pages=pages)


@blueprint.get("/games/<game_id>/deletion")
def confirm_deletion(game_id: str) -> ResponseReturnValue:
    if (game := browser().find(game_id)) is None:
        return redirect(url_for("history.page"), 303)  # Back leads here from a game that was just deleted.
    ((match, _),) = by_match([game], services().lists.match_games)
    is_in_match = match is not None and len(match.games) > 1
    return render_template("history/delete.html", game=listed(game), is_in_match=is_in_match)


@blueprint.post("/games/<game_id>/deletion")
def delete(game_id: str) -> ResponseReturnValue:
    browser().delete(game_id)
    return redirect(url_for("history.page"), 303)
