"""What belongs to one browser: the games it started or joined, its paper tallies and its learned deck."""

import time
from collections.abc import Sequence

from ..game.settings import Settings
from ..history.rivalry import RECENT_GAMES, Rivalry, Tally, latest_pair, rivalry, rivals_key
from ..history.summary import Damaged, Result, Summary
from . import rows
from .database import Database
from .lists import Lists
from .merge import merge
from .saved import Saved
from .tallies import Clash, Tallies

_OWN = "JOIN members ON members.game = key WHERE browser = ?"


def all_browsers(database: Database) -> list[tuple[str, float]]:
    """Every browser that has anything stored, with when it last opened a game, the latest first."""
    query = """SELECT browser, max(opened) FROM (SELECT browser, opened FROM members
        UNION ALL SELECT browser, written FROM notebooks UNION ALL SELECT browser, 0 FROM decks)
        GROUP BY browser ORDER BY 2 DESC"""
    with database.transaction() as db:
        return db.execute(query).fetchall()


class Browser:
    def __init__(self, database: Database, browser_id: str, *, is_sure: bool = True) -> None:
        """`is_sure` means that the browser has sent its cookie back. Only then does it keep a game stored."""
        self._database = database
        self._lists = Lists(database)
        self.id, self.is_sure = browser_id, is_sure
        self.tallies = Tallies(database, browser_id)

    def make_sure(self) -> None:
        with self._database.transaction(write=True) as db:
            db.execute("UPDATE members SET is_sure = 1 WHERE browser = ? AND NOT is_sure", (self.id,))

    def open(self, game_id: str) -> None:
        """Join a game, or bring it to the top of the list."""
        with self._database.transaction() as db:
            key = rows.key_of(db, game_id)
            query = "SELECT game, is_sure FROM members WHERE browser = ? ORDER BY opened DESC LIMIT 1"
            if db.execute(query, (self.id,)).fetchone() == (key, True):
                return
        with self._database.transaction(write=True) as db:
            rows.join(db, self.id, rows.key_of(db, game_id), time.time())

    def find(self, game_id: str) -> Summary | Damaged | None:
        """A game that this browser may delete: one of its own, or one that no browser has."""
        members = "SELECT 1 FROM members WHERE members.game = key"
        clauses = (
            f"WHERE id = ? AND (EXISTS ({members} AND browser = ?) OR NOT EXISTS ({members} AND is_sure))"
        )
        return next(iter(self._lists.select(clauses, game_id, self.id)), None)

    def recent(self, most: int) -> list[Summary | Damaged]:
        """The last opened first."""
        return self._lists.select(f"{_OWN} ORDER BY opened DESC LIMIT ?", self.id, most)

    def history(self, most: int = -1, skip: int = 0) -> list[Summary | Damaged]:
        """Newest first."""
        clauses = f"{_OWN} ORDER BY started DESC, key DESC LIMIT ? OFFSET ?"
        return self._lists.select(clauses, self.id, most, skip)

    def latest_pair(self) -> Sequence[str]:
        recent = [game for game in self.history(RECENT_GAMES) if isinstance(game, Summary)]
        return latest_pair(recent, self.tallies.all())

    def damaged(self) -> list[Damaged]:
        """This browser's games that cannot be read. Looking for them also rebuilds any missing summary."""
        lacking = self._lists.select(f"{_OWN} AND packed IS NULL", self.id)
        return [game for game in lacking if isinstance(game, Damaged)]

    def rivalry(self, settings: Settings, tallies: Sequence[Tally]) -> Rivalry:
        """How these sides stand over all their games. Repeats count once, as in `counted_once`."""
        query = f"""SELECT coalesce(repeats, id), winner FROM games JOIN summaries ON summaries.game = key
            {_OWN} AND rivals = ? AND winner IS NOT NULL ORDER BY started, changed"""
        with self._database.transaction() as db:
            winners = dict(db.execute(query, (self.id, rivals_key(settings))))
        return rivalry(settings, list(reversed(winners.values())), tallies)

    def size(self) -> int:
        with self._database.transaction() as db:
            return int(db.execute("SELECT count(*) FROM members WHERE browser = ?", (self.id,)).fetchone()[0])

    def lengths(self) -> list[tuple[str, int]]:
        """Each game's id and how many entries it has, oldest first."""
        length = "SELECT coalesce(max(number), 0) FROM entries WHERE entries.game = key AND number < 1e6"
        query = f"SELECT id, ({length}) FROM games {_OWN} ORDER BY started, key"
        with self._database.transaction() as db:
            return db.execute(query, (self.id,)).fetchall()

    def delete(self, game_id: str) -> None:
        """Take a game from this browser, and erase it if no other has it. Its match keeps its result."""
        if self.find(game_id) is None:
            return
        with self._database.transaction(write=True) as db:
            if (key := rows.find(db, game_id)) is not None:
                db.execute("DELETE FROM members WHERE browser = ? AND game = ?", (self.id, key))
                rows.erase_if_unwanted(db, key)

    def forget(self) -> None:
        """Delete everything that this browser has, a game at a time so that no peg is held up."""
        for game_id, _ in self.lengths():
            self.delete(game_id)
        with self._database.transaction(write=True) as db:
            for table in ("notebooks", "decks"):
                db.execute(f"DELETE FROM {table} WHERE browser = ?", (self.id,))

    def copy_from(self, other: "Browser", *, replace_deck: bool) -> list[Clash]:
        with self._database.transaction(write=True) as db:
            query = "INSERT OR IGNORE INTO members SELECT ?, game, opened, 1 FROM members WHERE browser = ?"
            db.execute(query, (self.id, other.id))
        if (deck := other.deck()) and (replace_deck or not self.deck()):
            self.keep_deck(deck)
        return list(filter(None, map(self.tallies.keep, other.tallies.all())))

    def add(self, games: Sequence[tuple[Saved, Summary]], results: Sequence[Result] = ()) -> int:
        """Returns how many of the games were new to this browser or brought up to date."""
        changed = 0
        with self._database.transaction(write=True) as db:
            for saved, summary in games:
                key, has_grown = merge(db, saved, summary)
                values = (self.id, key, saved.started, self.is_sure)
                is_new = db.execute("INSERT OR IGNORE INTO members VALUES (?, ?, ?, ?)", values).rowcount
                changed += bool(is_new or has_grown)
            for result in results:
                # A result with no game in its match could never be erased.
                if db.execute("SELECT 1 FROM games WHERE match_id = ?", (result.match,)).fetchone():
                    rows.keep_result(db, result)
        return changed

    def deck(self) -> bytes | None:
        with self._database.transaction() as db:
            row = db.execute("SELECT glyphs FROM decks WHERE browser = ?", (self.id,)).fetchone()
        return bytes(row[0]) if row else None

    def keep_deck(self, glyphs: bytes | None) -> None:
        with self._database.transaction(write=True) as db:
            db.execute("DELETE FROM decks WHERE browser = ?", (self.id,))
            if glyphs:
                db.execute("INSERT INTO decks VALUES (?, ?)", (self.id, glyphs))
