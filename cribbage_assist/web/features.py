"""A blueprint a screen."""

from flask import Blueprint

from ..options import Options
from .board import play, players, share
from .board import routes as board
from .counting import routes as hands
from .history import carry, data, records, results
from .history import recovery as phones
from .history import routes as history
from .home import routes as home
from .install import pocket, worker
from .install import routes as install
from .log import routes as log
from .muggins import routes as disputes
from .photos import routes as photos
from .recap import routes as recap
from .tools import routes as tools
from .whole_show import routes as spread


def blueprints_for(options: Options) -> list[Blueprint]:
    screens = [
        home,
        tools,
        board,
        hands,
        play,
        disputes,
        log,
        players,
        recap,
        history,
        records,
        results,
        data,
        install,
    ]
    if options.reads_photos:
        screens += [photos, spread]
    if options.joins_phones:
        screens += [share, carry, phones]
    screens.append(pocket if options.on_phone else worker)
    return [screen.blueprint for screen in screens]
