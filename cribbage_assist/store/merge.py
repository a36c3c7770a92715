"""Storing a downloaded game without losing or repeating anything."""

import sqlite3
from dataclasses import replace

from ..game.events import Entry, EntryNumber, Rematched
from ..history.summary import Summary
from . import rows
from .codec import write
from .ids import derived_id, match_id
from .rows import DamagedGameError
from .saved import Saved


def merge(db: sqlite3.Connection, theirs: Saved, summary: Summary) -> tuple[int, bool]:
    """Returns the game's key, and whether anything was written."""
    if (key := rows.find(db, theirs.id)) is None:
        return rows.put(db, theirs, summary), True
    try:
        ours = rows.fetch(db, key).open().saved
    except DamagedGameError:
        return rows.put(db, theirs, summary), True  # A download is how a damaged game is mended.

    shared = zip(_played(ours), _played(theirs), strict=False)
    fork = next((other for own, other in shared if not _is_same(own, other)), None)
    if fork is None and (ours.settings == theirs.settings or not ours.entries or not theirs.entries):
        both = _joined(ours, theirs)
        if both != ours:
            rows.put(db, both, both.open().summarize())
        return key, both != ours
    # Played on in both places, so both are kept. The copy's id follows from where they parted,
    # which makes loading it again find the copy.
    copy = derived_id("copy", theirs.id, write(theirs.settings), repr(fork))
    match = match_id(copy)
    return merge(db, replace(theirs, id=copy, match=match), replace(summary, id=copy, match=match))


def _played(saved: Saved) -> tuple[Entry, ...]:
    """A tap on Rematch says nothing of this game, so two copies that differ only in that are one."""
    entries = saved.entries
    while entries and entries[-1].event == Rematched():
        entries = entries[:-1]
    return entries


def _is_same(own: Entry, other: Entry) -> bool:
    return own == other or own.event == other.event == Rematched()


def _joined(ours: Saved, theirs: Saved) -> Saved:
    """Whichever was played further, marked as having a rematch if either was."""
    longer = max(ours, theirs, key=lambda saved: len(_played(saved)))
    entries = longer.entries
    marks = [entry for entry in (*ours.entries, *theirs.entries) if entry.event == Rematched()]
    if marks and not any(entry.event == Rematched() for entry in entries):
        entries = (*entries, replace(marks[0], number=EntryNumber(len(entries) + 1)))
    return replace(ours, settings=longer.settings, entries=entries)
