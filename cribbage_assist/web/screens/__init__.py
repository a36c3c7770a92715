"""A blueprint a screen."""

from flask import Blueprint

from ...options import Options
from . import (
    board,
    carry,
    data,
    disputes,
    hands,
    history,
    home,
    install,
    log,
    phones,
    photos,
    play,
    players,
    pocket,
    recap,
    records,
    results,
    share,
    spread,
    tools,
    worker,
)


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
