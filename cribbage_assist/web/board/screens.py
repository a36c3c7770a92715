"""Drawing the board or card by card, as a page or as its live part."""

from flask import render_template

from ..request.context import is_partial
from ..table.live import Screen
from ..table.table import Table
from .view import board_view


def draw(screen: Screen, table: Table, refusal: str | None, **values: object) -> str:
    template = f"board/_{screen}.html" if is_partial() else f"board/{screen}.html"
    return render_template(
        template, view=board_view(table, screen), link=table.link, refusal=refusal, **values
    )
