"""A blueprint a screen."""

from . import (
    board,
    data,
    disputes,
    hands,
    history,
    home,
    install,
    log,
    photos,
    play,
    players,
    recap,
    records,
    share,
    spread,
    tools,
)

BLUEPRINTS = tuple(
    screen.blueprint
    for screen in (
        home,
        tools,
        photos,
        board,
        hands,
        spread,
        play,
        disputes,
        log,
        share,
        players,
        recap,
        history,
        records,
        data,
        install,
    )
)
