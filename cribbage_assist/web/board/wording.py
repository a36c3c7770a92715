"""What the board says: a player's heading, what is at stake, and the last card of the play."""

from ...game import events
from ...game.pegging.endgame import nearest_goal
from ...game.settings import Settings
from ...game.state import Game
from ..request.wording import face
from ..table.wording import does, short, short_names, short_side

_GOALS = ("win", "pass the skunk line", "pass the double skunk line")


def heading(settings: Settings, seat: int) -> str:
    """A player's name on the board. It is shortened in a team, or if two long names begin alike."""
    name, cut = settings.names[seat], short(settings, seat)
    return name if name.startswith(cut.removesuffix("…")) and not settings.teams else cut


def goal(game: Game) -> str:
    near = nearest_goal(game)
    return f"{does(game.settings, near.side, 'need')} {near.points} to {_GOALS[near.skunks]}" if near else ""


def last_in_play(game: Game) -> str:
    """What the latest card or go did, if that is the latest thing to have happened."""
    event = game.latest.event if game.latest else None
    names = short_names(game.settings.names)
    if isinstance(event, events.CardLaid):
        return f"{names[event.seat]} laid {face(event.card)}" + (f": {event.why}" if event.why else "")
    if isinstance(event, events.GoSaid):
        point = f": {event.points} to {short_side(game.settings, event.side)}" if event.points else ""
        return f"{names[event.seat]} said go{point}"
    return ""
