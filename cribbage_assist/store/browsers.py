"""What belongs to one browser: the games it started or joined, its notebooks and its learned deck."""

import sqlite3
import time
from collections.abc import Iterable, Sequence
from contextlib import suppress

from ..errors import CribbageError
from ..history.rivalry import Notebook, rivals_key
from ..history.summary import Damaged, Result, Summary
from . import rows
from .checks import Bounds
from .codec import loads, read_notebook, write
from .database import Database
from .lists import Lists
from .merge import merge
from .saved import Saved

_OWN = "JOIN members ON members.game = key WHERE browser = ?"


class Shelf:
    def __init__(self, database: Database, browser: str) -> None:
        self._database = database
        self._lists = Lists(database)
        self.browser = browser

    def open(self, game_id: str) -> None:
        """Join a game, or bring it to the top of the list."""
        with self._database.transaction() as db:
            key = rows.key_of(db, game_id)
            query = "SELECT game FROM members WHERE browser = ? ORDER BY opened DESC LIMIT 1"
            if db.execute(query, (self.browser,)).fetchone() == (key,):
                return
        with self._database.transaction(write=True) as db:
            rows.join(db, self.browser, rows.key_of(db, game_id), time.time())

    def find(self, game_id: str) -> Summary | Damaged | None:
        return next(iter(self._lists.select(f"{_OWN} AND id = ?", self.browser, game_id)), None)

    def recent(self, most: int) -> list[Summary | Damaged]:
        """The last opened first."""
        return self._lists.select(f"{_OWN} ORDER BY opened DESC LIMIT ?", self.browser, most)

    def history(self, most: int = -1, skip: int = 0) -> list[Summary | Damaged]:
        """Newest first."""
        clauses = f"{_OWN} ORDER BY started DESC, key DESC LIMIT ? OFFSET ?"
        return self._lists.select(clauses, self.browser, most, skip)

    def damaged(self) -> list[Damaged]:
        """Finding them makes any summary that is missing."""
        lacking = self._lists.select(f"{_OWN} AND packed IS NULL", self.browser)
        return [game for game in lacking if isinstance(game, Damaged)]

    def winners(self, rivals: str) -> list[str]:
        """Who won each game between these sides, newest first."""
        query = f"""SELECT winner FROM games JOIN summaries ON summaries.game = key {_OWN}
            AND rivals = ? AND winner IS NOT NULL ORDER BY started DESC, key DESC"""
        with self._database.transaction() as db:
            return [winner for (winner,) in db.execute(query, (self.browser, rivals))]

    def size(self) -> int:
        with self._database.transaction() as db:
            return int(
                db.execute("SELECT count(*) FROM members WHERE browser = ?", (self.browser,)).fetchone()[0]
            )

    def lengths(self) -> list[tuple[str, int]]:
        """Each game's id and how many entries it has, oldest first."""
        length = "SELECT coalesce(max(number), 0) FROM entries WHERE entries.game = key AND number < 1e6"
        query = f"SELECT id, ({length}) FROM games {_OWN} ORDER BY started, key"
        with self._database.transaction() as db:
            return db.execute(query, (self.browser,)).fetchall()

    def delete(self, game_id: str) -> None:
        """Take a game off this shelf, and erase it if it is on no other. Its match keeps its result."""
        if (game := self.find(game_id)) is None:
            return
        with self._database.transaction(write=True) as db:
            key = rows.find(db, game_id)
            db.execute("DELETE FROM members WHERE browser = ? AND game = ?", (self.browser, key))
            orphan = "NOT EXISTS (SELECT 1 FROM members WHERE game = key)"
            if not db.execute(f"DELETE FROM games WHERE key = ? AND {orphan}", (key,)).rowcount:
                return
            db.execute("DELETE FROM results WHERE id = ?", (game_id,))
            if isinstance(game, Summary) and game.outcome:
                _keep_result(db, game.result)
            if not db.execute("SELECT 1 FROM games WHERE match_id = ?", (game.match,)).fetchone():
                db.execute("DELETE FROM results WHERE match_id = ?", (game.match,))

    def copy_from(self, other: "Shelf") -> None:
        self.keep_notebooks(other.notebooks())
        with self._database.transaction(write=True) as db:
            both = (self.browser, other.browser)
            db.execute(
                "INSERT OR IGNORE INTO members SELECT ?, game, opened FROM members WHERE browser = ?", both
            )
            db.execute("INSERT OR REPLACE INTO decks SELECT ?, glyphs FROM decks WHERE browser = ?", both)

    def add(self, games: Sequence[tuple[Saved, Summary]], results: Sequence[Result] = ()) -> int:
        """Returns how many of the games were new to this browser or brought up to date."""
        changed = 0
        with self._database.transaction(write=True) as db:
            for saved, summary in games:
                key, has_grown = merge(db, saved, summary)
                values = (self.browser, key, saved.started)
                is_new = db.execute("INSERT OR IGNORE INTO members VALUES (?, ?, ?)", values).rowcount
                changed += bool(is_new or has_grown)
            for result in results:
                _keep_result(db, result)
        return changed

    def notebooks(self) -> list[Notebook]:
        """The last written first."""
        query = "SELECT notebook FROM notebooks WHERE browser = ? ORDER BY written DESC"
        with self._database.transaction() as db:
            stored = db.execute(query, (self.browser,)).fetchall()
        notebooks = []
        for (text,) in stored:
            with suppress(CribbageError):
                notebooks.append(read_notebook(loads(text), Bounds(), "notebook"))
        return notebooks

    def keep_notebooks(self, notebooks: Iterable[Notebook], *, replacing: Iterable[Notebook] = ()) -> None:
        """Each takes the place of an older one for the same two players. One with no wins is removed."""
        with self._database.transaction(write=True) as db:
            forget = "DELETE FROM notebooks WHERE browser = ? AND rivals = ?"
            db.executemany(forget, [(self.browser, rivals_key(each.settings)) for each in replacing])
            for notebook in notebooks:
                own = (self.browser, rivals_key(notebook.settings))
                db.execute(f"{forget} AND written <= ?", (*own, notebook.written))
                if any(notebook.wins):
                    values = (*own, notebook.written, write(notebook))
                    db.execute("INSERT OR IGNORE INTO notebooks VALUES (?, ?, ?, ?)", values)

    def deck(self) -> bytes | None:
        with self._database.transaction() as db:
            row = db.execute("SELECT glyphs FROM decks WHERE browser = ?", (self.browser,)).fetchone()
        return bytes(row[0]) if row else None

    def keep_deck(self, glyphs: bytes | None) -> None:
        with self._database.transaction(write=True) as db:
            db.execute("DELETE FROM decks WHERE browser = ?", (self.browser,))
            if glyphs:
                db.execute("INSERT INTO decks VALUES (?, ?)", (self.browser, glyphs))


def _keep_result(db: sqlite3.Connection, result: Result) -> None:
    db.execute("INSERT OR REPLACE INTO results VALUES (?, ?, ?)", (result.id, result.match, write(result)))
