"""What belongs to one browser: the games it started or joined, and its learned deck."""

import sqlite3
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import replace

from . import games
from .codec import write_settings
from .database import Database
from .games import Games, Listed, NoSuchGameError, Saved
from .ids import derived_id, match_id

_OWN = "JOIN members ON game = key WHERE browser = ?"


class Shelf:
    def __init__(self, database: Database, all_games: Games, browser: str) -> None:
        self._database = database
        self._games = all_games
        self.browser = browser

    def open(self, game_id: str) -> None:
        """Join a game, or bring it to the top of the list."""
        with self._database.transaction() as db:
            key = games.key_of(db, game_id)
            query = "SELECT game FROM members WHERE browser = ? ORDER BY opened DESC LIMIT 1"
            if db.execute(query, (self.browser,)).fetchone() == (key,):
                return
        with self._database.transaction(write=True) as db:
            games.join(db, self.browser, games.key_of(db, game_id))

    def recent(self, most: int) -> list[Listed]:
        return self._games.listed(f"{_OWN} ORDER BY opened DESC LIMIT ?", self.browser, most)

    def history(self, most: int = -1, skip: int = 0) -> list[Listed]:
        """Newest first."""
        clauses = f"{_OWN} ORDER BY started DESC, key DESC LIMIT ? OFFSET ?"
        return self._games.listed(clauses, self.browser, most, skip)

    def size(self) -> int:
        with self._database.transaction() as db:
            return int(
                db.execute("SELECT count(*) FROM members WHERE browser = ?", (self.browser,)).fetchone()[0]
            )

    def saved(self) -> Iterator[Saved]:
        """Oldest first, each in a transaction of its own, so that a download holds up no peg."""
        with self._database.transaction() as db:
            ids = db.execute(f"SELECT id FROM games {_OWN} ORDER BY started, key", (self.browser,)).fetchall()
        for (game_id,) in ids:
            with suppress(NoSuchGameError):
                yield self._games.load(game_id)

    def delete(self, game_id: str) -> None:
        """Take a game off this shelf, and erase it if it is on no other."""
        with self._database.transaction(write=True) as db:
            key = games.key_of(db, game_id)
            if db.execute("DELETE FROM members WHERE browser = ? AND game = ?", (self.browser, key)).rowcount:
                orphan = "NOT EXISTS (SELECT 1 FROM members WHERE game = key)"
                db.execute(f"DELETE FROM games WHERE key = ? AND {orphan}", (key,))

    def copy_from(self, other: "Shelf") -> None:
        with self._database.transaction(write=True) as db:
            both = (self.browser, other.browser)
            db.execute(
                "INSERT OR IGNORE INTO members SELECT ?, game, opened FROM members WHERE browser = ?", both
            )
            db.execute("INSERT OR REPLACE INTO decks SELECT ?, glyphs FROM decks WHERE browser = ?", both)

    def load(self, downloaded: Iterable[Saved]) -> int:
        """Add games, all or none. Returns how many were new to this browser or brought up to date."""
        changed = 0
        with self._database.transaction(write=True) as db:
            for saved in downloaded:
                key, has_grown = _merge(db, saved)
                query = "SELECT 1 FROM members WHERE browser = ? AND game = ?"
                is_new = not db.execute(query, (self.browser, key)).fetchone()
                if is_new:
                    games.join(db, self.browser, key, opened=saved.started)
                changed += is_new or has_grown
        return changed

    def deck(self) -> bytes | None:
        with self._database.transaction() as db:
            row = db.execute("SELECT glyphs FROM decks WHERE browser = ?", (self.browser,)).fetchone()
        return bytes(row[0]) if row else None

    def keep_deck(self, glyphs: bytes | None) -> None:
        with self._database.transaction(write=True) as db:
            db.execute("DELETE FROM decks WHERE browser = ?", (self.browser,))
            if glyphs:
                db.execute("INSERT INTO decks VALUES (?, ?)", (self.browser, glyphs))


def _merge(db: sqlite3.Connection, saved: Saved) -> tuple[int, bool]:
    """Store a downloaded game without losing or repeating anything. Returns its key, and if it grew."""
    try:
        key = games.key_of(db, saved.id)
    except NoSuchGameError:
        return games.insert(db, saved), True
    stored = games.read(db, key)
    shared = zip(stored.entries, saved.entries, strict=False)
    fork = next((theirs for ours, theirs in shared if ours != theirs), None)
    if fork is None and stored.settings == saved.settings:
        further = saved.entries[len(stored.entries) :]
        games.extend(db, key, further)
        return key, bool(further)
    # Played on in both places, so both are kept. The copy's id follows from where they parted,
    # which makes loading it again find the copy.
    copy = derived_id("copy", saved.id, write_settings(saved.settings), repr(fork))
    return _merge(db, replace(saved, id=copy, match=match_id(copy)))
