"""Changing names and muggins in a game that has begun."""

from flask import Blueprint, request
from flask.typing import ResponseReturnValue

from ...game import agree
from ...game.agree import changed_names
from ...game.events import Event
from ...game.settings import Muggins, default_name
from ...game.state import Game
from ...store.renaming import rename_in
from ..request import forms
from ..request.context import phone, services
from ..table.choices import muggins_choices
from ..table.table import Table, act

blueprint = Blueprint("players", __name__, url_prefix="/games/<game_id>")


@blueprint.get("/players")
def page(game_id: str) -> str:
    return _page(Table.load(game_id), None)


def _page(table: Table, refusal: str | None) -> str:
    settings = table.game.settings
    stored = ["" if name == default_name(seat) else name for seat, name in enumerate(settings.names)]
    return table.page(
        "board/players.html",
        names=request.form.getlist("name") or stored,
        names_were=request.form.getlist("was") or settings.names,
        muggins=muggins_choices(request.form.get("muggins", settings.muggins)),
        muggins_was=request.form.get("muggins_was", settings.muggins),
        refusal=refusal,
    )


@blueprint.post("/players")
def change(game_id: str) -> ResponseReturnValue:
    """The form says what it showed, so that what was left alone cannot undo another phone's change."""

    def changes(game: Game) -> list[Event]:
        shown = dict(enumerate(forms.names("was")))
        names = {game.settings.seat(n): name for n, name in enumerate(forms.names()) if name != shown.get(n)}
        events, muggins = agree.rename(game, names), forms.choice("muggins", Muggins)
        if muggins and muggins is not forms.choice("muggins_was", Muggins):
            events += agree.choose_muggins(game, muggins)
        return events

    def rename_in_rematches(table: Table) -> None:
        """The games that have followed began with the old names. Earlier games may have had other players."""
        games = services().games
        rename_in(games, games.rematches(game_id), changed_names(before, table.game.settings), phone())

    before = Table.load(game_id).game.settings
    return act(game_id, changes, refused=_page, also=rename_in_rematches)
