"""The games and their logs."""

import sqlite3
import time
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

from cattrs import BaseValidationError

from ..errors import CribbageError
from ..game.events import Entry, EntryNumber, Event, Rematched
from ..game.replay import advance, replay
from ..game.settings import Settings
from ..game.state import Game
from ..history.summary import Summary, summarize
from .codec import read_event, read_settings, write_event, write_settings
from .database import DAMAGED, Database, StorageError
from .ids import match_id, new_id, rematch_id, watch_id

MOST_ENTRIES = 5000

VERSION = "(SELECT coalesce(max(number), 0) FROM entries WHERE game = key)"


class NoSuchGameError(LookupError):
    pass


@dataclass(frozen=True, slots=True)
class Saved:
    """A game as it is stored and downloaded."""

    id: str
    match: str
    started: float
    settings: Settings
    entries: tuple[Entry, ...] = ()

    def replay(self) -> Game:
        return replay(self.settings, self.entries)


class Listed(NamedTuple):
    id: str
    started: float
    summary: Summary


class Games:
    def __init__(self, database: Database) -> None:
        self._database = database
        # Keys are never reused and logs only grow, so a key and a version name one state for good.
        self._summary = lru_cache(maxsize=4096)(self._summarize)

    def start(self, settings: Settings, browser: str, requests: Sequence[str] = ()) -> str:
        """Start a game, unless one of these `requests` already has. Returns its id."""
        with self._database.transaction(write=True) as db:
            for request in requests:
                query = "SELECT key, id FROM starts JOIN games ON key = game WHERE request = ?"
                if row := db.execute(query, (request,)).fetchone():
                    join(db, browser, row[0])
                    return str(row[1])
            game_id = new_id()
            key = insert(db, Saved(game_id, match_id(game_id), time.time(), settings))
            db.executemany("INSERT INTO starts VALUES (?, ?)", [(request, key) for request in requests])
            join(db, browser, key)
            return game_id

    def rematch(self, game_id: str, settings: Settings, browser: str, *, new_match: bool) -> str:
        """Start the game that follows this one, or join it if another phone got there first."""
        next_id = rematch_id(game_id)
        with self._database.transaction(write=True) as db:
            key = key_of(db, game_id)
            last = read(db, key)
            try:
                next_key = key_of(db, next_id)
            except NoSuchGameError:
                match = match_id(next_id) if new_match else last.match
                next_key = insert(db, Saved(next_id, match, max(time.time(), last.started), settings))
                extend(db, key, [Entry(EntryNumber(len(last.entries) + 1), Rematched(), time.time())])
            join(db, browser, next_key)
        return next_id

    def load(self, game_id: str) -> Saved:
        with self._database.transaction() as db:
            return read(db, key_of(db, game_id))

    def last_entry(self, game_id: str) -> tuple[int, float]:
        """Its number and time, or zeros for an empty log."""
        query = "SELECT number, at FROM entries WHERE game = ? ORDER BY number DESC LIMIT 1"
        with self._database.transaction() as db:
            number, at = db.execute(query, (key_of(db, game_id),)).fetchone() or (0, 0.0)
        return number, at

    def watched(self, watching: str) -> str:
        """The game behind a watch link."""
        return self._one("SELECT id FROM games WHERE watch_id = ?", watching)

    def append(
        self,
        game_id: str,
        decide: Callable[[Game], list[Event]],
        *,
        request_id: str | None,
        phone: str,
        at: float,
    ) -> tuple[Saved, Game]:
        """Load, fold, decide and append, as one transaction. A repeated request changes nothing."""
        with self._database.transaction(write=True) as db:
            key = key_of(db, game_id)
            saved = read(db, key)
            game = saved.replay()
            if request_id and any(entry.request_id == request_id for entry in game.log):
                return saved, game
            if game.version >= MOST_ENTRIES:
                raise CribbageError(f"A game holds at most {MOST_ENTRIES:,} entries. Start a new one.")
            events = decide(game)
            # Undo knows entries that were written together by their request.
            request_id = request_id or (new_id() if len(events) > 1 else None)
            entries = [
                Entry(EntryNumber(number), event, at, request_id, phone)
                for number, event in enumerate(events, start=game.version + 1)
            ]
            extend(db, key, entries)
        return saved, advance(game, entries)

    def count_in_match(self, match: str) -> int:
        return int(self._one("SELECT count(*) FROM games WHERE match_id = ?", match))

    def in_match(self, match: str) -> list[Listed]:
        return self.listed("WHERE match_id = ? ORDER BY started, key", match)

    def listed(self, clauses: str, *values: object) -> list[Listed]:
        with self._database.transaction() as db:
            rows = db.execute(f"SELECT id, started, key, {VERSION} FROM games {clauses}", values).fetchall()
        return [
            Listed(game_id, started, summary)
            for game_id, started, key, version in rows
            if (summary := self._summary(key, version))
        ]

    def _summarize(self, key: int, version: int) -> Summary | None:
        with self._database.transaction() as db:
            try:
                saved = read(db, key)
            except (NoSuchGameError, StorageError):
                return None  # One game that is gone or unreadable must not hide the rest.
        return summarize(replay(saved.settings, saved.entries[:version]))

    def _one(self, query: str, value: str) -> str:
        with self._database.transaction() as db:
            row = db.execute(query, (value,)).fetchone()
        if row is None:
            raise NoSuchGameError
        return str(row[0])


def key_of(db: sqlite3.Connection, game_id: str) -> int:
    row = db.execute("SELECT key FROM games WHERE id = ?", (game_id,)).fetchone()
    if row is None:
        raise NoSuchGameError
    return int(row[0])


def read(db: sqlite3.Connection, key: int) -> Saved:
    row = db.execute("SELECT id, match_id, started, settings FROM games WHERE key = ?", (key,)).fetchone()
    if row is None:
        raise NoSuchGameError
    game_id, match, started, settings = row
    query = "SELECT number, event, at, request_id, phone FROM entries WHERE game = ? ORDER BY number"
    rows = db.execute(query, (key,)).fetchall()
    try:
        entries = tuple([Entry(number, read_event(event), *rest) for number, event, *rest in rows])
        return Saved(game_id, match, started, read_settings(settings), entries)
    except (ValueError, KeyError, TypeError, BaseValidationError) as error:
        raise StorageError(DAMAGED) from error


def insert(db: sqlite3.Connection, saved: Saved) -> int:
    db.execute(
        "INSERT INTO games (id, watch_id, match_id, started, settings) VALUES (?, ?, ?, ?, ?)",
        (saved.id, watch_id(saved.id), saved.match, saved.started, write_settings(saved.settings)),
    )
    key = key_of(db, saved.id)
    extend(db, key, saved.entries)
    return key


def extend(db: sqlite3.Connection, key: int, entries: Iterable[Entry]) -> None:
    db.executemany(
        "INSERT INTO entries VALUES (?, ?, ?, ?, ?, ?)",
        [(key, e.number, write_event(e.event), e.at, e.request_id, e.phone) for e in entries],
    )


def join(db: sqlite3.Connection, browser: str, key: int, opened: float | None = None) -> None:
    db.execute("INSERT OR REPLACE INTO members VALUES (?, ?, ?)", (browser, key, opened or time.time()))
