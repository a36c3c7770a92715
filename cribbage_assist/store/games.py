"""The games and their logs."""

import random
import time
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import replace
from typing import Any

from ..errors import CribbageError
from ..game.events import Entry, EntryNumber, Event, Rematched
from ..game.replay import advance
from ..game.settings import Settings
from ..game.state import Game
from ..history.recorded import corrected
from ..ids import follows_id, match_id, new_id
from . import rows
from .browser import Browser
from .checks import Bounds, cause_of, is_moment
from .codec import loads, read_settings
from .database import Database, StorageError
from .old_logs import mark_among
from .rows import DamagedGameError, NoSuchGameError
from .saved import MOST_ENTRIES, Opened, Saved, check_open_call, read_entries, row_of


class Games:
    def __init__(self, database: Database) -> None:
        self._database = database

    def start(
        self, settings: Settings, browser: Browser, requests: Sequence[str] = (), *,
        events: Sequence[Event] = (), started: float | None = None,
    ) -> str:  # fmt: skip
        """Start a game and return its id. If one of these `requests` has started one, return that one's."""
        now = time.time()
        log = tuple(Entry(EntryNumber(number), event, now) for number, event in enumerate(events, start=1))
        with self._database.transaction(write=True) as db:
            for request in requests:
                query = "SELECT id FROM starts JOIN games ON key = game WHERE request = ?"
                if row := db.execute(query, (request,)).fetchone():
                    return str(row[0])
            saved = Saved(
                game_id := new_id(), match_id(game_id), now if started is None else started, settings, log
            )
            key = browser.begin(db, saved)
            db.executemany("INSERT INTO starts VALUES (?, ?)", [(request, key) for request in requests])
            return game_id

    def rematch(self, game_id: str, settings: Settings, browser: Browser, *, new_match: bool) -> str:
        """Start the game that follows this one, unless another phone got there first. Returns its id."""
        with self._database.transaction(write=True) as db:
            last = rows.fetch(db, key := rows.key_of(db, game_id)).open()
            if begun := rows.next_game(db, game_id):
                return begun[0]
            # A match's games are ordered, and told apart, by their start times. So a rematch starts after
            # the last game even if the clock has gone back, and the random step keeps it distinct from a
            # rematch that another host begins.
            started = max(time.time(), last.saved.started + random.uniform(0.001, 0.1))
            if new_match:  # A new match gets a random id, so that a link to the last match cannot open it.
                saved = Saved(
                    next_id := new_id(), match_id(next_id), started, settings, (), follows_id(game_id)
                )
            else:
                saved = Saved(rows.next_in_match(db, game_id), last.saved.match, started, settings)
            browser.begin(db, saved)
            if not last.game.has_rematch:
                entry = Entry(EntryNumber(last.game.version + 1), Rematched(), time.time())
                rows.extend(db, key, [row_of(entry)], last.summarize())
        return saved.id

    def next_game(self, game_id: str) -> tuple[str, bool] | None:
        with self._database.transaction() as db:
            return rows.next_game(db, game_id)

    def correct_result(
        self, game_id: str, settings: Settings, events: Sequence[Event], started: float
    ) -> None:
        """Replace a recorded result, which keeps its id."""
        with self._database.transaction(write=True) as db:
            saved, game = rows.fetch(db, rows.key_of(db, game_id)).open()
            settings, log = corrected(saved.settings, game, settings, events, time.time())
            saved = replace(saved, started=started, settings=settings, entries=log)
            rows.put(db, saved, saved.open().summarize())

    def load(self, game_id: str) -> Opened:
        with self._database.transaction() as db:
            fetched = rows.fetch(db, key := rows.key_of(db, game_id))
        try:
            return fetched.open()
        except DamagedGameError:
            # A failing disk can change a log without firing the trigger that drops its summary. Drop the
            # summary here, so that lists show the game as damaged too.
            with suppress(StorageError), self._database.transaction(write=True) as db:
                db.execute("DELETE FROM summaries WHERE game = ?", (key,))
            raise

    def seating(self, game_id: str) -> Settings:
        """The settings that a game began with, whose seats and sides never change. Its log is not read."""
        try:
            (text,) = self._one("SELECT settings FROM games WHERE id = ?", game_id)
            settings: Settings = read_settings(loads(text), Bounds(), "settings")
        except CribbageError:
            return self.load(game_id).game.settings  # This reports the damage.
        return settings

    def last_entry(self, game_id: str) -> tuple[str, int, float]:
        """The game's match, and its last entry's number and time, or zeros if it has none to read."""
        query = """SELECT match_id, number, at FROM games LEFT JOIN entries ON game = key
            WHERE id = ? ORDER BY number DESC LIMIT 1"""
        match, number, at = self._one(query, game_id)
        return (match, number, at) if is_moment(at) else (match, 0, 0.0)

    def watched(self, watching: str) -> str:
        """The game behind a watch link."""
        return str(self._one("SELECT id FROM games WHERE watch_id = ?", watching)[0])

    def append(
        self,
        game_id: str,
        decide: Callable[[Game, str], list[Event]],
        *,
        request_id: str | None,
        phone: str,
        at: float,
    ) -> Opened:
        """Load, fold, decide and append, as one transaction. A repeated request changes nothing.

        `decide` is given the game, and the mark that this phone has in it.
        """
        with self._database.transaction(write=True) as db:
            key = rows.key_of(db, game_id)
            saved, game = opened = rows.fetch(db, key).open()
            if request_id and any(entry.request_id == request_id for entry in game.log):
                return opened
            if game.version >= MOST_ENTRIES:
                raise CribbageError(f"A game holds at most {MOST_ENTRIES:,} entries. Start a new one.")
            phone = mark_among((entry.phone for entry in game.log), phone)
            events = decide(game, phone)
            # Undo finds the entries that were written together by their shared request id.
            request_id = request_id or (new_id() if len(events) > 1 else None)
            new = [
                row_of(Entry(EntryNumber(number), event, at, request_id, phone))
                for number, event in enumerate(events, start=game.version + 1)
            ]
            # They are read back first, so that nothing is stored which would make the game unreadable.
            try:
                game = advance(game, read_entries(saved.settings, new, after=game.version))
                check_open_call(game)
            except CribbageError as error:
                raise CribbageError(f"That cannot be stored: {cause_of(error)}.") from None
            opened = Opened(replace(saved, entries=game.log), game)
            rows.extend(db, key, new, opened.summarize())
        return opened

    def _one(self, query: str, value: str) -> tuple[Any, ...]:
        with self._database.transaction() as db:
            row: tuple[Any, ...] | None = db.execute(query, (value,)).fetchone()
        if row is None:
            raise NoSuchGameError
        return row
