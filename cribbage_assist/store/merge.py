"""Storing a downloaded game without losing or repeating anything.

A stored game never changes its id, since phones have its link. So two versions of a game can have different
ids on different hosts, and are recognised by their logs.
"""

import sqlite3
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace

from ..history.summary import Summary
from ..history.versions import is_one_game, played, shared, was_won, with_notes
from ..ids import match_id, new_id
from . import rows
from .rows import DamagedGameError
from .saved import MOST_ENTRIES, Saved

# This bounds the work for one loaded game. A game has at most one version for each host that played on.
_MOST_VERSIONS = 16


def merge(db: sqlite3.Connection, theirs: Saved, summary: Summary) -> tuple[int, bool]:
    """Returns the game's key, and whether anything was written."""
    others, changes = [], []
    for key, ours in _versions(db, theirs):
        if not _can_join(ours, theirs):
            others.append(ours)
        elif (both := _joined(ours, theirs)) == ours:
            return key, False
        else:
            changes.append(both)
    # A copy from before two versions diverged could join either of them. Only the first is given its notes.
    if changes:
        return rows.put(db, changes[0], changes[0].open().summarize()), True
    # A second version of a sound game needs a new id. A damaged game with this id is overwritten instead,
    # since loading a download is how a damaged game is mended.
    game_id = new_id() if any(ours.id == theirs.id for ours in others) else theirs.id
    same_win = (ours for ours in others if was_won(ours.settings, shared(ours.entries, theirs.entries)))
    repeats = next((ours.repeats or ours.id for ours in same_win), None)
    saved = replace(theirs, id=game_id, repeats=repeats)
    return rows.put(db, saved, replace(summary, id=game_id, repeats=repeats)), True


def _versions(db: sqlite3.Connection, theirs: Saved) -> Iterator[tuple[int, Saved]]:
    """The sound games that have its id, or that began at the same moment in the same match."""
    # Releases 1 and 2 put a second version in a match of its own, so such a game is looked for in every match
    # and is recognised by having the same first entry.
    any_match = theirs.match == match_id(theirs.id) or rows.find(db, theirs.id) is not None
    query = """SELECT key FROM games WHERE id = :id OR (started = :started AND (match_id = :match OR :any))
        ORDER BY id = :id DESC, key LIMIT :most"""
    values = {"id": theirs.id, "started": theirs.started, "match": theirs.match}
    for (key,) in db.execute(query, values | {"any": any_match, "most": _MOST_VERSIONS}).fetchall():
        with suppress(DamagedGameError):
            ours = rows.fetch(db, key).open().saved
            if ours.id == theirs.id or ours.match == theirs.match or shared(ours.entries, theirs.entries):
                yield key, ours


def _can_join(ours: Saved, theirs: Saved) -> bool:
    """Whether two copies are one game. While either is unplayed, only the number of seats must agree.

    That is because a rematch can be begun on two hosts, with different settings on each.
    """
    if played(ours.entries) and played(theirs.entries):
        return ours.settings == theirs.settings and is_one_game(ours.entries, theirs.entries)
    return ours.settings.seats == theirs.settings.seats


def _joined(ours: Saved, theirs: Saved) -> Saved:
    """Join two copies: take the one that was played further, or else begun first, with the notes of both."""
    first, other = sorted((ours, theirs), key=lambda saved: (-len(played(saved.entries)), saved.started))
    entries = with_notes(first.entries, other.entries) if len(first.entries) < MOST_ENTRIES else first.entries
    match = ours.match if played(ours.entries) else first.match
    return replace(ours, match=match, started=first.started, settings=first.settings, entries=entries)
