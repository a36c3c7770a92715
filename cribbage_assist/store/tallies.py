"""The tallies that one browser has carried in from paper. It has at most one for each pair of players."""

import sqlite3
from collections.abc import Collection
from contextlib import suppress
from typing import NamedTuple

from ..errors import CribbageError
from ..history.rivalry import Tally, rivals_key
from ..ids import derived_id
from .checks import Bounds
from .codec import loads, read_tally, write
from .database import Database


class Clash(NamedTuple):
    """A tally that was not stored, because its players have a different one. They must say which is right."""

    here: Tally
    offered: Tally
    replacing: Collection[str]
    """The marks of the tallies that the offered one was to replace."""


def mark_of(tally: Tally) -> str:
    """A fingerprint of a tally. A form sends it back to say which tally the player agreed to replace."""
    return derived_id("notebook", write(tally))


class Tallies:
    def __init__(self, database: Database, browser_id: str) -> None:
        self._database, self._browser = database, browser_id

    def all(self) -> list[Tally]:
        """The last written first."""
        with self._database.transaction() as db:
            return self._read(db)

    def keep(self, tally: Tally | None, replacing: Collection[str] = ()) -> Clash | None:
        """Store a tally in place of those that have these marks. If there is a clash, nothing changes."""
        with self._database.transaction(write=True) as db:
            stored = {rivals_key(each.settings): each for each in self._read(db)}
            replaced = [rivals for rivals, each in stored.items() if mark_of(each) in replacing]
            rivals = rivals_key(tally.settings) if tally else ""
            here = None if rivals in replaced else stored.get(rivals)
            if tally and here and here.wins_of(tally.names) != tally.wins:
                return Clash(here, tally, replacing)
            forget = "DELETE FROM notebooks WHERE browser = ? AND rivals = ?"
            db.executemany(forget, [(self._browser, each) for each in replaced])
            if tally and not here and any(tally.wins):
                values = (self._browser, rivals, tally.written, write(tally))
                db.execute("INSERT OR REPLACE INTO notebooks VALUES (?, ?, ?, ?)", values)
        return None

    def _read(self, db: sqlite3.Connection) -> list[Tally]:
        query = "SELECT notebook FROM notebooks WHERE browser = ? ORDER BY written DESC"
        tallies = []
        for (text,) in db.execute(query, (self._browser,)).fetchall():
            with suppress(CribbageError):
                tallies.append(read_tally(loads(text), Bounds(), "notebook"))
        return tallies
