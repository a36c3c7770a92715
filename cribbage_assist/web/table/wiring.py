"""What one feature draws for the screens of the others.

A feature never imports another. So `features.py` lists these parts, and `create_app` gives them to the app.
"""

from collections.abc import Callable
from typing import TYPE_CHECKING, NamedTuple

from flask import Flask, current_app
from markupsafe import Markup

from ...game.state import Peg
from .live import Screen
from .notices import Notice

if TYPE_CHECKING:
    from .table import Table


class Wiring(NamedTuple):
    draw_board: Callable[[Screen, "Table", str | None], str]
    """Draws the board or card by card, with any refusal. A tap in any feature is answered with one."""
    dispute_notice: Callable[["Table"], Notice | None]
    verdict_panel: Callable[["Table", Peg], Markup]

    def install(self, app: Flask) -> None:
        app.extensions["wiring"] = self


def wiring() -> Wiring:
    found: Wiring = current_app.extensions["wiring"]
    return found
