"""The recap's chart of who was likelier to win, with a row for each deal, and what the margin was made of."""

from collections.abc import Sequence
from typing import NamedTuple

from ...game.events import Evidence
from ...game.state import Game
from ...history.recap import SideRecap, margin
from ...history.story import Chapter, chances_after, turning_point
from ..table.story import percent
from ..table.wording import short, short_side

# A chart of fewer deals than this says less than the chart of scores does.
_FEWEST_DEALS = 3
_PARTS = ("in hands and cribs", "in the play", "by muggins", "on the number keys")


class DealRow(NamedTuple):
    label: str
    likelier: str
    edge: tuple[float, float]
    """The first side's share of the row's width as the deal began and as it ended, out of 100."""
    is_cut_off: bool
    """The chances as it ended are not known, so the next row does not join it."""
    is_turning_point: bool
    facts: str
    counts: Sequence[tuple[str, int, Evidence | None]]


def deal_rows(game: Game, told: Sequence[Chapter]) -> list[DealRow]:
    turn, names = turning_point(game, told), [short(game.settings, seat) for seat in (0, 1)]
    rows = [
        _row(each, after, names, is_turning_point=each is turn)
        for each, after in zip(told, chances_after(game, told), strict=True)
    ]
    return rows if len(rows) >= _FEWEST_DEALS else []


def _row(
    deal: Chapter, after: Sequence[float] | None, names: list[str], *, is_turning_point: bool
) -> DealRow:
    likelier, scores, pegged = deal.chances.index(max(deal.chances)), deal.scores, deal.pegged
    return DealRow(
        label=f"Deal {deal.number}" if deal.number else f"At {scores[0]}–{scores[1]}",
        likelier=f"{names[likelier]} {percent(deal.chances[likelier])}",
        edge=(round(100 * deal.chances[0], 1), round(100 * (after or deal.chances)[0], 1)),
        is_cut_off=after is None,
        is_turning_point=is_turning_point,
        facts=f"{names[deal.dealer]} dealt. "
        + " ".join(f"{names[at]} went from {scores[at]} to {scores[at] + pegged[at]}." for at in (0, 1)),
        counts=[(f"{names[each.side]}’s {each.kind}", each.points, each.evidence) for each in deal.counts],
    )


def margin_told(game: Game, sides: list[SideRecap]) -> str:
    """Nothing is said if all the points were on the number keys, which do not say what they are for."""
    if (winner := game.winner) is None or len(sides) != 2:
        return ""
    parts = margin(sides[winner], sides[1 - winner])
    if not any(parts[:-1]):
        return ""
    told = [
        f"{abs(part)} {'more' if part > 0 else 'fewer'} {where}"
        for part, where in sorted(zip(parts, _PARTS, strict=True), reverse=True)
        if part
    ]
    return f"{short_side(game.settings, winner)} won by {sum(parts)}: {', '.join(told)}."
