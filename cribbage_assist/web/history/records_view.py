"""Players' records as tables with a column for each player, and the question when two tallies clash."""

from collections.abc import Sequence
from typing import NamedTuple

from ...history.records import Record, Won
from ...history.rivalry import Tally
from ...store.tallies import Clash, mark_of


class Figure(NamedTuple):
    value: str
    aside: str = ""


_NONE = Figure("–")


class RecordsTable(NamedTuple):
    players: Sequence[Record]
    rows: list[tuple[str, list[Figure]]]


class ClashView(NamedTuple):
    here: Tally
    marks: list[str]
    """Of the tallies that an answer replaces."""
    offered: tuple[int, ...]
    """These wins, and those added together, are in the order of the names that are here."""
    together: tuple[int, ...]


def records_table(players: Sequence[Record]) -> RecordsTable:
    """A row for which nobody has a figure is left out."""
    columns = [_figures(record) for record in players]
    rows = [(label, [column[label] for column in columns]) for label in columns[0]]
    return RecordsTable(players, [row for row in rows if any(figure != _NONE for figure in row[1])])


def _figures(record: Record) -> dict[str, Figure]:
    best = record.best
    return {
        "Games won": _share(record.ever),
        "This year": _share(record.this_year),
        "This month": _share(record.this_month),
        "Winning streak": Figure(f"{record.streak:,}"),
        "Longest streak": Figure(f"{record.best_streak:,}"),
        "Skunks given": Figure(f"{record.skunks_given:,}"),
        "Skunks taken": Figure(f"{record.skunks_taken:,}"),
        "Average hand": _average(record.average_hand),
        "Average crib": _average(record.average_crib),
        "Best count": Figure(str(best.points), best.kind) if best else _NONE,
    }


def _share(won: Won) -> Figure:
    return Figure(f"{won.wins:,}", f"of\xa0{won.games:,}") if won.games else _NONE


def _average(points: float | None) -> Figure:
    return _NONE if points is None else Figure(f"{points:.1f}")


def clash_view(clash: Clash) -> ClashView:
    offered = clash.offered.wins_of(clash.here.names)
    together = tuple(map(sum, zip(clash.here.wins, offered, strict=True)))
    return ClashView(clash.here, [mark_of(clash.here), *clash.replacing], offered, together)
