"""Lists of games, made from their stored summaries so that no log is read."""

from collections.abc import Sequence
from contextlib import suppress

from ..errors import CribbageError
from ..history.match import latest_results
from ..history.summary import Damaged, Result, Summary
from . import rows
from .checks import is_moment
from .codec import loads, read_result, unpack
from .database import Database, StorageError
from .rows import DamagedGameError, NoSuchGameError

_KEPT_AT_ONCE = 200


class Lists:
    def __init__(self, database: Database) -> None:
        self._database = database

    def select(self, clauses: str, *values: object) -> list[Summary | Damaged]:
        """The games that these SQL clauses pick. A summary that is missing or spoilt is made again."""
        query = "SELECT key, packed FROM games LEFT JOIN summaries ON summaries.game = key"
        with self._database.transaction() as db:
            stored = dict(db.execute(f"{query} {clauses}", values))
        games: dict[int, Summary | Damaged | None] = {key: unpack(packed) for key, packed in stored.items()}
        lacking = [key for key, game in games.items() if game is None]
        for first in range(0, len(lacking), _KEPT_AT_ONCE):
            games |= self._make(lacking[first : first + _KEPT_AT_ONCE])
        return [game for game in games.values() if game]

    def lacking(self) -> int:
        query = "SELECT count(*) FROM games WHERE key NOT IN (SELECT game FROM summaries)"
        with self._database.transaction() as db:
            return int(db.execute(query).fetchone()[0])

    def complete(self) -> None:
        """Make every summary that is missing, as after an upgrade, so that no page has to."""
        self.select("WHERE packed IS NULL")

    def match_games(self, match: str) -> list[Result | Damaged]:
        """The games that were stored as one match, in order, with those that have been deleted."""
        games = self.select("WHERE match_id = ? ORDER BY key", match)
        # A kept result is read only if it adds something: its game is gone, damaged or older than the result.
        query = """SELECT result FROM results WHERE match_id = ? AND NOT EXISTS (
            SELECT 1 FROM games JOIN summaries ON game = key WHERE games.id = results.id
            AND games.match_id = results.match_id AND summaries.changed >= results.changed)"""
        with self._database.transaction() as db:
            kept = db.execute(query, (match,)).fetchall()
        results = []
        for (text,) in kept:
            with suppress(CribbageError):
                results.append(read_result(loads(text)))
        return latest_results(games, results)

    def _make(self, keys: Sequence[int]) -> dict[int, Summary | Damaged]:
        """Make and store these games' summaries. No log is folded in a transaction, so no peg has to wait."""
        made: dict[int, Summary | Damaged] = {}
        sound: list[tuple[int, Summary]] = []
        for key in keys:
            try:
                with self._database.transaction() as db:
                    fetched = rows.fetch(db, key)
                made[key] = summary = fetched.open().summarize()
                sound.append((key, summary))
            except DamagedGameError:
                game_id, match, started, *_ = fetched.head
                made[key] = Damaged(str(game_id), str(match), started if is_moment(started) else 0)
            except NoSuchGameError:
                continue
        if not sound:
            return made
        query = "SELECT packed FROM games LEFT JOIN summaries ON game = key WHERE key = ?"
        # If the disk is full the summaries are not stored, and the next list makes them again.
        with suppress(StorageError), self._database.transaction(write=True) as db:
            for key, summary in sound:
                row = db.execute(query, (key,)).fetchone()
                if row and unpack(row[0]) is None:  # The game may be gone, or have a newer summary.
                    rows.keep_summary(db, key, summary)
        return made
