"""The numbered schema. A released migration is never edited: add the next one."""

import json
import sqlite3
from collections.abc import Callable
from contextlib import suppress

from .upgrade import WRONG_SHAPE, upgrade_from_2, upgrade_log


def _upgrade_logs(db: sqlite3.Connection) -> None:
    query = "SELECT number, CAST(event AS BLOB), deal, at, request_id, phone FROM old_entries WHERE game = ?"
    for key, settings in db.execute("SELECT key, CAST(settings AS BLOB) FROM games").fetchall():
        # A damaged game is copied as it is, so that it does not hold up the rest.
        with suppress(*WRONG_SHAPE):
            old = [
                {
                    "number": n,
                    "event": json.loads(event),
                    "deal": deal,
                    "at": at,
                    "request_id": request,
                    "phone": phone,
                }
                for n, event, deal, at, request, phone in db.execute(f"{query} ORDER BY number", (key,))
            ]
            rows = [
                (key, new["number"], json.dumps(new["event"]), new["at"], new["request_id"], new["phone"])
                for place, new in enumerate(upgrade_log(json.loads(settings), old))
                if place >= len(old) or new["event"] != old[place]["event"]
            ]
            db.executemany("INSERT OR REPLACE INTO entries VALUES (?, ?, ?, ?, ?, ?)", rows)


def _upgrade_events(db: sqlite3.Connection) -> None:
    query = "SELECT number, CAST(event AS BLOB), at FROM entries WHERE game = ? ORDER BY number"
    for (key,) in db.execute("SELECT key FROM games").fetchall():
        with suppress(*WRONG_SHAPE):
            old = [
                {"number": n, "event": json.loads(event), "at": at}
                for n, event, at in db.execute(query, (key,))
            ]
            changed = [new for was, new in zip(old, upgrade_from_2(old), strict=True) if new != was]
            values = [(json.dumps(new["event"]), key, new["number"]) for new in changed]
            db.executemany("UPDATE entries SET event = ? WHERE game = ? AND number = ?", values)


# `PRAGMA user_version` is the number of these that have run.
MIGRATIONS: tuple[tuple[str | Callable[[sqlite3.Connection], None], ...], ...] = (
    (
        """CREATE TABLE games (
            key INTEGER PRIMARY KEY AUTOINCREMENT,
            id TEXT NOT NULL UNIQUE,
            watch_id TEXT NOT NULL UNIQUE,
            match_id TEXT NOT NULL,
            started REAL NOT NULL,
            settings TEXT NOT NULL
        )""",
        "CREATE INDEX games_by_match ON games (match_id, started)",
        """CREATE TABLE entries (
            game INTEGER NOT NULL REFERENCES games ON DELETE CASCADE,
            number INTEGER NOT NULL,
            event TEXT NOT NULL,
            deal INTEGER NOT NULL,
            at REAL NOT NULL,
            request_id TEXT,
            phone TEXT NOT NULL,
            PRIMARY KEY (game, number)
        ) WITHOUT ROWID""",
        """CREATE TABLE members (
            browser TEXT NOT NULL,
            game INTEGER NOT NULL REFERENCES games ON DELETE CASCADE,
            opened REAL NOT NULL,
            PRIMARY KEY (browser, game)
        ) WITHOUT ROWID""",
        "CREATE INDEX members_by_recency ON members (browser, opened)",
        "CREATE INDEX members_by_game ON members (game)",
        # The requests that started games, so that a repeat starts no other.
        """CREATE TABLE starts (
            request TEXT PRIMARY KEY,
            game INTEGER NOT NULL REFERENCES games ON DELETE CASCADE
        ) WITHOUT ROWID""",
        "CREATE INDEX starts_by_game ON starts (game)",
        "CREATE TABLE decks (browser TEXT PRIMARY KEY, glyphs BLOB NOT NULL)",
    ),
    (
        "ALTER TABLE entries RENAME TO old_entries",
        """CREATE TABLE entries (
            game INTEGER NOT NULL REFERENCES games ON DELETE CASCADE,
            number INTEGER NOT NULL,
            event TEXT NOT NULL,
            at REAL NOT NULL,
            request_id TEXT,
            phone TEXT NOT NULL,
            PRIMARY KEY (game, number)
        ) WITHOUT ROWID""",
        # A row that damage has parted from its game, or emptied, would otherwise stop the migration.
        """INSERT OR IGNORE INTO entries SELECT game, number, event, at, request_id, phone FROM old_entries
            WHERE game IN (SELECT key FROM games)""",
        _upgrade_logs,
        "DROP TABLE old_entries",
    ),
    (
        # Each summary can be made again from its game. A change to what `summarize` gives needs a migration
        # that empties this table.
        """CREATE TABLE summaries (
            game INTEGER PRIMARY KEY REFERENCES games ON DELETE CASCADE,
            rivals TEXT NOT NULL,
            winner TEXT,
            packed BLOB NOT NULL
        )""",
        # Whatever changes a game, even another program, drops its summary, so that no list is out of date.
        *(
            f"""CREATE TRIGGER drop_summary_{place} AFTER {change}
                BEGIN DELETE FROM summaries WHERE game = {game}; END"""
            for place, (change, game) in enumerate(
                (
                    ("INSERT ON entries", "new.game"),
                    ("UPDATE ON entries", "old.game"),
                    ("DELETE ON entries", "old.game"),
                    ("UPDATE ON games", "old.key"),
                )
            )
        ),
        # What a match keeps of its games that are not stored here.
        "CREATE TABLE results (id TEXT PRIMARY KEY, match_id TEXT NOT NULL, result TEXT NOT NULL)",
        "CREATE INDEX results_by_match ON results (match_id)",
        """CREATE TABLE notebooks (
            browser TEXT NOT NULL,
            rivals TEXT NOT NULL,
            written REAL NOT NULL,
            notebook TEXT NOT NULL,
            PRIMARY KEY (browser, rivals)
        )""",
    ),
    (_upgrade_events, "DELETE FROM summaries"),
    (
        "ALTER TABLE games ADD COLUMN repeats TEXT",
        "CREATE INDEX games_by_start ON games (started)",
        # A browser that sent no cookie may never come back, and must not stop a game from being erased.
        "ALTER TABLE members ADD COLUMN is_sure INTEGER NOT NULL DEFAULT 1",
        "ALTER TABLE results ADD COLUMN changed REAL NOT NULL DEFAULT 0",
        # Summing the games up again also gives each finished game its row in `results`.
        "DELETE FROM summaries",
        "ALTER TABLE summaries ADD COLUMN changed REAL NOT NULL DEFAULT 0",
    ),
)
