"""The one sentence on how a two-player game was won, for the win screen and the recap."""

from collections.abc import Sequence

from ...game.events import PegKind
from ...game.state import Game
from ...history.course import comeback
from ...history.recap import SideRecap, margin
from ...history.story import Chapter, above_average, turning_point
from .wording import short

# Below this chance, or this many points, a thing is too ordinary to be the story of a game.
_UNLIKELY = 0.3
_MANY_POINTS = 10


def story_of(game: Game, told: Sequence[Chapter], sides: Sequence[SideRecap]) -> str:
    """The first of these that the log shows: long odds, muggins, the cards, the play, or the scores alone."""
    if (winner := game.winner) is None or game.settings.seats != 2:
        return ""
    names = [short(game.settings, seat) for seat in (0, 1)]
    name = names[winner]
    if (turn := turning_point(game, told)) and turn.chances[winner] < _UNLIKELY:
        return _long_odds(name, turn, winner)
    parts = margin(sides[winner], sides[1 - winner])
    if parts.muggins >= sum(parts):
        return f"{name} gained {parts.muggins} by muggins, and won by {sum(parts)}."
    if above := above_average(game, told):
        # Only figures that helped the winner explain the result.
        most, side = max((round(above[winner]), winner), (-round(above[1 - winner]), 1 - winner))
        if most >= max(_MANY_POINTS, parts.play):
            way = "above" if side == winner else "below"
            return f"{names[side]}’s hands and cribs were {most} {way} average."
        if parts.play >= _MANY_POINTS and not parts.keys:
            return f"{name} pegged {parts.play} more than {names[1 - winner]} in the play."
    behind, score = comeback(game, winner)
    if behind >= _MANY_POINTS:
        return f"{name} came back from {behind} behind, at {score} to {score + behind}."
    return f"{name} was never {f'more than {behind} ' if behind else ''}behind."


def _long_odds(name: str, turn: Chapter, winner: int) -> str:
    when = (
        f"before deal {turn.number}"
        if turn.number
        else f"at {turn.scores[winner]} to {turn.scores[1 - winner]}"
    )
    held = [
        f"{'a crib of ' if count.kind is PegKind.CRIB else ''}{count.points}"
        for count in turn.counts
        if count.side == winner and count.points
    ]
    chance = percent(turn.chances[winner])
    # It is "an 8%" and "an 11%", as they are spoken.
    odds = f"{'an' if chance in ('8%', '11%', '18%') else 'a'} {chance}".replace("a under", "under a")
    then = f", and then held {' and '.join(held)}" if held else ""
    return f"{name} had {odds} chance {when}{then}."


def percent(chance: float) -> str:
    """The table is not fine enough to call anything impossible or certain."""
    return "under 1%" if chance < 0.005 else "over 99%" if chance > 0.995 else f"{chance:.0%}"
