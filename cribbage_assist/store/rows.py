"""One game's rows, read and written inside a transaction."""

import sqlite3
from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple

from ..errors import CribbageError
from ..history.rivalry import rivals_key, side_key
from ..history.summary import Result, Summary
from ..ids import follows_id, rematch_id, watch_id
from .checks import cause_of
from .codec import loads, pack, write
from .saved import Opened, Row, Saved, restore, row_of


class NoSuchGameError(LookupError):
    pass


class DamagedGameError(Exception):
    """One stored game cannot be read. The message says where in it the damage is."""


class Fetched(NamedTuple):
    """A game's rows, still unchecked. Checking and folding them is slow, so it can wait for the commit."""

    head: tuple[Any, ...]
    entries: list[Row]

    def open(self) -> Opened:
        game_id, match, started, settings, follows = self.head
        try:
            return restore(game_id, match, started, loads(settings), self.entries, follows)
        except CribbageError as error:
            raise DamagedGameError(
                f"This game is damaged, and cannot be opened: {cause_of(error)}."
            ) from error


def find(db: sqlite3.Connection, game_id: str) -> int | None:
    row = db.execute("SELECT key FROM games WHERE id = ?", (game_id,)).fetchone()
    return int(row[0]) if row else None


def key_of(db: sqlite3.Connection, game_id: str) -> int:
    if (key := find(db, game_id)) is None:
        raise NoSuchGameError
    return key


def fetch(db: sqlite3.Connection, key: int) -> Fetched:
    query = "SELECT id, match_id, started, settings, follows FROM games WHERE key = ?"
    if (head := db.execute(query, (key,)).fetchone()) is None:
        raise NoSuchGameError
    query = "SELECT number, event, at, request_id, phone FROM entries WHERE game = ? ORDER BY number"
    return Fetched(head, db.execute(query, (key,)).fetchall())


def put(db: sqlite3.Connection, saved: Saved, summary: Summary, entries: Sequence[Row] = ()) -> int:
    """Store a whole game in place of any with its id, and return its key. Its log may come as `entries`."""
    db.execute(
        """INSERT INTO games (id, watch_id, match_id, started, settings, follows) VALUES (?, ?, ?, ?, ?, ?)
        ON CONFLICT (id) DO UPDATE SET (match_id, started, settings, follows)
            = (excluded.match_id, excluded.started, excluded.settings, excluded.follows)""",
        (saved.id, watch_id(saved.id), saved.match, saved.started, write(saved.settings), saved.follows),
    )
    key = key_of(db, saved.id)
    db.execute("DELETE FROM entries WHERE game = ?", (key,))
    extend(db, key, entries or map(row_of, saved.entries), summary)
    return key


def extend(db: sqlite3.Connection, key: int, entries: Iterable[Row], summary: Summary) -> None:
    db.executemany("INSERT INTO entries VALUES (?, ?, ?, ?, ?, ?)", [(key, *row) for row in entries])
    keep_summary(db, key, summary)


def keep_summary(db: sqlite3.Connection, key: int, summary: Summary) -> None:
    winner = side_key(summary.settings, outcome.winner) if (outcome := summary.outcome) else None
    values = (key, rivals_key(summary.settings), winner, pack(summary), summary.changed, bool(summary.day))
    db.execute("INSERT OR REPLACE INTO summaries VALUES (?, ?, ?, ?, ?, ?)", values)
    db.execute("DELETE FROM results WHERE id = ? AND changed <= ?", (summary.id, summary.changed))
    if outcome:
        keep_result(db, summary.result)


def keep_result(db: sqlite3.Connection, result: Result) -> None:
    """Keep the result for its match, in case the game is deleted or damaged, unless a newer one is kept."""
    db.execute(
        """INSERT INTO results VALUES (?, ?, ?, ?) ON CONFLICT (id) DO UPDATE
        SET (match_id, result, changed) = (excluded.match_id, excluded.result, excluded.changed)
        WHERE excluded.changed > changed""",
        (result.id, result.match, write(result), result.changed),
    )


def join(
    db: sqlite3.Connection,
    browser_id: str,
    key: int,
    opened: float,
    *,
    keeps_cookies: bool = True,
    is_own: bool = False,
) -> None:
    """Put a game on a browser's list. `is_own` says that it started the game, and is never cleared here."""
    query = """INSERT INTO members VALUES (?, ?, ?, ?, ?)
        ON CONFLICT (browser, game) DO UPDATE SET (opened, is_sure) = (excluded.opened, excluded.is_sure)"""
    db.execute(query, (browser_id, key, opened, keeps_cookies, is_own))


def next_game(db: sqlite3.Connection, game_id: str) -> tuple[str, bool] | None:
    """The id of the game that followed this one, and whether it is in the same match."""
    query = """SELECT id, match_id = (SELECT match_id FROM games WHERE id = ?) FROM games
        WHERE follows = ? OR id = ? ORDER BY key"""
    row = db.execute(query, (game_id, follows_id(game_id), next_in_match(db, game_id))).fetchone()
    return (str(row[0]), bool(row[1])) if row else None


def next_in_match(db: sqlite3.Connection, game_id: str) -> str:
    """The id for a rematch. It skips any id that a deleted game's result still holds in the match."""
    next_id = rematch_id(game_id)
    while (
        find(db, next_id) is None and db.execute("SELECT 1 FROM results WHERE id = ?", (next_id,)).fetchone()
    ):
        next_id = rematch_id(next_id)
    return next_id


def erase_if_unwanted(db: sqlite3.Connection, key: int) -> None:
    """Erase a game that no browser has. Its match keeps its result until the match's last game is erased."""
    if db.execute("SELECT 1 FROM members WHERE game = ? AND is_sure", (key,)).fetchone():
        return
    query = "SELECT id, match_id, started, changed FROM games LEFT JOIN summaries ON game = key WHERE key = ?"
    game_id, match, started, changed = db.execute(query, (key,)).fetchone()
    db.execute("DELETE FROM games WHERE key = ?", (key,))
    others = [begun for (begun,) in db.execute("SELECT started FROM games WHERE match_id = ?", (match,))]
    # Drop the result too if the game had changed since it was stored, or if another version of the game (one
    # with the same start time) is still in the match.
    db.execute(
        "DELETE FROM results WHERE id = ? AND (changed < ? OR ?)", (game_id, changed, started in others)
    )
    if not others:
        db.execute("DELETE FROM results WHERE match_id = ?", (match,))
