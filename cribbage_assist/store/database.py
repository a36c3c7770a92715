"""The database file: opening it, transactions, and saying what is wrong with it."""

import sqlite3
import threading
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from functools import partial
from pathlib import Path

from .schema import MIGRATIONS

FILE_NAME = "cribbage.sqlite3"
WAIT_SECONDS = 3
# A transaction commits when its journal is deleted, and only EXTRA waits for that deletion to reach the disk.
# On macOS no write is sure to reach the disk without fullfsync. Without secure_delete, most builds of SQLite
# leave deleted rows in the file.
_PRAGMAS = ("foreign_keys = ON", "synchronous = EXTRA", "fullfsync = ON", "secure_delete = ON")

# In bytes. No peg can be stored while the file is rewritten, so a larger one is left as it is.
_QUICK_TO_REWRITE = 10_000_000

_DAMAGED = "The database is damaged. It has been left as it is: restore a backup, or move it aside."
_DISK_FULL = "The server's disk is full. Nothing saved is lost: free some space and try again."
_LOCKED = "Another program has the database locked. Nothing is lost: close that program and try again."
_UNWRITABLE = "The database cannot be opened for writing. Check the data folder and its permissions."
_FAULTS = {
    sqlite3.SQLITE_FULL: _DISK_FULL,
    sqlite3.SQLITE_IOERR: "The server's disk is full or failing. Nothing saved is lost: check the disk.",
    sqlite3.SQLITE_BUSY: _LOCKED,
    sqlite3.SQLITE_LOCKED: _LOCKED,
    sqlite3.SQLITE_CORRUPT: _DAMAGED,
    sqlite3.SQLITE_NOTADB: _DAMAGED,
    sqlite3.SQLITE_CANTOPEN: _UNWRITABLE,
    sqlite3.SQLITE_READONLY: _UNWRITABLE,
    sqlite3.SQLITE_PERM: _UNWRITABLE,
}


class StorageError(Exception):
    """The database cannot be used just now. The message says why and what to do."""


class Database:
    """A file that is created, or migrated, on first use.

    It keeps SQLite's default journal, because some versions that users have can corrupt a write-ahead log.
    """

    def __init__(self, folder: Path) -> None:
        self.path = folder.expanduser().absolute() / FILE_NAME
        self._is_ready = False
        self._kept: tuple[tuple[int, int], sqlite3.Connection] | None = None
        # SQLite waits for its own lock by sleeping. Queueing here instead keeps a busy room quick.
        self._turn = threading.Lock()

    @contextmanager
    def transaction(self, *, write: bool = False) -> Iterator[sqlite3.Connection]:
        """Commits if the block ends normally. Raises StorageError for a fault of the file or disk."""
        if not self._turn.acquire(timeout=WAIT_SECONDS):
            raise StorageError(_LOCKED)
        try:
            if not self._is_ready:
                self._migrate()
                self._is_ready = True
            db = self._connection()
            try:
                db.execute("BEGIN IMMEDIATE" if write else "BEGIN")
                yield db
                db.execute("COMMIT")
                if write:
                    self._keep_after_writing(db)
            finally:
                db.rollback()
        except sqlite3.Error as error:
            # The low byte of an extended result code is its primary code.
            if sentence := _FAULTS.get(getattr(error, "sqlite_errorcode", 0) & 0xFF):
                raise StorageError(sentence) from error
            raise
        finally:
            self._turn.release()

    def check(self) -> None:
        """Read the whole file, so that damage is reported at start-up and not in the middle of a game."""
        with self.transaction() as db:
            if db.execute("PRAGMA quick_check(1)").fetchone() != ("ok",):
                raise StorageError(_DAMAGED)

    def clear_out(self) -> None:
        """Write the file afresh, if that is quick. SQLite can leave stale copies of rows that it moved."""
        with self._turn, suppress(sqlite3.OperationalError, OSError):
            if self.path.stat().st_size <= _QUICK_TO_REWRITE:
                self._connection().execute("VACUUM")

    def close(self) -> None:
        """Close the connection, as when the file is replaced. The next use opens and migrates it afresh."""
        if self._kept:
            self._kept[1].close()
        self._kept, self._is_ready = None, False

    def _connection(self) -> sqlite3.Connection:
        """Opening a connection costs more than a poll's query, so one is kept until the file changes."""
        try:
            file = self.path.stat()
        except OSError as error:
            raise StorageError(_UNWRITABLE) from error  # Opening it would make an empty file in its place.
        identity = (file.st_ino, file.st_mtime_ns)
        if self._kept is None or self._kept[0] != identity:
            self._kept = (identity, self._connect())
        return self._kept[1]

    def _keep_after_writing(self, db: sqlite3.Connection) -> None:
        """The app's own write changes the file's time too, and is no reason to open it again."""
        with suppress(OSError):
            file = self.path.stat()
            if self._kept and self._kept[0][0] == file.st_ino:
                self._kept = ((file.st_ino, file.st_mtime_ns), db)

    def _connect(self) -> sqlite3.Connection:
        # By its path, since SQLite refuses the URI of a file on a Windows share.
        db = sqlite3.connect(self.path, timeout=WAIT_SECONDS, isolation_level=None, check_same_thread=False)
        # A stray byte must spoil one value, and not every query that passes over it.
        db.text_factory = partial(str, encoding="utf-8", errors="replace")
        for pragma in _PRAGMAS:
            db.execute(f"PRAGMA {pragma}")
        return db

    def _migrate(self) -> None:
        try:
            self.path.parent.mkdir(parents=True, exist_ok=True)
        except OSError as error:
            raise StorageError(f"The data folder cannot be made: {error.strerror}.") from error
        with closing(self._connect()) as db:
            db.execute("BEGIN IMMEDIATE")
            (version,) = db.execute("PRAGMA user_version").fetchone()
            if version > len(MIGRATIONS):
                raise StorageError(
                    "The database was written by a newer version of Cribbage Assist. "
                    "It has been left as it is: upgrade to open it."
                )
            if version <= 0 and db.execute("SELECT 1 FROM sqlite_master").fetchone():
                raise StorageError("That database belongs to another program. Choose another data folder.")
            # One statement at a time, since `executescript` would commit a half-done migration.
            for number, steps in enumerate(MIGRATIONS[version:], start=version + 1):
                for step in steps:
                    if callable(step):
                        step(db)
                    else:
                        db.execute(step)
                db.execute(f"PRAGMA user_version = {number}")
            db.execute("COMMIT")
            if 0 < version < len(MIGRATIONS):
                # Rewriting the file clears out what a migration deleted. It is skipped if there is no room.
                with suppress(sqlite3.OperationalError):
                    db.execute("VACUUM")
