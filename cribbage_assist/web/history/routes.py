"""This browser's games: listing them, choosing between two versions, and deleting one."""

from functools import cache
from math import ceil

from flask import Blueprint, redirect, render_template, url_for
from flask.typing import ResponseReturnValue

from ...history.match import by_match
from ...history.summary import Summary
from ...store.versions import choose_version, delete_game
from ..request import forms
from ..request.context import browser, services
from ..table.scorelines import listed
from .view import group

blueprint = Blueprint("history", __name__)

PAGE = 20


@blueprint.get("/history")
def page() -> str:
    size = browser().size()
    pages = max(1, ceil(size / PAGE))
    page = min(max(1, forms.optional_number("page") or 1), pages)
    matches = by_match(browser().history(PAGE, (page - 1) * PAGE), cache(services().lists.match_games))
    spares = browser().spares()
    groups = [group(match, games, browser(), spares) for match, games in matches]
    return render_template("history/games.html", groups=groups, size=size, page=page, pages=pages)


@blueprint.get("/games/<game_id>/deletion")
def confirm_deletion(game_id: str) -> ResponseReturnValue:
    if (game := browser().find(game_id)) is None:
        return redirect(url_for("history.page"), 303)  # Back leads here from a game that was just deleted.
    ((match, _),) = by_match([game], services().lists.match_games)
    is_in_match = match is not None and len(match.games) > 1
    versions = [each.id for each in browser().versions(game)] if isinstance(game, Summary) else []
    return render_template(
        "history/delete.html",
        game=listed(game),
        is_in_match=is_in_match,
        is_shared=browser().shares(game_id),
        is_spare=game_id in versions[:-1],
        has_spare=len(versions) > 1,
    )


@blueprint.post("/games/<game_id>/deletion")
def delete(game_id: str) -> ResponseReturnValue:
    delete_game(services().games, browser(), game_id)
    services().database.clear_out()
    return redirect(url_for("history.page"), 303)


@blueprint.post("/games/<game_id>/choice")
def choose(game_id: str) -> ResponseReturnValue:
    choose_version(services().games, browser(), game_id)
    return redirect(url_for("history.page"), 303)
