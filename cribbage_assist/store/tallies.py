"""The tallies that one browser has carried in from paper."""

import sqlite3
from collections.abc import Iterable
from contextlib import suppress
from functools import reduce
from typing import NamedTuple

from ..errors import CribbageError
from ..history.rivalry import rivals_key
from ..history.tallies import Tally, joined, with_ids
from .checks import Bounds
from .codec import loads, read_tally, write
from .database import Database
from .deletions import deletions_of


class Clash(NamedTuple):
    """A tally that was not stored, because its players have a different one. They must say which is right."""

    here: Tally
    offered: Tally


class Tallies:
    def __init__(self, database: Database, browser_id: str) -> None:
        self._database, self._browser = database, browser_id

    def all(self) -> list[Tally]:
        """The last written first."""
        with self._database.transaction() as db:
            return self._read(db)

    def keep(self, offered: Iterable[Tally]) -> list[Clash]:
        """Store each tally, joined to any copy of it that is here, unless it is deleted or it clashes."""
        clashes = []
        with self._database.transaction(write=True) as db:
            stored, deletions = self._read(db), deletions_of(db, self._browser)
            by_id = {each: tally for tally in stored for each in tally.ids}
            by_pair = {rivals_key(tally.settings): tally for tally in stored}
            for tally in (each for each in offered if not each.is_deleted(deletions)):
                copies = list(dict.fromkeys(by_id[each] for each in tally.ids if each in by_id))
                tally, pairs = (
                    reduce(joined, [*copies, tally]),
                    [rivals_key(each.settings) for each in copies],
                )
                if (pair := rivals_key(tally.settings)) not in pairs and (here := by_pair.get(pair)):
                    if not here.has_figures_of(tally):
                        clashes.append(Clash(here, tally))
                        continue
                    copies, tally = [*copies, here], with_ids(here, tally.ids)
                self._remove(db, copies)
                values = (self._browser, tally.ids[0], tally.written, write(tally))
                db.execute("INSERT OR REPLACE INTO tallies VALUES (?, ?, ?, ?)", values)
                for each in pairs:
                    by_pair.pop(each, None)
                by_pair[pair] = tally
                by_id.update(dict.fromkeys(tally.ids, tally))
        return clashes

    def remove_deleted(self) -> int:
        """Returns how many there were."""
        with self._database.transaction(write=True) as db:
            deletions = deletions_of(db, self._browser)
            self._remove(db, deleted := [each for each in self._read(db) if each.is_deleted(deletions)])
        return len(deleted)

    def _remove(self, db: sqlite3.Connection, tallies: Iterable[Tally]) -> None:
        query = "DELETE FROM tallies WHERE browser = ? AND id = ?"
        db.executemany(query, [(self._browser, tally.ids[0]) for tally in tallies])

    def _read(self, db: sqlite3.Connection) -> list[Tally]:
        query = "SELECT tally FROM tallies WHERE browser = ? ORDER BY written DESC, id"
        tallies = []
        for (text,) in db.execute(query, (self._browser,)).fetchall():
            with suppress(CribbageError):
                tallies.append(read_tally(loads(text), Bounds(), "notebook"))
        return tallies
