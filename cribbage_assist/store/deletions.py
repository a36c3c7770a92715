"""The recorded results and paper tallies that a browser has deleted.

Someone who deletes one of these has often typed it in again, corrected. Loading an old download would then
bring the first one back, and both would count. So each deletion is stored, and goes into downloads too.
"""

import sqlite3
from collections.abc import Iterable
from dataclasses import dataclass

from ..game.events import Moment
from ..ids import Id
from .checks import is_moment


@dataclass(frozen=True, slots=True)
class Deletion:
    id: Id
    at: Moment


def deletions_of(db: sqlite3.Connection, browser_id: str) -> dict[str, Moment]:
    stored = db.execute("SELECT id, at FROM deletions WHERE browser = ? ORDER BY id", (browser_id,))
    return {deleted: at for deleted, at in stored if is_moment(at)}


def keep_deletions(db: sqlite3.Connection, browser_id: str, deletions: Iterable[Deletion]) -> None:
    query = """INSERT INTO deletions VALUES (?, ?, ?)
        ON CONFLICT (browser, id) DO UPDATE SET at = max(at, excluded.at)"""
    db.executemany(query, [(browser_id, each.id, each.at) for each in deletions])
