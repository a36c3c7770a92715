"""What the board says: a player's heading, what is at stake, the chances, and the last card of the play."""

from ...game import events
from ...game.dealing.knowledge import Knowledge
from ...game.pegging.endgame import nearest_goal
from ...game.settings import Settings
from ...game.state import Game
from ...history.story import chapters
from ..request.wording import face
from ..table.story import percent
from ..table.wording import does, short, short_names, short_side

_GOALS = ("win", "pass the skunk line", "pass the double skunk line")


def heading(settings: Settings, seat: int) -> str:
    """A player's name on the board. It is shortened in a team, or if two long names begin alike."""
    name, cut = settings.names[seat], short(settings, seat)
    return name if name.startswith(cut.removesuffix("…")) and not settings.teams else cut


def goal(game: Game) -> str:
    near = nearest_goal(game)
    return f"{does(game.settings, near.side, 'need')} {near.points} to {_GOALS[near.skunks]}" if near else ""


def chances(game: Game, known: Knowledge) -> str:
    now = [each for each in chapters(game, known) if each.deal == game.deal.number and game.winner is None]
    if not now:
        return ""
    each = (f"{short(game.settings, seat)} {percent(now[0].chances[seat])}" for seat in (0, 1))
    return f"Chances as this deal began: {', '.join(each)}"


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
