"""What belongs to one browser: the games it started or joined, its paper tallies and its learned deck."""

import sqlite3
import time
from collections.abc import Iterable, Sequence

from ..game.settings import Settings
from ..history.rivalry import RECENT_GAMES, Rivalry, latest_pair, rivalry, rivals_key
from ..history.summary import Damaged, Result, Summary, precedence, spares
from ..history.tallies import Tally
from . import rows
from .database import Database
from .deletions import Deletion, deletions_of, keep_deletions
from .lists import Lists
from .merge import Checked, merge
from .old_logs import mark_among
from .saved import Saved
from .tallies import Tallies

_IS_SHARED = """EXISTS (
    SELECT 1 FROM members AS other WHERE other.game = key AND other.browser != ? AND other.is_sure)"""
_OWN = "JOIN members ON members.game = key WHERE browser = ?"


def all_browsers(database: Database) -> list[tuple[str, float]]:
    """Every browser that has anything stored, with when it last opened a game, the latest first."""
    query = """SELECT browser, max(opened) FROM (SELECT browser, opened FROM members
        UNION ALL SELECT browser, written FROM tallies UNION ALL SELECT browser, 0 FROM decks)
        GROUP BY browser ORDER BY 2 DESC"""
    with database.transaction() as db:
        return db.execute(query).fetchall()


class Browser:
    def __init__(
        self, database: Database, browser_id: str, *, keeps_cookies: bool = True, phone: str = ""
    ) -> None:
        """A browser `keeps_cookies` once it has sent its cookie back. The database calls that `is_sure`.

        A game is erased when the last such browser deletes it. Link previews and programs never come back to
        delete a game, so they must not count as having it.

        `phone` is the mark that the browser leaves on the entries that it makes.
        """
        self._database = database
        self._lists = Lists(database)
        self.id, self.keeps_cookies, self._phone = browser_id, keeps_cookies, phone
        self.tallies = Tallies(database, browser_id)

    def note_that_it_keeps_cookies(self) -> None:
        with self._database.transaction(write=True) as db:
            db.execute("UPDATE members SET is_sure = 1 WHERE browser = ? AND NOT is_sure", (self.id,))

    def begin(self, db: sqlite3.Connection, saved: Saved) -> int:
        """Store a game that this browser starts, and return its key."""
        key = rows.put(db, saved, saved.open().summarize())
        rows.join(db, self.id, key, saved.started, keeps_cookies=self.keeps_cookies, is_own=True)
        return key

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
        """This browser's games, with the one that it opened last at the top."""
        return self._lists.select(f"{_OWN} ORDER BY opened DESC LIMIT ?", self.id, most)

    def history(self, most: int = -1, skip: int = 0) -> list[Summary | Damaged]:
        """This browser's games, with the one that began last at the top."""
        clauses = f"{_OWN} ORDER BY started DESC, key DESC LIMIT ? OFFSET ?"
        return self._lists.select(clauses, self.id, most, skip)

    def last_played(self) -> Summary | Damaged | None:
        """The newest game that is not a recorded result."""
        return next(
            iter(self._lists.select(f"{_OWN} AND NOT is_recorded ORDER BY started DESC LIMIT 1", self.id)),
            None,
        )

    def _ids(self, clause: str = "", *values: object) -> set[str]:
        with self._database.transaction() as db:
            return {
                each for (each,) in db.execute(f"SELECT id FROM games {_OWN} {clause}", (self.id, *values))
            }

    def ids_in(self, match: str) -> set[str]:
        return self._ids("AND match_id = ?", match)

    def unshared(self) -> set[str]:
        """The games that no other browser has."""
        return self._ids(f"AND NOT {_IS_SHARED}", self.id)

    def shares(self, game_id: str) -> bool:
        return bool(self._ids(f"AND id = ? AND {_IS_SHARED}", game_id, self.id))

    def with_a_say(self, games: Iterable[Summary | Damaged]) -> list[Summary]:
        """The games that this browser started, loaded or made an entry in. It has only looked at the rest."""
        own = self._ids("AND is_own")
        return [g for g in games if isinstance(g, Summary) and (g.id in own or self._has_played(g))]

    def _has_played(self, game: Summary) -> bool:
        return mark_among(game.phones, self._phone) in game.phones

    def next_game(self, game_id: str) -> str | None:
        """The game that followed this one, if this browser is offered it.

        A link opens its own match. A new match is offered only to those who made an entry in the last game.
        """
        with self._database.transaction() as db:
            next_id, is_same_match = rows.next_game(db, game_id) or (None, False)
        if next_id is None or is_same_match or self._ids("AND id = ?", next_id):
            return next_id
        last = self._lists.select("WHERE id = ?", game_id)
        return next_id if any(isinstance(g, Summary) and self._has_played(g) for g in last) else None

    def later_games(self, game_id: str) -> list[str]:
        """The games that have followed one another from this one, as far as this browser is offered them."""
        later = [game_id]
        while (next_id := self.next_game(later[-1])) and next_id not in later:
            later.append(next_id)
        return later[1:]

    def versions(self, game: Summary) -> list[Summary]:
        """This browser's versions of a game. The one that counts is last."""
        found = self._lists.select(f"{_OWN} AND match_id = ? AND started = ?", self.id, *game.identity)
        return sorted((each for each in found if isinstance(each, Summary)), key=precedence)

    def spares(self) -> set[str]:
        """The ids of this browser's versions that do not count, because another version of the game does."""
        several = "SELECT match_id, started FROM games GROUP BY match_id, started HAVING count(*) > 1"
        return spares(self._lists.select(f"{_OWN} AND (match_id, started) IN ({several})", self.id))

    def latest_pair(self) -> Sequence[str]:
        recent = [game for game in self.history(RECENT_GAMES) if isinstance(game, Summary)]
        return latest_pair(recent, self.tallies.all())

    def damaged(self) -> list[Damaged]:
        """This browser's games that cannot be read. Looking for them also rebuilds any missing summary."""
        lacking = self._lists.select(f"{_OWN} AND packed IS NULL", self.id)
        return [game for game in lacking if isinstance(game, Damaged)]

    def rivalry(self, settings: Settings, tallies: Sequence[Tally]) -> Rivalry:
        """How these sides stand over all their games."""
        query = f"""SELECT id, winner FROM games JOIN summaries ON summaries.game = key
            {_OWN} AND rivals = ? AND winner IS NOT NULL ORDER BY started DESC, changed DESC"""
        left_out = self.spares()
        with self._database.transaction() as db:
            won = db.execute(query, (self.id, rivals_key(settings))).fetchall()
        return rivalry(settings, [winner for game_id, winner in won if game_id not in left_out], tallies)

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

    def deletions(self) -> list[Deletion]:
        with self._database.transaction() as db:
            return [Deletion(*each) for each in deletions_of(db, self.id).items()]

    def take_deletions(self, deletions: Iterable[Deletion]) -> int:
        """Delete each recorded result and tally that has not changed since its deletion. Returns how many."""
        with self._database.transaction(write=True) as db:
            keep_deletions(db, self.id, deletions)
        deleted = """SELECT 1 FROM deletions
            WHERE deletions.browser = members.browser AND deletions.id = games.id AND at >= changed"""
        results = self._lists.select(f"{_OWN} AND is_recorded AND EXISTS ({deleted})", self.id)
        for result in results:
            self.delete(result.id)
        return len(results) + self.tallies.remove_deleted()

    def add(self, games: Sequence[Checked], results: Sequence[Result] = ()) -> int:
        """Store games from a download. Returns how many were new to this browser, or brought up to date."""
        changed = 0
        with self._database.transaction(write=True) as db:
            for game in games:
                key, has_grown = merge(db, game)
                values = (self.id, key, game.head.started, self.keeps_cookies)
                is_new = db.execute("INSERT OR IGNORE INTO members VALUES (?, ?, ?, ?, 1)", values).rowcount
                changed += bool(is_new or has_grown)
            for result in results:
                # A match's results are erased with its last game, so one with no game would stay for good.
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
