"""A game as it is stored, and the one way that rows or a download become a game again."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from ..errors import CribbageError
from ..game.events import Entry, Moment, Pegged
from ..game.muggins.claims import taps_of
from ..game.replay import replay
from ..game.settings import Settings
from ..game.state import Game
from ..history.summary import Summary, summarize
from ..ids import Id
from .checks import Bounds, reader_for, require
from .codec import read_entry, read_moment, read_settings, write_event

MOST_ENTRIES = 5000
LONGEST_LOG = MOST_ENTRIES + 70  # The tap that fills a log may write several entries, and a rematch one more.
_read_id = reader_for(Id)

# An entry's number, its event as JSON, its time, its request and its phone, none of them checked.
Row = Sequence[Any]


@dataclass(frozen=True, slots=True)
class Saved:
    id: Id
    match: Id
    started: Moment
    settings: Settings
    """The settings that the game began with. Its log may have changed them since."""
    entries: tuple[Entry, ...] = ()
    follows: Id | None = None
    """For the first game of a new match, the `follows_id` of the game before it."""

    def open(self) -> "Opened":
        return Opened(self, replay(self.settings, self.entries))


class Opened(NamedTuple):
    saved: Saved
    game: Game

    def summarize(self) -> Summary:
        return summarize(self.game, self.saved.id, self.saved.match, self.saved.started)


def row_of(entry: Entry) -> Row:
    return entry.number, write_event(entry.event), entry.at, entry.request_id, entry.phone


def restore(
    game_id: Any, match: Any, started: Any, settings: Any, rows: Sequence[Row], follows: Any = None
) -> Opened:
    """Raises CribbageError, whose message is the cause, unless every screen could show this game."""
    _read_id(game_id, Bounds(), "id")
    _read_id(match, Bounds(), "match")
    _read_id(follows or game_id, Bounds(), "follows")
    read_moment(started, Bounds(), "started")
    require(len(rows) <= LONGEST_LOG, f"it has more than {MOST_ENTRIES:,} entries")
    agreed = read_settings(settings, Bounds(), "settings")
    opened = Saved(game_id, match, started, agreed, read_entries(agreed, rows), follows).open()
    check_open_call(opened.game)
    return opened


def check_open_call(game: Game) -> None:
    """Refuse a game whose open call is on a score that is not in it. Only an edited log can lead there."""
    if game.open_call:
        taps_of(game)


def read_entries(settings: Settings, rows: Sequence[Row], after: int = 0) -> tuple[Entry, ...]:
    seats, sides, entries = settings.seats, len(settings.sides), list[Entry]()
    for number, row in enumerate(rows, start=after + 1):
        try:
            require(type(row[0]) is int and row[0] == number, "the number is out of order")
            entry = read_entry(seats, sides, *row)
            if isinstance(peg := entry.event, Pegged) and peg.seat is not None:
                require(settings.side_of(peg.seat) == peg.side, "the seat is not on that side")
        except CribbageError as error:
            raise CribbageError(f"in entry {number}, {error}") from None
        entries.append(entry)
    return tuple(entries)
