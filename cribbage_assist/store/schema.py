"""The numbered schema. A released migration is never edited: add the next one."""

import json
import sqlite3
from collections.abc import Callable
from contextlib import suppress

from .upgrade import WRONG_SHAPE, upgrade_from_2, upgrade_log, upgrade_tally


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


def _upgrade_tallies(db: sqlite3.Connection) -> None:
    """Give each tally an id.

    Loading an old download could add a second copy of a tally whose player had been renamed. Both copies get
    the same id here, and the one that was stored first, with the corrected name, is kept.
    """
    for browser, text in db.execute(
        "SELECT browser, CAST(notebook AS BLOB) FROM notebooks ORDER BY rowid"
    ).fetchall():
        with suppress(*WRONG_SHAPE):
            tally = upgrade_tally(json.loads(text))
            values = (browser, tally["ids"][0], float(tally["written"]), json.dumps(tally))
            db.execute("INSERT OR IGNORE INTO tallies VALUES (?, ?, ?, ?)", values)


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
    (
        "DELETE FROM summaries",
        "ALTER TABLE summaries ADD COLUMN is_recorded INTEGER NOT NULL DEFAULT 0",
        "ALTER TABLE games RENAME COLUMN repeats TO follows",
        "UPDATE games SET follows = NULL",
        "CREATE INDEX games_by_follows ON games (follows)",
        # Releases 1 and 2 put a second version of a game in a match of its own. It has the same first entry.
        """UPDATE games SET match_id = coalesce((
            SELECT first.match_id FROM games AS first
            JOIN entries AS ours ON ours.game = games.key AND ours.number = 1
            JOIN entries AS theirs ON theirs.game = first.key AND theirs.number = 1
            WHERE first.started = games.started AND (ours.at, ours.event) = (theirs.at, theirs.event)
            ORDER BY first.key), match_id)""",
        # Whether the browser started or loaded the game. Doing either set `opened` to the game's start, and a
        # game's only browser must have done one. The log shows which other browsers pegged in it.
        "ALTER TABLE members ADD COLUMN is_own INTEGER NOT NULL DEFAULT 0",
        """UPDATE members SET is_own = opened IS (SELECT started FROM games WHERE key = game)
            OR NOT EXISTS (SELECT 1 FROM members AS other
                WHERE other.game = members.game AND other.browser != members.browser)""",
        """CREATE TABLE tallies (
            browser TEXT NOT NULL,
            id TEXT NOT NULL,
            written REAL NOT NULL,
            tally TEXT NOT NULL,
            PRIMARY KEY (browser, id)
        )""",
        _upgrade_tallies,
        "DROP TABLE notebooks",
        """CREATE TABLE deletions (
            browser TEXT NOT NULL,
            id TEXT NOT NULL,
            at REAL NOT NULL,
            PRIMARY KEY (browser, id)
        ) WITHOUT ROWID""",
    ),
    ("DELETE FROM summaries",),
)
