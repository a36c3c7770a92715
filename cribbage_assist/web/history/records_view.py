"""Players' records as tables with a column for each player."""

from collections.abc import Sequence
from datetime import datetime
from typing import NamedTuple

from ...history.pair import pair_of
from ...history.records import Record, Won, records
from ...history.rivalry import latest_pair, players_of, settings_of
from ...history.summary import Summary
from ...history.tallies import Tally
from ..table.wording import short_names
from .pair_view import PairView, pair_view


class Figure(NamedTuple):
    value: str
    aside: str = ""


_NONE = Figure("–")


class RecordsTable(NamedTuple):
    players: Sequence[Record]
    rows: list[tuple[str, list[Figure]]]

    @property
    def headings(self) -> tuple[str, ...]:
        """Names short enough to head a column. A table of one player has none."""
        return short_names(tuple(each.name for each in self.players)) if self.players[1:] else ()


class Opponent(NamedTuple):
    name: str
    won: int
    lost: int
    pair: tuple[str, ...]
    """Both names, if the two have played each other with nobody else, and so have a table of their own."""


class RecordsView(NamedTuple):
    head_to_head: RecordsTable | None
    pair: PairView | None
    """Its story, if it is between two players."""
    everyone: list[tuple[RecordsTable, list[Opponent]]]
    """Each player's record in all games. It is empty if that would only repeat the first table."""


def records_view(
    games: list[Summary], tallies: list[Tally], names: Sequence[str], now: datetime
) -> RecordsView:
    """The first table is for these players, or else the latest pair, over the games between just them."""
    players = players_of(names or latest_pair(games[::-1], tallies))
    # Many games have the same names, so each set of names is compared only once.
    tables = {names: players_of(names) for names in {each.names for each in settings_of(games, tallies)}}
    own_games = [game for game in games if tables[game.settings.names] == players]
    pair_games = [game for game in own_games if game.settings.seats == 2]
    rivals = records(own_games, [each for each in tallies if players_of(each.names) == players], now)
    groups = set(tables.values())
    everyone = {} if groups == {players} else records(games, tallies, now)

    def opponent(record: Record, key: str) -> Opponent:
        pair = (record.name, everyone[key].name)
        return Opponent(
            pair[1], record.beat[key], record.lost_to[key], pair if players_of(pair) in groups else ()
        )

    return RecordsView(
        _table(list(rivals.values())) if rivals else None,
        pair_view(list(rivals.values()), pair_of(pair_games, next(iter(rivals))))
        if len(rivals) == 2
        else None,
        [(_table([each]), [opponent(each, key) for key in each.opponents]) for each in everyone.values()],
    )


def _table(players: Sequence[Record]) -> RecordsTable:
    """A row for which nobody has a figure, or all have 0, is left out."""
    columns = [_figures(record) for record in players]
    rows = [(label, [column[label] for column in columns]) for label in columns[0]]
    return RecordsTable(players, [row for row in rows if set(row[1]) - {_NONE, Figure("0")}])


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
        "Pegged in each play": _average(record.in_plays / record.plays if record.plays else None),
        "Best count": Figure(str(best.points), best.kind) if best else _NONE,
    }


def _share(won: Won) -> Figure:
    return Figure(f"{won.wins:,}", f"of\xa0{won.games:,}") if won.games else _NONE


def _average(points: float | None) -> Figure:
    return _NONE if points is None else Figure(f"{points:.1f}")
