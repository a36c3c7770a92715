"""The story of a rivalry: what a pair would read aloud, and what is folded away under it."""

from calendar import month_abbr
from collections.abc import Sequence
from typing import NamedTuple

from ...game.events import Evidence
from ...history.pair import Pair
from ...history.records import Record
from ..request.wording import plural
from ..table.wording import short_names

_MONTHS_SHOWN = 24


class Line(NamedTuple):
    words: str
    game_id: str = ""
    cards: Evidence | None = None


class Month(NamedTuple):
    name: str
    wins: Sequence[int]
    widths: Sequence[float]
    """Each player's bar, out of 100 for the games of the busiest month."""


class PairView(NamedTuple):
    wins: list[tuple[str, int]]
    headlines: list[Line]
    months: list[Month]
    best: list[Line]


def pair_view(players: Sequence[Record], pair: Pair) -> PairView:
    names = short_names(tuple(each.name for each in players))
    best = [
        Line(f"{names[who]}’s {count.kind} of {count.points}", game.id, count.evidence)
        for who, count, game in pair.best
        if count.points
    ]
    lines = [
        Line(f"{name} has won the last {each.streak:,} games.")
        for name, each in zip(names, players, strict=True)
        if each.streak > 1
    ]
    if pair.spread:
        ahead, games = abs(pair.spread), plural(pair.scored, "game")
        average = f", or {ahead / pair.scored:.1f} a game" if pair.scored > 1 else ""
        lines.append(
            Line(
                f"The spread: {names[pair.spread < 0]} is {plural(ahead, 'point')} up over {games}{average}."
            )
        )
    if pair.comeback:
        who, behind, game_id = pair.comeback
        lines.append(Line(f"The greatest comeback: {names[who]}, from {behind} behind.", game_id))
    lines += [each._replace(words=f"The best count: {each.words}.") for each in best[:1]]

    latest = sorted(pair.months.items(), reverse=True)[:_MONTHS_SHOWN]
    most = max((sum(wins) for _, wins in latest), default=0)
    months = [
        Month(f"{month_abbr[month]} {year}", wins, [round(100 * won / most, 1) for won in wins])
        for (year, month), wins in latest
    ]
    wins = [(name, each.ever.wins) for name, each in zip(names, players, strict=True)]
    return PairView(wins, lines, months, best if best[1:] else [])
