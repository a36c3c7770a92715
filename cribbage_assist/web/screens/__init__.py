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
    recap,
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
        recap,
        history,
        data,
        install,
    )
)
